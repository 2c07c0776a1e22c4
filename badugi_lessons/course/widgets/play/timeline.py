"""Step forward and back through a deal."""

from collections.abc import Sequence

from badugi_lessons._util import BadugiError, check_seat_names, whole_number
from badugi_lessons.course.render import (
    YOU,
    deal_log,
    face_up_view,
    narrate,
    seat_names,
    split_pot_hands,
    table_picture,
)
from badugi_lessons.course.render.controls import button, slider
from badugi_lessons.course.render.markup import Content, bold, note, row, small
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.engine import Call, Check, Deal, Draw, Fold, RaiseTo


def example_deal() -> Deal:
    """Return a deal with three players, every kind of action, and a drawn badugi."""
    hands = ["Kc Ks Qs 9s", "2c 5d 6h Jh", "As 3h 4d Qd"]
    return Deal.new(stacks=[200] * 3, hands=hands, deck="Td 9d Kh 8c 6s", seed=1).after(
        *(RaiseTo(8), Fold(), Call()),
        *(Draw("Jh"), Draw("Qd"), Check(), RaiseTo(4), Call()),
        *(Draw("Td"), Draw("9d"), Check(), RaiseTo(8), Call()),
        *(Draw("Kh"), Draw(), Check(), RaiseTo(8), Call()),
    )


class Timeline(Panel):
    """A deal, one action at a time: as `seat` saw it or, with no seat, with every card showing."""

    title = "Timeline of a deal"

    def __init__(
        self, deal: Deal | None = None, seat: int | None = None, names: Sequence[str] | None = None
    ) -> None:
        self.show(example_deal() if deal is None else deal, seat, names)

    def show(self, deal: Deal, seat: int | None, names: Sequence[str] | None) -> None:
        """Go to the start of a deal."""
        if not isinstance(deal, Deal):
            raise BadugiError(f"A timeline shows a Deal, not {deal!r:.40}.")
        players = len(deal.stacks)
        self.seat = None if seat is None else whole_number(seat, "The seat", 0, players - 1)
        self.names = check_seat_names(names, players) or list(seat_names(players))
        self.steps = deal.steps()
        self.step = 0  # How many actions have been played.

    def on_go(self, step: str) -> None:
        self.step = int(step)

    def on_move(self, by: str) -> None:
        self.step += int(by)

    def draw(self) -> Content:
        deal = self.steps[self.step]
        last = len(self.steps) - 1
        nearest = len(self.names) - 1
        view = face_up_view(deal, nearest) if self.seat is None else deal.view(self.seat)
        old_events = len(self.steps[self.step - 1].events) if self.step else 0
        new_lines = narrate(view.events, deal.rules, self.names)[old_events:]
        news = [[line, " "] for line in new_lines if line]
        return [
            small(str(deal.rules)),
            row(
                button("◀ Back", "move", -1, repeat=True, disabled=not self.step),
                button("Next ▶", "move", 1, repeat=True, disabled=self.step == last, primary=True),
                slider("Step", "go", 0, last, self.step),
            ),
            note(news if self.step else "The cards are dealt. ", self._describe_turn(deal)),
            table_picture(view, self.names, first_new_event=old_events),
            split_pot_hands(view, self.names),
            self.extras(),
            deal_log(view, self.names),
        ]

    def extras(self) -> Content:
        """Return what a subclass shows under the table."""
        return None

    def _describe_turn(self, deal: Deal) -> Content:
        if deal.to_act is None:
            return bold("The deal is over.")
        name = self.names[deal.to_act]
        choices = str(deal.legal) if name == YOU else str(deal.legal).replace("your", "their")
        return bold(f"{name} may {choices}.")
