"""What everyone can see of a fixed-limit deal at a full table, as a few whole numbers.

The table always has eight seats. A smaller one is a table whose first players have folded.

The same code serves `expert` with plain numbers, the coach with an array in the place of each
number, and the trainer, which compiles it. So it calls `where` instead of using `if`.

A *set of seats* is a number with one bit for each seat. Chips are counted in small blinds.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from badugi_lessons.study.strategy import where

Number: TypeAlias = Any  # A whole number, or an array with one for each deal.

SEAT_COUNT = 8
NOBODY = SEAT_COUNT  # This stands where a seat would, as the raiser of a round with no raise.
EVERYONE = (1 << SEAT_COUNT) - 1
LAST_STREET = 3
CAP = 4

FOLD, CALL, RAISE = range(3)  # A check is a call of nothing, and a bet is a raise.

_BITS_PER_BET = 4
_BITS_PER_DRAW = 2
_BITS_PER_HISTORY = LAST_STREET * _BITS_PER_DRAW
_HISTORY_MASK = (1 << _BITS_PER_HISTORY) - 1

# How many seats are in each set, and the first of them.
SIZE_OF_SET = np.array([seats.bit_count() for seats in range(EVERYONE + 1)], np.int64)
_FIRST_OF_SET = np.array(
    [max((seats & -seats).bit_length() - 1, 0) for seats in range(EVERYONE + 1)], np.int64
)


class TableState(NamedTuple):
    """A point in a deal."""

    street: Number
    drawing: Number  # 1 during a draw, and 0 during the betting.
    actor: Number  # The seat whose turn it is.
    live: Number  # The set of seats that have not folded.
    waiting: Number  # The set of seats that have yet to act in this round or draw.
    pot: Number
    bets: Number  # The bets and raises in this round. The big blind counts as one.
    half_bets: Number  # What each seat has put in during this round, four bits to a seat.
    draws: Number  # Each seat's three latest draws. See `draw_history`.
    raiser: Number  # The last seat to bet or raise in this round.
    bets_before: Number  # `bets`, as the round before ended.
    raiser_before: Number  # `raiser`, as the round before ended.
    opener: Number  # The first seat to raise in the deal's first round.


def first_state(posters: int = 0, dead_chips: int = 0) -> TableState:
    """Return the start of a deal. `posters` is the set of seats that post an extra big blind."""
    paid = [1, 2] + [2 * (posters >> seat & 1) for seat in range(2, SEAT_COUNT)]
    return TableState(
        street=0,
        drawing=0,
        actor=2,
        live=EVERYONE,
        waiting=EVERYONE,
        pot=sum(paid) + dead_chips,
        bets=1,
        half_bets=sum(chips << _BITS_PER_BET * seat for seat, chips in enumerate(paid)),
        draws=(1 << _BITS_PER_HISTORY * SEAT_COUNT) - 1,
        raiser=NOBODY,
        bets_before=0,
        raiser_before=NOBODY,
        opener=NOBODY,
    )


def draw_history(state: TableState, seat: Number) -> Number:
    """Return a seat's three latest draws, as a number of three digits in base four.

    The latest is the highest digit. A draw that has not happened yet is written as a three.
    """
    return state.draws >> _BITS_PER_HISTORY * seat & _HISTORY_MASK


def half_bets_to_call(state: TableState) -> Number:
    """Return what a call would cost the actor, in halves of this round's bet."""
    put_in = state.half_bets >> _BITS_PER_BET * state.actor & (1 << _BITS_PER_BET) - 1
    return 2 * state.bets - put_in


def can_fold(state: TableState) -> Number:
    return (state.drawing == 0) & (half_bets_to_call(state) > 0)


def choice_count(state: TableState) -> Number:
    """Return how many choices the actor has.

    In betting, they are to fold if there is a bet, to check or call, and to bet or raise if the cap
    allows. In a draw, they are to take from none to three cards.
    """
    return where(state.drawing == 1, 4, 1 + (half_bets_to_call(state) > 0) + (state.bets < CAP))


def is_over(state: TableState) -> Number:
    return (state.street > LAST_STREET) | (SIZE_OF_SET[state.live] == 1)


def after_choice(state: TableState, choice: Number) -> TableState:
    """Return the state that one of the actor's choices leads to."""
    actor = state.actor
    betting = state.drawing == 0
    to_call = half_bets_to_call(state)
    move = choice + (to_call == 0)  # With nothing to call, the choices begin at CALL.
    folds = betting & (move == FOLD)
    raises = betting & (move == RAISE)

    half_bets_paid = (betting & (move != FOLD)) * (to_call + 2 * raises)
    chips_paid = half_bets_paid * where(state.street >= 2, 2, 1)
    bets = state.bets + raises
    raiser = where(raises, actor, state.raiser)
    opens = raises & (state.street == 0) & (state.bets == 1)

    history = draw_history(state, actor)
    new_history = choice << _BITS_PER_HISTORY - _BITS_PER_DRAW | history >> _BITS_PER_DRAW
    draws = state.draws + (state.drawing * (new_history - history) << _BITS_PER_HISTORY * actor)

    live = state.live - (folds * 1 << actor)
    waiting = where(raises, live, state.waiting) & ~(1 << actor)
    everyone_acted = waiting == 0
    round_ends = everyone_acted & betting
    waiting_after_actor = waiting >> actor << actor
    next_seats = where(waiting_after_actor > 0, waiting_after_actor, waiting)
    half_bets = state.half_bets + (half_bets_paid << _BITS_PER_BET * actor)
    return TableState(
        street=state.street + round_ends,
        drawing=where(everyone_acted, 1 - state.drawing, state.drawing),
        actor=_FIRST_OF_SET[where(everyone_acted, live, next_seats)],
        live=live,
        waiting=where(everyone_acted, live, waiting),
        pot=state.pot + chips_paid,
        bets=where(round_ends, 0, bets),
        half_bets=where(round_ends, 0, half_bets),
        draws=draws,
        raiser=where(round_ends, NOBODY, raiser),
        bets_before=where(round_ends, bets, state.bets_before),
        raiser_before=where(round_ends, raiser, state.raiser_before),
        opener=where(opens, actor, state.opener),
    )
