"""The ways in which one name may be written."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def tidy(text: str) -> str:
    """The text on one line, with single spaces and nothing invisible."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(letter for letter in line if letter.isprintable()).strip()


def exact(name: str) -> tuple[str, ...]:
    """The words of a name, first name first, whatever their case and punctuation.

    >>> exact("O’BRIEN,  Zoë-Ann")
    ('zoë', 'ann', 'obrien')
    """
    last, _, first = wide(tidy(name)).casefold().partition(",")
    words = re.split(r"[\s,._()\"\-‐–]+", re.sub("['’‘`ʼʻ]", "", f"{first} {last}"))
    return tuple(filter(None, words)) or (name,)


@lru_cache(maxsize=10_000)
def plain(name: str) -> tuple[str, ...]:
    """The words of a name without their accents.

    >>> plain("Łukasz Müller")
    ('lukasz', 'muller')
    """
    apart = unicodedata.normalize("NFD", " ".join(exact(name)).translate(_PLAIN))
    return tuple(re.sub("[\u0300-\u036f]", "", apart).split())


def loose(name: str) -> set[str]:
    """Spellings that ignore accents, the spaces between words and the words' order."""
    spelt_out = " ".join(exact(name)).translate(_SPELT_OUT)
    both = (plain(name), plain(spelt_out))
    return {form for words in both for form in ("".join(words), "".join(sorted(words)))}


def wide(text: str) -> str:
    """The text with full-width and no-break characters as their usual selves."""
    return unicodedata.normalize("NFKC", text)


def unwrapped(cell: str) -> str:
    """The cell, tidied. Canvas writes text that starts with "=" as ="…"."""
    return re.sub(r'^="(.*)"$', r"\1", tidy(cell))
