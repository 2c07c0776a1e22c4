"""Cards and hands, and reading them as people type them."""

from .hand import DECK, UNKNOWN, Card, Hand, HandLike, clash, refuse_repeats
from .in_text import BRACKETED_CARDS, CARD_PATTERN, bracketed, cards_in, with_suit_symbols
from .parsing import RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS
