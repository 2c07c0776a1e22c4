"""Works out which option a key means, when it may be a letter, a number or the option's text."""

import re
from collections.abc import Sequence

from badugi_lessons._util import join_words

from ..bank import OPTION_LETTERS
from .found import Unusable

LETTER = "a letter"
NUMBER = "an option's number"
TEXT = "an option's text"

_LABEL = re.compile(r"(?i)(?:(?:option|answer|choice) ?)?\(?(?:([A-H])|([1-8])(?:\.0)?)[.)]?")
_LETTER_AND_TEXT = re.compile(r"(?i)\(?([A-H])[.):] ?(.+)")
_SEVERAL = re.compile(r"(?i)[A-H1-8](?:(?: ?[,;&/+] ?| and | )[A-H1-8])++|(?-i:[A-H]{2,4})")


def readings_of(key: str, options: Sequence[str]) -> dict[str, int]:
    """Return the position of the option that the key names, for each way in which it names one.

    An empty option keeps its letter and its number, but cannot be the key.

    >>> readings_of("3", ["1", "3", "5"])
    {"an option's number": 2, "an option's text": 1}
    """
    key = " ".join(key.split())
    texts = [" ".join(option.split()) for option in options]
    readings: dict[str, int | None] = {}
    if label := _LABEL.fullmatch(key):
        if label[1]:
            readings[LETTER] = OPTION_LETTERS.index(label[1].upper())
        else:
            readings[NUMBER] = int(label[2]) - 1
    elif both := _LETTER_AND_TEXT.fullmatch(key):
        position = OPTION_LETTERS.index(both[1].upper())
        if _position_of(both[2], texts) == position:
            readings[LETTER] = position
    readings[TEXT] = _position_of(key, texts)
    return {
        way: position
        for way, position in readings.items()
        if position is not None and position < len(texts) and texts[position]
    }


def _position_of(key: str, texts: list[str]) -> int | None:
    """Return which option has this text. Capitals matter only if they tell two options apart."""
    if key in texts:
        return texts.index(key)
    folded = [text.casefold() for text in texts]
    return folded.index(key.casefold()) if folded.count(key.casefold()) == 1 else None


def key_position(key: str, options: Sequence[str], usual_way: str = "") -> int:
    """Return the position of the right option, or raise `Unusable` rather than guess.

    `usual_way` is how the file is known to give its keys. It settles a key with two meanings.
    """
    key = " ".join(key.split())
    if not key:
        raise Unusable("It does not say which option is right.")
    readings = readings_of(key, options)
    if usual_way in readings:
        return readings[usual_way]
    positions = set(readings.values())
    if len(positions) == 1:
        return positions.pop()
    if positions:
        meanings = [f"{way} (option {OPTION_LETTERS[at]})" for way, at in readings.items()]
        raise Unusable(
            f"Its key “{key:.40}” could be {join_words(meanings, 'or')}. "
            "Write the key as in “Option B”."
        )
    if _SEVERAL.fullmatch(key):
        raise Unusable(f"Its key “{key:.40}” names several options, and a learner can choose one.")
    raise Unusable(f"Its key “{key:.40}” is not the letter, number or text of any of its options.")
