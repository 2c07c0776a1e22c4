"""The hands of a history, and what they add up to for one player."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from badugi_lessons._util import (
    BadugiError,
    DataFrame,
    Drawable,
    count,
    data_frame,
    listed,
    of_mean,
)
from badugi_lessons.game.cards import UNKNOWN, Hand
from badugi_lessons.game.engine import events as ev
from badugi_lessons.game.ranking import BADUGI_LOW

from .record import Record, Skipped, Unit

POSITIONS = ("early", "middle", "cutoff", "button", "small blind", "big blind", "no button")
STARTS = (
    *("badugi", "three-card, seven or lower", "three-card, eight or higher"),
    *("two-card", "one-card", "not seen", "another game"),
)
FEWEST_FOR_A_MARGIN = 30  # With fewer hands, one big pot that has not come yet changes everything.


class Played(NamedTuple):
    """A hand from one player's seat."""

    record: Record
    seat: int

    @property
    def cards(self) -> Hand:
        """The cards that the player began with."""
        events = self.record.deal.events
        return next(
            Hand(e.down + e.up) for e in events if type(e) is ev.Dealt and e.seat == self.seat
        )

    @property
    def position(self) -> str:
        record, seat = self.record, self.seat
        if not record.deal.rules.draws:
            return "no button"
        from_button = len(record.players) - 1 - seat
        posts = [e.kind for e in record.deal.events if type(e) is ev.Posted and e.seat == seat]
        blinds = [kind for kind in posts if kind in POSITIONS]
        if blinds and from_button:
            return blinds[0]
        return ("button", "cutoff", "middle", "early")[min(from_button, 3)]

    @property
    def start(self) -> str:
        """The kind of starting hand, one of STARTS."""
        rules, cards = self.record.deal.rules, self.cards
        if rules.rankings != (BADUGI_LOW,) or len(cards) != 4:
            return "another game"
        if UNKNOWN in cards:
            return "not seen"
        value = BADUGI_LOW.value(cards)
        if value.size == 3:
            return STARTS[1 if value.ranks[0] <= 7 else 2]
        return BADUGI_LOW.kind(value.key)

    @property
    def big_bets(self) -> float:
        """The result after rake, in big bets, so that different stakes can be added up."""
        return self.record.net[self.seat] / self.record.deal.rules.big_bet


class Group(NamedTuple):
    """The results of some hands, in big bets."""

    name: str
    hands: int
    total: float
    each: float


def _as_table(groups: list[Group]) -> DataFrame:
    names, rows = [group.name for group in groups], [group[1:] for group in groups]
    return data_frame(rows, index=names, columns=["hands", "big bets", "per hand"])


@dataclass(frozen=True, repr=False)
class Results(Drawable, drawn_in="course.render.history"):
    """How one player did. Ending a cell with this charts the winnings."""

    player: str
    hands: tuple[Played, ...]
    repeats: int  # Hands that were in the files more than once, and are counted once.

    @cached_property
    def big_bets(self) -> list[float]:
        return [hand.big_bets for hand in self.hands]

    @property
    def win_rate(self) -> float:
        """Big bets per 100 hands."""
        return 100 * fmean(self.big_bets)

    @property
    def margin(self) -> float | None:
        """The 95% margin of error of the win rate; None for too few hands."""
        if len(self.hands) < FEWEST_FOR_A_MARGIN:
            return None
        return 100 * of_mean(self.big_bets)

    @property
    def totals(self) -> dict[Unit, int]:
        """The exact result after rake, in chips and in each currency."""
        totals: Counter[Unit] = Counter()
        for record, seat in self.hands:
            totals[record.unit] += record.net[seat]
        return dict(totals)

    def table(self) -> DataFrame:
        """A row for each hand. `net` is after rake, and whole: chips, or cents of `unit`."""
        rows = [
            {
                "hand": hand.record.id,
                "position": hand.position,
                "cards": hand.cards.label,
                "start": hand.start,
                "net": hand.record.net[hand.seat],
                "unit": _unit_name(hand.record.unit),
                "big bets": result,
            }
            for hand, result in zip(self.hands, self.big_bets, strict=True)
        ]
        return data_frame(rows, index=range(1, len(rows) + 1))

    def by_position(self) -> DataFrame:
        return _as_table(self.positions)

    def by_starting_hand(self) -> DataFrame:
        return _as_table(self.starts)

    @property
    def positions(self) -> list[Group]:
        return self._grouped([hand.position for hand in self.hands], POSITIONS)

    @property
    def starts(self) -> list[Group]:
        return self._grouped([hand.start for hand in self.hands], STARTS)

    def _grouped(self, names: list[str], order: tuple[str, ...]) -> list[Group]:
        results: dict[str, list[float]] = {name: [] for name in order}
        for name, result in zip(names, self.big_bets, strict=True):
            results[name].append(result)
        return [
            Group(name, len(won), round(sum(won), 2) + 0.0, round(fmean(won), 2) + 0.0)
            for name, won in results.items()
            if won
        ]

    def __repr__(self) -> str:
        total = sum(self.big_bets)
        return (
            f"<Results of {self.player}: {total:+.1f} big bets in {count(len(self.hands), 'hand')}>"
        )


@dataclass(frozen=True, repr=False)
class History(Drawable, drawn_in="course.render.history"):
    """What was loaded: the hands that replay, and where and why any others were skipped."""

    name: str
    records: list[Record]
    skipped: list[Skipped]

    @cached_property
    def players(self) -> list[str]:
        """Everyone in it: the owner of the files first, then by the number of hands played."""
        owned = Counter(r.players[r.owner] for r in self.records if r.owner is not None)
        seated = Counter(name for record in self.records for name in record.players)
        return sorted(seated, key=lambda name: (-owned[name], -seated[name]))

    def results(self, player: str | None = None) -> Results:
        """How a player did. By default it is the owner or, with no owner, whoever played most."""
        if not self.records:
            raise BadugiError(
                f"No hand of '{self.name}' could be replayed, so there are no results."
            )
        player = self.players[0] if player is None else player
        if player not in self.players:
            some = listed(self.players[:12], "or")
            raise BadugiError(f"{player!r:.60} is in none of these hands. Choose, say, {some}.")
        theirs = [record for record in self.records if player in record.players]
        hands = [Played(record, record.players.index(player)) for record in _once(theirs)]
        return Results(player, tuple(hands), len(theirs) - len(hands))

    def without_repeats(self) -> "History":
        """Each hand once, though it is in several files or one file was given twice."""
        skipped = {(one.id or one.where, one.why): one for one in self.skipped}
        return History(self.name, _once(self.records), list(skipped.values()))

    def __repr__(self) -> str:
        return f"<{self.name}: {count(len(self.records), 'hand')}, {len(self.skipped):,} skipped>"


def _once(records: list[Record]) -> list[Record]:
    first: dict[object, Record] = {}
    numbers = Counter(record.id for record in records)  # Comparing whole deals is slow.
    for one in records:
        first.setdefault((one.id, one.players, one.deal) if numbers[one.id] > 1 else one.id, one)
    return list(first.values())


def _unit_name(unit: Unit) -> str:
    if not unit.cents:
        return "chips"
    return f"{unit.currency} cents" if unit.currency else "hundredths of a chip"
