"""One engine for every game: rules as data, dealing, betting, pots, and what a seat may see."""

from . import events
from .actions import Action, Call, Check, Draw, Fold, IllegalAction, Legal, RaiseTo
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
)
from .rules import Limit, Rules
from .view import View

__all__ = [
    "ACE_TO_FIVE_TRIPLE_DRAW",
    "BADACEY",
    "BADEUCEY",
    "BADUGI",
    "DEUCE_TO_SEVEN_TRIPLE_DRAW",
    "GAMES",
    "RAZZ",
    "RAZZDUGI",
    "SINGLE_DRAW",
    "Action",
    "Call",
    "Check",
    "Deal",
    "Draw",
    "Fold",
    "IllegalAction",
    "Legal",
    "Limit",
    "RaiseTo",
    "Rules",
    "View",
    "events",
]
