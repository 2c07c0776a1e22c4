"""Finds a decision with one clear answer, for a puzzle."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from badugi_lessons.game.cards import DECK, Hand
from badugi_lessons.game.engine import Call
from badugi_lessons.study import solver
from badugi_lessons.study.odds import SEATS, Bools, Range, borderline_hand, every_hand
from badugi_lessons.study.solver import BEST_PLACE, BUCKET_OF, Line

from .advice import Advice, advise
from .spots import Spot

_MIN_FREQUENCY = 0.97  # How often the solution has to choose the answer.
# The answer's lead over the next choice, in big bets, has to be clear without being obvious.
_MIN_LEAD = 0.08
_MAX_LEAD = 1.2
_MIN_RANGE_SHARE = 0.004  # Hands with the wanted answer must be this much of the player's range.
_MAX_LINES_PER_ANSWER = 25  # After this many lines have been tried, any answer will do.
_DRAW_TWO_CHANCE = 0.3  # When the answer is to draw, how often two cards are wanted and not one.
# These hands look playable because three cards count, but no seat opens them.
_TEMPTING_HANDS = Range("three-card J-8 to J-T, Q-8 to Q-J, K-8 to K-Q")


class _Theme(NamedTuple):
    """The decisions of the solved game that a kind of puzzle is about."""

    fits: Callable[[Line], bool]
    hands: str  # The text of a `Range`.


def _faces_a_bet(line: Line) -> bool:
    """Return whether the player faces a real bet, which the big blind at the start is not."""
    return "fold" in line.choice_names and bool(line.choices)


_THEMES = {
    "defending": _Theme(_faces_a_bet, "any hand"),
    "breaking": _Theme(lambda line: line.drawing, "nine badugi or worse"),
    "snowing": _Theme(lambda line: line.drawing, "three-card six or worse, any two-card"),
    "value-betting": _Theme(
        lambda line: "bet" in line.choice_names, "any badugi, three-card seven+"
    ),
    "calling-down": _Theme(_faces_a_bet, "eight badugi or worse, any three-card"),
}


def find_clear_spot(
    theme: str, streets: Collection[int], seats: Sequence[str], rng: Random
) -> Advice:
    """Return the coach's advice at a decision where every other choice would be a mistake.

    The answer is chosen first, so that the commonest one is not always right.
    """
    if theme == "opening":
        candidates = _opening_spots(seats, rng)
    else:
        candidates = _solved_spots(_THEMES[theme], streets, seats, rng)
    return next(advice for advice in candidates if _has_one_answer(advice))


def _has_one_answer(advice: Advice) -> bool:
    return all(option.is_clearly_worse for option in advice.options[1:])


def _opening_spots(seats: Sequence[str], rng: Random) -> Iterator[Advice]:
    """Yield advice on whether to raise or fold, as the first into the pot at a table of six.

    Heads-up, no hand loses enough by playing for the answer to be clear.
    """
    seat = rng.choice(seats)
    should_open = rng.random() < 0.5
    wanted_hands = SEATS[seat] if should_open else _TEMPTING_HANDS
    folds = "fold " * list(SEATS).index(seat)
    while True:
        hand = borderline_hand(rng) if should_open else Hand(rng.sample(DECK, 4))
        if hand in wanted_hands:
            advice = advise(Spot.read(f"{hand}; 6 seats; {folds}").view)
            raise_or_fold = tuple(option for option in advice.options if option.action != Call())
            yield replace(advice, options=raise_or_fold)


def _solved_spots(
    theme: _Theme, streets: Collection[int], seats: Sequence[str], rng: Random
) -> Iterator[Advice]:
    """Yield the solution's advice at heads-up decisions that fit a theme."""
    actors = [solver.SOLVER_SEAT_NAMES.index(seat) for seat in seats]
    theme_buckets = Range(theme.hands).includes[BEST_PLACE]
    lines = (
        line
        for line in _random_lines(rng)
        if line.state.street in streets
        and line.actor in actors
        and theme.fits(line)
        and not line.is_rare
    )
    answer_roll = rng.random()
    for lines_tried in count():
        line = next(lines)
        if lines_tried >= _MAX_LINES_PER_ANSWER:
            answer_roll = rng.random()
        answer = _choose_answer(line, answer_roll, rng)
        hand = _hand_for_answer(line, answer, theme_buckets, rng)
        if hand is not None:
            advice = advise(Spot.from_line(line, hand).view)
            if advice.source == "solution":  # Only then is the answer known to be the advice.
                yield advice


def _random_lines(rng: Random) -> Iterator[Line]:
    """Yield about half the decisions of deal after deal. Nobody folds, so that all go far."""
    while True:
        line = solver.line_of()
        while not line.is_over:
            if rng.random() < 0.5:
                yield line
            is_fold = [name == "fold" for name in line.choice_names]
            weights = np.where(is_fold, 0, line.shares) + 1e-9  # They must not all be 0.
            [choice] = rng.choices(range(len(weights)), weights.tolist())
            line = line.after(choice)


def _choose_answer(line: Line, roll: float, rng: Random) -> int:
    """Turn a number from 0 to 1 into one of a line's choices. Half of all draws stand pat."""
    if not line.drawing:
        return int(roll * len(line.choice_names))
    if roll < 0.5:
        return 0
    return 2 if rng.random() < _DRAW_TWO_CHANCE else 1


def _hand_for_answer(line: Line, answer: int, theme_buckets: Bools, rng: Random) -> Hand | None:
    """Return a likely hand with which this choice is clearly right, if there are enough of them."""
    weights = line.ranges[line.actor] * theme_buckets * (line.mix[answer] > _MIN_FREQUENCY)
    if weights.sum() < _MIN_RANGE_SHARE:  # Checking now saves working out the line's values.
        return None
    lead = line.values[answer] - np.delete(line.values, answer, axis=0).max(axis=0)
    weights = weights * (lead > _MIN_LEAD) * (lead < _MAX_LEAD)
    if weights.sum() < _MIN_RANGE_SHARE:
        return None
    weights = weights / lead.clip(min=2 * _MIN_LEAD) ** 2  # Closer decisions make better puzzles.
    [bucket] = rng.choices(range(len(weights)), weights.tolist())
    all_hands = every_hand()
    hands_in_bucket = np.flatnonzero(BUCKET_OF[all_hands.place] == bucket).tolist()
    cards = [DECK[index] for index in all_hands.cards[rng.choice(hands_in_bucket)]]
    return Hand(rng.sample(cards, 4))
