"""A whole deal as a picture: the table, the halves of a split pot, and the log."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from badugi_lessons._util import capitalise_first
from badugi_lessons.game.engine import Deal, View, events as ev
from badugi_lessons.game.ranking import Ranking

from .card_table import table_picture
from .cards import text_with_cards, value_cards
from .markup import Content, badge, bold, frame, row, small, stack, tag, text
from .narration import YOU, narrate
from .registry import to_html
from .styles import BORDER


def seat_names(players: int) -> list[str]:
    """Return a name for each seat, for a deal whose players have none."""
    return [f"Seat {seat}" for seat in range(players)]


def face_up_view(deal: Deal, seat: int = 0) -> View:
    """Return a seat's view with every card showing, for a picture of a whole deal."""
    return replace(deal.view(seat), hands=deal.hands, events=deal.events)


def deal_log(view: View, names: Sequence[str], first_new_event: int | None = None) -> Markup:
    """Tell the deal in words, with a line for each street. New events are bold."""
    lines: list[list[Content]] = [[]]
    sentences = narrate(view.events, view.rules, names)
    in_showdown = False
    for index, (event, words) in enumerate(zip(view.events, sentences, strict=True)):
        if isinstance(event, ev.StreetBegan):
            lines.append([tag("i", words), " "])
        elif words:
            if isinstance(event, ev.Showed | ev.Mucked) and not in_showdown:
                lines.append([tag("i", "Showdown."), " "])
                in_showdown = True
            is_new = first_new_event is not None and index >= first_new_event
            lines[-1] += [tag("b", words, data_announce=True) if is_new else words, " "]
    return tag(
        "div",
        stack([text(line) for line in lines if line], gap=4, style="flex:none"),
        # Reversing the column keeps the log scrolled to its end.
        style=(
            "display:flex;flex-direction:column-reverse;max-height:150px;overflow-y:auto;"
            f"font-size:14px;border-top:{BORDER};padding-top:8px"
        ),
        tabindex=0,
        role="group",
        aria_label="What has happened",
    )


def split_pot_hands(view: View, names: Sequence[str]) -> Markup | None:
    """Show which cards play for each half of the pot, at the showdown of a split-pot game."""
    shown_hands = [event for event in view.events if isinstance(event, ev.Showed)]
    if len(view.rules.rankings) < 2 or not shown_hands:
        return None
    columns = []
    for ranking in view.rules.rankings:
        hands = [_hand_in_half(view, shown, ranking, names[shown.seat]) for shown in shown_hands]
        columns.append(
            stack(bold(capitalise_first(ranking.half_name)), hands, style="flex:1 1 240px")
        )
    return row(columns, gap=16, style="align-items:flex-start")


def _hand_in_half(view: View, shown: ev.Showed, ranking: Ranking, name: str) -> Markup:
    """Draw one player's hand as one ranking values it, with what it wins under that ranking."""
    value = ranking.value(shown.hand)
    winnings = sum(
        event.amount
        for event in view.events
        if isinstance(event, ev.Won) and event.seat == shown.seat and event.ranking == ranking
    )
    caption = small(bold(name), ": ", text_with_cards(str(value)))
    winner_badge = badge(f"Wins {winnings:,}", "good") if winnings else None
    return stack(value_cards(value, "small"), row(caption, winner_badge), gap=3)


def _deal_picture(view: View, names: Sequence[str]) -> Markup:
    return frame(
        small(str(view.rules)),
        table_picture(view, names),
        split_pot_hands(view, names),
        deal_log(view, names),
    )


@to_html.register
def _view_to_html(view: View) -> Markup:
    names = seat_names(len(view.stacks))
    names[view.seat] = YOU
    return _deal_picture(view, names)


@to_html.register
def _deal_to_html(deal: Deal) -> Markup:
    players = len(deal.stacks)
    return _deal_picture(face_up_view(deal, seat=players - 1), seat_names(players))
