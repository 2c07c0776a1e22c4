"""The exact best response to a strategy: what a player wins who knows it, and forgets nothing.

It walks every line of bets and draws, 23 million of them, whichever nodes they share. It uses
none of the trainer's loops, so it is a check on them.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from badugi_lessons.study.odds import Bools, Floats, Ints
from badugi_lessons.study.solver.buckets import BUCKET_COUNT
from badugi_lessons.study.solver.graph import (
    ACTION_COUNT,
    ACTOR,
    DRAWING,
    FOLDED,
    IS_LONE,
    KIND,
    MAX_ACTIONS,
    SMALL_BLINDS_PER_BIG_BET,
    STAKE,
)

from .kernels import compiled, f32

_SAME = np.arange(BUCKET_COUNT)
_MAX_DEPTH = 40  # This is more than the actions in the longest deal.


class Game(NamedTuple):
    """The graph of a game, with the chances of its deal and its draws."""

    nodes: Ints
    dealt: Floats  # The chance of being dealt each bucket.
    draws: Floats  # [0] is by [cards, before, after], and [1] by [cards, after, before].
    # The hands may be sorted more finely than the policy sorts them. This is each one's bucket.
    bucket_of_hand: Ints

    @staticmethod
    def build(nodes: Ints, dealt: Floats, draws: Floats, bucket_of_hand: Ints = _SAME) -> "Game":
        both_ways = np.array([draws, draws.transpose(0, 2, 1)], f32)
        return Game(nodes, dealt.astype(f32), both_ways, bucket_of_hand)


@compiled
def _final_winnings(out: Floats, nodes: Ints, node: int, seat: int, opponent_reach: Floats) -> None:
    """Put in `out` what each hand of `seat` wins at a node where the deal has ended."""
    stake = f32(nodes[node, STAKE]) / f32(SMALL_BLINDS_PER_BIG_BET)
    total = opponent_reach.sum()
    if nodes[node, KIND] == FOLDED:
        out[:] = total * (-stake if nodes[node, ACTOR] == seat else stake)
        return
    better = f32(0)
    for i in range(len(out)):
        out[i] = stake * (total - f32(2) * better - opponent_reach[i])
        better += opponent_reach[i]


@compiled
def _walk(  # noqa: C901 (It runs for 23 million lines, and is kept whole for speed.)
    node: int, depth: int, seat: int, nodes: Ints, draws: Floats, policy: Floats, deviates: Bools,
    bucket_of_hand: Ints, action_values: Floats, work: Floats,
) -> None:  # fmt: skip
    """Work out what `seat` wins from a node on.

    `work[depth]` has three rows: the opponent's reach, the result, and room for working.
    """
    opponent_reach, won, scratch = work[depth, 0], work[depth, 1], work[depth, 2]
    child_reach, child_won = work[depth + 1, 0], work[depth + 1, 1]
    acts = nodes[node, ACTOR] == seat
    for i in range(len(won)):
        won[i] = -1e9 if acts and deviates[node] else 0
    for action in range(nodes[node, ACTION_COUNT]):
        child = nodes[node, action]
        draws_cards = action > 0 and nodes[node, KIND] == DRAWING
        reach = scratch if draws_cards and not acts else child_reach
        mix = policy[node, action]
        if not acts and mix.max() == 0:
            continue
        total_reach = f32(0)
        for i in range(len(won)):
            reach[i] = opponent_reach[i] * (f32(1) if acts else mix[bucket_of_hand[i]])
            total_reach += reach[i]
        if total_reach == 0:
            continue
        if draws_cards and not acts:
            np.dot(scratch, draws[0, action], child_reach)
        if nodes[child, KIND] >= FOLDED:
            _final_winnings(child_won, nodes, child, seat, child_reach)
        else:
            _walk(
                child, depth + 1, seat, nodes, draws, policy, deviates,
                bucket_of_hand, action_values, work,
            )  # fmt: skip
        value = np.dot(child_won, draws[1, action], scratch) if draws_cards and acts else child_won
        if acts and nodes[node, IS_LONE] and len(action_values):
            for i in range(len(won)):
                action_values[node, action, i] = value[i] / (total_reach + f32(1e-30))
        if acts and deviates[node]:
            for i in range(len(won)):
                won[i] = max(won[i], value[i])
        else:
            for i in range(len(won)):
                won[i] += value[i] * (mix[bucket_of_hand[i]] if acts else f32(1))


def winnings_at(
    game: Game, policy: Floats, node: int, seat: int, opponent_reach: Floats, deviates: Bools,
    action_values: Floats | None = None,
) -> Floats:  # fmt: skip
    """Return what each bucket of a seat wins from a node on.

    The seat takes its best action at the nodes where `deviates` is true, and follows the policy at
    the others.
    """
    work = np.zeros((_MAX_DEPTH, 3, len(game.dealt)), f32)
    work[0, 0] = opponent_reach
    if action_values is None:
        action_values = np.empty((0, MAX_ACTIONS, BUCKET_COUNT), f32)
    _walk(
        node,
        0,
        seat,
        game.nodes,
        game.draws,
        policy,
        deviates,
        game.bucket_of_hand,
        action_values,
        work,
    )
    return np.array(work[0, 1])


def winnings(
    game: Game, policy: Floats, deviates: Bools | bool = True, action_values: Floats | None = None
) -> list[float]:
    """Return what each seat wins against the policy, in big bets per 100 deals.

    When the seats deviate at every node, the mean of the two is the policy's exploitability.
    `action_values` is filled with what each action wins at lone nodes, by [node, action, bucket].
    """
    deviates_at = np.broadcast_to(deviates, len(game.nodes)).copy()

    def winnings_of(seat: int) -> float:
        by_bucket = winnings_at(game, policy, 0, seat, game.dealt, deviates_at, action_values)
        return 100 * float(game.dealt @ by_bucket)

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(winnings_of, (0, 1)))
