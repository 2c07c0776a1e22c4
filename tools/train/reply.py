"""Trains a *reply*: one player who knows how all the others play, and wins what it can from them.

It sees more than they do. It tells twice as many kinds of hand apart, and adds a node for any line
that it keeps meeting. What it wins is a lower bound on how far they can be exploited.
"""

from random import Random

import numpy as np

from badugi_lessons.study.full_table import Table
from badugi_lessons.study.odds import RANKS_AT, Ints, every_hand
from badugi_lessons.study.solver import BUCKET_COUNT, BUCKET_OF, BUCKETS
from tools.solve.bucket_chances import deal_chances, draw_chances

from .batches import BATCH_DEALS, train_batch
from .nodes import Growth, Nodes
from .ranges import Cards
from .walk import Settings

KIND_COUNT = 2 * BUCKET_COUNT
SPARE_NODES = 500_000

_DRAW_TRIALS = 60_000
_HIGHEST_USEFUL_RANK = 8  # A hand is seldom played unless its two lowest cards are this low.
_SETTINGS = Settings(regret_weight=1.0, growth=Growth(situation=30.0, choice=30.0))
_FIRST_SURENESS = 0.002  # The reply starts from a strategy, and holds to it this lightly.


class FineHands:
    """Sorts the hand values into kinds, by halving the buckets that hide the most."""

    def __init__(self) -> None:
        hand_count = np.bincount(every_hand().place)
        is_useful = [len(ranks) > 1 and ranks[-2] <= _HIGHEST_USEFUL_RANK for ranks in RANKS_AT]
        weight = hand_count * np.where(is_useful, 1, 0.05)
        kinds = list(BUCKETS)
        while len(kinds) < KIND_COUNT:
            widest = max(kinds, key=lambda places: weight[places].sum() * (len(places) > 1))
            index, half = kinds.index(widest), len(widest) // 2
            kinds[index : index + 1] = [widest[:half], widest[half:]]
        self.kind_of: Ints = np.array([0] + [n for n, places in enumerate(kinds) for _ in places])
        self.typical_place = np.array([places[len(places) // 2] for places in kinds])
        self.bucket_of_kind = BUCKET_OF[self.typical_place]
        self.cards = Cards.of(deal_chances(self.kind_of), draw_chances(_DRAW_TRIALS, self.kind_of))


class Reply:
    """A reply in training. It takes over `start`, and at first plays as those nodes do."""

    def __init__(self, start: Nodes, others: Nodes, cards: Cards) -> None:
        self.nodes = start
        self.nodes.regret[: start.used] *= np.float32(_FIRST_SURENESS)
        self.others = others
        self.cards = cards
        self.deals = 0

    def train(self, deals: int, table_weights: dict[int, int]) -> None:
        """Train on more deals, at each size of table in proportion to its weight."""

        def plan(rng: Random) -> tuple[Table, Settings]:
            [players] = rng.choices(list(table_weights), list(table_weights.values()))
            return Table(players), _SETTINGS

        for _ in range(0, deals, BATCH_DEALS):
            self.deals += BATCH_DEALS
            train_batch(self.nodes, self.others, self.cards, plan)
