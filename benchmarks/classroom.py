"""Marking a class: `python -m benchmarks.classroom`."""

import json
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path

from badugi_lessons import classroom, quiz
from badugi_lessons.school.marking.simulation import hand_ins

from .timing import report, seconds


def measure(learners: int, place: Path) -> tuple[float, float, float, float, int]:
    """Seconds to mark, to mark and save, to run the command and only to parse; and peak bytes."""
    folder, roster, out = place / "in", place / "canvas.csv", place / "out"
    everyone = hand_ins(quiz.load("final"), learners)
    paths = [hand_in.write(folder) for hand_in in everyone]
    rows = [f'"{", ".join(one.learner.split()[::-1])}",{n},9B' for n, one in enumerate(everyone)]
    roster.write_text("\n".join(["Student,ID,Section", *rows]), encoding="utf-8")
    marked = classroom.collect(folder, roster)
    assert (len(marked.gradebook), marked.problems) == (learners, [])
    command = [sys.executable, "-m", "badugi_lessons", "report", folder, "--roster", roster]
    times = (
        seconds(lambda: classroom.collect(folder, roster).gradebook, 3),
        seconds(lambda: classroom.collect(folder, roster).save(out), 3),
        seconds(
            lambda: subprocess.run([*command, "--out", out], check=True, capture_output=True), 3
        ),
        seconds(lambda: [json.loads(path.read_bytes()) for path in paths], 3),
    )
    tracemalloc.start()
    classroom.collect(folder, roster).save(out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return *times, peak


def main() -> None:
    with tempfile.TemporaryDirectory() as place:
        mark, _, command, parse, peak = small = measure(300, Path(place, "small"))
        large = measure(3000, Path(place, "large"))
    measured = f"{command:.2f} s, of which marking is {mark:.3f} s"
    report("`report` on 300 hand-ins, start to finish", measured, "under 5 s", command < 5)
    print(f"     marking takes {mark / parse:.1f} times as long as only parsing the files as JSON")
    for at, what in enumerate(["marking", "marking and saving", "the whole command"]):
        ratio = large[at] / small[at]
        measured = f"{large[at]:.2f} s, {ratio:.1f} times as long as 300"
        report(f"3,000 hand-ins, {what}", measured, "about 10 times or less", ratio < 13)
    print(f"     peak memory: {peak / 1e6:.0f} MB for 300, {large[4] / 1e6:.0f} MB for 3,000")


if __name__ == "__main__":
    main()
