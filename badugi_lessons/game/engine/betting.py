"""The chips, and one betting round at a time. Each step returns new `Betting`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from .actions import Action, Call, Check, Fold, IllegalAction, Legal, RaiseTo
from .events import Called, Checked, Event, Folded, Posted, Raised, Returned
from .frozen import Frozen, put
from .rules import Limit, Rules

# These never change and the same few come up again and again, so each is made only once.
_legal, _called = lru_cache(4096)(Legal), lru_cache(4096)(Called)
_checked, _raised = lru_cache(8)(Checked), lru_cache(4096)(Raised)

Folds: TypeAlias = tuple[tuple[int, int], ...]  # A seat, and the street on which it is to fold.


def greatest_raise(limit: Limit, bet: int, pot: int, to_call: int) -> int:
    """The most a player may raise to at pot or half-pot limit: call, then add the pot or half.

    >>> greatest_raise(Limit.POT, bet=4, pot=6, to_call=4)
    14
    """
    return bet + (pot + to_call) // (2 if limit is Limit.HALF_POT else 1)


@dataclass(frozen=True)
class Betting(Frozen):
    rules: Rules
    stacks: tuple[int, ...]
    live: tuple[int, ...]  # The seats that have not folded.
    paid: tuple[int, ...]  # By each seat in the whole deal, this round included.
    bets: tuple[int, ...]  # By each seat in this round.
    dead: int = 0  # Dead blinds: in the pot, but no part of anyone's stake.
    queue: tuple[int, ...] = ()  # Who has yet to act, in order.
    acted_at: tuple[int | None, ...] = ()  # The bet when each last acted; a full raise clears it.
    bet: int = 0  # The amount to match.
    full_bet: int = 0  # The last bet that counted as a full one.
    step: int = 0  # The size of a full raise.
    full_bets: int = 0  # Full bets so far in this round.
    cap: int | None = None
    aggressor: int | None = None
    leavers: Folds = ()
    leaving: tuple[int, ...] = ()  # Those of this round. They get a turn even if all-in.

    @classmethod
    def seated(cls, rules: Rules, stacks: tuple[int, ...], leavers: Folds = ()) -> Betting:
        nothing = (0,) * len(stacks)
        return cls(rules, stacks, tuple(range(len(stacks))), nothing, nothing, leavers=leavers)

    @property
    def pot(self) -> int:
        return sum(self.paid) + self.dead

    def post(self, post: Posted) -> tuple[Betting, Posted]:
        """Take a forced bet, or as much of it as the seat has."""
        seat, amount = post.seat, min(post.amount, self.stacks[post.seat])
        after = self._pay(seat, amount)
        if post.kind == "ante":
            after = after._replace(bets=self.bets)
        elif post.kind == "dead blind":
            after = self._replace(stacks=after.stacks, dead=self.dead + amount)
        return after, Posted(seat, amount, post.kind)

    def open(self, street: int, first: int, blind: int = 0, bring_in: int = 0) -> Betting:
        """Begin a round. A blind is its first full bet; a bring-in is less than one."""
        rules = self.rules
        capped = rules.limit is Limit.FIXED and (rules.cap_heads_up or len(self.live) > 2)
        opened = self._replace(
            acted_at=(None,) * len(self.stacks),
            bet=blind or bring_in,
            full_bet=blind,
            step=rules.bet_size(street),
            full_bets=1 if blind else 0,
            cap=rules.cap if capped else None,
            aggressor=None,
            leaving=tuple(seat for seat, at in self.leavers if at == street),
        )
        if bring_in:  # Unlike a big blind, the bring-in acts again only if someone completes.
            return opened._waiting([seat for seat in self._from(first) if seat != first])
        return opened._waiting(self._from(first))

    def legal(self) -> Legal:
        seat = self.queue[0]
        to_call = min(self.bet - self.bets[seat], self.stacks[seat])
        if self._why_no_raise(seat):
            return _legal(False, to_call)
        least = most = self._full_raise()
        verb = "raise to" if self.bet else "bet"
        if self.rules.limit is not Limit.FIXED:
            most = max(least, greatest_raise(self.rules.limit, self.bet, self.pot, to_call))
        elif self.bet and not self.full_bet:
            verb = "complete to"
        chips = self.bets[seat] + self.stacks[seat]
        return _legal(False, to_call, min(least, chips), min(most, chips), verb)

    def after(self, action: Action, legal: Legal) -> tuple[Betting, Event]:
        seat, rest = self.queue[0], self.queue[1:]
        if isinstance(action, Fold):
            return self.fold(seat)
        if isinstance(action, Call if legal.to_call else Check):
            after = self._pay(seat, legal.to_call) if legal.to_call else self
            after = after._waiting(rest, acted_at=put(self.acted_at, seat, self.bet))
            if legal.to_call:
                return after, _called(seat, legal.to_call, not after.stacks[seat])
            return after, _checked(seat)
        least, most = legal.min_raise_to, legal.max_raise_to
        if isinstance(action, RaiseTo) and least and most and least <= action.amount <= most:
            after = self._raise_to(seat, action.amount)
            return after, _raised(seat, action.amount, legal.verb, not after.stacks[seat])
        raise IllegalAction(f"{self._why_not(action, legal)} You may {legal}.")

    def fold(self, seat: int) -> tuple[Betting, Event]:
        live = tuple(other for other in self.live if other != seat)
        return self._replace(live=live)._waiting([s for s in self.queue if s != seat]), Folded(seat)

    def close(self) -> tuple[Betting, list[Event]]:
        """End a round: hand back what nobody called, and gather the rest into the pot."""
        second, top = sorted(self.bets)[-2:]
        seat = self.bets.index(top)
        after = self._pay(seat, second - top) if top > second else self
        events: list[Event] = [Returned(seat, top - second)] if top > second else []
        return after._replace(bets=(0,) * len(self.bets), bet=0), events

    def _raise_to(self, seat: int, to: int) -> Betting:
        full = to >= self._full_raise()
        acted_at = (None,) * len(self.stacks) if full else self.acted_at
        counts = full or (
            self.rules.limit is Limit.FIXED
            and not self.rules.raise_to_multiple
            and 2 * (to - self.full_bet) >= self.step
        )
        return self._pay(seat, to - self.bets[seat])._waiting(
            self._from(seat)[1:],
            acted_at=put(acted_at, seat, to),
            bet=to,
            full_bet=to if counts else self.full_bet,
            step=self.step if self.rules.limit is Limit.FIXED else max(self.step, to - self.bet),
            full_bets=self.full_bets + counts,
            aggressor=seat,
        )

    def _full_raise(self) -> int:
        if self.rules.limit is not Limit.FIXED:
            return self.bet + self.step
        if self.rules.raise_to_multiple:
            return (self.bet // self.step + 1) * self.step
        return self.full_bet + self.step

    def _why_no_raise(self, seat: int) -> str | None:
        if self.cap is not None and self.full_bets >= self.cap:
            return f"The round is capped at {self.cap} bets."
        if self.bets[seat] + self.stacks[seat] <= self.bet:
            return "You have too few chips to raise."
        for other in self.live:
            if other != seat and self.bets[other] + self.stacks[other] > self.bet:
                break
        else:
            return "Nobody else has the chips to call a raise."
        acted_at = self.acted_at[seat]
        reopens = (self.step + 1) // 2 if self.rules.limit is Limit.FIXED else self.step
        if acted_at is not None and self.bet - acted_at < reopens:
            return "You have acted, and the all-in since then was too small to reopen the betting."
        return None

    def _why_not(self, action: Action, legal: Legal) -> str:
        if isinstance(action, Check):
            return f"You cannot check: there is a bet of {self.bet} to match."
        if isinstance(action, Call):
            return "There is nothing to call."
        if not isinstance(action, RaiseTo):
            return "This is a betting round, not a draw."
        seat = self.queue[0]
        if reason := self._why_no_raise(seat):
            return reason
        if action.amount > self.bets[seat] + self.stacks[seat]:
            return f"You do not have the chips to {legal.verb} {action.amount}."
        size = "small" if action.amount < (legal.min_raise_to or 0) else "large"
        return f"{action.amount} is too {size} at {self.rules.limit.value}."

    def _pay(self, seat: int, amount: int) -> Betting:
        return self._replace(
            stacks=put(self.stacks, seat, self.stacks[seat] - amount),
            paid=put(self.paid, seat, self.paid[seat] + amount),
            bets=put(self.bets, seat, self.bets[seat] + amount),
        )

    def _from(self, first: int) -> list[int]:
        """The live seats clockwise, starting at `first` or the next one after it."""
        return [s for s in self.live if s >= first] + [s for s in self.live if s < first]

    def _waiting(self, seats: Sequence[int], **changes: Any) -> Betting:
        """Queue those with chips. The last player with chips acts only to answer a larger bet."""
        if len(self.live) == 1 or 0 in self.stacks:
            able = [seat for seat in self.live if self.stacks[seat]]
            if len(able) == 1 and self.bets[able[0]] >= max(self.bets[s] for s in self.live):
                able = []
            able += self.leaving if len(self.live) > 1 else ()
            seats = [seat for seat in seats if seat in able]
        return self._replace(queue=tuple(seats), **changes)
