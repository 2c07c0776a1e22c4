"""The opening chart of lessons 7 and 14, as tables that `solid` and the coach can index."""

import numpy as np

from badugi_lessons.study.odds import OPENING_RANGES, SEAT_ORDER, chart_entry

from .array_types import Bools, Count

# This position means that nobody has raised. The big blind's is free, as it never raises first.
NO_RAISER = len(OPENING_RANGES)
# There is a row for each seat against each raiser, and against none. The last pair, the big blind
# with no raiser, needs no chart, so its row is one that plays every hand.
CHART_ROWS = [(seat, raiser) for seat in SEAT_ORDER for raiser in (*OPENING_RANGES, None)][:-1]
NO_CHART = len(CHART_ROWS)


def _build_tables() -> tuple[Bools, Bools]:
    """Return whether the chart raises, and whether it stays in, each indexed by [row, place]."""
    ranges = [chart_entry(seat, raiser) for seat, raiser in CHART_ROWS]
    raises = [raising.includes for raising, _ in ranges]
    stays = [staying.includes for _, staying in ranges]
    every_hand = np.ones_like(raises[0])
    return np.array([*raises, every_hand]), np.array([*stays, every_hand])


CHART_RAISES, CHART_STAYS = _build_tables()


def chart_position(seat: int, players: int) -> int:
    """Return the position at the chart's table of six that matches a seat at any table.

    The blinds are the same, and the other seats count back from the button.

    >>> [SEAT_ORDER[chart_position(seat, 8)] for seat in (0, 1, 2, 4, 5, 7)]
    ['Small blind', 'Big blind', 'Early', 'Early', 'Middle', 'Button']
    """
    small_blind_position = 4
    if seat < 2:
        return small_blind_position + seat
    return max(small_blind_position - (players - seat), 0)


def chart_row(seat: int, players: int, raiser_position: Count) -> Count:
    """Return the index in `CHART_ROWS` for a seat that faces a raiser, or `NO_RAISER`."""
    return chart_position(seat, players) * (NO_RAISER + 1) + raiser_position
