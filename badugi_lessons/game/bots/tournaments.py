"""A class tournament: every bot plays every other, heads-up, on the same cards."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from math import ceil
from os import PathLike
from typing import NamedTuple

from badugi_lessons._util import (
    BadugiError,
    DataFrame,
    Drawable,
    as_path,
    data_frame,
    margin_of_mean,
    pluralise,
    whole_number,
    with_progress_bar,
)
from badugi_lessons.game.engine import BADUGI, Rules, check_players

from .bot_files import load_bots
from .bot_runner import Bot, BotError, describe_situation
from .match import MAX_DEALS, Players, bots_by_name, play_deals, seed_or_random
from .time_limit import TooSlow, run_with_time_limit

MAX_BOTS = 500


class Standing(NamedTuple):
    """How one bot did. The fields are also the columns of `Tournament.table`."""

    name: str
    win_rate: float  # In big bets per 100 deals, over all its matches.
    margin: float
    beat: int  # How many opponents it beat by more than the margin of that match.
    lost_to: int  # How many opponents beat it in the same way.


@dataclass(frozen=True, repr=False)
class Tournament(Drawable, drawn_in="course.render.bots"):
    """The result of `tournament`."""

    standings: tuple[Standing, ...]  # The best comes first.
    problems: Mapping[str, str]  # Each bot that was left out, and why.
    deals: int  # How many deals each match had.
    seed: int

    @property
    def table(self) -> DataFrame:
        """The standings, with a row for each bot."""
        return data_frame(self.standings, columns=Standing._fields).set_index("name")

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
    deals = whole_number(deals, "The number of deals", 1, MAX_DEALS)
    deals = 2 * ceil(deals / 2)  # Each shuffle is played from both seats.
    seed = seed_or_random(seed)
    bots, problems = _read_entrants(players, seconds)

    # For a bot and an opponent, this holds the bot's win rate on each shuffle.
    win_rates: dict[tuple[str, str], Sequence[float]] = {}
    for first, second in with_progress_bar(list(combinations(bots, 2)), "Playing the matches"):
        if first in problems or second in problems:
            continue
        match = partial(
            play_deals, {first: bots[first], second: bots[second]}, range(deals), seed, rules
        )
        try:
            first_payoffs, second_payoffs = run_with_time_limit(match, seconds)
        except TooSlow as error:
            name, view = error.args
            problems[name] = (
                f"{name} took more than {pluralise(seconds, 'second')} over one move. "
                f"Look for a loop that never ends. {describe_situation(view)}"
            )
        except BotError as error:
            opponent = second if error.name == first else first
            problems[error.name] = (
                f"Against {opponent}, {error} The bots were {first} and {second}, in that order."
            )
        else:
            win_rates[first, second] = _win_rate_by_shuffle(first_payoffs, rules)
            win_rates[second, first] = _win_rate_by_shuffle(second_payoffs, rules)

    finishers = [name for name in bots if name not in problems]
    return Tournament(_standings(finishers, win_rates), problems, deals, seed)


def _read_entrants(
    players: Players | str | PathLike[str], seconds: int
) -> tuple[dict[str, Bot], dict[str, str]]:
    """Return the bots by name, and what is wrong with any file that could not be loaded."""
    problems: dict[str, str] = {}
    if isinstance(players, str | PathLike):
        bots, problems = load_bots(as_path(players, "The folder"), seconds)
    else:
        bots = bots_by_name(players)
    if not 2 <= len(bots) <= MAX_BOTS:
        details = "".join(f"\n{name}: {problem}" for name, problem in problems.items())
        raise BadugiError(
            f"A tournament needs 2 to {MAX_BOTS} bots that work, not {len(bots)}.{details}"
        )
    return bots, problems


def _win_rate_by_shuffle(payoffs: Sequence[int], rules: Rules) -> Sequence[float]:
    """Return the big bets won per 100 deals on each shuffle, which is a pair of deals."""
    totals = (sum(payoffs[start : start + 2]) for start in range(0, len(payoffs), 2))
    # An array takes far less memory than a list, which matters with hundreds of bots.
    return array("d", (100 / 2 * chips / rules.big_bet for chips in totals))


def _standings(
    names: list[str], win_rates: Mapping[tuple[str, str], Sequence[float]]
) -> tuple[Standing, ...]:
    """Rank the named bots by their matches against each other."""
    if len(names) < 2:
        return ()
    standings = [
        _standing(name, [win_rates[name, opponent] for opponent in names if opponent != name])
        for name in names
    ]
    return tuple(sorted(standings, key=lambda standing: standing.win_rate, reverse=True))


def _standing(name: str, matches: list[Sequence[float]]) -> Standing:
    """Sum up one bot's matches, each given as its win rate on every shuffle."""
    # All the matches use the same shuffles, so each shuffle counts as one result.
    by_shuffle = [_mean(rates) for rates in zip(*matches, strict=True)]
    by_match = [(_mean(rates), margin_of_mean(rates)) for rates in matches]
    return Standing(
        name,
        win_rate=_mean(by_shuffle),
        margin=margin_of_mean(by_shuffle),
        beat=sum(rate > margin for rate, margin in by_match),
        lost_to=sum(rate < -margin for rate, margin in by_match),
    )


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)
