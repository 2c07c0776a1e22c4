"""A class tournament: every bot plays every other, heads-up, on the same cards."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from os import PathLike
from typing import NamedTuple

from badugi_lessons._util import (
    BadugiError,
    DataFrame,
    Drawable,
    as_path,
    count,
    data_frame,
    of_mean,
    track,
    whole_number,
)
from badugi_lessons.game.engine import BADUGI, Rules, check_players

from .bot_files import load
from .match import MOST_DEALS, Players, chosen, named, play
from .running import BotError, TooSlow, situation, watched

MOST_BOTS = 500


class Placing(NamedTuple):
    name: str
    win_rate: float  # Big bets per 100 deals, over all its matches.
    margin: float
    beat: int  # Opponents that it beat beyond the margin of that match.
    lost_to: int


@dataclass(frozen=True, repr=False)
class Tournament(Drawable, drawn_in="course.render.bots"):
    standings: tuple[Placing, ...]  # The best first.
    problems: Mapping[str, str]  # Each bot that was left out, and why.
    deals: int  # In each match.
    seed: int

    @property
    def table(self) -> DataFrame:
        return data_frame(self.standings, columns=Placing._fields).set_index("name")

    def __repr__(self) -> str:
        order = ", ".join(standing.name for standing in self.standings)
        return f"<Tournament: {order or 'no result, as fewer than two bots work'}>"


def tournament(
    players: Players | str | PathLike[str],
    deals: int = 200,
    seed: int | None = None,
    rules: Rules = BADUGI,
    seconds: int = 5,
) -> Tournament:
    """Play `deals` deals between every two bots. One that fails is left out, and the rest go on.

    `players` may be a folder of .py files or notebooks, each defining `my_bot`. Their code is run.
    A bot fails if it takes more than `seconds` over one move.

    >>> from badugi_lessons.bots import caller, steady
    >>> tournament([caller, steady], deals=100, seed=1).table.index[0]
    'steady'
    """
    check_players(rules, 2)
    whole_number(seconds, "The seconds for a move", 1)
    sets, seed = -(-whole_number(deals, "The number of deals", 1, MOST_DEALS) // 2), chosen(seed)
    if isinstance(players, str | PathLike):
        bots, problems = load(as_path(players, "The folder"), seconds)
    else:
        bots, problems = named(players), {}
    if not 2 <= len(bots) <= MOST_BOTS:
        faults = "".join(f"\n{name}: {why}" for name, why in problems.items())
        size = f"2 to {MOST_BOTS} bots that work, not {len(bots)}"
        raise BadugiError(f"A tournament needs {size}.{faults}")
    won: dict[tuple[str, str], Sequence[float]] = {}  # Per 100 deals, for each shuffle.
    for first, second in track(list(combinations(bots, 2)), "Playing the matches"):
        if first in problems or second in problems:
            continue
        try:
            pair = {first: bots[first], second: bots[second]}
            chips = watched(partial(play, pair, range(2 * sets), seed, rules), seconds)[0]
        except TooSlow as error:
            name, view = error.args
            problems[name] = (
                f"{name} took more than {count(seconds, 'second')} over one move. "
                f"Look for a loop that never ends. {situation(view)}"
            )
            continue
        except BotError as error:
            other = second if error.name == first else first
            order = f" The bots were {first} and {second}, in that order."
            problems[error.name] = f"Against {other}, {error}{order}"
            continue
        rates = [50 * (a + b) / rules.big_bet for a, b in zip(chips[::2], chips[1::2], strict=True)]
        won[first, second], won[second, first] = array("d", rates), array("d", (-r for r in rates))
    sound = [name for name in bots if name not in problems]
    standings = [_standing(a, [won[a, b] for b in sound if b != a]) for a in sound if sound[1:]]
    return Tournament(tuple(sorted(standings, key=lambda s: -s.win_rate)), problems, 2 * sets, seed)


def _standing(name: str, matches: list[Sequence[float]]) -> Placing:
    # All the matches use the same shuffles, so each shuffle counts as one result.
    overall = [sum(rates) / len(rates) for rates in zip(*matches, strict=True)]
    each = [(sum(rates) / len(rates), of_mean(rates)) for rates in matches]
    beat, lost_to = (sum(way * rate > doubt for rate, doubt in each) for way in (1, -1))
    return Placing(name, sum(overall) / len(overall), of_mean(overall), beat, lost_to)
