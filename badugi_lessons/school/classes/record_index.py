"""Finds records by what they point to, without a search through the others."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeAlias

from badugi_lessons.school.marking import name_in_words

from .exam_records import ExamAttempt
from .record_file import Record
from .record_types import EarlierBank, Learner, Merge, Work
from .table_records import PlayedDeal, TableRecord
from .term_records import TermMark

Key: TypeAlias = tuple[Hashable, ...]


class RecordIndex:
    """Records, listed under each of the keys that `keys_of` gives for them.

    One thread at a time may change it, while any others read it.
    """

    def __init__(self, keys_of: Callable[[Record], Iterable[Key]]) -> None:
        self._keys_of = keys_of
        self._listed: dict[Key, dict[tuple[str, str], Record]] = {}

    def find(self, *key: Hashable) -> list[Any]:
        """Return the records under a key, in the order in which they came there."""
        return list(self._listed.get(key, {}).values())

    def replace(self, old: Record | None, new: Record | None) -> None:
        """List a record in place of its old version. With no `new`, the old one is taken out."""
        new_keys = set()
        if new:  # It goes in first, so that a reader never finds the record missing.
            new_keys = set(self._keys_of(new))
            for key in new_keys:
                self._listed.setdefault(key, {})[new.KIND, new.id] = new
        if old:
            for key in set(self._keys_of(old)) - new_keys:
                del self._listed[key][old.KIND, old.id]
                if not self._listed[key]:
                    del self._listed[key]


def index_keys(record: Record) -> list[Key]:
    """Return each key that a record can be looked up by."""
    keys = _table_and_term_keys(record)
    if isinstance(record, Work | EarlierBank):
        keys.append(("exam", record.exam_id, record.KIND))
    if isinstance(record, Work):
        keys += [("work", record.learner_id, record.exam_id), ("work", record.learner_id, None)]
    if isinstance(record, ExamAttempt) and not record.finished:
        keys.append(("unfinished", record.learner_id))
    if isinstance(record, Merge):
        keys.append(("merged into", record.into_id))
    if isinstance(record, Learner):
        keys += [("name", name_in_words(record.name)), ("roster row", record.roster_row)]
        keys += [("device", device) for device in record.devices]
        if record.joined:
            keys.append(("joined",))
    return keys


def _table_and_term_keys(record: Record) -> list[Key]:
    keys: list[Key] = []
    if isinstance(record, TermMark):
        keys += [("term", record.learner_id), ("column", record.column_id)]
    if isinstance(record, TableRecord):
        keys += [("chair", person.learner_id) for person in record.chairs if person]
    if isinstance(record, PlayedDeal):
        keys += [("deals", player.id) for player in record.record.players if not player.bot]
        keys.append(("class game", record.game_id))
        if record.costs is None:
            keys.append(("unreviewed",))
    return keys
