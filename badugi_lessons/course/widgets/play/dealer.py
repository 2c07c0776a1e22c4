"""Widgets that deal or draw again and again, and keep count of what comes."""

from collections import Counter
from random import Random

from badugi_lessons._util import NUMBER_WORDS, capitalise_first
from badugi_lessons.course import render
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    note,
    row,
    stack,
    tally,
    text,
)
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import DECK, Card, Hand, HandLike
from badugi_lessons.game.ranking import Value, evaluate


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
        value = self.value
        dealt = self.sizes.total()
        verdict = stack(
            heading(_describe_size(value.size)),
            [text(render.text_with_cards(reason)) for reason in value.reasons],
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
            tally({_describe_size(size): self.sizes[size] for size in (4, 3, 2, 1)}, dealt),
        ]


def _describe_size(size: int) -> str:
    words = capitalise_first(f"{NUMBER_WORDS[size]} {'cards count' if size > 1 else 'card counts'}")
    return f"{words} (a badugi)" if size == 4 else words


class DrawTrial(Panel):
    """Choose a discard, then try the draw once or a thousand times."""

    title = "Try a draw"

    def __init__(self, hand: HandLike = "As 2h 7h Kd") -> None:
        self.value = evaluate(hand)
        self._discards: set[Card] = set()
        self.results: list[Value] = []

    def on_pick(self, card: str) -> None:
        self._discards ^= {Card(card)}
        self.results = []

    def on_draw(self, times: str) -> None:
        rng = Random()
        kept = self.value.hand.without(self._discards)
        stub = Hand(DECK).without(self.value.hand)
        draws = (rng.sample(stub, len(self._discards)) for _ in range(int(times)))
        self.results = [evaluate((*kept, *new)) for new in draws]

    def on_deal(self, _: str) -> None:
        self.value = evaluate(Random().sample(DECK, 4))
        self._discards = set()
        self.results = []

    def draw(self) -> Content:
        value = self.value
        no_discard = not self._discards
        hand = [
            render.card_button(card, "pick", card in self._discards, dead=card in value.dead)
            for card in value.hand
        ]
        return [
            text(bold(f"You hold {value}. "), "Click the cards to throw away."),
            row(hand, gap=6, style="padding-top:8px"),
            row(
                button("Draw once", "draw", 1, primary=True, repeat=True, disabled=no_discard),
                button("Try it 1,000 times", "draw", 1000, repeat=True, disabled=no_discard),
                button("Another hand", "deal"),
            ),
            self._outcome() if self.results else None,
        ]

    def _describe_change(self, after: Value) -> str:
        """Say how the hand after a draw compares with the hand before it."""
        if after == self.value:
            return "the same"
        return "better" if after.beats(self.value) else "worse"

    def _outcome(self) -> Content:
        last = self.results[-1]
        tries = len(self.results)
        if tries == 1:
            new = last.hand.without(self.value.hand)
            words = f"You drew {new.label} and have {last}. That is {self._describe_change(last)}."
            return [
                row(render.hand(last.hand, dead=last.dead), bold("After the draw"), gap=12),
                note(render.text_with_cards(words)),
            ]
        changes = Counter(map(self._describe_change, self.results))
        badugis = sum(result.size == 4 for result in self.results)
        return [
            note(bold(f"You made a badugi {badugis:,} times in {tries:,}.")),
            tally(
                {capitalise_first(kind): changes[kind] for kind in ("better", "the same", "worse")},
                tries,
            ),
        ]
