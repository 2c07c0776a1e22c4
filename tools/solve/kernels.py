"""What the loops of training and of the best response have in common. Numba compiles them all."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numba import njit

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import SIZE
from badugi_lessons.study.solver.tree import ACTOR, FOLDED, KIND, STAKE, UNIT, WIDEST

F = np.float32
Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    return cast(Function, njit(nogil=True, fastmath=True, error_model="numpy")(function))


class Tables(NamedTuple):
    """By [node, action, bucket]."""

    policy: Floats
    regret: Floats
    total: Floats  # Of the policies so far, each weighted by its reach and its lateness.


@compiled
def total_of(row: Floats) -> F:
    total = F(0)
    for i in range(SIZE):
        total += row[i]
    return total


@compiled
def settle(out: Floats, nodes: Ints, node: int, seat: int, other: Floats) -> None:
    """What each bucket of `seat` wins at the end of a deal, against the reach of the other."""
    stake, total = F(nodes[node, STAKE]) / F(UNIT), total_of(other)
    if nodes[node, KIND] == FOLDED:
        won = total * (-stake if nodes[node, ACTOR] == seat else stake)
        for i in range(SIZE):
            out[i] = won
        return
    better = F(0)
    for i in range(SIZE):
        out[i] = better
        better += other[i]
    for i in range(SIZE):
        out[i] = stake * (total - F(2) * out[i] - other[i])


@compiled
def match(tables: Tables, node: int, count: int, gains: Floats, fade: F) -> None:
    """Discounted regret matching: play each action as much as not playing it is regretted."""
    policy, regret, _ = tables
    for i in range(SIZE):
        gains[WIDEST, i] = 0
    for action in range(count):
        for i in range(SIZE):
            now = regret[node, action, i] + gains[action, i]
            regret[node, action, i] = now * (fade if now > 0 else F(0.5))
            gains[WIDEST, i] += max(regret[node, action, i], F(0))
    for action in range(count):
        for i in range(SIZE):
            whole = gains[WIDEST, i]
            share = max(regret[node, action, i], F(0)) / whole
            policy[node, action, i] = share if whole > F(1e-30) else policy[node, action, i]
