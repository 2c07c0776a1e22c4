"""The numbers that `solid` plays by. `tools/tune.py` proposes them by simulation.

Each row is one of the `Habits`. Its columns are the stages: before the first draw, and then with
two, one and no draws to follow. Pot limit and half-pot limit share their numbers.

Heads-up, `suspect` is set higher late in the deal than tuning suggests. Few in the tuning field
snow, and with less suspicion `solid` loses to a player who always does.
"""

from ..engine import Limit, Rules
from .judgement import Habits

FIXED_HEADS_UP = {
    "bet": (0.46, 0.441, 0.44, 0.474),
    "raise_": (0.521, 0.419, 0.536, 0.717),
    "reraise": (0.021, 0.041, 0.103, 0.002),
    "crowd": (0.024, -0.007, 0.022, 0.006),
    "last": (-0.03, -0.099, -0.1, -0.097),
    "ahead": (0.043, -0.044, -0.131, -0.082),
    "behind": (0.062, 0.383, 0.205, 0.283),
    "price": (0.814, 0.801, 0.843, 0.88),
    "later": (0.036, 0.068, 0.027, 0.103),
    "later_last": (0.049, -0.101, 0.011, 0.033),
    "later_crowd": (-0.064, -0.023, -0.018, -0.02),
    "limp": (1.0, 0.0, 0.0, 0.0),
    "trust": (1.371, 1.242, 0.777, 0.613),
    "trust_pat": (1.183, 1.0, 0.502, 0.5),
    "suspect": (0.0, 0.053, 0.18, 0.31),
    "hold": (0.124, 0.012, 0.03, 0.029),
    "hold_badugi": (0.032, -0.014, 0.052, 0.084),
    "trap": (0.0, 0.15, 0.15, 0.12),
    "bluff": (0.0, 0.0, 0.0, 1.115),
    "snow": (0.0, 0.005, 0.12, 0.12),
}
FIXED_RING = {
    "bet": (0.5, 0.442, 0.514, 0.45),
    "raise_": (0.484, 0.554, 0.693, 0.663),
    "reraise": (0.1, 0.001, 0.037, 0.067),
    "crowd": (0.017, -0.028, -0.025, -0.026),
    "last": (-0.02, -0.098, -0.056, -0.09),
    "ahead": (-0.075, 0.068, -0.129, -0.035),
    "behind": (0.097, 0.207, 0.154, 0.229),
    "price": (1.131, 0.811, 1.395, 0.933),
    "later": (0.093, 0.099, -0.027, 0.063),
    "later_last": (-0.004, 0.001, -0.035, 0.029),
    "later_crowd": (-0.03, -0.053, -0.01, -0.016),
    "limp": (1.0, 0.0, 0.0, 0.0),
    "trust": (1.241, 0.854, 0.63, 0.757),
    "trust_pat": (1.491, 0.583, 0.502, 0.501),
    "suspect": (0.0, 0.134, 0.227, 0.262),
    "hold": (0.084, -0.004, 0.012, 0.082),
    "hold_badugi": (-0.129, -0.008, 0.04, 0.041),
    "trap": (0.0, 0.15, 0.15, 0.12),
    "bluff": (0.0, 0.0, 0.0, 1.449),
    "snow": (0.0, 0.005, 0.12, 0.12),
}
POT_HEADS_UP = {
    "bet": (0.46, 0.441, 0.44, 0.455),
    "raise_": (0.519, 0.445, 0.525, 0.577),
    "reraise": (0.069, 0.138, 0.027, 0.123),
    "crowd": (0.047, -0.012, -0.023, -0.006),
    "last": (-0.03, -0.1, -0.1, -0.089),
    "ahead": (-0.097, -0.109, -0.074, -0.139),
    "behind": (-0.089, 0.044, 0.207, 0.037),
    "price": (0.879, 1.103, 0.983, 1.008),
    "later": (0.125, 0.013, 0.042, 0.006),
    "later_last": (-0.047, -0.031, -0.017, -0.063),
    "later_crowd": (0.005, -0.065, -0.007, 0.093),
    "limp": (1.0, 0.0, 0.0, 0.0),
    "trust": (1.613, 0.868, 1.156, 1.557),
    "trust_pat": (0.756, 0.926, 0.5, 0.5),
    "suspect": (0.0, 0.162, 0.3, 0.35),
    "hold": (0.113, 0.015, 0.034, 0.055),
    "hold_badugi": (-0.002, -0.034, 0.06, 0.087),
    "trap": (0.0, 0.15, 0.15, 0.12),
    "bluff": (0.0, 0.0, 0.0, 1.345),
    "snow": (0.0, 0.005, 0.12, 0.12),
}
POT_RING = {
    "bet": (0.5, 0.447, 0.442, 0.482),
    "raise_": (0.551, 0.495, 0.635, 0.738),
    "reraise": (0.041, 0.069, 0.067, 0.007),
    "crowd": (0.017, -0.014, -0.018, -0.027),
    "last": (-0.019, -0.098, -0.064, -0.069),
    "ahead": (-0.114, -0.021, -0.144, -0.103),
    "behind": (-0.012, 0.197, 0.203, 0.218),
    "price": (1.244, 1.411, 1.27, 1.102),
    "later": (0.034, -0.017, -0.019, 0.026),
    "later_last": (-0.015, -0.073, 0.013, 0.037),
    "later_crowd": (-0.047, -0.018, 0.005, 0.025),
    "limp": (1.0, 0.0, 0.0, 0.0),
    "trust": (1.23, 0.711, 0.83, 0.793),
    "trust_pat": (0.738, 0.546, 0.514, 0.515),
    "suspect": (0.0, 0.163, 0.245, 0.273),
    "hold": (0.08, -0.004, 0.011, 0.061),
    "hold_badugi": (-0.048, -0.018, 0.049, 0.084),
    "trap": (0.0, 0.15, 0.15, 0.12),
    "bluff": (0.0, 0.0, 0.0, 0.709),
    "snow": (0.0, 0.005, 0.12, 0.12),
}
_STAGES = [
    [Habits(**{name: row[stage] for name, row in table.items()}) for stage in range(4)]
    for table in (FIXED_HEADS_UP, FIXED_RING, POT_HEADS_UP, POT_RING)
]


def habits_for(rules: Rules, players: int) -> list[Habits]:
    """For each stage, at a table where this many were dealt in."""
    return _STAGES[2 * (rules.limit is not Limit.FIXED) + (players > 2)]
