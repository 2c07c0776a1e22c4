"""Widgets that show what to open from each seat, and what an opponent's draws then reveal."""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from badugi_lessons._util import capitalise_first, choose_by_name, join_words
from badugi_lessons.course import render
from badugi_lessons.course.render import opening_boxes, top_card_bars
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
    ANY_HAND,
    OPENING_RANGES,
    SEAT_ORDER,
    ChartEntry,
    Range,
    borderline_hand,
    chart_entry,
    hands_that_draw,
    percent,
    read_draw,
    seat_in_words,
)

_NOBODY = "Nobody"
_AGAINST_A_RAISE = {"raise": "three-bets it", "call": "calls with it", "fold": "folds it"}


class OpeningChart(Panel):
    """Shows and drills the first round of six, for a seat that is first in or faces a `raiser`."""

    title = "Opening chart"
    raiser: str | None = None

    def __init__(self, seat: str = "Early", raiser: str | None = None) -> None:
        self.hand = Hand("Qs 9h 5d 2c")
        self._answer = ""
        self.on_seat(seat)
        if raiser:
            self.on_raiser(raiser)

    def on_seat(self, name: str) -> None:
        """Move to another seat. The raiser stays the same, if they still act before it."""
        self.seat = choose_by_name(SEAT_ORDER, name, f"There is no seat {name!r:.40}.")
        options = self._raiser_options()
        raiser = self.raiser or _NOBODY
        self.on_raiser(raiser if raiser in options else options[-1])

    def on_raiser(self, name: str) -> None:
        refusal = f"{name!r:.40} cannot have raised before {seat_in_words(self.seat)}."
        raiser = choose_by_name(self._raiser_options(), name, refusal)
        self.raiser = None if raiser == _NOBODY else raiser
        self._answer = ""

    def _raiser_options(self) -> list[str]:
        """Return the seats that act before this one, and "Nobody" if it can be first in."""
        options = list(SEAT_ORDER[: SEAT_ORDER.index(self.seat)])
        if self.seat in OPENING_RANGES:
            options.append(_NOBODY)
        return options

    def on_answer(self, action: str) -> None:
        self._answer = action

    def on_next(self, _: str) -> None:
        self.hand = borderline_hand(Random())
        self._answer = ""

    def draw(self) -> Content:
        entry = chart_entry(self.seat, self.raiser)
        return [
            row(button(seat, "seat", seat, pressed=seat == self.seat) for seat in SEAT_ORDER),
            menu("Raised before you", "raiser", self._raiser_options(), self.raiser or _NOBODY),
            self._ranges_in_words(entry),
            stack(
                opening_boxes(entry),
                small("In a box with two words, the upper is for the smoother hands."),
                gap=8,
            ),
            self._question(),
            self._verdict(entry) if self._answer else None,
        ]

    def _ranges_in_words(self, entry: ChartEntry) -> Content:
        ranges = {"Three-bet" if self.raiser else "Open": entry.raises}
        if entry.stays != entry.raises:
            ranges["In all, play"] = entry.stays
        return note(
            text(
                bold(f"{verb} {percent(hands.share)} of hands. "),
                f"{capitalise_first(str(hands))}.",
            )
            for verb, hands in ranges.items()
        )

    def _question(self) -> Content:
        """Draw the hand to decide about, with the buttons that answer or move on."""
        if self.raiser:
            situation = f"{capitalise_first(seat_in_words(self.raiser))} has raised."
            actions = ["raise", "call", "fold"]
        else:
            situation = "Nobody has opened yet."
            actions = ["raise", "fold"]
        if self._answer:
            buttons = [button("Next hand", "next", primary=True)]
        else:
            buttons = [
                button(action.title(), "answer", action, data_focus=action == "raise")
                for action in actions
            ]
        return [
            heading(f"Your turn, as {seat_in_words(self.seat)}"),
            text(situation),
            row(render.hand(self.hand), row(buttons), gap=16),
        ]

    def _verdict(self, entry: ChartEntry) -> Content:
        """Say whether the learner's answer agrees with the chart, and what the chart does."""
        action = entry.action(self.hand)
        if self.raiser:
            advice = _AGAINST_A_RAISE[action]
        else:
            seats = join_words(
                seat_in_words(seat) for seat, hands in OPENING_RANGES.items() if self.hand in hands
            )
            advice = f"opens it from {seats}" if seats else "folds it from every seat"
        explanation = f"You hold {evaluate(self.hand)}. The chart {advice}."
        if self._answer == action:
            return note(bold("Right. "), explanation, tone="good")
        return note(bold("Not by the chart. "), explanation, tone="bad")


class DrawPattern(NamedTuple):
    """How many cards an opponent draws at first, and whether they then stand pat."""

    cards_drawn: int
    then_pat: bool


OPPONENT_RANGES = {ANY_HAND: Range(ANY_HAND)} | {
    f"the {seat.lower()} range": hands for seat, hands in OPENING_RANGES.items()
}
DRAW_PATTERNS = {
    "stands pat from the start": DrawPattern(cards_drawn=0, then_pat=False),
    "draws one, then stands pat": DrawPattern(cards_drawn=1, then_pat=True),
    "draws two, then stands pat": DrawPattern(cards_drawn=2, then_pat=True),
    "draws one": DrawPattern(cards_drawn=1, then_pat=False),
    "draws two": DrawPattern(cards_drawn=2, then_pat=False),
}


class DrawReader(Panel):
    """Shows an opponent's likely top card, given the hands that they play and how they draw."""

    title = "Reading the draw"

    def __init__(self) -> None:
        self._range_name = "the early range"
        self._pattern_name = "stands pat from the start"

    def on_range(self, name: str) -> None:
        self._range_name = name

    def on_story(self, name: str) -> None:
        self._pattern_name = name

    def draw(self) -> Content:
        return [
            row(
                menu("An opponent plays", "range", list(OPPONENT_RANGES), self._range_name),
                menu("and", "story", list(DRAW_PATTERNS), self._pattern_name),
            ),
            self._likely_hands(),
            small("This opponent draws to their low cards, and stands pat on any badugi."),
        ]

    def _likely_hands(self) -> Content:
        hands = OPPONENT_RANGES[self._range_name]
        cards_drawn, then_pat = DRAW_PATTERNS[self._pattern_name]
        hand_count = sum(hands_that_draw(hands, cards_drawn).values())
        if hand_count == 0:
            return note(bold("No hand of this range does that. "), "Choose a wider range.")

        held = read_draw(hands, cards_drawn, then_pat=then_pat)
        size = 4 if then_pat else 4 - cards_drawn
        if size == 4:
            weak = percent(held.chance("queen badugi or worse"), digits=0)
            strong = percent(held.chance("eight badugi or better"), digits=0)
            summary = note(bold("A badugi. "), f"Queen or king: {weak}. Eight or better: {strong}.")
        else:
            share = percent(Fraction(hand_count, hands.count), digits=0)
            summary = note(bold("No badugi yet. "), f"They do this with {share} of hands.")
        return [summary, top_card_bars(held.by_top_card(size), held.title)]
