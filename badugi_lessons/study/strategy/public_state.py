"""What the whole table can see: the chips, the draws, and how strongly each player has bet."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from badugi_lessons.game.engine import Limit, Rules, View, events

from .array_types import EPSILON, Amount, Count, Flag, maximum, minimum, where
from .chart import NO_CHART, NO_RAISER, chart_position, chart_row

T = TypeVar("T")

# A player's draw kind says what their draws have shown. Kinds 1, 2 and 3 took that many cards at
# their last draw, and four cards counts as three.
PAT = 0  # They stood pat, after taking cards at an earlier draw.
DEALT_PAT = 4  # They have stood pat at every draw.
UNDRAWN = 5  # They have not come to a draw yet.

# A player's aggression is how much strength their betting has claimed. These numbers add to it.
_CALL_CLAIM = 0.3
_BET_CLAIM = 1.3
_RAISE_CLAIM = 3.0
_CLAIM_PER_RIVAL = 0.6  # A bet claims more for each further player that it has to get past.
# A bet claims this many times less from someone who took fewer cards than the others, since they
# would bet anyway, and this many times more from someone who took more.
_DRAW_LEAD_FACTOR = 3.0
_MAX_AGGRESSION_TO_DRAW_ONE = 4.0  # A player who claims more and then draws one was bluffing.
# A draw changes the hand, so only this share of a player's aggression is carried past it.
_CARRIED_AFTER_DRAWING = 0.25
_CARRIED_AFTER_STANDING_PAT = 0.7


def is_pat(draw_kind: Count) -> Flag:
    return (draw_kind == PAT) | (draw_kind == DEALT_PAT)


class Rival(NamedTuple):
    """What is known of one opponent."""

    live: Flag
    draw_kind: Count
    aggression: Amount
    draws_left: int


class Circumstances(NamedTuple):
    """Everything that a decision rests on, apart from the player's own cards."""

    stage: int  # 0 before any draw, and then 1, 2 or 3 when two, one or no draws follow the round.
    draws_left: int
    rivals: list[Rival]
    stood_pat: Flag  # Whether the player stood pat at the last draw.
    draw_lead: Count  # 1 if they took fewer cards than every rival, 0 if level, -1 if more.
    acts_last: Flag  # Whether they act after every rival.
    raises: Count  # Bets and raises so far in this round, not counting blinds.
    contested: Flag = True  # Whether there are chips left to bet with, on both sides.
    # This applies only in a draw.
    bet_last_round: Flag = False  # Whether they bet or raised in the round before the draw.
    # These apply only in a betting round.
    pot_odds: Amount = 0  # The call, as a share of the pot that it would make.
    all_in: Flag = False  # Whether a call ends the player's betting for the deal.
    first_in: Flag = False  # Whether nobody has yet put in more than the blinds.
    chart_row: Count = NO_CHART  # The row of the opening chart. A hand that is not in it folds.
    chart_decides: Flag = (
        False  # Whether this is exactly the row's case, so the row decides everything.
    )


