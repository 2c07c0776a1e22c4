"""Opponents, and matches between them.

These are the public names. The code is in `game/bots/`.
"""

from .game.bots import BotError, caller, check, maniac, replay, rock, simulate, steady, tournament
from .study.strong_bots import expert, solid

__all__ = [
    "BotError",
    "caller",
    "check",
    "expert",
    "maniac",
    "replay",
    "rock",
    "simulate",
    "solid",
    "steady",
    "tournament",
]
