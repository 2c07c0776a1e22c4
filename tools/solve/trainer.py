"""Discounted counterfactual regret minimisation, with no sampling, on a graph that grows.

Shared nodes alone stall at an exploitability near 20 big bets per 100: a best response steers
into lines in which the ranges are unlike those that the shared strategy suits. So `grow` asks the
best response which lines it likes, and gives those nodes of their own.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from badugi_lessons.study.odds import Bools, Floats, Ints
from badugi_lessons.study.solver.buckets import BUCKET_COUNT
from badugi_lessons.study.solver.graph import (
    ACTION_COUNT,
    ACTOR,
    IS_LONE,
    KIND,
    MAX_ACTIONS,
    SHOWDOWN,
    SMALL_BLINDS_PER_BIG_BET,
    STAKE,
    with_copies,
)

from . import lone_nodes, shared_nodes
from .best_response import Game, winnings
from .kernels import Tables, f32

# The best response is softened by this many big bets, so that it shows every line that is nearly
# as good as its best. Otherwise each copy would only send it to the next line along.
_SOFTNESS = 0.06
_GENERATIONS = 8  # The copies of one growth are made in this many batches, each a step deeper.
_CHUNK_SIZE = 20_000  # Nodes are taken this many at a time, where NumPy would copy a whole table.
_CACHE_LINE_BYTES = 64
_POOL = ThreadPoolExecutor(2)


def _run_by_level(levels: Sequence[Ints], kernel: Callable[..., None], **arguments: object) -> None:
    """Run a kernel on one level after another. A level's nodes do not depend on each other."""
    for level in levels:
        batches = np.array_split(level, 8 if len(level) > 32 else 1)
        list(_POOL.map(lambda batch: kernel(batch, **arguments), batches))


def chunks(size: int) -> list[slice]:
    return [slice(start, min(start + _CHUNK_SIZE, size)) for start in range(0, size, _CHUNK_SIZE)]


