"""Counting and equity: exact odds of the draw, and shares of the pot."""

from .chances import chance, to_badugi
from .counting import after_draw, dealt, outs, pot_odds
from .lookup import places
from .players import Player
from .ranges import Range
from .showdown import equity

__all__ = [
    "Player",
    "Range",
    "after_draw",
    "chance",
    "dealt",
    "equity",
    "outs",
    "places",
    "pot_odds",
    "to_badugi",
]
