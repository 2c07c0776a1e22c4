"""Counting and equity: exact odds of the draw, shares of the pot, and the last round solved."""

from .breaking import break_even
from .chances import chance, to_badugi
from .choosing import discards
from .counting import after_draw, dealt, outs, percent, pot_odds
from .curves import chance_by_draws, lead_by_opponents
from .endgame import last_round
from .lookup import places
from .opening import SEATS
from .players import Player
from .ranges import Range
from .showdown import equity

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
