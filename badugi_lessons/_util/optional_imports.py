"""Imports the libraries that only a teacher needs, and that may not be installed."""

from importlib import import_module
from typing import Any

from .errors import BadugiError


def import_optional(module: str, purpose: str) -> Any:
    """Import a module of the `teacher` extra, or raise an error that says how to install it."""
    try:
        return import_module(module)
    except ImportError:
        library = module.partition(".")[0]
        raise BadugiError(
            f"{purpose} needs the library {library}. Start the course with "
            '`python start.py`, or run `pip install ".[teacher]"` in the project\'s folder.'
        ) from None
