"""Widgets in which the reader picks cards, and sees what they are worth."""

from collections.abc import Callable

from badugi_lessons._util import NUMBER_WORDS, BadugiError, pluralise
from badugi_lessons.course import render
from badugi_lessons.course.render import value_cards, value_explanation
from badugi_lessons.course.render.controls import button, field
from badugi_lessons.course.render.markup import Content, bold, meter, note, row, small, stack
from badugi_lessons.course.render.styles import tint
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import UNKNOWN, Card, Hand, HandLike
from badugi_lessons.game.ranking import (
    ACE_TO_FIVE,
    BADUGI_ACE_HIGH,
    BADUGI_LOW,
    DEUCE_TO_SEVEN,
    evaluate,
)
from badugi_lessons.study import odds


class CardPicker(Panel):
    """The base of widgets whose reader picks a hand, by clicking cards or by typing them."""

    def __init__(self, hand: HandLike, size: int) -> None:
        self._size = size
        self._choose(hand)

    def _choose(self, cards: HandLike) -> None:
        hand = Hand(cards)
        if len(hand) > self._size:
            raise BadugiError(f"A hand here has {NUMBER_WORDS[self._size]} cards, not {len(hand)}.")
        if UNKNOWN in hand:
            raise BadugiError("Every card has to be named, so '??' will not do.")
        self.hand = hand

    def on_pick(self, text: str) -> None:
        card = Card(text)
        if card in self.hand:
            self._choose(self.hand.without(card))
        else:  # If the hand is full, its oldest card makes room.
            self._choose((*self.hand, card)[-self._size :])

    def on_type(self, text: str) -> None:
        self._choose(text)

    def on_clear(self, _: str) -> None:
        self._choose("")

    def picker(self, result: Callable[[], Content]) -> Content:
        """Draw the grid of cards and, once the hand is complete, `result()` under it."""
        missing = self._size - len(self.hand)
        if missing:
            outcome: Content = [
                render.hand(self.hand),
                note(f"Pick {pluralise(missing, 'more card')}."),
            ]
        else:
            outcome = result()
        return [
            small(
                "Click a ringed card to put it back, or any other to take it. Arrow keys work too."
            ),
            render.deck("The deck", "pick", highlighted=self.hand),
            row(
                field("Or type cards", "type", self.text_for_box("type", self.hand)),
                button("Clear", "clear"),
            ),
            outcome,
        ]


class HandPicker(CardPicker):
    """Shows the value of any four cards, the reason for it, and how many hands it beats."""

    title = "Hand picker"

    def __init__(self, hand: HandLike = "Ac 5c 7h 9s") -> None:
        super().__init__(hand, 4)

    def draw(self) -> Content:
        return self.picker(self._result)

    def _result(self) -> Content:
        value = evaluate(self.hand)
        ways = odds.dealt().ways
        beaten = sum(number for place, number in ways.items() if place > value.place)
        hands = sum(ways.values())
        standing = small(f"It beats {beaten:,} of the {hands:,} hands that can be dealt.")
        return [
            row(render.hand(self.hand, dead=value.dead), value_explanation(value), gap=16),
            stack(meter(beaten / hands, "Share of all hands that it beats"), standing, gap=2),
        ]


_USED_IN = {
    BADUGI_LOW: "Badugi, Badacey, Razzdugi",
    ACE_TO_FIVE: "A-5 triple draw, Badacey, Razz, Razzdugi",
    BADUGI_ACE_HIGH: "Badeucey",
    DEUCE_TO_SEVEN: "2-7 triple draw, Badeucey",
}


class Rankings(CardPicker):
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
            boxes.append(
                stack(name, value_cards(value, "small"), row(value_explanation(value)), style=box)
            )
        return row(boxes, style="align-items:stretch")
