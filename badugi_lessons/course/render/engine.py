"""A whole deal as a picture: the table, the halves of a split pot, and the log."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from badugi_lessons._util import sentence
from badugi_lessons.game.engine import Deal, View, events as ev

from . import cards
from .card_table import felt
from .cards import laid_out
from .markup import Content, badge, bold, frame, row, small, stack, tag, text
from .narration import YOU, story
from .registry import to_html
from .styles import LINE


def seat_names(players: int) -> list[str]:
    return [f"Seat {seat}" for seat in range(players)]


def face_up(deal: Deal, seat: int = 0) -> View:
    """A view with every card showing, for a picture of a whole deal."""
    return replace(deal.view(seat), hands=deal.hands, events=deal.events)


def log(view: View, names: Sequence[str], fresh_from: int | None = None) -> Markup:
    """The deal in words, a line to a street, kept scrolled to the end. New events are bold."""
    lines: list[list[Content]] = [[]]
    sentences = story(view.events, view.rules, names)
    showing = False
    for number, (event, words) in enumerate(zip(view.events, sentences, strict=True)):
        if isinstance(event, ev.StreetBegan):
            lines.append([tag("i", words), " "])
        elif words:
            if isinstance(event, ev.Showed | ev.Mucked) and not showing:
                lines.append([tag("i", "Showdown."), " "])
                showing = True
            fresh = fresh_from is not None and number >= fresh_from
            lines[-1] += [tag("b", words, data_announce=True) if fresh else words, " "]
    return tag(
        "div",
        stack([text(line) for line in lines if line], gap=4, style="flex:none"),
        style=(
            "display:flex;flex-direction:column-reverse;max-height:150px;overflow-y:auto;"
            f"font-size:14px;border-top:{LINE};padding-top:8px"
        ),
        tabindex=0,
        role="group",
        aria_label="What has happened",
    )


def halves(view: View, names: Sequence[str]) -> Markup | None:
    """At the showdown of a split-pot game, which cards play for each half."""
    shown = [event for event in view.events if isinstance(event, ev.Showed)]
    rankings = view.rules.rankings
    if len(rankings) < 2 or not shown:
        return None
    prizes = [event for event in view.events if isinstance(event, ev.Won)]
    columns = []
    for ranking in rankings:
        hands = []
        for show in shown:
            value = ranking.value(show.hand)
            won = sum(p.amount for p in prizes if (p.seat, p.ranking) == (show.seat, ranking))
            caption = small(bold(names[show.seat]), ": ", cards.with_cards(str(value)))
            wins = badge(f"Wins {won:,}", "good") if won else None
            hands.append(stack(laid_out(value, "small"), row(caption, wins), gap=3))
        columns.append(stack(bold(sentence(ranking.half)), hands, style="flex:1 1 240px"))
    return row(columns, gap=16, style="align-items:flex-start")


def picture(view: View, names: Sequence[str]) -> Markup:
    return frame(small(str(view.rules)), felt(view, names), halves(view, names), log(view, names))


@to_html.register
def _view(view: View) -> Markup:
    names = seat_names(len(view.stacks))
    names[view.seat] = YOU
    return picture(view, names)


@to_html.register
def _deal(deal: Deal) -> Markup:
    players = len(deal.stacks)
    return picture(face_up(deal, players - 1), seat_names(players))
