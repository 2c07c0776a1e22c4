"""A range: all the hands that a player might hold, written as players say it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from badugi_lessons._util import BadugiError, Drawable
from badugi_lessons.game.cards import Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW, Value

from .lookup_tables import WORST_PLACE, Bools, Ints, every_hand, mask_of
from .range_parser import EXAMPLES, name_at, parse_range

ANY_HAND = "any hand"
MAX_TEXT_LENGTH = 2000
MAX_DEAD_CARDS = 48  # That is the whole deck but for one hand.

_SOUNDS_LIKE_A_RANGE = re.compile(r"badug|card\b|\b(tri|any|random|better|worse|to)\b|\+\s*$", re.I)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Range(Drawable, drawn_in="course.render.odds"):
    """A set of hands, named by their values. Commas join its parts.

    "Or better" stays within one size of hand: "three-card seven or better" has no badugis in it,
    since its owner is drawing. Add them with a comma. "Two lowest cards 3-A or better" is those
    two-card hands, and the three-card hands that have them under their top card.

    >>> hands = Range("five badugi or better, three-card 3-2-A")
    >>> hands.count, "As 2h 3d Kd" in hands
    (1020, True)
    """

    text: str
    places: frozenset[int]

    def __init__(self, text: str | Range | Value) -> None:
        if isinstance(text, Range | Value):
            text = str(text)
        if not isinstance(text, str):
            raise BadugiError(f"{text!r:.40} is not a range. Write it as text: {EXAMPLES}.")
        if len(text) > MAX_TEXT_LENGTH:
            raise BadugiError(
                f"That is too long for a range: the limit is {MAX_TEXT_LENGTH} letters."
            )
        object.__setattr__(self, "text", " ".join(text.split()))
        object.__setattr__(self, "places", parse_range(self.text))

    @property
    def includes(self) -> Bools:
        """An array, indexed by place, that is true for the values in the range."""
        table = np.zeros(WORST_PLACE + 1, bool)
        table[list(self.places)] = True
        return table

    @property
    def count(self) -> int:
        """How many of the 270,725 hands are in the range."""
        return int(self.includes[every_hand().place].sum())

    @property
    def share(self) -> Fraction:
        """The chance of being dealt a hand in the range."""
        return Fraction(self.count, len(every_hand().place))

    @property
    def spans(self) -> list[str]:
        """The range spelt out, as the best and the worst value of each unbroken run."""
        firsts = sorted(place for place in self.places if place - 1 not in self.places)
        lasts = sorted(place for place in self.places if place + 1 not in self.places)
        return [
            name_at(first) if first == last else f"{name_at(first)} to {name_at(last)}"
            for first, last in zip(firsts, lasts, strict=True)
        ]

    def __contains__(self, hand: HandLike | Value) -> bool:
        if isinstance(hand, Value):
            return hand.place in self.places
        return BADUGI_LOW.value(read_known_cards(hand, "A hand", min_cards=1)).place in self.places

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self.places == other.places

    def __hash__(self) -> int:
        return hash(self.places)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Range({self.text!r})"


RangeLike: TypeAlias = HandLike | Range | Value


def read_known_cards(cards: HandLike, what: str, min_cards: int = 0, max_cards: int = 4) -> Hand:
    """Read cards that must all be face up, and check how many there are.

    `what` names them in an error, as in "A hand".
    """
    hand = Hand(cards)
    if not min_cards <= len(hand) <= max_cards:
        allowed = max_cards if min_cards == max_cards else f"{min_cards} to {max_cards}"
        raise BadugiError(f"{what} needs {allowed} cards, but '{hand}' is {len(hand)}.")
    if not all(card.rank for card in hand):
        raise BadugiError(f"'{hand}' has an unknown card. Name it, or leave it out.")
    return hand


def read_dead_cards(cards: HandLike, max_cards: int = MAX_DEAD_CARDS) -> Hand:
    """Read the cards that are known to be out of the deck."""
    return read_known_cards(cards, "The list of dead cards", max_cards=max_cards)


def hand_or_range(holding: RangeLike) -> Hand | Range:
    """Read either cards or a range. If it is neither, the error is about the likelier one."""
    if isinstance(holding, Range | Value):
        return Range(holding)
    try:
        return Hand(holding)
    except BadugiError as hand_error:
        if not isinstance(holding, str):
            raise
        try:
            return Range(holding)
        except BadugiError:
            if _SOUNDS_LIKE_A_RANGE.search(holding[:MAX_TEXT_LENGTH]):
                raise
            raise BadugiError(f"{hand_error} Or give a range, such as 'any badugi'.") from None


def as_range(hands: RangeLike) -> Range:
    """Read a range. A hand stands for all the hands of its own value."""
    holding = hand_or_range(hands)
    if isinstance(holding, Range):
        return holding
    if not holding:
        return Range("")  # This raises the error for an empty range.
    return Range(BADUGI_LOW.value(read_known_cards(holding, "A hand", min_cards=1)))


def possible_hands(hands: Range, taken: Hand) -> Ints:
    """Return the rows of the table of all hands that are in a range and use no `taken` card."""
    table = every_hand()
    # The table is sorted by place, so only one slice of it has to be searched.
    bounds = np.array([min(hands.places), max(hands.places) + 1], table.place.dtype)
    start, stop = table.place.searchsorted(bounds)
    in_range = hands.includes[table.place[start:stop]]
    is_possible = in_range & ((table.mask[start:stop] & mask_of(taken)) == 0)
    if not is_possible.any():
        raise BadugiError(
            f"The range '{hands}' is empty here: each of its hands needs one of {taken}, "
            "and those cards are taken. Widen the range."
        )
    return np.flatnonzero(is_possible) + int(start)
