"""Sorts the points of a deal into *situations*, so that points which look alike can play alike.

Each point has a *rough* situation and a *detailed* one, which says all that the rough one does.
A situation is a number whose digits are the things that a player would notice.
"""

from math import prod

import numpy as np

from badugi_lessons.study.strategy import minimum, where

from .table_state import (
    NOBODY,
    SEAT_COUNT,
    SIZE_OF_SET,
    Number,
    TableState,
    draw_history,
    half_bets_to_call,
)

# The tables have 64 bits, which is not NumPy's default in a browser.
_MAX_POT = 255
_NO_DRAWS = 63  # This is the history of a seat that has not drawn, and the weakest there is.
# The size of a pot, in 4 steps and in 24. The finer steps are each about a fifth larger.
_ROUGH_POT = np.searchsorted([14, 24, 40], np.arange(_MAX_POT + 1), side="right").astype(np.int64)
_DETAILED_POT = (4 * np.log2(np.arange(_MAX_POT + 1).clip(3, 180) / 3)).astype(np.int64)
# How much strength a first raise claims from each seat. The last entry is for no raise.
_OPENER_GROUP = np.array([2, 2, 0, 0, 0, 0, 1, 1, 3], np.int64)


def _story_of(latest: int, before: int, first: int) -> int:
    """Return what a history of draws says of a hand, as a number from 0 to 8."""
    if latest == 0 and before == 0:
        return min(first, 1)
    if latest == 0:
        return 1 + min(before, 2)
    if latest == 1:
        return 4 + min(before, 2)
    return 5 + latest


_STORY = np.array([_story_of(*digits) for digits in np.ndindex(4, 4, 4)], np.int64)
_LATEST_DRAW = np.arange(64, dtype=np.int64) // 16

# The base of each digit that `situations` writes.
_ROUGH_BASES = (4, 6, 4, 3, 3, 4, 4, 4)
_DETAILED_BASES = (9, 9, 9, 4, 2, 3, 3, 4, 24)
ROUGH_COUNT = prod(_ROUGH_BASES)  # Every detailed situation is a larger number than this.


def situations(state: TableState) -> tuple[Number, Number]:
    """Return the rough situation of the seat whose turn it is, and the detailed one."""
    actor = state.actor
    in_first_round = state.street == 0
    others = state.live & ~(1 << actor)
    own_draws = draw_history(state, actor)
    pot = minimum(state.pot, _MAX_POT)
    to_call = half_bets_to_call(state)

    strongest_draws: Number = _NO_DRAWS
    pat_count: Number = 0
    for seat in range(SEAT_COUNT):
        draws = where(others >> seat & 1 == 1, draw_history(state, seat), _NO_DRAWS)
        strongest_draws = minimum(strongest_draws, draws)
        pat_count = pat_count + (_LATEST_DRAW[draws] == 0)
    entrants = SIZE_OF_SET[state.live & ~state.waiting]  # They have matched the bet.

    # Before anyone has drawn, the digits for the draws and the pot say who is in the pot instead.
    rough = state.street
    rough = rough * 6 + where(state.drawing == 1, 5, state.bets)
    rough = rough * 4 + where(to_call == 1, 3, minimum((to_call + 1) // 2, 2))
    rough = rough * 3 + minimum(SIZE_OF_SET[others] - 1, 2)
    rough = rough * 3 + minimum(SIZE_OF_SET[others >> actor], 2)
    rough = rough * 4 + where(in_first_round, minimum(entrants, 3), _LATEST_DRAW[own_draws])
    rough = rough * 4 + where(
        in_first_round, _OPENER_GROUP[state.opener], _LATEST_DRAW[strongest_draws]
    )
    rough = rough * 4 + where(in_first_round, minimum(actor, 2), _ROUGH_POT[pot])

    others_to_act: Number = SIZE_OF_SET[state.waiting] - 1
    has_raiser = state.raiser != NOBODY
    raisers_draw = _LATEST_DRAW[draw_history(state, state.raiser % SEAT_COUNT)]
    remembers_opener = state.street == 1
    detailed = rough
    detailed = detailed * 9 + where(in_first_round, actor, _STORY[own_draws])
    detailed = detailed * 9 + where(in_first_round, state.opener, _STORY[strongest_draws])
    detailed = detailed * 9 + where(in_first_round, state.raiser, has_raiser * raisers_draw)
    detailed = detailed * 4 + minimum(state.bets_before, 3)
    detailed = detailed * 2 + (state.raiser_before == actor)
    detailed = detailed * 3 + minimum(others_to_act, 2)
    detailed = detailed * 3 + (pat_count > 0) + (pat_count > 1)
    detailed = detailed * 4 + remembers_opener * _OPENER_GROUP[state.opener]
    detailed = detailed * 24 + _DETAILED_POT[pot]
    return rough, detailed


def is_heads_up_after_a_draw(detailed: Number) -> Number:
    """Return whether a detailed situation has two players, and is past the first round."""
    rough = detailed // prod(_DETAILED_BASES)
    street, _, _, extra_players, *_ = np.unravel_index(rough, _ROUGH_BASES)
    return (street > 0) & (extra_players == 0)
