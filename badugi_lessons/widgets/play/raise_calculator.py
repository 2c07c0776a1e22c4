"""The least and the greatest raise at pot and half-pot limit, with the working."""

from ..._util import sentence
from ...controls import slider
from ...engine import BADUGI, Limit, greatest_raise
from ...markup import Content, bold, note, small, stack, text
from ..panel import Panel


class RaiseCalculator(Panel):
    """For a player who has put nothing in this round, and faces at most one bet."""

    title = "Raise calculator"

    def __init__(self) -> None:
        self.middle, self.bet = 20, 10

    def on_middle(self, chips: str) -> None:
        self.middle = int(chips)
        self.on_bet(str(self.bet))

    def on_bet(self, chips: str) -> None:
        bet = min(int(chips), self.middle)
        self.bet = max(bet, BADUGI.big_blind) if bet else 0

    def draw(self) -> Content:
        return [
            slider("The pot before this round", "middle", 8, 200, self.middle),
            slider("The bet you face", "bet", 0, self.middle, self.bet),
            [self._working(limit) for limit in (Limit.POT, Limit.HALF_POT)],
            small(f"You have put nothing in this round. The big blind is {BADUGI.big_blind}."),
        ]

    def _working(self, limit: Limit) -> Content:
        bet, pot = self.bet, self.middle + self.bet
        least = bet + max(bet, BADUGI.big_blind)
        by_rule = greatest_raise(limit, bet, pot, to_call=bet)
        part = "all" if limit is Limit.POT else "half"
        verb = "raise to" if bet else "bet"
        if bet:
            steps = (
                f"Call {bet}: the pot is then {self.middle} + {bet} + {bet} = {pot + bet}. "
                f"Raise by {part} of that: {bet} + {by_rule - bet} = {by_rule}."
            )
        else:
            steps = f"There is nothing to call. You may bet up to {part} of the pot."
        floor = f" The least raise, to {least}, is always allowed." if by_rule < least else ""
        span = f"anything from {least} to {by_rule}" if by_rule > least else f"exactly {least}"
        answer = bold(f"{sentence(limit.value)}: you may {verb} {span}.")
        return note(stack(answer, text(steps, floor), gap=2))
