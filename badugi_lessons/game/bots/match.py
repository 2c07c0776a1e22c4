"""Matches between bots, in which luck is evened out as far as it can be."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import TypeAlias

from badugi_lessons._util import (
    BadugiError,
    DataFrame,
    Drawable,
    data_frame,
    of_mean,
    track,
    whole_number,
)
from badugi_lessons.game.engine import BADUGI, Deal, Rules, View, check_players

from .running import Bot, BotError, ask, name_of, situation
from .sitting import BIG_BETS

Players: TypeAlias = Iterable[Bot] | Mapping[str, Bot]
Teller: TypeAlias = Callable[[str, View], None] | None  # Hears whose turn it is.
MOST_DEALS = 1_000_000


@dataclass(frozen=True, repr=False)
class Match(Drawable, drawn_in="course.render.bots"):
    """The result of `simulate`. Each tuple follows the order in which the bots were given."""

    rules: Rules
    seed: int
    names: tuple[str, ...]
    payoffs: tuple[tuple[int, ...], ...]  # In chips: for each bot, a number for each deal.

    @property
    def win_rates(self) -> tuple[float, ...]:
        """In big bets per 100 deals."""
        return tuple(100 * sum(chips) / len(chips) / self.rules.big_bet for chips in self.payoffs)

    @property
    def margins(self) -> tuple[float, ...]:
        """Each true win rate lies within this of the measured one, 19 times out of 20."""
        players = len(self.names)
        scale = 100 / players / self.rules.big_bet
        # Deals that share their cards are not independent, so each set counts as one result.
        return tuple(
            scale * of_mean([sum(chips[n : n + players]) for n in range(0, len(chips), players)])
            for chips in self.payoffs
        )

    @property
    def deals(self) -> DataFrame:
        """A row for each deal, with a column for the chips that each bot won in it."""
        columns = dict(zip(self.names, self.payoffs, strict=True))
        return data_frame(columns, index=range(1, len(self.payoffs[0]) + 1)).rename_axis("deal")

    def __repr__(self) -> str:
        results = zip(self.names, self.win_rates, self.margins, strict=True)
        rates = ", ".join(f"{name} {rate:+.0f} ± {doubt:.0f}" for name, rate, doubt in results)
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
    bots = named(players)
    check_players(rules, len(bots))
    whole_number(deals, "The number of deals", 1, MOST_DEALS)
    seed = chosen(seed)
    numbers = range(-(-deals // len(bots)) * len(bots))
    payoffs = play(bots, track(numbers, "Playing"), seed, rules)
    return Match(rules, seed, tuple(bots), tuple(map(tuple, payoffs)))


def play(
    bots: dict[str, Bot], numbers: Iterable[int], seed: int, rules: Rules, tell: Teller = None
) -> list[list[int]]:
    """The chips that each bot wins in each of the numbered deals."""
    payoffs: list[list[int]] = [[] for _ in bots]
    for number in numbers:
        deal, failure = _one_deal(bots, rules, seed, number, tell)
        if failure:
            raise failure
        chips = deal.payoffs
        for player, results in enumerate(payoffs):
            results.append(chips[(player + number) % len(bots)])
    return payoffs


def replay(players: Players, deal: int, seed: int, rules: Rules = BADUGI) -> Deal:
    """One deal of a match, counting from 1: to its end, or to the point where a bot failed.

    >>> from badugi_lessons.bots import caller, maniac
    >>> replay([caller, maniac], deal=3, seed=1).pot
    56
    """
    bots = named(players)
    check_players(rules, len(bots))
    number = whole_number(deal, "The deal's number", 1) - 1
    return _one_deal(bots, rules, whole_number(seed, "The seed"), number)[0]


def chosen(seed: int | None) -> int:
    return SystemRandom().randrange(10**6) if seed is None else whole_number(seed, "The seed")


def named(players: Players) -> dict[str, Bot]:
    """The bots by name. A name that comes again is numbered."""
    if isinstance(players, Mapping):
        pairs = [(str(name), bot) for name, bot in players.items()]
    elif isinstance(players, Iterable) and not isinstance(players, str):
        pairs = [(name_of(bot), bot) for bot in players]
    else:
        raise BadugiError("Give a list of bots, as in [my_bot, bots.solid].")
    bots: dict[str, Bot] = {}
    seen: Counter[str] = Counter()
    for name, bot in pairs:
        if not callable(bot):
            raise BadugiError(
                f"{bot!r:.40} is not a bot. A bot is a function of (view, rng): "
                "give its name with no quotation marks or brackets, as in bots.solid."
            )
        label = name
        while label in bots:
            seen[name] += 1
            label = f"{name} {seen[name] + 1}"
        bots[label] = bot
    return bots


def _one_deal(
    bots: dict[str, Bot], rules: Rules, seed: int, number: int, tell: Teller = None
) -> tuple[Deal, BotError | None]:
    players, names = len(bots), list(bots)
    shuffle = f"{seed} {number // players}"
    deal = Deal.new(rules, [BIG_BETS * rules.big_bet] * players, shuffle)
    luck = [Random(f"bot {shuffle} {seat}") for seat in range(players)]
    while (seat := deal.to_act) is not None:
        name, view = names[(seat - number) % players], deal.view(seat)
        if tell:
            tell(name, view)
        after = ask(bots[name], deal, view, luck[seat])
        if isinstance(after, str):
            game = "" if rules == BADUGI else ", and the same rules"
            message = (
                f"{name} {after}\nIt was deal {number + 1:,} with seed {seed}. {situation(view)}\n"
                f"To see it, call bots.replay with the same bots, deal={number + 1}, "
                f"seed={seed}{game}."
            )
            return deal, BotError(message, name, view)
        deal = after
    return deal, None
