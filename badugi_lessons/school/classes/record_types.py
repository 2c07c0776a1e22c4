"""The records of a class, as its file holds them. `docs/formats.md` describes the file.

Each record's `KIND` and field names are in teachers' files, so they must never change there. To
give a field a better name in Python, pass its old name to `register_stored_names`.
"""

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, TypeAlias

from .exam_records import ExamAttempt
from .stored_names import register_stored_names

ROSTER_ID = "roster"  # The id of the upload that is the class's roster.
_KEY_LENGTH = 8
_CODE_CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None of these looks like another.


def new_id() -> str:
    """Return a random id for a record."""
    return secrets.token_hex(8)


def new_code(length: int) -> str:
    """Return a random code that is easy to type, for a class code or a learner key."""
    return "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(length))


def new_learner_key() -> str:
    """Return a random learner key."""
    return new_code(_KEY_LENGTH)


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
    has_tables: bool = True  # Whether learners may play each other.
    exams_with_tables: tuple[str, ...] = ()  # The ids of exams that do not close the tables.
    missing_is_zero: bool = False  # Whether missing work counts in the term's totals.
    friends_since: datetime | None = None  # When it was made, if it is a table of friends.

    @property
    def is_friends(self) -> bool:
        """Whether it is only a table of friends, with no teacher and no lessons."""
        return self.friends_since is not None


@dataclass(frozen=True)
class Learner:
    """A person in the class. All their work points to their id, and their name is only a label.

    Someone who has a mark from paper or from a file is a learner even if they have not joined.
    """

    KIND: ClassVar[str] = "member"

    id: str
    name: str
    key: str  # Their learner key, which they type to sign in on another device.
    devices: tuple[str, ...] = ()  # A hash of each device's cookie, or their name on a hub.
    roster_row: int | None = None  # The `row` of the roster line that they are linked to.
    joined: bool = True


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
    learner_id: str = ""  # Whose hand-in it is. It is empty if nothing says whose.
    sent_by: str = ""  # The name of the sender, if Canvas or Moodle says that it was someone else.
    set_aside: bool = False


@dataclass(frozen=True)
class PaperMark:
    """The score that a learner got in an exam that they took on paper."""

    KIND: ClassVar[str] = "paper mark"

    id: str
    exam_id: str
    learner_id: str
    score: int
    entered: datetime
    set_aside: bool = False


@dataclass(frozen=True)
class Override:
    """A score that the teacher gives a learner in an exam, whatever their attempts scored."""

    KIND: ClassVar[str] = "override"

    id: str
    exam_id: str
    learner_id: str
    score: int
    entered: datetime
    note: str  # The teacher's reason.
    set_aside: bool = False  # Only a merge sets this, when the teacher chooses another mark.


# What a learner's mark in an exam is worked out from.
Work: TypeAlias = ExamAttempt | PaperMark | Upload | Override


@dataclass(frozen=True)
class EarlierBank:
    """An exam's bank as it was once worded, for marking the hand-ins that were made from it."""

    KIND: ClassVar[str] = "earlier bank"

    id: str
    exam_id: str
    bank: Any  # In the shape of its TOML file.


@dataclass(frozen=True)
class CombinedVotes:
    """Two learners' attempts at one live quiz, as they were before a merge made them one."""

    kept: ExamAttempt
    dropped: ExamAttempt
    answers: dict[str, str]  # The answers of the one attempt, straight after the merge.


@dataclass(frozen=True)
class Merge:
    """All that is needed to undo the merging of one learner into another."""

    KIND: ClassVar[str] = "merge"

    id: str  # The id of the learner who was merged away.
    learner: Learner  # That learner, as they were.
    into_id: str
    merged: datetime
    into_row: int | None  # The other learner's link to the roster, as it was.
    moved_ids: tuple[str, ...]  # The work that changed hands.
    set_aside_ids: tuple[str, ...]  # The work that the teacher did not choose.
    votes: tuple[CombinedVotes, ...]
    extra_time_exam_ids: tuple[str, ...]  # The exams in which extra time changed hands.
    entry_ids: tuple[str, ...] = ()  # The entries of the learner's own progress.
    copied_entry_ids: tuple[str, ...] = ()  # Those of them that the other learner did not have.


@dataclass(frozen=True)
class Bookmark:
    """Where a learner has got to in one panel, so that it can be reopened after a restart."""

    KIND: ClassVar[str] = "bookmark"

    id: str  # The learner's id, the page's name and the cell's number, with spaces between.
    state: str  # What the panel's `bookmark` method returned.


_WORK_NAMES = {"exam_id": "exam", "learner_id": "member"}
register_stored_names(
    ClassDetails,
    {},
    optional=["has_tables", "exams_with_tables", "missing_is_zero", "friends_since"],
)
register_stored_names(Learner, {}, optional=["roster_row", "joined"])
register_stored_names(Upload, _WORK_NAMES, optional=["learner_id", "sent_by", "set_aside"])
register_stored_names(PaperMark, _WORK_NAMES)
register_stored_names(Override, _WORK_NAMES)
register_stored_names(EarlierBank, {"exam_id": "exam"})
register_stored_names(Bookmark, {"state": "mark"})
