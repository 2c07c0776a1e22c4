"""Training at lone nodes. Each loop takes a batch of nodes at one depth.

One line leads to a lone node, so the two ranges there are independent and a vector holds each.
`rows[node, action]` is where the child's vector is kept, or -1 if the action ends the deal.
`draws[0]` carries chances forward through a draw, and `draws[1]` carries values back.
"""

import numpy as np

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import SIZE
from badugi_lessons.study.solver.tree import ACTOR, COUNT, DRAWING, KIND, WIDEST

from .kernels import F, Tables, compiled, match, settle


@compiled
def spread(
    batch: Ints, nodes: Ints, rows: Ints, tables: Tables, draws: Floats, reach: Floats,
    seat: int, tremble: F, weight: F,
) -> None:  # fmt: skip
    """Pass one seat's reach from lone nodes to their children, and add its play to the total."""
    policy, _, total = tables
    spare = np.empty(SIZE, F)
    for node in batch:
        acts, count = nodes[node, ACTOR] == seat, nodes[node, COUNT]
        for action in range(count):
            row = rows[node, action]
            if acts and weight:
                for i in range(SIZE):
                    total[node, action, i] += weight * reach[node, i] * policy[node, action, i]
            if row < 0:
                continue
            keep, slip = F(1) - tremble, tremble / F(count)
            if acts:
                for i in range(SIZE):
                    spare[i] = reach[node, i] * (policy[node, action, i] * keep + slip)
            else:
                for i in range(SIZE):
                    spare[i] = reach[node, i]
            if acts and action and nodes[node, KIND] == DRAWING:
                np.dot(spare, draws[0, action], reach[row])
            else:
                for i in range(SIZE):
                    reach[row, i] = spare[i]


@compiled
def gather(
    batch: Ints, nodes: Ints, rows: Ints, tables: Tables, draws: Floats, reach: Floats,
    worth: Floats, seat: int, tremble: F, fade: F,
) -> None:  # fmt: skip
    """Pass what `seat` wins up to lone nodes, and improve its play there."""
    policy = tables.policy
    values, spare = np.empty((WIDEST + 1, SIZE), F), np.empty(SIZE, F)
    for node in batch:
        acts, count = nodes[node, ACTOR] == seat, nodes[node, COUNT]
        for action in range(count):
            row = rows[node, action]
            if row < 0 and acts:
                settle(values[action], nodes, nodes[node, action], seat, reach[node])
            elif row < 0:
                keep, slip = F(1) - tremble, tremble / F(count)
                for i in range(SIZE):
                    spare[i] = reach[node, i] * (policy[node, action, i] * keep + slip)
                settle(values[action], nodes, nodes[node, action], seat, spare)
            elif acts and action and nodes[node, KIND] == DRAWING:
                np.dot(worth[row], draws[1, action], values[action])
            else:
                for i in range(SIZE):
                    values[action, i] = worth[row, i]
        for i in range(SIZE):
            spare[i] = 0
        for action in range(count):
            for i in range(SIZE):
                spare[i] += values[action, i] * (policy[node, action, i] if acts else F(1))
        for i in range(SIZE):
            worth[node, i] = spare[i]
        if acts:
            for action in range(count):
                for i in range(SIZE):
                    values[action, i] -= spare[i]
            match(tables, node, count, values, fade)
