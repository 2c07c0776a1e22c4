"""The value of a hand, and what every ranking has to say about one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from badugi_lessons._util import BadugiError, Drawable, sentence
from badugi_lessons.game.cards import RANK_NAMES, RANKS, Card, Hand

# A kind of hand, then its ranks in the order they are compared. The lower key is the better hand.
Key = tuple[int, tuple[int, ...]]


@dataclass(frozen=True, repr=False)
class Ranking(ABC):
    """A way to order hands."""

    name: str
    ace_high: bool
    size: int  # The most cards that can count.

    @property
    def half(self) -> str:
        """Its part of a split pot, as it is called in a sentence."""
        return f"the {self.name.replace('Ace-', 'ace-')} half"

    def rank(self, card: Card) -> int:
        return 14 if self.ace_high and card.rank == 1 else card.rank

    def value(self, cards: Iterable[Card]) -> Value:
        """The value of any known cards, even too few for a whole hand."""
        hand = Hand(cards)
        return Value(self, hand, self.key(hand))

    @abstractmethod
    def key(self, cards: Sequence[Card]) -> Key:
        """The key of the best hand among these cards."""

    @abstractmethod
    def counting(self, value: Value) -> Hand:
        """The cards that make the value, in the order they are compared."""

    @abstractmethod
    def place(self, key: Key) -> int:
        """1 for the best value, and so on down."""

    @property
    @abstractmethod
    def places(self) -> int:
        """How many different values there are."""

    @abstractmethod
    def kind(self, key: Key) -> str:
        """The kind of hand, such as "three-card" or "one pair"."""

    @abstractmethod
    def why_dead(self, card: Card, value: Value) -> str:
        """Why a card of the hand does not count."""

    @abstractmethod
    def why_kind_wins(self, better: Value, worse: Value) -> str:
        """Why one kind of hand beats another."""

    def __repr__(self) -> str:
        return f"<{self.name} ranking>"


@dataclass(slots=True, eq=False, repr=False)
class Value(Drawable, drawn_in="course.render.cards"):
    """What a hand is worth. Values that tie are equal."""

    ranking: Ranking
    hand: Hand
    key: Key

    @property
    def ranks(self) -> tuple[int, ...]:
        """The ranks that count, in the order they are compared. An ace is 1, or 14 when high."""
        return self.key[1]

    @property
    def size(self) -> int:
        """How many cards count."""
        return len(self.key[1])

    @property
    def cards(self) -> Hand:
        """The cards that count."""
        return self.ranking.counting(self)

    @property
    def dead(self) -> Hand:
        """The cards that do not count."""
        return self.hand.without(self.cards)

    @property
    def place(self) -> int:
        """Where the value stands among all values, from 1 for the best."""
        return self.ranking.place(self.key)

    @property
    def reasons(self) -> tuple[str, ...]:
        """One sentence for each dead card, saying why it is dead."""
        return tuple(self.ranking.why_dead(card, self) for card in self.dead)

    def explain(self) -> str:
        """The value, the cards that count and why the others do not, in words."""
        verb = "counts" if self.size == 1 else "count"
        return " ".join([f"{sentence(str(self))}: {self.cards.label} {verb}.", *self.reasons])

    def beats(self, other: Value) -> bool:
        """Whether this value wins against another. Neither side of a tie beats the other."""
        if not isinstance(other, Value):
            raise BadugiError("A value beats another value: write value.beats(evaluate(hand)).")
        if other.ranking != self.ranking:
            raise BadugiError(
                f"{self.ranking.name} and {other.ranking.name} values cannot be compared. "
                "Evaluate both hands with one ranking."
            )
        return self.key < other.key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and (self.ranking, self.key) == (other.ranking, other.key)

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return f"{self.ranking.kind(self.key)} {spell(self.ranks)}"

    def __repr__(self) -> str:
        return f"<{self}>"


def spell(ranks: Iterable[int]) -> str:
    """
    >>> spell([10, 3, 1])
    'T-3-A'
    """
    return "-".join(RANKS[(rank - 1) % 13] for rank in ranks)


def rank_name(rank: int) -> str:
    return RANK_NAMES[(rank - 1) % 13]
