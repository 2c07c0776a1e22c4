"""Works out what a choice wins, by playing thousands of deals to their end with the strategy.

The deals go forward together, one action at a time. Those that have taken the same line share one
`TableState`. A hand is only its bucket, and the seats draw from separate decks.
"""

from functools import cache

import numpy as np

from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver import BUCKET_COUNT, MAX_ACTIONS, SMALL_BLINDS_PER_BIG_BET

from .lines import TableLine
from .stored_strategy import NO_NODE, stored_strategy
from .table_state import CAP, LAST_STREET, SEAT_COUNT, TableState, after_choice, can_fold, is_over

_LUCK_LEVELS = 2048  # A draw has this many equally likely results.
MAX_TRIALS = 100_000
_LUCK_STRIDE = 997  # Each moment of a deal starts this much further on in the table of luck.
_LUCK_SIZE = (LAST_STREET + 1) * 2 * SEAT_COUNT * (CAP + 1) * _LUCK_STRIDE + MAX_TRIALS


def sample_indices(chances: Floats, luck: Floats) -> Ints:
    """Draw an index, with the given chances, for each number from 0 to 1 in `luck`."""
    totals = np.cumsum(chances)
    return np.asarray(np.searchsorted(totals, luck * totals[-1], side="right"))


@cache
def _draw_results() -> Ints:
    """Return the bucket that is drawn, by [cards drawn, bucket held, level of luck]."""
    luck = (np.arange(_LUCK_LEVELS) + 0.5) / _LUCK_LEVELS
    draws = stored_strategy().draws
    return np.array([[sample_indices(row, luck) for row in rows] for rows in draws], np.uint8)


@cache
def _choice_thresholds() -> Ints:
    """Return the level of luck from which a mix goes past each choice, by [choice, mix]."""
    running_totals = stored_strategy().mixes.mixes.cumsum(axis=1).T[:-1]
    return np.asarray(np.rint(running_totals * _LUCK_LEVELS), np.int16)


@cache
def _luck() -> Ints:
    """Return random levels of luck. They are always the same, so that a view has one answer."""
    return np.random.default_rng(0).integers(_LUCK_LEVELS, size=_LUCK_SIZE, dtype=np.int16)


def play_out(line: TableLine, choices: list[int], own_hands: list[Floats], trials: int) -> Floats:
    """Return the big bets that the actor wins from here on, indexed by [choice, trial].

    `own_hands` has the chance of each bucket after each of the choices. Chips that are in the pot
    already are spent, so a fold wins 0.
    """
    assert trials <= MAX_TRIALS, "The table of luck is not long enough."
    strategy = stored_strategy()
    seat = line.state.actor
    hands = _starting_hands(line, own_hands, trials)
    won = np.zeros(len(hands))
    # For each deal that is still going, these are its number, its row in the states and the nodes,
    # and what the actor has just chosen.
    deals = np.arange(len(hands))
    lines: Ints = np.zeros_like(deals)
    chosen = np.repeat(choices, trials)
    states = TableState(*(np.array([value], np.int64) for value in line.state))
    nodes = np.array([line.node])
    while True:
        steps, lines = _renumber(lines * MAX_ACTIONS + chosen)
        parents, step_choices = np.divmod(steps, MAX_ACTIONS)
        before = _rows(states, parents)
        states = after_choice(before, step_choices)
        won[deals] -= ((states.pot - before.pot) * (before.actor == seat))[lines]

        is_in = states.live >> seat & 1 == 1
        has_ended = (is_over(states) & is_in)[lines]
        ended = deals[has_ended]
        won[ended] += _pot_taken(states, lines[has_ended], hands[ended], seat)

        goes_on = is_in[lines] & ~has_ended
        if not goes_on.any():
            break
        deals = deals[goes_on]
        going, lines = _renumber(lines[goes_on])
        states = _rows(states, going)
        nodes = strategy.next_node(nodes[parents[going]], step_choices[going], states)
        chosen = _act(states, nodes, deals, lines, hands, trials)
    return won.reshape(len(choices), trials) / SMALL_BLINDS_PER_BIG_BET


def _starting_hands(line: TableLine, own_hands: list[Floats], trials: int) -> Ints:
    """Return everyone's bucket, by [deal, seat]. Each range is spread evenly over the trials."""
    rng = np.random.default_rng(0)
    hands = np.zeros((len(own_hands), trials, SEAT_COUNT), np.uint8)
    for seat in line.live:
        luck = (rng.permutation(trials) + 0.5) / trials
        ranges = own_hands if seat == line.actor else [line.ranges[seat]]
        hands[..., line.table.seats[seat]] = [sample_indices(chances, luck) for chances in ranges]
    return hands.reshape(-1, SEAT_COUNT)


def _rows(states: TableState, rows: Ints) -> TableState:
    return TableState(*(values[rows] for values in states))


def _renumber(numbers: Ints) -> tuple[Ints, Ints]:
    """Return the different numbers in order, and the index of each number among them."""
    is_there = np.bincount(numbers) > 0
    return np.flatnonzero(is_there), (np.cumsum(is_there) - 1)[numbers]


def _act(
    states: TableState, nodes: Ints, deals: Ints, lines: Ints, hands: Ints, trials: int
) -> Ints:
    """Return the actor's choice in each deal, and replace the hands of those who draw."""
    # A trial meets the same luck at the same moment, whichever choice it began with.
    moment = ((states.street * 2 + states.drawing) * SEAT_COUNT + states.actor) * (CAP + 1)
    luck_index = ((moment + states.bets) * _LUCK_STRIDE).astype(np.intp)[lines] + deals % trials

    hand_index = deals * SEAT_COUNT + states.actor.astype(np.intp)[lines]
    held = hands.take(hand_index)
    mixes = stored_strategy().mixes.rows_at(nodes).take(lines * BUCKET_COUNT + held)
    roll = _luck().take(luck_index)
    choices: Ints = ((nodes == NO_NODE) & can_fold(states)).astype(int)[lines]
    for thresholds in _choice_thresholds():
        choices += roll >= thresholds.take(mixes)

    draws = np.flatnonzero(states.drawing[lines] * choices)
    luck = _luck().take(luck_index[draws] + _LUCK_STRIDE)  # Nobody bets in a draw, so it is unused.
    hands.put(hand_index[draws], _draw_results()[choices[draws], held[draws], luck])
    return choices


def _pot_taken(states: TableState, lines: Ints, hands: Ints, seat: int) -> Floats:
    """Return the chips that a seat takes from each of some deals that have ended."""
    is_live = states.live[lines, None] >> np.arange(SEAT_COUNT) & 1 == 1
    own = hands[:, seat, None]
    is_beaten = (is_live & (hands < own)).any(axis=1)
    chips: Floats = ~is_beaten * states.pot[lines] / (is_live & (hands == own)).sum(axis=1)
    return chips
