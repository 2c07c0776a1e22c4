"""Small pieces of English."""

from collections.abc import Iterable

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "card"), count(1200, "chip")
    ('1 card', '1,200 chips')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed(["fold", "call", "raise"], "or")
    'fold, call or raise'
    """
    *rest, final = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def sentence(text: str) -> str:
    """The text with a capital first letter, and every other letter left alone."""
    return text[:1].upper() + text[1:]
