"""The records of a class, as its file holds them. `docs/formats.md` describes the file.

Each record's `KIND` and field names are in teachers' files, so they must never change there. To
give a field a better name in Python, pass its old name to `register_stored_names`.
"""

import secrets
from dataclasses import dataclass
from typing import Any, ClassVar

from .stored_names import register_stored_names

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


register_stored_names(Upload, {"exam_id": "exam"})
register_stored_names(Bookmark, {"state": "mark"})
