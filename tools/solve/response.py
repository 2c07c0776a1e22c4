"""The exact best response to a strategy: what a player wins who knows it, and forgets nothing.

It walks every line of bets and draws, 23 million of them, whichever nodes they share. It uses
none of the trainer's loops, so it is a check on them.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from badugi_lessons.study.odds import Bools, Floats, Ints
from badugi_lessons.study.solver.buckets import SIZE
from badugi_lessons.study.solver.tree import ACTOR, ALONE, COUNT, DRAWING, FOLDED, KIND, WIDEST

from .kernels import F, compiled, settle, total_of

_DEEPEST = 40  # Actions in a deal, with room to spare.


class Game(NamedTuple):
    nodes: Ints
    dealt: Floats
    draws: Floats  # [0] is by [cards, before, after], and [1] by [cards, after, before].

    @staticmethod
    def of(nodes: Ints, dealt: Floats, draws: Floats) -> "Game":
        return Game(nodes, dealt.astype(F), np.array([draws, draws.transpose(0, 2, 1)], F))


@compiled
def _walk(
    node: int, depth: int, seat: int, nodes: Ints, draws: Floats, policy: Floats, free: Bools,
    values: Floats, work: Floats,
) -> None:  # fmt: skip
    """From the other seat's reach in `work[depth, 0]`, put what `seat` wins in `work[depth, 1]`."""
    other, worth, spare = work[depth, 0], work[depth, 1], work[depth, 2]
    below, after = work[depth + 1, 0], work[depth + 1, 1]
    acts = nodes[node, ACTOR] == seat
    for i in range(SIZE):
        worth[i] = -1e9 if acts and free[node] else 0
    for action in range(nodes[node, COUNT]):
        child, drawn = nodes[node, action], action > 0 and nodes[node, KIND] == DRAWING
        reach = spare if drawn and not acts else below
        for i in range(SIZE):
            reach[i] = other[i] * (F(1) if acts else policy[node, action, i])
        if total_of(reach) == 0:
            continue
        if drawn and not acts:
            np.dot(spare, draws[0, action], below)
        if nodes[child, KIND] >= FOLDED:
            settle(after, nodes, child, seat, below)
        else:
            _walk(child, depth + 1, seat, nodes, draws, policy, free, values, work)
        value = np.dot(after, draws[1, action], spare) if drawn and acts else after
        if acts and nodes[node, ALONE] and len(values):
            mass = total_of(other) + F(1e-30)
            for i in range(SIZE):
                values[node, action, i] = value[i] / mass
        if acts and free[node]:
            for i in range(SIZE):
                worth[i] = max(worth[i], value[i])
        else:
            for i in range(SIZE):
                worth[i] += value[i] * (policy[node, action, i] if acts else F(1))


def worth_at(
    game: Game, policy: Floats, node: int, seat: int, other: Floats, free: Bools,
    values: Floats | None = None,
) -> Floats:  # fmt: skip
    """What each bucket wins from a node, choosing at the `free` nodes and else by the policy."""
    work = np.zeros((_DEEPEST, 3, SIZE), F)
    work[0, 0] = other
    values = np.empty((0, WIDEST, SIZE), F) if values is None else values
    _walk(node, 0, seat, game.nodes, game.draws, policy, free, values, work)
    return np.array(work[0, 1])


def winnings(
    game: Game, policy: Floats, free: Bools | bool = True, values: Floats | None = None
) -> list[float]:
    """What each seat wins against the policy, in big bets per 100 deals.

    When every node is `free`, the mean of the two is the policy's exploitability. `values` is
    filled with what each action is worth at the lone nodes, by [node, action, bucket].
    """
    chooses = np.broadcast_to(free, len(game.nodes)).copy()

    def wins(seat: int) -> float:
        return 100 * float(
            game.dealt @ worth_at(game, policy, 0, seat, game.dealt, chooses, values)
        )

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(wins, (0, 1)))
