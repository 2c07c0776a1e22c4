"""How someone who holds a mistaken belief reads hands, and the hands that catch them out."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, pairwise
from random import Random
from typing import Any

from badugi_lessons.game.cards import DECK, Card, Hand, clash
from badugi_lessons.game.ranking import BADUGI_ACE_HIGH, BADUGI_LOW, Value, badugi_name

Cards = Sequence[Card]


def named(cards: Cards) -> str:
    """The name of a hand in which these cards count."""
    return badugi_name(_ranks(cards))


def legal_sets(cards: Cards, size: int) -> list[tuple[Card, ...]]:
    """Every way to pick `size` cards of which no two clash."""
    sets = combinations(cards, size)
    return [s for s in sets if not any(clash(a, b) for a, b in combinations(s, 2))]


def is_tangled(value: Value) -> bool:
    """Whether keeping the lowest card of each suit misreads the hand."""
    return tuple(_ranks(_lowest_of_suit(value))) != value.ranks


def _ranks(cards: Cards) -> list[int]:
    return sorted((card.rank for card in cards), reverse=True)


def _best(cards: Cards) -> Cards:
    return BADUGI_LOW.value(cards).cards if cards else ()


def _lowest_by(cards: Cards, feature: Callable[[Card], object]) -> Cards:
    falling = sorted(cards, key=lambda card: -card.rank)
    return list({feature(card): card for card in falling}.values())


def _alone_by(cards: Cards, feature: Callable[[Card], object]) -> Cards:
    features = [feature(card) for card in cards]
    return _best([card for card in cards if features.count(feature(card)) == 1])


def _lowest_of_suit(value: Value) -> Cards:
    return _lowest_by(_lowest_by(value.hand, lambda card: card.suit), lambda card: card.rank)


def _rising(value: Value) -> Cards:
    return sorted(value.hand, key=lambda card: card.rank)


# Each gives the cards that the believer would count. The most common beliefs come first.
READINGS: dict[str, Callable[[Value], Cards]] = {
    "lowest-of-suit": _lowest_of_suit,
    "pair-kills-both": lambda v: _alone_by(v.hand, lambda card: card.rank),
    "suit-kills-all": lambda v: _alone_by(v.hand, lambda card: card.suit),
    "suits-ignored": lambda v: _lowest_by(v.hand, lambda card: card.rank),
    "pairs-count": lambda v: _lowest_by(v.hand, lambda card: card.suit),
    "aces-high": lambda v: BADUGI_ACE_HIGH.value(v.hand).cards,
    "keeps-higher": lambda v: max(legal_sets(v.hand, v.size), key=_ranks),
    "highest-is-dead": lambda v: _rising(v)[: v.size],
    "one-dead-at-most": lambda v: _rising(v)[:3] if v.size < 3 else v.cards,
    "high-cards-dead": lambda v: _best([card for card in v.hand if card.rank <= 8]),
    "colours-clash": lambda v: _lowest_by(v.cards, lambda card: card.suit in "dh"),
}
COMMON_READINGS = tuple(READINGS)[:5]


def misreadings(value: Value) -> Iterator[tuple[str, Cards]]:
    """Each belief that gives this hand a wrong value, with the cards it would count."""
    for belief, read in READINGS.items():
        cards = read(value)
        legal = bool(legal_sets(cards, len(cards)))
        if cards and not (legal and tuple(_ranks(cards)) == value.ranks):
            yield belief, cards


def _as_read(belief: str) -> Callable[[Value], Any]:
    def key(value: Value) -> Any:
        cards = READINGS[belief](value)
        return -len(cards), _ranks(cards)

    return key


def _is_run(value: Value) -> bool:
    return value.size == 4 and all(a - b == 1 for a, b in pairwise(value.ranks))


# Each gives a key by which the believer sorts hands, best first.
JUDGES: dict[str, Callable[[Value], Any]] = {
    "from-the-bottom": lambda v: (-v.size, v.ranks[::-1]),
    "by-sum": lambda v: (-v.size, sum(v.ranks)),
    "badugi-beats-most": lambda v: (0, (10, 0)) if v.ranks == (3, 2, 1) else v.key,
    "low-beats-size": lambda v: v.ranks,
    "dead-card-counts": lambda v: (v.key, _ranks(v.dead)),
    "suit-breaks-tie": lambda v: (v.key, -v.cards[0].index),
    "runs-count": lambda v: (-v.size, _is_run(v), v.ranks),
    "quads-worst": lambda v: (len({card.rank for card in v.hand}) == 1, v.key),
    "aces-high": lambda v: BADUGI_ACE_HIGH.key(v.hand),
    **{belief: _as_read(belief) for belief in COMMON_READINGS},
    "top-card-only": lambda v: (-v.size, v.ranks[0]),
    "needs-badugi": lambda v: v.key if v.size == 4 else (1, ()),
    "size-only": lambda v: -v.size,
    "needs-eight": lambda v: v.key if v.size == 4 and v.ranks[0] <= 8 else (1, ()),
    "high-wins": lambda v: (-v.size, [-rank for rank in v.ranks]),
}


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
