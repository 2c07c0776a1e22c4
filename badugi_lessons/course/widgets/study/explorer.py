"""A widget for clicking through the solved game, one decision at a time."""

from badugi_lessons._util import BadugiError, check_argument
from badugi_lessons.course import render
from badugi_lessons.course.render.controls import QUIET, button, field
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
from badugi_lessons.study import solver
from badugi_lessons.study.coach import Spot, position_names, stage_name
from badugi_lessons.study.odds import percent, read_known_cards

_RARE_LINE_WARNING = (
    "This line is rare, and the solution had little training in it. Take its figures as rough."
)
_ANY_HAND = "As 2h 3d 4c"  # A spot needs a hand, though the line does not depend on it.
_NEXT_TO_NEVER = 1e-6
_MIN_CHANCE_AS_PERCENT = 0.02  # A smaller chance reads better as "one deal in 300".


class Explorer(Panel):
    """Shows both ranges and the solution's play at any point of a heads-up deal.

    `line` is the play so far, as in "raise, call / draw 2, draw 1". `hand` is one to look up.
    """

    title = "Explorer of the solved game"

    def __init__(self, line: str = "", hand: HandLike = "") -> None:
        check_argument(
            isinstance(line, str) and ";" not in line, line, "The line", "like 'raise, call'"
        )
        view = Spot.read(f"{_ANY_HAND}; {line}").view
        if view.is_over:
            raise BadugiError("That line ends the deal. Leave its last action out.")
        self.line = solver.line_at(view)
        self.on_hand(hand)

    def on_hand(self, cards: HandLike) -> None:
        self.hand = read_known_cards(cards, "A hand", 4) if Hand(cards) else None

    def on_choose(self, choice: str) -> None:
        self.line = self.line.after(int(choice))

    def on_back(self, choices_to_keep: str) -> None:
        self.line = solver.line_of(self.line.choices[: int(choices_to_keep)])

    def draw(self) -> Content:
        typed_hand = self.text_for_box("hand", self.hand or "")
        hand_box = field("Look up a hand", "hand", typed_hand, hint="As 2h 7d Kd")
        return [
            self._draw_line_so_far(),
            stack(self._draw_ending() if self.line.is_over else self._draw_decision()),
            stack(row(hand_box), stack(self._draw_hand()), style=TOP_BORDER),
        ]

    def _draw_line_so_far(self) -> Content:
        """Draw a row of buttons for each street. Each goes back to where its choice was made."""
        buttons_by_street: dict[int, list[Content]] = {}
        for index, choice_name in enumerate(self.line.history):
            before = solver.line_of(self.line.choices[:index])
            label = f"{solver.SOLVER_SEAT_NAMES[before.actor]}: {choice_name}"
            go_back = button(label, "back", index, style=QUIET, title="Go back to here")
            buttons_by_street.setdefault(before.state.street, []).append(go_back)
        choice_count = len(self.line.choices)
        navigation = row(
            button("◀ Back", "back", choice_count - 1, disabled=choice_count == 0, style=QUIET),
            button("Start again", "back", 0, disabled=choice_count == 0, style=QUIET),
        )
        streets = [row(buttons, gap=4) for buttons in buttons_by_street.values()]
        return stack(navigation, stack(streets, gap=4), gap=8)

    def _draw_decision(self) -> Content:
        line = self.line
        stage = stage_name(BADUGI, line.state.street, drawing=line.drawing)
        player = position_names(2)[line.actor].lower()
        verb = "draw" if line.drawing else "act"
        pot = sum(line.state.put_in) / solver.SMALL_BLINDS_PER_BIG_BET
        buttons = []
        for choice, (name, share) in enumerate(zip(line.choice_names, line.shares, strict=True)):
            label = [render.choice_label(name), " ", bold(percent(round(share, 3), digits=0))]
            buttons.append(button(label, "choose", choice, data_focus=choice == 0))
        return [
            stack(
                heading(f"{stage}: {player} to {verb}"),
                small(f"The pot is {pot:g} big bets. ", self._describe_chance()),
                gap=0,
                data_announce=True,
            ),
            row(buttons),
            text(note(_RARE_LINE_WARNING, tone="warn") if line.is_rare else None),
            render.range_bars(line),
            details(
                "What each kind of hand does, and what it wins", render.play_by_kind_of_hand(line)
            ),
        ]

    def _describe_chance(self) -> str:
        """Say how often a deal follows this line when the solution plays both seats."""
        chance = self.line.chance
        if not self.line.choices:
            return "Click a choice to follow it."
        if chance < _NEXT_TO_NEVER:
            return "The solution next to never plays this way."
        if chance >= _MIN_CHANCE_AS_PERCENT:
            return f"{percent(chance, digits=0)} of deals get here."
        deals = float(f"{1 / chance:.2g}")  # This rounds it to two significant figures.
        return f"About one deal in {deals:,.0f} gets here."

    def _draw_ending(self) -> Content:
        line = self.line
        if line.history[-1] == "fold":
            ending = f"{position_names(2)[line.actor]} folds."
        else:
            big_blind = 0
            pot = 2 * line.state.put_in[big_blind] / solver.SMALL_BLINDS_PER_BIG_BET
            mean_winnings = line.ranges[big_blind] @ line.winnings(big_blind)
            share = mean_winnings / pot + 0.5  # Half of the pot is the player's own chips.
            ending = f"At the showdown, the big blind wins {share:.0%} of these pots."
        return stack(
            note(bold("The deal is over. "), ending, " ", self._describe_chance()),
            tabindex=-1,
            data_focus=True,
        )

    def _draw_hand(self) -> Content:
        if self.hand is None or self.line.is_over:
            return None
        return render.play_of_one_hand(self.line, Spot.from_line(self.line, self.hand).view)
