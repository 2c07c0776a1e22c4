"""Badugi, the four-card lowball poker game: hands, deals, odds, opponents and quizzes.

>>> str(evaluate("As 2h 3d Kd"))
'three-card 3-2-A'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._util import BadugiError, Hooks
from .cards import Card, Hand
from .engine import (
    ACE_TO_FIVE_TRIPLE_DRAW,
    BADACEY,
    BADEUCEY,
    BADUGI,
    DEUCE_TO_SEVEN_TRIPLE_DRAW,
    RAZZ,
    RAZZDUGI,
    SINGLE_DRAW,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    Limit,
    RaiseTo,
    Rules,
)
from .ranking import (
    ACE_TO_FIVE,
    BADUGI_ACE_HIGH,
    BADUGI_LOW,
    DEUCE_TO_SEVEN,
    compare,
    evaluate,
    winners,
)

if TYPE_CHECKING:
    from . import bots, classroom, coach, history, odds, quiz, widgets
    from .bots import simulate

__all__ = [
    "ACE_TO_FIVE",
    "ACE_TO_FIVE_TRIPLE_DRAW",
    "BADACEY",
    "BADEUCEY",
    "BADUGI",
    "BADUGI_ACE_HIGH",
    "BADUGI_LOW",
    "DEUCE_TO_SEVEN",
    "DEUCE_TO_SEVEN_TRIPLE_DRAW",
    "RAZZ",
    "RAZZDUGI",
    "SINGLE_DRAW",
    "BadugiError",
    "Call",
    "Card",
    "Check",
    "Deal",
    "Draw",
    "Fold",
    "Hand",
    "Limit",
    "RaiseTo",
    "Rules",
    "bots",
    "classroom",
    "coach",
    "compare",
    "evaluate",
    "history",
    "odds",
    "quiz",
    "simulate",
    "widgets",
    "winners",
]


def __getattr__(name: str) -> Any:
    """Load the larger parts on first use, so that evaluating a hand starts fast."""
    if name == "simulate":
        return import_module(".bots", __name__).simulate
    if name in __all__:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


Hooks.picture = lambda thing: import_module(".render", __name__).picture(thing)
Hooks.display = lambda panel: import_module(".hosts", __name__).display(panel)
