"""The gradebooks that Canvas and Moodle export, and what each system needs to import one again."""

import html
import re
from abc import ABC, abstractmethod

from badugi_lessons._util import BadugiError

from .names import standard_characters, tidy, tidy_cell
from .rosters import NO_NAME, POINTS_ROW, TEST_ACCOUNT, Layout, Roster
from .spreadsheets import cell_at

# Canvas's importer wants these columns first, with this spelling and in this order.
_CANVAS_IDENTITY_HEADINGS = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)
# It takes any heading that contains one of these for a total of its own, and skips the column.
_CANVAS_TOTAL = "(Current|Final|Override) (Score|Points|Grade|Status)"
_CANVAS_ASSIGNMENT_NUMBER = re.compile(r" \(\d+\)$")  # As in "Essay (71)".

# A Moodle heading for feedback, percentages or letters, in several languages.
_MOODLE_NOT_POINTS = re.compile(
    r"^feedback:|"
    r"\((p[eo]u?rcent|pro[csz]ent|процент|パーセン|百分|l[ei]t[ert]|buchstabe|feedback)\w*\)$"
)
_MOODLE_POINTS_CELL = re.compile(r"[-\d.,\s]*|EX|N/A")


def comparable(heading: str) -> str:
    """Return a heading in lower case, without the changes that exporters and spreadsheets make."""
    heading = tidy_cell(standard_characters(html.unescape(heading))).lstrip("'")
    heading = heading.translate(str.maketrans("–—‘’“”", "--''\"\""))
    # Undo the hyphen that we put into a title that Canvas would take for a total.
    return re.sub(r"(?<=\w)-(?=(score|points|grade|status)\b)", " ", heading.casefold())


class ExportedGradebook(ABC):
    """A copy of a teacher's export, in which a column can be found or added and then filled in."""

    delimiter = ","
    decimal_point = "."

    def __init__(self, roster: Roster) -> None:
        layout = roster.layout
        self.identity_columns = [*layout.name_columns, *layout.id_columns]
        # The row of headings may be shorter than the learners' rows.
        filled = [
            column
            for line in roster.lines
            for column, cell in enumerate(layout.sheet.rows[line.row])
            if cell.strip()
        ]
        width = max(len(layout.headings), 1 + max(*filled, *self.identity_columns))
        self._all_rows = [row + [""] * (width - len(row)) for row in layout.sheet.rows]
        # The headings and the learners' rows are the same lists that `_all_rows` holds.
        self.headings = self._all_rows[layout.heading_index]
        self.learner_rows = {line.row: self._all_rows[line.row] for line in roster.lines}

    @abstractmethod
    def holds_grades(self, column: int) -> bool:
        """Return whether a column is an assignment that scores could go into."""

    @abstractmethod
    def find_columns(self, title: str) -> list[int]:
        """Return the columns that a title could mean."""

    @abstractmethod
    def add_column(self, title: str, out_of: float) -> int:
        """Add an empty column for the scores, and return its index."""

    @abstractmethod
    def full_marks(self, column: int, out_of: float) -> float:
        """Return the grade that a perfect score gets in a column that was already there."""

    @abstractmethod
    def rows_to_import(self) -> list[list[str]]:
        """Return the rows that the system's importer wants, the headings first."""

    def _insert_column(self, column: int, heading: str) -> int:
        for row in self._all_rows:
            row.insert(column, "")
        self.headings[column] = heading
        return column


class MoodleGradebook(ExportedGradebook):
    """A gradebook from Moodle.

    Its importer takes UTF-8 with commas and any order of columns, but only rows for learners.
    """

    def holds_grades(self, column: int) -> bool:
        heading = comparable(self.headings[column])
        if not re.search(r":.+\)$|\(real\)$", heading) or heading.startswith("course total"):
            return False
        return self._holds_points(column)

    def find_columns(self, title: str) -> list[int]:
        columns = [
            column
            for column, heading in enumerate(self.headings)
            if comparable(title) in _moodle_titles(heading)
        ]
        with_points = [column for column in columns if self._holds_points(column)]
        if columns and not with_points:
            raise BadugiError(
                f'"{tidy(self.headings[columns[0]])}" holds percentages, letters or feedback, '
                "which cannot be imported as points. Export the gradebook again, with only “Real” "
                "ticked under “Grade export display types”."
            )
        # Moodle writes a dash for a missing grade, so a wholly empty column is for feedback.
        rows = self.learner_rows.values()
        not_empty = [column for column in with_points if any(row[column] for row in rows)]
        return not_empty or with_points

    def add_column(self, title: str, out_of: float) -> int:
        return self._insert_column(len(self.headings), title)

    def full_marks(self, column: int, out_of: float) -> float:
        return out_of  # The export does not say what an item is out of.

    def rows_to_import(self) -> list[list[str]]:
        return [self.headings, *self.learner_rows.values()]

    def _holds_points(self, column: int) -> bool:
        heading = comparable(self.headings[column])
        rows = self.learner_rows.values()
        if _MOODLE_NOT_POINTS.search(heading):
            return False
        if not all(_MOODLE_POINTS_CELL.fullmatch(row[column]) for row in rows):
            return False
        ending = "(" + heading.rpartition("(")[2]
        if ending == "(real)":
            return True
        # In a language that we do not know, an empty column may still be for percentages. Another
        # column whose heading ends in the same word can show that.
        same_ending = [
            other for other, text in enumerate(self.headings) if comparable(text).endswith(ending)
        ]
        return not any("%" in row[other] for row in rows for other in same_ending)


