"""The compact form in which both trained strategies ship.

A *mix* is a chance for each choice. A node's mixes are kept as *runs* of neighbouring buckets that
play the same one.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from badugi_lessons.study.odds import Floats, Ints

from .buckets import BUCKET_COUNT

CHANCE_SCALE = 240  # A file has each chance multiplied by this, as a whole number.


@dataclass(frozen=True, eq=False)
class PackedMixes:
    """The mix of every bucket at every node."""

    first_run: Ints  # Each node's first run. One more entry marks the end of the last node's.
    run_lengths: Ints
    run_mixes: Ints  # Each run's row in `mixes`.
    mixes: Floats  # Indexed by [row, choice].

    @classmethod
    def of(cls, run_lengths: Ints, run_mixes: Ints, scaled_mixes: Ints) -> PackedMixes:
        """Take the arrays that `tools/solve/shrinking.py` made."""
        run_ends = np.cumsum(run_lengths, dtype=np.int32)
        last_runs = np.flatnonzero(run_ends % BUCKET_COUNT == 0)  # A node covers every bucket once.
        return cls(
            first_run=np.append(0, last_runs + 1),
            run_lengths=run_lengths,
            run_mixes=run_mixes,
            mixes=scaled_mixes / np.float32(CHANCE_SCALE),
        )

    def _runs_at(self, node_ids: Ints) -> Ints:
        """Return the runs of the first node, then those of the second, and so on."""
        starts = self.first_run[node_ids]
        run_counts = self.first_run[node_ids + 1] - starts
        offsets = starts + run_counts - np.cumsum(run_counts)
        runs: Ints = np.repeat(offsets, run_counts) + np.arange(run_counts.sum())
        return runs

    def at_nodes(self, node_ids: Ints) -> Floats:
        """Return the chance of each choice at some nodes, indexed by [choice, node, bucket]."""
        runs = self._runs_at(node_ids)
        by_run = self.mixes[self.run_mixes[runs]].T
        by_bucket = np.repeat(by_run, self.run_lengths[runs], axis=1)
        return by_bucket.reshape(len(by_run), len(node_ids), BUCKET_COUNT)

    def rows_at(self, node_ids: Ints) -> Ints:
        """Return the row in `mixes` that is played at some nodes, indexed by [node, bucket]."""
        runs = self._runs_at(node_ids)
        return np.repeat(self.run_mixes[runs], self.run_lengths[runs]).reshape(-1, BUCKET_COUNT)
