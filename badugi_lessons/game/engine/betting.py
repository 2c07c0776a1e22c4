"""The chips, and the rules of a betting round. Each step returns a new `Betting`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from .actions import Action, Call, Check, Fold, IllegalAction, Legal, RaiseTo
from .events import Called, Checked, Event, Folded, Posted, Raised, Returned
from .frozen import Frozen, with_item
from .rules import Limit, Rules

# These values never change and the same few come up again and again, so each is made only once.
_cached_legal = lru_cache(4096)(Legal)
_cached_called = lru_cache(4096)(Called)
_cached_checked = lru_cache(8)(Checked)
_cached_raised = lru_cache(4096)(Raised)

# Each pair is a seat, and the street on which a hand history says that it folded.
RecordedFolds: TypeAlias = tuple[tuple[int, int], ...]


def max_pot_limit_raise(limit: Limit, bet: int, pot: int, to_call: int) -> int:
    """Return the most that a player may raise to at pot limit or half-pot limit.

    The player first calls, and then raises by the whole pot or by half of it.

    >>> max_pot_limit_raise(Limit.POT, bet=4, pot=6, to_call=4)
    14
    """
    pot_after_call = pot + to_call
    if limit is Limit.HALF_POT:
        return bet + pot_after_call // 2
    return bet + pot_after_call


@dataclass(frozen=True)
class Betting(Frozen):
    """Where the chips are, and whose turn it is to bet.

    A player who goes all-in may bet less than the rules otherwise require. A bet that is not short
    in that way is called a full bet.
    """

    rules: Rules
    stacks: tuple[int, ...]
    live: tuple[int, ...]  # The seats that have not folded.
    paid: tuple[int, ...]  # What each seat has put in during the whole deal, this round included.
    bets: tuple[int, ...]  # What each seat has put in during this round.
    dead_blinds: int = 0  # These chips are in the pot, but are no part of anyone's stake.
    queue: tuple[int, ...] = ()  # The seats that have yet to act, in order.
    # The bet as it stood when each seat last acted, or None if there has been a full raise since.
    acted_at: tuple[int | None, ...] = ()
    bet: int = 0  # The amount to match.
    last_full_bet: int = 0
    raise_size: int = 0  # How much a full raise adds.
    full_bet_count: int = 0  # How many full bets this round has had.
    cap: int | None = None  # How many full bets this round may have.
    aggressor: int | None = None  # The last seat to bet or raise in this round.
    recorded_folds: RecordedFolds = ()
    # The seats with a recorded fold in this round. They get a turn even if they are all-in.
    due_to_fold: tuple[int, ...] = ()

    @classmethod
    def at_start(
        cls, rules: Rules, stacks: tuple[int, ...], recorded_folds: RecordedFolds = ()
    ) -> Betting:
        """Return the state before anyone has put in a chip."""
        zeros = (0,) * len(stacks)
        seats = tuple(range(len(stacks)))
        return cls(rules, stacks, live=seats, paid=zeros, bets=zeros, recorded_folds=recorded_folds)

    @property
    def pot(self) -> int:
        return sum(self.paid) + self.dead_blinds

    def post(self, post: Posted) -> tuple[Betting, Posted]:
        """Take a forced bet, or as much of it as the seat has."""
        amount = min(post.amount, self.stacks[post.seat])
        after = self._pay(post.seat, amount)
        if post.kind == "ante":  # An ante does not count toward calling a bet.
            after = after._replace(bets=self.bets)
        elif post.kind == "dead blind":
            after = self._replace(stacks=after.stacks, dead_blinds=self.dead_blinds + amount)
        return after, Posted(post.seat, amount, post.kind)

    def open_round(
        self, street: int, first_seat: int, blind: int = 0, bring_in: int = 0
    ) -> Betting:
        """Begin a round. A blind counts as its first full bet, but a bring-in does not."""
        rules = self.rules
        is_capped = rules.limit is Limit.FIXED and (rules.cap_heads_up or len(self.live) > 2)
        seats = self.clockwise_from(first_seat)
        if bring_in:  # Unlike a big blind, the bring-in acts again only if someone completes.
            seats = [seat for seat in seats if seat != first_seat]
        opened = self._replace(
            acted_at=(None,) * len(self.stacks),
            bet=blind or bring_in,
            last_full_bet=blind,
            raise_size=rules.bet_size(street),
            full_bet_count=1 if blind else 0,
            cap=rules.cap if is_capped else None,
            aggressor=None,
            due_to_fold=tuple(seat for seat, folds_on in self.recorded_folds if folds_on == street),
        )
        return opened._with_queue(seats)

    def legal(self) -> Legal:
        """Return what the player whose turn it is may do."""
        seat = self.queue[0]
        to_call = min(self.bet - self.bets[seat], self.stacks[seat])
        if self._why_cannot_raise(seat):
            return _cached_legal(to_call=to_call)
        smallest = largest = self._min_full_raise()
        verb = "raise to" if self.bet else "bet"
        if self.rules.limit is not Limit.FIXED:
            largest = max(
                smallest, max_pot_limit_raise(self.rules.limit, self.bet, self.pot, to_call)
            )
        elif self.bet and not self.last_full_bet:
            verb = "complete to"
        all_in = self.bets[seat] + self.stacks[seat]
        return _cached_legal(
            to_call=to_call,
            min_raise_to=min(smallest, all_in),
            max_raise_to=min(largest, all_in),
            verb=verb,
        )

    def after(self, action: Action, legal: Legal) -> tuple[Betting, Event]:
        """Play an action for the player whose turn it is. `legal` is what `legal()` returned."""
        seat = self.queue[0]
        if isinstance(action, Fold):
            return self.fold(seat)
        if isinstance(action, Check) and not legal.to_call:
            return self._pass_turn(seat), _cached_checked(seat)
        if isinstance(action, Call) and legal.to_call:
            after = self._pay(seat, legal.to_call)._pass_turn(seat)
            is_all_in = after.stacks[seat] == 0
            return after, _cached_called(seat, legal.to_call, is_all_in)
        if isinstance(action, RaiseTo) and legal.allows_raise_to(action.amount):
            after = self._raise_to(seat, action.amount)
            is_all_in = after.stacks[seat] == 0
            return after, _cached_raised(seat, action.amount, legal.verb, is_all_in)
        raise IllegalAction(f"{self._why_illegal(action, legal)} You may {legal}.")

    def fold(self, seat: int) -> tuple[Betting, Event]:
        """Take a seat out of the deal."""
        live = tuple(other for other in self.live if other != seat)
        queue = [other for other in self.queue if other != seat]
        return self._replace(live=live)._with_queue(queue), Folded(seat)

    def close_round(self) -> tuple[Betting, list[Event]]:
        """End a round: hand back what nobody called, and gather the rest into the pot."""
        second_highest, highest = sorted(self.bets)[-2:]
        uncalled = highest - second_highest
        after = self
        events: list[Event] = []
        if uncalled:
            seat = self.bets.index(highest)
            after = self._pay(seat, -uncalled)
            events.append(Returned(seat, uncalled))
        return after._replace(bets=(0,) * len(self.bets), bet=0), events

    def clockwise_from(self, first_seat: int) -> list[int]:
        """Return the live seats clockwise, starting at `first_seat` or the next one after it."""
        before = [seat for seat in self.live if seat < first_seat]
        return [*self.live[len(before) :], *before]

    def _pass_turn(self, seat: int) -> Betting:
        """Move on to the next player after a check or a call."""
        return self._with_queue(self.queue[1:], acted_at=with_item(self.acted_at, seat, self.bet))

    def _raise_to(self, seat: int, amount: int) -> Betting:
        """Take a bet or raise, and give every other player a new turn."""
        is_fixed_limit = self.rules.limit is Limit.FIXED
        is_full = amount >= self._min_full_raise()
        # At fixed limit, an all-in of at least half a raise is treated as a whole one.
        counts_as_full = is_full or (
            is_fixed_limit
            and not self.rules.raise_to_multiple
            and 2 * (amount - self.last_full_bet) >= self.raise_size
        )
        acted_at = (None,) * len(self.stacks) if is_full else self.acted_at
        raise_size = self.raise_size if is_fixed_limit else max(self.raise_size, amount - self.bet)
        return self._pay(seat, amount - self.bets[seat])._with_queue(
            self.clockwise_from(seat)[1:],
            acted_at=with_item(acted_at, seat, amount),
            bet=amount,
            last_full_bet=amount if counts_as_full else self.last_full_bet,
            raise_size=raise_size,
            full_bet_count=self.full_bet_count + 1 if counts_as_full else self.full_bet_count,
            aggressor=seat,
        )

    def _min_full_raise(self) -> int:
        """Return the smallest total that is a full raise."""
        if self.rules.limit is not Limit.FIXED:
            return self.bet + self.raise_size
        if self.rules.raise_to_multiple:
            return (self.bet // self.raise_size + 1) * self.raise_size
        return self.last_full_bet + self.raise_size

    def _why_cannot_raise(self, seat: int) -> str | None:
        """Return the reason that a seat may not raise, or None if it may."""
        if self.cap is not None and self.full_bet_count >= self.cap:
            return f"The round is capped at {self.cap} bets."
        if self.bets[seat] + self.stacks[seat] <= self.bet:
            return "You have too few chips to raise."
        if not self._anyone_can_call_raise_by(seat):
            return "Nobody else has the chips to call a raise."
        acted_at = self.acted_at[seat]
        if acted_at is not None and self.bet - acted_at < self._raise_that_reopens():
            return "You have acted, and the all-in since then was too small to reopen the betting."
        return None

    def _anyone_can_call_raise_by(self, seat: int) -> bool:
        for other in self.live:
            if other != seat and self.bets[other] + self.stacks[other] > self.bet:
                return True
        return False

    def _raise_that_reopens(self) -> int:
        """Return how far the bet must rise before a player who has acted may raise again."""
        if self.rules.limit is Limit.FIXED:
            return (self.raise_size + 1) // 2  # Half a raise, rounded up.
        return self.raise_size

    def _why_illegal(self, action: Action, legal: Legal) -> str:
        if isinstance(action, Check):
            return f"You cannot check: there is a bet of {self.bet} to match."
        if isinstance(action, Call):
            return "There is nothing to call."
        if not isinstance(action, RaiseTo):
            return "This is a betting round, not a draw."
        seat = self.queue[0]
        if reason := self._why_cannot_raise(seat):
            return reason
        if action.amount > self.bets[seat] + self.stacks[seat]:
            return f"You do not have the chips to {legal.verb} {action.amount}."
        size = "small" if action.amount < (legal.min_raise_to or 0) else "large"
        return f"{action.amount} is too {size} at {self.rules.limit.value}."

    def _pay(self, seat: int, amount: int) -> Betting:
        """Move chips from a seat's stack to its bet. A negative amount moves them back."""
        return self._replace(
            stacks=with_item(self.stacks, seat, self.stacks[seat] - amount),
            paid=with_item(self.paid, seat, self.paid[seat] + amount),
            bets=with_item(self.bets, seat, self.bets[seat] + amount),
        )

    def _with_queue(self, seats: Sequence[int], **changes: Any) -> Betting:
        """Queue those of the seats that have a decision to make, and apply any other changes."""
        if len(self.live) == 1 or 0 in self.stacks:
            able_to_act = self._seats_able_to_act()
            seats = [seat for seat in seats if seat in able_to_act]
        return self._replace(queue=tuple(seats), **changes)

    def _seats_able_to_act(self) -> list[int]:
        """Return the live seats with chips. The last of them acts only to answer a larger bet."""
        seats = [seat for seat in self.live if self.stacks[seat]]
        if len(seats) == 1 and self.bets[seats[0]] >= max(self.bets[seat] for seat in self.live):
            seats = []
        if len(self.live) > 1:
            seats.extend(self.due_to_fold)
        return seats
