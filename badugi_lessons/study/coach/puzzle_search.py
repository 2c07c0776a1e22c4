"""Finds a decision with one clear answer, for a puzzle."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import DECK, Hand
from badugi_lessons.game.engine import Draw, Fold
from badugi_lessons.study import full_table, solver
from badugi_lessons.study.odds import RANKS_AT, SEAT_ORDER, Bools, Floats, Range, every_hand
from badugi_lessons.study.solver import BEST_PLACE, BUCKET_COUNT, BUCKET_OF, LineOfPlay, bucket_of
from badugi_lessons.study.strategy import PublicState

from .advice import Advice, advise
from .adviser import find_chart_row
from .spots import Spot

_MIN_FREQUENCY = 0.97  # How often the strategy has to choose the answer.
# The answer's lead over the next choice, in big bets, has to be clear without being obvious.
_MIN_LEAD = 0.08
_MAX_LEAD = 1.2
_EASY_LEAD = 0.3
_MAX_FOUND_FOR_DIFFICULTY = 4  # After this many puzzles, one of any difficulty will do.
_PAT_ROLLS = 0.5  # At a draw, this share of the answers are to stand pat.
_MIN_RANGE_SHARE = 0.004  # Hands with the wanted answer must be this much of the player's range.
_MAX_LINES_PER_ANSWER = 25  # After this many lines have been tried, any answer will do.
_MAX_LINES_FOR_VARIETY = 60  # After this many, so will a hand like the last ones.
_MAX_HANDS_AT_ONE_LINE = 24
_MAX_DEALS = 20_000
_DRAW_TWO_CHANCE = 0.5  # When the answer is to draw, how often two cards are wanted and not one.
_HEADS_UP_CHANCE = 0.4  # How often a puzzle that could be at either table is at one of two.
_MAX_RUN_OF_ONE_SIZE = 3

# These are the seats from which the strategy ever just calls a raise, besides the big blind.
_RAISERS_AND_CALLERS = [("Early", "Button"), *((seat, "Small blind") for seat in SEAT_ORDER[:4])]
_TABLE_OF_SIX = full_table.Table(6)
_SEAT_AT_TABLE_OF_SIX = {name: (index + 2) % 6 for index, name in enumerate(SEAT_ORDER)}
_SIZE = np.array([len(RANKS_AT[place]) for place in BEST_PLACE])  # Both of these are by bucket.
_TOP = np.array([RANKS_AT[place][0] for place in BEST_PLACE])
# Nobody needs a puzzle to fold the hands that these leave out.
_TEMPTING_HANDS = "nine badugi or worse, three-card five or worse, two-card eight or better"
_WORTH_KEEPING = Range("queen badugi or better")


class _Theme(NamedTuple):
    """The decisions that a kind of puzzle is about."""

    fits: Callable[[LineOfPlay], bool]
    hands: str  # The text of a `Range`.
    # It gives the first moves at a table of six, if the theme needs particular ones.
    first_round: Callable[[Random], list[str]] | None = None
    always_draws: bool = False  # Whether standing pat is never the answer.
    # A clear draw is far easier to find than a clear bet, so a theme with both passes over most.
    draws_considered: float = 1


def _is_first_in(line: LineOfPlay) -> bool:
    return line.players > 2 and set(line.history) <= {"fold"}


def _faces_a_bet(line: LineOfPlay) -> bool:
    """Return whether the player faces a real bet, which the big blind at the start is not."""
    return "fold" in line.choice_names and bool({"bet", "raise"} & set(line.history))


def _button_raises(rng: Random) -> list[str]:
    return ["fold", "fold", "fold", "raise", "fold"]


def _two_come_in(rng: Random) -> list[str]:
    """Return a first round in which one seat raises, another calls, and the big blind calls."""
    raiser, caller = (SEAT_ORDER.index(seat) for seat in rng.choice(_RAISERS_AND_CALLERS))
    moves = ["fold"] * 5 + ["call"]
    moves[raiser], moves[caller] = "raise", "call"
    return moves


_THEMES = {
    "opening": _Theme(_is_first_in, _TEMPTING_HANDS),
    "defending": _Theme(_faces_a_bet, _TEMPTING_HANDS),
    "button-against-big-blind": _Theme(
        lambda line: line.street > 0, "any hand", _button_raises, draws_considered=0.2
    ),
    "three-way-pots": _Theme(
        lambda line: len(line.live) == 3, "any hand", _two_come_in, draws_considered=0.2
    ),
    "how-many-to-draw": _Theme(
        lambda line: line.drawing, "three-card six or worse", always_draws=True
    ),
    "breaking": _Theme(lambda line: line.drawing, "nine badugi or worse"),
    "snowing": _Theme(lambda line: line.drawing, "three-card six or worse, any two-card"),
    "value-betting": _Theme(
        lambda line: "bet" in line.choice_names, "any badugi, three-card seven+"
    ),
    "calling-down": _Theme(_faces_a_bet, "eight badugi or worse, any three-card"),
}


def find_clear_spot(
    theme_name: str,
    streets: Collection[int],
    seats: Sequence[str],
    rng: Random,
    recent_hands: Sequence[Hand] = (),
    is_easy: bool | None = None,
) -> Advice:
    """Return the coach's advice at a decision where every other choice would be a mistake.

    The answer is chosen first, so that the commonest one is not always right. The hand is unlike
    those of the latest puzzles, if that can be done. So too, with `is_easy`, the answer has a wide
    lead over the next choice, or else a narrow one.
    """
    theme = _THEMES[theme_name]
    theme_buckets = Range(theme.hands).includes[BEST_PLACE]
    fresh_buckets = _unlike(recent_hands, theme_buckets)
    lines = (
        line
        for line in _random_lines(theme, seats, max(streets), rng)
        if line.street in streets and theme.fits(line) and not line.is_rare
        if not line.drawing or rng.random() < theme.draws_considered
    )
    lowest_roll = _PAT_ROLLS if theme.always_draws else 0
    answer_roll = rng.uniform(lowest_roll, 1)
    found_count = 0
    for lines_tried, line in enumerate(lines):
        if lines_tried >= _MAX_LINES_PER_ANSWER:
            answer_roll = rng.uniform(lowest_roll, 1)
        buckets = fresh_buckets if lines_tried < _MAX_LINES_FOR_VARIETY else theme_buckets
        if advice := _try_line(line, answer_roll, buckets, rng):
            found_count += 1
            is_as_wanted = is_easy in (None, advice.options[1].cost >= _EASY_LEAD)
            if is_as_wanted or found_count == _MAX_FOUND_FOR_DIFFICULTY:
                return advice
    raise BadugiError("No puzzle was found for that theme, street and seat. Choose others.")


def find_clear_hand(line: LineOfPlay, rng: Random, recent_hands: Sequence[Hand]) -> Advice | None:
    """Return the advice for a hand that has one clear answer at a line, if one can be found."""
    every_bucket = np.ones(BUCKET_COUNT, bool)
    for hands_tried in range(_MAX_HANDS_AT_ONE_LINE):
        is_choosy = hands_tried < _MAX_HANDS_AT_ONE_LINE / 2
        buckets = _unlike(recent_hands, every_bucket) if is_choosy else every_bucket
        if advice := _try_line(line, rng.random(), buckets, rng):
            return advice
    return None


def _unlike(recent_hands: Sequence[Hand], buckets: Bools) -> Bools:
    """Leave out the kinds of the last two hands, and a size of hand that keeps coming up."""
    recent = [bucket_of(hand) for hand in recent_hands[-_MAX_RUN_OF_ONE_SIZE:]]
    for bucket in recent[-2:]:
        buckets = buckets & ((_SIZE[bucket] != _SIZE) | (_TOP[bucket] != _TOP))
    if len(recent) == _MAX_RUN_OF_ONE_SIZE and len(set(_SIZE[recent])) == 1:
        other_sizes: Bools = buckets & (_SIZE[recent[0]] != _SIZE)
        if other_sizes.any():
            return other_sizes
    return buckets


def _try_line(line: LineOfPlay, answer_roll: float, buckets: Bools, rng: Random) -> Advice | None:
    """Pick a hand that should have a clear answer at a line, and return its advice if it does."""
    weights = _weights_for_answer(line, _choose_answer(line, answer_roll, rng), buckets)
    if weights is None:
        return None
    [bucket] = rng.choices(range(len(weights)), weights.tolist())
    advice = advise(Spot.from_line(line, _hand_in(bucket, rng)).view)
    if advice.source == "trials" or _breaks_against_the_rule(advice):
        return None
    if _is_play_or_fold(line):
        if _goes_against_the_chart(advice):
            return None
        advice = _as_play_or_fold(advice, line)
    wrong = advice.options[1:]
    is_clear = all(option.is_clearly_worse for option in wrong)
    is_clear &= (advice.options[0].frequency or 0) > _MIN_FREQUENCY
    return advice if wrong and is_clear and wrong[0].cost < _MAX_LEAD else None


def _is_play_or_fold(line: LineOfPlay) -> bool:
    """In the first round at a full table, a call and a raise are seldom far enough apart to ask."""
    return line.players > 2 and line.street == 0 and "fold" in line.choice_names


def _goes_against_the_chart(advice: Advice) -> bool:
    """Return whether a learner who plays or folds by the lessons' chart would be marked wrong."""
    row = find_chart_row(advice.view, PublicState.from_view(advice.view))
    return row is not None and (row.action == "fold") != (advice.action == Fold())


