"""The opening chart of lessons 7 and 14, as `solid` and the coach apply it."""

import numpy as np

from badugi_lessons.study.odds import OPENS, TABLE, by_the_chart

from .array_types import Bools

NOBODY = len(OPENS)  # In the place of a raiser's seat. The big blind never raises first.
# A row for each seat against each raiser, and then one that leaves every hand in.
ROWS = [(seat, raiser) for seat in TABLE for raiser in (*OPENS, None)][:-1]
NO_CHART = len(ROWS)


def _by_row(part: int) -> Bools:
    rows = [by_the_chart(*row)[part].includes for row in ROWS]
    return np.array([*rows, np.ones_like(rows[0])])


RAISES, STAYS = _by_row(0), _by_row(1)  # By [row, place].


def position(seat: int, players: int) -> int:
    """A seat's place in the chart's table of six. Seats count back from the button.

    >>> [TABLE[position(seat, 8)] for seat in (0, 1, 2, 4, 5, 7)]
    ['Small blind', 'Big blind', 'Early', 'Early', 'Middle', 'Button']
    """
    return max(seat + 4 - players, 0) if seat > 1 else seat + 4
