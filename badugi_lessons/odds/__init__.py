"""Counting and equity: exact odds of the draw, shares of the pot, and the last round solved."""

from .breaking import BreakEven, break_even
from .chances import chance, to_badugi
from .counting import ANY_BADUGI, Outs, Spread, after_draw, dealt, filled, outs, percent, pot_odds
from .curves import DRAWS_LEFT, Curves, by_draws, chance_by_draws, lead_by_opponents, try_draws
from .discarding import Discards, discards
from .endgame import Holding, LastRound, last_round
from .lookup import PLACE_OF, RANKS_AT, Bools, Floats, Ints, every_hand, places
from .opening import OPENS, SEATS, TABLE, Play, by_the_chart, close_hand, drawing, reading, the_seat
from .players import Player, PlayerLike
from .ranges import Range, known, name_at
from .showdown import Equity, equity, in_points, read_players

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
