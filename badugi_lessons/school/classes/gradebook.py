"""Works out a learner's mark in an exam from their records. Every page and file shows its result.

Nothing here reads a file, a clock or a name.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from badugi_lessons.school.marking import index_that_counts

from .exam_records import Exam, ExamAttempt
from .record_types import Override, PaperMark, Upload

_SOURCES = {ExamAttempt: "attempt", PaperMark: "paper", Upload: "upload"}


@dataclass(frozen=True)
class ScoredAttempt:
    """One go at an exam, with its score. It was made on the server, on paper or in a notebook."""

    record: ExamAttempt | PaperMark | Upload
    score: int
    started: datetime
    ended: datetime | None  # It is None if the attempt is going on, or was never finished.
    answered: int = 0
    file_identity: object = None  # For a hand-in, a value that is the same in each copy of it.
    number: int = 0  # Its number among the learner's attempts on the server, from 1.
    copies: tuple[Upload, ...] = ()  # The other files that hold the same hand-in.

    @property
    def set_aside(self) -> bool:
        """Whether the teacher has ruled that it does not count."""
        return self.record.set_aside or any(copy.set_aside for copy in self.copies)

    @property
    def label(self) -> str:
        """What a page calls it: "attempt 2", "on paper", or its file's name."""
        if isinstance(self.record, ExamAttempt):
            return f"attempt {self.number}"
        return self.record.name if isinstance(self.record, Upload) else "on paper"


@dataclass(frozen=True)
class Mark:
    """A learner's mark in an exam, and what gave it."""

    score: int
    total: int
    counted: ScoredAttempt | None  # The attempt that counts, or would without the override.
    override: Override | None = None

    @property
    def source(self) -> str:
        """Where the score is from: "attempt", "paper", "upload" or "override"."""
        if self.override or not self.counted:
            return "override"
        return _SOURCES[type(self.counted.record)]

    @property
    def note(self) -> str:
        """The teacher's reason for an override."""
        return self.override.note if self.override else ""


def in_order(attempts: Iterable[ScoredAttempt]) -> list[ScoredAttempt]:
    """Return one learner's attempts by their start, numbered, with each copy under its original.

    This is the order that "first" and "last" mean.
    """
    versions: dict[object, list[ScoredAttempt]] = defaultdict(list)
    for attempt in attempts:
        versions[attempt.file_identity or attempt.record.id].append(attempt)
    originals = [_original(copies) for copies in versions.values()]
    originals.sort(key=lambda attempt: (attempt.started, attempt.record.id))

    numbered = []
    number = 0
    for attempt in originals:
        if isinstance(attempt.record, ExamAttempt):
            number += 1
            attempt = replace(attempt, number=number)
        numbered.append(attempt)
    return numbered


def _original(versions: list[ScoredAttempt]) -> ScoredAttempt:
    """Return the finished file with the shortest name, since a copy's is like "a (1).json"."""
    if len(versions) == 1:
        return versions[0]
    original, *others = sorted(versions, key=lambda one: (not one.ended, len(one.label), one.label))
    copies = [other.record for other in others if isinstance(other.record, Upload)]
    return replace(original, copies=tuple(copies))


def eligible(exam: Exam, attempts: list[ScoredAttempt]) -> list[ScoredAttempt]:
    """Return the attempts that the exam's rule chooses from.

    They are those that have ended and are not set aside. If there are none, and the teacher marks
    unfinished attempts, it is the one with the most answers.
    """
    kept = [attempt for attempt in attempts if not attempt.set_aside]
    ended = [attempt for attempt in kept if attempt.ended]
    if kept and not ended and exam.mark_unfinished:
        return [max(kept, key=lambda attempt: attempt.answered)]
    return ended


def final_mark(
    exam: Exam, attempts: list[ScoredAttempt], overrides: Iterable[Override], total: int
) -> Mark | None:
    """Return a learner's mark, or None if they have none. `attempts` is from `in_order`."""
    counted = None
    if candidates := eligible(exam, attempts):
        scores = [attempt.score for attempt in candidates]
        counted = candidates[index_that_counts(scores, exam.counted_attempt)]
    if in_force := [override for override in overrides if not override.set_aside]:
        latest = max(in_force, key=lambda override: override.entered)
        return Mark(latest.score, total, counted, override=latest)
    return Mark(counted.score, total, counted) if counted else None
