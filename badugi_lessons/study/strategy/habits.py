"""The thresholds that `solid` plays by. Their values are in the two TOML files beside this."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from badugi_lessons.game.engine import Limit, Rules

from .array_types import Amount


class Habits(NamedTuple):
    """A player's thresholds at one stage of the deal. Strength runs from 0 to 1."""

    bet: Amount = 0  # The strength needed to bet, or to raise the blinds.
    raise_: Amount = 0  # The strength needed to raise a bet.
    reraise: Amount = 0  # Added for each further raise.
    crowd: Amount = 0  # Added for each rival after the first.
    last: Amount = 0  # Added, for a bet, when acting last.
    ahead: Amount = 0  # Added, for a bet, after taking fewer cards than every rival.
    behind: Amount = 0  # Added, for a bet, after taking more cards than one of them.
    price: Amount = 1  # A call needs this many times the pot odds in equity,
    later: Amount = 0  # and this much more for the bets still to come,
    later_last: Amount = 0  # and this when acting last,
    later_crowd: Amount = 0  # and this for each rival after the first,
    limp: Amount = 1  # and this to be first into the pot with a call: 1 means raise or fold.
    stray: Amount = 0  # 1 for a player who has never seen the opening chart.
    trust: Amount = 0  # How far the betting of a rival who is drawing is believed.
    trust_pat: Amount = 0  # The same, for a rival who stood pat.
    suspect: Amount = 0  # How often a rival who stood pat is taken to be snowing.
    hold: Amount = 0  # The equity that giving up a counting card has to gain.
    hold_badugi: Amount = 0  # The same, for breaking a badugi.
    trap: Amount = 0  # How often a hand worth a bet checks instead, when a rival is likely to bet.
    bluff: Amount = 0  # SimulationAdviser how often hopeless hands bet in the last round.
    snow: Amount = 0  # How often a rough hand stands pat when the chance is good.


TABLES = {
    name: table
    for file in ("habits.toml", "heads_up.toml")
    for name, table in tomllib.loads(Path(__file__).with_name(file).read_text("utf-8")).items()
}


@cache
def by_stage(table: str) -> list[Habits]:
    rows = (TABLES["tricks"] | TABLES[table]).items()
    return [Habits(**{h: row[-n] for h, row in rows if len(row) >= n}) for n in (4, 3, 2, 1)]


def habits_for(rules: Rules, players: int) -> list[Habits]:
    """For each stage, at a table where this many were dealt in."""
    if players > 2:
        return by_stage("fixed-ring" if rules.limit is Limit.FIXED else "pot-ring")
    return _heads_up(rules.limit)


@cache
def _heads_up(limit: Limit) -> list[Habits]:
    """A bigger bet can carry more bluffs, so there is more reason to suspect a snow.

    Sound play bluffs one bet in seven at fixed limit, one in four with half the pot, and two in
    seven with two thirds of it.
    """
    times = {Limit.FIXED: 1, Limit.HALF_POT: 7 / 4, Limit.POT: 2}[limit]
    return [habits._replace(suspect=habits.suspect * times) for habits in by_stage("heads-up")]
