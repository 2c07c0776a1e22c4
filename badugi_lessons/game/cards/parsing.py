"""Reads cards as people type them."""

import re
import unicodedata

from badugi_lessons._util import BadugiError

RANKS = "A23456789TJQK"
SUITS = "cdhs"
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
SUIT_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
LONGEST_TEXT = 2000  # Room for all 52 cards in words.

_RANK_OF = {
    **dict(zip(RANK_NAMES, RANKS, strict=True)),
    **{"deuce": "2", "trey": "3", "10": "T"},
    **{rank.lower(): rank for rank in RANKS},
}
_SYMBOLS = str.maketrans("♣♧♦♢◆♥♡❤♠♤", "ccdddhhhss", "\ufe0e\ufe0f\u200b\u200d\u2060\ufeff")
_SUIT_FIRST = re.compile(r"([♣♧♦♢♥♡❤♠♤])\W*(10|\w)")
_GAP = re.compile(r"(?:[\s,;:.&+/|_()\[\]{}<>'\"`‘’“”·•、\-‐-―−]|\band\b)*")
_RANK = re.compile("|".join(_RANK_OF))
# A one-letter suit may run straight into the next card ("asks"), but not into any other word.
_SUIT = re.compile(
    r"[\s_\-‐-―]*(?:of[\s_\-]*)?(clubs?|diamonds?|hearts?|spades?|[cdhs](?![b-il-pr-su-z]))"
)
_WORD = re.compile(r"[^\s,;]{1,20}")


def read_cards(text: str) -> list[str]:
    """The cards in a text, each in its short form.

    >>> read_cards("ace of spades, 10♥️ [kd-2C]")
    ['As', 'Th', 'Kd', '2c']
    """
    if len(text) > LONGEST_TEXT:
        raise BadugiError(f"That is too long to be cards: the limit is {LONGEST_TEXT} characters.")
    text = _plain(text)
    cards = []
    at = _skip_gap(text, 0)
    while at < len(text):
        if text.startswith("??", at):
            cards.append("??")
            at = _skip_gap(text, at + 2)
            continue
        rank = _RANK.match(text, at)
        suit = rank and _SUIT.match(text, rank.end())
        if not rank or not suit:
            raise BadugiError(_fault(text, at, rank))
        cards.append(_RANK_OF[rank[0]] + suit[1][0])
        at = _skip_gap(text, suit.end())
    return cards


def _plain(text: str) -> str:
    """Lower-case text with each suit symbol as a letter after its rank."""
    if not text.isascii():
        text = "".join(map(_spell_picture, unicodedata.normalize("NFKC", text)))
        if _SUIT_FIRST.match(text, _skip_gap(text, 0)):
            text = _SUIT_FIRST.sub(r"\2\1 ", text)
    return text.translate(_SYMBOLS).lower()


def _spell_picture(character: str) -> str:
    """Unicode has a character for each playing card, and its name says which."""
    name = unicodedata.name(character, "")
    return f" {name[13:]} " if name.startswith("PLAYING CARD ") else character


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _fault(text: str, at: int, rank: re.Match[str] | None) -> str:
    found = _WORD.match(text, at)
    word = found[0] if found else text[at]
    if rank is None:
        return (
            f"'{word}' has an unknown rank. A card starts with A, 2 to 10, T, J, Q or K, "
            "as in As or 10h."
        )
    letter = _RANK_OF[rank[0]]
    suits = f"A suit is c, d, h or s (clubs, diamonds, hearts, spades), as in {letter}s."
    rest = word[len(rank[0]) :]
    if rest[:1].isalpha() and not _RANK.match(rest):
        return f"'{word}' has an unknown suit. {suits}"
    return f"The {RANK_NAMES[RANKS.index(letter)]} ('{rank[0].upper()}') has no suit. {suits}"
