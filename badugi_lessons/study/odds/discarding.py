"""Every sensible discard from a hand, best first."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from badugi_lessons._util import Drawable, pluralise, whole_number
from badugi_lessons.game.cards import Card, Hand, HandLike, clash

from .draw_chances import can_count, chance_of_drawing
from .goals import ANY_BADUGI, MAX_DRAWS, Drawing, Goal
from .percentages import percent
from .ranges import RangeLike, read_known_cards

_HIGH_RANK = 8  # A hand with no card below this rank may be worth throwing whole.


class Discard(NamedTuple):
    """One way to draw to a hand. The kept cards are in order, lowest first."""

    keep: Hand
    discard: Hand
    chance: Fraction  # The chance of reaching the goal.

    def __str__(self) -> str:
        return f"throw {self.discard.label}" if self.discard else "stand pat"


@dataclass(frozen=True, repr=False)
class Discards(Drawable, drawn_in="course.render.odds"):
    """The ways to draw to a hand, from the likeliest to reach the goal to the least likely."""

    hand: Hand
    goal: Goal
    draws: int
    options: tuple[Discard, ...]

    @property
    def best(self) -> Discard:
        return self.options[0]

    def __repr__(self) -> str:
        aim = f"{self.goal} in {pluralise(self.draws, 'draw')}"
        return f"<For {aim}, {self.best}: {percent(self.best.chance)}>"


def discards(
    hand: HandLike, draws: int = 3, *, goal: RangeLike = ANY_BADUGI, dead: HandLike = ()
) -> Discards:
    """Rank the discards by their exact chance of reaching `goal` within `draws`.

    >>> discards("Kc 3d 2h As", draws=1, goal="nine badugi or better")
    <For a nine badugi or better in 1 draw, throw K♣: 12.5%>
    """
    held = read_known_cards(hand, "A hand to discard from", min_cards=4)
    standing_pat = Drawing.read(held, discard=(), dead=dead)
    draws = whole_number(draws, "The number of draws", 1, MAX_DRAWS)
    target = Goal.read(goal)

    options = []
    for keep in _keeps_to_compare(held, target, draws):
        drawing = standing_pat._replace(kept=keep)
        options.append(Discard(keep, drawing.discard, chance_of_drawing(drawing, target, draws)))
    options = [
        option for option in options if not any(_dominates(other, option) for other in options)
    ]
    options.sort(key=_best_first)
    return Discards(held, target, draws, tuple(options))


def _keeps_to_compare(hand: Hand, goal: Goal, draws: int) -> list[Hand]:
    """Return the sensible sets of cards to keep, without those that have too many cases."""
    keeps = _sensible_keeps(hand, goal)
    countable = [keep for keep in keeps if can_count(goal, len(keep), draws)]
    if any(len(keep) >= 2 and keep[1].rank <= goal.top_rank for keep in countable):
        return countable
    # The best draw may be one that cannot be counted. Trying it raises an error that says so.
    return keeps


def _sensible_keeps(hand: Hand, goal: Goal) -> list[Hand]:
    """Return the sets of cards that a player might keep, each with its lowest card first."""
    low_first = sorted(hand, key=lambda card: card.rank)
    keeps = [
        Hand(keep)
        for size in range(4, 0, -1)
        for keep in combinations(low_first, size)
        if _is_sensible(keep, hand)
    ]
    if low_first[0].rank >= min(_HIGH_RANK, goal.top_rank):
        keeps.append(Hand())
    return keeps


def _is_sensible(keep: Sequence[Card], hand: Hand) -> bool:
    """Return whether no kept cards clash, and each thrown card is higher or clashes with one."""
    if any(clash(first, second) for first, second in combinations(keep, 2)):
        return False
    return all(
        thrown.rank > keep[-1].rank or any(clash(thrown, kept) for kept in keep)
        for thrown in hand.without(keep)
    )


def _kept_ranks(option: Discard) -> list[int]:
    return [card.rank for card in option.keep]


def _dominates(option: Discard, other: Discard) -> bool:
    """Return whether an option keeps as many cards as another, but lower, with no less chance."""
    ranks, other_ranks = _kept_ranks(option), _kept_ranks(other)
    if len(ranks) != len(other_ranks) or ranks == other_ranks:
        return False
    is_lower = all(rank <= other_rank for rank, other_rank in zip(ranks, other_ranks, strict=True))
    return is_lower and option.chance >= other.chance


def _best_first(option: Discard) -> tuple[Fraction, int, list[int]]:
    """Return a key that sorts by chance, then by more cards kept, then by lower cards kept."""
    return -option.chance, -len(option.keep), _kept_ranks(option)[::-1]
