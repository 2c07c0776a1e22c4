"""Reads the stored strategy, and finds the node that plays each point of a deal.

Most nodes stand for a situation (see `situations.py`). A common choice at a node has a *child* of
its own, so the commonest lines are remembered exactly.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from badugi_lessons._util import Hooks
from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver import MAX_ACTIONS, PackedMixes

from .situations import ROUGH_COUNT, situations
from .table_state import Number, TableState

STRATEGY_FILE = Path(__file__).with_name("strategy.npz")
# Node 0 only checks, calls or stands pat. It plays any situation that training never met.
NO_NODE = 0


@dataclass(frozen=True, eq=False)
class Strategy:
    """The nodes of the strategy, and how each bucket plays at them."""

    situations: Ints  # In rising order. Each one's node is its index.
    child: Ints  # By [node, choice]. It is NO_NODE where the choice has no child.
    mixes: PackedMixes
    dealt: Floats  # The chance of being dealt each bucket.
    draws: Floats  # Chances, indexed by [cards drawn, bucket before, bucket after].

    @classmethod
    def read(cls, path: Path) -> Strategy:
        """Read a file that `tools/train/packing.py` wrote.

        Each situation is stored as its difference from the one before. The root comes after their
        nodes, and then come the children, in the order of the choices that lead to them.
        """
        with np.load(path) as file:
            all_situations = np.cumsum(file["situations"], dtype=np.int64)
            has_child = np.unpackbits(file["has_child"][:, None], axis=1, count=MAX_ACTIONS)
            numbers = len(all_situations) + np.cumsum(has_child, dtype=np.int32)
            high_bytes, low_bytes = file["run_bytes"].astype(np.uint16)
            return cls(
                situations=all_situations,
                child=has_child * numbers.reshape(has_child.shape),
                mixes=PackedMixes.of(file["lengths"], 256 * high_bytes + low_bytes, file["mixes"]),
                dealt=file["dealt"],
                draws=file["draws"],
            )

    @property
    def root(self) -> int:
        """The node of the first decision at eight seats."""
        return len(self.situations)

    def is_rough(self, node: int) -> bool:
        """Return whether a node knows only the rough situation, or nothing at all."""
        return node < self.root and bool(self.situations[node] < ROUGH_COUNT)

    def next_node(self, node: Number, choice: Number, state: TableState) -> Number:
        """Return the node for `state`, which a choice at `node` has led to."""
        child = self.child[node, choice]
        if np.all(child):
            return child
        rough, detailed = map(self._node_of, situations(state))
        return np.where(child != NO_NODE, child, np.where(detailed != NO_NODE, detailed, rough))

    def _node_of(self, situation: Number) -> Number:
        index = np.searchsorted(self.situations[:-1], situation)
        return np.where(self.situations[index] == situation, index, NO_NODE)


@cache
def stored_strategy() -> Strategy:
    """Return the strategy that ships with the package. It is read on first use."""
    return Strategy.read(Hooks.fetch_file(STRATEGY_FILE))
