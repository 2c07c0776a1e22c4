"""A card, and a hand of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self, TypeAlias

from badugi_lessons._util import BadugiError, Drawable

from .parsing import RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS, read_cards


class Card(Drawable, drawn_in="course.render.cards"):
    """One of the 52 cards. Each exists once, so equal cards are the same object.

    >>> card = Card("ten of hearts")
    >>> str(card), card.rank, card.suit, card.label
    ('Th', 10, 'h', '10♥')
    """

    __slots__ = ("index", "rank", "suit", "text")
    rank: int  # From 1 for an ace to 13 for a king, or 0 for a card that is face down.
    suit: str  # "c", "d", "h" or "s".
    index: int  # Its position in DECK.
    text: str  # Its short form, such as "Th".

    def __new__(cls, card: str | Card) -> Card:
        cards = Hand([card] if isinstance(card, Card) else card)
        if len(cards) != 1:
            raise BadugiError(f"A Card is one card, but '{cards}' is {len(cards)}. Use Hand.")
        return cards[0]

    @property
    def name(self) -> str:
        """The card in words, as a screen reader should say it."""
        if self is UNKNOWN:
            return "face-down card"
        return f"{RANK_NAMES[self.rank - 1]} of {SUIT_NAMES[self.suit]}"

    @property
    def label(self) -> str:
        """The card as it is printed in a sentence, such as "10♥"."""
        return self.text[0].replace("T", "10") + SUIT_SYMBOLS.get(self.suit, "?")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Card({self.text!r})"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        """Make `copy` and `pickle` give back the one existing card."""
        return Card, (self.text,)


def _create_card(text: str, index: int) -> Card:
    """Create a card. `Card(text)` only looks up one that was created here."""
    card = object.__new__(Card)
    fields = {"text": text, "index": index, "rank": RANKS.find(text[0]) + 1, "suit": text[1]}
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


# The deck is in order of rank and then suit: Ac, Ad, Ah, As, 2c and so on up to Ks.
DECK = tuple(_create_card(RANKS[index // 4] + SUITS[index % 4], index) for index in range(52))
# This stands for a card that is face down, or that a hand history does not reveal.
UNKNOWN = _create_card("??", 52)
_BY_TEXT = {card.text: card for card in (*DECK, UNKNOWN)}


class Hand(tuple[Card, ...], Drawable, drawn_in="course.render.cards"):
    """Any number of different cards. They keep their order, but order does not affect `==`.

    >>> Hand("A♠, 2♥, three of diamonds") == Hand("3d2hAs")
    True
    """

    __slots__ = ()

    def __new__(cls, cards: HandLike = ()) -> Self:
        if isinstance(cards, str):
            card_list = _parse(cards)
        elif isinstance(cards, cls):
            return cards
        elif isinstance(cards, Card):
            card_list = [cards]
        elif isinstance(cards, Iterable) and not isinstance(cards, bytes):
            card_list = [card if isinstance(card, Card) else Card(card) for card in cards]
        else:
            raise BadugiError(f"{cards!r:.40} is not cards. Write them as text: 'As 2h 3d Kd'.")
        if len(set(card_list)) < len(card_list):
            refuse_repeats(card_list)
        return tuple.__new__(cls, card_list)

    def without(self, cards: HandLike) -> Hand:
        """Return the cards of this hand that are not among `cards`."""
        removed = Hand(cards)
        return Hand([card for card in self if card not in removed])

    @property
    def label(self) -> str:
        """The cards as they are printed in a sentence."""
        return " ".join(card.label for card in self)

    def __str__(self) -> str:
        return " ".join(card.text for card in self)

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._sorted_indexes() == other._sorted_indexes()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._sorted_indexes())

    def _sorted_indexes(self) -> tuple[int, ...]:
        return tuple(sorted(card.index for card in self))


# Anything that `Hand` accepts.
HandLike: TypeAlias = str | Card | Iterable[Card | str]


def _parse(text: str) -> list[Card]:
    """Return the cards in a text."""
    # Most text is four cards such as "As2h3dKd" or "As 2h 3d Kd", which are quicker to look up.
    try:
        if len(text) == 8:
            a, b, c, d = text[:2], text[2:4], text[4:6], text[6:]
        else:
            a, b, c, d = text.split()
        return [_BY_TEXT[a], _BY_TEXT[b], _BY_TEXT[c], _BY_TEXT[d]]
    except (KeyError, ValueError):
        pass
    return [_BY_TEXT[word] for word in read_cards(text)]


def refuse_repeats(cards: Iterable[Card]) -> None:
    """Raise an error that names the first card to appear twice, if one does."""
    seen = set()
    for card in cards:
        if card in seen and card is not UNKNOWN:
            raise BadugiError(
                f"The {card.name} ({card}) appears twice, but a deck has only one of each card."
            )
        seen.add(card)


def clash(first: Card, second: Card) -> bool:
    """Return whether two cards share a rank or a suit, so that they cannot both count.

    >>> clash(Card("3h"), Card("3s"))
    True
    """
    return first.rank == second.rank or first.suit == second.suit
