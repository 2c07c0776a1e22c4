"""One deal of training: Monte Carlo regret minimisation, in which no card is ever dealt.

Every seat holds its whole range at once, as a vector of chances. The *learner* tries each of its
choices. Each opponent makes one choice, as often as its range would, and its range then narrows by
Bayes' rule. So the only luck in a result is which line the opponents took.

A *value* is the chips that each of the learner's hands wins from a point on. Each node remembers
the usual value of its choices, and that stands in for any choice which is not followed.
"""

from typing import Any, NamedTuple

import numpy as np

from badugi_lessons.study.full_table.table_state import (
    LAST_STREET,
    TableState,
    after_choice,
    can_fold,
    choice_count,
    is_over,
)
from badugi_lessons.study.odds import Floats

from .compiling import compiled, inlined, pasted
from .nodes import Growth, Nodes, next_node, visit_next_node
from .ranges import (
    MIX,
    SHARES,
    VALUES,
    Cards,
    final_value,
    value_before_draw,
    write_play,
    write_range_after,
)
from .vectors import Vector, load, prefetch, store

FROM_THE_START, WANDERING, LOOSE = range(3)  # How a deal begins: see `deals.py`.

_AS_ACTOR, _AS_OPPONENT = range(2)  # The learner's roles at a node.
_EXPLORE = 0.04  # The learner's range is taken to slip this often.
_MIN_REACH = 0.1  # A line that is rarer than this is followed only sometimes.
_MIN_SHARE_TO_TRY = 0.01  # A choice that is this common is followed the first time it is met.
_MEMORY_RATE = 0.04  # At least this share of each surprise is added to a usual value.
_MAX_POT_SHARE = 3.0  # No usual value is more than this many pots,
_MAX_LATER_CHIPS = 16  # and no two differ by more than the pot and this.
# Each update keeps this share of a negative regret, so that a choice which was once bad comes back
# soon. Without it, the answers to such choices go untested, and are several times as exploitable.
_KEPT_NEGATIVE_REGRET = 0.8
_TINY = 1e-9  # This keeps a fading number from getting so small that arithmetic on it is slow.


class Settings(NamedTuple):
    """How a batch of deals is played."""

    regret_weight: float
    average_weight: float = 0.0
    growth: Growth = Growth()
    slip_chance: float = 0.0  # How often the opponents slip.
    opening: int = FROM_THE_START


class Walk(NamedTuple):
    """What stays the same throughout one deal."""

    own: Nodes
    others: Nodes
    is_self_play: bool  # If so, `own` and `others` are the same.
    cards: Cards
    settings: Settings
    thread: int
    ranges: Floats  # By [seat, hand].
    luck: Floats  # By [street, drawing, seat, bets]. All branches share it, to compare closely.
    scratch: Floats  # By [depth, part, choice, hand].


class Position(NamedTuple):
    """How a walk has come to a point in the deal."""

    learner: int
    own_node: int
    others_node: int
    depth: int
    # How often the learner's choices lead here, and how often the opponents' do. Each is divided
    # by the chance that the walk followed them.
    own_reach: float
    others_reach: float
    learner_has_acted: bool


@compiled
def train_from(walk: Walk, state: TableState, position: Position, result: Floats) -> None:
    """Train on the rest of a deal, and write its value to `result`."""
    hands = load(walk.ranges[state.actor], walk.cards.extent)
    if state.actor == position.learner:
        store(result, _learners_turn(walk, state, position, hands))
    else:
        store(result, _opponents_turn(walk, state, position, hands))
    store(walk.ranges[state.actor], hands)


@pasted
def _learners_turn(walk: Walk, state: TableState, position: Position, hands: Vector) -> Vector:
    """Value each choice, beginning with the commonest, and learn from the values."""
    scratch = walk.scratch[position.depth]
    values, shares = scratch[VALUES], scratch[SHARES, 0]
    usual = walk.own.usual_value[position.own_node]
    samples = walk.own.samples[position.own_node, _AS_ACTOR]
    own_range = walk.ranges[position.learner]
    write_play(state, walk.own.regret[position.own_node], hands, _EXPLORE, scratch)

    first = 1 if can_fold(state) else 0
    count = choice_count(state)
    store(values[0], hands * 0)  # This is the value of a fold.
    commonest = first
    for choice in range(first, count):
        if shares[choice] > shares[commonest]:
            commonest = choice

    for turn in range(count - first):
        choice = first + (commonest - first + turn) % (count - first)
        after = after_choice(state, choice)
        chips_paid = after.pot - state.pot
        if is_over(after):
            store(
                values[choice],
                final_value(after, position.learner, walk.ranges, hands) - chips_paid,
            )
            continue
        reach = position.own_reach * shares[choice]
        chance = 1.0 if turn == 0 else min(1.0, max(reach / _MIN_REACH, shares[choice]))
        if samples[choice] == 0 and shares[choice] > _MIN_SHARE_TO_TRY:
            chance = 1.0  # It has no usual value yet.
        expected = load(values[commonest], hands)
        if turn > 0:
            expected = expected + load(usual[choice], hands) - load(usual[commonest], hands)
        if chance < 1 and np.random.random() > chance:
            store(values[choice], expected)
            continue
        onward = _step(walk, position, choice, after, reach / chance, position.others_reach, True)
        _fetch_tables(walk, after, onward, hands)
        write_range_after(walk.cards, state, choice, scratch, own_range)
        train_from(walk, after, onward, values[choice])
        if state.drawing and choice:
            value = value_before_draw(walk.cards, choice, values[choice])
        else:
            value = load(values[choice], hands) - chips_paid
        store(values[choice], value)
        if turn > 0:
            _remember(usual, samples, choice, value - expected, state.pot + _MAX_LATER_CHIPS)
    return _learn(walk, position, count, hands)


