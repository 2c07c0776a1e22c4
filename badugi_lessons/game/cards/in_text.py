"""Cards inside a sentence, where a question writes them in square brackets: `[As 2h]`."""

import re
from collections.abc import Iterable

from .hand import Card

CARD = "(?:10|[A2-9TJQK])[cdhs]"
BRACKETED = re.compile(rf"\[((?:{CARD} ?)+)\]")


def bracketed(cards: Iterable[Card]) -> str:
    return f"[{' '.join(card.text for card in cards)}]"


def cards_in(text: str) -> list[Card]:
    """Each card that is written as "As" or "A♠", even one that comes twice."""
    return [Card(name) for name in re.findall("(?:10|[A2-9TJQK])[cdhs♣♦♥♠]", text)]


def spelt(text: str) -> str:
    """A question's text for a place that cannot draw cards.

    >>> spelt("You hold [As Th].")
    'You hold A♠ 10♥.'
    """
    return BRACKETED.sub(lambda found: " ".join(c.label for c in cards_in(found[1])), text)
