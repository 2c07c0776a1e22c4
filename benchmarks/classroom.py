"""Marking a class: `python -m benchmarks.classroom`."""

import json
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path
from typing import NamedTuple

from badugi_lessons import classroom, quiz
from badugi_lessons.school.marking.simulation import simulated_hand_ins

from .timing import report, seconds

REPEATS = 3


class Measurements(NamedTuple):
    """The seconds that each job takes for one class, and the memory needed to mark and save."""

    marking: float
    marking_and_saving: float
    whole_command: float
    parsing_only: float
    peak_bytes: int


def measure(learners: int, folder: Path) -> Measurements:
    """Write a simulated class's hand-ins and Canvas roster into a folder, and time marking them."""
    inbox = folder / "in"
    roster = folder / "canvas.csv"
    out = folder / "out"
    hand_ins = simulated_hand_ins(quiz.load("final"), learners)
    paths = [hand_in.write(inbox) for hand_in in hand_ins]
    rows = ["Student,ID,Section"]
    for number, hand_in in enumerate(hand_ins):
        first_name, last_name = hand_in.learner.split()
        rows.append(f'"{last_name}, {first_name}",{number},9B')
    roster.write_text("\n".join(rows), encoding="utf-8")
    marked = classroom.collect(inbox, roster)
    assert (len(marked.gradebook), marked.problems) == (learners, [])

    command = [sys.executable, "-m", "badugi_lessons", "report", inbox]
    command += ["--roster", roster, "--out", out]
    marking = seconds(lambda: classroom.collect(inbox, roster).gradebook, REPEATS)
    marking_and_saving = seconds(lambda: classroom.collect(inbox, roster).save(out), REPEATS)
    whole_command = seconds(
        lambda: subprocess.run(command, check=True, capture_output=True), REPEATS
    )
    parsing_only = seconds(lambda: [json.loads(path.read_bytes()) for path in paths], REPEATS)

    tracemalloc.start()
    classroom.collect(inbox, roster).save(out)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return Measurements(marking, marking_and_saving, whole_command, parsing_only, peak_bytes)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small = measure(300, Path(folder, "small"))
        large = measure(3000, Path(folder, "large"))

    measured = f"{small.whole_command:.2f} s, of which marking is {small.marking:.3f} s"
    on_target = small.whole_command < 5
    report("`report` on 300 hand-ins, start to finish", measured, "under 5 s", on_target)
    overhead = small.marking / small.parsing_only
    print(f"     marking takes {overhead:.1f} times as long as only parsing the files as JSON")

    for job, small_seconds, large_seconds in [
        ("marking", small.marking, large.marking),
        ("marking and saving", small.marking_and_saving, large.marking_and_saving),
        ("the whole command", small.whole_command, large.whole_command),
    ]:
        ratio = large_seconds / small_seconds
        measured = f"{large_seconds:.2f} s, {ratio:.1f} times as long as 300"
        report(f"3,000 hand-ins, {job}", measured, "about 10 times or less", ratio < 13)
    small_peak = f"{small.peak_bytes / 1e6:.0f} MB"
    large_peak = f"{large.peak_bytes / 1e6:.0f} MB"
    print(f"     peak memory: {small_peak} for 300, {large_peak} for 3,000")


if __name__ == "__main__":
    main()
