"""Opponents, matches between them, and tables at which to play them."""

from .asking import Bot, BotError, name_of
from .characters import caller, expert, maniac, rock, solid
from .league import Tournament, tournament
from .match import Match, named, play, replay, simulate
from .scoops import OUTCOMES, count_scoops
from .sitting import NAMES, Sitting
from .steady import steady
from .steps import STEPS, StepCheck, check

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
