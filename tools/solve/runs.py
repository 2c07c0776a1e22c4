"""Shrinks a strategy to runs of neighbouring buckets that play alike."""

import numpy as np

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import SIZE
from badugi_lessons.study.solver.solution import PARTS
from badugi_lessons.study.solver.tree import WIDEST

from .kernels import compiled

_GRIDS = (1, 2, 4, 8, 16, 48, PARTS)  # Round figures compress best, so the coarsest is tried first.


@compiled
def _merging(mixes: Floats, weights: Floats, one: int, other: int) -> float:
    """The squared error that making one run of two would add."""
    apart = 0.0
    for action in range(WIDEST):
        apart += (mixes[one, action] - mixes[other, action]) ** 2
    return float(apart * weights[one] * weights[other] / (weights[one] + weights[other]))


@compiled
def _rounded(mix: Floats, allowed: float) -> Ints:
    for grid in _GRIDS:
        parts = np.floor(mix * grid)
        while parts.sum() < grid:
            parts[np.argmax(mix * grid - parts)] += 1
        if ((parts / grid - mix) ** 2).sum() <= allowed:
            break
    return (parts * (PARTS // grid)).astype(np.uint8)


@compiled
def shrink(policy: Floats, importance: Floats, allowed: float, out: Ints) -> None:
    """Write each node's strategy to `out`, by [node, bucket, action] and in `PARTS`.

    Neighbours are merged, the cheapest pair first, while that adds less error than is `allowed`.
    A run plays the weighted mean of its buckets, so the range as a whole acts as often as before.
    """
    for node in range(len(policy)):
        mixes, weights = policy[node].T.astype(np.float64), importance[node].astype(np.float64)
        after, before = np.arange(1, SIZE + 1), np.arange(-1, SIZE)
        costs = np.full(SIZE, np.inf)  # Of merging each run with the next.
        for run in range(SIZE - 1):
            costs[run] = _merging(mixes, weights, run, run + 1)
        while costs.min() < allowed:
            run = int(np.argmin(costs))
            gone = after[run]
            share = weights[gone] / (weights[run] + weights[gone])
            for action in range(WIDEST):
                mixes[run, action] += share * (mixes[gone, action] - mixes[run, action])
            weights[run] += weights[gone]
            after[run], before[after[gone]] = after[gone], run
            costs[run] = costs[gone] = np.inf
            if after[run] < SIZE:
                costs[run] = _merging(mixes, weights, run, after[run])
            if run:
                costs[before[run]] = _merging(mixes, weights, before[run], run)
        start = 0
        while start < SIZE:
            out[node, start : after[start]] = _rounded(mixes[start], allowed / weights[start] / 4)
            start = after[start]
