"""Fills the scores into a gradebook that was exported from Canvas or Moodle."""

import csv
import html
import io
import re
from collections.abc import Mapping
from typing import NamedTuple

from badugi_lessons._util import BadugiError, count

from .names import tidy, unwrapped, wide
from .roster import NO_NAME, POINTS, TEST_STUDENT, Roster, RosterLine
from .spreadsheets import guarded

# Canvas's importer wants these first, spelt so and in this order.
_CANVAS_WHO = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_CANVAS_NAMES = {1: ["student"], 2: ["firstname", "lastname"]}
# It takes a heading that holds one of these for a total of its own, and skips the column.
_CANVAS_TOTAL = "(Current|Final|Override) (Score|Points|Grade|Status)"
_LEFT_SO = {"EX": "Excused", "N/A": "Not assigned this work (N/A)"}
_NOT_POINTS = (
    r"\((p[eo]u?rcent|pro[csz]ent|процент|パーセン|百分|l[ei]t[ert]|buchstabe|feedback)\w*\)$"
)


class Filled(NamedTuple):
    content: bytes
    summary: str  # What was done, for the teacher to read before importing it.


def fill(roster: Roster, scores: Mapping[RosterLine, int], total: int, column: str) -> Filled:
    """The teacher's export with one column filled in. A pupil with no score is left as they were.

    An assignment that is already called `column` is used; otherwise a column is added.
    """
    book = (_Canvas if roster.lms == "canvas" else _Moodle)(roster)
    column, remarks = tidy(column), ""
    if _plain(column) in {_plain(book.headings[at]) for at in book.who}:
        raise BadugiError(f'The column "{column}" says who a learner is. Choose another name.')
    found = book.find(column)
    if len(found) > 1:
        both = " and ".join(f'"{tidy(book.headings[at])}"' for at in found)
        raise BadugiError(f'"{column}" could mean {both}. Give the whole heading as the column.')
    at = found[0] if found else book.add(str(guarded(column)), total)
    where = f'{"your column" if found else "a new column,"} "{tidy(book.headings[at])}"'
    out_of, scale = book.scale(at, total) if found else (total, f"out of {total}.")
    if roster.lms == "moodle":  # Its export does not say what an item is out of.
        remarks = f" In Moodle, set the item's maximum grade to {total}."
    cells = {pupil: book.rows[pupil.row][at].strip().upper() for pupil in scores}
    if old := [pupil for pupil, cell in cells.items() if cell not in ("", "-", *_LEFT_SO)]:
        remarks += f" They replace {count(len(old), 'earlier grade')}: {_some(old)}."
    for sign, meaning in _LEFT_SO.items():
        if kept := [pupil for pupil, cell in cells.items() if cell == sign]:
            remarks += f" {meaning}, and left so: {_some(kept)}."
    for pupil, score in scores.items():
        if cells[pupil] not in _LEFT_SO:
            grade = f"{score * out_of / total:.2f}".rstrip("0").rstrip(".")
            book.rows[pupil.row][at] = grade.replace(".", book.decimal)
    text = io.StringIO()
    csv.writer(text, delimiter=book.delimiter).writerows(book.table())
    marked = roster.layout.sheet.encoding.casefold() != "utf-8"  # Excel needs the mark.
    content = text.getvalue().encode("utf-8-sig" if marked else "utf-8")
    return Filled(content, f"The scores are in {where}, {scale}{remarks}")


def assignments(roster: Roster) -> list[str]:
    """The headings of the columns that hold grades: "Essay (71)", or "Quiz: Cards (Real)"."""
    book = (_Canvas if roster.lms == "canvas" else _Moodle)(roster)
    return [tidy(heading) for at, heading in enumerate(book.headings) if book.is_graded(at)]


class _Moodle:
    """Its importer takes UTF-8 with commas, any order of columns, and a pupil on every row."""

    delimiter, decimal = ",", "."

    def __init__(self, roster: Roster) -> None:
        layout = roster.layout
        self.who = [*layout.names, *layout.ids]
        width = len(layout.headings)
        self.all = [row + [""] * (width - len(row)) for row in layout.sheet.rows]
        self.headings = self.all[layout.header]
        self.rows = {pupil.row: self.all[pupil.row] for pupil in roster.pupils}

    def table(self) -> list[list[str]]:
        return [self.headings, *self.rows.values()]

    def add(self, heading: str, total: int, at: int | None = None) -> int:
        at = len(self.headings) if at is None else at
        for row in self.all:
            row.insert(at, "")
        self.headings[at] = heading
        return at

    def titles(self, at: int) -> set[str]:
        """It writes "Assignment: Title (Real)", all but the title in the teacher's language."""
        whole = _plain(self.headings[at])
        bare = re.sub(r" ?\([^()]+\)$", "", whole)
        titles = {whole, bare, *(one.partition(":")[2].strip() for one in (whole, bare))}
        return {whole} if whole.startswith("feedback:") else titles

    def find(self, column: str) -> list[int]:
        found = [at for at in range(len(self.headings)) if _plain(column) in self.titles(at)]
        points = [at for at in found if self._holds_points(at)]
        if found and not points:
            raise BadugiError(
                f'"{tidy(self.headings[found[0]])}" holds percentages, letters or feedback, which '
                "cannot be imported as points. Export the gradebook again, with only “Real” "
                "ticked under “Grade export display types”."
            )
        # An empty grade is a dash. Empty feedback is empty.
        return [at for at in points if any(row[at] for row in self.rows.values())] or points

    def _holds_points(self, at: int) -> bool:
        kind = _plain(self.headings[at]).rpartition("(")[2]
        alike = [n for n, one in enumerate(self.headings) if _plain(one).endswith(f"({kind}")]
        alike = [] if kind == "real)" else alike
        return not re.search(f"^feedback:|{_NOT_POINTS}", _plain(self.headings[at])) and all(
            re.fullmatch(r"[-\d.,\s]*|EX|N/A", row[at]) and not any("%" in row[n] for n in alike)
            for row in self.rows.values()
        )

    def is_graded(self, at: int) -> bool:
        return bool(re.search(r":.+\)$|\(real\)$", _plain(self.headings[at]))) and (
            self._holds_points(at) and not _plain(self.headings[at]).startswith("course total")
        )

    def scale(self, at: int, total: int) -> tuple[float, str]:
        return total, f"out of {total}."


