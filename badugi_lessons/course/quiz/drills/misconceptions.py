"""How someone who holds a misconception reads a hand, and how they compare hands."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from badugi_lessons.game.cards import Card, clash
from badugi_lessons.game.ranking import BADUGI_ACE_HIGH, BADUGI_LOW, Value, badugi_name

Cards = Sequence[Card]


def hand_name(cards: Cards) -> str:
    """Return the name of a hand in which exactly these cards count."""
    return badugi_name(falling_ranks(cards))


def falling_ranks(cards: Cards) -> list[int]:
    return sorted((card.rank for card in cards), reverse=True)


def has_clash(cards: Cards) -> bool:
    """Return whether any two of the cards share a rank or a suit."""
    return any(clash(first, second) for first, second in combinations(cards, 2))


def clash_free_sets(cards: Cards, size: int) -> list[tuple[Card, ...]]:
    """Return every way to pick `size` cards of which no two clash."""
    return [picked for picked in combinations(cards, size) if not has_clash(picked)]


def is_tangled(value: Value) -> bool:
    """Return whether keeping the lowest card of each suit misreads the hand."""
    return tuple(falling_ranks(_lowest_of_suit(value))) != value.ranks


def _counting_cards(cards: Cards) -> Cards:
    return BADUGI_LOW.value(cards).cards if cards else ()


def _lowest_by(cards: Cards, feature: Callable[[Card], object]) -> Cards:
    """Return the lowest card of each suit, or of each group that shares another feature."""
    falling = sorted(cards, key=lambda card: -card.rank)
    return list({feature(card): card for card in falling}.values())


def _unshared_by(cards: Cards, feature: Callable[[Card], object]) -> Cards:
    """Return the cards that count once every card that shares a feature has been dropped."""
    features = [feature(card) for card in cards]
    return _counting_cards([card for card in cards if features.count(feature(card)) == 1])


def _lowest_of_suit(value: Value) -> Cards:
    one_of_each_suit = _lowest_by(value.hand, lambda card: card.suit)
    return _lowest_by(one_of_each_suit, lambda card: card.rank)


def _lowest_cards(value: Value, size: int) -> Cards:
    return sorted(value.hand, key=lambda card: card.rank)[:size]


# Each gives the cards that someone with that misconception would count. The commonest come first.
READINGS: dict[str, Callable[[Value], Cards]] = {
    "lowest-of-suit": _lowest_of_suit,
    "pair-kills-both": lambda value: _unshared_by(value.hand, lambda card: card.rank),
    "suit-kills-all": lambda value: _unshared_by(value.hand, lambda card: card.suit),
    "suits-ignored": lambda value: _lowest_by(value.hand, lambda card: card.rank),
    "pairs-count": lambda value: _lowest_by(value.hand, lambda card: card.suit),
    "aces-high": lambda value: BADUGI_ACE_HIGH.value(value.hand).cards,
    "keeps-higher": lambda value: max(clash_free_sets(value.hand, value.size), key=falling_ranks),
    "highest-is-dead": lambda value: _lowest_cards(value, value.size),
    "one-dead-at-most": lambda value: _lowest_cards(value, 3) if value.size < 3 else value.cards,
    "high-cards-dead": lambda value: _counting_cards(
        [card for card in value.hand if card.rank <= 8]
    ),
    "colours-clash": lambda value: _lowest_by(value.cards, lambda card: card.suit in "dh"),
}
COMMON_READINGS = tuple(READINGS)[:5]


def misreadings(value: Value) -> Iterator[tuple[str, Cards]]:
    """Yield each misconception that misreads this hand, with the cards that it would count."""
    for misconception, read in READINGS.items():
        cards = read(value)
        is_right = not has_clash(cards) and tuple(falling_ranks(cards)) == value.ranks
        if cards and not is_right:
            yield misconception, cards


def _key_as_misread(misconception: str) -> Callable[[Value], Any]:
    """Return the sort key of someone who misreads hands, but then compares them properly."""

    def key(value: Value) -> Any:
        cards = READINGS[misconception](value)
        return -len(cards), falling_ranks(cards)

    return key


def _is_run(value: Value) -> bool:
    return value.size == 4 and all(high - low == 1 for high, low in pairwise(value.ranks))


_JUST_BEATS_A_TEN_BADUGI = (0, (10, 0))
_LOSES_TO_ANY_BADUGI = (1, ())

# Each gives the key by which someone with that misconception sorts hands, the best first.
SORT_KEYS: dict[str, Callable[[Value], Any]] = {
    "from-the-bottom": lambda value: (-value.size, value.ranks[::-1]),
    "by-sum": lambda value: (-value.size, sum(value.ranks)),
    "badugi-beats-most": lambda value: (
        _JUST_BEATS_A_TEN_BADUGI if value.ranks == (3, 2, 1) else value.sort_key
    ),
    "low-beats-size": lambda value: value.ranks,
    "dead-card-counts": lambda value: (value.sort_key, falling_ranks(value.dead)),
    "suit-breaks-tie": lambda value: (value.sort_key, -value.cards[0].index),
    "runs-count": lambda value: (-value.size, _is_run(value), value.ranks),
    "quads-worst": lambda value: (len({card.rank for card in value.hand}) == 1, value.sort_key),
    "aces-high": lambda value: BADUGI_ACE_HIGH.sort_key(value.hand),
    **{misconception: _key_as_misread(misconception) for misconception in COMMON_READINGS},
    "top-card-only": lambda value: (-value.size, value.ranks[0]),
    "needs-badugi": lambda value: value.sort_key if value.size == 4 else _LOSES_TO_ANY_BADUGI,
    "size-only": lambda value: -value.size,
    "needs-eight": lambda value: (
        value.sort_key if value.size == 4 and value.ranks[0] <= 8 else _LOSES_TO_ANY_BADUGI
    ),
    "high-wins": lambda value: (-value.size, [-rank for rank in value.ranks]),
}
