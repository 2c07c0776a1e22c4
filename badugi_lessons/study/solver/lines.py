"""A line of play in the solved game: where it stands, both ranges, and the play from here."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from badugi_lessons.study.odds import Floats

from .graph import DRAWING, IS_LONE, SMALL_BLINDS_PER_BIG_BET, DealState, GameSize
from .stored_solution import solution

SOLVER_SEAT_NAMES = ("Big blind", "Button")  # The name of each seat.
TREMBLE = 1e-5  # Every hand is taken to make every choice this often, so each line has a range.
_RARE_SHARE = 0.005  # The range behind a choice that is rarer than this is mostly noise.


@dataclass(frozen=True, eq=False)
class Line:
    """The choices made so far in a deal, and what the solution knows after them.

    A choice is a number. In betting it counts through fold (if there is a bet), check or call, and
    bet or raise. In a draw it is how many cards are taken.
    """

    state: DealState
    node: int
    ranges: Floats  # Chances, indexed by [seat, bucket]. Each seat's add up to 1.
    chance: float = 1.0  # The chance that a deal goes this way when the solution plays both seats.
    strayed_seats: frozenset[int] = frozenset()  # Those that have made a rare choice.
    choices: tuple[int, ...] = ()
    previous: Line | None = field(default=None, repr=False)  # The line before the last choice.

    @property
    def actor(self) -> int:
        """The seat whose turn it is."""
        return self.state.actor

    @property
    def drawing(self) -> bool:
        return self.state.kind == DRAWING

    @property
    def is_over(self) -> bool:
        return self.state.is_over

    @cached_property
    def choice_names(self) -> list[str]:
        """A word or two for each choice that the actor has now."""
        if self.drawing:
            return ["stand pat", "draw one", "draw two", "draw three"]
        state = self.state
        if state.faces_bet:
            names = ["fold", "call", "raise"]
        else:
            names = ["check", "raise" if state.bets else "bet"]
        return names[: len(state.next_states(GameSize()))]

    @property
    def history(self) -> list[str]:
        """The name of each choice that has been made so far."""
        if self.previous is None:
            return []
        return [*self.previous.history, self.previous.choice_names[self.choices[-1]]]

    @cached_property
    def mix(self) -> Floats:
        """How often each bucket makes each choice, indexed by [choice, bucket]."""
        policy = solution().policy(np.array([self.node]))
        return np.array(policy[: len(self.choice_names), 0], float)

    @property
    def shares(self) -> Floats:
        """How often the actor's whole range makes each choice."""
        shares: Floats = self.mix @ self.ranges[self.actor]
        return shares

    def after(self, choice: int) -> Line:
        """Return the line that goes on with this choice."""
        return line_of((*self.choices, choice))

    def _build_next(self, choice: int) -> Line:
        """Do the work of `after`, with no cache."""
        weights = self.ranges[self.actor] * (self.mix[choice] + TREMBLE)
        share = float(weights.sum())
        if self.drawing:
            weights = weights @ solution().draws[choice]
        ranges = self.ranges.copy()
        ranges[self.actor] = weights / weights.sum()

        strayed_seats = self.strayed_seats
        if share < _RARE_SHARE:
            strayed_seats |= {self.actor}
        return Line(
            self.state.next_states(GameSize())[choice],
            node=int(solution().nodes[self.node, choice]),
            ranges=ranges,
            chance=self.chance * share,
            strayed_seats=strayed_seats,
            choices=(*self.choices, choice),
            previous=self,
        )

    def winnings(self, seat: int) -> Floats:
        """Return the big bets that each bucket of a seat wins in the whole deal."""
        opponent_reach = self.ranges[1 - seat, None].astype(np.float32)
        [winnings] = solution().winnings(seat, np.array([self.node]), opponent_reach)
        return np.array(winnings, float)

    @cached_property
    def outcomes(self) -> Floats:
        """The big bets that the actor wins from here, indexed by [choice, bucket held after it].

        Chips that are in the pot already are spent, so a fold is worth 0.
        """
        seat = self.actor
        children = solution().nodes[self.node, : len(self.choice_names)]
        opponent_reach = np.tile(self.ranges[1 - seat].astype(np.float32), (len(children), 1))
        in_whole_deal = solution().winnings(seat, children, opponent_reach)
        return np.array(in_whole_deal + self.state.put_in[seat] / SMALL_BLINDS_PER_BIG_BET, float)

    @cached_property
    def values(self) -> Floats:
        """The big bets that the actor wins from here, indexed by [choice, bucket held now]."""
        if not self.drawing:
            return self.outcomes
        values: Floats = np.einsum("cab,cb->ca", solution().draws, self.outcomes)
        return values

    @property
    def is_rare(self) -> bool:
        """Whether the line is so rare that its values are not to be trusted.

        Either it shares its strategy with other lines, or the opponent's range is a guess.
        """
        is_shared = not self.is_over and not solution().nodes[self.node, IS_LONE]
        opponent = 1 - self.actor
        return is_shared or opponent in self.strayed_seats


@lru_cache(maxsize=2048)
def line_of(choices: tuple[int, ...] = ()) -> Line:
    """Return the line that these choices make, from the start of a deal."""
    if choices:
        return line_of(choices[:-1])._build_next(choices[-1])
    return Line(DealState(), node=0, ranges=np.tile(solution().dealt.astype(float), (2, 1)))
