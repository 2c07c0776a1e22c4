"""Finds records by what they point to, without a search through the others."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeAlias

from .record_file import Record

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
