"""Learn `solid`'s heads-up habits from the solution: `python tools/learn.py`.

It samples decisions from the solution's play against itself, and moves one habit at a time to
wherever `solid` plays most like it. No match and no opponent has a say. It starts from the same
plain numbers every time, and writes strategy/heads_up.toml.
"""

from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from badugi_lessons import Hand
from badugi_lessons.study import solver, strategy
from badugi_lessons.study.coach import Spot
from badugi_lessons.study.solver import BUCKETS, MOST_DRAWN, Line
from badugi_lessons.study.strategy import SIZE, Circumstances, Floats, Habits, Scene
from badugi_lessons.study.strategy.public_state import Rival

DEALS, SWEEPS = 1500, 6
PLACE = np.array([[places[len(places) // 2] for places in BUCKETS]])  # One to stand for each.
# Against a perfect player a marginal call and a fold are worth the same, so values alone would not
# stop `solid` from folding too much. How often the whole range acts therefore counts as well.
AS_A_WHOLE, BY_VALUE = 2.0, 2.0


class Knob(NamedTuple):
    start: float
    step: float
    least: float = -1
    most: float = 1
    stages: range = range(4)


_LATER = range(1, 4)
KNOBS = {
    "bet": Knob(0.5, 0.04),
    "raise_": Knob(0.6, 0.04),
    "reraise": Knob(0.05, 0.03, least=0),
    "last": Knob(0, 0.04),
    "ahead": Knob(0, 0.04, stages=_LATER),
    "behind": Knob(0.2, 0.04, stages=_LATER),
    "later": Knob(0, 0.02),
    "later_last": Knob(0, 0.02),
    "trust": Knob(1, 0.15, 0.1, 2.5),
    "trust_pat": Knob(1, 0.15, 0.1, 2.5, _LATER),
    "suspect": Knob(0.2, 0.04, 0, 0.6, _LATER),
    "hold": Knob(0, 0.01, stages=_LATER),
    "hold_badugi": Knob(0, 0.02, stages=_LATER),
    "trap": Knob(0.1, 0.05, 0, 0.6, _LATER),
    "snow": Knob(0.1, 0.04, 0.005, 1, _LATER),
    "bluff": Knob(1, 0.4, 0, 6, range(3, 4)),
}


class Sample:
    """Decisions of one seat at one stage, side by side. The arrays are by [line, bucket]."""

    def __init__(self, lines: list[Line]) -> None:
        self.drawing, seat = lines[0].drawing, lines[0].actor
        scenes = [Scene.of(Spot.in_line(line, Hand("As 2h 3d 4c")).view) for line in lines]
        spots = [scene.spot(seat, self.drawing) for scene in scenes]
        rivals = [spot.rivals[0] for spot in spots]
        kind, heat = _column([one.kind for one in rivals]), _column([one.heat for one in rivals])
        rival = Rival(True, kind, heat, rivals[0].draws_left)
        rest = {
            name: _column([getattr(s, name) for s in spots]) for name in Circumstances._fields[3:]
        }
        self.spot = spots[0]._replace(rivals=[rival], **rest)
        self.size = _column([strategy.bet_share(scene, seat) for scene in scenes])
        self.capped = _column([line.names[-1] == "call" for line in lines])
        self.held = np.array([line.ranges[seat] for line in lines])
        self.mix = np.stack([_padded(line, line.mix) for line in lines], axis=1)
        losses = [line.values.max(axis=0) - line.values for line in lines]
        self.loss = np.stack([*map(_padded, lines, losses)], axis=1)

    def played(self, habits: Habits) -> Floats:
        """How often `solid` makes each choice: fold, stay and raise, or the cards that it draws."""
        if self.drawing:
            kept, snow = strategy.drawing(self.spot, habits, PLACE)
            cards = np.minimum(4 - SIZE[kept], MOST_DRAWN)
            return np.array([(cards == n) * (1 - snow) + snow * (n == 0) for n in range(4)])
        attack, stay = strategy.betting(self.spot, habits, PLACE, self.size)
        attack = attack * ~self.capped
        return np.array([1 - stay, stay - attack, attack])

    def error(self, habits: Habits) -> float:
        played = self.played(habits)
        apart = played - self.mix
        by_hand = (self.held * (apart**2 + BY_VALUE * played * self.loss)).sum()
        return float(by_hand + AS_A_WHOLE * ((self.held * apart).sum(axis=2) ** 2).sum())


def _column(values: list[object]) -> Any:
    """Numbers or flags, a row to each."""
    return np.array(values)[:, None]


def _padded(line: Line, rows: Floats) -> Floats:
    """A row each for fold, stay and raise, whether or not the line offers them."""
    if line.drawing:
        return rows
    missing = int("fold" not in line.names), int(line.names[-1] == "call")
    return np.pad(rows, (missing, (0, 0)))


def samples() -> dict[int, list[Sample]]:
    rng = Random(0)
    met: dict[tuple[int, bool, int], list[Line]] = defaultdict(list)
    for _ in range(DEALS):
        line = solver.line_of()
        while not line.is_over:
            met[line.moment.street, line.drawing, line.actor].append(line)
            line = line.after(rng.choices(range(len(line.names)), line.shares.tolist())[0])
    return {
        stage: [Sample(lines[:700]) for key, lines in met.items() if key[0] == stage]
        for stage in range(4)
    }


def learn(stage: int, seen: list[Sample]) -> Habits:
    knobs = {name: knob for name, knob in KNOBS.items() if stage in knob.stages}
    habits = Habits()._replace(**{name: knob.start for name, knob in knobs.items()})
    for sweep in range(SWEEPS):
        for name, knob in knobs.items():
            steps = np.array([0, -1, 1, -3, 3]) * knob.step * (1 if sweep < SWEEPS - 2 else 0.4)
            values = (getattr(habits, name) + steps).clip(knob.least, knob.most).round(3)
            tried = [habits._replace(**{name: float(value)}) for value in values]
            habits = min(tried, key=lambda one: round(sum(each.error(one) for each in seen), 3))
    return habits


def main() -> None:
    learnt = [learn(stage, seen) for stage, seen in samples().items()]
    stages = {name: knob.stages for name, knob in KNOBS.items()}
    rows = [
        f"{name} = {[getattr(learnt[n], name) + 0.0 for n in at]}" for name, at in stages.items()
    ]
    heading = (
        "# Written by `python tools/learn.py`. The layout is that of habits.toml.\n\n[heads-up]"
    )
    text = "\n".join([heading, *rows, ""])
    Path(strategy.__file__).with_name("heads_up.toml").write_text(text, encoding="utf-8")
    print(text)


if __name__ == "__main__":
    main()
