"""The course's widgets. End a cell with one to use it."""

import re
from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """Each widget is in the module of its name: `HandPicker` in `hand_picker`."""
    if not name[0].isupper():
        raise AttributeError(name)
    return getattr(
        import_module(re.sub("(?<!^)([A-Z])", r"_\1", name).lower().join([".", ""]), __name__), name
    )
