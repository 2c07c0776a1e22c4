"""Cards and hands, and reading them as people type them."""

from .hand import DECK, UNKNOWN, Card, Hand, HandLike, clash, refuse_repeats
from .in_text import BRACKETED, CARD, bracketed, cards_in, spelt
from .parsing import RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS
