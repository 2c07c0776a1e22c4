"""Deals the hands that catch people out, which a shuffled deck seldom does."""

from collections.abc import Collection
from random import Random

from ...cards import DECK, Card, Hand
from ...ranking import BADUGI_LOW, Value
from .mistakes import is_tangled

# The patterns of each level: equal letters share a rank, and equal digits a suit.
_BADUGI, _SUITED, _PAIRED = "a0 b1 c2 d3", "a0 b0 c1 d2", "a0 a1 b2 c3"
_LINKED = "a0 a1 b0 c2"  # One card shares its rank with a second and its suit with a third.
SHAPES = {
    1: (_BADUGI, _SUITED, _SUITED, _SUITED, _PAIRED, _PAIRED),
    2: ("a0 b0 c0 d1", "a0 b0 c1 d1", "a0 a1 b2 c2", "a0 a1 a2 b3", "a0 a1 b2 b3", _LINKED),
    3: (
        *(_LINKED,) * 4,
        *("a0 a1 b0 c1", "a0 a1 b0 c0", "a0 a1 b1 b2", "a0 a1 a2 b0") * 2,
        *("a0 b0 c0 d0", "a0 a1 a2 a3"),
    ),
}
SIZED = {4: (_BADUGI,), 3: (_SUITED, _SUITED, _PAIRED, _LINKED), 2: SHAPES[2][:5]}


def shaped(rng: Random, shape: str, top: int = 13) -> Value:
    """A hand of this pattern, with no rank above `top`."""
    ranks, suits = rng.sample(range(top), 4), rng.sample(range(4), 4)
    cards = [DECK[4 * ranks["abcd".index(r)] + suits[int(s)]] for r, s in map(tuple, shape.split())]
    rng.shuffle(cards)
    return BADUGI_LOW.value(cards)


def tricky(rng: Random, level: int, top: int = 13) -> Value:
    """One clash at most at level 1, and several at level 2. At level 3, most are tangled."""
    must_tangle = level == 3 and rng.random() < 0.6
    while True:
        value = shaped(rng, rng.choice(SHAPES[level]), top)
        if not must_tangle or is_tangled(value):
            return value


def sized(rng: Random, size: int, top: int = 13, gone: Collection[Card] = ()) -> Value:
    """A hand in which `size` cards count, and which has none of the cards that are `gone`."""
    while True:
        value = shaped(rng, rng.choice(SIZED[size]), top)
        if not any(card in gone for card in value.hand):
            return value
        top = min(13, top + (rng.random() < 0.1))  # The low cards may have run out.


def lookalike(rng: Random, value: Value, changes: int, gone: Collection[Card]) -> Value | None:
    """A hand with the same pattern in other suits, and some ranks changed."""
    suits = rng.sample(range(4), 4)
    indexes = [card.index - card.index % 4 + suits[card.index % 4] for card in value.hand]
    for at in rng.sample(range(4), changes):
        indexes[at] = 4 * rng.randrange(max(c.rank for c in value.hand)) + indexes[at] % 4
    cards = [DECK[index] for index in indexes]
    rng.shuffle(cards)
    if len(set(cards)) < 4 or any(card in gone for card in cards):
        return None
    return BADUGI_LOW.value(Hand(cards))
