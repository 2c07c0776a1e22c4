"""The solver's cards: 128 buckets of neighbouring values, and how a draw moves between them."""

from itertools import groupby

import numpy as np

from badugi_lessons.study.odds import RANKS_AT, Ints

MOST_DRAWN = 3  # Even four kings lose next to nothing by keeping one.


def _telling(ranks: tuple[int, ...]) -> tuple[int, ...]:
    """What the solver sees of a value: its size, its top card, and the next where that matters."""
    size, top = len(ranks), ranks[0]
    if size == 1:
        return size, min(top, 3) + (top > 4)
    second = ranks[1]
    if size == 3 and top >= 10:
        return size, top, min(max(second, 3), 7)
    if size == 2 and top >= 5:
        return size, top, second if top == 5 and second < 3 else 3 * (top < 10 and second >= 3)
    return size, top, second


# The places of each bucket, best first.
BUCKETS = [
    list(run) for _, run in groupby(range(1, len(RANKS_AT)), lambda at: _telling(RANKS_AT[at]))
]
SIZE = len(BUCKETS)
BUCKET_OF: Ints = np.repeat([0, *range(SIZE)], [1, *map(len, BUCKETS)])  # By place.
BEST_PLACE = [run[0] for run in BUCKETS]  # By bucket.