def _breaks_against_the_rule(advice: Advice) -> bool:
    """Return whether it breaks a queen or better at the last draw, against players who are drawing.

    That is now and then right, as a disguise. But the lessons' rule is to keep such a hand.
    """
    view = advice.view
    is_last_draw = view.drawing and view.street == view.rules.draws
    if not is_last_draw or advice.action == Draw():
        return False
    return view.hand in _WORTH_KEEPING and all(view.drew[seat][-1] for seat in view.opponents)


def _as_play_or_fold(advice: Advice, line: LineOfPlay) -> Advice:
    """Keep only the fold and one way to play on, and drop the comparison of the others.

    If the answer is to fold, the other option is the usual way to play, so that it is no clue.
    """
    play = advice.action
    if play == Fold():
        play = solver.actions_at(advice.view)[1 + int(line.shares[1:].argmax())]
    options = tuple(option for option in advice.options if option.action in (Fold(), play))
    return replace(advice, options=options, why=advice.why._replace(comparison=""))


def _random_lines(
    theme: _Theme, seats: Sequence[str], last_street: int, rng: Random
) -> Iterator[LineOfPlay]:
    """Yield about half of one seat's decisions, in deal after deal."""
    for _ in range(_MAX_DEALS):
        seat_name = rng.choice(seats)
        line: LineOfPlay = full_table.table_line(_TABLE_OF_SIX)
        seat = _SEAT_AT_TABLE_OF_SIX[seat_name]
        script = theme.first_round(rng) if theme.first_round else []
        if not script and seat_name in solver.SOLVER_SEAT_NAMES and rng.random() < _HEADS_UP_CHANCE:
            line, seat = solver.line_of(), solver.SOLVER_SEAT_NAMES.index(seat_name)
        for name in script:
            line = line.after(line.choice_names.index(name))
        while not line.is_over and line.street <= last_street and seat in line.live:
            if line.actor == seat and rng.random() < 0.5:
                yield line
            line = line.after(_random_choice(line, seat, rng))


