"""An entry records one thing that a learner did. Entries are stored under the learner's name."""

import json
import unicodedata
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from uuid import uuid4

from badugi_lessons._util import BadugiError

from .serialization import InvalidRecordError, read_record

MAX_NAME_LENGTH = 100
SIGNED_IN = "signed-in"  # The kind of entry that records a sign-in or a sign-out.
REMOVED = "removed"  # The kind of entry that tells other kernels that a deletion was deliberate.
DRAFT = "draft"  # The kind of entry that holds a version of a bank that a teacher is writing.
NOBODY = "\n"  # The `learner` of an entry that is no one's work. No real name can equal it.
EARLIEST_TIME = datetime.fromtimestamp(0, UTC)

# A wrong clock on one of two computers should not keep a learner from moving their work.
_CLOCK_ERROR_ALLOWED = timedelta(days=366)
_LATEST_TIME = datetime(2200, 1, 1, tzinfo=UTC)
_UNPRINTABLE = ("Cc", "Cs")  # Unicode's categories for control characters and surrogates.


def now() -> datetime:
    """Return the present time in UTC."""
    return datetime.now(UTC)


def is_far_ahead(time: datetime) -> bool:
    """Return whether a time is further in the future than a slightly wrong clock would explain."""
    return time > now() + _CLOCK_ERROR_ALLOWED


def tidy_name(name: object) -> str:
    """Return a learner's name with single spaces, and without invisible characters.

    >>> tidy_name("  Ana   Lee ")
    'Ana Lee'
    """
    if not isinstance(name, str):
        raise BadugiError(f"A learner's name is text, such as 'Ana', not {name!r:.40}.")
    if len(name) > MAX_NAME_LENGTH:
        raise BadugiError(f"A name may have up to {MAX_NAME_LENGTH} characters.")
    name = name.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").replace("\N{ZERO WIDTH SPACE}", "")
    name = " ".join(name.split())
    name = "".join(char for char in name if unicodedata.category(char) not in _UNPRINTABLE)
    return unicodedata.normalize("NFC", name)


class Entry(NamedTuple):
    """One thing that a learner did, such as answering a question. It is one row of the store."""

    id: str
    learner: str  # Their name, case-folded. "" is the learner with no name.
    kind: str
    at: str  # The time in UTC, as ISO 8601.
    data: str  # A JSON object.
    row: int = 0  # Its row number in the file, or 0 while it waits to be written.

    @classmethod
    def new(cls, learner: str, kind: str, data: dict[str, Any]) -> "Entry":
        """Make an entry with a new id and the present time."""
        try:
            as_json = json.dumps({**data})
        except (TypeError, ValueError) as error:
            raise BadugiError(f"An entry is a dict that JSON can hold: {error}.") from None
        return cls(
            id=uuid4().hex,
            learner=learner.casefold(),
            kind=kind,
            at=now().isoformat(),
            data=as_json,
        )

    @property
    def identity(self) -> tuple[str, str]:
        """What is unique in the store. Two learners who import one file share its entries' ids."""
        return self.id, self.learner

    @property
    def columns(self) -> tuple[str, str, str, str, str]:
        """The values that are stored, in the order of the table's columns."""
        return self.id, self.learner, self.kind, self.at, self.data

    @property
    def fields(self) -> dict[str, Any]:
        """The parsed `data`, or an empty dict if it is garbled."""
        try:
            fields = dict(json.loads(self.data))
            if "\\ud" in self.data:  # Half of a surrogate pair could not be sent to a page.
                json.dumps(fields, ensure_ascii=False).encode()
        except (TypeError, ValueError, RecursionError):
            return {}
        return fields

    @property
    def time(self) -> datetime:
        """When the entry was made. A garbled or impossible time is read as 1970, to sort first."""
        try:
            time = read_record(self.at, datetime)
        except InvalidRecordError:
            return EARLIEST_TIME
        return time if EARLIEST_TIME <= time < _LATEST_TIME else EARLIEST_TIME
