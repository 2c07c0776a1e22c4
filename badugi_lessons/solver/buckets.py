"""The solver's cards: 128 buckets of neighbouring values, and how a draw moves between them."""

from itertools import groupby

import numpy as np

from ..odds import RANKS_AT, Floats, Ints, every_hand, keeping_order, places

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


def first_hands() -> Floats:
    """The chance of being dealt each bucket."""
    dealt = BUCKET_OF[every_hand().place]
    return np.bincount(dealt) / len(dealt)


def draw_chances(trials: int = 400_000) -> Floats:
    """The chance of each bucket after a draw, by [cards drawn, bucket before, bucket after].

    Each row is measured with real cards: `trials` hands of the bucket keep their lowest counting
    cards, and draw from the other 48.
    """
    luck = np.random.default_rng(0)
    hands, dealt = keeping_order(every_hand().cards), BUCKET_OF[every_hand().place]
    chances = np.tile(np.eye(SIZE), (MOST_DRAWN + 1, 1, 1))
    for bucket in range(SIZE):
        held = luck.choice(hands[dealt == bucket], trials)
        seven = np.column_stack([held, luck.integers(52, size=(trials, MOST_DRAWN), dtype="u1")])
        seven = seven[(np.diff(np.sort(seven)) > 0).all(axis=1)]  # No card twice.
        for drawn in range(1, MOST_DRAWN + 1):
            after = places(np.column_stack([seven[:, : 4 - drawn], seven[:, 4 : 4 + drawn]]))
            chances[drawn, bucket] = np.bincount(BUCKET_OF[after], minlength=SIZE) / len(seven)
    return chances
