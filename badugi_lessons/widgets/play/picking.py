"""Choosing cards from the 52-card grid."""

from collections.abc import Callable

from ... import render
from ..._util import NUMBERS, BadugiError, count
from ...cards import UNKNOWN, Card, Hand, HandLike
from ...controls import button, field
from ...markup import Content, note, row, small
from ..panel import Panel


class Picking(Panel):
    """A widget whose reader picks a hand, by clicking cards or by typing them."""

    def __init__(self, hand: HandLike, size: int) -> None:
        self._size = size
        self._choose(hand)

    def _choose(self, given: HandLike) -> None:
        hand = Hand(given)
        if len(hand) > self._size:
            most = NUMBERS[self._size]
            raise BadugiError(f"A hand here has {most} cards. Put one back before you add another.")
        if UNKNOWN in hand:
            raise BadugiError("Every card has to be named, so '??' will not do.")
        self.hand = hand

    def on_pick(self, text: str) -> None:
        card = Card(text)
        self._choose(self.hand.without(card) if card in self.hand else (*self.hand, card))

    def on_type(self, text: str) -> None:
        self._choose(text)

    def on_clear(self, _: str) -> None:
        self._choose("")

    def picker(self, result: Callable[[], Content]) -> Content:
        """The grid and then, once the hand is whole, `result()`."""
        missing = self._size - len(self.hand)
        return [
            small(
                "Click a ringed card to put it back, then another to take it. Arrow keys work too."
            ),
            render.deck("The deck", "pick", marked=self.hand),
            row(
                field("Or type cards", "type", self.typed("type", self.hand)),
                button("Clear", "clear"),
            ),
            [render.hand(self.hand), note(f"Pick {count(missing, 'more card')}.")]
            if missing
            else result(),
        ]
