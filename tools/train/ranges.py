"""What the trainer does with a seat's range: how it plays, how it draws, and how often it wins."""

from typing import NamedTuple

import numpy as np

from badugi_lessons.study.full_table.lines import FAR_SLIP
from badugi_lessons.study.full_table.table_state import (
    SEAT_COUNT,
    TableState,
    can_fold,
    choice_count,
)
from badugi_lessons.study.odds import Floats
from tools.solve.trainer import aligned_zeros

from .compiling import inlined
from .vectors import Vector, load, running_total, store, total

# The parts of the scratch space for one point in a deal. Each is indexed by [choice, hand].
MIX = 0  # How often each hand makes each choice.
CHOOSERS = 1  # The part of the range that makes each choice.
VALUES = 2  # What each choice wins.
SHARES = 3  # Its first row has the share of the whole range that makes each choice.
PART_COUNT = 4

_TINY = 1e-12  # Every regret counts as at least this, so that a new node plays at random.
_NEGLIGIBLE_CHANCE = 1e-4  # A hand that is less of a range than this is left out of a draw.


class Cards(NamedTuple):
    """The chances of the deal and the draws, for some way of sorting hands into kinds."""

    dealt: Floats
    forward: Floats  # By [cards drawn, hand before, hand after].
    backward: Floats  # By [cards drawn, hand after, hand before].
    extent: tuple[int, ...]  # An entry for every 128 kinds, so that the compiler knows how many.

    @classmethod
    def of(cls, dealt: Floats, draws: Floats) -> "Cards":
        forward, backward = aligned_zeros(2, *draws.shape)
        forward[:] = draws
        backward[:] = draws.transpose(0, 2, 1)
        return cls(dealt.astype(np.float32), forward, backward, (0,) * (len(dealt) // 128))


@inlined
def write_play(
    state: TableState, regret: Floats, hands: Vector, slip_chance: float, scratch: Floats
) -> None:
    """Write how a range plays at a node to the parts MIX, CHOOSERS and SHARES of `scratch`.

    The last two allow for slips, which mostly take a hand to a choice next to its usual one.
    """
    count = choice_count(state)
    mix = scratch[MIX]
    all_regret = hands * 0
    for choice in range(count):
        all_regret = all_regret + max(load(regret[choice], hands), _TINY)
    scale = 1 / all_regret
    for choice in range(count):
        store(mix[choice], max(load(regret[choice], hands), _TINY) * scale + _TINY)

    first = 1 if can_fold(state) else 0
    all_shares = 0.0
    for choice in range(count):
        slips = hands * 0 + FAR_SLIP
        if choice > first:
            slips = slips + load(mix[choice - 1], hands)
        if first <= choice < count - 1:
            slips = slips + load(mix[choice + 1], hands)
        chance = slip_chance if choice >= first else 0.0  # Nothing is learnt from a stray fold.
        choosers = hands * (load(mix[choice], hands) + slips * chance)
        store(scratch[CHOOSERS, choice], choosers)
        scratch[SHARES, 0, choice] = total(choosers)
        all_shares += scratch[SHARES, 0, choice]
    for choice in range(count):
        scratch[SHARES, 0, choice] /= all_shares


@inlined
def write_range_after(
    cards: Cards, state: TableState, choice: int, scratch: Floats, out: Floats
) -> None:
    """Write the range that makes a choice to `out`, as it is after any cards that it draws."""
    hands = load(scratch[CHOOSERS, choice], cards.extent)
    store(out, hands * (1 / total(hands)))
    if state.drawing and choice:
        drawn = hands * 0
        for hand in range(len(out)):
            if out[hand] > _NEGLIGIBLE_CHANCE:
                drawn = drawn + out[hand] * load(cards.forward[choice, hand], hands)
        store(out, drawn * (1 / total(drawn)) + _TINY)


@inlined
def value_before_draw(cards: Cards, cards_drawn: int, value_after: Floats) -> Vector:
    """Return what each hand wins by a draw, given what each wins after it."""
    value = load(cards.dealt, cards.extent) * 0
    for hand in range(len(value_after)):
        value = value + value_after[hand] * load(cards.backward[cards_drawn, hand], value)
    return value


@inlined
def final_value(state: TableState, learner: int, ranges: Floats, like: Vector) -> Vector:
    """Return the chips that each hand takes at the end of a deal in which it has not folded."""
    value = like * 0 + state.pot
    for seat in range(SEAT_COUNT):
        if seat != learner and state.live >> seat & 1:
            hands = load(ranges[seat], like)
            value = value * (1 - running_total(hands) + hands * 0.5)  # The best hand is first.
    return value
