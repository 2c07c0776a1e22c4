"""What the deal or one draw can bring, found by counting every case."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import comb
from numbers import Real
from typing import NamedTuple, TypeAlias

import numpy as np

from badugi_lessons._util import BadugiError, Drawable, count, must_be, whole_number
from badugi_lessons.game.cards import DECK, Hand, HandLike, refuse_repeats
from badugi_lessons.game.ranking import BADUGI_LOW, Value, with_article

from .lookup_tables import (
    RANKS_AT,
    WORST_BADUGI,
    Ints,
    choices,
    counting,
    every_hand,
    mask_of,
    sets,
)
from .ranges import Range, as_range, known, name_at

RangeLike: TypeAlias = HandLike | Range | Value
ANY_BADUGI = "any badugi"


def percent(share: float | Fraction, digits: int = 1) -> str:
    """A share in percent. Only what is certain is written as 0% or 100%.

    >>> percent(5 / 24), percent(1e-5), percent(0)
    ('20.8%', 'under 0.1%', '0%')
    """
    number = isinstance(share, Real | Decimal) and not math.isnan(share)
    must_be(number, share, "A share", "a number, such as 0.25")
    step = 10.0 ** -whole_number(digits, "The number of digits", 0, 30)
    if share in (0, 1):
        return f"{int(share):.0%}"
    if 100 * share < step / 2:
        return f"under {step:.{digits}f}%"
    if 100 * share >= 100 - step / 2:
        return f"over {100 - step:.{digits}f}%"
    return f"{float(share):.{digits}%}"


class Goal(NamedTuple):
    """A value or better. Unlike a range, a three-card goal is also reached by any badugi."""

    place: int

    @classmethod
    def read(cls, given: RangeLike) -> Goal:
        wanted = as_range(given)
        if "worse" in wanted.text.lower():
            raise BadugiError("A goal is a value or better, such as 'nine badugi or better'.")
        return cls(max(wanted.places))

    @property
    def size(self) -> int:
        return len(RANKS_AT[self.place])

    def __str__(self) -> str:
        if self.place == WORST_BADUGI:
            return "a badugi"
        top = RANKS_AT[self.place][0]
        if self.size < 4 or RANKS_AT[self.place + 1][0] == top:
            return f"{name_at(self.place)} or better"
        return f"{with_article(top)} badugi or better"


class Drawing(NamedTuple):
    """The cards that a player keeps, and those that are known not to be in the deck."""

    hand: Hand
    kept: Hand
    dead: Hand

    @classmethod
    def read(cls, hand: HandLike, discard: HandLike | None, dead: HandLike) -> Drawing:
        """With no `discard` named, the cards that do not count are thrown."""
        held, gone = known(hand, "A hand", 1), known(dead, "The list of dead cards", 0, 48)
        refuse_repeats([*held, *gone])
        thrown = BADUGI_LOW.value(held).dead if discard is None else Hand(discard)
        for card in thrown.without(held):
            raise BadugiError(f"{card} cannot be discarded: the hand is {held}.")
        return cls(held, held.without(thrown), gone)

    @property
    def discard(self) -> Hand:
        return self.hand.without(self.kept)

    @property
    def need(self) -> int:
        return 4 - len(self.kept)

    @property
    def unseen(self) -> Hand:
        return Hand(DECK).without((*self.hand, *self.dead))

    def check_deck(self, draws: int) -> None:
        if len(self.unseen) < draws * self.need:
            raise BadugiError(
                f"With {len(self.dead)} dead cards, the {len(self.unseen)} left may not be enough "
                f"for {count(draws, 'draw')} of {self.need}. Name fewer dead cards."
            )

    def results(self) -> Ints:
        """Every hand that the draw can make, with the kept cards first."""
        self.check_deck(1)
        return filled(indexes(self.kept), indexes(self.unseen))

    def __str__(self) -> str:
        if not self.need:
            return f"standing pat on {self.kept.label}"
        return f"drawing {self.need}" + (f" to {self.kept.label}" if self.kept else "")


def indexes(cards: Hand) -> Ints:
    return np.array([card.index for card in cards], np.uint8)


def filled(kept: Ints, deck: Ints) -> Ints:
    """The kept cards made up to four from the deck, in every way."""
    new = deck[choices(len(deck), 4 - len(kept))]
    return np.hstack([np.tile(kept, (len(new), 1)), new])


@dataclass(frozen=True, repr=False, eq=False)
class Spread(Drawable, drawn_in="course.render.odds"):
    """How often each value comes up, out of cases that are all equally likely."""

    title: str
    ways: Mapping[int, int]  # By place.

    @classmethod
    def of(cls, title: str, places: Ints) -> Spread:
        return cls(title, {at: n for at, n in enumerate(np.bincount(places).tolist()) if n})

    @property
    def total(self) -> int:
        return sum(self.ways.values())

    def count(self, hands: RangeLike) -> int:
        """How many of the cases are in a range."""
        return sum(self.ways.get(place, 0) for place in as_range(hands).places)

    def chance(self, hands: RangeLike) -> Fraction:
        """The share of the cases that are in a range."""
        return Fraction(self.count(hands), self.total)

    def by_top_card(self, size: int) -> dict[int, int]:
        """The cases with `size` counting cards, by the rank of the top one."""
        tops = dict.fromkeys(range(size, 14), 0)
        for place, ways in self.ways.items():
            if len(RANKS_AT[place]) == size:
                tops[RANKS_AT[place][0]] += ways
        return tops

    def __repr__(self) -> str:
        return f"<{self.title}: {count(self.total, 'case')}>"


def dealt(hands: RangeLike = "any hand", dead: HandLike = ()) -> Spread:
    """How often each value is dealt: among all hands, or among those of a range.

    >>> dealt().chance("any badugi")
    Fraction(264, 4165)
    """
    wanted, gone = as_range(hands), known(dead, "The list of dead cards", 0, 48)
    title = "The first four cards" if hands == "any hand" else f"Dealt {wanted}"
    return Spread.of(title, every_hand().place[possible(wanted, gone)])


def possible(hands: Range, taken: Hand) -> Ints:
    """The rows of `every_hand` that are in a range and use no card that is taken."""
    every = every_hand()
    ends = np.array([min(hands.places), max(hands.places) + 1], every.place.dtype)
    low, high = every.place.searchsorted(ends)
    fits = hands.includes[every.place[low:high]] & (every.mask[low:high] & mask_of(taken) == 0)
    if not fits.any():
        raise BadugiError(
            f"The range '{hands}' is empty here: each of its hands needs one of {taken}, "
            "and those cards are taken. Widen the range."
        )
    return np.flatnonzero(fits) + int(low)


def after_draw(hand: HandLike, discard: HandLike | None = None, *, dead: HandLike = ()) -> Spread:
    """How often each value results from one draw. `dead` is cards known to be out of the deck.

    >>> after_draw("As 2h Ks Kh", "Ks Kh").chance("any badugi")
    Fraction(55, 564)
    """
    drawing = Drawing.read(hand, discard, dead)
    return Spread.of(f"After {drawing}", sets().place[counting(drawing.results())])


@dataclass(frozen=True, repr=False)
class Outs(Drawable, drawn_in="course.render.odds"):
    """The unseen cards that help. `len` counts them."""

    drawing: Drawing
    goal: Goal
    cards: Hand
    chance: Fraction  # Of reaching the goal on this draw.

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        return f"<{count(len(self), 'out')} among {len(self.drawing.unseen)} unseen cards>"


def outs(
    hand: HandLike,
    discard: HandLike | None = None,
    *,
    goal: RangeLike = ANY_BADUGI,
    dead: HandLike = (),
) -> Outs:
    """The cards that reach the goal. When several are drawn, those that bring it a card nearer.

    >>> outs("As 2h 3d Kd", goal="six badugi or better", dead="5c").cards
    Hand('4c 6c')
    """
    drawing, wanted = Drawing.read(hand, discard, dead), Goal.read(goal)
    results = drawing.results()
    hits = results[sets().place[counting(results)] <= wanted.place]
    helping = [DECK[card] for card in np.unique(hits[:, len(drawing.kept) :])]
    if drawing.need > 1 and wanted.size < 4:  # Any card can ride along with one that hits.
        size = BADUGI_LOW.value(drawing.kept).size
        values = {card: BADUGI_LOW.value([*drawing.kept, card]) for card in helping}
        top = RANKS_AT[wanted.place][0]
        helping = [card for card in helping if values[card].size > size and card.rank <= top]
    chance = Fraction(len(hits), comb(len(drawing.unseen), drawing.need))
    return Outs(drawing, wanted, Hand(helping), chance)


def pot_odds(pot: int, call: int) -> Fraction:
    """How often a call has to win to break even. `pot` includes the bet to be called.

    The same sum gives how often a bluff of `call` chips into `pot` has to work.

    >>> pot_odds(pot=40, call=8)
    Fraction(1, 6)
    """
    pot, call = whole_number(pot, "The pot"), whole_number(call, "The call", 1)
    return Fraction(call, pot + call)
