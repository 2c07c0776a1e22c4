"""Finds the picture of any `Drawable`."""

from functools import singledispatch
from importlib import import_module

from badugi_lessons._util import Drawable


@singledispatch
def to_html(thing: object) -> str:
    """Draw an object with the function that has been registered for its type."""
    raise TypeError(f"No picture is registered for {type(thing).__name__}.")


def picture(thing: Drawable) -> str:
    """Return an object's picture as HTML, first importing the module that registers it."""
    import_module(f"badugi_lessons.{thing.drawn_in}")
    return to_html(thing)
