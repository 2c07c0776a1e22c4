"""One learner's saved work."""

from __future__ import annotations

import json
import unicodedata
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from .._util import BadugiError
from . import store
from .store import Entry

LONGEST_NAME = 100
SIGNED_IN = "signed-in"


def now() -> datetime:
    return datetime.now(UTC)


def tidy_name(name: object) -> str:
    """
    >>> tidy_name("  Ana   Lee ")
    'Ana Lee'
    """
    if not isinstance(name, str):
        raise BadugiError(f"A learner's name is text, such as 'Ana', not {name!r:.40}.")
    if len(name) > LONGEST_NAME:
        raise BadugiError(f"A name may have up to {LONGEST_NAME} characters.")
    spaced = " ".join(name.replace("\ufeff", "").replace("\u200b", "").split())
    visible = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", visible)


class Progress:
    """A learner's entries. With no name it follows whoever last gave one on this computer.

    Capitals and spacing do not make a different learner, and "" is the learner with no name.
    """

    def __init__(self, learner: str | None = None) -> None:
        self._name = None if learner is None else tidy_name(learner)
        self.store = store.current()

    @classmethod
    def sign_in(cls, name: str) -> Progress:
        """Make `name` the learner at this computer. Work done with no name becomes theirs."""
        progress = cls(name)
        if not progress.learner:
            raise BadugiError("Type your name first.")
        progress.store.move("", progress.key)
        progress.log(SIGNED_IN, {"name": progress.learner})
        return progress

    @classmethod
    def learners(cls) -> list[str]:
        """Everyone who has given a name on this computer, the latest first."""
        names: dict[str, str] = {}
        for name in filter(None, reversed(cls()._sign_ins())):
            names.setdefault(name.casefold(), name)
        return list(names.values())

    def _sign_ins(self) -> list[str]:
        return [str(data_of(entry).get("name", "")) for entry in self.store.find(kind=SIGNED_IN)]

    @property
    def learner(self) -> str:
        return next(reversed(self._sign_ins()), "") if self._name is None else self._name

    @property
    def key(self) -> str:
        """The name under which the entries are stored."""
        return self.learner.casefold()

    @property
    def problem(self) -> str | None:
        """A sentence saying why nothing is being saved, or None when all is well."""
        return self.store.problem

    def log(self, kind: str, data: dict[str, Any]) -> None:
        """Save an entry at once."""
        try:
            written = json.dumps({**data})
        except (TypeError, ValueError) as error:
            raise BadugiError(f"An entry is a dict that JSON can hold: {error}.") from None
        self.store.add([Entry(uuid4().hex, self.key, kind, now().isoformat(), written)])

    def entries(self, kind: str) -> list[dict[str, Any]]:
        """What was logged under `kind`, oldest first."""
        return [data for _, data in self.timed(kind)]

    def timed(self, kind: str) -> list[tuple[datetime, dict[str, Any]]]:
        """Each entry of a kind with the time it was logged, oldest first."""
        found = [(time_of(e), data_of(e)) for e in self.store.find(learner=self.key, kind=kind)]
        return sorted(((at, data) for at, data in found if at), key=lambda pair: pair[0])

    def erase(self) -> None:
        """Delete this learner's name and work for good. Other learners keep theirs."""
        present = self.key == Progress().key
        if not self.store.erase(self.key):
            raise BadugiError(f"The saved work could not be erased. {self.store.trouble}")
        if present:  # Or what is done next would go to whoever was here before.
            Progress("").log(SIGNED_IN, {"name": ""})

    def __repr__(self) -> str:
        return f"<Progress of {self.learner or 'a learner with no name yet'}>"


def data_of(entry: Entry) -> dict[str, Any]:
    try:
        return dict(json.loads(entry.data))
    except (TypeError, ValueError):
        return {}


def time_of(entry: Entry) -> datetime | None:
    try:
        return datetime.fromisoformat(entry.at).astimezone(UTC)
    except (TypeError, ValueError, OverflowError):
        return None
