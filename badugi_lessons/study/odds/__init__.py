"""Counting and equity: exact odds of the draw, shares of the pot, and the last round solved."""

from .breaking import BreakEven, break_even
from .counting import Outs, Spread, after_draw, dealt, outs, pot_odds
from .curves import DRAWS_LEFT, Curves, chance_by_draws, equity_by_draws, lead_by_opponents
from .discarding import Discards, discards
from .draw_chances import chance, to_badugi
from .equities import MAX_PLAYERS, MIN_PLAYERS, Equity, equity, read_players
from .goals import ANY_BADUGI, MAX_DRAWS
from .last_round_strategy import Holding, LastRound, last_round
from .lookup_tables import (
    PLACE_OF,
    RANKS_AT,
    Bools,
    Floats,
    Ints,
    completed_hands,
    every_hand,
    places,
)
from .opening_chart import (
    LADDER,
    OPENING_RANGES,
    SEAT_ORDER,
    SEATS,
    ChartEntry,
    borderline_hand,
    chart_entry,
    hands_that_draw,
    read_draw,
    seat_in_words,
)
from .percentages import percent, percentage_points
from .players import Player, PlayerLike
from .range_parser import name_at, rank_label
from .ranges import ANY_HAND, Range, read_known_cards
from .simulation import simulate_draws
