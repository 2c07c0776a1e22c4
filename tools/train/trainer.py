"""Trains the strategy against itself, in stages that can be saved and resumed."""

from pathlib import Path
from random import Random

import numpy as np

from badugi_lessons.study.full_table import Table
from badugi_lessons.study.solver import BUCKET_COUNT

from .batches import BATCH_DEALS, train_batch
from .nodes import ROOT, Growth, Nodes
from .ranges import Cards
from .walk import FROM_THE_START, LOOSE, WANDERING, Settings

STAGE_DEALS = 1_000_000
MAX_NODES = 410_000  # Each takes 8 KB. More would each get less training, and less of the file.
# How often each size of table is trained. Every smaller table is also a part of each larger one.
TABLE_WEIGHTS = {3: 15, 4: 8, 5: 5, 6: 58, 7: 6, 8: 8}

_OPENING_WEIGHTS = {FROM_THE_START: 20, WANDERING: 79, LOOSE: 1}
_POSTED_CHANCE = 0.02  # How often someone has posted an extra blind.
_ODD_DEAL_WEIGHT = 0.2  # Loose and posted deals count this much, in nodes that others share.
# A batch's regrets and mixes are weighted by the deals so far, to these powers.
_REGRET_POWER = 1
_AVERAGE_POWER = 2
# Opponents who slip often teach every node an answer to every hand, but they also distort the game.
_FIRST_SLIP_CHANCE = 0.02
_LAST_SLIP_CHANCE = 0.004
_GROWTH = Growth(situation=600.0, choice=350.0)


class Trainer:
    """The strategy in training, and how far the training has come."""

    def __init__(self, cards: Cards, total_deals: int, max_nodes: int = MAX_NODES) -> None:
        self.cards = cards
        self.total_deals = total_deals
        self.deals = 0
        self.nodes = Nodes.empty(ROOT + max_nodes, BUCKET_COUNT)

    @property
    def is_finished(self) -> bool:
        return self.deals >= self.total_deals

    def run_stage(self) -> None:
        """Train on the next million deals, or on those that are left."""
        end = min(self.deals + STAGE_DEALS, self.total_deals)
        while self.deals < end:
            self.deals += BATCH_DEALS
            train_batch(self.nodes, self.nodes, self.cards, self._plan)

    def _plan(self, rng: Random) -> tuple[Table, Settings]:
        [players] = rng.choices(list(TABLE_WEIGHTS), list(TABLE_WEIGHTS.values()))
        [opening] = rng.choices(list(_OPENING_WEIGHTS), list(_OPENING_WEIGHTS.values()))
        table = Table(players)
        if rng.random() < _POSTED_CHANCE:
            table = Table(players, (rng.randrange(2, players),), dead_chips=rng.choice([0, 0, 1]))
        weight = _ODD_DEAL_WEIGHT if opening == LOOSE or table.posters else 1.0
        has_room = self.nodes.next_free.min() < len(self.nodes.visits)
        batches = self.deals / BATCH_DEALS
        slip_chance = _LAST_SLIP_CHANCE * (self.total_deals / self.deals) ** 0.5
        return table, Settings(
            regret_weight=weight * batches**_REGRET_POWER,
            average_weight=weight * batches**_AVERAGE_POWER,
            growth=_GROWTH if has_room else Growth(),
            slip_chance=min(slip_chance, _FIRST_SLIP_CHANCE),
            opening=opening,
        )

    def save(self, path: Path) -> None:
        """Write the work so far to a file. If this is interrupted, the file is as it was."""
        arrays = {
            name: array[: self.nodes.used] if len(array) == len(self.nodes.visits) else array
            for name, array in self.nodes._asdict().items()
        }
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, deals=self.deals, **arrays)
        unfinished.replace(path)

    def resume(self, path: Path) -> None:
        """Carry on from a file that `save` wrote."""
        with np.load(path) as file:
            self.deals = int(file["deals"])
            for name, array in self.nodes._asdict().items():
                saved = file[name]
                array[: len(saved)] = saved
