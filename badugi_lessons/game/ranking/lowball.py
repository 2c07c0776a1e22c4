"""The five-card lows: A-5, where only pairs hurt, and 2-7, where straights and flushes do too."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement

from badugi_lessons.game.cards import Card, Hand

from .value import Key, Ranking, Value

KINDS = (
    *("low", "one pair", "two pair", "three of a kind", "straight"),
    *("flush", "full house", "four of a kind", "straight flush"),
)
_BY_REPEATS = {
    (): "low",
    (2,): "one pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (3, 2): "full house",
    (4,): "four of a kind",
}


@cache
def _key_of(ranks: tuple[int, ...], deuce_to_seven: bool, one_suit: bool) -> Key:
    """The key of up to five ranks, given in rising order."""
    repeats = sorted((n for n in map(ranks.count, set(ranks)) if n > 1), reverse=True)
    kind = _BY_REPEATS[tuple(repeats)]
    if deuce_to_seven and len(ranks) == 5 and not repeats:
        if ranks[4] - ranks[0] == 4:
            kind = "straight flush" if one_suit else "straight"
        elif one_suit:
            kind = "flush"
    order = sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
    return KINDS.index(kind), tuple(order)


@cache
def _places(deuce_to_seven: bool) -> dict[Key, int]:
    lowest = 2 if deuce_to_seven else 1
    keys = {
        _key_of(ranks, deuce_to_seven, one_suit)
        for ranks in combinations_with_replacement(range(lowest, lowest + 13), 5)
        for one_suit in (False, deuce_to_seven)
        if ranks[0] != ranks[4]
    }
    return {key: place for place, key in enumerate(sorted(keys), start=1)}


class LowballRanking(Ranking):
    """With the ace high this is 2-7, so straights and flushes count against a hand."""

    def key(self, cards: Sequence[Card]) -> Key:
        return min(map(self._key_of_five, self._fives(cards)))

    def counting(self, value: Value) -> Hand:
        best = min(self._fives(value.hand), key=self._key_of_five)
        return Hand(sorted(best, key=lambda card: value.ranks.index(self.rank(card))))

    def _fives(self, cards: Sequence[Card]) -> list[tuple[Card, ...]]:
        return list(combinations(sorted(cards, key=self.rank), min(5, len(cards))))

    def _key_of_five(self, cards: Sequence[Card]) -> Key:
        one_suit = self.ace_high and len({card.suit for card in cards}) == 1
        return _key_of(tuple(map(self.rank, cards)), self.ace_high, one_suit)

    def place(self, key: Key) -> int:
        return _places(self.ace_high)[key]

    @property
    def places(self) -> int:
        return len(_places(self.ace_high))

    def kind(self, key: Key) -> str:
        return KINDS[key[0]]

    def why_dead(self, card: Card, value: Value) -> str:
        twin = next((other for other in value.cards if other.rank == card.rank), None)
        if twin:
            return f"{card.label} is dead: it shares its rank with {twin.label}."
        if self.rank(card) > max(value.ranks):
            return f"{card.label} is dead: only five cards count, and five are lower."
        return f"{card.label} is dead: in place of a higher card it would make a straight or flush."

    def why_kind_wins(self, better: Value, worse: Value) -> str:
        good, bad = (_with_article(self.kind(value.key)) for value in (better, worse))
        return f"In {self.name}, {good} beats {bad}, whatever their ranks."


def _with_article(kind: str) -> str:
    if kind == "low":
        return "a plain low"
    return kind if kind.startswith(("one", "two", "three", "four")) else f"a {kind}"


ACE_TO_FIVE = LowballRanking("A-5 low", ace_high=False, size=5)
DEUCE_TO_SEVEN = LowballRanking("2-7 low", ace_high=True, size=5)
