"""Plays batches of training deals on several threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random
from typing import TypeAlias

import numpy as np

from badugi_lessons.study.full_table import Table
from badugi_lessons.study.full_table.stored_strategy import NO_NODE
from badugi_lessons.study.full_table.table_state import CAP, LAST_STREET, SEAT_COUNT
from badugi_lessons.study.solver import MAX_ACTIONS
from tools.solve.trainer import aligned_zeros

from .deals import train_deals
from .nodes import ROOT, THREADS, Nodes
from .ranges import PART_COUNT, Cards
from .walk import Settings, Walk

BATCH_DEALS = 10_000
DEALS_PER_TURN = 50  # This many deals are played at one table, in one way.
LUCK_SHAPE = (LAST_STREET + 1, 2, SEAT_COUNT, CAP + 1)
_MAX_DEPTH = 200  # This is more than the actions in the longest deal.

# It picks the table for one turn, and how the turn's deals are played.
Plan: TypeAlias = Callable[[Random], tuple[Table, Settings]]

POOL = ThreadPoolExecutor(THREADS)
_first_state = cache(Table.first_state)


def train_batch(own: Nodes, others: Nodes, cards: Cards, plan: Plan) -> None:
    """Train `own` against `others`, which may be the same nodes, for one batch of deals."""
    turns = iter(range(BATCH_DEALS // DEALS_PER_TURN))  # The threads share it.

    def work(thread: int) -> None:
        rng = Random()
        kinds = len(cards.dealt)
        ranges = aligned_zeros(SEAT_COUNT, kinds)
        scratch = aligned_zeros(_MAX_DEPTH, PART_COUNT, MAX_ACTIONS, kinds)
        luck = np.zeros(LUCK_SHAPE)
        for _ in turns:
            table, settings = plan(rng)
            walk = Walk(own, others, own is others, cards, settings, thread, ranges, luck, scratch)
            train_deals(walk, _first_state(table), parent_of(table), DEALS_PER_TURN)

    list(POOL.map(work, range(THREADS)))


def parent_of(table: Table) -> int:
    """Return a node at which choice 0 leads to a table's first decision."""
    if table.posters or table.dead_chips:
        return NO_NODE
    return ROOT + SEAT_COUNT - table.players
