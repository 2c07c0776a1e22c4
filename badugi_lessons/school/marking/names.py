"""Normalises a person's name, so that two ways of writing it can be compared."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
)
# How people write these letters on a keyboard that lacks them.
_TWO_LETTER_FORMS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_APOSTROPHE = re.compile("['’‘`ʼʻ]")
_WORD_BREAK = re.compile(r"[\s,._()\"\-‐–]+")
_ACCENT = re.compile("[\u0300-\u036f]")


def tidy(text: str) -> str:
    """Return the text on one line, with single spaces and nothing invisible."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(letter for letter in line if letter.isprintable()).strip()


def tidy_cell(cell: str) -> str:
    """Tidy a spreadsheet's cell, and remove the ="…" that Canvas puts around some text."""
    return re.sub(r'^="(.*)"$', r"\1", tidy(cell))


def standard_characters(text: str) -> str:
    """Replace full-width and no-break characters with the ordinary ones."""
    return unicodedata.normalize("NFKC", text)


def name_in_words(name: str) -> tuple[str, ...]:
    """Return the words of a name, first name first, without capitals or punctuation.

    >>> name_in_words("O’BRIEN,  Zoë-Ann")
    ('zoë', 'ann', 'obrien')
    """
    last, _, first = standard_characters(tidy(name)).casefold().partition(",")
    pieces = _WORD_BREAK.split(_APOSTROPHE.sub("", f"{first} {last}"))
    words = tuple(piece for piece in pieces if piece)
    return words or (name,)


@lru_cache(maxsize=10_000)
def unaccented_words(name: str) -> tuple[str, ...]:
    """Return the words of a name without their accents.

    >>> unaccented_words("Łukasz Müller")
    ('lukasz', 'muller')
    """
    text = " ".join(name_in_words(name)).translate(_PLAIN_LETTERS)
    return tuple(_ACCENT.sub("", unicodedata.normalize("NFD", text)).split())


def loose_spellings(name: str) -> set[str]:
    """Return spellings that ignore accents, the spaces between words and the words' order."""
    spelt_out = " ".join(name_in_words(name)).translate(_TWO_LETTER_FORMS)
    spellings = set()
    for words in (unaccented_words(name), unaccented_words(spelt_out)):
        spellings.add("".join(words))
        spellings.add("".join(sorted(words)))
    return spellings
