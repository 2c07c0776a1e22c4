"""A widget for clicking through the trained strategies, one decision at a time."""

import numpy as np

from badugi_lessons._util import BadugiError, capitalise_first, check_argument, whole_number
from badugi_lessons.course import render
from badugi_lessons.course.render.controls import QUIET, button, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import TOP_BORDER
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import Hand, HandLike
from badugi_lessons.game.engine import BADUGI
from badugi_lessons.study import full_table, solver
from badugi_lessons.study.coach import Spot, advise, position_names, stage_name
from badugi_lessons.study.odds import percent, read_known_cards
from badugi_lessons.study.strategy import showdown_shares

from .spot_practice import SpotPractice

_RARE_LINE_WARNING = (
    "This line is rare, and the strategy had little training in it. Take its figures as rough."
)
_TABLE_SIZES = [str(players) for players in range(2, BADUGI.max_players + 1)]
_PICTURES = {
    "0": "The ranges",
    "4": "A grid of badugis",
    "3": "A grid of three-card hands",
    "2": "A grid of two-card hands",
}
_ANY_HAND = "As 2h 3d 4c"  # A spot needs a hand, though the line does not depend on it.
_NEXT_TO_NEVER = 1e-6
_MIN_CHANCE_AS_PERCENT = 0.02  # A smaller chance reads better as "one deal in 300".


