"""The libraries that only teachers need."""

from importlib import import_module
from typing import Any

from .._util import BadugiError


def needs(module: str, job: str) -> Any:
    """Import a module of the `teacher` extra, or say how to get it."""
    try:
        return import_module(module)
    except ImportError:
        raise BadugiError(
            f"{job} needs the library {module.partition('.')[0]}. Start the course with "
            '`python start.py`, or run `pip install ".[teacher]"` in the project\'s folder.'
        ) from None
