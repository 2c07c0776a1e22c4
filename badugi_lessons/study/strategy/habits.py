"""The numbers that `solid` plays by. They are fitted to the trained strategies."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from badugi_lessons.game.engine import Limit, Rules

from .array_types import Amount, maximum

HABITS_FILE = Path(__file__).with_name("habits.toml")
# A bigger bet can carry more bluffs, so there is more reason to suspect a snow. Sound play bluffs
# one bet in seven at fixed limit, one in four with half the pot, and two in seven with two thirds.
_SUSPICION_BY_LIMIT = {Limit.HALF_POT: 7 / 4, Limit.POT: 2}
STAGE_COUNT = 4  # Before the first draw, and then with two, one and no draws to follow.


class Habits(NamedTuple):
    """The numbers that describe how a player plays at one stage of the deal.

    A hand's strength is its share of the pot against a typical rival, from 0 to 1.
    """

    # The strength that is needed to bet or raise.
    bet: Amount = 0  # What is needed to bet, or to raise the blinds.
    raise_: Amount = 0  # What is needed to raise a bet.
    per_reraise: Amount = 0  # Added for each further raise.
    per_rival: Amount = 0  # Added for each rival after the first.
    bet_when_last: Amount = 0  # Added to `bet` when acting last.
    bet_when_ahead: Amount = 0  # Added to `bet` after taking fewer cards than every rival.
    bet_when_behind: Amount = 0  # Added to `bet` after taking more cards than one of them.

    # The share of the pot that is needed to call.
    pot_odds_factor: Amount = 1  # It starts as this many times the pot odds.
    future_cost: Amount = 0  # Added for the bets that are still to come.
    future_cost_when_last: Amount = 0  # Added when acting last.
    future_cost_per_rival: Amount = 0  # Added for each rival after the first.
    limp: Amount = 1  # Added when first into the pot. At 1, the player always raises or folds.

    ignores_chart: Amount = 0  # This is 1 for a player who ignores the opening chart.

    # How the player reads their rivals.
    trust: Amount = 0  # How far they believe the betting of a rival who is drawing.
    trust_pat: Amount = 0  # How far they believe the betting of a rival who stood pat.
    snow_suspicion: Amount = 0  # How often they take a rival who stood pat to be snowing.

    # The share of the pot that a different draw has to gain.
    gain_to_discard: Amount = 0  # What giving up a counting card has to gain.
    gain_to_break: Amount = 0  # What breaking a badugi has to gain.

    # How the player disguises their hands.
    trap: Amount = 0  # How often a hand worth a bet checks instead, when a rival is likely to bet.
    bluff: Amount = 0  # This scales how often hopeless hands bet in the last round.
    snow: Amount = 0  # How often a rough hand stands pat when the chance is good.

    # How often a three-card hand calls a lone rival who stood pat, when the price says to fold.
    call_down: Amount = 0


TABLES: dict[str, dict[str, list[float]]] = tomllib.loads(HABITS_FILE.read_text("utf-8"))


@cache
def by_stage(table_name: str, limit: Limit = Limit.FIXED) -> list[Habits]:
    """Return the habits that one of the TOML tables gives for each stage, at a limit."""
    values_by_stage: list[dict[str, float]] = [{} for _ in range(STAGE_COUNT)]
    for habit, row in TABLES[table_name].items():
        first_stage = STAGE_COUNT - len(row)  # A short row leaves out the early stages.
        for stage, value in enumerate(row, start=first_stage):
            values_by_stage[stage][habit] = value
    return [_adjusted(Habits(**values), limit) for values in values_by_stage]


def _adjusted(habits: Habits, limit: Limit) -> Habits:
    """Adjust habits that were learnt at fixed limit. A bigger bet needs more to call it."""
    if limit is Limit.FIXED:
        return habits
    return habits._replace(
        snow_suspicion=habits.snow_suspicion * _SUSPICION_BY_LIMIT[limit],
        pot_odds_factor=maximum(habits.pot_odds_factor, 1.0),
        call_down=habits.call_down / _SUSPICION_BY_LIMIT[limit],
    )


def habits_for(rules: Rules, players: int) -> list[Habits]:
    """Return `solid`'s habits for each stage, at a table where this many were dealt in."""
    return by_stage("heads-up" if players == 2 else "full-table", rules.limit)
