"""The break-even point of any badugi."""

from ... import odds
from ...cards import HandLike
from ...controls import field, menu, slider
from ...markup import Content, row
from ...ranking import evaluate
from ...render import break_even, laid_out
from ..panel import Panel

EXAMPLES = {
    "": "Choose…",
    "Kc 3d 2h As": "A smooth king",
    "Kc Qd 9h 7s": "A rough king",
    "Jc 3d 2h As": "A smooth jack",
    "Jc Td 9h 8s": "A rough jack",
    "9c 3d 2h As": "A smooth nine",
}


class BreakOrKeep(Panel):
    """Keeping a badugi beside breaking it, against one player who stands pat."""

    title = "Keep or break"

    def __init__(self, hand: HandLike = "Jc 3d 2h As", draws: int = 1) -> None:
        self.found = odds.break_even(hand, draws)

    def on_type(self, typed: str) -> None:
        self.found = odds.break_even(typed, self.found.draws)

    def on_example(self, hand: str) -> None:
        if hand:
            self.on_type(hand)

    def on_draws(self, draws: str) -> None:
        self.found = odds.break_even(self.found.hand, int(draws))

    def draw(self) -> Content:
        found = self.found
        return [
            row(
                menu("Try", "example", EXAMPLES, found.hand),
                field("Or type a badugi", "type", self.typed("type", found.hand)),
            ),
            row(
                laid_out(evaluate(found.hand)),
                slider("Draws left", "draws", 1, 3, found.draws),
                gap=16,
            ),
            break_even(found),
        ]
