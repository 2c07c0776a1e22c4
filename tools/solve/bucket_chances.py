"""The cards of the model: how often each bucket is dealt, and what a draw makes of it."""

import numpy as np

from badugi_lessons.study.odds.lookup_tables import (
    DECK_SIZE,
    Floats,
    Ints,
    card_sets,
    counting_sets,
    every_hand,
    places,
)
from badugi_lessons.study.solver.buckets import BUCKET_OF, MAX_CARDS_DRAWN


def in_keeping_order(hands: Ints) -> Ints:
    """Sort each hand so that a draw throws from the end: counting cards first, lowest first."""
    counting_cards = card_sets().cards[counting_sets(hands)]
    is_counting = (hands[:, :, None] == counting_cards[:, None, :]).any(axis=2)
    return np.take_along_axis(hands, np.argsort(hands + DECK_SIZE * ~is_counting, axis=1), axis=1)


def deal_chances(bucket_of: Ints = BUCKET_OF) -> Floats:
    """Return the chance of being dealt each bucket, given the bucket of each place."""
    dealt = bucket_of[every_hand().place]
    return np.bincount(dealt) / len(dealt)


def draw_chances(trials: int = 400_000, bucket_of: Ints = BUCKET_OF) -> Floats:
    """Return the chances of a draw, indexed by [cards drawn, bucket before, bucket after].

    Each row is measured with real cards: `trials` hands of the bucket keep their lowest counting
    cards, and draw from the other 48.
    """
    rng = np.random.default_rng(0)
    hands = in_keeping_order(every_hand().cards)
    buckets = bucket_of[every_hand().place]
    bucket_count = int(bucket_of.max()) + 1
    chances = np.tile(np.eye(bucket_count), (MAX_CARDS_DRAWN + 1, 1, 1))
    for bucket in range(bucket_count):
        held = rng.choice(hands[buckets == bucket], trials)
        drawn = rng.integers(DECK_SIZE, size=(trials, MAX_CARDS_DRAWN), dtype=np.uint8)
        no_card_twice = (np.diff(np.sort(np.column_stack([held, drawn]))) > 0).all(axis=1)
        held, drawn = held[no_card_twice], drawn[no_card_twice]
        for cards in range(1, MAX_CARDS_DRAWN + 1):
            results = places(np.column_stack([held[:, : 4 - cards], drawn[:, :cards]]))
            counts = np.bincount(bucket_of[results], minlength=bucket_count)
            chances[cards, bucket] = counts / len(held)
    return chances
