"""Deals the hands that catch people out, far more often than a shuffled deck would."""

from collections.abc import Collection
from random import Random

from badugi_lessons.game.cards import DECK, Card, Hand
from badugi_lessons.game.ranking import BADUGI_LOW, Value

from .misconceptions import is_tangled

KING = 13
_LOOKALIKE_TRIES = 20

# In a pattern, cards with the same letter share a rank, and those with the same digit share a suit.
_BADUGI = "a0 b1 c2 d3"
_SUITED = "a0 b0 c1 d2"
_PAIRED = "a0 a1 b2 c3"
_LINKED = "a0 a1 b0 c2"  # One card shares its rank with a second and its suit with a third.
_TWO_CARD_PATTERNS = ["a0 b0 c0 d1", "a0 b0 c1 d1", "a0 a1 b2 c2", "a0 a1 a2 b3", "a0 a1 b2 b3"]
_TANGLED_PATTERNS = ["a0 a1 b0 c1", "a0 a1 b0 c0", "a0 a1 b1 b2", "a0 a1 a2 b0"]
_ONE_CARD_PATTERNS = ["a0 b0 c0 d0", "a0 a1 a2 a3"]

# A pattern is repeated to make it likelier.
_PATTERNS_BY_LEVEL = {
    1: [_BADUGI, _SUITED, _SUITED, _SUITED, _PAIRED, _PAIRED],
    2: [*_TWO_CARD_PATTERNS, _LINKED],
    3: [_LINKED] * 4 + _TANGLED_PATTERNS * 2 + _ONE_CARD_PATTERNS,
}
_PATTERNS_BY_SIZE = {4: [_BADUGI], 3: [_SUITED, _SUITED, _PAIRED, _LINKED], 2: _TWO_CARD_PATTERNS}


def card_at(rank_index: int, suit_index: int) -> Card:
    """Return a card by the indexes of its rank and suit. The ace's index is 0."""
    return DECK[4 * rank_index + suit_index]


def _hand_with_pattern(rng: Random, pattern: str, max_rank: int) -> Value:
    ranks = dict(zip("abcd", rng.sample(range(max_rank), 4), strict=True))
    suits = dict(zip("0123", rng.sample(range(4), 4), strict=True))
    cards = [card_at(ranks[code[0]], suits[code[1]]) for code in pattern.split()]
    rng.shuffle(cards)
    return BADUGI_LOW.value(cards)


def tricky_hand(rng: Random, level: int, max_rank: int = KING) -> Value:
    """Return a hand with at most one clash at level 1, and several at level 2.

    At level 3 most hands are tangled, so that keeping the lowest card of each suit misreads them.
    """
    must_be_tangled = level == 3 and rng.random() < 0.6
    while True:
        value = _hand_with_pattern(rng, rng.choice(_PATTERNS_BY_LEVEL[level]), max_rank)
        if not must_be_tangled or is_tangled(value):
            return value


def hand_of_size(
    rng: Random, size: int, max_rank: int = KING, dealt: Collection[Card] = ()
) -> Value:
    """Return a hand in which `size` cards count, and which has none of the cards already dealt."""
    while True:
        value = _hand_with_pattern(rng, rng.choice(_PATTERNS_BY_SIZE[size]), max_rank)
        if not any(card in dealt for card in value.hand):
            return value
        if rng.random() < 0.1:  # The low cards may have run out.
            max_rank = min(KING, max_rank + 1)


def showdown_hand(rng: Random, level: int) -> Value:
    """Return the first hand of a showdown. It is a badugi more often than a tricky hand is."""
    return hand_of_size(rng, 4) if rng.random() < 0.35 else tricky_hand(rng, level)


def rival_hand(rng: Random, level: int, value: Value, dealt: Collection[Card]) -> Value:
    """Return a hand to set against another. The higher the level, the more alike the two look."""
    chance_of_smaller = {1: 0.35, 2: 0.15, 3: 0.1}[level]
    if rng.random() < chance_of_smaller and value.size >= 3:
        # Its cards are low, but fewer of them count.
        return hand_of_size(rng, value.size - 1, max_rank=rng.randint(5, 9), dealt=dealt)
    if level > 1:
        for _ in range(_LOOKALIKE_TRIES):
            change_count = rng.choice((1, 2, 2) if level == 2 else (0, 1, 1, 2))
            rival = _lookalike(rng, value, change_count, dealt)
            if rival is None:
                continue
            size_will_do = rival.size == value.size or rng.random() < 0.2
            if size_will_do and (level == 3 or rival != value):  # Only level 3 looks for ties.
                return rival
    return hand_of_size(rng, max(2, value.size), dealt=dealt)


def _lookalike(
    rng: Random, value: Value, change_count: int, dealt: Collection[Card]
) -> Value | None:
    """Return the hand in other suits with some ranks changed, or None if a card is not free."""
    new_suits = rng.sample(range(4), 4)
    suits = [new_suits[card.index % 4] for card in value.hand]
    ranks = [card.rank - 1 for card in value.hand]
    max_rank = max(card.rank for card in value.hand)
    for position in rng.sample(range(4), change_count):
        ranks[position] = rng.randrange(max_rank)
    cards = [card_at(rank, suit) for rank, suit in zip(ranks, suits, strict=True)]
    rng.shuffle(cards)
    if len(set(cards)) < 4 or any(card in dealt for card in cards):
        return None
    return BADUGI_LOW.value(Hand(cards))
