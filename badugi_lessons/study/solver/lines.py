"""A line of play in the solved game: where it stands, both ranges, and the play from here."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from badugi_lessons.study.odds import Floats

from .solution import solution
from .tree import ALONE, BETTING, DRAWING, UNIT, Moment, Shape

PLAYERS = ("Big blind", "Button")  # By seat.
SLIP = 1e-5  # Any hand takes any action this often, so that every line has a range.
_SELDOM = 0.005  # The range behind an action that is rarer than this is mostly noise.


@dataclass(frozen=True, eq=False)
class Line:
    """A choice is a number: fold if there is a bet, call, raise; or how many cards to draw."""

    moment: Moment
    node: int
    ranges: Floats  # By [seat, bucket]. Each adds up to 1.
    chance: float = 1.0  # That a deal goes this way when the solution plays both seats.
    strayed: frozenset[int] = frozenset()  # The seats that have done what it seldom does.
    choices: tuple[int, ...] = ()
    before: Line | None = field(default=None, repr=False)

    @property
    def actor(self) -> int:
        return self.moment.actor

    @property
    def drawing(self) -> bool:
        return self.moment.kind == DRAWING

    @property
    def is_over(self) -> bool:
        return self.moment.kind not in (BETTING, DRAWING)

    @cached_property
    def names(self) -> list[str]:
        """A word or two for each choice."""
        moment, number = self.moment, len(self.moment.next(Shape()))
        if self.drawing:
            return ["stand pat", "draw one", "draw two", "draw three"]
        if min(moment.put_in) < max(moment.put_in):
            return ["fold", "call", "raise"][:number]
        return ["check", "raise" if moment.bets else "bet"][:number]

    @property
    def words(self) -> list[str]:
        """The name of each choice so far."""
        return [*self.before.words, self.before.names[self.choices[-1]]] if self.before else []

    @cached_property
    def mix(self) -> Floats:
        """How often each bucket makes each choice, by [choice, bucket]."""
        return np.array(solution().policy(np.array([self.node]))[: len(self.names), 0], float)

    @property
    def shares(self) -> Floats:
        """How often the whole range makes each choice."""
        shares: Floats = self.mix @ self.ranges[self.actor]
        return shares

    def after(self, choice: int) -> Line:
        return line_of((*self.choices, choice))

    def _step(self, choice: int) -> Line:
        solved, ranges = solution(), self.ranges.copy()
        held = ranges[self.actor] * (self.mix[choice] + SLIP)
        share = float(held.sum())
        strayed = self.strayed | {self.actor} if share < _SELDOM else self.strayed
        held = held @ solved.draws[choice] if self.drawing else held
        ranges[self.actor] = held / held.sum()
        moment, node = self.moment.next(Shape())[choice], int(solved.nodes[self.node, choice])
        return Line(
            moment, node, ranges, self.chance * share, strayed, (*self.choices, choice), self
        )

    def worth(self, seat: int) -> Floats:
        """What each bucket of a seat wins in the whole deal, in big bets."""
        reach = self.ranges[1 - seat, None].astype(np.float32)
        return np.array(solution().worth(seat, np.array([self.node]), reach)[0], float)

    @cached_property
    def outcomes(self) -> Floats:
        """By [choice, bucket held after it]: what the actor wins from here, so that a fold is 0."""
        seat, solved, number = self.actor, solution(), len(self.names)
        reach = np.tile(self.ranges[1 - seat].astype(np.float32), (number, 1))
        whole = solved.worth(seat, solved.nodes[self.node, :number], reach)
        return np.array(whole + self.moment.put_in[seat] / UNIT, float)

    @cached_property
    def values(self) -> Floats:
        """The same by [choice, bucket held now]."""
        if not self.drawing:
            return self.outcomes
        values: Floats = np.einsum("cab,cb->ca", solution().draws, self.outcomes)
        return values

    @property
    def is_rare(self) -> bool:
        """Whether the values here are not to be trusted.

        Either the line shares its strategy with others, or the opponent's range is a guess.
        """
        shared = not (self.is_over or solution().nodes[self.node, ALONE])
        return shared or 1 - self.actor in self.strayed


@lru_cache(maxsize=2048)
def line_of(choices: tuple[int, ...] = ()) -> Line:
    """The line that these choices make, from the start of a deal."""
    if choices:
        return line_of(choices[:-1])._step(choices[-1])
    return Line(Moment(), 0, np.tile(solution().dealt.astype(float), (2, 1)))
