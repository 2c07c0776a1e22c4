"""Sorts the 1,092 hand values into 128 buckets. The solver treats a bucket's hands as equal."""

from itertools import groupby

import numpy as np

from badugi_lessons.study.odds import RANKS_AT, Ints

MAX_CARDS_DRAWN = 3  # Nobody draws four: even four kings lose next to nothing by keeping one.


def _bucket_key(place: int) -> tuple[int, ...]:
    """Return what the solver sees of a value. Neighbours with the same key share a bucket.

    That is the value's size, its top card and its second card. The weaker the hand, the less
    exactly those cards are told apart.
    """
    ranks = RANKS_AT[place]
    size, top = len(ranks), ranks[0]
    if size == 1:
        # The buckets are the ace, the two, the three with the four, and all the rest.
        return size, 5 if top >= 5 else min(top, 3)
    second = ranks[1]
    if size == 3 and top >= 10:
        # Second cards up to the three are alike, and so are those from the seven up.
        return size, top, min(max(second, 3), 7)
    if size == 2 and top >= 10:
        return size, top
    if size == 2 and top >= 6:
        return size, top, 2 if second <= 2 else 3
    if size == 2 and top == 5:
        return size, top, min(second, 3)
    return size, top, second


# The places in each bucket. The best bucket comes first, and so does the best place in each.
BUCKETS = [list(places) for _, places in groupby(range(1, len(RANKS_AT)), key=_bucket_key)]
BUCKET_COUNT = len(BUCKETS)
# The bucket of each place. There is no value at place 0, so its entry is only padding.
BUCKET_OF: Ints = np.array([0] + [bucket for bucket, places in enumerate(BUCKETS) for _ in places])
# The best place in each bucket.
BEST_PLACE = [places[0] for places in BUCKETS]
