"""Training at shared nodes. Each loop takes a batch of nodes at one depth.

Many lines lead to a shared node, so it needs the `joint` chance of both hands: a matrix by
[seat 0's bucket, seat 1's]. Its `payoffs` have the same shape, and are big bets for seat 0.
The lone lines that join a node have the rows from `first_row[node]` to `first_row[node + 1]`.
"""

import numpy as np

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import BUCKET_COUNT
from badugi_lessons.study.solver.graph import ACTION_COUNT, ACTOR, DRAWING, KIND, MAX_ACTIONS

from .kernels import Tables, compiled, f32, match_regrets


@compiled
def pass_winnings_to_lines(
    batch: Ints, first_row: Ints, payoffs: Floats, reach: Floats, winnings: Floats, seat: int
) -> None:
    """Work out what `seat` wins on each lone line that joins these shared nodes."""
    for node in batch:
        start, end = first_row[node], first_row[node + 1]
        if start < end and seat == 1:
            np.dot(reach[start:end], payoffs[node], winnings[start:end])
            winnings[start:end] *= f32(-1)
        elif start < end:
            np.dot(reach[start:end], payoffs[node].T, winnings[start:end])


@compiled
def _apply_draw(
    out: Floats, matrix: Floats, draws: Floats, actor: int, cards: int, backwards: int
) -> None:
    """Put in `out` a joint chance after a draw or, going `backwards`, the payoffs before it."""
    if actor == 1:
        np.dot(matrix, draws[backwards, cards], out)
    else:
        np.dot(draws[1 - backwards, cards], matrix, out)


@compiled
def _add_scaled(out: Floats, matrix: Floats, mix: Floats, actor: int) -> None:
    """Add a matrix to `out`, with each of the actor's buckets scaled by `mix`."""
    for i in range(BUCKET_COUNT):
        if actor == 1:
            for j in range(BUCKET_COUNT):
                out[i, j] += matrix[i, j] * mix[j]
        else:
            scale = mix[i]
            for j in range(BUCKET_COUNT):
                out[i, j] += matrix[i, j] * scale


@compiled
def _winnings_by_bucket(out: Floats, joint: Floats, payoffs: Floats, actor: int) -> None:
    """Put in `out` what each of the actor's buckets wins against all the opponent's."""
    out[:] = 0
    for i in range(BUCKET_COUNT):
        if actor == 1:
            for j in range(BUCKET_COUNT):
                out[j] -= joint[i, j] * payoffs[i, j]
        else:
            total = f32(0)
            for j in range(BUCKET_COUNT):
                total += joint[i, j] * payoffs[i, j]
            out[i] = total


@compiled
def add_up_joint_chances(
    batch: Ints, nodes: Ints, first_row: Ints, first_edge: Ints, edges: Ints, policy: Floats,
    draws: Floats, reach: Floats, joint: Floats, trembles: Floats,
) -> None:  # fmt: skip
    """Add up the joint chances at shared nodes, from lone lines and from other shared nodes."""
    before, after = (
        np.empty((BUCKET_COUNT, BUCKET_COUNT), f32),
        np.empty((BUCKET_COUNT, BUCKET_COUNT), f32),
    )
    for node in batch:
        start, end = first_row[node], first_row[node + 1]
        joint[node] = 0
        if start < end:
            np.dot(reach[0, start:end].T, reach[1, start:end], joint[node])
        for edge in edges[first_edge[node] : first_edge[node + 1]]:
            parent, action = divmod(edge, MAX_ACTIONS)
            actor = nodes[parent, ACTOR]
            tremble = trembles[actor]
            mix = policy[parent, action] * (f32(1) - tremble) + tremble / f32(
                nodes[parent, ACTION_COUNT]
            )
            if action > 0 and nodes[parent, KIND] == DRAWING:
                before[:] = 0
                _add_scaled(before, joint[parent], mix, actor)
                _apply_draw(after, before, draws, actor, action, backwards=0)
                joint[node] += after
            else:
                _add_scaled(joint[node], joint[parent], mix, actor)


@compiled
def update_payoffs(
    batch: Ints, nodes: Ints, tables: Tables, draws: Floats, joint: Floats, payoffs: Floats,
    seat: int, trembles: Floats, weight: f32, discount: f32,
) -> None:  # fmt: skip
    """Work out the payoffs at shared nodes, after improving the play of `seat` there."""
    policy = tables.policy
    drawn = np.empty((MAX_ACTIONS, BUCKET_COUNT, BUCKET_COUNT), f32)
    gains = np.empty((MAX_ACTIONS + 1, BUCKET_COUNT), f32)
    for node in batch:
        actor, action_count = nodes[node, ACTOR], nodes[node, ACTION_COUNT]
        payoffs[node] = 0
        for action in range(action_count):
            after = payoffs[nodes[node, action]]
            if action > 0 and nodes[node, KIND] == DRAWING:
                _apply_draw(drawn[action], after, draws, actor, action, backwards=1)
                after = drawn[action]
            tremble = trembles[actor]
            mix = policy[node, action] * (f32(1) - tremble) + tremble / f32(action_count)
            _add_scaled(payoffs[node], after, mix, actor)
            if actor == seat:
                _winnings_by_bucket(gains[action], joint[node], after, actor)
        if actor == seat:
            average = (gains[:action_count] * policy[node, :action_count]).sum(axis=0)
            gains[:action_count] -= average
            tables.policy_sum[node, :action_count] += weight * policy[node, :action_count]
            match_regrets(tables, node, action_count, gains, discount)
