"""Whether a click grows with the history, or with the exam: `python -m benchmarks.progress`."""

import json
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random

from badugi_lessons import widgets
from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Entry, Store, Workspace, now, using_workspace

from .timing import report, seconds


def history(size: int) -> list[Entry]:
    """Practice answers, a fifth of them wrong, and a quiz in every 1,000 entries."""
    with using_workspace(Workspace(learner="Ana")):
        attempt = quiz.start("final")
        for number, question in enumerate(attempt.questions):
            attempt.answer(question.id, (question.key if number % 5 else question.options[0]).id)
        attempt.finish()
        sitting = quiz.Progress().workspace.work("Ana")
    rng, entries = Random(1), []
    while len(entries) < size:
        own = attempt.id, f"sitting-{len(entries)}"
        entries += [
            e._replace(kind=e.kind.replace(*own), data=e.data.replace(*own)) for e in sitting
        ]
        for kind in rng.choices(list(quiz.SKILLS), k=1000 - len(sitting)):
            answer = {"item": kind, "correct": rng.random() < 0.8, "topic": quiz.SKILLS[kind].topic}
            entries.append(Entry("", "ana", "practice", "", json.dumps(answer)))
    start = now() - timedelta(minutes=size)
    times = ((start + timedelta(minutes=n)).isoformat() for n in range(size))
    return [e._replace(id=at, at=at) for e, at in zip(entries, times, strict=False)]


def measure(size: int, path: Path) -> dict[str, float]:
    Store(path).add(history(size))

    def in_a_new_kernel() -> None:
        with using_workspace(Workspace(Store(path), "Ana")):
            widgets.Dashboard().redraw()

    times = {"The first dashboard, which sums the history up": seconds(in_a_new_kernel, 1)}
    times["A later kernel's first dashboard"] = seconds(in_a_new_kernel)
    with using_workspace(Workspace(Store(path), "Ana")):
        practice, dashboard = widgets.Practice(), widgets.Dashboard()
    nexts, draws = [], []
    for _ in range(100):
        practice.press("answer", 0)
        nexts.append(seconds(lambda: practice.press("next"), 1))
        draws.append(seconds(dashboard.redraw, 1))
    return times | {"Next in Practice": sum(nexts) / 100, "The dashboard": sum(draws) / 100}


def exam(copies: int, place: str) -> None:
    """From opening an exam to its result, through the widget."""
    final = quiz.load("final")
    questions = [replace(q, id=f"{q.id}-{n}") for n in range(copies) for q in final.questions]
    with using_workspace(Workspace(Store(Path(tempfile.mkdtemp(dir=place), "progress.sqlite")))):
        panel = widgets.Quiz(replace(final, questions=tuple(questions)), "exam")
    panel.press("name", "Ana")
    panel.press("sign_in")
    for number in range(len(questions)):
        panel.press("choose", f"{number} 0")
        panel.press("next")
    panel.press("finish")
    assert panel.attempt.finished


def main() -> None:
    with tempfile.TemporaryDirectory() as place:
        measure(100, Path(place, "to-warm-up"))
        small, middling, large = (measure(n, Path(place, str(n))) for n in (100, 10_000, 100_000))
        short, long = (seconds(lambda copies=copies: exam(copies, place), 3) for copies in (1, 10))
    for what in small:
        ratio = large[what] / small[what]
        times = ", ".join(f"{1000 * one[what]:,.1f}" for one in (small, middling, large))
        measured = f"{times} ms at 100, 10,000 and 100,000 entries: {ratio:.1f} times"
        if "first" in what:
            print(f"     {what}: {measured}")
        else:
            report(what, measured, "3 times or less", ratio <= 3)
    measured = f"{long:.2f} s, {long / short:.1f} times as long as 24"
    report("An exam of 240 questions", measured, "about 10 times", long / short < 12)


if __name__ == "__main__":
    main()
