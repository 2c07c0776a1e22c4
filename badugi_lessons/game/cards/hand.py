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
    rank: int  # Ace 1 to king 13; 0 for a card that is face down.
    suit: str
    index: int  # Its place in DECK.
    text: str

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
        """The card as it is printed in a sentence."""
        return self.text[0].replace("T", "10") + SUIT_SYMBOLS.get(self.suit, "?")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Card({self.text!r})"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.text,)


def _make(text: str, index: int) -> Card:
    card = object.__new__(Card)
    fields = {"text": text, "index": index, "rank": RANKS.find(text[0]) + 1, "suit": text[1]}
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


DECK = tuple(_make(RANKS[index // 4] + SUITS[index % 4], index) for index in range(52))
UNKNOWN = _make("??", 52)  # A card that is face down, or that a hand history does not reveal.
_BY_TEXT = {card.text: card for card in (*DECK, UNKNOWN)}


class Hand(tuple[Card, ...], Drawable, drawn_in="course.render.cards"):
    """Any number of different cards. They keep their order, but order does not affect `==`.

    >>> Hand("A♠, 2♥, three of diamonds") == Hand("3d2hAs")
    True
    """

    __slots__ = ()

    def __new__(cls, cards: HandLike = ()) -> Self:
        if isinstance(cards, str):
            found = _read(cards)
        elif isinstance(cards, cls):
            return cards
        elif isinstance(cards, Card):
            found = [cards]
        elif isinstance(cards, Iterable) and not isinstance(cards, bytes):
            found = [card if isinstance(card, Card) else Card(card) for card in cards]
        else:
            raise BadugiError(f"{cards!r:.40} is not cards. Write them as text: 'As 2h 3d Kd'.")
        if len(set(found)) < len(found):
            refuse_repeats(found)
        return tuple.__new__(cls, found)

    def without(self, cards: HandLike) -> Hand:
        """The cards of this hand that are not among `cards`."""
        gone = Hand(cards)
        return Hand([card for card in self if card not in gone])

    @property
    def label(self) -> str:
        """The cards as they are printed in a sentence."""
        return " ".join(card.label for card in self)

    def __str__(self) -> str:
        return " ".join(card.text for card in self)

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._sorted() == other._sorted()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._sorted())

    def _sorted(self) -> tuple[int, ...]:
        return tuple(sorted(card.index for card in self))


HandLike: TypeAlias = str | Card | Iterable[Card | str]


def _read(text: str) -> list[Card]:
    try:  # Most text is four cards in the short form, which needs no parser.
        a, b, c, d = (text[:2], text[2:4], text[4:6], text[6:]) if len(text) == 8 else text.split()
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


def clash(a: Card, b: Card) -> bool:
    """Whether two cards cannot both count.

    >>> clash(Card("3h"), Card("3s"))
    True
    """
    return a.rank == b.rank or a.suit == b.suit
