"""The error that a user can cause."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from numbers import Integral, Number
from typing import Any

from .words import listed


class BadugiError(ValueError):
    """Something asked for cannot be done. The message says why, and what would be right."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message without a page of our code above it."""
        return [f"{type(self).__name__}: {self}"]


def whole_number(value: object, what: str, least: int = 0, most: int | None = None) -> int:
    """`value` as an int, or an error that names it.

    >>> whole_number(9, "The number of players", 2, 8)
    Traceback (most recent call last):
    badugi_lessons._util.errors.BadugiError: The number of players must be a whole number
    from 2 to 8, not 9.
    """
    if type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool)):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise BadugiError(f"{what} must be a whole number {span}, not {value!r:.40}.")


def must_be(right: object, value: object, what: str, kind: str) -> None:
    """Refuse a value that is not `right`, and say what `kind` of thing was wanted."""
    if not right:
        raise BadugiError(f"{what} must be {kind}, not {value!r:.40}.")


def flag(value: object, what: str) -> bool:
    """Python would take "no" for yes."""
    right = value is None or (getattr(value, "ndim", 0) == 0 and value in (True, False))
    must_be(right, value, what, "True or False")
    return bool(value)


def check_seed(seed: object) -> None:
    right = isinstance(seed, Number | str | bytes | tuple | None)
    must_be(right, seed, "The seed", "a number or text")


def is_list(value: object) -> bool:
    """Whether it gives values in an order. Text, a set and a dictionary mean something else."""
    others = (str, bytes, set, frozenset, Mapping)
    return isinstance(value, Iterable) and not isinstance(value, others)


def one_a_seat(names: Any, seats: int) -> list[str]:
    """The names as text, or none if none are given."""
    keyed = isinstance(names, Mapping) and all(isinstance(name, str) for name in names)
    given = list(map(str, names)) if keyed or is_list(names) else []
    right = names is None or len(given) == seats
    must_be(right, names, "The names", f"a list of {seats} names, one for each seat")
    return given


def needs(module: str, job: str) -> Any:
    """Import a module of the `teacher` extra, or say how to get it."""
    try:
        return import_module(module)
    except ImportError:
        raise BadugiError(
            f"{job} needs the library {module.partition('.')[0]}. Start the course with "
            '`python start.py`, or run `pip install ".[teacher]"` in the project\'s folder.'
        ) from None


def one_of(names: Iterable[str], given: object, refusal: str) -> str:
    """A name from a list, given in any case, and with spaces or hyphens.

    >>> one_of(["value-betting"], " Value betting", "There is no such theme.")
    'value-betting'
    """
    known = {name.lower().replace("-", " "): name for name in names}
    if found := known.get(str(given).strip().lower().replace("-", " ")):
        return found
    raise BadugiError(f"{refusal} Choose {listed(known, 'or')}.")
