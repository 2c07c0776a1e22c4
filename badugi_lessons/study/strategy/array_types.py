"""Types and helpers for code that works on either a single number or an array of them.

A bot reads one deal, with plain numbers. The coach plays thousands side by side, with an array in
the place of each number. The same code serves both, so it calls `where` instead of using `if`,
joins conditions with `&` and `|`, and multiplies by a condition to switch a term off.

The helpers are named after NumPy's, but are much faster than those on plain numbers.
"""

from typing import TypeAlias, TypeVar

import numpy as np

from badugi_lessons.study.odds import Bools as Bools, Floats as Floats, Ints as Ints

# Each of these is one value, or an array with a value for each deal or each hand.
Amount: TypeAlias = float | Floats
Count: TypeAlias = int | Ints
Flag: TypeAlias = bool | Bools

T = TypeVar("T", Count, Amount)

EPSILON = 1e-9  # This is added to a divisor that could be zero.


def where(condition: Flag, if_true: T, if_false: T) -> T:
    """Return `if_true if condition else if_false`, deal by deal."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, if_true, if_false)
    return if_true if condition else if_false


def minimum(a: T, b: T) -> T:
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.minimum(a, b)
    return min(a, b)


def maximum(a: T, b: T) -> T:
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.maximum(a, b)
    return max(a, b)
