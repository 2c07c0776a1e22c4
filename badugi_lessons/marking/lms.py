"""Fills the scores into a gradebook that was exported from Canvas or Moodle."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from .._util import BadugiError, count
from .names import tidy
from .roster import Pupil, Roster
from .sheets import to_csv

# Canvas takes a heading that holds one of these for a total of its own, and skips the column.
_CANVAS_TOTAL = re.compile(r"(current|final|override) (score|points|grade|status)", re.IGNORECASE)


class Filled(NamedTuple):
    content: bytes
    summary: str  # What was done, for the teacher to read before importing it.


def fill(roster: Roster, scores: Mapping[Pupil, int], total: int, column: str) -> Filled:
    """The teacher's export with one column filled in. A pupil with no score is left as they were.

    An assignment that is already called `column` is used; otherwise a column is added.
    """
    sheet, canvas = roster.sheet, roster.lms == "canvas"
    width = len(sheet.rows[roster.header])
    wanted = {roster.header, *(pupil.row for pupil in roster.pupils)}
    rows = {
        number: row + [""] * (width - len(row))
        for number, row in enumerate(sheet.rows)
        if number in wanted or (canvas and number > roster.header and "".join(row).strip())
    }
    headings = rows[roster.header]
    points = next((r for r in rows.values() if "points possible" in map(_plain, r)), None)
    column = tidy(column)
    if canvas:
        column = _CANVAS_TOTAL.sub(r"\1-\2", column)
    at = _existing(headings, column)
    if at is None:
        totals = [n for n, heading in enumerate(headings) if _CANVAS_TOTAL.search(heading)]
        at = totals[0] if canvas and totals else width
        for row in rows.values():
            row.insert(at, "")
        headings[at] = column
        if points:
            points[at] = str(total)
        where, remarks = f'a new column, "{column}"', ""
    else:
        if any(rows[pupil.row][at] in {pupil.name, *pupil.ids} for pupil in roster.pupils):
            raise BadugiError(f'The column "{column}" says who a learner is. Choose another name.')
        where = f'your column "{tidy(headings[at])}"'
        cells = {pupil: rows[pupil.row][at].strip() for pupil in scores}
        excused = [pupil for pupil, cell in cells.items() if cell.upper() == "EX"]
        old = [pupil for pupil, cell in cells.items() if cell.upper() not in ("", "-", "EX")]
        remarks = f" They replace {count(len(old), 'earlier grade')}: {_some(old)}." if old else ""
        remarks += f" Excused, and left so: {_some(excused)}." if excused else ""
        scores = {pupil: score for pupil, score in scores.items() if pupil not in excused}
    out_of = _number(points[at]) if points else None
    scale = f"out of {total}"
    if out_of and out_of != total:
        scale = f"scaled to the assignment's {out_of:g} points"
    summary = f"The scores are in {where}, {scale}.{remarks}"
    decimal_comma = sheet.delimiter == ";" and not any("." in cell for cell in points or [])
    for pupil, score in scores.items():
        grade = f"{round(score * (out_of or total) / total, 2):g}"
        rows[pupil.row][at] = grade.replace(".", ",") if decimal_comma else grade
    return Filled(to_csv(rows.values(), sheet.delimiter, sheet.encoding), summary)


def assignments(roster: Roster) -> list[str]:
    """The headings of the columns that hold grades: "Essay (71)", or "Quiz: Cards (Real)"."""
    headings = map(tidy, roster.sheet.rows[roster.header])
    return [heading for heading in headings if re.search(r" \((\d+|Real)\)$", heading)]


def _some(pupils: list[Pupil]) -> str:
    more = [f"{len(pupils) - 3} more"] if pupils[3:] else []
    return "; ".join([*(pupil.name for pupil in pupils[:3]), *more])


def _existing(headings: list[str], column: str) -> int | None:
    wanted = column.casefold()
    found = []
    for at, heading in enumerate(map(tidy, headings)):
        bare = re.sub(r" \((\d+|real)\)$", "", heading.casefold())
        kind, _, name = bare.partition(": ")  # Moodle writes "Assignment: Name (Real)".
        if wanted in (heading.casefold(), bare) or (wanted == name and kind != "feedback"):
            found.append(at)
    if len(found) > 1:
        both = " and ".join(f'"{tidy(headings[at])}"' for at in found)
        raise BadugiError(f'"{column}" could mean {both}. Give the whole heading as the column.')
    return found[0] if found else None


def _plain(cell: str) -> str:
    return " ".join(cell.casefold().split())


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell.strip()) else None
