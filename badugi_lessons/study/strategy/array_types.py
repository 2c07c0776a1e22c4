"""What the model's arrays hold.

A bot reads one deal, with plain numbers. The coach plays thousands side by side, with an array in
the place of each number. The same code serves both, so it says `either` where `if` would be usual.
"""

from typing import TypeAlias, TypeVar

import numpy as np

from badugi_lessons.study.odds import Bools as Bools, Floats as Floats, Ints as Ints

# One value, or one for each deal or each hand.
Amount: TypeAlias = float | Floats
Count: TypeAlias = int | Ints
Flag: TypeAlias = bool | Bools

T = TypeVar("T", Count, Amount)


def either(condition: Flag, yes: T, no: T) -> T:
    """`yes if condition else no`, deal by deal."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, yes, no)
    return yes if condition else no


def least(a: T, b: T) -> T:
    return either(a < b, a, b)


def most(a: T, b: T) -> T:
    return either(a > b, a, b)
