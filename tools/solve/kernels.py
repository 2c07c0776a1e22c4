"""What the loops of training have in common.

Numba compiles them all. They go through the buckets one `i` at a time, where NumPy code would use
whole arrays, because that makes no temporary array. A player's *reach* at a node is the chance that
they hold each bucket and play it to that node.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numba import njit

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import BUCKET_COUNT
from badugi_lessons.study.solver.graph import (
    ACTOR,
    FOLDED,
    KIND,
    MAX_ACTIONS,
    SMALL_BLINDS_PER_BIG_BET,
    STAKE,
)

f32 = np.float32  # Constants are wrapped in this, or Numba would work in 64 bits.
Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile a function with Numba, so that several threads can run it at once."""
    return cast(Function, njit(nogil=True, fastmath=True, error_model="numpy")(function))


class Tables(NamedTuple):
    """What training keeps for each decision, indexed by [node, action, bucket]."""

    policy: Floats
    regret: Floats
    policy_sum: Floats  # The policies so far, weighted by their reach, and more if they are recent.


@compiled
def row_sum(row: Floats) -> f32:
    total = f32(0)
    for i in range(BUCKET_COUNT):
        total += row[i]
    return total


@compiled
def final_winnings(out: Floats, nodes: Ints, node: int, seat: int, opponent_reach: Floats) -> None:
    """Put in `out` what each bucket of `seat` wins at a node where the deal has ended."""
    stake = f32(nodes[node, STAKE]) / f32(SMALL_BLINDS_PER_BIG_BET)
    total = row_sum(opponent_reach)
    if nodes[node, KIND] == FOLDED:
        won = total * (-stake if nodes[node, ACTOR] == seat else stake)
        for i in range(BUCKET_COUNT):
            out[i] = won
        return
    better = f32(0)
    for i in range(BUCKET_COUNT):
        out[i] = better
        better += opponent_reach[i]
    for i in range(BUCKET_COUNT):
        out[i] = stake * (total - f32(2) * out[i] - opponent_reach[i])


@compiled
def match_regrets(
    tables: Tables, node: int, action_count: int, gains: Floats, discount: f32
) -> None:
    """Add `gains` to a node's regrets, and play each action in proportion to its regret.

    `gains` has one row more than there can be actions. That row is used to add up the regrets.
    """
    policy, regret, _ = tables
    for i in range(BUCKET_COUNT):
        gains[MAX_ACTIONS, i] = 0
    for action in range(action_count):
        for i in range(BUCKET_COUNT):
            updated = regret[node, action, i] + gains[action, i]
            regret[node, action, i] = updated * (discount if updated > 0 else f32(0.5))
            gains[MAX_ACTIONS, i] += max(regret[node, action, i], f32(0))
    for action in range(action_count):
        for i in range(BUCKET_COUNT):
            positive_regret = gains[MAX_ACTIONS, i]
            share = max(regret[node, action, i], f32(0)) / positive_regret
            policy[node, action, i] = (
                share if positive_regret > f32(1e-30) else policy[node, action, i]
            )
