"""The same five cards under every ranking."""

from ...cards import HandLike
from ...markup import Content, bold, row, small, stack, tint
from ...ranking import ACE_TO_FIVE, BADUGI_ACE_HIGH, BADUGI_LOW, DEUCE_TO_SEVEN, evaluate
from ...render import explained, laid_out
from .picking import Picking

_USED_IN = {
    BADUGI_LOW: "Badugi, Badacey, Razzdugi",
    ACE_TO_FIVE: "A-5 triple draw, Badacey, Razz, Razzdugi",
    BADUGI_ACE_HIGH: "Badeucey",
    DEUCE_TO_SEVEN: "2-7 triple draw, Badeucey",
}


class Rankings(Picking):
    """Pick five cards and see them judged four ways, side by side."""

    title = "Five cards under each ranking"

    def __init__(self, hand: HandLike = "As 2h 3d 4c 5s") -> None:
        super().__init__(hand, 5)

    def draw(self) -> Content:
        return self.picker(self._result)

    def _result(self) -> Content:
        box = f"flex:1 1 260px;padding:10px;border-radius:8px;background-color:{tint('plain', 0.1)}"
        boxes = []
        for ranking, games in _USED_IN.items():
            value = evaluate(self.hand, ranking)
            name = stack(bold(ranking.name), small(f"Used in {games}"), gap=0)
            boxes.append(stack(name, laid_out(value, "small"), row(explained(value)), style=box))
        return row(boxes, style="align-items:stretch")
