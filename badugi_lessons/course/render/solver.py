"""Pictures of one decision in the solved game: both ranges, and what each kind of hand does."""

from functools import cache

import numpy as np
from markupsafe import Markup

from badugi_lessons._util import sentence
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import View
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study.coach import by_position, in_words
from badugi_lessons.study.odds import Bools, Range, percent
from badugi_lessons.study.solver import BEST_PLACE, Line, actions_at, bucket_of

from . import cards
from .markup import Content, bold, row, small, stack, table, tag, text
from .odds_strategy import ACTION_COLOURS
from .styles import UNBROKEN, tint

_KINDS = {
    "Badugi, 6 or better": "six badugi or better",
    "Badugi, 7 or 8": "seven or eight badugi",
    "Badugi, 9 or 10": "nine or ten badugi",
    "Badugi, jack": "jack badugi",
    "Badugi, queen": "queen badugi",
    "Badugi, king": "king badugi",
    "Three-card, 5 or better": "three-card five or better",
    "Three-card, 6": "three-card six",
    "Three-card, 7": "three-card seven",
    "Three-card, 8": "three-card eight",
    "Three-card, 9 or 10": "three-card nine or ten",
    "Three-card, jack or worse": "three-card jack or worse",
    "Two-card, 4 or better": "two-card four or better",
    "Two-card, 5 to 7": "two-card five to seven",
    "Two-card, 8 or worse": "two-card eight or worse",
    "One-card": "any one-card",
}
_SELDOM = 0.002  # A kind of hand that is less of a range than this is left out.


@cache
def _kinds() -> dict[str, Bools]:
    return {name: Range(hands).includes[BEST_PLACE] for name, hands in _KINDS.items()}


def choice(name: str) -> Markup:
    """A choice's name, after a patch of its colour."""
    patch = tag("span", "■ ", style=f"color:{ACTION_COLOURS[name]}", aria_hidden="true")
    return tag("span", patch, sentence(name), style=UNBROKEN)


def _bar(parts: list[tuple[str, float]], longest: float) -> Markup:
    """Parts are a colour and a share of the range."""
    share = sum(part for _, part in parts)
    pieces = [
        tag("div", style=f"width:{0.72 * part / longest:.1%};height:13px;background-color:{colour}")
        for colour, part in parts
        if part / longest > 0.004
    ]
    figure = percent(share, 0) if share >= 0.005 else "<1%" if share >= _SELDOM else ""
    label = tag("span", figure, style=f"margin-left:4px;font-size:12px;{UNBROKEN}")
    return text(pieces, label, style="display:flex;align-items:center")


def two_ranges(line: Line) -> Content:
    """A bar for each kind of hand in each range. The actor's are divided among the choices."""
    own, other = line.ranges[line.actor], line.ranges[1 - line.actor]
    kinds = {n: kind for n, kind in _kinds().items() if (line.ranges @ kind).max() >= _SELDOM}
    longest = max(float((line.ranges @ kind).max()) for kind in kinds.values())
    colours, names = [ACTION_COLOURS[name] for name in line.names], by_position(2)
    cells: list[Content] = [
        text(),
        bold(names[line.actor], ", to act"),
        bold(names[1 - line.actor]),
    ]
    for name, kind in kinds.items():
        cells += [
            text(name),
            _bar([*zip(colours, line.mix @ (own * kind), strict=True)], longest),
            _bar([(tint("plain", 0.45), float(other @ kind))], longest),
        ]
    layout = (
        "display:grid;grid-template-columns:auto minmax(0,1.2fr) minmax(0,1fr);gap:2px 10px;"
        "align-items:center;font-size:13px"
    )
    return tag("div", cells, style=layout, role="group", aria_label="The two ranges")


def _played(often: float, value: float) -> Markup:
    times = bold(f"{often:.0%}") if often >= 0.005 else text("–", style="opacity:0.85")
    return stack(times, small(f"{round(value, 2) + 0:+.2f}"), gap=0)


def by_kind(line: Line) -> Content:
    """How often each kind of hand makes each choice, and what that choice wins for it."""
    rows = []
    for name, kind in _kinds().items():
        held = line.ranges[line.actor] * kind
        if held.sum() >= _SELDOM:
            often, values = np.array([line.mix, line.values]) @ (held / held.sum())
            rows.append([name, *map(_played, often, values)])
    return [
        small(
            "Under each share is what the choice wins from here on, in big bets. A fold is 0. "
            "A row is an average of hands that may play differently, so look one up to be exact."
        ),
        table(["Hand", *map(sentence, line.names)], rows, "What each kind of hand does"),
    ]


def one_hand(line: Line, view: View) -> Content:
    """The play of the view's own cards."""
    hand: Hand = view.hand
    bucket, value = bucket_of(hand), BADUGI_LOW.value(hand)
    rows = [
        [
            cards.with_cards(sentence(in_words(action, view))),
            f"{often:.0%}",
            f"{round(float(wins), 2) + 0:+.2f}",
        ]
        for action, often, wins in zip(
            actions_at(view), line.mix[:, bucket], line.values[:, bucket], strict=True
        )
    ]
    stranger = "The solution hardly ever gets here with such a hand, so trust its play of it less."
    return [
        row(
            cards.hand(hand, "small", dead=value.dead), bold(cards.with_cards(sentence(str(value))))
        ),
        table(["Choice", "Played", "Big bets from here"], rows, "The play of this hand"),
        small(stranger) if line.ranges[line.actor, bucket] < 1e-5 else None,
    ]
