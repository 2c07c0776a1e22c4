"""The opening chart of lesson 7, as `solid` and the coach apply it."""

import numpy as np

from ..odds import SEATS
from .arrays import Bools

SEAT_NAMES = [name.lower() for name in SEATS]
NO_CHART = len(SEATS)
# By [row, place]: whether the chart plays a hand. The last row leaves every hand in.
PLAYED: Bools = np.array([hands.includes for hands in SEATS.values()])
PLAYED = np.vstack([PLAYED, np.ones_like(PLAYED[0])])


def row_for(seat: int, players: int, draws: int) -> int:
    """The chart is for triple draw, outside the blinds. Seats count back from the button.

    >>> [SEAT_NAMES[row_for(seat, 8, 3)] for seat in (2, 4, 5, 7)]
    ['early', 'early', 'middle', 'button']
    """
    return max(seat + NO_CHART - players, 0) if seat > 1 and draws == 3 else NO_CHART
