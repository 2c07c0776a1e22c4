"""What to open from each seat, and what an opponent's draws then say."""

from fractions import Fraction
from random import Random

from badugi_lessons._util import listed, one_of, sentence
from badugi_lessons.course import render
from badugi_lessons.course.render import opening, top_card_bars
from badugi_lessons.course.render.controls import button, menu
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.ranking import evaluate
from badugi_lessons.study.odds import (
    OPENS,
    SEATS,
    TABLE,
    Play,
    Range,
    by_the_chart,
    close_hand,
    drawing,
    percent,
    reading,
    the_seat,
)

_NOBODY = "Nobody"


class OpeningChart(Panel):
    """The first round at a table of six: for a seat that is first in or faces one `raiser`."""

    title = "Opening chart"
    raiser: str | None = None

    def __init__(self, seat: str = "Early", raiser: str | None = None) -> None:
        self.hand = Hand("Qs 9h 5d 2c")
        self.on_seat(seat)
        if raiser:
            self.on_raiser(raiser)

    def on_seat(self, name: str) -> None:
        self.seat = one_of(TABLE, name, f"There is no seat {name!r:.40}.")
        kept = self.raiser or _NOBODY
        self.on_raiser(kept if kept in self._raisers() else self._raisers()[-1])

    def on_raiser(self, name: str) -> None:
        refusal = f"{name!r:.40} cannot have raised before {the_seat(self.seat)}."
        raiser = one_of(self._raisers(), name, refusal)
        self.raiser, self._answer = None if raiser == _NOBODY else raiser, ""

    def _raisers(self) -> list[str]:
        return [*TABLE[: TABLE.index(self.seat)], *([_NOBODY] if self.seat in OPENS else [])]

    def on_answer(self, action: str) -> None:
        self._answer = action

    def on_next(self, _: str) -> None:
        self.hand, self._answer = close_hand(Random()), ""

    def draw(self) -> Content:
        play, raiser = by_the_chart(self.seat, self.raiser), self.raiser
        actions = ["raise", "call", "fold"] if raiser else ["raise", "fold"]
        answers = [button(a.title(), "answer", a, data_focus=a == "raise") for a in actions]
        before = f"{sentence(the_seat(raiser))} has raised." if raiser else "Nobody has opened yet."
        ranges = {"Three-bet" if raiser else "Open": play.raises}
        if play.stays != play.raises:
            ranges["In all, play"] = play.stays
        return [
            row(button(seat, "seat", seat, pressed=seat == self.seat) for seat in TABLE),
            menu("Raised before you", "raiser", self._raisers(), raiser or _NOBODY),
            note(
                text(bold(f"{verb} {percent(hands.share)} of hands. "), f"{sentence(str(hands))}.")
                for verb, hands in ranges.items()
            ),
            stack(
                opening(play),
                small("In a box with two words, the upper is for the smoother hands."),
                gap=8,
            ),
            heading(f"Your turn, as {the_seat(self.seat)}"),
            text(before),
            row(
                render.hand(self.hand),
                row(button("Next hand", "next", primary=True) if self._answer else answers),
                gap=16,
            ),
            self._verdict(play) if self._answer else None,
        ]

    def _verdict(self, play: Play) -> Content:
        action = play.action(self.hand)
        if self.raiser:
            does = {"raise": "three-bets it", "call": "calls with it", "fold": "folds it"}[action]
        else:
            seats = listed(the_seat(seat) for seat, hands in OPENS.items() if self.hand in hands)
            does = f"opens it from {seats}" if seats else "folds it from every seat"
        right, why = self._answer == action, f"You hold {evaluate(self.hand)}. The chart {does}."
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
            small("This opponent draws to their low cards, and stands pat on any badugi."),
        ]

    def _reading(self) -> Content:
        hands, (drew, then_pat) = RANGES[self._range], STORIES[self._story]
        often = Fraction(sum(drawing(hands, drew).values()), hands.count)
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
