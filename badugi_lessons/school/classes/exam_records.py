"""The records of exams and live quizzes. `docs/formats.md` describes the file that holds them.

Each record's `KIND` and field names are in teachers' files, so they must never change there.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, ClassVar

from .stored_names import register_stored_names


@dataclass(frozen=True)
class Paper:
    """A set of questions. `exam_papers` says what its id is."""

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
    timed_out: bool = False  # Whether it is `finished` because time ran out.
    # At a generated exam: how many papers were dealt before this one, and for each question, the
    # number of the source paper that it is from.
    paper_number: int = 0
    sources: tuple[int, ...] = ()


@dataclass(frozen=True)
class Exam:
    """An exam or a live quiz. `exam_states` names its states, and only `Examiner` changes them."""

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
    cut_off: datetime | None = None  # When it was closed for everyone, whatever their extra time.
    allows_seen_keys: bool = False  # Whether those who have been shown its keys may still answer.

    # A live quiz, and how far it has got.
    is_live: bool = False
    question_index: int = 0  # The question that is on the projector.
    revealed: tuple[int, ...] = ()  # The indexes of the questions whose answers have been shown.
    is_waiting: bool = False  # Whether the class is still gathering, before the first question.
    team_count: int = 0
    teams: dict[str, int] = field(default_factory=dict)  # Each learner's team, by their id.
    spots: dict[str, str] = field(default_factory=dict)  # Each puzzle's `Spot`, by question id.

    # The teacher's choices in marking.
    counted_attempt: str = "first"  # Or "best", or "last".
    mark_unfinished: bool = False
    lms_column: str = ""  # The column of a Canvas or Moodle gradebook that gets the scores.

    def deadline(self, learner_id: str, started: datetime | None = None) -> datetime | None:
        """Return when a learner has to stop, or None if they never do.

        That is the closing time or the end of the time limit, whichever is sooner, plus their
        extra time, but never after the `cut_off`. The time limit counts only if `started` is given.
        """
        limits = [self.closes] if self.closes else []
        if started and self.minutes:
            limits.append(started + timedelta(minutes=self.minutes))
        if not limits:
            return None
        deadline = min(limits) + timedelta(minutes=self.extra_minutes.get(learner_id, 0))
        return min(deadline, self.cut_off) if self.cut_off else deadline

    def ended_at(self, attempt: ExamAttempt, now: datetime) -> datetime | None:
        """Return when an attempt was handed in or ran out of time, or None if it is going on."""
        if attempt.finished:
            return attempt.finished
        deadline = self.deadline(attempt.learner_id, attempt.started)
        return deadline if deadline and deadline <= now else None


@dataclass(frozen=True)
class KeysShown:
    """The questions of one exam or live quiz whose keys a learner has been shown.

    It stays when the exam is deleted, since the learner still knows them.
    """

    KIND: ClassVar[str] = "shown"

    id: str  # The learner's id and the exam's, with a space between.
    learner_id: str
    fingerprints: tuple[str, ...] = ()  # The `copy_fingerprints` of those questions.


register_stored_names(
    ExamAttempt,
    {"exam_id": "exam", "learner_id": "member", "question_index": "at"},
    optional=["set_aside", "timed_out", "paper_number", "sources"],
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
    },
    optional=["cut_off", "allows_seen_keys", "is_waiting", "team_count", "teams", "spots"],
)
