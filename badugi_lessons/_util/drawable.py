"""Lets an object show itself in a notebook without importing the code that draws it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar


class Hooks:
    """Functions that a lower layer calls and a higher layer supplies, so no import points up."""

    # Returns an object's picture as HTML. The package's `__init__` sets it.
    picture: Callable[["Drawable"], str]
    # Returns what Jupyter needs to show a panel. The package's `__init__` sets it.
    display: Callable[[Any], tuple[dict[str, Any], dict[str, Any]]]
    # Returns the path at which a large data file can be read. The static site replaces it, so that
    # the browser downloads the file only when it is needed.
    fetch_file: Callable[[Path], Path] = Path


class Drawable:
    """An object that is shown as a picture when a notebook cell ends with it.

    A subclass names the module that draws it: `class Card(Drawable, drawn_in="...")`.
    """

    __slots__ = ()
    drawn_in: ClassVar[str]

    def __init_subclass__(cls, drawn_in: str = "") -> None:
        cls.drawn_in = drawn_in or cls.drawn_in

    def _repr_html_(self) -> str:
        return Hooks.picture(self)
