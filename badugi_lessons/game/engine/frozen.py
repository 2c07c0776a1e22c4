"""Helpers for making a changed copy of a value that cannot itself be changed."""

from typing import Any, Self, TypeVar

T = TypeVar("T")


class Frozen:
    """A base for frozen dataclasses that are copied at every action of a deal."""

    def _replace(self, **changes: Any) -> Self:
        """Return a copy with some fields changed, as `dataclasses.replace` does, but faster."""
        changed = object.__new__(type(self))
        object.__setattr__(changed, "__dict__", self.__dict__ | changes)
        return changed


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return a copy of the tuple with one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)
