"""Cards and hands, and reading them as people type them."""

from .hand import DECK, UNKNOWN, Card, Hand, HandLike, clash, refuse_repeats
from .reading import RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS

__all__ = [
    "DECK",
    "RANKS",
    "RANK_NAMES",
    "SUITS",
    "SUIT_NAMES",
    "SUIT_SYMBOLS",
    "UNKNOWN",
    "Card",
    "Hand",
    "HandLike",
    "clash",
    "refuse_repeats",
]