@dataclass
class PublicState:
    """The public state of a deal, or of many side by side. Each list has an entry for each seat."""

    rules: Rules
    street: int
    raises: Count  # Bets and raises so far in this round, not counting blinds.
    bet: Count  # The amount to match.
    opener: Count  # The chart position of the player who raised first in the deal's first round.
    live: list[Flag]
    stacks: list[Count]
    paid: list[Count]  # What the player has put in during the whole deal.
    bets: list[Count]  # What the player has put in during this round.
    cards_drawn: list[Count]  # How many cards the player took at their last draw.
    draw_kind: list[Count]  # The player's draw kind.
    aggression: list[Amount]  # How much strength the player's betting has claimed.
    has_bet: list[Flag]  # Whether the player has bet or raised since their last draw.
    false_claims: list[Amount]  # This grows when a player claims a great hand and then takes cards.

    @classmethod
    def at_start(cls, rules: Rules, stacks: tuple[int, ...]) -> PublicState:
        """Return the state before the antes and blinds are posted."""

        def for_each_seat(value: T) -> list[T]:
            return [value] * len(stacks)

        return cls(
            rules,
            street=0,
            raises=0,
            bet=rules.big_blind,
            opener=NO_RAISER,
            live=for_each_seat(True),
            stacks=list(stacks),
            paid=for_each_seat(0),
            bets=for_each_seat(0),
            cards_drawn=for_each_seat(0),
            draw_kind=for_each_seat(UNDRAWN),
            aggression=for_each_seat(0),
            has_bet=for_each_seat(False),
            false_claims=for_each_seat(0),
        )

    @classmethod
    def from_view(cls, view: View) -> PublicState:
        """Return the state that a real deal has reached."""
        return cls.after_events(view.rules, view.starting_stacks, view.events)

    @classmethod
    def after_events(
        cls, rules: Rules, stacks: tuple[int, ...], history: tuple[events.Event, ...]
    ) -> PublicState:
        """Return the state after the first events of a deal that began with these stacks."""
        state = cls.at_start(rules, stacks)
        for event in history:
            state.record_event(event)
        return state

    def record_event(self, event: events.Event) -> None:
        """Update the state with one event of a real deal."""
        if isinstance(event, events.Drew):
            self.record_draw(event.seat, len(event.new))
        elif isinstance(event, events.Called):
            self.record_call(event.seat, event.amount)
        elif isinstance(event, events.Raised):
            self.record_raise(event.seat, event.to - self.bets[event.seat])
        elif isinstance(event, events.StreetBegan) and event.street:
            self.next_street()
        elif isinstance(event, events.Folded):
            self.live[event.seat] = False
        elif isinstance(event, events.Returned):
            self._pay(event.seat, -event.amount)
        elif isinstance(event, events.Posted):
            self._pay(event.seat, event.amount)
            if event.kind in ("ante", "dead blind"):
                self.bets[event.seat] -= event.amount
            self.bet = maximum(self.bet, self.bets[event.seat])

    # The methods below assign new values instead of using `+=`, which would change an array that
    # another state may share. They clear a value with `* 0`, so that an array stays an array.

    def next_street(self) -> None:
        """Clear the bets for a new round."""
        self.street += 1
        self.raises = self.raises * 0
        self.bet = self.bet * 0
        self.bets = [bet * 0 for bet in self.bets]

    def record_call(self, seat: int, chips: Count) -> None:
        """Record a call. `chips` is what the seat adds, and is 0 in deals where it does not."""
        self._pay(seat, chips)
        self.aggression[seat] = self.aggression[seat] + _CALL_CLAIM * (chips > 0)

    def record_raise(self, seat: int, chips: Count) -> None:
        """Record a raise. `chips` is what the seat adds, and is 0 in deals where it does not."""
        did_raise = chips > 0
        self.aggression[seat] = self.aggression[seat] + did_raise * self._strength_claimed(
            seat, chips
        )
        self._pay(seat, chips)
        if self.street == 0:
            is_first_raise = did_raise & (self.raises == 0)
            self.opener = where(is_first_raise, chart_position(seat, len(self.stacks)), self.opener)
        self.raises = self.raises + did_raise
        self.has_bet[seat] = self.has_bet[seat] | did_raise
        self.bet = where(did_raise, self.bets[seat], self.bet)

    def record_draw(self, seat: int, card_count: Count) -> None:
        """Record a draw."""
        stood_pat = card_count == 0
        overclaim = self.aggression[seat] * card_count / _MAX_AGGRESSION_TO_DRAW_ONE - 1
        self.false_claims[seat] = self.false_claims[seat] + maximum(overclaim, 0)
        never_took_cards = self.draw_kind[seat] >= DEALT_PAT
        pat_kind = where(never_took_cards, DEALT_PAT, PAT)
        self.draw_kind[seat] = where(stood_pat, pat_kind, minimum(card_count, 3))
        carried = where(stood_pat, _CARRIED_AFTER_STANDING_PAT, _CARRIED_AFTER_DRAWING)
        self.aggression[seat] = self.aggression[seat] * carried
        self.cards_drawn[seat] = card_count
        self.has_bet[seat] = self.has_bet[seat] & False

    def _pay(self, seat: int, chips: Count) -> None:
        self.stacks[seat] = self.stacks[seat] - chips
        self.paid[seat] = self.paid[seat] + chips
        self.bets[seat] = self.bets[seat] + chips

    def _strength_claimed(self, seat: int, chips: Count) -> Amount:
        """Return the aggression that a seat would add by betting or raising these chips now."""
        per_earlier_raise = _RAISE_CLAIM - _BET_CLAIM if self.street == 0 else _RAISE_CLAIM
        claim = _BET_CLAIM + self.raises * per_earlier_raise
        claim = claim + _CLAIM_PER_RIVAL * (sum(self.live) - 2)
        size_factor = 0.7 + chips / (sum(self.paid) + chips + 1)  # It is about 1 for a usual bet.
        lead_factor = _DRAW_LEAD_FACTOR ** -self._draw_lead(seat)
        return claim * size_factor * lead_factor / (1 + self.false_claims[seat])

    def _draw_lead(self, seat: int) -> Count:
        """Return 1 if the seat took fewer cards than every rival, 0 if level, and -1 if more."""
        fewest: Count = 5  # This is more than anyone can take.
        for other, live in enumerate(self.live):
            if other != seat and live is not False:
                fewest = where(live, minimum(fewest, self.cards_drawn[other]), fewest)
        return where(
            self.cards_drawn[seat] < fewest, 1, where(self.cards_drawn[seat] > fewest, -1, 0)
        )

    def to_call(self, seat: int) -> Count:
        """Return the chips that a call would cost the seat."""
        return minimum(self.bet - self.bets[seat], self.stacks[seat])

    def winnable_pot(self, seat: int) -> Count:
        """Return the pot that a seat plays for once it has called, its call included."""
        starting_stack = self.paid[seat] + self.stacks[seat]
        return self.to_call(seat) + sum(minimum(paid, starting_stack) for paid in self.paid)

    def circumstances(self, seat: int, drawing: bool = False) -> Circumstances:
        """Return the circumstances in which a seat is to bet, or to draw."""
        later_draws = len(self.rules.streets) - 1 - self.street
        rival_seats = [
            other for other, live in enumerate(self.live) if other != seat and live is not False
        ]
        rivals = []
        for other in rival_seats:
            draws_left = later_draws + 1 if drawing and other > seat else later_draws
            rivals.append(
                Rival(self.live[other], self.draw_kind[other], self.aggression[other], draws_left)
            )
        rival_chips = sum(self.stacks[other] * self.live[other] for other in rival_seats)
        circumstances = Circumstances(
            stage=3 - later_draws if self.street else 0,
            draws_left=later_draws + 1 if drawing else later_draws,
            rivals=rivals,
            stood_pat=is_pat(self.draw_kind[seat]),
            draw_lead=self._draw_lead(seat),
            acts_last=sum(self.live[seat + 1 :]) == 0,
            raises=self.raises,
            contested=(rival_chips > 0) & (self.stacks[seat] > 0),
        )
        if drawing:
            return circumstances._replace(bet_last_round=self.has_bet[seat])
        to_call = self.to_call(seat)
        all_in = (to_call == self.stacks[seat]) | (rival_chips == 0)
        is_unopened = (self.street == 0) & (sum(self.aggression) == 0)
        row, is_exact_case = self._find_chart_row(seat, all_in)
        return circumstances._replace(
            pot_odds=to_call / (self.winnable_pot(seat) + EPSILON),
            all_in=all_in,
            first_in=is_unopened & (to_call > 0) & (self.bets[seat] == 0),
            chart_row=row,
            chart_decides=is_exact_case,
        )

    def _find_chart_row(self, seat: int, all_in: Flag) -> tuple[Count, Flag]:
        """Return the row of the opening chart that applies, and whether this is its exact case.

        The chart covers a player's first decision in triple draw, at three seats or more.
        """
        rules = self.rules
        players = len(self.stacks)
        if self.street or rules.draws != 3 or players == 2:
            return NO_CHART, False
        entrants = sum(aggression > 0 for aggression in self.aggression)
        unopened = (entrants == 0) & (self.bets[seat] < self.bet)
        # The chart does not cover someone outside the blinds who has posted to come in.
        has_no_extra_blind = (self.bets[seat] == 0) | (seat < 2)
        raised = (self.opener != NO_RAISER) & (self.bet >= 2 * rules.big_blind) & has_no_extra_blind
        applies = (unopened | raised) & (self.aggression[seat] == 0) & np.logical_not(all_in)
        is_exact_case = unopened | ((entrants == 1) & (rules.limit is Limit.FIXED))
        row = chart_row(seat, players, self.opener)
        return where(applies, row, NO_CHART), applies & is_exact_case
