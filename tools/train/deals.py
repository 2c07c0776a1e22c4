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
from .vectors import load, store, total
from .walk import FROM_THE_START, LOOSE, Position, Walk, pick, train_from

# By street, the wanderer makes each choice in proportion to its share to this power.
_FLATTENING = (0.1, 0.3, 0.3, 0.3)
_STOP_CHANCE = 0.35  # Training begins after each of the wanderer's choices with this chance.
_LEARNER_WANDERS = 0.25  # How often the learner is the wanderer.
_LOOSE_CHANCES = (0.3, 0.6, 0.1)  # How often a loose player folds, calls and raises.


@compiled
def train_deals(tables: Walk, first: TableState, parent: int, deals: int) -> float:
    """Train one seat on some deals, and return the chips that it takes from here on in them.

    Choice 0 at the node `parent` leads to the state `first`.
    """
    walk = by_reference(tables)
    dealt = load(walk.cards.dealt, walk.cards.extent)
    result = walk.scratch[0, VALUES, 0]
    won = 0.0
    for _ in range(deals):
        for seat in range(SEAT_COUNT):
            store(walk.ranges[seat], dealt)
        for index in range(walk.luck.size):
            walk.luck.flat[index] = np.random.random()
        state = first
        own_node = next_node(walk.own, parent, 0, first)
        others_node = next_node(walk.others, parent, 0, first)
        if walk.settings.opening != FROM_THE_START:
            state, own_node = _wander(walk, first, own_node)
            others_node = own_node
        if not is_over(state) and state.live >> walk.learner & 1:
            train_from(walk, state, Position(own_node, others_node, 1, 1.0, 1.0, False), result)
            won += total(dealt * load(result, dealt))
    return won


@inlined
def _wander(walk: Walk, state: TableState, node: int) -> tuple[TableState, int]:
    """Play the start of a deal in which one seat never folds, and favours its rare choices."""
    settings = walk.settings
    wanderer = walk.learner
    if np.random.random() > _LEARNER_WANDERS:
        while wanderer == walk.learner or not state.live >> wanderer & 1:
            wanderer = np.random.randint(SEAT_COUNT)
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
                is_fold = choice + skipped == 0
                shares[choice] = 0 if is_fold else shares[choice] ** _FLATTENING[state.street]
            all_shares += shares[choice]
        choice = pick(shares, count, np.random.random() * all_shares)
        write_range_after(walk.cards, state, choice, scratch, walk.ranges[seat])
        state = after_choice(state, choice)
        if is_over(state) or not state.live >> walk.learner & 1:
            return state, node
        node = visit_next_node(walk.own, node, choice, state, settings.growth, walk.thread)
        if seat == wanderer and np.random.random() < _STOP_CHANCE:
            return state, node
