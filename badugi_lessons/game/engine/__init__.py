"""One engine for every game: rules as data, dealing, betting, pots, and what a seat may see."""

from . import events
from .actions import (
    Action,
    Call,
    Check,
    Draw,
    Fold,
    IllegalAction,
    Legal,
    RaiseTo,
    action_as_text,
    read_action,
)
from .betting import max_pot_limit_raise
from .deal import Deal
from .games import (
    ACE_TO_FIVE_TRIPLE_DRAW,
    BADACEY,
    BADEUCEY,
    BADUGI,
    DEUCE_TO_SEVEN_TRIPLE_DRAW,
    GAMES,
    RAZZ,
    RAZZDUGI,
    SINGLE_DRAW,
    is_badugi,
)
from .pots import Pot, award_pots, build_pots, split_chips
from .rules import Limit, Rules
from .seating import check_players, forced_bets, starting_hand_size
from .view import View
from .viewpoints import as_recorded_by, onlookers_view
