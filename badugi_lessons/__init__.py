"""Badugi, the four-card lowball poker game: hands, deals, odds, opponents and quizzes.

>>> str(evaluate("As 2h 3d Kd"))
'three-card 3-2-A'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import drawable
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
from .errors import BadugiError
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


def _load_pictures(thing: object) -> None:
    """The classes of a part are drawn by the `render` module of the same name."""
    modules = (kind.__module__.split(".") for kind in type(thing).__mro__)
    part = next(module[1] for module in modules if module[0] == __name__)
    import_module(f".render.{part}", __name__)


drawable.before_drawing.append(_load_pictures)
