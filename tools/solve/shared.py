"""Training at shared nodes. Each loop takes a batch of nodes at one depth.

Many lines lead to a shared node, so it needs the `joint` chance of both hands: a matrix by
[seat 0's bucket, seat 1's]. Its `payoffs` have the same shape, and are big bets for seat 0.
The lone lines that join a node have the rows from `first[node]` to `first[node + 1]`.
"""

import numpy as np

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import SIZE
from badugi_lessons.study.solver.tree import ACTOR, COUNT, DRAWING, KIND, WIDEST

from .kernels import F, Tables, compiled, match


@compiled
def cross(
    batch: Ints, first: Ints, payoffs: Floats, reach: Floats, worth: Floats, seat: int
) -> None:
    """What `seat` wins on each line that joins these shared nodes."""
    for node in batch:
        start, end = first[node], first[node + 1]
        if start < end and seat:
            np.dot(reach[start:end], payoffs[node], worth[start:end])
            worth[start:end] *= F(-1)
        elif start < end:
            np.dot(reach[start:end], payoffs[node].T, worth[start:end])


@compiled
def _drawn(out: Floats, matrix: Floats, draws: Floats, actor: int, cards: int, back: int) -> None:
    """A joint chance after the actor's draw or, going `back`, payoffs before it."""
    if actor:
        np.dot(matrix, draws[back, cards], out)
    else:
        np.dot(draws[1 - back, cards], matrix, out)


@compiled
def _add(out: Floats, matrix: Floats, mix: Floats, actor: int) -> None:
    """Add a matrix, with each of the actor's buckets scaled by `mix`."""
    for i in range(SIZE):
        if actor:
            for j in range(SIZE):
                out[i, j] += matrix[i, j] * mix[j]
        else:
            scale = mix[i]
            for j in range(SIZE):
                out[i, j] += matrix[i, j] * scale


@compiled
def _by_bucket(out: Floats, joint: Floats, payoffs: Floats, actor: int) -> None:
    """What each of the actor's buckets wins in all."""
    out[:] = 0
    for i in range(SIZE):
        if actor:
            for j in range(SIZE):
                out[j] -= joint[i, j] * payoffs[i, j]
        else:
            total = F(0)
            for j in range(SIZE):
                total += joint[i, j] * payoffs[i, j]
            out[i] = total


@compiled
def join(
    batch: Ints, nodes: Ints, first: Ints, ways: Ints, edges: Ints, policy: Floats, draws: Floats,
    reach: Floats, joint: Floats, trembles: Floats,
) -> None:  # fmt: skip
    """Add up the joint chances at shared nodes, from lone lines and from other shared nodes."""
    before, after = np.empty((SIZE, SIZE), F), np.empty((SIZE, SIZE), F)
    for node in batch:
        start, end = first[node], first[node + 1]
        joint[node] = 0
        if start < end:
            np.dot(reach[0, start:end].T, reach[1, start:end], joint[node])
        for edge in edges[ways[node] : ways[node + 1]]:
            parent, action = divmod(edge, WIDEST)
            actor = nodes[parent, ACTOR]
            slip = trembles[actor]
            mix = policy[parent, action] * (F(1) - slip) + slip / F(nodes[parent, COUNT])
            if action and nodes[parent, KIND] == DRAWING:
                before[:] = 0
                _add(before, joint[parent], mix, actor)
                _drawn(after, before, draws, actor, action, 0)
                joint[node] += after
            else:
                _add(joint[node], joint[parent], mix, actor)


@compiled
def pay(
    batch: Ints, nodes: Ints, tables: Tables, draws: Floats, joint: Floats, payoffs: Floats,
    seat: int, trembles: Floats, weight: F, fade: F,
) -> None:  # fmt: skip
    """Work out the payoffs at shared nodes, after improving the play of `seat` there."""
    policy = tables.policy
    drawn, gains = np.empty((WIDEST, SIZE, SIZE), F), np.empty((WIDEST + 1, SIZE), F)
    for node in batch:
        actor, count = nodes[node, ACTOR], nodes[node, COUNT]
        payoffs[node] = 0
        for action in range(count):
            after = payoffs[nodes[node, action]]
            if action and nodes[node, KIND] == DRAWING:
                _drawn(drawn[action], after, draws, actor, action, 1)
                after = drawn[action]
            slip = trembles[actor]
            _add(
                payoffs[node], after, policy[node, action] * (F(1) - slip) + slip / F(count), actor
            )
            if actor == seat:
                _by_bucket(gains[action], joint[node], after, actor)
        if actor == seat:
            usual = (gains[:count] * policy[node, :count]).sum(axis=0)
            gains[:count] -= usual
            tables.total[node, :count] += weight * policy[node, :count]
            match(tables, node, count, gains, fade)
