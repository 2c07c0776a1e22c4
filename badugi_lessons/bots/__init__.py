"""Opponents, matches between them, and tables at which to play them."""

from .characters import caller, maniac, rock
from .league import Tournament, tournament
from .match import BotError, Match, replay, simulate
from .solid import solid
from .steady import steady
from .steps import check
from .table import Bot, Table

__all__ = [
    "Bot",
    "BotError",
    "Match",
    "Table",
    "Tournament",
    "caller",
    "check",
    "maniac",
    "replay",
    "rock",
    "simulate",
    "solid",
    "steady",
    "tournament",
]
