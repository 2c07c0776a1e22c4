"""The records of exams and live quizzes. `docs/formats.md` describes the file that holds them.

Each record's `KIND` and field names are in teachers' files, so they must never change there.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, ClassVar

from .stored_names import register_stored_names


@dataclass(frozen=True)
class Paper:
    """A set of questions. It has the id of its exam, or of its attempt at a generated exam."""

    KIND: ClassVar[str] = "paper"

    id: str
    bank: Any = None  # The question bank, in the shape of its TOML file.


@dataclass(frozen=True)
class ExamAttempt:
    """One learner's attempt at an exam or a live quiz.

    Its id seeds the order of an exam's questions and options, so it is never shown.
    """

    KIND: ClassVar[str] = "script"

    id: str
    exam_id: str
    learner_id: str
    started: datetime
    finished: datetime | None = None  # Running out of time does not set it: see `Exam.ended_at`.
    answers: dict[str, str] = field(default_factory=dict)  # Option ids, by question id.
    question_index: int = 0  # The question that is on the learner's page.
    set_aside: bool = False  # The teacher has ruled that it does not count.


@dataclass(frozen=True)
class Exam:
    """An exam or a live quiz. A live quiz is running for as long as it has no `closes`."""

    KIND: ClassVar[str] = "exam"

    id: str
    title: str
    generated_kind: str = ""  # The kind of paper, such as "mock", if each attempt gets a new one.
    opens: datetime | None = None  # Learners do not see the exam until this is set.
    closes: datetime | None = None
    minutes: int = 0  # The time limit, or 0 for none.
    max_attempts: int = 1
    extra_minutes: dict[str, int] = field(default_factory=dict)  # By learner id.
    learners_see: str = "nothing"  # Or "marks", or "answers".

    # A live quiz, and how far it has got.
    is_live: bool = False
    question_index: int = 0  # The question that is on the projector.
    revealed: tuple[int, ...] = ()  # The indexes of the questions whose answers have been shown.

    # The teacher's choices in marking.
    counted_attempt: str = "first"  # Or "best", or "last".
    mark_unfinished: bool = False
    lms_column: str = ""  # The column of a Canvas or Moodle gradebook that gets the scores.
    file_owners: dict[str, str] = field(default_factory=dict)  # Roster names, by hand-in file.
    # Each score from paper and when it was entered, by the name that the teacher typed.
    paper_marks: dict[str, tuple[int, datetime]] = field(default_factory=dict)

    def deadline(self, learner_id: str, started: datetime | None = None) -> datetime | None:
        """Return when a learner has to stop, or None if they never do.

        That is the closing time or the end of the time limit, whichever is sooner, plus their
        extra time. The time limit counts only if `started` is given.
        """
        limits = [self.closes] if self.closes else []
        if started and self.minutes:
            limits.append(started + timedelta(minutes=self.minutes))
        if not limits:
            return None
        return min(limits) + timedelta(minutes=self.extra_minutes.get(learner_id, 0))

    def ended_at(self, attempt: ExamAttempt, now: datetime) -> datetime | None:
        """Return when an attempt was handed in or ran out of time, or None if it is going on."""
        if attempt.finished:
            return attempt.finished
        deadline = self.deadline(attempt.learner_id, attempt.started)
        return deadline if deadline and deadline <= now else None


register_stored_names(
    ExamAttempt,
    {"exam_id": "exam", "learner_id": "member", "question_index": "at"},
    optional=["set_aside"],
)
register_stored_names(
    Exam,
    {
        "generated_kind": "generated",
        "max_attempts": "attempts",
        "extra_minutes": "extra",
        "learners_see": "shown",
        "is_live": "live",
        "question_index": "at",
        "counted_attempt": "counts",
        "mark_unfinished": "unfinished",
        "lms_column": "column",
        "file_owners": "names",
        "paper_marks": "on_paper",
    },
)
