"""Opponents, matches between them, and tables at which to play them."""

from .characters import caller, maniac, rock
from .league import Tournament as Tournament, tournament
from .match import BotError, Match as Match, replay, simulate
from .solid import solid
from .steady import steady
from .steps import check
from .table import Bot as Bot, Table as Table

__all__ = [
    "BotError",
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
