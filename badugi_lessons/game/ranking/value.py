"""The value of a hand, and the base class of the rankings that give hands their values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from badugi_lessons._util import BadugiError, Drawable, capitalise_first
from badugi_lessons.game.cards import RANK_NAMES, RANKS, Card, Hand

# A key sorts hands: the lower key is the better hand. It holds the hand's category, which is 0 for
# the best kind of hand, and then the ranks that count, in the order they are compared.
SortKey: TypeAlias = tuple[int, tuple[int, ...]]

HIGH_ACE = 14  # The rank of an ace when it counts as the highest card.


@dataclass(frozen=True, repr=False)
class Ranking(ABC):
    """A way to order hands, such as Badugi or 2-7 lowball."""

    name: str
    ace_high: bool
    size: int  # The most cards that can count.

    @property
    def half_name(self) -> str:
        """The name of its part of a split pot, such as "the Badugi half"."""
        return f"the {self.name.replace('Ace-', 'ace-')} half"

    def rank(self, card: Card) -> int:
        """Return the rank that a card has in this ranking."""
        return HIGH_ACE if self.ace_high and card.rank == 1 else card.rank

    def value(self, cards: Iterable[Card]) -> Value:
        """Return the value of any known cards, even too few for a whole hand."""
        hand = Hand(cards)
        return Value(self, hand, self.sort_key(hand))

    @abstractmethod
    def sort_key(self, cards: Sequence[Card]) -> SortKey:
        """Return the key of the best hand among these cards."""

    @abstractmethod
    def counting_cards(self, value: Value) -> Hand:
        """Return the cards that make the value, in the order they are compared."""

    @abstractmethod
    def place(self, key: SortKey) -> int:
        """Return where a key stands among all the values, from 1 for the best."""

    @property
    @abstractmethod
    def place_count(self) -> int:
        """How many different values there are."""

    @abstractmethod
    def kind(self, key: SortKey) -> str:
        """Return the name of the kind of hand, such as "three-card" or "one pair"."""

    @abstractmethod
    def why_dead(self, card: Card, value: Value) -> str:
        """Return a sentence that says why a card of the hand does not count."""

    @abstractmethod
    def why_kind_wins(self, better: Value, worse: Value) -> str:
        """Return a sentence that says why one kind of hand beats another."""

    def __repr__(self) -> str:
        return f"<{self.name} ranking>"


@dataclass(slots=True, eq=False, repr=False)
class Value(Drawable, drawn_in="course.render.cards"):
    """What a hand is worth. Values that tie are equal."""

    ranking: Ranking
    hand: Hand
    sort_key: SortKey

    @property
    def category(self) -> int:
        """The kind of hand, as a number. It is 0 for a badugi or a plain five-card low."""
        return self.sort_key[0]

    @property
    def ranks(self) -> tuple[int, ...]:
        """The ranks that count, in the order they are compared. An ace is 1, or 14 when high."""
        return self.sort_key[1]

    @property
    def size(self) -> int:
        """How many cards count."""
        return len(self.sort_key[1])

    @property
    def cards(self) -> Hand:
        """The cards that count."""
        return self.ranking.counting_cards(self)

    @property
    def dead(self) -> Hand:
        """The cards that do not count."""
        return self.hand.without(self.cards)

    @property
    def place(self) -> int:
        """Where the value stands among all values, from 1 for the best."""
        return self.ranking.place(self.sort_key)

    @property
    def reasons(self) -> tuple[str, ...]:
        """One sentence for each dead card, saying why it is dead."""
        return tuple(self.ranking.why_dead(card, self) for card in self.dead)

    def explain(self) -> str:
        """Describe the value, the cards that count, and why the others do not."""
        verb = "counts" if self.size == 1 else "count"
        summary = f"{capitalise_first(str(self))}: {self.cards.label} {verb}."
        return " ".join([summary, *self.reasons])

    def beats(self, other: Value) -> bool:
        """Return whether this value wins against another. Neither side of a tie beats the other."""
        if not isinstance(other, Value):
            raise BadugiError("A value beats another value: write value.beats(evaluate(hand)).")
        if other.ranking != self.ranking:
            raise BadugiError(
                f"{self.ranking.name} and {other.ranking.name} values cannot be compared. "
                "Evaluate both hands with one ranking."
            )
        return self.sort_key < other.sort_key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and (self.ranking, self.sort_key) == (
            other.ranking,
            other.sort_key,
        )

    def __hash__(self) -> int:
        return hash(self.sort_key)

    def __str__(self) -> str:
        return f"{self.ranking.kind(self.sort_key)} {ranks_as_text(self.ranks)}"

    def __repr__(self) -> str:
        return f"<{self}>"


def ranks_as_text(ranks: Iterable[int]) -> str:
    """Return the ranks as players write them.

    >>> ranks_as_text([10, 3, 1])
    'T-3-A'
    """
    return "-".join(RANKS[(rank - 1) % 13] for rank in ranks)


def rank_name(rank: int) -> str:
    """Return a rank as a word. Both 1 and 14 are "ace"."""
    return RANK_NAMES[(rank - 1) % 13]
