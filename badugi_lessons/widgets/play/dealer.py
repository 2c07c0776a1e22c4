"""Deals hand after hand, and keeps count of what comes."""

from collections import Counter
from random import Random

from ... import render
from ..._util import NUMBERS, sentence
from ...cards import DECK
from ...controls import button
from ...markup import Content, heading, row, stack, tally, text
from ...ranking import evaluate
from ..panel import Panel


class Dealer(Panel):
    """Shuffle and deal four cards, as often as you like."""

    title = "Dealer"

    def __init__(self) -> None:
        self._rng = Random()
        self.value = evaluate("9s 4h 7d Jh")
        self.sizes = Counter([self.value.size])

    def on_deal(self, hands: str) -> None:
        for _ in range(int(hands)):
            self.value = evaluate(self._rng.sample(DECK, 4))
            self.sizes[self.value.size] += 1

    def draw(self) -> Content:
        value, dealt = self.value, self.sizes.total()
        verdict = stack(
            heading(_counting(value.size)),
            [text(render.with_cards(reason)) for reason in value.reasons],
            gap=3,
            style="flex:1 1 220px",
            data_announce=True,
        )
        return [
            row(
                button("Deal a hand", "deal", 1, primary=True, repeat=True),
                button("Deal 100 hands", "deal", 100, repeat=True),
            ),
            row(render.hand(value.hand, dead=value.dead), verdict, gap=16),
            tally({_counting(size): self.sizes[size] for size in (4, 3, 2, 1)}, dealt),
        ]


def _counting(size: int) -> str:
    words = sentence(f"{NUMBERS[size]} {'cards count' if size > 1 else 'card counts'}")
    return f"{words} (a badugi)" if size == 4 else words