def _moodle_titles(heading: str) -> set[str]:
    """Return what a teacher might call a column that is headed "Assignment: Title (Real)"."""
    whole = comparable(heading)
    if whole.startswith("feedback:"):
        return {whole}
    without_ending = re.sub(r" ?\([^()]+\)$", "", whole)
    titles = {whole, without_ending}
    return titles | {title.partition(":")[2].strip() for title in titles}


class CanvasGradebook(ExportedGradebook):
    """A gradebook from Canvas.

    Its importer takes commas or semicolons, and a row that says what each column is out of.
    """

    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self._put_identity_columns_first(roster.layout)

        # Canvas also wants some rows back that are not learners on the roster.
        self._points_row: list[str] = []
        self._posting_row: list[str] = []  # It says how each column's grades are posted.
        for index, reason in roster.left_out.items():
            if reason == POINTS_ROW and not self._points_row:
                self._points_row = self._all_rows[index]
            elif reason == NO_NAME and index == roster.layout.heading_index + 1:
                self._posting_row = self._all_rows[index]
            elif reason == TEST_ACCOUNT:
                self.learner_rows[index] = self._all_rows[index]

        # The importer knows the row of points only by its English label.
        if self._points_row and "Points Possible" not in self._points_row[0]:
            for column in self.identity_columns:
                self._points_row[column] = ""
            self._points_row[0] = "    Points Possible"

        if any(re.search(r"\d,\d\d?$", cell) for cell in self._points_row):
            self.decimal_point = ","
        if self.decimal_point == "," or roster.layout.sheet.delimiter == ";":
            self.delimiter = ";"

    def _put_identity_columns_first(self, layout: Layout) -> None:
        """Give the columns that say who a learner is the headings and order that Canvas wants."""
        headings = [comparable(heading) for heading in self.headings]
        name_headings = ["student"] if len(layout.name_columns) == 1 else ["firstname", "lastname"]
        for column, heading in zip(layout.name_columns, name_headings, strict=True):
            headings[column] = heading
        if "section" not in headings:
            self._insert_column(len(self.headings), "Section")
            headings.append("section")

        identity = {
            headings.index(heading.casefold()): heading
            for heading in _CANVAS_IDENTITY_HEADINGS
            if heading.casefold() in headings
        }
        order = list(identity)
        order += [column for column in range(len(headings)) if column not in identity]
        for row in self._all_rows:
            row[: len(order)] = [row[column] for column in order]
        self.headings[: len(identity)] = identity.values()
        self.identity_columns = list(range(len(identity)))

    def holds_grades(self, column: int) -> bool:
        is_numbered = _CANVAS_ASSIGNMENT_NUMBER.search(comparable(self.headings[column]))
        return bool(is_numbered) and "(" not in cell_at(self._points_row, column)

    def find_columns(self, title: str) -> list[int]:
        """Return the columns that a title could mean, and see that Canvas will not skip them."""
        columns = [
            column
            for column, heading in enumerate(self.headings)
            if comparable(title) in _canvas_titles(heading) and not self._is_total(column)
        ]
        columns = [column for column in columns if self.holds_grades(column)] or columns
        for column in columns:
            # Canvas knows an assignment by its number, so its title is free to change.
            self.headings[column] = re.sub(_CANVAS_TOTAL, r"\1-\2", self.headings[column])
        return columns

    def add_column(self, title: str, out_of: float) -> int:
        """Add an empty column before Canvas's own totals, and return its index."""
        totals = [column for column in range(len(self.headings)) if self._is_total(column)]
        column = totals[0] if totals else len(self.headings)
        self._insert_column(column, re.sub(_CANVAS_TOTAL, r"\1-\2", title, flags=re.IGNORECASE))
        if self._points_row:
            self._points_row[column] = f"{out_of:g}".replace(".", self.decimal_point)
        return column

    def full_marks(self, column: int, out_of: float) -> float:
        cell = cell_at(self._points_row, column).strip()
        points = _read_points(cell)
        if not points:
            fault = f"says {cell!r:.20}" if cell else "is missing"
            raise BadugiError(
                f'The scores cannot be scaled for "{tidy(self.headings[column])}": its Points '
                f"Possible {fault}. See that it has points in Canvas, export again, and use that "
                "file as it is."
            )
        return points

    def rows_to_import(self) -> list[list[str]]:
        rows = [self.headings, self._posting_row, self._points_row, *self.learner_rows.values()]
        return [row for row in rows if row]

    def _is_total(self, column: int) -> bool:
        """Return whether Canvas works a column out for itself. It labels some "(read only)"."""
        if re.fullmatch(r"\(\D+\)", cell_at(self._points_row, column).strip()):
            return True
        has_total_heading = re.search(_CANVAS_TOTAL, self.headings[column])
        return bool(has_total_heading) and not self.holds_grades(column)


def _canvas_titles(heading: str) -> set[str]:
    """Return what a teacher might call a column that is headed "Title (71)"."""
    whole = comparable(heading)
    return {whole, _CANVAS_ASSIGNMENT_NUMBER.sub("", whole)}


def _read_points(cell: str) -> float | None:
    """Read a number of points as any country writes it, or return None if it is unclear.

    >>> [_read_points(cell) for cell in ("20", "12,5", "1.000,00", "1,000")]
    [20.0, 12.5, 1000.0, None]
    """
    match = re.fullmatch(r"(\d{1,9})(?:[.,](\d\d?))?", cell)
    if not match:
        match = re.fullmatch(r"(\d{1,3}[.,\s']\d{3})[.,](\d\d)", cell)
    if not match:
        return None
    whole, fraction = match.groups(default="0")
    return float(re.sub(r"\D", "", whole) + "." + fraction)
