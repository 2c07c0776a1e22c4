"""What both players can see of a heads-up deal, as a graph of decisions.

A *line* is a sequence of bets and draws. There are 23 million lines that lead to a decision, which
is too many to give each a strategy of its own. So only an early line has a *lone* node, and late
lines that look alike have a *shared* one. Training then gives a lone *copy* of the shared node to
each line that turns out to matter.

The graph is an array of whole numbers with a row for each node, so that Numba can walk it.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from badugi_lessons.study.odds import Ints

from .buckets import MAX_CARDS_DRAWN

T = TypeVar("T")

BETTING, DRAWING, FOLDED, SHOWDOWN = range(4)  # The kinds of node.
MAX_ACTIONS = MAX_CARDS_DRAWN + 1  # A draw has the most actions, since standing pat is one.

# A node's row begins with the child that each action leads to. These columns follow.
ACTION_COUNT = MAX_ACTIONS
KIND = MAX_ACTIONS + 1
ACTOR = MAX_ACTIONS + 2
STAKE = MAX_ACTIONS + 3  # What the loser would lose if the deal ended here.
STREET = MAX_ACTIONS + 4
IS_LONE = MAX_ACTIONS + 5

SMALL_BLINDS_PER_BIG_BET = 4  # Stakes are counted in small blinds, and this many make a big bet.
_SMALL_BET = 2

_CALL = "c"  # A check is written as a call, and a bet as a raise.
_RAISE = "r"


@dataclass(frozen=True)
class GameSize:
    """The size of the game. Smaller ones can be solved exactly, which tests the trainer."""

    draws: int = 3
    cap: int = 4
    lone_draws: int = 2  # Until this many draws are over, no two lines share a node.


class DealState(NamedTuple):
    """All that both players know at a point in a deal. The defaults are the start of one.

    Seat 0 is the big blind, and seat 1 is the button.
    """

    kind: int = BETTING
    actor: int = 1  # The seat to act or, after a fold, the seat that folded.
    street: int = 0
    put_in: tuple[int, int] = (2, 1)  # By seat, in small blinds.
    bets: int = 1  # The bets and raises in this round. The big blind counts as one.
    rounds: tuple[str, ...] = ("",)  # Each round's betting, with a letter for each action.
    drew: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())  # By seat, the size of each draw.

    @property
    def is_over(self) -> bool:
        return self.kind in (FOLDED, SHOWDOWN)

    @property
    def faces_bet(self) -> bool:
        return self.put_in[self.actor] < max(self.put_in)

    def next_states(self, game: GameSize) -> list[DealState]:
        """Return the state that each action leads to.

        In betting, the actions are to fold if there is a bet, to check or call, and to bet or raise
        if the cap allows. In a draw, they are to take from none to three cards.
        """
        if self.is_over:
            return []
        if self.kind == DRAWING:
            return [self._after_draw(cards) for cards in range(MAX_ACTIONS)]
        states = []
        if self.faces_bet:
            states.append(self._replace(kind=FOLDED))
        states.append(self._after_call(game))
        if self.bets < game.cap:
            states.append(self._after_raise(game))
        return states

    def _after_draw(self, cards: int) -> DealState:
        drew = _replace_item(self.drew, self.actor, (*self.drew[self.actor], cards))
        kind = DRAWING if self.actor == 0 else BETTING  # The button draws last.
        return self._replace(kind=kind, actor=1 - self.actor, drew=drew)

    def _after_call(self, game: GameSize) -> DealState:
        state = self._after_putting_in(max(self.put_in), _CALL)
        if not self.rounds[-1]:
            return state  # The other player has yet to act in this round.
        if self.street == game.draws:
            return state._replace(kind=SHOWDOWN)
        return state._replace(
            kind=DRAWING, actor=0, street=self.street + 1, bets=0, rounds=(*state.rounds, "")
        )

    def _after_raise(self, game: GameSize) -> DealState:
        bet = SMALL_BLINDS_PER_BIG_BET if self.street > game.draws // 2 else _SMALL_BET
        state = self._after_putting_in(max(self.put_in) + bet, _RAISE)
        return state._replace(bets=self.bets + 1)

    def _after_putting_in(self, total: int, letter: str) -> DealState:
        return self._replace(
            actor=1 - self.actor,
            put_in=_replace_item(self.put_in, self.actor, total),
            rounds=(*self.rounds[:-1], self.rounds[-1] + letter),
        )

    def is_lone(self, game: GameSize) -> bool:
        """Return whether this line has a node to itself before any copy is made."""
        draws_over = len(self.drew[1])
        return not self.is_over and draws_over < game.lone_draws

    def node_key(self, game: GameSize) -> Hashable:
        """Return what lines must have in common to share a node."""
        if self.is_lone(game):
            return self
        if self.is_over:
            return self.kind, self.actor, min(self.put_in)
        this_round, last_round = self.rounds[-1], self.rounds[-2]
        last_bettor = len(last_round) % 2 if _RAISE in last_round else None
        recent_draws = tuple(_summarise_draws(draws) for draws in self.drew)
        return (
            self.kind,
            self.actor,
            self.street,
            self.put_in,
            this_round,
            last_bettor,
            recent_draws,
        )


def _summarise_draws(draws: tuple[int, ...]) -> tuple[int, int]:
    """Return the size of a player's last draw, and how many times running they have stood pat."""
    times_pat = 0
    for cards in reversed(draws):
        if cards:
            break
        times_pat += 1
    return draws[-1], times_pat


def _replace_item(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)


def build_graph(game: GameSize) -> Ints:
    """Return the graph before any copy is made. The deal begins at row 0."""
    states = [DealState()]
    node_by_key = {states[0].node_key(game): 0}
    rows = []
    for state in states:  # The list grows as new nodes are found.
        row = [0] * (IS_LONE + 1)
        next_states = state.next_states(game)
        for action, next_state in enumerate(next_states):
            key = next_state.node_key(game)
            if key not in node_by_key:
                node_by_key[key] = len(states)
                states.append(next_state)
            row[action] = node_by_key[key]
        row[ACTION_COUNT] = len(next_states)
        row[KIND] = state.kind
        row[ACTOR] = state.actor
        row[STAKE] = min(state.put_in)
        row[STREET] = state.street
        row[IS_LONE] = state.is_lone(game)
        rows.append(row)
    return np.array(rows, np.int32)


def with_copies(nodes: Ints, edges: Ints) -> Ints:
    """Return the graph with each of these edges leading to a lone copy of its node.

    An edge is numbered `parent * MAX_ACTIONS + action`, and leaves a lone node or an earlier copy.
    The copies are added at the end, in the order of the edges.
    """
    while len(edges):
        # Take the edges up to the first one that leaves a copy which is not made yet.
        must_wait = edges // MAX_ACTIONS >= len(nodes)
        ready = int(must_wait.argmax()) if must_wait.any() else len(edges)
        parents, actions = np.divmod(edges[:ready], MAX_ACTIONS)
        edges = edges[ready:]

        copies = nodes[nodes[parents, actions]]
        copies[:, IS_LONE] = 1
        nodes = np.concatenate([nodes, copies])
        nodes[parents, actions] = np.arange(len(nodes) - ready, len(nodes))
    return nodes
