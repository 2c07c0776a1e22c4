"""Pick any four cards and see what they are worth."""

from ..cards import HandLike
from ..ranking import evaluate
from ..render import cards
from ..render.markup import Content, meter, row, small, stack
from ..render.ranking import explained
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
        above = 1 - (value.place - 1) / (value.ranking.places - 1)
        ends = row(small("Worst"), small("Best"), style="justify-content:space-between")
        return [
            row(cards.hand(self.hand, dead=value.dead), explained(value), gap=16),
            stack(meter(above, "Place among all values"), ends, gap=2),
        ]
