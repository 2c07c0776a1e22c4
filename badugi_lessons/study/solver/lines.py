"""A line of play in the solved game: where it stands, both ranges, and the play from here."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import final

import numpy as np

from badugi_lessons.study.odds import Floats

from .graph import DRAWING, FOLDED, IS_LONE, SMALL_BLINDS_PER_BIG_BET, DealState, GameSize
from .line_of_play import LineOfPlay, names_of_choices
from .stored_solution import solution

SOLVER_SEAT_NAMES = ("Big blind", "Button")  # The name of each seat.
TREMBLE = 1e-5  # Every hand is taken to make every choice this often, so each line has a range.


@final
class Line(LineOfPlay):
    """A line of the two-player game."""

    players = 2
    previous: Line | None

    def __init__(
        self, state: DealState, node: int, choices: tuple[int, ...], previous: Line | None
    ) -> None:
        self.state = state
        self.node = node
        self.choices = choices
        self.previous = previous
        self.live = [1 - state.actor] if state.kind == FOLDED else [0, 1]
        self.actor = state.actor
        self.street = state.street
        self.drawing = state.kind == DRAWING
        self.is_over = state.is_over
        self.pot = sum(state.put_in)
        self.choice_names = names_of_choices(
            drawing=self.drawing, faces_bet=state.faces_bet, bets=state.bets, cap=GameSize().cap
        )

    @cached_property
    def mix(self) -> Floats:
        mixes = solution().mixes.at_nodes(np.array([self.node]))
        return np.array(mixes[: len(self.choice_names), 0], float)

    @property
    def dealt(self) -> Floats:
        return solution().dealt

    @property
    def draws(self) -> Floats:
        return solution().draws

    def _slips(self, choice: int) -> float:
        return TREMBLE

    def after(self, choice: int) -> Line:
        return line_of((*self.choices, choice))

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
        """Whether it shares its strategy with other lines, or the opponent's range is a guess."""
        is_shared = not self.is_over and not solution().nodes[self.node, IS_LONE]
        return is_shared or self._opponent_has_strayed()


@lru_cache(maxsize=2048)
def line_of(choices: tuple[int, ...] = ()) -> Line:
    """Return the line that these choices make, from the start of a deal."""
    if not choices:
        return Line(DealState(), 0, choices, None)
    before, choice = line_of(choices[:-1]), choices[-1]
    state = before.state.next_states(GameSize())[choice]
    return Line(state, int(solution().nodes[before.node, choice]), choices, before)
