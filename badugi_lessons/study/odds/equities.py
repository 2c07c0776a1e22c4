"""Equity: the share of the pot that each player can expect, if nobody folds."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from badugi_lessons._util import (
    Z_95,
    BadugiError,
    Drawable,
    pluralise,
    true_or_false,
    whole_number,
    with_progress_bar,
)
from badugi_lessons.game.cards import Hand, HandLike

from .goals import MAX_DRAWS
from .lookup_tables import BATCH_SIZE, DECK_SIZE, Ints
from .percentages import percent, percentage_points
from .players import Player, PlayerLike
from .ranges import read_dead_cards
from .simulation import DealBatch, DealSetup, random_generator

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_TRIALS = 10_000_000

# Every case is counted if there are very few, or if that is about as quick as the trials.
_FEW_CASES = 3000
_CASES_PER_TRIAL = 6
_MAX_CASES = 600_000

_POT = 840  # A pot of this size divides exactly among any number of winners up to eight.


@dataclass(frozen=True, repr=False)
class Equity(Drawable, drawn_in="course.render.odds"):
    """Each player's share of the pot, from 0 to 1. A split pot counts in part."""

    players: tuple[Player, ...]
    draws: int
    shares: tuple[float, ...]
    margin: float  # Each share is this close to the truth 19 times in 20. It is 0 when exact.
    trials: int  # The number of deals that were played out.
    exact: tuple[Fraction, ...] | None = None  # The shares, if every case was counted.

    @property
    def method(self) -> str:
        """How the shares were found, in words."""
        if self.exact:
            return "exact: every case was counted"
        return (
            f"{pluralise(self.trials, 'trial')}, margin of error {percentage_points(self.margin)}"
        )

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
    """Work out the shares of two to eight players, who draw in the order given.

    Each is a hand, the kept part of one, a range or a `Player`. Every case is counted when that
    is about as quick as the trials would be, unless `sample` is set. `dead` is cards known to be
    out of the stub. The same `seed` gives the same answer, and None gives a fresh one.

    >>> equity(["Ac 2d 3h Kh", "Ks Qc Jd Th"], draws=1).exact
    (Fraction(9, 44), Fraction(35, 44))
    >>> round(equity(["Ac 2d 3h", "any badugi"]).shares[0], 1)
    0.4
    """
    players = read_players(hands)
    draws = whole_number(draws, "The number of draws", 0, MAX_DRAWS)
    trials = whole_number(trials, "The number of trials", 1, MAX_TRIALS)
    dead_cards = read_dead_cards(dead, max_cards=DECK_SIZE - 4 * MIN_PLAYERS)
    setup = DealSetup(players, draws, dead_cards)
    rng = random_generator(seed)
    if not true_or_false(sample, "sample") and _is_quick_to_count(setup, trials):
        return _count_every_case(setup)
    return _run_trials(setup, trials, rng)


def read_players(hands: Iterable[PlayerLike]) -> tuple[Player, ...]:
    """Turn a list of hands, ranges or players into players, and check how many there are."""
    if isinstance(hands, str | Hand | Set | Mapping) or not isinstance(hands, Iterable):
        raise BadugiError("Give a list of players, as in equity(['As 2h 3d Kd', 'any badugi']).")
    entries = list(hands)
    whole_number(len(entries), "The number of players", MIN_PLAYERS, MAX_PLAYERS)
    return tuple(entry if isinstance(entry, Player) else Player(entry) for entry in entries)


def _is_quick_to_count(setup: DealSetup, trials: int) -> bool:
    limit = min(_MAX_CASES, max(_CASES_PER_TRIAL * trials, _FEW_CASES))
    return setup.max_cases <= limit and not setup.stub_may_run_out


def _winnings(deals: DealBatch) -> Ints:
    """Return what each seat takes from a pot of `_POT`, indexed by [seat, deal]."""
    places = deals.places
    is_winner = places == places.min(axis=0)
    winnings: Ints = is_winner * (np.int16(_POT) // is_winner.sum(axis=0, dtype=np.int16))
    return winnings


def _count_every_case(setup: DealSetup) -> Equity:
    deals = DealBatch(setup)
    winnings = _winnings(deals)
    shares = [Fraction(0)] * len(setup.players)
    for denominator in np.unique(deals.denominator).tolist():
        totals = winnings[:, deals.denominator == denominator].sum(axis=1)
        for seat, total in enumerate(totals.tolist()):
            shares[seat] += Fraction(total, denominator * _POT)
    return Equity(
        players=tuple(setup.players),
        draws=setup.draws,
        shares=tuple(map(float, shares)),
        margin=0.0,
        trials=len(deals.denominator),
        exact=tuple(shares),
    )


def _run_trials(setup: DealSetup, trials: int, rng: np.random.Generator) -> Equity:
    """Estimate the shares by dealing at random.

    Deals of one family are not independent, so the margin comes from how far each family's
    winnings are from what its size would predict. Only running sums are kept, to save memory.
    """
    seats = len(setup.players)
    sum_won = np.zeros(seats)
    sum_won_squared = np.zeros(seats)
    sum_won_times_size = np.zeros(seats)
    sum_size_squared = 0.0
    for start in with_progress_bar(range(0, trials, BATCH_SIZE), "Dealing"):
        deals = DealBatch(setup, min(BATCH_SIZE, trials - start), rng)
        family_sizes = np.bincount(deals.family).astype(float)
        won = np.array([np.bincount(deals.family, row) for row in _winnings(deals)]) / _POT
        sum_won += won.sum(axis=1)
        sum_won_squared += (won * won).sum(axis=1)
        sum_won_times_size += (won * family_sizes).sum(axis=1)
        sum_size_squared += (family_sizes * family_sizes).sum()

    shares = sum_won / trials
    variances = sum_won_squared - 2 * shares * sum_won_times_size + shares**2 * sum_size_squared
    deviation = max(0.0, variances.max()) ** 0.5
    # What never happened in the trials may still happen about three times in that many.
    margin = min(1.0, max(Z_95 * deviation, 3) / trials)
    return Equity(
        players=tuple(setup.players),
        draws=setup.draws,
        shares=tuple(shares.tolist()),
        margin=float(margin),
        trials=trials,
    )
