"""Every sensible discard from a hand, best first."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from badugi_lessons._util import Drawable, count, whole_number
from badugi_lessons.game.cards import Hand, HandLike, clash

from .chances import Chase, can_count
from .counting import ANY_BADUGI, Drawing, Goal, RangeLike, percent
from .lookup_tables import RANKS_AT
from .ranges import known


class Discard(NamedTuple):
    keep: Hand
    discard: Hand
    chance: Fraction  # Of reaching the goal.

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
        aim = f"{self.goal} in {count(self.draws, 'draw')}"
        return f"<For {aim}, {self.best}: {percent(self.best.chance)}>"


def discards(
    hand: HandLike, draws: int = 3, *, goal: RangeLike = ANY_BADUGI, dead: HandLike = ()
) -> Discards:
    """Rank the discards by their exact chance of reaching `goal` within `draws`.

    >>> discards("Kc 3d 2h As", draws=1, goal="nine badugi or better")
    <For a nine badugi or better in 1 draw, throw K♣: 12.5%>
    """
    drawing = Drawing.read(known(hand, "A hand to discard from", 4), (), dead)
    draws, wanted = whole_number(draws, "The number of draws", 1, 3), Goal.read(goal)
    keeps = _sensible(drawing.hand, wanted)
    # If nothing that can be counted is worth keeping, `within` says why it cannot answer.
    countable = [keep for keep in keeps if can_count(wanted, len(keep), draws)]
    if not any(keep[1].rank <= RANKS_AT[wanted.place][0] for keep in countable if keep[1:]):
        countable = keeps
    chase = Chase(drawing, wanted)
    options = [Discard(k, drawing.hand.without(k), chase.within(k, draws)) for k in countable]
    options = [one for one in options if not any(_outdoes(other, one) for other in options)]
    options.sort(key=lambda one: (-one.chance, -len(one.keep), _ranks(one.keep)[::-1]))
    return Discards(drawing.hand, wanted, draws, tuple(options))


def _sensible(hand: Hand, goal: Goal) -> list[Hand]:
    """Cards that do not clash, where no card is thrown that fits and is lower than one kept."""
    low_first = sorted(hand, key=lambda card: card.rank)
    keeps = [
        Hand(keep)
        for size in range(4, 0, -1)
        for keep in combinations(low_first, size)
        if not any(clash(a, b) for a, b in combinations(keep, 2))
        and all(
            card.rank > keep[-1].rank or any(clash(card, kept) for kept in keep)
            for card in hand.without(keep)
        )
    ]
    nothing_low = low_first[0].rank >= min(8, RANKS_AT[goal.place][0])
    return [*keeps, Hand()] if nothing_low else keeps


def _ranks(cards: Hand) -> list[int]:
    return [card.rank for card in cards]


def _outdoes(one: Discard, other: Discard) -> bool:
    """Whether it keeps as many cards, lower ones, and is no less likely to reach the goal."""
    mine, theirs = _ranks(one.keep), _ranks(other.keep)
    lower = len(mine) == len(theirs) and all(a <= b for a, b in zip(mine, theirs, strict=True))
    return lower and mine != theirs and one.chance >= other.chance
