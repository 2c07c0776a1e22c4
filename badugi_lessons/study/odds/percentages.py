"""Shares and margins of error, written as percentages."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Real

from badugi_lessons._util import check_argument, whole_number


def percent(share: float | Fraction, digits: int = 1) -> str:
    """Write a share as a percentage. Only what is certain is written as 0% or 100%.

    >>> percent(5 / 24), percent(1e-5), percent(0)
    ('20.8%', 'under 0.1%', '0%')
    """
    is_number = isinstance(share, Real | Decimal) and not math.isnan(share)
    check_argument(is_number, share, "A share", "a number, such as 0.25")
    step = 10.0 ** -whole_number(digits, "The number of digits", 0, 30)
    if share in (0, 1):
        return f"{int(share):.0%}"
    if 100 * share < step / 2:
        return f"under {step:.{digits}f}%"
    if 100 * share >= 100 - step / 2:
        return f"over {100 - step:.{digits}f}%"
    return f"{float(share):.{digits}%}"


def percentage_points(margin: float) -> str:
    """Write a margin of error in percentage points, rounded up.

    >>> percentage_points(0.00291)
    '0.3 points'
    """
    return f"{math.ceil(1000 * margin) / 10:.1f} points"
