"""Opponents, matches between them, and tables at which to play them."""

from .bot_runner import Bot, BotError, bot_name, check_view
from .card_table import BOT_NAMES, CardTable, DealRecord, Player, TableState
from .lesson_checks import STEPS, StepCheck, check
from .match import Match, bots_by_name, play_deals, replay, simulate
from .scoops import SCOOP_OUTCOMES, count_scoops
from .simple_bots import caller, maniac, rock
from .sitting import Sitting
from .steady_bot import steady
from .tournaments import Tournament, tournament
