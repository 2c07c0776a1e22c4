"""A grid of what each hand does at one decision, by its top two cards."""

import numpy as np
from markupsafe import Markup

from badugi_lessons.study.odds import RANKS_AT, Floats, rank_label
from badugi_lessons.study.solver import BUCKET_OF, LineOfPlay

from .markup import Content, small, stack, tag
from .odds_strategy import ACTION_COLOURS

_RANKS = range(1, 14)
_MIN_SHARE = 2e-5  # A hand that is less of the range than this is shown as a dot.
_MIN_MIXED = 0.15  # A second choice that is made this often is shown too.
_LETTERS = {
    "fold": "F",
    "check": "X",
    "call": "C",
    "bet": "B",
    "raise": "R",
    "stand pat": "P",
    "draw one": "1",
    "draw two": "2",
    "draw three": "3",
}
_TABLE_STYLE = (
    "border-collapse:separate;border-spacing:1px;table-layout:fixed;width:100%;max-width:460px;"
    "margin:0;font-size:12px;line-height:20px;text-align:center"
)
_CELL_STYLE = "padding:0;text-align:center"


def hand_grid(line: LineOfPlay, size: int) -> Content:
    """Draw what the actor does with the hands that have `size` counting cards.

    A row is a top card, and a column is the card under it, so smooth hands are on the left.
    """
    chances = line.range_by_place(line.actor)
    choosers: dict[tuple[int, int], Floats] = {}
    for place, ranks in enumerate(RANKS_AT):
        if len(ranks) == size:
            choices = chances[place] * line.mix[:, BUCKET_OF[place]]
            choosers[ranks[0], ranks[1]] = choosers.get((ranks[0], ranks[1]), 0) + choices

    seconds = _RANKS[size - 2 : -1]
    rows = [tag("tr", tag("td", style=_CELL_STYLE), [_heading(rank, "col") for rank in seconds])]
    for top in _RANKS[size - 1 :]:
        cells = [_cell(line, choosers[top, second]) for second in seconds if second < top]
        rows.append(tag("tr", _heading(top, "row"), cells, style="background:none"))
    key = ", ".join(f"{_LETTERS[name]} is {name}" for name in line.choice_names)
    return stack(
        small("Each row is a top card, and each column the card under it. Smooth is on the left."),
        tag("table", rows, style=_TABLE_STYLE, aria_label="The play by the top two cards"),
        small(f"{key}. Two letters are a mix. A dot is a hand that hardly ever gets here."),
        gap=6,
    )


def _heading(rank: int, scope: str) -> Markup:
    return tag("th", rank_label(rank), scope=scope, style=_CELL_STYLE)


def _cell(line: LineOfPlay, choosers: Floats) -> Markup:
    """Draw one box, given the share of the whole range that makes each choice with its hands."""
    if choosers.sum() < _MIN_SHARE:
        return tag("td", "·", style=_CELL_STYLE)
    usual, *others = np.argsort(-choosers, kind="stable")
    names = [line.choice_names[usual]]
    if others and choosers[others[0]] >= _MIN_MIXED * choosers.sum():
        names.append(line.choice_names[others[0]])
    opacity = "66" if len(names) == 1 else "33"
    style = f"{_CELL_STYLE};background-color:{ACTION_COLOURS[names[0]]}{opacity}"
    return tag("td", "".join(_LETTERS[name] for name in names), style=style)
