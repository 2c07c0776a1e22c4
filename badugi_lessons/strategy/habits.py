"""The numbers that `solid` plays by. `tools/tune.py` proposes them by simulation.

Each row is one of the `Habits`. Its columns are the stages: before the first draw, and then with
two, one and no draws to follow. A habit that plays no part early in the deal has a shorter row,
which still ends with the last round. Pot limit and half-pot limit share their numbers.

Heads-up, `suspect` is set higher late in the deal than tuning suggests. Few in the tuning field
snow, and with less suspicion `solid` loses to a player who always does.
"""

from typing import NamedTuple

from ..engine import Limit, Rules
from .arrays import Amount


class Habits(NamedTuple):
    """A player's thresholds at one stage of the deal. Strength runs from 0 to 1."""

    bet: Amount = 0  # The strength needed to bet, or to raise the blinds.
    raise_: Amount = 0  # The strength needed to raise a bet.
    reraise: Amount = 0  # Added for each further raise.
    crowd: Amount = 0  # Added for each rival after the first.
    last: Amount = 0  # Added, for a bet, when acting last.
    ahead: Amount = 0  # Added, for a bet, after taking fewer cards than every rival.
    behind: Amount = 0  # Added, for a bet, after taking more cards than one of them.
    price: Amount = 0  # A call needs this many times the pot odds in equity,
    later: Amount = 0  # and this much more for the bets still to come,
    later_last: Amount = 0  # and this when acting last,
    later_crowd: Amount = 0  # and this for each rival after the first,
    limp: Amount = 1  # and this to be first into the pot with a call: 1 means raise or fold.
    trust: Amount = 0  # How far the betting of a rival who is drawing is believed.
    trust_pat: Amount = 0  # The same, for a rival who stood pat.
    suspect: Amount = 0  # How often a rival who stood pat is taken to be snowing.
    hold: Amount = 0  # The equity that giving up a counting card has to gain.
    hold_badugi: Amount = 0  # The same, for breaking a badugi.
    trap: Amount = 0  # How often a hand worth a bet checks instead, when a rival is likely to bet.
    bluff: Amount = 0  # Scales how often hopeless hands bet in the last round.
    snow: Amount = 0  # How often a rough hand stands pat when the chance is good.


TRICKS = {"trap": (0.15, 0.15, 0.12), "snow": (0.005, 0.12, 0.12)}  # Set directly, for every table.
FIXED_HEADS_UP = {
    "bet": (0.46, 0.441, 0.44, 0.474),
    "raise_": (0.521, 0.419, 0.536, 0.717),
    "reraise": (0.021, 0.041, 0.103, 0.002),
    "last": (-0.03, -0.099, -0.1, -0.097),
    "ahead": (-0.044, -0.131, -0.082),
    "behind": (0.383, 0.205, 0.283),
    "price": (0.814, 0.801, 0.843, 0.88),
    "later": (0.036, 0.068, 0.027, 0.103),
    "later_last": (0.049, -0.101, 0.011, 0.033),
    "trust": (1.371, 1.242, 0.777, 0.613),
    "trust_pat": (1.0, 0.502, 0.5),
    "suspect": (0.053, 0.18, 0.31),
    "hold": (0.012, 0.03, 0.029),
    "hold_badugi": (-0.014, 0.052, 0.084),
    "bluff": (1.115,),
}
FIXED_RING = {
    "bet": (0.5, 0.442, 0.514, 0.45),
    "raise_": (0.484, 0.554, 0.693, 0.663),
    "reraise": (0.1, 0.001, 0.037, 0.067),
    "crowd": (0.017, -0.028, -0.025, -0.026),
    "last": (-0.02, -0.098, -0.056, -0.09),
    "ahead": (0.068, -0.129, -0.035),
    "behind": (0.207, 0.154, 0.229),
    "price": (1.131, 0.811, 1.395, 0.933),
    "later": (0.093, 0.099, -0.027, 0.063),
    "later_last": (-0.004, 0.001, -0.035, 0.029),
    "later_crowd": (-0.03, -0.053, -0.01, -0.016),
    "trust": (1.241, 0.854, 0.63, 0.757),
    "trust_pat": (0.583, 0.502, 0.501),
    "suspect": (0.134, 0.227, 0.262),
    "hold": (-0.004, 0.012, 0.082),
    "hold_badugi": (-0.008, 0.04, 0.041),
    "bluff": (1.449,),
}
POT_HEADS_UP = {
    "bet": (0.46, 0.441, 0.44, 0.455),
    "raise_": (0.519, 0.445, 0.525, 0.577),
    "reraise": (0.069, 0.138, 0.027, 0.123),
    "last": (-0.03, -0.1, -0.1, -0.089),
    "ahead": (-0.109, -0.074, -0.139),
    "behind": (0.044, 0.207, 0.037),
    "price": (0.879, 1.103, 0.983, 1.008),
    "later": (0.125, 0.013, 0.042, 0.006),
    "later_last": (-0.047, -0.031, -0.017, -0.063),
    "trust": (1.613, 0.868, 1.156, 1.557),
    "trust_pat": (0.926, 0.5, 0.5),
    "suspect": (0.162, 0.3, 0.35),
    "hold": (0.015, 0.034, 0.055),
    "hold_badugi": (-0.034, 0.06, 0.087),
    "bluff": (1.345,),
}
POT_RING = {
    "bet": (0.5, 0.447, 0.442, 0.482),
    "raise_": (0.551, 0.495, 0.635, 0.738),
    "reraise": (0.041, 0.069, 0.067, 0.007),
    "crowd": (0.017, -0.014, -0.018, -0.027),
    "last": (-0.019, -0.098, -0.064, -0.069),
    "ahead": (-0.021, -0.144, -0.103),
    "behind": (0.197, 0.203, 0.218),
    "price": (1.244, 1.411, 1.27, 1.102),
    "later": (0.034, -0.017, -0.019, 0.026),
    "later_last": (-0.015, -0.073, 0.013, 0.037),
    "later_crowd": (-0.047, -0.018, 0.005, 0.025),
    "trust": (1.23, 0.711, 0.83, 0.793),
    "trust_pat": (0.546, 0.514, 0.515),
    "suspect": (0.163, 0.245, 0.273),
    "hold": (-0.004, 0.011, 0.061),
    "hold_badugi": (-0.018, 0.049, 0.084),
    "bluff": (0.709,),
}
TABLES = FIXED_HEADS_UP, FIXED_RING, POT_HEADS_UP, POT_RING


def by_stage(table: dict[str, tuple[float, ...]]) -> list[Habits]:
    rows = (TRICKS | table).items()
    return [Habits(**{h: row[-n] for h, row in rows if len(row) >= n}) for n in (4, 3, 2, 1)]


_STAGES = [by_stage(table) for table in TABLES]


def habits_for(rules: Rules, players: int) -> list[Habits]:
    """For each stage, at a table where this many were dealt in."""
    return _STAGES[2 * (rules.limit is not Limit.FIXED) + (players > 2)]
