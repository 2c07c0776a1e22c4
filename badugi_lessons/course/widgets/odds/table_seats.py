"""A widget that names the six seats, and shows who acts after each."""

from badugi_lessons._util import NUMBER_WORDS, capitalise_first
from badugi_lessons.course import render
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, bold, note, row
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.engine import Deal, onlookers_view
from badugi_lessons.study.odds import SEAT_ORDER, seat_in_words

_BY_SEAT = (*SEAT_ORDER[-2:], *SEAT_ORDER[:-2])  # Seat 0 is the small blind.
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")


class Seats(Panel):
    """A table of six, with each seat's name and its turn in the first round."""

    title = "The six seats"

    def __init__(self) -> None:
        self.seat = "Early"

    def on_seat(self, name: str) -> None:
        self.seat = name

    def draw(self) -> Content:
        deal = Deal.new(stacks=[200] * len(_BY_SEAT), seed=1)
        view = onlookers_view(deal, nearest=_BY_SEAT.index(self.seat))
        turns = [_ORDINALS[SEAT_ORDER.index(name)] for name in _BY_SEAT]
        return [
            render.table_picture(view, _BY_SEAT, remarks=turns),
            row(
                [
                    button(name, "seat", name, pressed=name == self.seat, style=QUIET)
                    for name in SEAT_ORDER
                ],
                gap=6,
            ),
            note(
                bold(f"{capitalise_first(seat_in_words(self.seat))}. "),
                f"In the first round, {_players_after(self.seat, SEAT_ORDER)} after you. ",
                f"In the draws and later rounds, {_players_after(self.seat, _BY_SEAT)} after you.",
            ),
        ]


def _players_after(seat: str, order: tuple[str, ...]) -> str:
    count = len(order) - 1 - order.index(seat)
    if count < 2:
        return "one player may act" if count else "nobody acts"
    return f"up to {NUMBER_WORDS[count]} players act"