class _Canvas(_Moodle):
    """Its importer takes commas or semicolons, and a row that says what each column is out of."""

    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        layout = roster.layout
        keys = [*map(_plain, self.headings)]
        for at, key in zip(layout.names, _CANVAS_NAMES[len(layout.names)], strict=True):
            keys[at] = key
        if "section" not in keys:
            keys.insert(super().add("Section", 0), "section")
        first = {keys.index(one.casefold()): one for one in _CANVAS_WHO if one.casefold() in keys}
        order = [*first, *(at for at in range(len(keys)) if at not in first)]
        self.who = list(range(len(first)))
        # What is left out and is kept: how each column is posted, its points, the test student.
        kinds = (NO_NAME, POINTS, TEST_STUDENT)
        kept = {kind: [n for n, why in roster.left_out.items() if why == kind] for kind in kinds}
        self.points = next((self.all[n] for n in kept[POINTS]), [])
        self.above = [self.all[n] for n in kept[NO_NAME] if n == layout.header + 1]
        self.rows |= {n: self.all[n] for n in kept[TEST_STUDENT]}
        for row in self.all:
            row[: len(order)] = [row[at] for at in order]
        self.headings[: len(first)] = first.values()
        if self.points and "Points Possible" not in self.points[0]:
            self.points[: len(first)] = ["    Points Possible", *[""] * (len(first) - 1)]
        commas = any(re.search(r"\d,\d\d?$", cell) for cell in self.points)
        if commas or layout.sheet.delimiter == ";":
            self.delimiter, self.decimal = ";", "," if commas else "."

    def table(self) -> list[list[str]]:
        return [self.headings, *self.above, *filter(None, [self.points]), *self.rows.values()]

    def _is_total(self, at: int) -> bool:
        if re.fullmatch(r"\(\D+\)", "".join(self.points[at : at + 1]).strip()):  # "(read only)"
            return True
        return bool(re.search(_CANVAS_TOTAL, self.headings[at])) and not self.is_graded(at)

    def is_graded(self, at: int) -> bool:
        numbered = re.search(r" \(\d+\)$", _plain(self.headings[at]))
        return bool(numbered) and "(" not in "".join(self.points[at : at + 1])

    def add(self, heading: str, total: int, at: int | None = None) -> int:
        at = next(filter(self._is_total, range(len(self.headings))), None)
        at = super().add(re.sub(_CANVAS_TOTAL, r"\1-\2", heading, flags=re.I), total, at)
        if self.points:
            self.points[at] = str(total)
        return at

    def titles(self, at: int) -> set[str]:
        """It writes "Title (71)", with the assignment's number."""
        whole = _plain(self.headings[at])
        return {whole, re.sub(r" \(\d+\)$", "", whole)}

    def find(self, column: str) -> list[int]:
        columns = [at for at in range(len(self.headings)) if not self._is_total(at)]
        found = [at for at in columns if _plain(column) in self.titles(at)]
        found = list(filter(self.is_graded, found)) or found
        for at in found:  # The number says which assignment it is, whatever the title.
            self.headings[at] = re.sub(_CANVAS_TOTAL, r"\1-\2", self.headings[at])
        return found

    def scale(self, at: int, total: int) -> tuple[float, str]:
        cell, heading = "".join(self.points[at : at + 1]).strip(), tidy(self.headings[at])
        parts = re.fullmatch(r"(\d{1,9})([.,]\d\d?)?|(\d{1,3}[.,\s']\d{3})([.,]\d\d)", cell)
        out_of = 0.0
        if parts:
            whole, part = re.sub(r"\D", "", parts[1] or parts[3]), parts[2] or parts[4] or "."
            out_of = float(f"{whole}.{part[1:]}")
        if not out_of:
            says = f"says {cell!r:.20}" if cell else "is missing"
            raise BadugiError(
                f'The scores cannot be scaled for "{heading}": its Points Possible {says}. '
                "See that it has points in Canvas, export again, and use that file as it is."
            )
        scaled = f"scaled to the assignment's {out_of:g} points."
        return out_of, f"out of {total}." if out_of == total else scaled


def _some(pupils: list[RosterLine]) -> str:
    more = [f"{len(pupils) - 3} more"] if pupils[3:] else []
    return "; ".join([*(pupil.name for pupil in pupils[:3]), *more])


def _plain(title: str) -> str:
    """A title, less what exporters and spreadsheets do to it."""
    title = unwrapped(wide(html.unescape(title))).lstrip("'")
    title = title.translate(str.maketrans("–—‘’“”", "--''\"\""))
    return re.sub(r"(?<=\w)-(?=(score|points|grade|status)\b)", " ", title.casefold())
