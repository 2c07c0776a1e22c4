"""The stored solution, and what its hands are worth from any node."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from badugi_lessons._util import Hooks
from badugi_lessons.study.odds import Floats, Ints

from .buckets import SIZE
from .tree import ACTOR, COUNT, DRAWING, FOLDED, KIND, SHOWDOWN, STAKE, UNIT, WIDEST, with_copies

FILE = Path(__file__).with_name("solution.npz")
PARTS = 240  # A stored chance is a whole number of these.
FINEST = 200  # A stored value is a whole number of these to the big bet.
_FAINT = 2e-5  # A line that holds less than this part of the opponent's range is not followed.


@dataclass(frozen=True, eq=False)
class Solution:
    """A node's strategy is kept as runs of neighbouring buckets that play alike."""

    nodes: Ints
    first_run: Ints  # By node, and one more for the end.
    lengths: Ints  # By run.
    runs: Ints  # By run: its row in `mixes`.
    mixes: Floats  # By [row, action].
    dealt: Floats  # The chance of each bucket.
    draws: Floats  # By [cards drawn, bucket before, bucket after].
    waypoint: Ints  # By node: its row in `stored`, or -1.
    stored: Floats  # By [row, seat, bucket]: the worth of lines that are too slow to work out.
    exploitability: float  # In big bets per 100 deals.

    @classmethod
    def read(cls, path: Path) -> Solution:
        with np.load(path) as file:
            nodes = with_copies(file["nodes"], np.cumsum(file["edges"], dtype=np.int32))
            lengths = file["lengths"]
            ends = np.flatnonzero(np.cumsum(lengths, dtype=np.int32) % SIZE == 0)
            waypoint = np.full(len(nodes), -1, np.int32)
            waypoint[file["waypoints"]] = np.arange(len(file["waypoints"]))
            return cls(
                nodes,
                np.append(0, ends + 1),
                lengths,
                file["runs"],
                file["mixes"] / np.float32(PARTS),
                file["dealt"],
                file["draws"],
                waypoint,
                file["stored"].cumsum(axis=-1, dtype=np.float32) / FINEST,
                float(file["exploitability"]),
            )

    def policy(self, at: Ints) -> Floats:
        """The chance of each action at some nodes, by [action, node, bucket]."""
        start, sizes = self.first_run[at], self.first_run[at + 1] - self.first_run[at]
        runs = np.repeat(start + sizes - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        chances = self.mixes[self.runs[runs]].T
        return np.repeat(chances, self.lengths[runs], axis=1).reshape(WIDEST, len(at), SIZE)

    def worth(self, seat: int, at: Ints, reach: Floats) -> Floats:
        """What each bucket of `seat` wins in the whole deal, by [node, bucket], in big bets.

        `reach` is the opponent's range at each node, and the result is scaled as it is. All the
        nodes go forward together, one action at a time.
        """
        rows, total = self.nodes[at], reach.sum(axis=1, keepdims=True)
        stake = rows[:, STAKE, None] / np.float32(UNIT)
        worth = np.empty_like(reach)
        folded, shown = rows[:, KIND] == FOLDED, rows[:, KIND] == SHOWDOWN
        worth[folded] = (np.where(rows[:, ACTOR, None] == seat, -stake, stake) * total)[folded]
        met = reach[shown]
        worth[shown] = stake[shown] * (total[shown] - 2 * met.cumsum(axis=1) + met)
        known = self.waypoint[at] >= 0
        worth[known] = self.stored[self.waypoint[at[known]], seat] * total[known]
        going = ~(folded | shown | known)
        if going.any():
            worth[going] = self.playing_on(seat, at[going], reach[going])
        return worth

    def playing_on(self, seat: int, at: Ints, reach: Floats) -> Floats:
        """As `worth`, for nodes at which someone is to act."""
        rows, policy = self.nodes[at], self.policy(at)
        own = rows[:, ACTOR] == seat
        shares = np.where(own, policy.max(axis=2), np.einsum("anb,nb->an", policy, reach))
        action, line = np.nonzero((shares > _FAINT) & (np.arange(WIDEST)[:, None] < rows[:, COUNT]))
        chance, mine, after = policy[action, line], own[line], reach[line]
        cards = action * (rows[line, KIND] == DRAWING)
        after[~mine] *= chance[~mine]
        for number in range(1, WIDEST):
            drew = (cards == number) & ~mine
            after[drew] = after[drew] @ self.draws[number]
        below = self.worth(seat, rows[line, action], after)
        for number in range(1, WIDEST):
            drew = (cards == number) & mine
            below[drew] = below[drew] @ self.draws[number].T
        below[mine] *= chance[mine]
        worth = np.zeros_like(reach)
        for number in range(WIDEST):
            worth[line[action == number]] += below[action == number]
        return worth


@cache
def solution() -> Solution:
    return Solution.read(Hooks.bring(FILE))
