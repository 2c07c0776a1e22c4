"""One thing that a learner did, and the names under which such things are kept."""

import json
import unicodedata
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import uuid4

from badugi_lessons._util import BadugiError

from .serialization import Garbled, read_record

LONGEST_NAME = 100
SIGNED_IN = "signed-in"
REMOVED = "removed"  # The kind of entry that tells other kernels that a loss was meant.
NOBODY = "\n"  # In place of a learner, for an entry that is no one's work. No name is like it.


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


class Entry(NamedTuple):
    id: str
    learner: str  # Their name, case-folded. "" is the learner with no name.
    kind: str
    at: str  # The time in UTC, as ISO 8601.
    data: str  # JSON.
    row: int = 0  # Its place in the file, or 0 while it waits to be written.

    @classmethod
    def new(cls, learner: str, kind: str, data: dict[str, Any]) -> "Entry":
        try:
            written = json.dumps({**data})
        except (TypeError, ValueError) as error:
            raise BadugiError(f"An entry is a dict that JSON can hold: {error}.") from None
        return cls(uuid4().hex, learner.casefold(), kind, now().isoformat(), written)

    @property
    def fields(self) -> dict[str, Any]:
        """Empty if the entry is garbled."""
        try:
            return dict(json.loads(self.data))
        except (TypeError, ValueError):
            return {}

    @property
    def time(self) -> datetime:
        """The earliest of all, if the entry is garbled."""
        try:
            return read_record(self.at, datetime)
        except Garbled:
            return datetime.fromtimestamp(0, UTC)
