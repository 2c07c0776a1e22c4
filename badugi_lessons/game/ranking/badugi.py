"""The Badugi ranking: the largest, then the lowest, set of cards with no rank or suit twice."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from math import comb

from badugi_lessons._util import NUMBER_WORDS, join_words
from badugi_lessons.game.cards import DECK, SUIT_NAMES, SUITS, Card, Hand, clash

from .value import HIGH_ACE, Ranking, SortKey, Value, rank_name, ranks_as_text

# For speed, a card is handled as a bit mask. One of the lowest four bits is set for its suit, and
# one of the bits above those for its rank. When masks are joined with "|", cards that do not clash
# still have two bits each, and cards that clash have fewer.
_SUIT_BITS = 4


def _mask(rank: int, suit: str) -> int:
    return (1 << (_SUIT_BITS + rank)) | (1 << SUITS.index(suit))


_ACE_LOW_MASKS = {card: _mask(card.rank, card.suit) for card in DECK}
_ACE_HIGH_MASKS = _ACE_LOW_MASKS | {
    card: _mask(HIGH_ACE, card.suit) for card in DECK if card.rank == 1
}


def _best_of_four(masks: list[int]) -> int:
    """Return the joined mask of the cards that count.

    They are the first set with no clash, trying larger sets first and, among those, lower ones.
    """
    masks.sort()
    a, b, c, d = masks
    if (a | b | c | d).bit_count() == 8:
        return a | b | c | d
    for three_cards in (a | b | c, a | b | d, a | c | d, b | c | d):
        if three_cards.bit_count() == 6:
            return three_cards
    for two_cards in (a | b, a | c, b | c, a | d, b | d, c | d):
        if two_cards.bit_count() == 4:
            return two_cards
    return a


@cache
def _key_of(rank_bits: int) -> SortKey:
    """Return the key of the hand whose counting ranks have their bits set."""
    ranks = tuple(rank for rank in range(HIGH_ACE, 0, -1) if rank_bits & (1 << rank))
    return 4 - len(ranks), ranks


class BadugiRanking(Ranking):
    """Orders Badugi hands. A key's category is how many cards the hand is short of a badugi."""

    def sort_key(self, cards: Sequence[Card]) -> SortKey:
        if len(cards) == 4:
            masks = _ACE_HIGH_MASKS if self.ace_high else _ACE_LOW_MASKS
            a, b, c, d = cards
            return _key_of(_best_of_four([masks[a], masks[b], masks[c], masks[d]]) >> _SUIT_BITS)
        if len(cards) > 4:
            return min(map(self.sort_key, combinations(cards, 4)))
        if not cards:
            return _key_of(0)
        # A card clashes with itself, so repeating one fills the hand without changing its value.
        return self.sort_key((*cards, cards[0]))

    def counting_cards(self, value: Value) -> Hand:
        candidates_by_rank = [
            [card for card in value.hand if self.rank(card) == rank] for rank in value.ranks
        ]
        return Hand(next(filter(_all_suits_differ, product(*candidates_by_rank))))

    def place(self, key: SortKey) -> int:
        _, ranks = key
        lowest_rank = 2 if self.ace_high else 1
        # Count the better values: those with more cards, and then those of this size that are
        # lower. The second sum is the index of the ranks in the combinatorial number system.
        larger_count = sum(comb(13, size) for size in range(len(ranks) + 1, 5))
        lower_count = sum(
            comb(rank - lowest_rank, position)
            for position, rank in enumerate(reversed(ranks), start=1)
        )
        return 1 + larger_count + lower_count

    @property
    def place_count(self) -> int:
        return sum(comb(13, size) for size in range(1, 5))

    def kind(self, key: SortKey) -> str:
        cards_short, ranks = key
        return f"{NUMBER_WORDS[len(ranks)]}-card" if cards_short else "badugi"

    def why_dead(self, card: Card, value: Value) -> str:
        clashing = [other for other in value.cards if clash(card, other)]
        clashes = join_words(_describe_clash(card, other) for other in clashing)
        reason = f"{card.label} is dead: it shares {clashes}."
        compatible = [other for other in value.hand if not clash(card, other)]
        value_if_kept = self.value([card, *compatible])
        if value_if_kept == value:
            return f"{reason} Keeping it instead would give the same value."
        if any(self.rank(other) > self.rank(card) for other in clashing):
            return (
                f"{reason} It is the lower card, but keeping it would leave only {value_if_kept}."
            )
        return reason

    def why_kind_wins(self, better: Value, worse: Value) -> str:
        return (
            f"{NUMBER_WORDS[better.size].capitalize()} counting cards "
            f"beat {NUMBER_WORDS[worse.size]}, "
            "whatever their ranks."
        )


BADUGI_LOW = BadugiRanking("Badugi", ace_high=False, size=4)
BADUGI_ACE_HIGH = BadugiRanking("Ace-high Badugi", ace_high=True, size=4)


def badugi_name(ranks: Sequence[int]) -> str:
    """Return the name of a hand in which these ranks count. Give them from the top card down.

    >>> badugi_name([7, 6, 5, 4]), badugi_name([10, 1])
    ('badugi 7-6-5-4', 'two-card T-A')
    """
    key = (4 - len(ranks), tuple(ranks))
    return f"{BADUGI_LOW.kind(key)} {ranks_as_text(ranks)}"


def rank_with_article(rank: int) -> str:
    """Return the name of a rank, with "a" or "an" before it.

    >>> rank_with_article(8), rank_with_article(13)
    ('an eight', 'a king')
    """
    name = rank_name(rank)
    article = "an" if name in ("ace", "eight") else "a"
    return f"{article} {name}"


def _all_suits_differ(cards: Sequence[Card]) -> bool:
    return len({card.suit for card in cards}) == len(cards)


def _describe_clash(card: Card, other: Card) -> str:
    """Return what a card shares with another, in words that follow "it shares"."""
    if card.rank != other.rank:
        return f"its suit with {other.label} (both are {SUIT_NAMES[card.suit]})"
    name = rank_name(card.rank)
    plural = "sixes" if name == "six" else f"{name}s"
    return f"its rank with {other.label} (both are {plural})"
