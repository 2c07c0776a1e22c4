"""Lets an object draw itself in a notebook without knowing how it is drawn."""

from collections.abc import Callable
from functools import singledispatch

# Called with an object before it is drawn. The package uses this to load `render` on demand.
before_drawing: list[Callable[[object], None]] = []


@singledispatch
def to_html(thing: object) -> str:
    """The picture of `thing`. `render.<part>` registers one for each drawable class of a part."""
    raise TypeError(f"No picture is registered for {type(thing).__name__}.")


class Drawable:
    """Ending a cell with one of these shows its picture."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        for prepare in before_drawing:
            prepare(self)
        return to_html(self)
