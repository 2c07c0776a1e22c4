"""The records of a class, as its file holds them. `docs/formats.md` describes the file."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, ClassVar

_READABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None of these can be taken for another.


def new_id() -> str:
    return secrets.token_hex(8)


def new_code(length: int) -> str:
    return "".join(secrets.choice(_READABLE) for _ in range(length))


def as_code(typed: str) -> str:
    """
    >>> as_code(" k7q-m2x ")
    'K7QM2X'
    """
    return "".join(letter for letter in typed.upper() if letter.isalnum())


@dataclass(frozen=True)
class Secret:
    KIND: ClassVar[str] = "secret"

    id: str
    value: str


@dataclass(frozen=True)
class Register:
    """The class itself. Its id, like its code, lets a person join."""

    KIND: ClassVar[str] = "register"

    id: str
    title: str
    code: str
    teacher: str  # Their name on a hub. Without a hub there is one teacher, with no name.
    admitting: bool = True


@dataclass(frozen=True)
class Member:
    KIND: ClassVar[str] = "member"

    id: str
    name: str
    key: str  # What they type to be themselves on another device.
    devices: tuple[str, ...] = ()  # A hash of each one's cookie, or their name on a hub.


@dataclass(frozen=True)
class Paper:
    """The questions of the exam, or of the script, that has this id."""

    KIND: ClassVar[str] = "paper"

    id: str
    bank: Any = None  # In the shape of its TOML file.


@dataclass(frozen=True)
class Script:
    """One learner's attempt. Its id decides the order of their paper, and is never shown."""

    KIND: ClassVar[str] = "script"

    id: str
    exam: str
    member: str
    started: datetime
    finished: datetime | None = None  # None too if their time ran out.
    answers: dict[str, str] = field(default_factory=dict)
    at: int = 0  # The question that is on their page.


@dataclass(frozen=True)
class Exam:
    """An exam, or a live quiz, which runs until it `closes`."""

    KIND: ClassVar[str] = "exam"

    id: str
    title: str
    generated: str = ""  # The kind of paper that is made afresh for each script, if any.
    opens: datetime | None = None  # Until it has a time, it is not open.
    closes: datetime | None = None
    minutes: int = 0  # No limit.
    attempts: int = 1
    extra: dict[str, int] = field(default_factory=dict)  # Minutes, by member.
    shown: str = "nothing"
    live: bool = False
    at: int = 0  # The question on the projector.
    revealed: tuple[int, ...] = ()
    counts: str = "first"  # This and the next three are the teacher's choices in marking.
    unfinished: bool = False
    column: str = ""
    names: dict[str, str] = field(default_factory=dict)
    on_paper: dict[str, tuple[int, datetime]] = field(default_factory=dict)  # By name.

    def deadline(self, member: str, started: datetime | None = None) -> datetime | None:
        """When a learner has to stop. Their extra time is added to both limits."""
        limit = started + timedelta(minutes=self.minutes) if started and self.minutes else None
        sooner = min(filter(None, [limit, self.closes]), default=None)
        return sooner and sooner + timedelta(minutes=self.extra.get(member, 0))

    def ended(self, script: Script, now: datetime) -> datetime | None:
        deadline = self.deadline(script.member, script.started)
        return script.finished or (deadline if deadline and deadline <= now else None)


@dataclass(frozen=True)
class Upload:
    """A hand-in file that was added to an exam, or the roster."""

    KIND: ClassVar[str] = "upload"

    id: str
    exam: str  # Empty for the roster.
    name: str
    content: bytes
    fault: str = ""  # Why it could not be unpacked.
    columns: Any = ()  # How the teacher says that the roster is to be read.


@dataclass(frozen=True)
class Bookmark:
    KIND: ClassVar[str] = "bookmark"

    id: str  # The member, the page and the cell.
    mark: str
