"""Reads the marks that a teacher types in, or pastes, for an exam that was taken on paper."""

import re
from collections.abc import Callable
from typing import TypeAlias

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import tidy_name

# Returns who has exactly this name or ID, or None if nobody in the class does.
Identify: TypeAlias = Callable[[str], object]

_MAX_CHARACTERS = 200_000
_MAX_LINE_LENGTH = 400

_NAME_AND_SCORE = re.compile(
    r"""
    (?P<name>.*?[^\s,;:])
    (?P<separator>[\s,;:]+)
    (?P<quote>"?)(?P<score>\d{1,4})(?P=quote)
    (?:\s*(?:/|of|out\ of)\s*(?P<total>\d{1,4}))?     # As in "17/24" or "17 out of 24".
    (?P<end>[\s,;]*)
    """,
    re.VERBOSE,
)
_NAME_AND_BLANK = re.compile(
    r'(?P<name>.*?[^\s,;:]) *[\t,;:][\s,;]*(?:(?:[-–—]|absent|"")[\s,;]*)?', re.IGNORECASE
)
# It ends in a word such as "score", but not as "Ana Lee: 4 marks" does.
_HEADINGS = re.compile(r"\b(score|(?<!\d )mark|grade)s?\W*$", re.IGNORECASE)
_DECIMAL_SCORE = re.compile(r"\d[,.]\d+\W*$")  # "Ana 20,5" is not 5 marks for "Ana 20".
_CELL_BREAK = re.compile(r"[\t,;]")


def read_scores(
    typed: str, total: int, identify: Identify = lambda _: None
) -> dict[str, int | None]:
    """Return the scores from text that has a name or an ID, and then a score, on each line.

    A blank score is None.

    >>> read_scores("Name\\tScore\\nLee, Ana\\t21\\n\\nBo Chen: 17/24\\nCy Diaz,", 24)
    {'Lee, Ana': 21, 'Bo Chen': 17, 'Cy Diaz': None}
    """
    if len(typed) > _MAX_CHARACTERS:
        raise BadugiError(f"That is over the limit of {_MAX_CHARACTERS:,} letters.")
    scores: dict[str, int | None] = {}
    for number, line in enumerate(typed.splitlines(), start=1):
        if not re.search(r"\w", line) or (number == 1 and _HEADINGS.search(line)):
            continue
        location = f"Line {number}, “{line.strip():.40}”,"
        if len(line) > _MAX_LINE_LENGTH:
            raise BadugiError(f"{location} is too long for a name and a score.")
        name, score = _read_line(line, total, location, identify)
        if name in scores:
            raise BadugiError(f"{location} has a name that is on an earlier line.")
        scores[name] = score
    return scores


def _read_line(line: str, total: int, location: str, identify: Identify) -> tuple[str, int | None]:
    """Return the name and the score on a line. An error's message begins with `location`."""
    match = _NAME_AND_SCORE.fullmatch(line)
    if (name := _name_with_blank(line, match, identify)) is not None:
        return name, None
    known = _known_name(match["name"], identify) if match else None
    if (
        not match
        or not re.search(r"\w", match["name"])
        or (not known and _DECIMAL_SCORE.search(line))
    ):
        raise BadugiError(
            f"{location} is not a name or an ID, and then a whole number. "
            "For no score, end the line with a comma."
        )
    if not known and _has_a_name_and_more(match["name"], identify):
        raise BadugiError(f"{location} has more than a name and a score. Take the rest out.")
    score = int(match["score"])
    typed_total = int(match["total"]) if match["total"] else total
    if score > total or typed_total != total:
        raise BadugiError(f"{location} is not a score out of {total}.")
    return known or tidy_name(_unquoted(match["name"])), score


def _has_a_name_and_more(text: str, identify: Identify) -> bool:
    """Return whether text is a learner's name or ID with another cell, or with a list's number."""
    trimmed = re.sub(r"^\d+[.)]\s+", "", text.strip())
    parts = {trimmed, *_CELL_BREAK.split(text)}
    return any(identify(_unquoted(part)) is not None for part in parts if part.strip())


def _name_with_blank(line: str, scored: re.Match[str] | None, identify: Identify) -> str | None:
    """Return the name on a line whose score is blank, or None if it is not such a line.

    A name or an ID may end in a number, so "Learner 12," can also be read as `scored`.
    """
    blank = _NAME_AND_BLANK.fullmatch(line)
    if not scored:
        known = _known_name(blank["name"] if blank else line, identify)
        return known or (tidy_name(_unquoted(blank["name"])) if blank else None)
    if not _CELL_BREAK.search(scored["separator"]):
        whole = _unquoted(line.rstrip(" \t,;"))
        if identify(whole) is not None or ("\t" in scored["end"] and "\t" not in scored["name"]):
            return whole
    return _name_beside_id(blank["name"], identify) if blank else None


def _known_name(text: str, identify: Identify) -> str | None:
    """Return the name or the ID in some text, if it is exactly that of someone in the class."""
    for name in (" ".join(text.split()), _unquoted(text)):
        if identify(name) is not None:
            return name
    return _name_beside_id(text, identify)


def _name_beside_id(text: str, identify: Identify) -> str | None:
    """Return the second of two cells, such as a name and an ID, if both mean one person."""
    for cell_break in _CELL_BREAK.finditer(text):
        first, second = _unquoted(text[: cell_break.start()]), _unquoted(text[cell_break.end() :])
        person = identify(second)
        if person is not None and person == identify(first):
            return second
    return None


def _unquoted(cell: str) -> str:
    """Return a cell with single spaces, and without the quotes that a spreadsheet puts round it."""
    cell = " ".join(cell.split())
    if len(cell) > 1 and cell.startswith('"') and cell.endswith('"'):
        return cell[1:-1].replace('""', '"').strip()
    return cell
