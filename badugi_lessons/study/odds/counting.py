"""What the deal or one draw can bring, found by counting every case."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from badugi_lessons._util import Drawable, pluralise, whole_number
from badugi_lessons.game.cards import DECK, Card, Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW

from .goals import ANY_BADUGI, Drawing, Goal
from .lookup_tables import RANK_COUNT, RANKS_AT, Ints, every_hand, places_of_rows
from .ranges import ANY_HAND, RangeLike, as_range, possible_hands, read_dead_cards


@dataclass(frozen=True, repr=False, eq=False)
class Spread(Drawable, drawn_in="course.render.odds"):
    """How often each value comes up, out of cases that are all equally likely."""

    title: str
    ways: Mapping[int, int]  # The number of cases at each place.

    @classmethod
    def from_places(cls, title: str, places: Ints) -> Spread:
        """Make a spread from the place of each case."""
        counts = np.bincount(places).tolist()
        return cls(title, {place: cases for place, cases in enumerate(counts) if cases})

    @property
    def total(self) -> int:
        return sum(self.ways.values())

    def count(self, hands: RangeLike) -> int:
        """Return how many of the cases are in a range."""
        return sum(self.ways.get(place, 0) for place in as_range(hands).places)

    def chance(self, hands: RangeLike) -> Fraction:
        """Return the share of the cases that are in a range."""
        return Fraction(self.count(hands), self.total)

    def by_top_card(self, size: int) -> dict[int, int]:
        """Count the cases that have `size` counting cards, by the rank of the top one."""
        counts = dict.fromkeys(range(size, RANK_COUNT + 1), 0)
        for place, cases in self.ways.items():
            ranks = RANKS_AT[place]
            if len(ranks) == size:
                counts[ranks[0]] += cases
        return counts

    def __repr__(self) -> str:
        return f"<{self.title}: {pluralise(self.total, 'case')}>"


def dealt(hands: RangeLike = ANY_HAND, dead: HandLike = ()) -> Spread:
    """Count how often each value is dealt, among all hands or among those of a range.

    >>> dealt().chance("any badugi")
    Fraction(264, 4165)
    """
    hand_range = as_range(hands)
    rows = possible_hands(hand_range, taken=read_dead_cards(dead))
    title = "The first four cards" if hands == ANY_HAND else f"Dealt {hand_range}"
    return Spread.from_places(title, every_hand().place[rows])


def after_draw(hand: HandLike, discard: HandLike | None = None, *, dead: HandLike = ()) -> Spread:
    """Count how often one draw makes each value. `dead` is cards known to be out of the deck.

    >>> after_draw("As 2h Ks Kh", "Ks Kh").chance("any badugi")
    Fraction(55, 564)
    """
    drawing = Drawing.read(hand, discard, dead)
    return Spread.from_places(f"After {drawing}", places_of_rows(drawing.possible_results()))


@dataclass(frozen=True, repr=False)
class Outs(Drawable, drawn_in="course.render.odds"):
    """The unseen cards that help a draw. `len` counts them."""

    drawing: Drawing
    goal: Goal
    cards: Hand
    chance: Fraction  # The chance of reaching the goal on this draw.

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        return f"<{pluralise(len(self), 'out')} among {len(self.drawing.unseen)} unseen cards>"


def outs(
    hand: HandLike,
    discard: HandLike | None = None,
    *,
    goal: RangeLike = ANY_BADUGI,
    dead: HandLike = (),
) -> Outs:
    """Find the cards that reach the goal or, when several are drawn, bring it one card nearer.

    >>> outs("As 2h 3d Kd", goal="six badugi or better", dead="5c").cards
    Hand('4c 6c')
    """
    drawing = Drawing.read(hand, discard, dead)
    target = Goal.read(goal)
    results = drawing.possible_results()
    hits = results[target.is_reached_by(results)]
    cards = [DECK[index] for index in np.unique(hits[:, len(drawing.kept) :])]
    if drawing.cards_needed > 1 and target.size < 4:
        # A useless card can be drawn beside one that reaches the goal, and it is not an out.
        cards = [card for card in cards if _brings_nearer(card, drawing.kept, target)]
    return Outs(drawing, target, cards=Hand(cards), chance=Fraction(len(hits), len(results)))


def _brings_nearer(card: Card, kept: Hand, goal: Goal) -> bool:
    """Return whether a card makes one more card count, and is low enough for the goal."""
    makes_larger = BADUGI_LOW.value([*kept, card]).size > BADUGI_LOW.value(kept).size
    return makes_larger and card.rank <= goal.top_rank


def pot_odds(pot: int, call: int) -> Fraction:
    """Return how often a call has to win to break even. `pot` includes the bet to be called.

    The same sum gives how often a bluff of `call` chips into `pot` has to work.

    >>> pot_odds(pot=40, call=8)
    Fraction(1, 6)
    """
    pot = whole_number(pot, "The pot")
    call = whole_number(call, "The call", 1)
    return Fraction(call, pot + call)
