"""What to open from each seat, and what an opponent's draws then say."""

from fractions import Fraction
from random import Random

from ... import render
from ..._util import BadugiError, listed, sentence
from ...cards import Hand
from ...controls import button, menu
from ...markup import Content, bold, heading, note, row, small, stack, text
from ...odds import SEATS, Range, close_hand, dealt, percent, reading
from ...ranking import evaluate
from ...render import opening, top_card_bars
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
        return note(
            bold("Right. " if right else "Not by the chart. "), why, tone="good" if right else "bad"
        )


RANGES = {"any hand": Range("any hand"), **{f"the {s.lower()} range": r for s, r in SEATS.items()}}
# What the opponent does: how many cards they draw at first, and whether they then stand pat.
STORIES = {
    "stands pat from the start": (0, False),
    "draws one, then stands pat": (1, True),
    "draws two, then stands pat": (2, True),
    "draws one": (1, False),
    "draws two": (2, False),
}


class DrawReader(Panel):
    """An opponent's likely top card, given the hands they play and how they draw."""

    title = "Reading the draw"

    def __init__(self) -> None:
        self._range, self._story = "the cutoff range", next(iter(STORIES))

    def on_range(self, name: str) -> None:
        self._range = name

    def on_story(self, story: str) -> None:
        self._story = story

    def draw(self) -> Content:
        return [
            row(
                menu("An opponent plays", "range", RANGES.keys(), self._range),
                menu("and", "story", STORIES.keys(), self._story),
            ),
            self._reading(),
            small("This opponent keeps their counting cards, and stands pat on any badugi."),
        ]

    def _reading(self) -> Content:
        hands, (drew, then_pat) = RANGES[self._range], STORIES[self._story]
        starts = dealt(hands)
        often = Fraction(sum(starts.by_top_card(4 - drew).values()), starts.total)
        if not often:
            return note(bold("No hand of this range does that. "), "Choose a wider range.")
        held = reading(hands, drew, then_pat)
        if drew and not then_pat:
            summary = [bold("No badugi yet. "), f"They do this with {percent(often, 0)} of hands."]
        else:
            weak = percent(held.chance("queen badugi or worse"), 0)
            strong = percent(held.chance("eight badugi or better"), 0)
            summary = [bold("A badugi. "), f"Queen or king: {weak}. Eight or better: {strong}."]
        tops = held.by_top_card(4 if then_pat else 4 - drew)
        return [note(summary), top_card_bars(tops, held.title)]
