"""Shrinks a strategy to runs of neighbouring buckets that play alike."""

import numpy as np

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import BUCKET_COUNT
from badugi_lessons.study.solver.graph import MAX_ACTIONS
from badugi_lessons.study.solver.packed_mixes import CHANCE_SCALE

from .kernels import compiled

_GRIDS = (
    1,
    2,
    4,
    8,
    16,
    48,
    CHANCE_SCALE,
)  # Round figures compress best, so the coarsest is tried first.


@compiled
def _merge_cost(mixes: Floats, weights: Floats, first: int, second: int) -> float:
    """Return the squared error that making one run of two would add."""
    distance = 0.0
    for action in range(MAX_ACTIONS):
        distance += (mixes[first, action] - mixes[second, action]) ** 2
    return float(distance * weights[first] * weights[second] / (weights[first] + weights[second]))


@compiled
def _rounded(mix: Floats, max_error: float) -> Ints:
    """Round a mix to the coarsest grid that is close enough, and scale it to whole numbers."""
    for grid in _GRIDS:
        parts = np.floor(mix * grid)
        while parts.sum() < grid:
            parts[np.argmax(mix * grid - parts)] += 1
        if ((parts / grid - mix) ** 2).sum() <= max_error:
            break
    return (parts * (CHANCE_SCALE // grid)).astype(np.uint8)


@compiled
def shrink(policy: Floats, importance: Floats, max_error: float, out: Ints) -> None:
    """Write each node's strategy to `out` as whole numbers, indexed by [node, bucket, action].

    Neighbours are merged, the cheapest pair first, while that adds less error than `max_error`.
    A run plays the weighted mean of its buckets, so the range as a whole acts as often as before.
    """
    for node in range(len(policy)):
        mixes = policy[node].T.astype(np.float64)
        weights = importance[node].astype(np.float64)
        # A run is known by its first bucket. At the start, each bucket is a run.
        next_run = np.arange(1, BUCKET_COUNT + 1)
        previous_run = np.arange(-1, BUCKET_COUNT)
        costs = np.full(BUCKET_COUNT, np.inf)  # The cost of merging each run with the next.
        for run in range(BUCKET_COUNT - 1):
            costs[run] = _merge_cost(mixes, weights, run, run + 1)
        while costs.min() < max_error:
            run = int(np.argmin(costs))
            absorbed = next_run[run]
            share = weights[absorbed] / (weights[run] + weights[absorbed])
            for action in range(MAX_ACTIONS):
                mixes[run, action] += share * (mixes[absorbed, action] - mixes[run, action])
            weights[run] += weights[absorbed]
            next_run[run] = next_run[absorbed]
            previous_run[next_run[absorbed]] = run
            costs[run] = costs[absorbed] = np.inf
            if next_run[run] < BUCKET_COUNT:
                costs[run] = _merge_cost(mixes, weights, run, next_run[run])
            if run > 0:
                costs[previous_run[run]] = _merge_cost(mixes, weights, previous_run[run], run)
        start = 0
        while start < BUCKET_COUNT:
            out[node, start : next_run[start]] = _rounded(
                mixes[start], max_error / weights[start] / 4
            )
            start = next_run[start]


def as_runs(scaled: Ints) -> dict[str, Ints]:
    """Return the arrays that `PackedMixes` reads, for what `shrink` wrote."""
    mixes = scaled.view(np.uint32)[..., 0]  # The four chances of a bucket, as one number.
    begins_run = np.ones(mixes.shape, bool)
    begins_run[:, 1:] = mixes[:, 1:] != mixes[:, :-1]
    starts = np.flatnonzero(begins_run)
    distinct_mixes, runs = np.unique(mixes.ravel()[starts], return_inverse=True)
    return {
        "lengths": np.diff(starts, append=mixes.size).astype(np.uint8),
        "runs": runs.astype(np.min_scalar_type(len(distinct_mixes))),
        "mixes": distinct_mixes.view(np.uint8).reshape(-1, MAX_ACTIONS),
    }
