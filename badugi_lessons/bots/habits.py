"""The numbers that `solid` plays by. `python tools/tune.py` finds them by simulation."""

from ..engine import Limit, Rules
from .judgement import Habits

# A column for each stage: before the first draw, then with two, one and no draws to follow.
FIXED = {
    "bet": (0.506, 0.45, 0.46, 0.52),
    "raise_": (0.5, 0.56, 0.58, 0.7),
    "reraise": (0.022, 0.082, 0.081, 0.055),
    "crowd": (0.013, 0.001, -0.034, -0.007),
    "last": (-0.08, -0.1, -0.1, -0.1),
    "ahead": (0.033, -0.025, -0.123, -0.019),
    "behind": (0.086, 0.24, 0.108, 0.191),
    "price": (1.305, 0.818, 0.825, 1.305),
    "later": (-0.002, 0.111, 0.008, 0.016),
    "later_last": (0.029, -0.046, 0.03, 0.006),
    "later_crowd": (-0.002, -0.046, -0.017, 0.013),
    "limp": (1.0, 0.0, 0.0, 0.0),
    "trust": (1.557, 0.454, 1.127, 0.862),
    "trust_pat": (0.74, 0.479, 0.4, 0.4),
    "suspect": (0.053, 0.174, 0.181, 0.339),
    "hold": (0.032, 0.003, 0.025, 0.051),
    "hold_badugi": (0.006, -0.037, 0.013, 0.052),
    "trap": (0.0, 0.15, 0.15, 0.12),
    "bluff": (0.0, 0.0, 0.0, 1.4),
    "snow": (0.0, 0.02, 0.1, 0.1),
}
BIG_BET = FIXED


def habits_for(rules: Rules) -> list[Habits]:
    """For each stage. Pot limit and half-pot limit share their numbers."""
    return _STAGES[rules.limit is Limit.FIXED]


_STAGES = [
    [Habits(**{name: row[stage] for name, row in table.items()}) for stage in range(4)]
    for table in (BIG_BET, FIXED)
]
