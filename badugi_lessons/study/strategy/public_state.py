"""What the whole table can see: the chips, the draws, and how keen each player has looked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from badugi_lessons.game.engine import Limit, Rules, View, events as ev

from .array_types import Amount, Count, Flag, either, least, most
from .chart import NO_CHART, NOBODY, position

T = TypeVar("T")

# What a player's draws have shown. Kinds 1, 2 and 3 took that many cards last time (or four).
PAT, DEALT_PAT, UNDRAWN = 0, 4, 5
# Heat is how much strength a player's betting has claimed. A bet claims less from someone who
# took fewer cards than the others, since they would bet anyway, and more from one who took more.
_BET, _RAISE, _CALL, _BY_LEAD = 1.3, 3.0, 0.3, 3.0
_PER_RIVAL = 0.6  # A bet claims more for each further player that it has to get past.
_BELIEVABLE = 4.0  # The most heat that fits a player who then draws one card.
_COOLING, _PAT_COOLING = 0.25, 0.7  # The heat that is left after taking cards, or standing pat.


def is_pat(kind: Count) -> Flag:
    return (kind == PAT) | (kind == DEALT_PAT)


class Rival(NamedTuple):
    live: Flag
    kind: Count
    heat: Amount
    draws_left: int


class Circumstances(NamedTuple):
    """Everything that a decision rests on, apart from the player's own cards."""

    stage: int  # 0 before any draw; then 1, 2 or 3 when two, one or no draws follow the round.
    draws_left: int
    rivals: list[Rival]
    pat: Flag  # Whether the player stood pat at the last draw.
    lead: Count  # 1 if they took fewer cards than every rival, 0 if level, -1 if more.
    last: Flag  # Whether they act after every rival.
    raises: Count  # Bets and raises so far in this round, not counting blinds.
    contested: Flag = True  # Whether there are chips left to bet with, on both sides.
    led: Flag = False  # In a draw, whether they bet or raised in the round before it.
    price: Amount = 0  # The call, as a share of the pot that it would make.
    all_in: Flag = False  # Whether a call ends the player's betting for the deal.
    first_in: Flag = False  # Whether nobody has yet put in more than the blinds.
    chart: Count = NO_CHART  # The row that applies. It folds what the row does not play.
    plain: Flag = False  # Whether it is the row's very case, so that the row settles everything.


