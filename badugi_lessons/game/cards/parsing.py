"""Reads cards as people type them."""

import re
import unicodedata

from badugi_lessons._util import BadugiError

RANKS = "A23456789TJQK"
SUITS = "cdhs"
RANK_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven",
    "eight", "nine", "ten", "jack", "queen", "king",
)  # fmt: skip
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
SUIT_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
MAX_TEXT_LENGTH = 2000  # This leaves room for all 52 cards in words.

# Every way to write a rank, in lower case. Words come first, so that "ace" is not read as "a".
_RANK_BY_SPELLING = {
    **dict(zip(RANK_NAMES, RANKS, strict=True)),
    "deuce": "2",
    "trey": "3",
    "10": "T",
    **{rank.lower(): rank for rank in RANKS},
}
_INVISIBLE_CHARACTERS = "\ufe0e\ufe0f\u200b\u200d\u2060\ufeff"  # Pasted emoji often carry these.
_SYMBOLS_TO_LETTERS = str.maketrans("♣♧♦♢◆♥♡❤♠♤", "ccdddhhhss", _INVISIBLE_CHARACTERS)

_SUIT_THEN_RANK = re.compile(r"([♣♧♦♢♥♡❤♠♤])\W*(10|\w)")
_SEPARATORS = re.compile(r"(?:[\s,;:.&+/|_()\[\]{}<>'\"`‘’“”·•、\-‐-―−]|\band\b)*")
_RANK = re.compile("|".join(_RANK_BY_SPELLING))
# A one-letter suit may run straight into the next card ("asks"), but not into any other word.
_SUIT = re.compile(
    r"[\s_\-‐-―]*(?:of[\s_\-]*)?(clubs?|diamonds?|hearts?|spades?|[cdhs](?![b-il-pr-su-z]))"
)
_WORD = re.compile(r"[^\s,;]{1,20}")


def read_cards(text: str) -> list[str]:
    """Return the cards in a text, each in its short form.

    >>> read_cards("ace of spades, 10♥️ [kd-2C]")
    ['As', 'Th', 'Kd', '2c']
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise BadugiError(
            f"That is too long to be cards: the limit is {MAX_TEXT_LENGTH} characters."
        )
    text = _normalise(text)
    cards = []
    position = _skip_separators(text, 0)
    while position < len(text):
        card, end = _read_card(text, position)
        cards.append(card)
        position = _skip_separators(text, end)
    return cards


def _read_card(text: str, position: int) -> tuple[str, int]:
    """Return the card that starts at a position in the text, and the position at which it ends."""
    if text.startswith("??", position):
        return "??", position + 2
    rank = _RANK.match(text, position)
    if not rank:
        raise BadugiError(
            f"'{_word_at(text, position)}' has an unknown rank. "
            "A card starts with A, 2 to 10, T, J, Q or K, as in As or 10h."
        )
    suit = _SUIT.match(text, rank.end())
    if not suit:
        raise BadugiError(_describe_bad_suit(_word_at(text, position), rank[0]))
    suit_letter = suit[1][0]
    return _RANK_BY_SPELLING[rank[0]] + suit_letter, suit.end()


def _normalise(text: str) -> str:
    """Return the text in lower case, with each suit symbol turned into a letter after its rank."""
    if not text.isascii():
        text = "".join(map(_spell_out_card_character, unicodedata.normalize("NFKC", text)))
        if _SUIT_THEN_RANK.match(text, _skip_separators(text, 0)):
            text = _SUIT_THEN_RANK.sub(r"\2\1 ", text)
    return text.translate(_SYMBOLS_TO_LETTERS).lower()


def _spell_out_card_character(character: str) -> str:
    """Turn one of Unicode's playing cards, such as 🂡, into words. Leave other characters alone."""
    name = unicodedata.name(character, "")
    if name.startswith("PLAYING CARD "):
        return f" {name.removeprefix('PLAYING CARD ')} "
    return character


def _skip_separators(text: str, position: int) -> int:
    separators = _SEPARATORS.match(text, position)
    return separators.end() if separators else position


def _word_at(text: str, position: int) -> str:
    word = _WORD.match(text, position)
    return word[0] if word else text[position]


def _describe_bad_suit(word: str, typed_rank: str) -> str:
    """Return the message for a word that starts with a rank, but has a wrong suit or none."""
    rank = _RANK_BY_SPELLING[typed_rank]
    hint = f"A suit is c, d, h or s (clubs, diamonds, hearts, spades), as in {rank}s."
    after_rank = word[len(typed_rank) :]
    if after_rank[:1].isalpha() and not _RANK.match(after_rank):
        return f"'{word}' has an unknown suit. {hint}"
    return f"The {RANK_NAMES[RANKS.index(rank)]} ('{typed_rank.upper()}') has no suit. {hint}"