def aligned_zeros(*shape: int) -> Floats:
    """Return zeros that start on a cache line, so that no vector instruction straddles two."""
    size = int(np.prod(shape))
    item_bytes = np.dtype(f32).itemsize
    padded = np.zeros(size + _CACHE_LINE_BYTES // item_bytes, f32)
    start = (-padded.ctypes.data % _CACHE_LINE_BYTES) // item_bytes
    return padded[start : start + size].reshape(shape)


def _legal_actions(nodes: Ints) -> Bools:
    """Return whether each action exists, indexed by [node, action]."""
    is_legal: Bools = np.arange(MAX_ACTIONS) < nodes[:, ACTION_COUNT, None]
    return is_legal


def _targets(edges: Ints, nodes: Ints) -> Ints:
    """Return the node that each edge leads to."""
    return nodes[:, :MAX_ACTIONS].ravel()[edges]


def _sort_by_target(edges: Ints, nodes: Ints, node_count: int) -> tuple[Ints, Ints]:
    """Return edges sorted by the node that they lead to, and the index of each node's first."""
    targets = _targets(edges, nodes)
    order = np.argsort(targets, kind="stable")
    return edges[order], np.searchsorted(targets[order], np.arange(node_count + 1))


def _final_payoffs(nodes: Ints) -> Floats:
    """Return a matrix of seat 0's payoffs for each node, filled in where the deal has ended."""
    payoffs = aligned_zeros(len(nodes), BUCKET_COUNT, BUCKET_COUNT)
    showdown_signs = np.sign(np.arange(BUCKET_COUNT) - np.arange(BUCKET_COUNT)[:, None])
    for end in np.flatnonzero(nodes[:, ACTION_COUNT] == 0):
        fold_sign = 1 if nodes[end, ACTOR] == 1 else -1
        sign = showdown_signs if nodes[end, KIND] == SHOWDOWN else fold_sign
        payoffs[end] = sign * nodes[end, STAKE] / SMALL_BLINDS_PER_BIG_BET
    return payoffs


class Trainer:
    """Trains both seats' strategies for a game, which has no copies to begin with.

    A *leaf* is an edge by which a lone line joins the shared nodes. The arrays of reach and
    winnings have a row for each node, and then one for each leaf.
    """

    def __init__(self, game: Game, max_copies: int) -> None:
        self.game = self.initial_game = game
        self.edges: Ints = np.zeros(0, int)  # The edge that leads to each copy, in their order.
        self.iterations = 0

        nodes = game.nodes
        max_nodes = len(nodes) + max_copies
        self.tables = Tables(
            policy=aligned_zeros(max_nodes, MAX_ACTIONS, BUCKET_COUNT),
            regret=aligned_zeros(max_nodes, MAX_ACTIONS, BUCKET_COUNT),
            policy_sum=aligned_zeros(max_nodes, MAX_ACTIONS, BUCKET_COUNT),
        )
        is_legal = _legal_actions(nodes)
        uniform = is_legal / is_legal.sum(axis=1, keepdims=True).clip(1)
        self.tables.policy[: len(nodes)] = uniform[..., None]

        self.reach = aligned_zeros(2, MAX_ACTIONS * max_nodes, BUCKET_COUNT)
        self._winnings = aligned_zeros(MAX_ACTIONS * max_nodes, BUCKET_COUNT)
        # The joint chances are worked out afresh whenever needed, so the reply can use their room.
        memory = aligned_zeros(
            max(len(nodes) * BUCKET_COUNT, max_nodes * MAX_ACTIONS), BUCKET_COUNT
        )
        self._joint = memory[: len(nodes) * BUCKET_COUNT].reshape(-1, BUCKET_COUNT, BUCKET_COUNT)
        self.reply = memory[-max_nodes * MAX_ACTIONS :].reshape(
            max_nodes, MAX_ACTIONS, BUCKET_COUNT
        )
        self._payoffs = _final_payoffs(nodes)

        self._lay_out_shared_nodes()
        self._lay_out_lone_nodes()

    def _lay_out_shared_nodes(self) -> None:
        """Find the edges between shared nodes, and sort those nodes into levels by depth."""
        nodes = self.initial_game.nodes
        is_shared = (nodes[:, IS_LONE] == 0) & (nodes[:, ACTION_COUNT] > 0)
        to_shared = is_shared[nodes[:, :MAX_ACTIONS]]
        edges = np.flatnonzero(is_shared[:, None] & _legal_actions(nodes) & to_shared)
        self._shared_edges, self._first_shared_edge = _sort_by_target(edges, nodes, len(nodes))

        parents, children = edges // MAX_ACTIONS, _targets(edges, nodes)
        depths = np.zeros(len(nodes), int)
        while (depths[children] <= depths[parents]).any():
            np.maximum.at(depths, children, depths[parents] + 1)
        self._shared_levels = [
            np.flatnonzero(is_shared & (depths == depth)) for depth in range(depths.max() + 1)
        ]

    def _lay_out_lone_nodes(self) -> None:
        """Give each leaf its row, and sort the lone nodes into levels by depth."""
        nodes = self.game.nodes
        children = nodes[:, :MAX_ACTIONS]
        goes_on = _legal_actions(nodes) & (nodes[children, ACTION_COUNT] > 0)
        goes_on &= nodes[:, IS_LONE, None] == 1
        stays_lone = goes_on & (nodes[children, IS_LONE] == 1)

        leaves = np.flatnonzero(goes_on & ~stays_lone)
        self._leaves, first_leaf = _sort_by_target(leaves, nodes, len(self.initial_game.nodes))
        self._first_leaf_row = first_leaf + len(nodes)
        self._child_rows = np.where(goes_on, children, -1)
        self._child_rows.ravel()[self._leaves] = len(nodes) + np.arange(len(leaves))

        self._lone_levels: list[Ints] = []
        level: Ints = np.array([0])
        while len(level):
            self._lone_levels.append(level)
            level = np.sort(children[level][stays_lone[level]]).astype(int)

    def add_copies(self, edges: Ints) -> None:
        """Give each of these leaves a lone copy of the shared node that it leads to."""
        self.edges = np.append(self.edges, edges)
        self.game = self.game._replace(nodes=with_copies(self.game.nodes, edges))
        self._lay_out_lone_nodes()

    def compute_reach(self, seat: int, policy: Floats, tremble: float, weight: float = 0) -> Floats:
        """Return a seat's reach at each node and leaf. The rows of shared nodes mean nothing.

        With a `weight`, the seat's play is also added to the policy sum.
        """
        reach = self.reach[seat]
        reach[0] = self.game.dealt
        _run_by_level(
            self._lone_levels,
            lone_nodes.pass_reach_down,
            nodes=self.game.nodes,
            child_rows=self._child_rows,
            tables=self.tables._replace(policy=policy),
            draws=self.game.draws,
            reach=reach,
            seat=seat,
            tremble=f32(tremble),
            weight=f32(weight),
        )
        return np.asarray(reach[: self._first_leaf_row[-1]])

    def iterate(self, tremble: float, explore: float | None) -> None:
        """Improve each seat in turn, against an opponent who acts at random `tremble` of the time.

        The shared nodes cost as much as all the rest, and are trained only if `explore` is given.
        It is how much random play of the seat's own counts toward the lines that reach them.
        """
        self.iterations += 1
        # Early iterations are played badly, so their regrets fade and their play counts for little.
        weight = f32((self.iterations / 100) ** 3)
        discount = f32(self.iterations**1.5 / (self.iterations**1.5 + 1))
        for seat in (0, 1):
            self.compute_reach(1 - seat, self.tables.policy, tremble, float(weight))
            if explore is not None:
                self._train_shared_nodes(seat, tremble, explore, weight, discount)
            self._train_lone_nodes(seat, tremble, discount)

    def _train_shared_nodes(
        self, seat: int, tremble: float, explore: float, weight: f32, discount: f32
    ) -> None:
        self.compute_reach(seat, self.tables.policy, tremble=explore)
        trembles = np.full(2, tremble, f32)
        trembles[seat] = explore
        _run_by_level(
            self._shared_levels,
            shared_nodes.add_up_joint_chances,
            nodes=self.game.nodes,
            first_row=self._first_leaf_row,
            first_edge=self._first_shared_edge,
            edges=self._shared_edges,
            policy=self.tables.policy,
            draws=self.game.draws,
            reach=self.reach,
            joint=self._joint,
            trembles=trembles,
        )
        trembles[seat] = 0
        _run_by_level(
            self._shared_levels[::-1],
            shared_nodes.update_payoffs,
            nodes=self.game.nodes,
            tables=self.tables,
            draws=self.game.draws,
            joint=self._joint,
            payoffs=self._payoffs,
            seat=seat,
            trembles=trembles,
            weight=weight,
            discount=discount,
        )

    def _train_lone_nodes(self, seat: int, tremble: float, discount: f32) -> None:
        opponent_reach = self.reach[1 - seat]
        _run_by_level(
            [np.concatenate(self._shared_levels)],
            shared_nodes.pass_winnings_to_lines,
            first_row=self._first_leaf_row,
            payoffs=self._payoffs,
            reach=opponent_reach,
            winnings=self._winnings,
            seat=seat,
        )
        _run_by_level(
            self._lone_levels[::-1],
            lone_nodes.pass_winnings_up,
            nodes=self.game.nodes,
            child_rows=self._child_rows,
            tables=self.tables,
            draws=self.game.draws,
            reach=opponent_reach,
            winnings=self._winnings,
            seat=seat,
            tremble=f32(tremble),
            discount=discount,
        )

    @contextmanager
    def average(self) -> Iterator[Floats]:
        """Lend the average strategy, which is the one that converges.

        To save memory, the policy sum is turned into the average, and turned back afterwards.
        """
        policy, table = self.tables.policy, self.tables.policy_sum
        size = len(self.game.nodes)
        sums = table[:size].sum(axis=1, keepdims=True)
        for chunk in chunks(size):
            reached = sums[chunk] > 1e-30
            divisors = np.where(reached, sums[chunk], 1)
            table[chunk] = np.where(reached, table[chunk] / divisors, policy[chunk])
        yield table
        table[:size] *= sums
        table[size : len(self.game.nodes)] = 0  # These are the copies that were made meanwhile.

    def respond(self, policy: Floats) -> float:
        """Return a policy's exploitability, and leave the softened best response in `reply`."""
        size = len(self.game.nodes)
        self.reply[:size] = -1e3
        best_winnings = winnings(self.game, policy, action_values=self.reply)
        for chunk in chunks(size):
            values = self.reply[chunk]
            weights = np.exp((values - values.max(axis=1, keepdims=True)) / _SOFTNESS)
            self.reply[chunk] = weights / weights.sum(axis=1, keepdims=True)
        return sum(best_winnings) / 2

    def grow(self, average: Floats, copies: int) -> None:
        """Copy the nodes at the leaves that the reply most often reaches. Call `respond` first."""
        for _ in range(_GENERATIONS):
            nodes = self.game.nodes
            reply_reach = self._reach_at_leaves(self.reply, tremble=0)
            average_reach = self._reach_at_leaves(average, tremble=0.002)
            traffic = reply_reach[0] * average_reach[1] + reply_reach[1] * average_reach[0]
            chosen = np.argsort(-traffic)[: min(copies // _GENERATIONS, (len(traffic) + 1) // 2)]
            edges = self._leaves[chosen]
            originals = _targets(edges, nodes)

            # A copy starts as its original, with a big bet of regret to keep it from lurching.
            new = slice(len(nodes), len(nodes) + len(chosen))
            self.tables.policy[new] = average[new] = average[originals]
            opponent_reach = average_reach[1 - nodes[originals, ACTOR], chosen]
            self.tables.regret[new] = average[new] * opponent_reach[:, None, None]
            self.reply[new] = 0.9 * average[new] + 0.1 / nodes[originals, ACTION_COUNT, None, None]
            self.add_copies(edges)

    def _reach_at_leaves(self, policy: Floats, tremble: float) -> Floats:
        """Return the reach of a seat's whole range, indexed by [seat, leaf]."""
        leaves = slice(len(self.game.nodes), None)
        return np.array(
            [self.compute_reach(seat, policy, tremble)[leaves].sum(axis=1) for seat in (0, 1)]
        )

    def save(self, path: Path) -> None:
        """Write all that `resume` needs. An interruption leaves the last file whole."""
        draft = path.with_suffix(".part.npz")
        tables = (table[: len(self.game.nodes)] for table in self.tables)
        np.savez(draft, *tables, edges=self.edges, iterations=self.iterations)
        draft.replace(path)

    def resume(self, path: Path) -> None:
        """Carry on from a file that `save` wrote.

        The next iteration has to train the shared nodes, because their payoffs are not in the file.
        """
        with np.load(path) as saved:
            self.iterations = int(saved["iterations"])
            self.add_copies(saved["edges"])
            for index, table in enumerate(self.tables):
                table[: len(self.game.nodes)] = saved[f"arr_{index}"]
