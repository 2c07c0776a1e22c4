"""Changing a value by making a new one."""

from typing import Any, Self, TypeVar

T = TypeVar("T")


class Frozen:
    def _replace(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, but several times as fast: a deal calls it at every action."""
        changed = object.__new__(type(self))
        object.__setattr__(changed, "__dict__", self.__dict__ | changes)
        return changed


def put(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    """The tuple with one seat's item replaced."""
    changed = list(items)
    changed[seat] = item
    return tuple(changed)
