"""Pick any four cards and see what they are worth."""

from ... import odds, render
from ...cards import HandLike
from ...markup import Content, meter, row, small, stack
from ...ranking import evaluate
from ...render import explained
from .picking import Picking


class HandPicker(Picking):
    """The value of any four cards, the reason for it and its place."""

    title = "Hand picker"

    def __init__(self, hand: HandLike = "Ac 5c 7h 9s") -> None:
        super().__init__(hand, 4)

    def draw(self) -> Content:
        return self.picker(self._result)

    def _result(self) -> Content:
        value = evaluate(self.hand)
        ways = odds.dealt().ways
        beaten, hands = (
            sum(n for place, n in ways.items() if place > value.place),
            sum(ways.values()),
        )
        standing = small(f"It beats {beaten:,} of the {hands:,} hands that can be dealt.")
        return [
            row(render.hand(self.hand, dead=value.dead), explained(value), gap=16),
            stack(meter(beaten / hands, "Share of all hands that it beats"), standing, gap=2),
        ]
