"""A widget that compares two hands step by step, down to the card that decides."""

from random import Random

from markupsafe import Markup

from badugi_lessons._util import NUMBER_WORDS, ORDINALS, capitalise_first
from badugi_lessons.course import render
from badugi_lessons.course.render import value_cards
from badugi_lessons.course.render.controls import button, field
from badugi_lessons.course.render.markup import Content, badge, bold, note, row, stack, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import DECK, HandLike
from badugi_lessons.game.ranking import Verdict, compare, rank_name


def judging_steps(verdict: Verdict) -> list[tuple[str, int | None]]:
    """Return the words for each step, and the position of the cards that it compares."""
    first, second = verdict.values
    steps: list[tuple[str, int | None]] = []
    if first.size != second.size:
        sizes = f"{NUMBER_WORDS[first.size]} against {NUMBER_WORDS[second.size]}"
        return [(f"Count the cards that count: {sizes}.", None)]
    steps.append((f"Count the cards that count: {NUMBER_WORDS[first.size]} each. Go on.", None))
    for position, (rank, other_rank) in enumerate(zip(first.ranks, second.ranks, strict=True)):
        which = capitalise_first(ORDINALS[position]) if position else "Top"
        comparison = f"{which} cards: {rank_name(rank)} against {rank_name(other_rank)}."
        if rank != other_rank:
            steps.append((comparison, position))
            break
        steps.append((f"{comparison} Level.", position))
    return steps


class Judge(Panel):
    """Two hands, judged one step at a time."""

    title = "Judge of two hands"

    def __init__(self, first: HandLike = "2s 8c 4h 6d", second: HandLike = "6h Ac 8d 5s") -> None:
        self._judge(first, second)

    def _judge(self, first: HandLike, second: HandLike) -> None:
        self.verdict = compare(first, second)
        self._step = 0
        self._boxes = [str(value.hand) for value in self.verdict.values]

    def on_first(self, hand: str) -> None:
        self._boxes[0] = hand
        self._judge(*self._boxes)

    def on_second(self, hand: str) -> None:
        self._boxes[1] = hand
        self._judge(*self._boxes)

    def on_step(self, _: str) -> None:
        compare(self._boxes[0], self._boxes[1])  # A box may still hold a mistyped hand.
        self._step += 1

    def on_deal(self, _: str) -> None:
        dealt = Random().sample(DECK, 8)
        self._judge(dealt[:4], dealt[4:])

    def draw(self) -> Content:
        steps = judging_steps(self.verdict)
        done = self._step == len(steps)
        marked = steps[self._step - 1][1] if self._step else None
        steps_shown = [
            text(bold(f"{number}. "), words, announce=True)
            for number, (words, _) in enumerate(steps[: self._step], start=1)
        ]
        return [
            row([self._draw_hand(side, marked, done) for side in (0, 1)], gap=24),
            row(
                button("Next step", "step", primary=True, disabled=done),
                button("Deal two new hands", "deal", data_focus=done),
            ),
            steps_shown or text("Decide which hand wins. Then step through the judge's reasoning."),
            note(str(self.verdict)) if done else None,
        ]

    def _draw_hand(self, side: int, marked: int | None, done: bool) -> Markup:
        value = self.verdict.values[side]
        act = ("first", "second")[side]
        wins = badge("Wins", "good") if done and self.verdict.winner == side else None
        return stack(
            field(f"{capitalise_first(act)} hand", act, self._boxes[side]),
            value_cards(value, highlighted_index=marked) if self._step else render.hand(value.hand),
            row(capitalise_first(str(value)), wins) if self._step else None,
            style="flex:1 1 240px",
        )
