"""Equity: the share of the pot that each player can expect, if nobody folds."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

import numpy as np

from badugi_lessons._util import Z_95, BadugiError, Drawable, count, flag, track, whole_number
from badugi_lessons.game.cards import Hand, HandLike

from .counting import percent
from .lookup_tables import BATCH, Ints
from .players import Player, PlayerLike
from .ranges import known
from .simulation import Deals, Setting

MOST_TRIALS = 10_000_000
MOST_CASES = 600_000  # Every case is played out only when there are fewer than this.
_POT = 840  # Divides among any number of winners up to eight.


def in_points(margin: float) -> str:
    """A margin in percentage points, rounded up.

    >>> in_points(0.00291)
    '0.3 points'
    """
    return f"{ceil(1000 * margin) / 10:.1f} points"


@dataclass(frozen=True, repr=False)
class Equity(Drawable, drawn_in="course.render.odds"):
    """Each player's share of the pot, from 0 to 1. A split pot counts in part."""

    players: tuple[Player, ...]
    draws: int
    shares: tuple[float, ...]
    margin: float  # Each share is this close to the truth 19 times in 20. 0 when exact.
    trials: int  # Deals played out.
    exact: tuple[Fraction, ...] | None = None  # The shares, if every case was counted.

    @property
    def method(self) -> str:
        if self.exact:
            return "exact: every case was counted"
        return f"{count(self.trials, 'trial')}, margin of error {in_points(self.margin)}"

    def __repr__(self) -> str:
        return f"<Equity {', '.join(map(percent, self.shares))} ({self.method})>"


def equity(
    hands: Iterable[PlayerLike],
    draws: int = 3,
    trials: int = 100_000,
    seed: int | None = 1,
    *,
    dead: HandLike = (),
    sample: bool = False,
) -> Equity:
    """The shares of two to eight players, who draw in the order given.

    Each is a hand, the kept part of one, a range or a `Player`. Every case is counted when that
    is about as quick as the trials would be, unless `sample` is set. `dead` is cards known to be
    out of the stub. The same `seed` gives the same answer, and None a fresh one.

    >>> equity(["Ac 2d 3h Kh", "Ks Qc Jd Th"], draws=1).exact
    (Fraction(9, 44), Fraction(35, 44))
    >>> round(equity(["Ac 2d 3h", "any badugi"]).shares[0], 1)
    0.4
    """
    players = read_players(hands)
    draws = whole_number(draws, "The number of draws", 0, 3)
    trials = whole_number(trials, "The number of trials", 1, MOST_TRIALS)
    setting = Setting(players, draws, known(dead, "The list of dead cards", 0, 44))
    rng = random_stream(seed)
    cheap = setting.most_cases <= min(MOST_CASES, max(6 * trials, 3000))
    if not flag(sample, "sample") and cheap and not setting.may_run_short:
        return _counted(setting)
    # A margin is found from families of deals, since deals of a family are not independent.
    won, by_size, squares, sizes = np.zeros(len(players)), np.zeros(len(players)), 0.0, 0.0
    for deals in batches(setting, trials, rng):
        size = np.bincount(deals.family).astype(float)
        shares = np.array([np.bincount(deals.family, row) for row in _winnings(deals)]) / _POT
        won += shares.sum(axis=1)
        by_size += (shares * size).sum(axis=1)
        squares += (shares * shares).sum(axis=1)
        sizes += (size * size).sum()
    mean = won / trials
    spread = max(0.0, (squares - 2 * mean * by_size + mean**2 * sizes).max())
    # What never happened in the trials may still happen about three times in that many.
    margin = min(1.0, max(Z_95 * spread**0.5, 3) / trials)
    return Equity(players, draws, tuple(mean.tolist()), float(margin), trials)


def read_players(hands: Iterable[PlayerLike]) -> tuple[Player, ...]:
    if isinstance(hands, str | Hand | Set | Mapping) or not isinstance(hands, Iterable):
        raise BadugiError("Give a list of players, as in equity(['As 2h 3d Kd', 'any badugi']).")
    given = list(hands)
    whole_number(len(given), "The number of players", 2, 8)
    return tuple(one if isinstance(one, Player) else Player(one) for one in given)


def random_stream(seed: int | None) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else whole_number(seed, "The seed"))


def batches(setting: Setting, trials: int, rng: np.random.Generator) -> Iterator[Deals]:
    for done in track(range(0, trials, BATCH), "Dealing"):
        yield Deals(setting, min(BATCH, trials - done), rng)


def _winnings(deals: Deals) -> Ints:
    places = deals.places
    wins = places == places.min(axis=0)
    winnings: Ints = wins * (np.int16(_POT) // wins.sum(axis=0, dtype=np.int16))
    return winnings


def _counted(setting: Setting) -> Equity:
    deals = Deals(setting)
    winnings = _winnings(deals)
    shares = [Fraction(0)] * len(winnings)
    for one_in in np.unique(deals.one_in).tolist():
        for seat, won in enumerate(winnings[:, deals.one_in == one_in].sum(axis=1).tolist()):
            shares[seat] += Fraction(won, one_in * _POT)
    players, cases = tuple(setting.players), len(deals.one_in)
    return Equity(players, setting.draws, tuple(map(float, shares)), 0.0, cases, tuple(shares))
