"""Reads the text of a range, such as "nine badugi or better", as the places of its values."""

import re
import unicodedata
from functools import lru_cache

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import RANK_NAMES, RANKS
from badugi_lessons.game.ranking import badugi_name

from .lookup_tables import RANKS_AT, WORST_PLACE

EXAMPLES = "'any badugi', 'nine badugi or better' or 'three-card 7-5 or better'"

# The patterns are tried in this order, so that "three-card badugi" is not also read as a badugi.
_SIZE_PATTERNS = {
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
_RANK_LETTERS = re.compile(r"(?:10|[a2-9tjqk])+x*")  # An x stands for any lower card.
_TWO_LOWEST = "two lowest cards "
_FILLER_WORDS = {"an", "any", "all", "every", "random", "high", "low", "hand", "hands"}
_ANY_HAND = re.compile(r"(an? )?(any|all|every|random)( hands?| cards|thing)?|any (four|4) cards")
_PART_SEPARATOR = re.compile(r"[,;]|\b(?:or|and)\b(?! (?:better|worse))")
_DASH = re.compile("[‐-―−]")
_IGNORED_CHARACTER = re.compile("['\"‘’“”.()\u200b\ufeff]")


def name_at(place: int) -> str:
    """Return the name of the value at a place.

    >>> name_at(1), name_at(716)
    ('badugi 4-3-2-A', 'three-card 3-2-A')
    """
    return badugi_name(RANKS_AT[place])


def rank_label(rank: int) -> str:
    """Return a rank as it is printed on a card.

    >>> rank_label(1), rank_label(10)
    ('A', '10')
    """
    return RANKS[rank - 1].replace("T", "10")


@lru_cache(maxsize=256)
def parse_range(text: str) -> frozenset[int]:
    """Return the places of all the values that the text of a range names."""
    parts = _split_into_parts(text)
    if not parts:
        raise BadugiError(f"The range is empty. Name some hands, such as {EXAMPLES}.")
    places: set[int] = set()
    for part, size in zip(parts, _default_sizes(parts), strict=True):
        if part.startswith(_TWO_LOWEST):
            places.update(_parse_two_lowest(part.removeprefix(_TWO_LOWEST)))
        else:
            places.update(_parse_part(part, size))
    return frozenset(places)


def _split_into_parts(text: str) -> list[str]:
    """Put the text in plain lower case, and split it at each comma, "or" or "and"."""
    text = unicodedata.normalize("NFKC", text).lower()
    text = _DASH.sub("-", text).replace("+", " or better,")
    text = " ".join(_IGNORED_CHARACTER.sub(" ", text).split())
    return [part.strip() for part in _PART_SEPARATOR.split(text) if part.strip()]


def _default_sizes(parts: list[str]) -> list[int]:
    """Return the size of hand that each part means.

    A part that names no size takes the last one before it, as in "two-card 2-A, 3-A". Failing
    that, it takes the first one after it, as in "ten or jack badugi", or else it means a badugi.
    """
    named_sizes = []
    for part in parts:
        sizes, _ = _extract_sizes(part)
        named_sizes.append(sizes.pop() if len(sizes) == 1 else None)

    current = next((size for size in named_sizes if size), 4)
    defaults = []
    for size in named_sizes:
        if size:
            current = size
        defaults.append(current)
    return defaults


def _extract_sizes(part: str) -> tuple[set[int], str]:
    """Return the sizes of hand that a part names, and the rest of its words."""
    sizes = set()
    for pattern, size in _SIZE_PATTERNS.items():
        part, matches = re.subn(rf"\b(?:{pattern})\b", " ", part)
        if matches:
            sizes.add(size)
    return sizes, part


def _parse_two_lowest(part: str) -> list[int]:
    """Return the places of some two-card hands, and of the three-card hands built on them."""
    pairs = {RANKS_AT[place] for place in _parse_part(part, default_size=2)}
    return [place for place, ranks in enumerate(RANKS_AT) if len(ranks) < 4 and ranks[-2:] in pairs]


def _parse_part(part: str, default_size: int) -> range:
    """Return the places that one part names. They are always an unbroken run."""
    if _ANY_HAND.fullmatch(part):
        return range(1, WORST_PLACE + 1)
    sizes, rest = _extract_sizes(part)
    if len(sizes) > 1:
        raise BadugiError(f"'{part:.60}' names two sizes of hand. Put a comma between them.")
    rest, or_better = re.subn(r"\b(?:or|and) better\b", " ", rest)
    rest, or_worse = re.subn(r"\b(?:or|and) worse\b", " ", rest)
    ends = _split_into_ends(rest, starts_with_a=part.startswith("a "))
    if not sizes and not any(ends):
        raise BadugiError(f"'{part:.60}' names no hands. Write it like {EXAMPLES}.")

    size = sizes.pop() if sizes else default_size
    # "Any badugi" needs no rank, but neither "nine to badugi" nor "badugi or worse" makes sense.
    needs_rank = len(ends) > 1 or (size == 4 and or_worse > 0)
    named_places = []
    for words in ends:
        named_places += _parse_end(words, size, part, needs_rank=needs_rank)

    all_of_size = _places_starting_with([], size)
    best = min(all_of_size if or_better else named_places)
    worst = max(all_of_size if or_worse else named_places)
    return range(best, worst + 1)


def _split_into_ends(text: str, *, starts_with_a: bool) -> list[list[str]]:
    """Return the words on each side of "to", as in "ten to king". Most parts have one end."""
    ends = [
        [word for word in end.split() if word not in _FILLER_WORDS]
        for end in re.split(r"\bto\b", text)
    ]
    if starts_with_a and len(ends[0]) <= 2:
        del ends[0][0]  # It is the article in "a nine badugi", and not the ace in "A 4 6 7".
    return ends


def _parse_end(words: list[str], size: int, part: str, *, needs_rank: bool) -> list[int]:
    """Return the places that one end of a part names. `part` is for the error messages."""
    ranks = _parse_ranks("-".join(words), part)
    places = _places_starting_with(ranks, size)
    if not places or (needs_rank and not ranks):
        all_of_size = _places_starting_with([], size)
        raise BadugiError(
            f"'{part:.60}' is empty: there is no such hand. Hands of that size go from "
            f"{name_at(all_of_size[0])} to {name_at(all_of_size[-1])}, with no rank twice."
        )
    return places


def _parse_ranks(text: str, part: str) -> list[int]:
    """Return the ranks in some words that are joined by hyphens, top card first."""
    if not text:
        return []
    ranks: list[int] = []
    for word in text.split("-"):
        is_wildcard = bool(ranks) and not word.strip("x")  # The x's of "7-x-x" add nothing.
        if word in _RANK_WORDS:
            ranks.append(_RANK_WORDS[word])
        elif _RANK_LETTERS.fullmatch(word):
            letters = word.rstrip("x").replace("10", "t").upper()
            ranks += [RANKS.index(letter) + 1 for letter in letters]
        elif word not in _FILLER_WORDS and not is_wildcard:
            raise BadugiError(
                f"'{word:.20}' in '{part:.60}' is not a word of a range. Write it like {EXAMPLES}."
            )
    return sorted(ranks, reverse=True)


def _places_starting_with(top_ranks: list[int], size: int) -> list[int]:
    """Return the places of the values of one size whose highest cards have these ranks."""
    prefix = tuple(top_ranks)
    return [
        place
        for place, ranks in enumerate(RANKS_AT)
        if len(ranks) == size and ranks[: len(prefix)] == prefix
    ]
