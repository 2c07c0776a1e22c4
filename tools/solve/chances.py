"""The cards of the model: how often each bucket is dealt, and what a draw makes of it."""

import numpy as np

from badugi_lessons.study.odds.lookup_tables import Floats, Ints, counting, every_hand, places, sets
from badugi_lessons.study.solver.buckets import BUCKET_OF, MOST_DRAWN, SIZE


def keeping_order(hands: Ints) -> Ints:
    """Each hand with its counting cards first, lowest first. A draw throws from the end."""
    counts = (hands[:, :, None] == sets().cards[counting(hands)][:, None, :]).any(axis=2)
    return np.take_along_axis(hands, np.argsort(hands + 52 * ~counts, axis=1), axis=1)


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
