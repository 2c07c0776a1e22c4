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

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import SIZE
from badugi_lessons.study.solver.tree import (
    ACTOR,
    ALONE,
    COUNT,
    KIND,
    SHOWDOWN,
    STAKE,
    UNIT,
    WIDEST,
    with_copies,
)

from . import lone, shared
from .kernels import F, Tables
from .response import Game, winnings

# The best response is softened by this many big bets, so that it shows every line that is nearly
# as good as its best. Otherwise each copy would only send it to the next line along.
_SOFTNESS = 0.06
_GENERATIONS = 8  # The copies of one growth are made in this many batches, each a step deeper.
_CHUNK = 20_000  # Nodes at a time, where NumPy would otherwise copy a whole table.
_POOL = ThreadPoolExecutor(2)


def _each(levels: Sequence[Ints], loop: Callable[..., None], *arguments: object) -> None:
    """Run a loop on one level after another. The nodes of a level do not depend on each other."""
    for level in levels:
        batches = np.array_split(level, 8 if len(level) > 32 else 1)
        list(_POOL.map(lambda batch: loop(batch, *arguments), batches))


def chunks(size: int) -> list[slice]:
    return [slice(start, min(start + _CHUNK, size)) for start in range(0, size, _CHUNK)]


def _zeros(*shape: int) -> Floats:
    """Aligned to 64 bytes, so that no vector instruction straddles two lines of the cache."""
    spare = np.zeros(int(np.prod(shape)) + 16, F)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + len(spare) - 16].reshape(shape)


def _by_target(edges: Ints, nodes: Ints, targets: int) -> tuple[Ints, Ints]:
    """Edges sorted by the node that they lead to, and where each node's begin."""
    leads_to = nodes[:, :WIDEST].ravel()[edges]
    order = np.argsort(leads_to, kind="stable")
    return edges[order], np.searchsorted(leads_to[order], np.arange(targets + 1))


