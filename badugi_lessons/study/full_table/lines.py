"""A line of play at a full table: where it stands, every seat's range, and the play from here."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import NamedTuple, final

import numpy as np

from badugi_lessons.study.odds import Floats
from badugi_lessons.study.solver import LineOfPlay, names_of_choices

from . import table_state
from .stored_strategy import NO_NODE, stored_strategy
from .table_state import CAP, FOLD, SEAT_COUNT, TableState

# So that every line has a range, a hand is taken to *slip* this often to each choice that is next
# to its usual one, other than a fold. It slips to any choice at all a fraction as often.
SLIP_CHANCE = 0.005
FAR_SLIP = 0.15


class Table(NamedTuple):
    """How a deal begins."""

    players: int = 6
    posters: tuple[int, ...] = ()  # The seats that have posted an extra big blind.
    dead_chips: int = 0  # Antes and dead blinds, in small blinds.

    @property
    def seats(self) -> list[int]:
        """Where each of the table's seats is, among the eight of a `TableState`."""
        return [0, 1, *range(SEAT_COUNT - self.players + 2, SEAT_COUNT)]

    def first_state(self) -> TableState:
        posters = sum(1 << self.seats[seat] for seat in self.posters)
        state = table_state.first_state(posters, self.dead_chips)
        for _ in range(SEAT_COUNT - self.players):
            state = table_state.after_choice(state, FOLD)
        return TableState(*map(int, state))


@final
class TableLine(LineOfPlay):
    """A line at a table of three to eight."""

    previous: TableLine | None

    def __init__(
        self,
        table: Table,
        state: TableState,
        node: int,
        choices: tuple[int, ...] = (),
        previous: TableLine | None = None,
    ) -> None:
        self.table = table
        self.state = state
        self.node = node
        self.choices = choices
        self.previous = previous
        seats = table.seats
        self.players = table.players
        self.live = [seat for seat, place in enumerate(seats) if state.live >> place & 1]
        self.actor = seats.index(state.actor)
        self.street = state.street
        self.drawing = bool(state.drawing)
        self.is_over = bool(table_state.is_over(state))
        self.pot = state.pot
        self.choice_names = names_of_choices(
            drawing=self.drawing, faces_bet=table_state.can_fold(state), bets=state.bets, cap=CAP
        )

    @cached_property
    def mix(self) -> Floats:
        mixes = stored_strategy().mixes.at_nodes(np.array([self.node]))
        mix = mixes[: len(self.choice_names), 0]
        if self.node == NO_NODE and "fold" in self.choice_names:
            return np.roll(mix, 1, axis=0)
        return mix

    @property
    def dealt(self) -> Floats:
        return stored_strategy().dealt

    @property
    def draws(self) -> Floats:
        return stored_strategy().draws

    def _slips(self, choice: int) -> Floats:
        stays = [other for other, name in enumerate(self.choice_names) if name != "fold"]
        neighbours = [other for other in stays if choice in stays and abs(other - choice) == 1]
        slips: Floats = SLIP_CHANCE * (FAR_SLIP + self.mix[neighbours].sum(axis=0))
        return slips

    @property
    def is_rare(self) -> bool:
        """Whether its node knows only the rough situation, or an opponent's range is a guess.

        No play in the first round counts as rare, since training has every limp and loose call.
        """
        if self.street == 0:
            return False
        return stored_strategy().is_rough(self.node) or self._opponent_has_strayed(first_street=1)

    def after(self, choice: int) -> TableLine:
        return table_line(self.table, (*self.choices, choice))


@lru_cache(maxsize=2048)
def table_line(table: Table, choices: tuple[int, ...] = ()) -> TableLine:
    """Return the line that these choices make, from the start of a deal."""
    strategy = stored_strategy()
    if choices:
        before = table_line(table, choices[:-1])
        state = TableState(*map(int, table_state.after_choice(before.state, choices[-1])))
        node = NO_NODE
        if not table_state.is_over(state):
            node = int(strategy.next_node(before.node, choices[-1], state))
        return TableLine(table, state, node, choices, before)

    state = table.first_state()
    if table.posters or table.dead_chips:
        return TableLine(table, state, int(strategy.next_node(NO_NODE, 0, state)))
    node = strategy.root
    for _ in range(SEAT_COUNT - table.players):
        node = int(strategy.child[node, FOLD])
    return TableLine(table, state, node)
