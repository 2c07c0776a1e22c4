"""A range: all the hands that a player might hold, written as players say it."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from badugi_lessons._util import BadugiError, Drawable
from badugi_lessons.game.cards import RANK_NAMES, RANKS, Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW, Value, badugi_name

from .lookup_tables import RANKS_AT, WORST, Bools, every_hand

LONGEST_TEXT = 2000
EXAMPLES = "'any badugi', 'nine badugi or better' or 'three-card 7-5 or better'"

_SIZE_WORDS = {
    r"(?:three|3)[ -]?cards?(?: badugis?)?|tris?": 3,
    r"(?:two|2)[ -]?cards?(?: badugis?)?": 2,
    r"(?:one|1)[ -]?cards?(?: badugis?)?": 1,
    r"(?:four|4)[ -]?cards?|badugis?": 4,
}
_RANK_WORDS = {
    name + plural: rank
    for rank, name in [*enumerate(RANK_NAMES, start=1), (2, "deuce"), (3, "trey")]
    for plural in ("", "s", "es")
}
_RANK_LIST = re.compile(r"(?:10|[a2-9tjqk])+x*")
_TWO_LOWEST = "two lowest cards "
_FILLER = {"an", "any", "all", "every", "random", "high", "low", "hand", "hands"}
_ANYTHING = re.compile(r"(an? )?(any|all|every|random)( hands?| cards|thing)?|any (four|4) cards")
_BETWEEN_PARTS = re.compile(r"[,;]|\b(?:or|and)\b(?! (?:better|worse))")
_SOUNDS_LIKE_A_RANGE = re.compile(r"badug|card\b|\b(tri|any|random|better|worse|to)\b|\+\s*$", re.I)


def name_at(place: int) -> str:
    """
    >>> name_at(1), name_at(716)
    ('badugi 4-3-2-A', 'three-card 3-2-A')
    """
    return badugi_name(RANKS_AT[place])


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Range(Drawable, drawn_in="course.render.odds"):
    """Hands named by their values. Commas join parts.

    "Or better" stays within one size of hand: "three-card seven or better" has no badugis in it,
    since its owner is drawing. Add them with a comma. "Two lowest cards 3-A or better" is those
    two-card hands, and the three-card hands that have them under their top card.

    >>> hands = Range("five badugi or better, three-card 3-2-A")
    >>> hands.count, "As 2h 3d Kd" in hands
    (1020, True)
    """

    text: str
    places: frozenset[int]

    def __init__(self, text: str | Range | Value) -> None:
        if isinstance(text, Range | Value):
            text = str(text)
        if not isinstance(text, str):
            raise BadugiError(f"{text!r:.40} is not a range. Write it as text: {EXAMPLES}.")
        if len(text) > LONGEST_TEXT:
            raise BadugiError(f"That is too long for a range: the limit is {LONGEST_TEXT} letters.")
        object.__setattr__(self, "text", " ".join(text.split()))
        object.__setattr__(self, "places", _read(self.text))

    @property
    def includes(self) -> Bools:
        """True at each place that is in the range."""
        table = np.zeros(WORST + 1, bool)
        table[list(self.places)] = True
        return table

    @property
    def count(self) -> int:
        """How many of the 270,725 hands are in the range."""
        return int(self.includes[every_hand().place].sum())

    @property
    def share(self) -> Fraction:
        """The chance of being dealt a hand in the range."""
        return Fraction(self.count, len(every_hand().place))

    @property
    def spans(self) -> list[str]:
        """The range spelt out, from the best to the worst value of each unbroken run."""
        runs: list[list[int]] = []
        for place in sorted(self.places):
            if runs and runs[-1][-1] == place - 1:
                runs[-1].append(place)
            else:
                runs.append([place])
        return [" to ".join(map(name_at, sorted({run[0], run[-1]}))) for run in runs]

    def __contains__(self, hand: HandLike | Value) -> bool:
        value = hand if isinstance(hand, Value) else BADUGI_LOW.value(known(hand, "A hand", 1))
        return value.place in self.places

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self.places == other.places

    def __hash__(self) -> int:
        return hash(self.places)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Range({self.text!r})"


def known(cards: HandLike, what: str, least: int = 0, most: int = 4) -> Hand:
    """`cards` as a hand with a sensible number of cards, all of them face up."""
    hand = Hand(cards)
    if not least <= len(hand) <= most:
        span = most if least == most else f"{least} to {most}"
        raise BadugiError(f"{what} needs {span} cards, but '{hand}' is {len(hand)}.")
    if not all(card.rank for card in hand):
        raise BadugiError(f"'{hand}' has an unknown card. Name it, or leave it out.")
    return hand


def hand_or_range(given: HandLike | Range | Value) -> Hand | Range:
    """Whichever was meant."""
    if isinstance(given, Range | Value):
        return Range(given)
    try:
        return Hand(given)
    except BadugiError as not_cards:
        if not isinstance(given, str):
            raise
        try:
            return Range(given)
        except BadugiError:
            if _SOUNDS_LIKE_A_RANGE.search(given[:LONGEST_TEXT]):
                raise
            raise BadugiError(f"{not_cards} Or give a range, such as 'any badugi'.") from None


def as_range(given: HandLike | Range | Value) -> Range:
    """A range. A hand stands for its own value."""
    found = hand_or_range(given)
    if isinstance(found, Range):
        return found
    return Range(BADUGI_LOW.value(known(found, "A hand", 1)) if found else "")


@lru_cache(maxsize=256)
def _read(text: str) -> frozenset[int]:
    plain = unicodedata.normalize("NFKC", text).lower()
    plain = re.sub("[‐-―−]", "-", plain).replace("+", " or better,")
    plain = " ".join(re.sub("['\"‘’“”.()\u200b\ufeff]", " ", plain).split())
    parts = [part.strip() for part in _BETWEEN_PARTS.split(plain) if part.strip()]
    if not parts:
        raise BadugiError(f"The range is empty. Name some hands, such as {EXAMPLES}.")
    sizes = [_size(part)[0] for part in parts]
    places: set[int] = set()
    for at, part in enumerate(parts):
        # A part with no size borrows one: "two-card 2-A, 3-A", "ten or jack badugi".
        size = next(filter(None, [*sizes[at::-1], *sizes[at:]]), 4)
        if part.startswith(_TWO_LOWEST):
            pairs = {RANKS_AT[at] for at in _read_part(part.removeprefix(_TWO_LOWEST), 2)}
            places.update(
                at for at, has in enumerate(RANKS_AT) if len(has) < 4 and has[-2:] in pairs
            )
        else:
            places.update(_read_part(part, size))
    return frozenset(places)


def _size(part: str) -> tuple[int | None, str]:
    """How many cards count in the hands that a part names, and the rest of its words."""
    found = set()
    for words, size in _SIZE_WORDS.items():
        part, times = re.subn(rf"\b(?:{words})\b", " ", part)
        found |= {size} if times else set()
    return (found.pop() if len(found) == 1 else 0 if found else None), part


def _read_part(part: str, borrowed: int) -> range:
    if _ANYTHING.fullmatch(part):
        return range(1, WORST + 1)
    size, rest = _size(part)
    if size == 0:
        raise BadugiError(f"'{part:.60}' names two sizes of hand. Put a comma between them.")
    rest, better = re.subn(r"\b(?:or|and) better\b", " ", rest)
    rest, worse = re.subn(r"\b(?:or|and) worse\b", " ", rest)
    ends = [end.split() for end in re.split(r"\bto\b", rest)]
    ends = [[word for word in end if word not in _FILLER] for end in ends]
    if part.startswith("a ") and len(ends[0]) <= 2:  # Not an ace, as it is in "A 4 6 7".
        del ends[0][0]
    if not size and not any(ends):
        raise BadugiError(f"'{part:.60}' names no hands. Write it like {EXAMPLES}.")
    size = size or borrowed
    whole = _starting_with([], size)
    named = []
    for end in ends:
        ranks = _ranks("-".join(end), part)
        found = _starting_with(ranks, size)
        if not found or (not ranks and (len(ends) > 1 or (size == 4 and worse))):
            best, worst = name_at(whole[0]), name_at(whole[-1])
            raise BadugiError(
                f"'{part:.60}' is empty: there is no such hand. Hands of that size go from "
                f"{best} to {worst}, with no rank twice."
            )
        named += found
    return range(whole[0] if better else min(named), (whole[-1] if worse else max(named)) + 1)


def _ranks(words: str, part: str) -> list[int]:
    """The ranks in some words that are joined by hyphens, top card first."""
    ranks: list[int] = []
    for word in words.split("-"):
        if word in _RANK_WORDS:
            ranks.append(_RANK_WORDS[word])
        elif _RANK_LIST.fullmatch(word):
            letters = word.rstrip("x").replace("10", "t").upper()
            ranks += [RANKS.index(letter) + 1 for letter in letters]
        elif word not in _FILLER and (word.strip("x") or (words and not ranks)):
            raise BadugiError(
                f"'{word:.20}' in '{part:.60}' is not a word of a range. Write it like {EXAMPLES}."
            )
    return sorted(ranks, reverse=True)


def _starting_with(ranks: list[int], size: int) -> list[int]:
    start = tuple(ranks)
    return [
        place
        for place, value in enumerate(RANKS_AT)
        if len(value) == size and value[: len(start)] == start
    ]
