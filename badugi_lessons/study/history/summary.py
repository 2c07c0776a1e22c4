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
    data_frame,
    join_words,
    margin_of_mean,
    pluralise,
)
from badugi_lessons.game.cards import UNKNOWN, Hand
from badugi_lessons.game.engine import events as ev
from badugi_lessons.game.ranking import BADUGI_LOW

from .record import Record, Skipped, Unit

# The groups into which results are divided, in the order that tables list them.
POSITIONS = ("early", "middle", "cutoff", "button", "small blind", "big blind", "no button")
STARTING_HANDS = (
    "badugi",
    "three-card, seven or lower",
    "three-card, eight or higher",
    "two-card",
    "one-card",
    "not seen",
    "another game",
)
MIN_HANDS_FOR_MARGIN = 30  # With fewer hands, one big pot that has not come yet changes everything.

_POSITIONS_BY_SEATS_TO_BUTTON = {0: "button", 1: "cutoff", 2: "middle"}  # Any further is early.
_MAX_NAMES_SUGGESTED = 12


class PlayedHand(NamedTuple):
    """One hand, from one player's seat."""

    record: Record
    seat: int

    @property
    def cards(self) -> Hand:
        """The cards that the player began with."""
        return next(
            Hand(event.down + event.up)
            for event in self.record.deal.events
            if type(event) is ev.Dealt and event.seat == self.seat
        )

    @property
    def position(self) -> str:
        """The player's position, which is one of `POSITIONS`."""
        deal = self.record.deal
        if not deal.rules.draws:
            return "no button"
        seats_to_button = len(self.record.players) - 1 - self.seat
        blinds = [
            event.kind
            for event in deal.events
            if type(event) is ev.Posted and event.seat == self.seat and event.kind in POSITIONS
        ]
        if blinds and seats_to_button > 0:  # With two players, the button also posts a blind.
            return blinds[0]
        return _POSITIONS_BY_SEATS_TO_BUTTON.get(seats_to_button, "early")

    @property
    def starting_hand(self) -> str:
        """The kind of starting hand, which is one of `STARTING_HANDS`."""
        cards = self.cards
        if self.record.deal.rules.rankings != (BADUGI_LOW,) or len(cards) != 4:
            return "another game"
        if UNKNOWN in cards:
            return "not seen"
        value = BADUGI_LOW.value(cards)
        if value.size != 3:
            return BADUGI_LOW.kind(value.sort_key)
        if value.ranks[0] <= 7:
            return "three-card, seven or lower"
        return "three-card, eight or higher"

    @property
    def big_bets(self) -> float:
        """The result after rake, in big bets, so that different stakes can be added up."""
        return self.record.net[self.seat] / self.record.deal.rules.big_bet


class Group(NamedTuple):
    """The results, in big bets, of the hands from one position or of one kind."""

    name: str
    hands: int
    total: float
    per_hand: float


