"""Whether a click grows with the history, or with the exam: `python -m benchmarks.progress`."""

import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import mean

from badugi_lessons import widgets
from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Entry, Store, Workspace, now, using_workspace

from .timing import report, seconds

HISTORY_SIZES = (100, 10_000, 100_000)
ENTRIES_PER_QUIZ = 1000
CLICKS = 100


def finished_attempt() -> tuple[str, list[Entry]]:
    """Return the id and the entries of an attempt at the final quiz."""
    with using_workspace(Workspace(learner="Ana")):
        attempt = quiz.start("final")
        for number, question in enumerate(attempt.questions):
            option = question.key if number % 5 else question.options[0]
            attempt.answer(question.id, option.id)
        attempt.finish()
        return attempt.id, quiz.Progress().workspace.work_of("Ana")


def history(size: int) -> list[Entry]:
    """Return practice answers, a fifth of them wrong, with a quiz in every 1,000 entries."""
    attempt_id, attempt_entries = finished_attempt()
    rng = Random(1)
    entries = []
    while len(entries) < size:
        new_id = f"attempt-{len(entries)}"
        for entry in attempt_entries:
            kind = entry.kind.replace(attempt_id, new_id)
            entries.append(entry._replace(kind=kind, data=entry.data.replace(attempt_id, new_id)))
        for skill in rng.choices(list(quiz.SKILLS), k=ENTRIES_PER_QUIZ - len(attempt_entries)):
            topic = quiz.SKILLS[skill].topic
            answer = {"item": skill, "correct": rng.random() < 0.8, "topic": topic}
            entries.append(Entry.new("Ana", "practice", answer))
    start = now() - timedelta(minutes=size)
    times = [(start + timedelta(minutes=minute)).isoformat() for minute in range(size)]
    return [entry._replace(id=time, at=time) for entry, time in zip(entries, times, strict=False)]


def measure(size: int, path: Path) -> dict[str, float]:
    """Return the seconds that each job takes for a learner with a history of this size."""
    Store(path).add(history(size))

    def in_a_new_kernel() -> None:
        with using_workspace(Workspace(Store(path), "Ana")):
            widgets.Dashboard().redraw()

    times = {"The first dashboard, which sums the history up": seconds(in_a_new_kernel, 1)}
    times["A later kernel's first dashboard"] = seconds(in_a_new_kernel)
    with using_workspace(Workspace(Store(path), "Ana")):
        practice = widgets.Practice()
        dashboard = widgets.Dashboard()
    next_times = []
    dashboard_times = []
    for _ in range(CLICKS):
        practice.press("answer", 0)
        next_times.append(seconds(lambda: practice.press("next"), 1))
        dashboard_times.append(seconds(dashboard.redraw, 1))
    return times | {"Next in Practice": mean(next_times), "The dashboard": mean(dashboard_times)}


def take_exam(copies: int, folder: str) -> None:
    """Take an exam through the widget. It has this many copies of the final quiz's questions."""
    final = quiz.load("final")
    questions = [
        replace(question, id=f"{question.id}-{copy}")
        for copy in range(copies)
        for question in final.questions
    ]
    with using_workspace(Workspace(Store(Path(tempfile.mkdtemp(dir=folder), "progress.sqlite")))):
        panel = widgets.Quiz(replace(final, questions=tuple(questions)), "exam")
    panel.press("name", "Ana")
    panel.press("sign_in")
    for number in range(len(questions)):
        panel.press("choose", f"{number} 0")
        panel.press("next")
    panel.press("finish")
    assert panel.attempt.finished


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure(100, Path(folder, "to-warm-up"))
        small, medium, large = (measure(size, Path(folder, str(size))) for size in HISTORY_SIZES)
        short_exam = seconds(lambda: take_exam(1, folder), 3)
        long_exam = seconds(lambda: take_exam(10, folder), 3)
    for job in small:
        ratio = large[job] / small[job]
        times = ", ".join(f"{1000 * result[job]:,.1f}" for result in (small, medium, large))
        measured = f"{times} ms at 100, 10,000 and 100,000 entries: {ratio:.1f} times"
        if "first" in job:
            print(f"     {job}: {measured}")
        else:
            report(job, measured, "3 times or less", ratio <= 3)
    ratio = long_exam / short_exam
    measured = f"{long_exam:.2f} s, {ratio:.1f} times as long as 24"
    report("An exam of 240 questions", measured, "about 10 times", ratio < 12)


if __name__ == "__main__":
    main()