def _random_choice(line: LineOfPlay, seat: int, rng: Random) -> int:
    """Choose as the strategy does, but never fold the puzzle's seat or its last opponent."""
    must_stay = line.actor == seat or len(line.live) == 2
    is_barred = [must_stay and name == "fold" for name in line.choice_names]
    weights = np.where(is_barred, 0, line.shares + 1e-9)  # They must not all be 0.
    return rng.choices(range(len(weights)), weights.tolist())[0]


def _choose_answer(line: LineOfPlay, roll: float, rng: Random) -> int:
    """Turn a number from 0 to 1 into one of a line's choices. Half of all draws stand pat."""
    if _is_play_or_fold(line):
        ways_to_play = range(1, len(line.choice_names))
        return 0 if roll < 0.5 else rng.choices(ways_to_play, list(line.shares[1:] + 1e-9))[0]
    if not line.drawing:
        return int(roll * len(line.choice_names))
    if roll < _PAT_ROLLS:
        return 0
    return 2 if rng.random() < _DRAW_TWO_CHANCE else 1


def _weights_for_answer(line: LineOfPlay, answer: int, buckets: Bools) -> Floats | None:
    """Return how good a puzzle each bucket would make with this answer, or None if too few do."""
    weights = line.ranges[line.actor] * buckets * (line.mix[answer] > _MIN_FREQUENCY)
    if weights.sum() < _MIN_RANGE_SHARE:  # Checking now saves working out the line's values.
        return None
    if not isinstance(line, solver.Line):  # Only the solution has every bucket's values at hand.
        return np.asarray(np.sqrt(weights))
    lead = line.values[answer] - np.delete(line.values, answer, axis=0).max(axis=0)
    weights = weights * (lead > _MIN_LEAD) * (lead < _MAX_LEAD)
    if weights.sum() < _MIN_RANGE_SHARE:
        return None
    return np.asarray(weights / lead.clip(min=2 * _MIN_LEAD) ** 2)  # Closer ones are better.


def _hand_in(bucket: int, rng: Random) -> Hand:
    all_hands = every_hand()
    hands_in_bucket = np.flatnonzero(BUCKET_OF[all_hands.place] == bucket).tolist()
    cards = [DECK[index] for index in all_hands.cards[rng.choice(hands_in_bucket)]]
    return Hand(rng.sample(cards, 4))
