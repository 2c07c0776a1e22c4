"""Where each deal of training begins.

A strategy that only plays itself learns little about lines that it seldom takes, and an opponent
can steer into those every time. So in most deals one seat first *wanders* into such a line, and
training begins there. The ranges are still the true ones, so this moves effort and adds no bias.
In a few deals the whole table is *loose*, and mostly calls in the first round, as beginners do.
"""

import numpy as np

from badugi_lessons.study.full_table.table_state import (
    SEAT_COUNT,
    TableState,
    after_choice,
    can_fold,
    choice_count,
    is_over,
)

from .compiling import by_reference, compiled, inlined
from .nodes import next_node, visit_next_node
from .ranges import SHARES, VALUES, write_play, write_range_after
from .vectors import load, store
from .walk import FROM_THE_START, LOOSE, Position, Walk, pick, train_from

_FLATTENING = 0.25  # The wanderer makes each choice in proportion to its share to this power.
_STOP_CHANCE = 0.2  # Training begins after each of the wanderer's choices with this chance.
_LEARNER_WANDERS = 0.2  # How often the learner is the wanderer.
_LOOSE_CHANCES = (0.3, 0.6, 0.1)  # How often a loose player folds, calls and raises.


@compiled
def train_deals(tables: Walk, first: TableState, parent: int, deals: int) -> None:
    """Train one seat in each of some deals. Choice 0 at the node `parent` leads to `first`."""
    walk = by_reference(tables)
    dealt = load(walk.cards.dealt, walk.cards.extent)
    for _ in range(deals):
        for seat in range(SEAT_COUNT):
            store(walk.ranges[seat], dealt)
        for index in range(walk.luck.size):
            walk.luck.flat[index] = np.random.random()
        state, learner = first, _any_seat(first.live)
        own_node = next_node(walk.own, parent, 0, first)
        others_node = next_node(walk.others, parent, 0, first)
        if walk.settings.opening != FROM_THE_START:
            wanderer = learner
            state, own_node = _wander(walk, wanderer, first, own_node)
            others_node = own_node
            if is_over(state):
                continue
            if np.random.random() > _LEARNER_WANDERS:
                learner = _any_seat(state.live & ~(1 << wanderer))
        position = Position(learner, own_node, others_node, 1, 1.0, 1.0, False)
        train_from(walk, state, position, walk.scratch[0, VALUES, 0])


@inlined
def _any_seat(seats: int) -> int:
    """Pick one of a set of seats at random."""
    while True:
        seat = np.random.randint(SEAT_COUNT)
        if seats >> seat & 1:
            return seat


@inlined
def _wander(walk: Walk, wanderer: int, state: TableState, node: int) -> tuple[TableState, int]:
    """Play the start of a deal in which one seat never folds, and favours its rare choices."""
    settings = walk.settings
    scratch = walk.scratch[0]
    shares = scratch[SHARES, 0]
    while True:
        seat, count = state.actor, choice_count(state)
        hands = load(walk.ranges[seat], walk.cards.extent)
        write_play(state, walk.own.regret[node], hands, settings.slip_chance, scratch)
        skipped = 0 if can_fold(state) else 1
        all_shares = 0.0
        for choice in range(count):
            if settings.opening == LOOSE and state.street == 0:
                shares[choice] = _LOOSE_CHANCES[choice + skipped]
            elif seat == wanderer:
                shares[choice] **= _FLATTENING
            if seat == wanderer and choice + skipped == 0:
                shares[choice] = 0
            all_shares += shares[choice]
        choice = pick(shares, count, np.random.random() * all_shares)
        write_range_after(walk.cards, state, choice, scratch, walk.ranges[seat])
        state = after_choice(state, choice)
        if is_over(state):
            return state, node
        node = visit_next_node(walk.own, node, choice, state, settings.growth, walk.thread)
        if seat == wanderer and np.random.random() < _STOP_CHANCE:
            return state, node
