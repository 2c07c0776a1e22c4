"""Margins of error. The truth lies within one of an estimate 19 times in 20."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import stdev

Z_95 = 1.96  # The margin, in standard errors.


def of_mean(results: Sequence[float]) -> float:
    """The margin of the mean of independent results. Fewer than five have none.

    >>> round(of_mean([1, 2, 3, 4, 5]), 2), of_mean([1, 2])
    (1.96, inf)
    """
    free = len(results) - 1
    if free < 4:
        return inf
    student = Z_95 + 2.37 / free + 2.82 / free**2 + 2.56 / free**3  # Student's t, as a series.
    return student * stdev(results) / sqrt(len(results))


def of_share(share: float, trials: int) -> float:
    """The margin of a share of many trials.

    >>> of_share(0.5, 100)
    0.098
    """
    return Z_95 * sqrt(share * (1 - share) / trials)
