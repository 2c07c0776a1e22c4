"""Colours and styles that many pictures share. They are all inline: see `markup`."""

from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["plain", "good", "bad", "warn", "info"]

# Green is right, red is wrong, gold asks for attention, blue informs.
COLOURS: dict[Tone, str] = {
    "plain": "128,134,140",
    "good": "34,150,90",
    "bad": "218,62,62",
    "warn": "226,164,24",
    "info": "52,128,220",
}
GOLD = "#f2c14e"
BORDER = "1px solid rgba(128,134,140,0.4)"

SPREAD_OUT = "justify-content:space-between"  # Pushes a row's pieces to its two ends.
ALIGN_RIGHT = "margin-left:auto"
WRAP = "overflow-wrap:anywhere"  # For a user's text, which may have no spaces in it.
NO_WRAP = "white-space:nowrap"
TOP_BORDER = f"border-top:{BORDER};padding-top:8px"


def tint(tone: Tone, strength: float = 0.14) -> str:
    """Return a tone's colour, see-through enough to suit the light and the dark theme."""
    return f"rgba({COLOURS[tone]},{strength})"


def left_border(tone: Tone) -> str:
    """Return the style of a coloured line down the left side."""
    return f"border-left:4px solid {tint(tone, 1)};padding-left:10px"
