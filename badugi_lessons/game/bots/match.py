"""Matches between bots, in which luck is evened out as far as it can be."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import ceil
from random import Random, SystemRandom
from typing import TypeAlias

from badugi_lessons._util import (
    BadugiError,
    DataFrame,
    Drawable,
    data_frame,
    margin_of_mean,
    whole_number,
    with_progress_bar,
)
from badugi_lessons.game.engine import BADUGI, Deal, Rules, View, check_players

from .bot_runner import Bot, BotError, bot_name, describe_situation, play_turn
from .card_table import STACK_IN_BIG_BETS

Players: TypeAlias = Iterable[Bot] | Mapping[str, Bot]
# It is called before each turn, with the name and the view of the bot that is to act.
TurnCallback: TypeAlias = Callable[[str, View], None]

MAX_DEALS = 1_000_000


@dataclass(frozen=True, repr=False)
class Match(Drawable, drawn_in="course.render.bots"):
    """The result of `simulate`. Each tuple follows the order in which the bots were given."""

    rules: Rules
    seed: int
    names: tuple[str, ...]
    payoffs: tuple[tuple[int, ...], ...]  # For each bot, the chips that it won in each deal.

    @property
    def win_rates(self) -> tuple[float, ...]:
        """What each bot won, in big bets per 100 deals."""
        return tuple(100 * sum(chips) / len(chips) / self.rules.big_bet for chips in self.payoffs)

    @property
    def margins(self) -> tuple[float, ...]:
        """Each true win rate lies within this of the measured one, 19 times out of 20."""
        return tuple(self._margin(chips) for chips in self.payoffs)

    def _margin(self, chips: tuple[int, ...]) -> float:
        # Deals that share a shuffle are not independent, so together they count as one result.
        deals_per_shuffle = len(self.names)
        starts = range(0, len(chips), deals_per_shuffle)
        totals = [sum(chips[start : start + deals_per_shuffle]) for start in starts]
        return 100 / deals_per_shuffle / self.rules.big_bet * margin_of_mean(totals)

    @property
    def deals(self) -> DataFrame:
        """A row for each deal, with a column for the chips that each bot won in it."""
        columns = dict(zip(self.names, self.payoffs, strict=True))
        return data_frame(columns, index=range(1, len(self.payoffs[0]) + 1)).rename_axis("deal")

    def __repr__(self) -> str:
        results = zip(self.names, self.win_rates, self.margins, strict=True)
        rates = ", ".join(f"{name} {rate:+.0f} ± {margin:.0f}" for name, rate, margin in results)
        return f"<Match of {len(self.payoffs[0]):,} deals, in big bets per 100: {rates}>"


def simulate(
    players: Players, deals: int = 2000, seed: int | None = None, rules: Rules = BADUGI
) -> Match:
    """Play bots against each other, from a list or from a dictionary of names and bots.

    Each shuffle is dealt once for every bot, with the bots moved round a seat each time, so
    `deals` is rounded up to a multiple of their number. All start each deal with 25 big bets.

    >>> from badugi_lessons import bots
    >>> simulate([bots.caller, bots.caller], deals=100, seed=1).win_rates
    (0.0, 0.0)
    """
    bots = bots_by_name(players)
    check_players(rules, len(bots))
    whole_number(deals, "The number of deals", 1, MAX_DEALS)
    seed = seed_or_random(seed)
    shuffle_count = ceil(deals / len(bots))
    deal_indexes = range(shuffle_count * len(bots))
    payoffs = play_deals(bots, with_progress_bar(deal_indexes, "Playing"), seed, rules)
    return Match(rules, seed, tuple(bots), tuple(map(tuple, payoffs)))


def play_deals(
    bots: dict[str, Bot],
    deal_indexes: Iterable[int],
    seed: int,
    rules: Rules,
    on_turn: TurnCallback | None = None,
) -> list[list[int]]:
    """Play some deals of a match, and return the chips that each bot won in each of them."""
    payoffs: list[list[int]] = [[] for _ in bots]
    for deal_index in deal_indexes:
        deal, error = _play_deal(bots, rules, seed, deal_index, on_turn)
        if error:
            raise error
        chips_by_seat = deal.payoffs
        for bot_index, bot_payoffs in enumerate(payoffs):
            seat = (bot_index + deal_index) % len(bots)
            bot_payoffs.append(chips_by_seat[seat])
    return payoffs


def replay(players: Players, deal: int, seed: int, rules: Rules = BADUGI) -> Deal:
    """Replay one deal of a match, counting from 1, to its end or to where a bot failed.

    >>> from badugi_lessons.bots import caller, maniac
    >>> replay([caller, maniac], deal=3, seed=1).pot
    56
    """
    bots = bots_by_name(players)
    check_players(rules, len(bots))
    deal_index = whole_number(deal, "The deal's number", 1) - 1
    replayed, _error = _play_deal(bots, rules, whole_number(seed, "The seed"), deal_index)
    return replayed


def seed_or_random(seed: int | None) -> int:
    """Check a seed. If there is none, pick one that is short enough to type into `replay`."""
    return SystemRandom().randrange(10**6) if seed is None else whole_number(seed, "The seed")


def bots_by_name(players: Players) -> dict[str, Bot]:
    """Return the bots by name. A name that comes again is numbered, as in "rock 2"."""
    if isinstance(players, Mapping):
        pairs = [(str(name), bot) for name, bot in players.items()]
    elif isinstance(players, Iterable) and not isinstance(players, str):
        pairs = [(bot_name(bot), bot) for bot in players]
    else:
        raise BadugiError("Give a list of bots, as in [my_bot, bots.solid].")
    bots: dict[str, Bot] = {}
    for name, bot in pairs:
        if not callable(bot):
            raise BadugiError(
                f"{bot!r:.40} is not a bot. A bot is a function of (view, rng): "
                "give its name with no quotation marks or brackets, as in bots.solid."
            )
        label = name
        copy_number = 1
        while label in bots:
            copy_number += 1
            label = f"{name} {copy_number}"
        bots[label] = bot
    return bots


def _play_deal(
    bots: dict[str, Bot],
    rules: Rules,
    seed: int,
    deal_index: int,
    on_turn: TurnCallback | None = None,
) -> tuple[Deal, BotError | None]:
    """Play one deal of a match. Return it as far as it got, with the error if a bot failed."""
    names = list(bots)
    player_count = len(bots)
    shuffle = f"{seed} {deal_index // player_count}"
    deal = Deal.new(rules, [STACK_IN_BIG_BETS * rules.big_bet] * player_count, shuffle)
    rngs = [Random(f"bot {shuffle} {seat}") for seat in range(player_count)]
    while deal.to_act is not None:
        seat = deal.to_act
        name = names[(seat - deal_index) % player_count]
        view = deal.view(seat)
        if on_turn:
            on_turn(name, view)
        outcome = play_turn(bots[name], deal, view, rngs[seat])
        if isinstance(outcome, str):
            same_rules = "" if rules == BADUGI else ", and the same rules"
            message = (
                f"{name} {outcome}\n"
                f"It was deal {deal_index + 1:,} with seed {seed}. {describe_situation(view)}\n"
                f"To see it, call bots.replay with the same bots, deal={deal_index + 1}, "
                f"seed={seed}{same_rules}."
            )
            return deal, BotError(message, name, view)
        deal = outcome
    return deal, None