@dataclass(frozen=True, repr=False)
class Results(Drawable, drawn_in="course.render.history"):
    """How one player did. Ending a cell with this charts the winnings."""

    player: str
    hands: tuple[PlayedHand, ...]
    repeats: int  # How many copies of these hands were also in the files, and are not counted.

    @cached_property
    def big_bets(self) -> list[float]:
        """The result of each hand, in big bets."""
        return [hand.big_bets for hand in self.hands]

    @property
    def win_rate(self) -> float:
        """The average result, in big bets per 100 hands."""
        return 100 * fmean(self.big_bets)

    @property
    def margin(self) -> float | None:
        """The 95% margin of error of the win rate, or None if there are too few hands."""
        if len(self.hands) < MIN_HANDS_FOR_MARGIN:
            return None
        return 100 * margin_of_mean(self.big_bets)

    @property
    def totals(self) -> dict[Unit, int]:
        """The exact result after rake, in chips and in each currency."""
        totals: Counter[Unit] = Counter()
        for hand in self.hands:
            totals[hand.record.unit] += hand.record.net[hand.seat]
        return dict(totals)

    def table(self) -> DataFrame:
        """Return a row for each hand. Its `net` is after rake, and is a whole number of `unit`."""
        rows = [
            {
                "hand": hand.record.id,
                "position": hand.position,
                "cards": hand.cards.label,
                "start": hand.starting_hand,
                "net": hand.record.net[hand.seat],
                "unit": _unit_name(hand.record.unit),
                "big bets": result,
            }
            for hand, result in zip(self.hands, self.big_bets, strict=True)
        ]
        return data_frame(rows, index=range(1, len(rows) + 1))

    def by_position(self) -> DataFrame:
        """Return a row of results for each position that the player had."""
        return _groups_table(self.position_groups)

    def by_starting_hand(self) -> DataFrame:
        """Return a row of results for each kind of starting hand that the player had."""
        return _groups_table(self.starting_hand_groups)

    @property
    def position_groups(self) -> list[Group]:
        """The results, grouped by position."""
        return self._group_by([hand.position for hand in self.hands], order=POSITIONS)

    @property
    def starting_hand_groups(self) -> list[Group]:
        """The results, grouped by the kind of starting hand."""
        return self._group_by([hand.starting_hand for hand in self.hands], order=STARTING_HANDS)

    def _group_by(self, labels: list[str], order: tuple[str, ...]) -> list[Group]:
        """Add up the hands that share a label. `labels` has one for each hand."""
        results_by_label: dict[str, list[float]] = {label: [] for label in order}
        for label, result in zip(labels, self.big_bets, strict=True):
            results_by_label[label].append(result)
        return [
            Group(label, len(results), total=_round(sum(results)), per_hand=_round(fmean(results)))
            for label, results in results_by_label.items()
            if results
        ]

    def __repr__(self) -> str:
        hands = pluralise(len(self.hands), "hand")
        return f"<Results of {self.player}: {sum(self.big_bets):+.1f} big bets in {hands}>"


@dataclass(frozen=True, repr=False)
class History(Drawable, drawn_in="course.render.history"):
    """What was loaded: the hands that replay, and where and why any others were skipped."""

    name: str
    records: list[Record]
    skipped: list[Skipped]

    @cached_property
    def players(self) -> list[str]:
        """Everyone who played: the owner of the files first, then by the number of hands."""
        hands_owned = Counter(
            record.players[record.owner] for record in self.records if record.owner is not None
        )
        hands_played = Counter(name for record in self.records for name in record.players)
        return sorted(hands_played, key=lambda name: (-hands_owned[name], -hands_played[name]))

    def results(self, player: str | None = None) -> Results:
        """Return how a player did: by default the owner or, with no owner, whoever played most."""
        if not self.records:
            raise BadugiError(
                f"No hand of '{self.name}' could be replayed, so there are no results."
            )
        if player is None:
            player = self.players[0]
        if player not in self.players:
            names = join_words(self.players[:_MAX_NAMES_SUGGESTED], "or")
            raise BadugiError(f"{player!r:.60} is in none of these hands. Choose, say, {names}.")
        records = [record for record in self.records if player in record.players]
        hands = tuple(
            PlayedHand(record, seat=record.players.index(player))
            for record in _unique_records(records)
        )
        return Results(player, hands, repeats=len(records) - len(hands))

    def without_repeats(self) -> "History":
        """Return a history with each hand once, even if it was in several files."""
        unique_skipped = {(hand.id or hand.where, hand.why): hand for hand in self.skipped}
        return History(self.name, _unique_records(self.records), list(unique_skipped.values()))

    def __repr__(self) -> str:
        return (
            f"<{self.name}: {pluralise(len(self.records), 'hand')}, {len(self.skipped):,} skipped>"
        )


def _unique_records(records: list[Record]) -> list[Record]:
    """Return the first copy of each hand. Copies have the same id, players and deal."""
    id_counts = Counter(record.id for record in records)
    first_copies: dict[object, Record] = {}
    for record in records:
        if id_counts[record.id] == 1:  # Comparing whole deals is slow, and is not needed here.
            first_copies[record.id] = record
        else:
            first_copies.setdefault((record.id, record.players, record.deal), record)
    return list(first_copies.values())


def _round(big_bets: float) -> float:
    return round(big_bets, 2) + 0.0  # Adding zero turns -0.0 into 0.0.


def _groups_table(groups: list[Group]) -> DataFrame:
    rows = [(group.hands, group.total, group.per_hand) for group in groups]
    names = [group.name for group in groups]
    return data_frame(rows, index=names, columns=["hands", "big bets", "per hand"])


def _unit_name(unit: Unit) -> str:
    if not unit.cents:
        return "chips"
    return f"{unit.currency} cents" if unit.currency else "hundredths of a chip"
