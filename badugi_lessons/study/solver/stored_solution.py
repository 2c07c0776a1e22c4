"""Reads the stored solution, and works out what each hand wins from any node.

A player's *reach* at a node is the chance that they hold each bucket and play it to that node.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from badugi_lessons._util import Hooks
from badugi_lessons.study.odds import Floats, Ints

from .graph import (
    ACTION_COUNT,
    ACTOR,
    DRAWING,
    FOLDED,
    KIND,
    MAX_ACTIONS,
    SHOWDOWN,
    SMALL_BLINDS_PER_BIG_BET,
    STAKE,
    with_copies,
)
from .packed_mixes import PackedMixes

SOLUTION_FILE = Path(__file__).with_name("solution.npz")
WINNINGS_SCALE = 200  # The file has each amount of big bets multiplied by this.
_MIN_SHARE = 2e-5  # A line that holds less of the opponent's range than this is not followed.


@dataclass(frozen=True, eq=False)
class Solution:
    """The graph of the game, and the strategy at each of its nodes."""

    nodes: Ints
    mixes: PackedMixes
    dealt: Floats  # The chance of being dealt each bucket.
    draws: Floats  # Chances, indexed by [cards drawn, bucket before, bucket after].
    stored_row: Ints  # Each node's row in `stored_winnings`, or -1 if it has none.
    stored_winnings: Floats  # Those that are too slow to work out, by [row, seat, bucket].
    # What a best response wins, in big bets per 100 deals: one that sees only buckets, and one that
    # tells all 1,092 values apart.
    exploitability: float
    exploitability_by_value: float

    @classmethod
    def read(cls, path: Path) -> Solution:
        """Read a file that `tools/solve/packing.py` wrote.

        Its edges and winnings are each the difference from the one before, which compresses better.
        """
        with np.load(path) as file:
            nodes = with_copies(file["nodes"], np.cumsum(file["edges"], dtype=np.int32))
            stored_row = np.full(len(nodes), -1, np.int32)
            stored_row[file["waypoints"]] = np.arange(len(file["waypoints"]))
            return cls(
                nodes=nodes,
                mixes=PackedMixes.of(file["lengths"], file["runs"], file["mixes"]),
                dealt=file["dealt"],
                draws=file["draws"],
                stored_row=stored_row,
                stored_winnings=file["stored"].cumsum(axis=-1, dtype=np.float32) / WINNINGS_SCALE,
                exploitability=float(file["exploitability"]),
                exploitability_by_value=float(file["exploitability_by_value"]),
            )

    def winnings(self, seat: int, node_ids: Ints, opponent_reach: Floats) -> Floats:
        """Return the big bets that a seat wins in the whole deal, indexed by [node, bucket].

        `opponent_reach` has a row for each node. The result is in proportion to that row's total.
        """
        rows = self.nodes[node_ids]
        total_reach = opponent_reach.sum(axis=1, keepdims=True)
        stake = rows[:, STAKE, None] / np.float32(SMALL_BLINDS_PER_BIG_BET)
        result = np.empty_like(opponent_reach)

        folded = rows[:, KIND] == FOLDED
        signed_stake = np.where(rows[:, ACTOR, None] == seat, -stake, stake)
        result[folded] = (signed_stake * total_reach)[folded]

        showdown = rows[:, KIND] == SHOWDOWN
        reach = opponent_reach[showdown]
        # The best bucket is first, so this is the reach of worse buckets less that of better ones.
        advantage = total_reach[showdown] - 2 * reach.cumsum(axis=1) + reach
        result[showdown] = stake[showdown] * advantage

        stored = self.stored_row[node_ids] >= 0
        stored_rows = self.stored_row[node_ids[stored]]
        result[stored] = self.stored_winnings[stored_rows, seat] * total_reach[stored]

        others = ~(folded | showdown | stored)
        if others.any():
            result[others] = self.play_on(seat, node_ids[others], opponent_reach[others])
        return result

    def play_on(self, seat: int, node_ids: Ints, opponent_reach: Floats) -> Floats:
        """Work out `winnings` at nodes where someone is to act, by following each action.

        All the nodes go forward together. A *branch* is one action at one of them.
        """
        rows = self.nodes[node_ids]
        policy = self.mixes.at_nodes(node_ids)
        seat_acts = rows[:, ACTOR] == seat
        opponent_shares = np.einsum("anb,nb->an", policy, opponent_reach)
        shares = np.where(seat_acts, policy.max(axis=2), opponent_shares)
        is_legal = np.arange(MAX_ACTIONS)[:, None] < rows[:, ACTION_COUNT]

        # From here on, each array has an entry for each branch that is worth following.
        actions, parents = np.nonzero((shares > _MIN_SHARE) & is_legal)
        chances = policy[actions, parents]
        is_own = seat_acts[parents]
        cards_drawn = actions * (rows[parents, KIND] == DRAWING)

        # The opponent's actions change their reach on the way down.
        reach = opponent_reach[parents]
        reach[~is_own] *= chances[~is_own]
        for cards in range(1, MAX_ACTIONS):
            drew = (cards_drawn == cards) & ~is_own
            reach[drew] = reach[drew] @ self.draws[cards]

        # The seat's own actions change its winnings on the way back up.
        branch_winnings = self.winnings(seat, rows[parents, actions], reach)
        for cards in range(1, MAX_ACTIONS):
            drew = (cards_drawn == cards) & is_own
            branch_winnings[drew] = branch_winnings[drew] @ self.draws[cards].T
        branch_winnings[is_own] *= chances[is_own]

        result = np.zeros_like(opponent_reach)
        for action in range(MAX_ACTIONS):
            result[parents[actions == action]] += branch_winnings[actions == action]
        return result


@cache
def solution() -> Solution:
    """Return the solution that ships with the package. It is read on first use."""
    return Solution.read(Hooks.fetch_file(SOLUTION_FILE))
