"""The five-card lows: A-5, where only pairs hurt, and 2-7, where straights and flushes do too."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement

from badugi_lessons.game.cards import Card, Hand

from .value import Ranking, SortKey, Value

# The kinds of hand, best first. A key's category is an index into this.
KINDS = (
    "low",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
# The kind of hand, by how many cards there are of each repeated rank.
_KIND_BY_REPEATS = {
    (): "low",
    (2,): "one pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (3, 2): "full house",
    (4,): "four of a kind",
}


@cache
def _key_of(ranks: tuple[int, ...], deuce_to_seven: bool, one_suit: bool) -> SortKey:
    """Return the key of up to five ranks, given in rising order."""
    repeats = sorted(
        (copies for copies in map(ranks.count, set(ranks)) if copies > 1), reverse=True
    )
    kind = _KIND_BY_REPEATS[tuple(repeats)]
    if deuce_to_seven and len(ranks) == 5 and not repeats:
        if ranks[4] - ranks[0] == 4:
            kind = "straight flush" if one_suit else "straight"
        elif one_suit:
            kind = "flush"
    compared_ranks = sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
    return KINDS.index(kind), tuple(compared_ranks)


@cache
def _place_by_key(deuce_to_seven: bool) -> dict[SortKey, int]:
    """Return the place of every possible five-card value."""
    lowest = 2 if deuce_to_seven else 1
    keys = {
        _key_of(ranks, deuce_to_seven, one_suit)
        for ranks in combinations_with_replacement(range(lowest, lowest + 13), 5)
        for one_suit in (False, deuce_to_seven)
        if ranks[0] != ranks[4]  # A deck has no five of a kind.
    }
    return {key: place for place, key in enumerate(sorted(keys), start=1)}


class LowballRanking(Ranking):
    """Orders five-card lows. With the ace high it is 2-7, where straights and flushes are bad."""

    def sort_key(self, cards: Sequence[Card]) -> SortKey:
        return min(map(self._key_of_five, self._five_card_hands(cards)))

    def counting_cards(self, value: Value) -> Hand:
        best = min(self._five_card_hands(value.hand), key=self._key_of_five)
        return Hand(sorted(best, key=lambda card: value.ranks.index(self.rank(card))))

    def _five_card_hands(self, cards: Sequence[Card]) -> list[tuple[Card, ...]]:
        """Return every choice of five cards, each in rising order. Fewer make one choice."""
        return list(combinations(sorted(cards, key=self.rank), min(5, len(cards))))

    def _key_of_five(self, cards: Sequence[Card]) -> SortKey:
        one_suit = self.ace_high and len({card.suit for card in cards}) == 1
        return _key_of(tuple(map(self.rank, cards)), self.ace_high, one_suit)

    def place(self, key: SortKey) -> int:
        return _place_by_key(self.ace_high)[key]

    @property
    def place_count(self) -> int:
        return len(_place_by_key(self.ace_high))

    def kind(self, key: SortKey) -> str:
        category, _ = key
        return KINDS[category]

    def why_dead(self, card: Card, value: Value) -> str:
        for other in value.cards:
            if other.rank == card.rank:
                return f"{card.label} is dead: it shares its rank with {other.label}."
        if self.rank(card) > max(value.ranks):
            return f"{card.label} is dead: only five cards count, and five are lower."
        return f"{card.label} is dead: in place of a higher card it would make a straight or flush."

    def why_kind_wins(self, better: Value, worse: Value) -> str:
        better_kind = _with_article(self.kind(better.sort_key))
        worse_kind = _with_article(self.kind(worse.sort_key))
        return f"In {self.name}, {better_kind} beats {worse_kind}, whatever their ranks."


def _with_article(kind: str) -> str:
    if kind == "low":
        return "a plain low"
    return kind if kind.startswith(("one", "two", "three", "four")) else f"a {kind}"


ACE_TO_FIVE = LowballRanking("A-5 low", ace_high=False, size=5)
DEUCE_TO_SEVEN = LowballRanking("2-7 low", ace_high=True, size=5)
