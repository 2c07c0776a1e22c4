"""Plays a file's actions through the engine, and holds the file to the engine's result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from badugi_lessons._util import BadugiError, listed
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


class Fault(BadugiError):
    """What is wrong with a hand, and the line of the file that shows it."""

    def __init__(self, why: str, line: int | None = None) -> None:
        super().__init__(why)
        self.line = line


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Give any error in the block this line."""
    try:
        yield
    except BadugiError as error:
        raise Fault(str(error), line) from None


class Replay:
    """A recorded deal being played. It never makes up an action that the file lacks.

    Files differ in how they write chips that no opponent can match. Those chips go back to their
    owner anyway, so such an amount is accepted, and `notes` says so.
    """

    def __init__(self, deal: Deal, names: Sequence[str], unit: Unit) -> None:
        self.deal, self.names, self.unit = deal, names, unit
        self.notes: list[str] = []
        self.surplus = [0] * len(names)  # What the engine took from each seat beyond the file.

    def fold(self, seat: int) -> None:
        self._play(seat, Fold(), "fold")

    def check(self, seat: int) -> None:
        if not self._has_nothing_to_decide(seat, 0):
            self._play(seat, Check(), "check")

    def call(self, seat: int, amount: int) -> None:
        if self._has_nothing_to_decide(seat, amount):
            return
        self.expect(seat, "call")
        due = self.deal.legal.to_call
        if due and amount != due:
            bet, reach = self._bet_and_reach(seat)
            if not reach <= bet + amount < bet + due:
                price, paid = self.unit.write(due), self.unit.write(amount)
                raise BadugiError(f"{self.names[seat]} calls {paid}, but the price is {price}.")
            self._differ(seat, amount, due)
        self._play(seat, Call(), "call")

    def raise_to(self, seat: int, amount: int) -> None:
        if self._has_nothing_to_decide(seat, amount):
            return
        self.expect(seat, "bet or raise")
        legal = self.deal.legal
        action: Action = RaiseTo(amount)
        if not legal.drawing and (legal.min_raise_to is None or amount < legal.min_raise_to):
            bet, reach = self._bet_and_reach(seat)
            called = bet + legal.to_call
            if legal.min_raise_to and amount >= reach:
                action = RaiseTo(legal.min_raise_to)
                self._differ(seat, amount - bet, legal.min_raise_to - bet)
            elif reach <= called < amount <= bet + self.deal.stacks[seat]:
                action = legal.stay
                self._differ(seat, amount - bet, legal.to_call)
        self._play(seat, action, f"bet or raise to {self.unit.write(amount)}")

    def draw(self, seat: int, discards: Hand) -> None:
        self._play(seat, Draw(discards), "draw" if discards else "stand pat")

    def expect(self, seat: int, deed: str) -> None:
        """Refuse an action that is out of turn."""
        to_act = self.deal.to_act
        if to_act != seat:
            why = "the deal is over" if to_act is None else f"it is {self.names[to_act]}'s turn"
            raise BadugiError(f"{self.names[seat]} cannot {deed}: {why}.")

    def finish(self) -> Deal:
        if self.deal.to_act is not None:
            raise BadugiError(
                f"The hand is cut off: {self.names[self.deal.to_act]} has yet to act."
            )
        return self.deal

    def check_collected(self, collected: Sequence[int], rake: int) -> None:
        """The file has to pay our winners our amounts, but for the rake and the odd chips."""
        write, won = self.unit.write, prizes(self.deal)
        ours = [name for name, chips in zip(self.names, won, strict=True) if chips]
        theirs = [name for name, chips in zip(self.names, collected, strict=True) if chips]
        # The rake can swallow the whole of a small side pot.
        seats = zip(won, collected, strict=True)
        if any(not chips if paid else chips > rake for chips, paid in seats):
            paid, winners = listed(theirs) or "nobody", listed(ours) or "nobody"
            raise BadugiError(f"The file pays {paid}, but by the rules the pot goes to {winners}.")
        if sum(collected) + rake != self.deal.pot:
            raise BadugiError(
                f"The file pays out {write(sum(collected))} and rakes {write(rake)}, "
                f"but the pot holds {write(self.deal.pot)}."
            )
        for seat, odd in enumerate(self.odd_chips()):
            if not -odd <= won[seat] - collected[seat] <= rake + odd:
                raise BadugiError(
                    f"The file pays {self.names[seat]} {write(collected[seat])}, "
                    f"but by the rules they win {write(won[seat])}."
                )
        if not rake and won != list(collected):
            self.notes.append("The file shares out the odd chips of a split pot in its own way.")

    def odd_chips(self) -> list[int]:
        """How far each seat's prize may move. A house's smallest chip can be a small blind."""
        rules = self.deal.rules
        chip = max(1, rules.small_blind or rules.ante)
        shares = [event for event in self.deal.events if isinstance(event, ev.Won)]
        ways = Counter(share.pot for share in shares)
        odd = [0] * len(self.names)
        for share in shares:
            odd[share.seat] += chip * (ways[share.pot] - 1)
        return odd

    def _play(self, seat: int, action: Action, deed: str) -> None:
        self.expect(seat, deed)
        try:
            self.deal = self.deal.after(action)
        except IllegalAction as error:
            cents = " (Those amounts are in cents.)" if self.unit.cents else ""
            raise BadugiError(f"{self.names[seat]} cannot {deed}. {error}{cents}") from None

    def _bet_and_reach(self, seat: int) -> tuple[int, int]:
        """A seat's bet in this round, and the most that any opponent could match."""
        view = self.deal.view(seat)
        return view.bets[seat], max(view.bets[s] + view.stacks[s] for s in view.opponents)

    def _has_nothing_to_decide(self, seat: int, amount: int) -> bool:
        """Some files give a turn to a player whose opponents are all all-in. We give none."""
        deal = self.deal
        if not (deal.is_over or deal.legal.drawing):
            return False
        behind = [stack - won for stack, won in zip(deal.stacks, prizes(deal), strict=True)]
        live = deal.view(seat).live
        if len(live) < 2 or [s for s in live if behind[s]] != [seat] or amount > behind[seat]:
            return False
        self._differ(seat, amount, 0)
        return True

    def _differ(self, seat: int, theirs: int, ours: int) -> None:
        self.surplus[seat] += ours - theirs
        if ours != theirs:
            self.notes.append(
                f"{self.names[seat]} puts in {self.unit.write(theirs)} where our rules take "
                f"{self.unit.write(ours)}. Nobody can match the difference, so it changes nothing."
            )
        else:
            self.notes.append(f"{self.names[seat]} checks with everyone else all-in.")
