"""A change to a class that has been worked out but not saved, so that it can be shown first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from badugi_lessons.school.marking import RosterLine

from .record_file import Record
from .record_types import Learner


class LinkChange(NamedTuple):
    """The line of the roster that gets a learner's marks, before a change and after it."""

    learner: Learner
    before: RosterLine | None
    after: RosterLine | None


@dataclass(frozen=True)
class Change:
    """The records to save and to delete for one act of the teacher's.

    It holds copies of records, so keep the class's `lock` from making it until it is applied.
    """

    save: Sequence[Record] = ()
    delete: Sequence[Record] = ()
    links: Sequence[LinkChange] = ()
    remarks: Sequence[str] = ()  # What else the teacher should be told, in whole sentences.
