"""The kinds of player that the coach thinks an opponent might be."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..engine import Rules
from ..strategy import Floats, Habits, habits_for


class Style(NamedTuple):
    name: str
    share: float  # Of all opponents, before the coach has seen them act.
    changes: dict[str, float]  # Added to the habits of `solid`; the tricks are multiplied.


_NO_TRICKS = {"bluff": 0, "snow": 0, "trap": 0}
_ANY_CARDS = {"later": -9, "hold": 9, "hold_badugi": 9, **_NO_TRICKS}
STYLES = (
    Style("sound", 0.42, {}),
    Style("loose", 0.14, {"bet": 0.08, "raise_": 0.08, "later": -0.12, "limp": -1, "hold": 0.03}),
    Style("tight", 0.1, {"bet": 0.06, "raise_": 0.08, "later": 0.04, **_NO_TRICKS}),
    Style("bold", 0.12, {"bet": -0.1, "raise_": -0.08, "later": -0.04, "bluff": 2, "snow": 2}),
    Style("tricky", 0.04, {"bet": -0.05, "bluff": 3, "snow": 6}),
    Style("wary", 0.12, {"suspect": 0.4, "trust": -0.4, "trust_pat": -0.4}),
    Style("caller", 0.04, {"bet": 9, "raise_": 9, **_ANY_CARDS}),
    Style("maniac", 0.02, {"bet": -9, "raise_": -9, **_ANY_CARDS}),
)
SOUND = 0


def styles_from(sound: Floats) -> Floats:
    """From habits as [stage, habit], those of every style as [stage, habit, style]."""
    table = np.repeat(sound[..., None], len(STYLES), axis=-1)
    for number, style in enumerate(STYLES):
        for habit, change in style.changes.items():
            row = table[:, Habits._fields.index(habit), number]
            row[:] = row * change if habit in _NO_TRICKS else row + change
            if habit in ("limp", "suspect", "snow"):
                row[:] = row.clip(0, 1)
    return table


@lru_cache
def styles_for(rules: Rules, players: int) -> Floats:
    return styles_from(np.array(habits_for(rules, players)))