class Trainer:
    """`game` has no copies yet, and `room` is the most that it may get."""

    def __init__(self, game: Game, room: int) -> None:
        self.game = self.planted = game
        self.edges: Ints = np.zeros(0, int)  # Where the copies hang, in their order.
        self.iterations = 0
        nodes, size = game.nodes, len(game.nodes) + room
        self.tables = Tables(*(_zeros(size, WIDEST, SIZE) for _ in Tables._fields))
        real = np.arange(WIDEST) < nodes[:, COUNT, None]
        self.tables.policy[: len(nodes)] = (real / real.sum(axis=1, keepdims=True).clip(1))[
            ..., None
        ]
        self.reach, self._worth = _zeros(2, WIDEST * size, SIZE), _zeros(WIDEST * size, SIZE)
        # The joint chances are worked out afresh whenever needed, so the reply can use their room.
        room_for_both = _zeros(max(len(nodes) * SIZE, size * WIDEST), SIZE)
        self._joint = room_for_both[: len(nodes) * SIZE].reshape(-1, SIZE, SIZE)
        self.reply = room_for_both[-size * WIDEST :].reshape(size, WIDEST, SIZE)
        self._payoffs = _zeros(len(nodes), SIZE, SIZE)
        beats = np.sign(np.arange(SIZE) - np.arange(SIZE)[:, None])
        for end in np.flatnonzero(nodes[:, COUNT] == 0):
            wins = beats if nodes[end, KIND] == SHOWDOWN else 2 * nodes[end, ACTOR] - 1
            self._payoffs[end] = wins * nodes[end, STAKE] / UNIT

        sharing = (nodes[:, ALONE] == 0) & (nodes[:, COUNT] > 0)
        inner = np.flatnonzero(sharing[:, None] & real & sharing[nodes[:, :WIDEST]])
        self._inner, self._ways = _by_target(inner, nodes, len(nodes))
        parents, depth = inner // WIDEST, np.zeros(len(nodes), int)
        children = nodes[:, :WIDEST].ravel()[inner]
        while (depth[children] <= depth[parents]).any():
            np.maximum.at(depth, children, depth[parents] + 1)
        self._shared = [np.flatnonzero(sharing & (depth == n)) for n in range(depth.max() + 1)]
        self.add_copies(self.edges)

    def add_copies(self, edges: Ints) -> None:
        """Lay out the lone nodes by depth, and the *leaves*, by which a line joins shared nodes."""
        self.edges = np.append(self.edges, edges)
        self.game = self.game._replace(nodes=with_copies(self.game.nodes, edges))
        nodes = self.game.nodes
        children = nodes[:, :WIDEST]
        going = (np.arange(WIDEST) < nodes[:, COUNT, None]) & (nodes[children, COUNT] > 0)
        going &= nodes[:, ALONE, None] == 1
        lone_child = going & (nodes[children, ALONE] == 1)
        leaves = np.flatnonzero(going & ~lone_child)
        self._leaves, first = _by_target(leaves, nodes, len(self.planted.nodes))
        self._first = first + len(nodes)
        self._rows = np.where(going, children, -1)
        self._rows.ravel()[self._leaves] = len(nodes) + np.arange(len(leaves))
        self._lone = [np.array([0])]
        while len(level := children[self._lone[-1]][lone_child[self._lone[-1]]]):
            self._lone.append(np.sort(level).astype(int))

    def spread(self, seat: int, policy: Floats, tremble: float, weight: float = 0) -> Floats:
        """A seat's reach at each node, and then at each leaf. Only the lone nodes' is meant."""
        game, reach = self.game, self.reach[seat]
        reach[0] = game.dealt
        tables = self.tables._replace(policy=policy)
        fixed = game.nodes, self._rows, tables, game.draws, reach
        _each(self._lone, lone.spread, *fixed, seat, F(tremble), F(weight))
        return np.asarray(reach[: self._first[-1]])

    def iterate(self, tremble: float, explore: float | None) -> None:
        """Improve each seat in turn, against an opponent who acts at random `tremble` of the time.

        The shared nodes cost as much as all the rest, and are trained only if `explore` is given.
        It is how much random play of the seat's own counts toward the lines that reach them.
        """
        self.iterations += 1
        (nodes, _, draws), tables, now = self.game, self.tables, self.iterations
        weight, fade = F((now / 100) ** 3), F(now**1.5 / (now**1.5 + 1))
        for seat in (0, 1):
            other = self.reach[1 - seat]
            self.spread(1 - seat, tables.policy, tremble, float(weight))
            if explore is not None:
                self.spread(seat, tables.policy, explore)
                trembles = np.where([seat == 0, seat == 1], explore, tremble).astype(F)
                ways_in = self._first, self._ways, self._inner
                ranges = self.reach, self._joint
                _each(
                    self._shared,
                    shared.join,
                    nodes,
                    *ways_in,
                    tables.policy,
                    draws,
                    *ranges,
                    trembles,
                )
                trembles[seat] = 0
                fixed = nodes, tables, draws, self._joint, self._payoffs
                _each(self._shared[::-1], shared.pay, *fixed, seat, trembles, weight, fade)
            every = [np.concatenate(self._shared)]
            _each(every, shared.cross, self._first, self._payoffs, other, self._worth, seat)
            fixed_too = nodes, self._rows, tables, draws, other, self._worth
            _each(self._lone[::-1], lone.gather, *fixed_too, seat, F(tremble), fade)

    @contextmanager
    def average(self) -> Iterator[Floats]:
        """The average strategy, which is the one that converges. It borrows the totals' table."""
        policy, _, total = self.tables
        size = len(self.game.nodes)
        sums = total[:size].sum(axis=1, keepdims=True)
        for part in chunks(size):
            met = sums[part] > 1e-30
            total[part] = np.where(met, total[part] / np.where(met, sums[part], 1), policy[part])
        yield total
        total[:size] *= sums
        total[size : len(self.game.nodes)] = 0

    def respond(self, policy: Floats) -> float:
        """The exploitability of a policy. It leaves the softened best response in `reply`."""
        nodes = self.game.nodes
        self.reply[: len(nodes)] = -1e3
        wins = winnings(self.game, policy, values=self.reply)
        for part in chunks(len(nodes)):
            liking = np.exp(
                (self.reply[part] - self.reply[part].max(axis=1, keepdims=True)) / _SOFTNESS
            )
            self.reply[part] = liking / liking.sum(axis=1, keepdims=True)
        return sum(wins) / 2

    def grow(self, average: Floats, copies: int) -> None:
        """After `respond`: copy the nodes at the leaves that the reply most often reaches."""
        for _ in range(_GENERATIONS):
            nodes, at = self.game.nodes, len(self.game.nodes)
            replying = [self.spread(seat, self.reply, 0)[at:].sum(axis=1) for seat in (0, 1)]
            playing = [self.spread(seat, average, 0.002)[at:].sum(axis=1) for seat in (0, 1)]
            traffic = replying[0] * playing[1] + replying[1] * playing[0]
            chosen = np.argsort(-traffic)[: min(copies // _GENERATIONS, (len(traffic) + 1) // 2)]
            edges, new = self._leaves[chosen], slice(at, at + len(chosen))
            originals = nodes[:, :WIDEST].ravel()[edges]
            # A copy starts as its original, with a big bet of regret to keep it from lurching.
            self.tables.policy[new] = average[new] = average[originals]
            met = np.choose(1 - nodes[originals, ACTOR], [mass[chosen] for mass in playing])
            self.tables.regret[new] = average[new] * met[:, None, None]
            self.reply[new] = 0.9 * average[new] + 0.1 / nodes[originals, COUNT, None, None]
            self.add_copies(edges)

    def save(self, path: Path) -> None:
        """Keep all that `resume` needs. An interruption leaves the last copy whole."""
        size, draft = len(self.game.nodes), path.with_suffix(".part.npz")
        tables = (table[:size] for table in self.tables)
        np.savez(draft, *tables, edges=self.edges, iterations=self.iterations)
        draft.replace(path)

    def resume(self, path: Path) -> None:
        """The next iteration has to train the shared nodes, whose payoffs are not kept."""
        with np.load(path) as saved:
            self.iterations = int(saved["iterations"])
            self.add_copies(saved["edges"])
            for number, table in enumerate(self.tables):
                table[: len(self.game.nodes)] = saved[f"arr_{number}"]