class Explorer(Panel):
    """Shows the ranges and the best play that we know, at any point of a fixed-limit deal.

    `line` is the play so far, as in "raise, call / draw 2, draw 1". `hand` is one to look up.
    """

    title = "Explorer of strong play"

    def __init__(self, line: str = "", hand: HandLike = "", players: int = 2) -> None:
        check_argument(
            isinstance(line, str) and ";" not in line, line, "The line", "like 'raise, call'"
        )
        players = whole_number(players, "The number of players", 2, BADUGI.max_players)
        view = Spot.read(f"{_ANY_HAND}; {players} seats; {line}").view
        if view.is_over:
            raise BadugiError("That line ends the deal. Leave its last action out.")
        self.line = solver.follow(full_table.first_line(players), view)
        if self.line.live != list(view.live):
            raise BadugiError("That line has a fold where a check is free. Write a check there.")
        self._grid_size = 0  # The size of the hands in the grid. With 0, the bars are shown.
        self._practice: SpotPractice | None = None
        self.on_hand(hand)

    def on_hand(self, cards: HandLike) -> None:
        self.hand = read_known_cards(cards, "A hand", 4) if Hand(cards) else None

    def on_players(self, players: str) -> None:
        self.line = full_table.first_line(int(players))

    def on_choose(self, choice: str) -> None:
        self.line = self.line.after(int(choice))

    def on_back(self, choices_to_keep: str) -> None:
        self.line = self.line.steps[int(choices_to_keep)]

    def on_picture(self, grid_size: str) -> None:
        self._grid_size = int(grid_size)

    def on_practise(self, _: str) -> None:
        self._practice = SpotPractice(self.line)

    def on_answer(self, position: str) -> None:
        assert self._practice
        self._practice.answer(int(position))

    def on_next(self, _: str) -> None:
        assert self._practice
        self._practice.next()

    def on_explore(self, _: str) -> None:
        """Leave the puzzles, with the hand of the last one looked up if it has been answered."""
        if self._practice and self._practice.chosen:
            self.hand = self._practice.puzzle.advice.view.hand
        self._practice = None

    def draw(self) -> Content:
        if self._practice:
            return [self._practice.draw(), row(button("Back to the explorer", "explore"))]
        typed_hand = self.text_for_box("hand", self.hand or "")
        hand_box = field("Look up a hand", "hand", typed_hand, hint="As 2h 7d Kd")
        return [
            self._draw_line_so_far(),
            stack(self._draw_ending() if self.line.is_over else self._draw_decision()),
            stack(row(hand_box), stack(self._draw_hand()), style=TOP_BORDER),
        ]

    def _name_of(self, seat: int) -> str:
        """Return a seat's name, such as "The button"."""
        return position_names(self.line.players)[seat]

    def _draw_line_so_far(self) -> Content:
        """Draw a row of buttons for each street. Each goes back to where its choice was made."""
        buttons_by_street: dict[int, list[Content]] = {}
        for index, choice_name in enumerate(self.line.history):
            before = self.line.steps[index]
            player = capitalise_first(self._name_of(before.actor).removeprefix("The "))
            label = f"{player}: {choice_name}"
            go_back = button(label, "back", index, style=QUIET, title="Go back to here")
            buttons_by_street.setdefault(before.street, []).append(go_back)
        choice_count = len(self.line.choices)
        navigation = row(
            button("◀ Back", "back", choice_count - 1, disabled=choice_count == 0, style=QUIET),
            button("Start again", "back", 0, disabled=choice_count == 0, style=QUIET),
            menu("Players", "players", _TABLE_SIZES, self.line.players),
        )
        streets = [row(buttons, gap=4) for buttons in buttons_by_street.values()]
        return stack(navigation, stack(streets, gap=4), gap=8)

    def _draw_decision(self) -> Content:
        line = self.line
        stage = stage_name(BADUGI, line.street, drawing=line.drawing)
        verb = "draw" if line.drawing else "act"
        pot = line.pot / solver.SMALL_BLINDS_PER_BIG_BET
        buttons = []
        for choice, (name, share) in enumerate(zip(line.choice_names, line.shares, strict=True)):
            label = [render.choice_label(name), " ", bold(percent(round(share, 3), digits=0))]
            buttons.append(button(label, "choose", choice, data_focus=choice == 0))
        return [
            stack(
                heading(f"{stage}: {self._name_of(line.actor).lower()} to {verb}"),
                small(f"The pot is {pot:g} big bets. ", self._describe_chance()),
                gap=0,
                data_announce=True,
            ),
            row(buttons),
            text(note(_RARE_LINE_WARNING, tone="warn") if line.is_rare else None),
            row(
                menu("Show", "picture", _PICTURES, self._grid_size),
                button("Practise this spot", "practise", style=QUIET, disabled=line.is_rare),
            ),
            render.hand_grid(line, self._grid_size) if self._grid_size else render.range_bars(line),
            details("What each kind of hand does", render.play_by_kind_of_hand(line)),
        ]

    def _describe_chance(self) -> str:
        """Say how often a deal follows this line when the strategy plays every seat."""
        chance = self.line.chance
        if not self.line.choices:
            return "Click a choice to follow it."
        if chance < _NEXT_TO_NEVER:
            return "The strategy next to never plays this way."
        if chance >= _MIN_CHANCE_AS_PERCENT:
            return f"{percent(chance, digits=0)} of deals get here."
        deals = float(f"{1 / chance:.2g}")  # This rounds it to two significant figures.
        return f"About one deal in {deals:,.0f} gets here."

    def _draw_ending(self) -> Content:
        line = self.line
        if len(line.live) == 1:
            ending = f"{self._name_of(line.steps[-1].actor)} folds."
        else:
            first, *others = line.live
            wins = np.prod([showdown_shares(line.ranges[seat]) for seat in others], axis=0)
            share = line.ranges[first] @ wins
            player = self._name_of(first).lower()
            ending = f"At the showdown, {player} wins {share:.0%} of these pots."
        return stack(
            note(bold("The deal is over. "), ending, " ", self._describe_chance()),
            tabindex=-1,
            data_focus=True,
        )

    def _draw_hand(self) -> Content:
        if self.hand is None or self.line.is_over:
            return None
        view = Spot.from_line(self.line, self.hand).view
        if solver.knows(view):
            return render.play_of_one_hand(self.line, view, solver.values(view))
        options = () if self.line.is_rare else advise(view).options
        values = {option.action: option.value for option in options}
        return render.play_of_one_hand(self.line, view, values)
