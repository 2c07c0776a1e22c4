"""Plays a file's actions through the engine, and checks the file's result against the engine's.

Poker rooms differ on small points, so in these cases a hand is kept with a note:

- An amount differs from ours only by chips that no opponent could match.
- A player takes a turn when everyone else is all-in.
- The odd chips of a split pot go to another winner. A share may be out by up to one small blind
  for each of the other winners.
"""

from collections import Counter
from collections.abc import Sequence

from badugi_lessons._util import BadugiError, join_words
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import (
    Action,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    IllegalAction,
    RaiseTo,
    events as ev,
)

from .record import Unit, prizes


class LineError(BadugiError):
    """An error in a hand, with the number of the file's line that shows it, if that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Replay:
    """A recorded deal that is being played again. It never makes up an action that the file lacks.

    Files differ in how they write chips that no opponent can match. Those chips go back to their
    owner anyway, so such an amount is accepted, and `notes` says so.
    """

    def __init__(self, deal: Deal, names: Sequence[str], unit: Unit) -> None:
        self.deal = deal
        self.names = names
        self.unit = unit
        self.notes: list[str] = []
        # How much more the engine has taken from each seat than the file says it put in.
        self.surplus = [0] * len(names)

    def fold(self, seat: int) -> None:
        self._play(seat, Fold(), "fold")

    def check(self, seat: int) -> None:
        if self._is_needless_turn(seat, amount=0):
            self._note_difference(seat, in_file=0, in_engine=0)
        else:
            self._play(seat, Check(), "check")

    def call(self, seat: int, amount: int) -> None:
        if self._is_needless_turn(seat, amount):
            self._note_difference(seat, in_file=amount, in_engine=0)
            return
        self._check_turn(seat, "call")
        to_call = self.deal.legal.to_call
        if to_call and amount != to_call:
            bet, matchable = self._bet_and_matchable(seat)
            if not matchable <= bet + amount < bet + to_call:
                raise BadugiError(
                    f"{self.names[seat]} calls {self.unit.write(amount)}, "
                    f"but the price is {self.unit.write(to_call)}."
                )
            self._note_difference(seat, in_file=amount, in_engine=to_call)
        self._play(seat, Call(), "call")

    def raise_to(self, seat: int, amount: int) -> None:
        if self._is_needless_turn(seat, amount):
            self._note_difference(seat, in_file=amount, in_engine=0)
            return
        self._check_turn(seat, "bet or raise")
        legal = self.deal.legal
        action: Action = RaiseTo(amount)
        if not legal.drawing and (legal.min_raise_to is None or amount < legal.min_raise_to):
            # Our rules refuse this raise, but a legal action may come to the same thing.
            bet, matchable = self._bet_and_matchable(seat)
            if legal.min_raise_to and amount >= matchable:
                # It puts every opponent all-in, as a full raise would.
                action = RaiseTo(legal.min_raise_to)
                self._note_difference(
                    seat, in_file=amount - bet, in_engine=legal.min_raise_to - bet
                )
            elif matchable <= bet + legal.to_call < amount <= bet + self.deal.stacks[seat]:
                # No opponent has chips left to answer it, so it is only a call.
                action = legal.check_or_call
                self._note_difference(seat, in_file=amount - bet, in_engine=legal.to_call)
        self._play(seat, action, f"bet or raise to {self.unit.write(amount)}")

    def draw(self, seat: int, discards: Hand) -> None:
        self._play(seat, Draw(discards), "draw" if discards else "stand pat")

    def check_finished(self) -> None:
        """Raise an error if the file's actions have run out before the end of the deal."""
        if self.deal.to_act is not None:
            name = self.names[self.deal.to_act]
            raise BadugiError(f"The hand is cut off: {name} has yet to act.")

    def check_collected(self, collected: Sequence[int], rake: int) -> None:
        """Check that the file pays each seat its prize, apart from the rake and the odd chips."""
        write = self.unit.write
        won = prizes(self.deal)
        self._check_winners(won, collected, rake)
        if sum(collected) + rake != self.deal.pot:
            raise BadugiError(
                f"The file pays out {write(sum(collected))} and rakes {write(rake)}, "
                f"but the pot holds {write(self.deal.pot)}."
            )
        for seat, allowance in enumerate(self.odd_chip_allowances()):
            if not -allowance <= won[seat] - collected[seat] <= rake + allowance:
                raise BadugiError(
                    f"The file pays {self.names[seat]} {write(collected[seat])}, "
                    f"but by the rules they win {write(won[seat])}."
                )
        if not rake and won != list(collected):
            self.notes.append("The file shares out the odd chips of a split pot in its own way.")

    def odd_chip_allowances(self) -> list[int]:
        """Return how far each seat's prize may differ because a split pot did not divide evenly.

        A house's smallest chip can be as large as the small blind.
        """
        rules = self.deal.rules
        smallest_chip = max(1, rules.small_blind or rules.ante)
        shares = [event for event in self.deal.events if isinstance(event, ev.Won)]
        shares_per_pot = Counter(share.pot for share in shares)
        allowances = [0] * len(self.names)
        for share in shares:
            allowances[share.seat] += smallest_chip * (shares_per_pot[share.pot] - 1)
        return allowances

    def _check_winners(self, won: Sequence[int], collected: Sequence[int], rake: int) -> None:
        for prize, paid in zip(won, collected, strict=True):
            loser_is_paid = paid and not prize
            # The rake can swallow the whole of a small side pot.
            winner_is_unpaid = not paid and prize > rake
            if loser_is_paid or winner_is_unpaid:
                raise BadugiError(
                    f"The file pays {self._list_recipients(collected)}, "
                    f"but by the rules the pot goes to {self._list_recipients(won)}."
                )

    def _list_recipients(self, amounts: Sequence[int]) -> str:
        names = [name for name, amount in zip(self.names, amounts, strict=True) if amount]
        return join_words(names) or "nobody"

    def _check_turn(self, seat: int, description: str) -> None:
        """Refuse an action that is out of turn. `description` names the action in the error."""
        to_act = self.deal.to_act
        if to_act != seat:
            reason = "the deal is over" if to_act is None else f"it is {self.names[to_act]}'s turn"
            raise BadugiError(f"{self.names[seat]} cannot {description}: {reason}.")

    def _play(self, seat: int, action: Action, description: str) -> None:
        self._check_turn(seat, description)
        try:
            self.deal = self.deal.after(action)
        except IllegalAction as error:
            remark = " (Those amounts are in cents.)" if self.unit.cents else ""
            raise BadugiError(f"{self.names[seat]} cannot {description}. {error}{remark}") from None

    def _bet_and_matchable(self, seat: int) -> tuple[int, int]:
        """Return a seat's bet in this round, and the largest bet that any opponent could match."""
        view = self.deal.view(seat)
        matchable = max(view.bets[other] + view.stacks[other] for other in view.opponents)
        return view.bets[seat], matchable

    def _is_needless_turn(self, seat: int, amount: int) -> bool:
        """Return whether a seat is putting in `amount` when all its opponents are all-in.

        Some files give that player a turn. The engine gives none, and has already moved on.
        """
        deal = self.deal
        if not (deal.is_over or deal.legal.drawing):
            return False
        chips_left = [stack - prize for stack, prize in zip(deal.stacks, prizes(deal), strict=True)]
        live_seats = deal.view(seat).live
        seats_with_chips = [live_seat for live_seat in live_seats if chips_left[live_seat]]
        return len(live_seats) >= 2 and seats_with_chips == [seat] and amount <= chips_left[seat]

    def _note_difference(self, seat: int, *, in_file: int, in_engine: int) -> None:
        """Record a harmless difference in what a seat puts in on one turn."""
        self.surplus[seat] += in_engine - in_file
        name = self.names[seat]
        if in_engine == in_file:
            self.notes.append(f"{name} checks with everyone else all-in.")
        else:
            self.notes.append(
                f"{name} puts in {self.unit.write(in_file)} where our rules take "
                f"{self.unit.write(in_engine)}. "
                "Nobody can match the difference, so it changes nothing."
            )
