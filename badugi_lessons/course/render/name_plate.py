"""The box under a seat's cards at the table."""

from typing import NamedTuple

from markupsafe import Markup

from .cards import text_with_cards
from .markup import Content, row, stack, tag, text
from .styles import GOLD, WRAP

CENTRED_STYLE = "justify-content:center;row-gap:0;min-height:15px"
_DRAW_BOX_STYLE = "min-width:14px;height:13px;line-height:13px;border-radius:3px;font-weight:700;"


class NamePlate(NamedTuple):
    """What the table says about one player."""

    name: str
    remark: str  # A word beside the name, such as a bot's kind.
    chips: str
    value: str  # The name of their hand, if it can be seen.
    move: str  # What they last did, or that it is their turn.
    drew: tuple[int, ...]  # How many cards they took in each draw so far.
    draws: int  # How many draws the game has.
    is_near: bool
    is_to_act: bool
    is_live: bool

    def draw(self) -> Markup:
        remark = tag("span", f" {self.remark}", style="font-size:10px;font-weight:400")
        name_style = f"font-size:13px;min-width:0;{WRAP}"
        name = tag("b", self.name, remark if self.remark else None, style=name_style)
        name_and_chips = [name, text(self.chips)]
        value = tag("b", text_with_cards(self.value)) if self.value else None
        move = tag("i", self.move, style=f"color:{GOLD}" if self.is_to_act else None)
        value_and_move = [value, move if self.move else None]
        draws = _draw_boxes(self.drew, self.draws) if self.draws else None
        lines: list[Content] = [name_and_chips, value_and_move, draws]
        if self.is_near:
            lines = [[name_and_chips, draws], value_and_move]
        style = (
            "border-radius:9px;padding:1px 2px;background-color:#0c1014;"
            f"border:2px solid {GOLD if self.is_to_act else '#46525d'};"
        )
        if not self.is_live:
            style += "color:#9aa3ab;border-color:#29323a"
        rows = [row(line, gap=6, style=CENTRED_STYLE) for line in lines if line]
        return stack(rows, gap=0, style=style)


def _draw_boxes(cards_drawn: tuple[int, ...], draws: int) -> Markup:
    """Draw a box for each of the game's draws, with the number of cards taken in it so far."""
    filled_style = f"{_DRAW_BOX_STYLE}color:#16191d;background-color:#fff;"
    pat_style = f"{filled_style}font-size:10px;padding:0 1px"  # Three have to fit on a phone.
    boxes = [
        text(number, style=filled_style) if number else text("pat", style=pat_style)
        for number in cards_drawn
    ]
    empty_box = text(style=f"{_DRAW_BOX_STYLE}background-color:#29323a")
    boxes += [empty_box] * (draws - len(cards_drawn))
    numbers = ", ".join(map(str, cards_drawn)) or "no draw yet"
    label = f"Cards drawn: {numbers}"
    return row("Drew", boxes, gap=2, style="flex-wrap:nowrap", role="img", aria_label=label)
