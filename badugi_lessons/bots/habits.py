"""The numbers that `solid` plays by. `python tools/tune.py` finds them by simulation."""

from ..engine import Limit, Rules
from .judgement import Habits

# A column for each stage: before the first draw, then with two, one and no draws to follow.
FIXED = {
    "bet": (0.49, 0.5, 0.52, 0.56),
    "raise_": (0.54, 0.57, 0.64, 0.7),
    "reraise": (0.01, 0.02, 0.02, 0.02),
    "crowd": (0.02, 0.01, 0.0, 0.01),
    "last": (-0.1, -0.08, -0.05, -0.05),
    "ahead": (0.0, -0.05, -0.1, -0.05),
    "behind": (0.0, 0.12, 0.08, 0.1),
    "price": (1.0, 1.0, 1.0, 1.0),
    "later": (0.08, 0.03, 0.0, 0.0),
    "later_last": (-0.03, 0.0, 0.0, 0.0),
    "later_crowd": (-0.005, 0.0, 0.0, 0.0),
    "limp": (1.0, 0.0, 0.0, 0.0),
    "trust": (0.9, 0.8, 0.8, 0.8),
    "trust_pat": (1.0, 0.8, 0.8, 0.8),
    "suspect": (0.0, 0.15, 0.2, 0.25),
    "hold": (0.0, 0.0, 0.0, 0.02),
    "hold_badugi": (0.0, 0.0, 0.0, 0.0),
    "trap": (0.0, 0.15, 0.15, 0.12),
    "bluff": (0.0, 0.0, 0.0, 1.0),
    "snow": (0.0, 0.03, 0.15, 0.15),
}
BIG_BET = FIXED


def habits_for(rules: Rules) -> list[Habits]:
    """For each stage. Pot limit and half-pot limit share their numbers."""
    return _STAGES[rules.limit is Limit.FIXED]


_STAGES = [
    [Habits(**{name: row[stage] for name, row in table.items()}) for stage in range(4)]
    for table in (BIG_BET, FIXED)
]
