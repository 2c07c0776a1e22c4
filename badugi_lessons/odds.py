"""The odds of a draw, shares of the pot, and the last betting round solved.

These are the public names. The code is in `study/odds/`.
"""

from .study.odds import (
    SEATS,
    Player,
    Range,
    after_draw,
    break_even,
    chance,
    chance_by_draws,
    dealt,
    discards,
    equity,
    last_round,
    lead_by_opponents,
    outs,
    percent,
    places,
    pot_odds,
    to_badugi,
)

__all__ = [
    "SEATS",
    "Player",
    "Range",
    "after_draw",
    "break_even",
    "chance",
    "chance_by_draws",
    "dealt",
    "discards",
    "equity",
    "last_round",
    "lead_by_opponents",
    "outs",
    "percent",
    "places",
    "pot_odds",
    "to_badugi",
]
