"""Lets an object show itself in a notebook without knowing how that is done."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar


class Hooks:
    """What only the top of the package can do. The package's `__init__` fills these in."""

    picture: Callable[["Drawable"], str]
    display: Callable[[Any], tuple[dict[str, Any], dict[str, Any]]]  # Of a panel, in Jupyter.
    bring: Callable[[Path], Path] = Path  # A browser fetches a large file only when it is read.


class Drawable:
    """Ending a cell with one shows its picture, which is in the `render` module that it names."""

    __slots__ = ()
    drawn_in: ClassVar[str]

    def __init_subclass__(cls, drawn_in: str = "") -> None:
        cls.drawn_in = drawn_in or cls.drawn_in

    def _repr_html_(self) -> str:
        return Hooks.picture(self)