@dataclass
class Scene:
    """Each list has an entry for every seat."""

    rules: Rules
    street: int
    raises: Count
    bet: Count  # The amount to match.
    opener: Count  # The position of the player who raised first.
    live: list[Flag]
    stacks: list[Count]
    paid: list[Count]
    bets: list[Count]
    took: list[Count]
    kind: list[Count]
    heat: list[Amount]
    led: list[Flag]  # Whether the player has bet or raised since their last draw.
    boasts: list[Amount]  # Grows when a player claims a great hand and then takes cards.

    @classmethod
    def seated(cls, rules: Rules, stacks: tuple[int, ...]) -> Scene:
        def each(value: T) -> list[T]:
            return [value] * len(stacks)

        return cls(
            rules, street=0, raises=0, bet=rules.big_blind, opener=NOBODY, live=each(True),
            stacks=list(stacks), paid=each(0), bets=each(0), took=each(0), kind=each(UNDRAWN),
            heat=each(0), led=each(False), boasts=each(0),
        )  # fmt: skip

    @classmethod
    def of(cls, view: View) -> Scene:
        scene = cls.seated(view.rules, view.starting_stacks)
        for event in view.events:
            scene.see(event)
        return scene

    def see(self, event: ev.Event) -> None:
        """Take in one event of a real deal."""
        if isinstance(event, ev.Drew):
            self.drew(event.seat, len(event.new))
        elif isinstance(event, ev.Called):
            self.called(event.seat, event.amount)
        elif isinstance(event, ev.Raised):
            self.raised(event.seat, event.to - self.bets[event.seat])
        elif isinstance(event, ev.StreetBegan) and event.street:
            self.next_street()
        elif isinstance(event, ev.Folded):
            self.live[event.seat] = False
        elif isinstance(event, ev.Returned):
            self.pay(event.seat, -event.amount)
        elif isinstance(event, ev.Posted):
            self.pay(event.seat, event.amount)
            if event.kind in ("ante", "dead blind"):
                self.bets[event.seat] -= event.amount
            self.bet = most(self.bet, self.bets[event.seat])

    def next_street(self) -> None:
        self.street += 1
        self.raises, self.bet = self.raises * 0, self.bet * 0
        self.bets = [bet * 0 for bet in self.bets]

    def pay(self, seat: int, chips: Count) -> None:
        self.stacks[seat] = self.stacks[seat] - chips
        self.paid[seat] = self.paid[seat] + chips
        self.bets[seat] = self.bets[seat] + chips

    def called(self, seat: int, chips: Count) -> None:
        self.pay(seat, chips)
        self.heat[seat] = self.heat[seat] + _CALL * (chips > 0)

    def raised(self, seat: int, chips: Count) -> None:
        """`chips` is what the seat adds: 0 in the deals where it does not raise."""
        did = chips > 0
        claim = _BET + self.raises * (_RAISE - _BET if self.street == 0 else _RAISE)
        claim = claim + _PER_RIVAL * (sum(self.live) - 2)
        size = 0.7 + chips / (sum(self.paid) + chips + 1)
        claim = claim * size * _BY_LEAD ** -self.lead(seat) / (1 + self.boasts[seat])
        self.heat[seat] = self.heat[seat] + did * claim
        self.pay(seat, chips)
        if not self.street:
            first = did & (self.raises == 0)
            self.opener = either(first, position(seat, len(self.stacks)), self.opener)
        self.raises, self.led[seat] = self.raises + did, self.led[seat] | did
        self.bet = either(did, self.bets[seat], self.bet)

    def drew(self, seat: int, cards: Count) -> None:
        pat, never_drew = cards == 0, self.kind[seat] >= DEALT_PAT
        self.boasts[seat] = self.boasts[seat] + most(self.heat[seat] * cards / _BELIEVABLE - 1, 0)
        self.kind[seat] = either(pat, either(never_drew, DEALT_PAT, PAT), least(cards, 3))
        self.heat[seat] = self.heat[seat] * either(pat, _PAT_COOLING, _COOLING)
        self.took[seat], self.led[seat] = cards, self.led[seat] & False

    def lead(self, seat: int) -> Count:
        """1 if the seat took fewer cards than every rival, 0 if level with one, and else -1."""
        fewest: Count = 5
        for other, live in enumerate(self.live):
            if other != seat and live is not False:
                fewest = either(live, least(fewest, self.took[other]), fewest)
        return either(self.took[seat] < fewest, 1, either(self.took[seat] > fewest, -1, 0))

    def to_call(self, seat: int) -> Count:
        return least(self.bet - self.bets[seat], self.stacks[seat])

    def winnable(self, seat: int) -> Count:
        """The pot that a seat plays for once it has called, its call included."""
        call = self.to_call(seat)
        stake = self.paid[seat] + call
        return call + sum(least(paid, stake + self.stacks[seat] - call) for paid in self.paid)

    def spot(self, seat: int, drawing: bool = False) -> Circumstances:
        later = len(self.rules.streets) - 1 - self.street
        others = [s for s, live in enumerate(self.live) if s != seat and live is not False]
        rivals = [
            Rival(self.live[s], self.kind[s], self.heat[s], later + (drawing and s > seat))
            for s in others
        ]
        stage = 3 - later if self.street else 0
        pat = is_pat(self.kind[seat])
        last = sum(self.live[seat + 1 :]) == 0
        behind = sum(self.stacks[s] * self.live[s] for s in others)
        contested = (behind > 0) & (self.stacks[seat] > 0)
        seen = stage, later + drawing, rivals, pat, self.lead(seat), last, self.raises, contested
        if drawing:
            return Circumstances(*seen, self.led[seat])
        call = self.to_call(seat)
        all_in = (call == self.stacks[seat]) | (behind == 0)
        first_in = (self.street == 0) & (self.raises == 0) & (sum(self.bets) < 2 * call)
        price = call / (self.winnable(seat) + 1e-9)
        return Circumstances(*seen, False, price, all_in, first_in, *self._chart(seat, all_in))

    def _chart(self, seat: int, all_in: Flag) -> tuple[Count, Flag]:
        """The chart is for a first decision in triple draw, at three seats or more."""
        rules, players = self.rules, len(self.stacks)
        if self.street or rules.draws != 3 or players == 2:
            return NO_CHART, False
        entered = sum(heat > 0 for heat in self.heat)
        unopened = (entered == 0) & (sum(self.bets) < 2 * self.bet) & (self.bets[seat] < self.bet)
        raised = (self.opener != NOBODY) & (self.bet >= 2 * rules.big_blind)
        raised = raised & ((self.bets[seat] == 0) | (seat < 2))  # Not after posting to come in.
        applies = (unopened | raised) & (self.heat[seat] == 0) & np.logical_not(all_in)
        row = position(seat, players) * (NOBODY + 1) + self.opener
        plain = unopened | (entered == 1) & (rules.limit is Limit.FIXED)
        return either(applies, row, NO_CHART), applies & plain
