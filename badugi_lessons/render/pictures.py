"""Finds the picture of any `Drawable`."""

from functools import singledispatch
from importlib import import_module

from .._util import Drawable


@singledispatch
def to_html(thing: object) -> str:
    raise TypeError(f"No picture is registered for {type(thing).__name__}.")


def picture(thing: Drawable) -> str:
    import_module(f".{thing.drawn_in}", __package__)  # Which registers its pictures.
    return to_html(thing)
