"""Opponents, matches between them, and tables at which to play them."""

from .calling import Bot, BotError, check_view, name_of
from .lesson_checks import STEPS, StepCheck, check
from .match import Match, named, play, replay, simulate
from .scoops import OUTCOMES, count_scoops
from .simple_bots import caller, maniac, rock
from .sitting import NAMES, Sitting
from .steady_bot import steady
from .tournaments import Tournament, tournament
