"""The Badugi ranking: the largest, then the lowest, set of cards with no rank or suit twice."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from math import comb

from badugi_lessons._util import NUMBERS, listed
from badugi_lessons.game.cards import DECK, SUIT_NAMES, Card, Hand, clash

from .value import Key, Ranking, Value, rank_name, spell

# A card is a number with one bit for its suit and, above the suits, one for its rank.
# Joined with "|", cards that do not clash still have two bits each.
_ACE_LOW = {card: 1 << card.index % 4 | 16 << card.rank for card in DECK}
_ACE_HIGH = _ACE_LOW | {ace: 1 << ace.index | 16 << 14 for ace in DECK[:4]}


def _best_of_four(cards: list[int]) -> int:
    """The first set with no clash, trying larger sets first and, among those, lower ones."""
    cards.sort()
    a, b, c, d = cards
    if (a | b | c | d).bit_count() == 8:
        return a | b | c | d
    for three in (a | b | c, a | b | d, a | c | d, b | c | d):
        if three.bit_count() == 6:
            return three
    for two in (a | b, a | c, b | c, a | d, b | d, c | d):
        if two.bit_count() == 4:
            return two
    return a


@cache
def _key_of(rank_bits: int) -> Key:
    ranks = tuple(rank for rank in range(14, 0, -1) if rank_bits >> rank & 1)
    return 4 - len(ranks), ranks


class BadugiRanking(Ranking):
    def key(self, cards: Sequence[Card]) -> Key:
        bits = _ACE_HIGH if self.ace_high else _ACE_LOW
        if len(cards) == 4:
            a, b, c, d = cards
            return _key_of(_best_of_four([bits[a], bits[b], bits[c], bits[d]]) >> 4)
        if len(cards) < 4:  # A card clashes with itself, so repeating one changes nothing.
            return self.key((*cards, cards[0])) if cards else _key_of(0)
        return min(map(self.key, combinations(cards, 4)))

    def counting(self, value: Value) -> Hand:
        choices = [[c for c in value.hand if self.rank(c) == rank] for rank in value.ranks]
        return Hand(next(s for s in product(*choices) if len({c.suit for c in s}) == len(s)))

    def place(self, key: Key) -> int:
        ranks = key[1]
        lowest = 2 if self.ace_high else 1
        larger = sum(comb(13, size) for size in range(len(ranks) + 1, 5))
        lower = sum(comb(rank - lowest, n) for n, rank in enumerate(reversed(ranks), start=1))
        return 1 + larger + lower

    @property
    def places(self) -> int:
        return sum(comb(13, size) for size in range(1, 5))

    def kind(self, key: Key) -> str:
        return f"{NUMBERS[len(key[1])]}-card" if key[0] else "badugi"

    def why_dead(self, card: Card, value: Value) -> str:
        rivals = [other for other in value.cards if clash(card, other)]
        shared = listed(
            f"its rank with {rival.label} (both are {_plural(rank_name(card.rank))})"
            if rival.rank == card.rank
            else f"its suit with {rival.label} (both are {SUIT_NAMES[card.suit]})"
            for rival in rivals
        )
        reason = f"{card.label} is dead: it shares {shared}."
        instead = self.value([card, *(other for other in value.hand if not clash(card, other))])
        if instead == value:
            return f"{reason} Keeping it instead would give the same value."
        if any(self.rank(rival) > self.rank(card) for rival in rivals):
            return f"{reason} It is the lower card, but keeping it would leave only {instead}."
        return reason

    def why_kind_wins(self, better: Value, worse: Value) -> str:
        return (
            f"{NUMBERS[better.size].capitalize()} counting cards beat {NUMBERS[worse.size]}, "
            "whatever their ranks."
        )


def badugi_name(ranks: Sequence[int]) -> str:
    """The name of a hand in which these ranks count, given from the top card down.

    >>> badugi_name([7, 6, 5, 4]), badugi_name([10, 1])
    ('badugi 7-6-5-4', 'two-card T-A')
    """
    return f"{BADUGI_LOW.kind((4 - len(ranks), tuple(ranks)))} {spell(ranks)}"


def with_article(rank: int) -> str:
    """
    >>> with_article(8), with_article(13)
    ('an eight', 'a king')
    """
    name = rank_name(rank)
    return f"{'an' if name[0] in 'ae' else 'a'} {name}"


def _plural(name: str) -> str:
    return "sixes" if name == "six" else f"{name}s"


BADUGI_LOW = BadugiRanking("Badugi", ace_high=False, size=4)
BADUGI_ACE_HIGH = BadugiRanking("Ace-high Badugi", ace_high=True, size=4)
