"""Finds the picture of any `Drawable`."""

from functools import singledispatch
from importlib import import_module

from badugi_lessons._util import Drawable


@singledispatch
def to_html(thing: object) -> str:
    raise TypeError(f"No picture is registered for {type(thing).__name__}.")


def picture(thing: Drawable) -> str:
    import_module(f"badugi_lessons.{thing.drawn_in}")  # Which registers its pictures.
    return to_html(thing)
