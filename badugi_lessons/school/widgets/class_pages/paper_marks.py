"""Reads the marks that a teacher types in, or pastes, for an exam that was taken on paper."""

import re

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import tidy_name

_MAX_CHARACTERS = 200_000
_MAX_LINE_LENGTH = 120

_NAME_AND_SCORE = re.compile(
    r"""
    "?(?P<name>.*?\w.*?)"?                            # A spreadsheet may put quotes round a name.
    [\s,;:]+
    (?P<score>\d{1,4})
    (?:\s*(?:/|of|out\ of)\s*(?P<total>\d{1,4}))?     # As in "17/24" or "17 out of 24".
    [\s,;]*
    """,
    re.VERBOSE,
)
_HEADINGS = re.compile(r"\b(score|mark|grade)s?\W*$", re.IGNORECASE)
_DECIMAL_SCORE = re.compile(r"\d[,.]\d+\W*$")  # "Ana 20,5" is not 5 marks for "Ana 20".


def read_scores(typed: str, total: int) -> dict[str, int]:
    """Return the scores by name, from text that has a name and a score on each line.

    >>> read_scores("Name\\tScore\\nLee, Ana\\t21\\n\\nBo Chen: 17/24", 24)
    {'Lee, Ana': 21, 'Bo Chen': 17}
    """
    if len(typed) > _MAX_CHARACTERS:
        raise BadugiError(f"That is over the limit of {_MAX_CHARACTERS:,} letters.")
    scores: dict[str, int] = {}
    for number, typed_line in enumerate(typed.splitlines(), start=1):
        line = " ".join(typed_line.split())
        if not line or (number == 1 and _HEADINGS.search(line)):
            continue
        location = f"Line {number}, “{typed_line.strip():.40}”,"
        name, score = _read_line(line, total, location)
        if name in scores:
            raise BadugiError(f"{location} has a name that is on an earlier line.")
        scores[name] = score
    return scores


def _read_line(line: str, total: int, location: str) -> tuple[str, int]:
    """Return the name and the score on a line. An error's message begins with `location`."""
    match = _NAME_AND_SCORE.fullmatch(line) if len(line) <= _MAX_LINE_LENGTH else None
    if not match or _DECIMAL_SCORE.search(line):
        raise BadugiError(f"{location} is not a name and then a whole number.")
    score = int(match["score"])
    typed_total = int(match["total"]) if match["total"] else total
    if score > total or typed_total != total:
        raise BadugiError(f"{location} is not a score out of {total}.")
    return tidy_name(match["name"]), score