@inlined
def _learn(walk: Walk, position: Position, count: int, hands: Vector) -> Vector:
    """Add to a node's regrets and to its average mix. Return the value of its present mix."""
    settings, node = walk.settings, position.own_node
    mix, values = walk.scratch[position.depth, MIX], walk.scratch[position.depth, VALUES]
    value = hands * 0
    for choice in range(count):
        value = value + load(mix[choice], hands) * load(values[choice], hands)

    weights = hands * (position.own_reach * position.others_reach)
    for choice in range(count):
        regret = walk.own.regret[node, choice]
        gain = (load(values[choice], hands) - value) * settings.regret_weight
        updated = load(regret, hands) + weights * gain
        store(regret, max(updated, updated * _KEPT_NEGATIVE_REGRET))
        if walk.is_self_play:
            mix_sum = walk.own.mix_sum[node, choice]
            played = load(mix[choice], hands) * settings.average_weight
            store(mix_sum, load(mix_sum, hands) + weights * played)
    walk.own.visits[node] += 1
    walk.own.choice_count[node] = count
    return value


@pasted
def _opponents_turn(walk: Walk, state: TableState, position: Position, hands: Vector) -> Vector:
    """Value exactly the choices that end the deal, and follow one of the others."""
    scratch = walk.scratch[position.depth]
    values, shares = scratch[VALUES], scratch[SHARES, 0]
    usual = walk.own.usual_pot_share[position.own_node]
    their_range = walk.ranges[state.actor]
    regret = walk.others.regret[position.others_node]
    write_play(state, regret, hands, walk.settings.slip_chance, scratch)

    value = hands * 0
    going_on = 0.0
    for choice in range(choice_count(state)):
        if _ends_deal(state, choice):
            write_range_after(walk.cards, state, choice, scratch, their_range)
            final = final_value(after_choice(state, choice), position.learner, walk.ranges, hands)
            value = value + final * shares[choice]
            shares[choice] = 0
        going_on += shares[choice]

    reach = position.others_reach * going_on
    chance = min(1.0, reach / _MIN_REACH)
    luck: Any = walk.luck[state.street, state.drawing, state.actor, state.bets]
    choice = pick(shares, choice_count(state), luck * going_on)
    # With only one way to go on, and no doubt that it is followed, there is no luck to allow for.
    uses_memory = position.learner_has_acted and (chance < 1 or shares[choice] < going_on)
    if uses_memory:
        for other in range(choice_count(state)):
            if shares[other] > 0:
                value = value + load(usual[other], hands) * (state.pot * shares[other])
    if chance < 1 and np.random.random() >= chance:
        return value
    after = after_choice(state, choice)
    onward = _step(walk, position, choice, after, position.own_reach, reach / chance, False)
    _fetch_tables(walk, after, onward, hands)
    write_range_after(walk.cards, state, choice, scratch, their_range)
    train_from(walk, after, onward, values[0])

    # Only the surprise is left to add, and it varies much less than the value does.
    surprise = load(values[0], hands)
    if uses_memory:
        surprise = surprise - load(usual[choice], hands) * state.pot
        samples = walk.own.samples[position.own_node, _AS_OPPONENT]
        _remember(usual, samples, choice, surprise * (1 / state.pot), _MAX_POT_SHARE)
    return value + surprise * (going_on / chance)


@inlined
def _remember(usual: Floats, samples: Floats, choice: int, surprise: Vector, limit: float) -> None:
    """Move a usual value a little toward what was seen.

    The limit stops the errors of one node's memory from growing in those of the nodes before it.
    """
    samples[choice] += 1
    rate = max(1 / samples[choice], _MEMORY_RATE)
    moved = load(usual[choice], surprise) + surprise * rate + _TINY
    store(usual[choice], min(max(moved, -limit), limit))


@inlined
def _fetch_tables(walk: Walk, state: TableState, position: Position, like: Vector) -> None:
    """Start to fetch the rows that a point will need, since waiting for them is the main cost."""
    node = position.own_node
    for choice in range(choice_count(state)):
        if state.actor == position.learner:
            prefetch(walk.own.regret[node, choice], like)
        else:
            prefetch(walk.others.regret[position.others_node, choice], like)
    for choice in range(1 if can_fold(state) else 0, choice_count(state)):
        if state.actor == position.learner:
            prefetch(walk.own.usual_value[node, choice], like)
        elif position.learner_has_acted:
            prefetch(walk.own.usual_pot_share[node, choice], like)


@inlined
def _ends_deal(state: TableState, choice: int) -> bool:
    may_end = state.drawing == 0 and (state.street == LAST_STREET or choice == 0)
    return bool(may_end and is_over(after_choice(state, choice)))


@inlined
def pick(shares: Floats, count: int, roll: float) -> int:
    """Return the choice in whose share a number falls, with the shares laid end to end."""
    picked = 0
    for choice in range(count):
        if shares[choice] > 0 and roll >= 0:
            picked = choice
            roll -= shares[choice]
    return picked


@inlined
def _step(
    walk: Walk, position: Position, choice: int, after: TableState,
    own_reach: float, others_reach: float, is_learners: bool,
) -> Position:  # fmt: skip
    """Return the position that a choice leads to."""
    growth = walk.settings.growth
    own_node = visit_next_node(walk.own, position.own_node, choice, after, growth, walk.thread)
    others_node = own_node
    if not walk.is_self_play:
        others_node = next_node(walk.others, position.others_node, choice, after)
    has_acted = position.learner_has_acted or is_learners
    depth = position.depth + 1
    return Position(
        position.learner, own_node, others_node, depth, own_reach, others_reach, has_acted
    )
