"""Margins of error. The true value lies within the margin of an estimate 19 times in 20."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import stdev

Z_95 = 1.96  # The margin, in standard errors.
_MIN_RESULTS = 5


def margin_of_mean(results: Sequence[float]) -> float:
    """Return the margin of the mean of independent results. It is infinite for fewer than five.

    >>> round(margin_of_mean([1, 2, 3, 4, 5]), 2), margin_of_mean([1, 2])
    (1.96, inf)
    """
    if len(results) < _MIN_RESULTS:
        return inf
    # This series approximates Student's t for the degrees of freedom.
    degrees = len(results) - 1
    t_value = Z_95 + 2.37 / degrees + 2.82 / degrees**2 + 2.56 / degrees**3
    return t_value * stdev(results) / sqrt(len(results))


def margin_of_share(share: float, trials: int) -> float:
    """Return the margin of a share that was measured over many trials.

    >>> margin_of_share(0.5, 100)
    0.098
    """
    return Z_95 * sqrt(share * (1 - share) / trials)
