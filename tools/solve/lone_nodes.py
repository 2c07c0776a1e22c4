"""Training at lone nodes. Each loop takes a batch of nodes at one depth.

One line leads to a lone node, so the two ranges there are independent and a vector holds each.
`child_rows[node, action]` is where the child's vector is kept, or -1 if the action ends the deal.
`draws[0]` carries chances forward through a draw, and `draws[1]` carries values back.
"""

import numpy as np

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import BUCKET_COUNT
from badugi_lessons.study.solver.graph import ACTION_COUNT, ACTOR, DRAWING, KIND, MAX_ACTIONS

from .kernels import Tables, compiled, f32, final_winnings, match_regrets


@compiled
def pass_reach_down(  # noqa: C901 (This inner loop is kept whole for speed.)
    batch: Ints, nodes: Ints, child_rows: Ints, tables: Tables, draws: Floats, reach: Floats,
    seat: int, tremble: f32, weight: f32,
) -> None:  # fmt: skip
    """Pass one seat's reach from lone nodes to their children, and add its play to the policy sum.

    The seat acts at random `tremble` of the time. `weight` is how much this play counts in the sum.
    """
    policy, _, policy_sum = tables
    scratch = np.empty(BUCKET_COUNT, f32)
    for node in batch:
        acts = nodes[node, ACTOR] == seat
        action_count = nodes[node, ACTION_COUNT]
        for action in range(action_count):
            row = child_rows[node, action]
            if acts and weight:
                for i in range(BUCKET_COUNT):
                    policy_sum[node, action, i] += weight * reach[node, i] * policy[node, action, i]
            if row < 0:
                continue
            as_planned, at_random = f32(1) - tremble, tremble / f32(action_count)
            if acts:
                for i in range(BUCKET_COUNT):
                    scratch[i] = reach[node, i] * (policy[node, action, i] * as_planned + at_random)
            else:
                for i in range(BUCKET_COUNT):
                    scratch[i] = reach[node, i]
            if acts and action > 0 and nodes[node, KIND] == DRAWING:
                np.dot(scratch, draws[0, action], reach[row])
            else:
                for i in range(BUCKET_COUNT):
                    reach[row, i] = scratch[i]


@compiled
def pass_winnings_up(  # noqa: C901 (This inner loop is kept whole for speed.)
    batch: Ints, nodes: Ints, child_rows: Ints, tables: Tables, draws: Floats, reach: Floats,
    winnings: Floats, seat: int, tremble: f32, discount: f32,
) -> None:  # fmt: skip
    """Pass what `seat` wins up to lone nodes, and improve its play there.

    `reach` is that of the opponent, who acts at random `tremble` of the time.
    """
    policy = tables.policy
    by_action = np.empty((MAX_ACTIONS + 1, BUCKET_COUNT), f32)
    scratch = np.empty(BUCKET_COUNT, f32)
    for node in batch:
        acts = nodes[node, ACTOR] == seat
        action_count = nodes[node, ACTION_COUNT]
        for action in range(action_count):
            row = child_rows[node, action]
            if row < 0 and acts:
                final_winnings(by_action[action], nodes, nodes[node, action], seat, reach[node])
            elif row < 0:
                as_planned, at_random = f32(1) - tremble, tremble / f32(action_count)
                for i in range(BUCKET_COUNT):
                    scratch[i] = reach[node, i] * (policy[node, action, i] * as_planned + at_random)
                final_winnings(by_action[action], nodes, nodes[node, action], seat, scratch)
            elif acts and action > 0 and nodes[node, KIND] == DRAWING:
                np.dot(winnings[row], draws[1, action], by_action[action])
            else:
                for i in range(BUCKET_COUNT):
                    by_action[action, i] = winnings[row, i]
        for i in range(BUCKET_COUNT):
            scratch[i] = 0
        for action in range(action_count):
            for i in range(BUCKET_COUNT):
                scratch[i] += by_action[action, i] * (policy[node, action, i] if acts else f32(1))
        for i in range(BUCKET_COUNT):
            winnings[node, i] = scratch[i]
        if acts:
            for action in range(action_count):
                for i in range(BUCKET_COUNT):
                    by_action[action, i] -= scratch[i]
            match_regrets(tables, node, action_count, by_action, discount)
