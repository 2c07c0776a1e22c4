"""Checks the arguments that a user passes, and raises an error that names a wrong one.

Where a check takes a `label`, that is how its message begins, such as "The number of players".
"""

from collections.abc import Iterable, Mapping
from numbers import Integral, Number
from typing import Any

from .errors import BadugiError
from .words import join_words


def check_argument(is_valid: object, value: object, label: str, expected: str) -> None:
    """Raise an error that says what was `expected` of the value, unless `is_valid` is true."""
    if not is_valid:
        raise BadugiError(f"{label} must be {expected}, not {value!r:.40}.")


def whole_number(value: object, label: str, minimum: int = 0, maximum: int | None = None) -> int:
    """Return the value as an int, if it is a whole number within the limits.

    >>> whole_number(9, "The number of players", 2, 8)
    Traceback (most recent call last):
    badugi_lessons._util.errors.BadugiError: The number of players must be a whole number
    from 2 to 8, not 9.
    """
    # The first test is only a short cut, because asking about `Integral` is slow.
    if type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool)):
        number = int(value)
        if number >= minimum and (maximum is None or number <= maximum):
            return number
    limits = f"of {minimum:,} or more" if maximum is None else f"from {minimum:,} to {maximum:,}"
    raise BadugiError(f"{label} must be a whole number {limits}, not {value!r:.40}.")


def true_or_false(value: object, label: str) -> bool:
    """Return the value as a bool, if it is True, False or None.

    Anything else is refused, because Python would treat the text "no" as true.
    """
    is_array = getattr(value, "ndim", 0) != 0
    is_valid = value is None or (not is_array and value in (True, False))
    check_argument(is_valid, value, label, "True or False")
    return bool(value)


def check_seed(seed: object) -> None:
    """Raise an error unless the value can seed a shuffle."""
    is_valid = isinstance(seed, Number | str | bytes | tuple | None)
    check_argument(is_valid, seed, "The seed", "a number or text")


def is_list(value: object) -> bool:
    """Return whether the value yields items in order, as a list does.

    Text, sets and dictionaries can be iterated too, but whoever passes one means something else.
    """
    not_lists = (str, bytes, set, frozenset, Mapping)
    return isinstance(value, Iterable) and not isinstance(value, not_lists)


def check_seat_names(names: Any, seat_count: int) -> list[str]:
    """Return the players' names as text, if there is one for each seat. None gives no names."""
    if names is None:
        return []
    is_keyed_by_name = isinstance(names, Mapping) and all(isinstance(key, str) for key in names)
    texts = [str(name) for name in names] if is_keyed_by_name or is_list(names) else []
    expected = f"a list of {seat_count} names, one for each seat"
    check_argument(len(texts) == seat_count, names, "The names", expected)
    return texts


def choose_by_name(names: Iterable[str], typed: object, refusal: str) -> str:
    """Return the name that the user typed, in any case and with spaces or hyphens.

    If it is not among `names`, the error begins with `refusal` and then lists them.

    >>> choose_by_name(["value-betting"], " Value betting", "There is no such theme.")
    'value-betting'
    """
    by_spelling = {_plain_spelling(name): name for name in names}
    name = by_spelling.get(_plain_spelling(str(typed).strip()))
    if not name:
        raise BadugiError(f"{refusal} Choose {join_words(by_spelling, 'or')}.")
    return name


def _plain_spelling(name: str) -> str:
    return name.lower().replace("-", " ")
