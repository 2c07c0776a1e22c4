"""What to open from each seat, and hands to try it on."""

from random import Random

from ... import render
from ..._util import BadugiError, listed, sentence
from ...cards import Hand
from ...controls import button
from ...markup import Content, bold, heading, note, row, stack, text
from ...odds import SEATS, close_hand, opens_broken, percent
from ...ranking import evaluate
from ...render import opening
from ..panel import Panel


class OpeningChart(Panel):
    """The conventional opening hands at a table of six, when everyone before you has folded."""

    title = "Opening chart"

    def __init__(self, seat: str = "Early") -> None:
        self.hand = Hand("Qs 9h 5d 2c")
        self.on_seat(seat)

    def on_seat(self, name: str) -> None:
        seat = str(name).strip().capitalize()
        if seat not in SEATS:
            raise BadugiError(f"There is no seat {name!r:.40}. Choose {listed(SEATS, 'or')}.")
        self.seat = seat
        self._raised: bool | None = None

    def on_answer(self, action: str) -> None:
        self._raised = action == "raise"

    def on_next(self, _: str) -> None:
        self.hand, self._raised = close_hand(Random()), None

    def draw(self) -> Content:
        hands = SEATS[self.seat]
        answers = [
            button("Raise", "answer", "raise", data_focus=True),
            button("Fold", "answer", "fold"),
        ]
        asking = self._raised is None
        return [
            row(button(seat, "seat", seat, pressed=seat == self.seat) for seat in SEATS),
            note(
                bold(f"{self.seat}: {percent(hands.share)} of hands. "), f"{sentence(str(hands))}."
            ),
            stack(opening(hands), gap=8),
            heading(f"Your turn, in the {self.seat.lower()} seat"),
            row(
                render.hand(self.hand),
                row(answers if asking else button("Next hand", "next", primary=True)),
                gap=16,
            ),
            text("Nobody has opened yet.") if asking else self._verdict(),
        ]

    def _verdict(self) -> Content:
        seats = [seat for seat, hands in SEATS.items() if self.hand in hands]
        value, opens = evaluate(self.hand), self.seat in seats
        names = listed(seats).lower()
        where = f"opens it from the {names} {'seats' if seats[1:] else 'seat'}"
        why = f"You hold {value}. The chart {where if seats else 'folds it from every seat'}."
        right = self._raised == opens
        if not opens and (draw := opens_broken(self.hand, SEATS[self.seat])):
            why += f" But without its top card it is {draw}, which is worth a raise here."
            right = True
        return note(
            bold("Right. " if right else "Not by the chart. "),
            why,
            tone="good" if right else "bad",
        )
