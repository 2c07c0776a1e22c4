"""Cards inside a sentence, where a question writes them in square brackets: `[As 2h]`."""

import re
from collections.abc import Iterable

from .hand import Card

_RANK_PATTERN = "(?:10|[A2-9TJQK])"
CARD_PATTERN = f"{_RANK_PATTERN}[cdhs]"  # A regular expression for one card in its short form.
BRACKETED_CARDS = re.compile(
    rf"\[((?:{CARD_PATTERN} ?)+)\]"
)  # Group 1 is the text between the brackets.


def bracketed(cards: Iterable[Card]) -> str:
    """Return the cards as a question writes them.

    >>> bracketed([Card("As"), Card("2h")])
    '[As 2h]'
    """
    return f"[{' '.join(card.text for card in cards)}]"


def cards_in(text: str) -> list[Card]:
    """Return each card that the text writes as "As" or "A♠", including any repeats."""
    return [Card(word) for word in re.findall(f"{_RANK_PATTERN}[cdhs♣♦♥♠]", text)]


def with_suit_symbols(text: str) -> str:
    """Write a question's cards with suit symbols, for somewhere that cannot draw them.

    >>> with_suit_symbols("You hold [As Th].")
    'You hold A♠ 10♥.'
    """
    return BRACKETED_CARDS.sub(
        lambda match: " ".join(card.label for card in cards_in(match[1])), text
    )
