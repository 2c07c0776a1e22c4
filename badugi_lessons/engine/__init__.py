"""One engine for every game: rules as data, dealing, betting, pots, and what a seat may see."""

from . import events as events
from .actions import (
    Action as Action,
    Call as Call,
    Check as Check,
    Draw as Draw,
    Fold as Fold,
    IllegalAction as IllegalAction,
    Legal as Legal,
    RaiseTo as RaiseTo,
)
from .deal import Deal as Deal
from .games import (
    ACE_TO_FIVE_TRIPLE_DRAW as ACE_TO_FIVE_TRIPLE_DRAW,
    BADACEY as BADACEY,
    BADEUCEY as BADEUCEY,
    BADUGI as BADUGI,
    DEUCE_TO_SEVEN_TRIPLE_DRAW as DEUCE_TO_SEVEN_TRIPLE_DRAW,
    GAMES as GAMES,
    RAZZ as RAZZ,
    RAZZDUGI as RAZZDUGI,
    SINGLE_DRAW as SINGLE_DRAW,
)
from .rules import Limit as Limit, Rules as Rules
from .view import View as View
