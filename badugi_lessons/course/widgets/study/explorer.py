"""Click through the solved game."""

from badugi_lessons._util import BadugiError, must_be, sentence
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
from badugi_lessons.course.render.styles import RULED
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import Hand, HandLike
from badugi_lessons.game.engine import BADUGI
from badugi_lessons.study import solver
from badugi_lessons.study.coach import Spot, by_position
from badugi_lessons.study.odds import known, percent

_RARE = "This line is rare, and the solution had little training in it. Take its figures as rough."


class Explorer(Panel):
    """`line` is the play so far, as in "raise, call / draw 2, draw 1". `hand` is one to look up."""

    title = "Explorer of the solved game"

    def __init__(self, line: str = "", hand: HandLike = "") -> None:
        must_be(isinstance(line, str) and ";" not in line, line, "The line", "like 'raise, call'")
        view = Spot.read(f"As 2h 3d 4c; {line}").view
        if view.is_over:
            raise BadugiError("That line ends the deal. Leave its last action out.")
        self.line = solver.line_at(view)
        self.on_hand(hand)

    def on_hand(self, cards: HandLike) -> None:
        self.hand = known(cards, "A hand", 4) if Hand(cards) else None

    def on_choose(self, choice: str) -> None:
        self.line = self.line.after(int(choice))

    def on_back(self, steps: str) -> None:
        self.line = solver.line_of(self.line.choices[: int(steps)])

    def draw(self) -> Content:
        box = field(
            "Look up a hand", "hand", self.typed("hand", self.hand or ""), hint="As 2h 7d Kd"
        )
        return [
            self._trail(),
            stack(self._the_end() if self.line.is_over else self._the_decision()),
            stack(row(box), stack(self._the_hand()), style=RULED),
        ]

    def _trail(self) -> Content:
        """The line so far, a row to a street. Each step leads back to where it was chosen."""
        streets: dict[int, list[Content]] = {}
        for number, word in enumerate(self.line.words):
            before = solver.line_of(self.line.choices[:number])
            who = solver.PLAYERS[before.actor]
            step = button(f"{who}: {word}", "back", number, style=QUIET, title="Go back to here")
            streets.setdefault(before.moment.street, []).append(step)
        steps = len(self.line.choices)
        moves = row(
            button("◀ Back", "back", steps - 1, disabled=not steps, style=QUIET),
            button("Start again", "back", 0, disabled=not steps, style=QUIET),
        )
        return stack(moves, stack([row(each, gap=4) for each in streets.values()], gap=4), gap=8)

    def _the_decision(self) -> Content:
        line, moment = self.line, self.line.moment
        when = BADUGI.streets[moment.street].name if line.drawing else f"Round {moment.street + 1}"
        who = by_position(2)[line.actor].lower()
        buttons = [
            button(
                [render.choice(name), " ", bold(percent(round(share, 3), 0))],
                "choose",
                n,
                data_focus=n == 0,
            )
            for n, (name, share) in enumerate(zip(line.names, line.shares, strict=True))
        ]
        pot = f"The pot is {sum(moment.put_in) / solver.UNIT:g} big bets. "
        return [
            stack(
                heading(f"{when}: {who} to {'draw' if line.drawing else 'act'}"),
                small(pot, self._how_often()),
                gap=0,
                data_announce=True,
            ),
            row(buttons),
            text(note(_RARE, tone="warn") if line.is_rare else None),
            render.two_ranges(line),
            details("What each kind of hand does, and what it wins", render.by_kind(line)),
        ]

    def _how_often(self) -> str:
        chance = self.line.chance
        if not self.line.choices:
            return "Click a choice to follow it."
        if chance < 1e-6:
            return "The solution next to never plays this way."
        return (
            f"{percent(chance, 0)} of deals get here."
            if chance >= 0.02
            else f"About one deal in {float(f'{1 / chance:.2g}'):,.0f} gets here."
        )

    def _the_end(self) -> Content:
        line = self.line
        if line.words[-1] == "fold":
            said = f"{by_position(2)[line.actor]} folds."
        else:
            share = line.ranges[0] @ line.worth(0) / (2 * line.moment.put_in[0] / solver.UNIT) + 0.5
            said = sentence(f"at the showdown, the big blind wins {share:.0%} of these pots.")
        return stack(
            note(bold("The deal is over. "), said, " ", self._how_often()),
            tabindex=-1,
            data_focus=True,
        )

    def _the_hand(self) -> Content:
        if self.hand is None or self.line.is_over:
            return None
        return render.one_hand(self.line, Spot.in_line(self.line, self.hand).view)
