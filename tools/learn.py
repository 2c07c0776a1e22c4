"""Fit `solid`'s habits to the trained strategies: `python tools/learn.py`.

It samples decisions from each strategy's play against itself, and moves one habit at a time to
wherever `solid` plays most like it. The results of matches play no part. It starts from the same
plain numbers every time, and writes study/strategy/habits.toml.
"""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np

from badugi_lessons import Hand
from badugi_lessons.study import full_table, strategy
from badugi_lessons.study.coach import Spot
from badugi_lessons.study.solver import BUCKETS, MAX_CARDS_DRAWN, Line, LineOfPlay
from badugi_lessons.study.strategy import (
    SIZE,
    Amount,
    Circumstances,
    Flag,
    Floats,
    Habits,
    Ints,
    PublicState,
)
from badugi_lessons.study.strategy.habits import HABITS_FILE, STAGE_COUNT
from badugi_lessons.study.strategy.public_state import Rival

HEADS_UP_DEALS = 1500
FULL_TABLE_DEALS = 2500
# In this share of the full-table deals, one seat never folds and favours its rare choices. An
# opponent who looks for weaknesses does the same.
WANDERING_SHARE = 0.6
FLATTENING = 0.3
MIN_LINES_PER_SAMPLE = 20
MAX_LINES_PER_SAMPLE = 700
SWEEPS = 6  # How many times every habit is adjusted.
FINE_SWEEPS = 2  # The last few take smaller steps.
FINE_STEP = 0.4
# The middle hand of each of the solver's buckets stands for the whole bucket.
TYPICAL_PLACES = np.array([[places[len(places) // 2] for places in BUCKETS]])
# Against a perfect player a marginal call and a fold are worth the same, so values alone would not
# stop `solid` from folding too much. How often the whole range acts therefore counts as well.
WHOLE_RANGE_WEIGHT = 2.0
LOST_VALUE_WEIGHT = 2.0
# Folding a little too often lets an opponent bluff with every bad hand, which costs far more than
# calling a little too often does. This weighs against it at a full table, where values are lacking.
EXTRA_FOLD_WEIGHT = 8.0
HEADER = """\
# The numbers that `solid` plays by. `python tools/learn.py` writes this file.
#
# habits.py explains each row. Its columns are the stages: before the first draw, and then with
# two, one and no draws to follow. A habit that plays no part early in the deal has a shorter row,
# which still ends with the last round.
"""


class Search(NamedTuple):
    """Where the search for one habit starts, how it moves, and the stages at which it applies."""

    start: float
    step: float
    minimum: float = -1
    maximum: float = 1
    stages: range = range(STAGE_COUNT)


LATER_STAGES = range(1, STAGE_COUNT)
BIG_BET_STAGES = range(2, STAGE_COUNT)
LAST_STAGE = range(STAGE_COUNT - 1, STAGE_COUNT)
SEARCHES = {
    "bet": Search(0.5, 0.04),
    "raise_": Search(0.6, 0.04),
    "per_reraise": Search(0.05, 0.03, minimum=0),
    "bet_when_last": Search(0, 0.04),
    "bet_when_ahead": Search(0, 0.04, stages=LATER_STAGES),
    "bet_when_behind": Search(0.2, 0.04, stages=LATER_STAGES),
    "future_cost": Search(0, 0.02),
    "future_cost_when_last": Search(0, 0.02),
    "trust": Search(1, 0.15, minimum=0.1, maximum=2.5),
    "trust_pat": Search(1, 0.15, minimum=0.1, maximum=2.5, stages=LATER_STAGES),
    "snow_suspicion": Search(0.2, 0.04, minimum=0, maximum=0.6, stages=LATER_STAGES),
    "gain_to_discard": Search(0, 0.01, stages=LATER_STAGES),
    "gain_to_break": Search(0, 0.02, stages=LATER_STAGES),
    "trap": Search(0.1, 0.05, minimum=0, maximum=0.6, stages=LATER_STAGES),
    "snow": Search(0.1, 0.04, minimum=0.005, stages=LATER_STAGES),
    "bluff": Search(1, 0.4, minimum=0, maximum=6, stages=LAST_STAGE),
}
FULL_TABLE_SEARCHES = SEARCHES | {
    "per_rival": Search(0, 0.02),
    "future_cost_per_rival": Search(0, 0.01),
    "pot_odds_factor": Search(1, 0.1, minimum=0.3, maximum=2),
    "call_down": Search(0.5, 0.08, minimum=0, stages=BIG_BET_STAGES),
}


def solid_bets(
    circumstances: Circumstances, habits: Habits, places: Ints, bet_size: Amount, may_raise: Flag
) -> Floats:
    """Return how often `solid` folds, stays and raises with some hands."""
    raises, stays = strategy.decide_bet(circumstances, habits, places, bet_size)
    raises = raises * may_raise
    return np.array(np.broadcast_arrays(1 - stays, stays - raises, raises))


def solid_draws(circumstances: Circumstances, habits: Habits, places: Ints) -> Floats:
    """Return how often `solid` draws each number of cards to some hands."""
    keep, snow = strategy.decide_draw(circumstances, habits, places)
    drawn = np.minimum(4 - SIZE[keep], MAX_CARDS_DRAWN)
    return np.array([(drawn == n) * (1 - snow) + snow * (n == 0) for n in range(4)])


class Sample:
    """Decisions of one kind at one stage, side by side. The arrays are by [line, bucket]."""

    def __init__(self, lines: list[LineOfPlay]) -> None:
        self.drawing = lines[0].drawing
        self.counts_extra_folds = lines[0].players > 2 and not self.drawing
        turns = [
            (PublicState.from_view(Spot.from_line(line, Hand("As 2h 3d 4c")).view), line.actor)
            for line in lines
        ]
        self.circumstances = _side_by_side(
            [state.circumstances(seat, self.drawing) for state, seat in turns]
        )
        self.bet_size = _column([strategy.bet_share(state, seat) for state, seat in turns])
        self.may_raise = _column([line.choice_names[-1] != "call" for line in lines])
        self.ranges = np.array([line.ranges[line.actor] for line in lines])
        self.target = np.stack([_padded(line, line.mix) for line in lines], axis=1)
        self.losses = np.stack([_padded(line, _losses(line)) for line in lines], axis=1)

    def frequencies(self, habits: Habits) -> Floats:
        """Return how often `solid` folds, stays and raises, or draws each number of cards."""
        if self.drawing:
            return solid_draws(self.circumstances, habits, TYPICAL_PLACES)
        return solid_bets(self.circumstances, habits, TYPICAL_PLACES, self.bet_size, self.may_raise)

    def error(self, habits: Habits) -> float:
        """Return how unlike the strategy `solid` would play with these habits."""
        frequencies = self.frequencies(habits)
        difference = frequencies - self.target
        by_hand = self.ranges * (difference**2 + LOST_VALUE_WEIGHT * frequencies * self.losses)
        by_range = (self.ranges * difference).sum(axis=2)
        error = by_hand.sum() + WHOLE_RANGE_WEIGHT * (by_range**2).sum()
        if self.counts_extra_folds:
            error += EXTRA_FOLD_WEIGHT * by_range[0].clip(min=0).sum()
        return float(error)


def _losses(line: LineOfPlay) -> Floats:
    """Return what each choice costs each bucket. Only the two-player solution has that at hand."""
    if isinstance(line, Line):
        return np.asarray(line.values.max(axis=0) - line.values)
    return np.zeros_like(line.mix)


def _side_by_side(cases: list[Circumstances]) -> Circumstances:
    """Join circumstances of one kind into one, with a row for each in its arrays."""
    rivals = [
        Rival(
            live=True,
            draw_kind=_column([rival.draw_kind for rival in in_each_case]),
            aggression=_column([rival.aggression for rival in in_each_case]),
            draws_left=in_each_case[0].draws_left,
        )
        for in_each_case in zip(*(case.rivals for case in cases), strict=True)
    ]
    columns = {
        field: _column([getattr(case, field) for case in cases])
        for field in Circumstances._fields
        if field not in ("stage", "draws_left", "rivals")
    }
    return cases[0]._replace(rivals=rivals, **columns)


def _column(values: list[object]) -> Any:
    """Return an array with a row for each number or flag."""
    return np.array(values)[:, None]


def _padded(line: LineOfPlay, rows: Floats) -> Floats:
    """Return a row each for fold, stay and raise, whether or not the line offers them."""
    if line.drawing:
        return rows
    rows_before = 0 if "fold" in line.choice_names else 1
    rows_after = 1 if line.choice_names[-1] == "call" else 0
    return np.pad(rows, ((rows_before, rows_after), (0, 0)))


def _lines_met(players: int, deals: int) -> Iterator[LineOfPlay]:
    """Let a strategy play itself, and yield the decisions that it meets."""
    rng = Random(0)
    for _ in range(deals):
        line = full_table.first_line(players)
        wanderer = None
        if players > 2 and rng.random() < WANDERING_SHARE:
            wanderer = rng.randrange(players)
        while not line.is_over:
            weights = line.shares
            if line.actor == wanderer:
                stays = [name != "fold" for name in line.choice_names]
                weights = (weights + 1e-3) ** FLATTENING * stays
            else:
                yield line
            line = line.after(rng.choices(range(len(weights)), weights.tolist())[0])


def samples_by_stage(players: int, deals: int) -> dict[int, list[Sample]]:
    """Sort the decisions that a strategy meets into samples that can be played side by side."""
    lines_by_kind: dict[tuple[int, bool, int, int], list[LineOfPlay]] = defaultdict(list)
    for line in _lines_met(players, deals):
        kind = (line.street, line.drawing, len(line.live), line.live.index(line.actor))
        lines_by_kind[kind].append(line)
    samples: dict[int, list[Sample]] = {stage: [] for stage in range(STAGE_COUNT)}
    for (stage, *_), lines in lines_by_kind.items():
        if len(lines) >= MIN_LINES_PER_SAMPLE:
            samples[stage].append(Sample(lines[:MAX_LINES_PER_SAMPLE]))
    return samples


def learn(stage: int, samples: list[Sample], all_searches: dict[str, Search]) -> Habits:
    """Return the habits that fit one stage's samples best."""

    def total_error(habits: Habits) -> float:
        return round(sum(sample.error(habits) for sample in samples), 3)

    searches = {name: search for name, search in all_searches.items() if stage in search.stages}
    habits = Habits(**{name: search.start for name, search in searches.items()})
    for sweep in range(SWEEPS):
        scale = 1 if sweep < SWEEPS - FINE_SWEEPS else FINE_STEP
        for name, search in searches.items():
            steps = np.array([0, -1, 1, -3, 3]) * search.step * scale
            values = (getattr(habits, name) + steps).clip(search.minimum, search.maximum).round(3)
            candidates = [habits._replace(**{name: float(value)}) for value in values]
            habits = min(candidates, key=total_error)
    return habits


def table_text(name: str, players: int, deals: int, searches: dict[str, Search]) -> str:
    """Fit the habits for one size of table, and return them as a table of TOML."""
    learnt = [
        learn(stage, samples, searches)
        for stage, samples in samples_by_stage(players, deals).items()
    ]
    text = f"[{name}]\n"
    for habit, search in searches.items():
        # Adding 0.0 turns -0.0 into 0.0.
        text += f"{habit} = {[getattr(learnt[stage], habit) + 0.0 for stage in search.stages]}\n"
    return text


def main() -> None:
    tables = [
        table_text("heads-up", 2, HEADS_UP_DEALS, SEARCHES),
        table_text("full-table", 6, FULL_TABLE_DEALS, FULL_TABLE_SEARCHES),
    ]
    text = "\n".join([HEADER, *tables])
    HABITS_FILE.write_text(text, encoding="utf-8")
    print(text)


if __name__ == "__main__":
    main()
