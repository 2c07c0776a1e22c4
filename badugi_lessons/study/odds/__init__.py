"""Counting and equity: exact odds of the draw, shares of the pot, and the last round solved."""

from .breaking import BreakEven, break_even
from .chances import chance, to_badugi
from .counting import ANY_BADUGI, Outs, Spread, after_draw, dealt, filled, outs, percent, pot_odds
from .curves import DRAWS_LEFT, Curves, by_draws, chance_by_draws, lead_by_opponents, try_draws
from .discarding import Discards, discards
from .equities import Equity, equity, in_points, read_players
from .last_round_strategy import Holding, LastRound, last_round
from .lookup_tables import PLACE_OF, RANKS_AT, Bools, Floats, Ints, every_hand, places
from .opening_chart import (
    OPENS,
    SEATS,
    TABLE,
    Play,
    by_the_chart,
    close_hand,
    drawing,
    reading,
    the_seat,
)
from .players import Player, PlayerLike
from .ranges import Range, known, name_at
