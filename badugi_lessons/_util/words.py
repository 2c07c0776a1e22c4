"""Helpers for writing English: numbers in words, plurals, lists and capitals."""

from collections.abc import Iterable

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def pluralise(number: int, noun: str) -> str:
    """Return the number and the noun, which is made plural unless the number is 1.

    >>> pluralise(1, "card"), pluralise(1200, "chip")
    ('1 card', '1,200 chips')
    """
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"


def join_words(items: Iterable[object], conjunction: str = "and") -> str:
    """Join the items with commas, and with the conjunction before the last one.

    >>> join_words(["fold", "call", "raise"], "or")
    'fold, call or raise'
    """
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def capitalise_first(text: str) -> str:
    """Return the text with a capital first letter, and every other letter left alone."""
    return text[:1].upper() + text[1:]
