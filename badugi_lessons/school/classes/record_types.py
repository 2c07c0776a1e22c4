"""The records of a class, as its file holds them. `docs/formats.md` describes the file.

Each record's `KIND` and field names are in teachers' files, so they must never change there. To
give a field a better name in Python, add its old name to `_STORED_NAMES`.
"""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, ClassVar

from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from badugi_lessons.course.progress import RECORD_CONVERTER

ROSTER_ID = "roster"  # The id of the upload that is the class's roster.
_CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None of these looks like another.


def new_id() -> str:
    """Return a random id for a record."""
    return secrets.token_hex(8)


def new_code(length: int) -> str:
    """Return a random code that is easy to type, for a class code or a learner key."""
    return "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(length))


def normalise_code(typed: str) -> str:
    """Return a typed code in capitals, without spaces or punctuation.

    >>> normalise_code(" k7q-m2x ")
    'K7QM2X'
    """
    return "".join(character for character in typed.upper() if character.isalnum())


@dataclass(frozen=True)
class Secret:
    """One of the server's own secrets, such as the one in the teacher's link."""

    KIND: ClassVar[str] = "secret"

    id: str
    value: str


@dataclass(frozen=True)
class ClassDetails:
    """A class's title, code and teacher. Anyone with its id can join, since the link has it."""

    KIND: ClassVar[str] = "register"

    id: str
    title: str
    code: str
    teacher: str  # Their name on a hub. Without a hub there is one teacher, with no name.
    admitting: bool = True  # Whether new learners may join.


@dataclass(frozen=True)
class Learner:
    """A person who has joined the class."""

    KIND: ClassVar[str] = "member"

    id: str
    name: str
    key: str  # Their learner key, which they type to sign in on another device.
    devices: tuple[str, ...] = ()  # A hash of each device's cookie, or their name on a hub.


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


@dataclass(frozen=True)
class Upload:
    """A file from the teacher: either a hand-in that was added to an exam, or the roster."""

    KIND: ClassVar[str] = "upload"

    id: str
    exam_id: str  # Empty for the roster.
    name: str
    content: bytes
    fault: str = ""  # Why the file could not be unpacked.
    columns: Any = ()  # How to read the roster: the fields of a `marking.Columns`, in order.


@dataclass(frozen=True)
class Bookmark:
    """Where a learner has got to in one panel, so that it can be reopened after a restart."""

    KIND: ClassVar[str] = "bookmark"

    id: str  # The learner's id, the page's name and the cell's number, with spaces between.
    state: str  # What the panel's `bookmark` method returned.


# For each field that has another name in the file: its name in Python, and then its name there.
_STORED_NAMES: dict[type, dict[str, str]] = {
    ExamAttempt: {"exam_id": "exam", "learner_id": "member", "question_index": "at"},
    Exam: {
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
    Upload: {"exam_id": "exam"},
    Bookmark: {"state": "mark"},
}


def _register_stored_names() -> None:
    for kind, stored_names in _STORED_NAMES.items():
        renames: Any = {name: override(rename=stored) for name, stored in stored_names.items()}
        RECORD_CONVERTER.register_structure_hook(
            kind, make_dict_structure_fn(kind, RECORD_CONVERTER, **renames)
        )
        RECORD_CONVERTER.register_unstructure_hook(
            kind, make_dict_unstructure_fn(kind, RECORD_CONVERTER, **renames)
        )


_register_stored_names()
