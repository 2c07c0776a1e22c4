"""Cards and hands, and reading them as people type them."""

from .hand import (
    DECK as DECK,
    UNKNOWN as UNKNOWN,
    Card as Card,
    Hand as Hand,
    HandLike as HandLike,
    clash as clash,
    refuse_repeats as refuse_repeats,
)
from .reading import (
    RANK_NAMES as RANK_NAMES,
    RANKS as RANKS,
    SUIT_NAMES as SUIT_NAMES,
    SUIT_SYMBOLS as SUIT_SYMBOLS,
    SUITS as SUITS,
)
