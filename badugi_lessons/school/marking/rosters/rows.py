"""Turns each row of a roster into a learner's line, or gives the reason for leaving it out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from ..names import name_in_words, tidy_cell
from ..spreadsheets import cell_at
from . import vocabulary
from .layout import Layout
from .other_rows import rows_about_assignments, rows_of_other_tables

# Some reasons why a row is left out. Canvas wants these rows back in the file that it imports.
NO_NAME = "no name"
POINTS_ROW = "the points"
TEST_ACCOUNT = "a test account"

_NOT_A_LEARNER = {"points possible": POINTS_ROW, "test student": TEST_ACCOUNT}
_NAME_KINDS = ("first", "middle", "last", "name", "nickname")


@dataclass(frozen=True)
class RosterLine:
    """One person's row in the roster."""

    name: str  # As the roster has it. If two people share it, an ID or a row number is added.
    row: int  # Counted from 0 in the roster's sheet.
    ids: tuple[str, ...] = ()  # Numbers, logins and email addresses.
    other_names: tuple[str, ...] = ()  # Other forms of the name, such as a preferred one.


class RowReader:
    """Sorts a sheet's rows into `lines` and `left_out`. Rows with no words in them are ignored."""

    def __init__(self, layout: Layout) -> None:
        self.lines: list[RosterLine] = []
        self.left_out: dict[int, str] = {}  # The reason, by the row's index.
        self._layout = layout
        self._columns_by_kind = {kind: layout.columns_headed(kind) for kind in _NAME_KINDS}
        # The first row with each name and IDs. Rows that have no IDs are not in it.
        self._first_rows: dict[tuple[str, tuple[str, ...]], int] = {}
        self._role_columns = [
            column for column, heading in enumerate(layout.headings) if heading.casefold() == "role"
        ]
        self._assignment_rows = set(rows_about_assignments(layout))
        self._other_table_rows = set(rows_of_other_tables(layout))

        for index, row in enumerate(layout.sheet.rows):
            cells = [tidy_cell(cell) for cell in row]
            if index == layout.heading_index or not any(re.search(r"\w", cell) for cell in cells):
                continue
            line = self._read_line(index, cells)
            if reason := self._why_left_out(line, cells):
                self.left_out[index] = reason
            else:
                self.lines.append(line)

    @property
    def _is_list_of_names(self) -> bool:
        """Whether the sheet has only one heading, so that a comma may be part of a name."""
        return len(self._layout.filled_headings) == 1 and len(self._layout.name_columns) == 1

    def _name_parts(self, cells: list[str]) -> list[str]:
        """Return the cells that make up a row's name."""
        if self._is_list_of_names:
            starts_with_one_word = " " not in vocabulary.without_numbering(cells[0])
            if len(self._layout.headings) == 1 or starts_with_one_word:
                return cells  # A name such as "Lee, Ana" has been split at its comma.
        return [cell_at(cells, column) for column in self._layout.name_columns]

    def _read_line(self, index: int, cells: list[str]) -> RosterLine:
        ids = tuple(filter(None, map(bare_id, _filled_cells(cells, self._layout.id_columns))))
        parts = self._name_parts(cells)
        in_spoken_order = self._layout.first_names_first and not self._is_list_of_names
        separator = " " if in_spoken_order else ", "
        name = vocabulary.without_numbering(separator.join(part for part in parts if part))

        other_names = self._other_names(name, cells)
        other_names += [text for text in ids if " " in text]  # GitHub Classroom's IDs are names.
        if other_names and not (name and all(parts)):
            name = other_names[0]  # It is better than a name that has a part missing.
        elif ids and not name:
            name = ids[0]
        return RosterLine(name, index, ids, tuple(dict.fromkeys(other_names)))

    def _other_names(self, name: str, cells: list[str]) -> list[str]:
        """Return each form of a row's name: legal or preferred, with a middle name or without."""
        names = {
            kind: _filled_cells(cells, columns) for kind, columns in self._columns_by_kind.items()
        }
        first_names = names["first"] + names["nickname"]
        middle_names = ["", *names["middle"]]
        last_names = names["last"] or _possible_last_names(name)

        forms = list(names["name"])
        for first, middle, last in product(first_names, middle_names, last_names):
            if last not in first.split():  # A preferred name may include the last name already.
                forms.append(" ".join(part for part in (first, middle, last) if part))
        forms += [nickname for nickname in names["nickname"] if " " in nickname or not name]
        return forms

    def _why_left_out(self, line: RosterLine, cells: list[str]) -> str:
        """Return the reason why a row is not a learner, or "" if it is one."""
        if line.row < self._layout.heading_index:
            return "above the headings"
        if line.row in self._other_table_rows:
            return "part of another table"
        if self._is_headings(cells):
            return "headings"
        if not line.name:
            return NO_NAME
        if vocabulary.is_title(line.name) and not any(map(vocabulary.is_email, line.ids)):
            return "a title or a total"
        if reason := self._why_not_in_the_class(line, cells):
            return reason
        if line.ids:
            first_row = self._first_rows.setdefault((line.name, line.ids), line.row)
            if first_row != line.row:
                return f"the same as row {first_row + 1}"
        return _NOT_A_LEARNER.get(" ".join(name_in_words(line.name)), "")

    def _why_not_in_the_class(self, line: RosterLine, cells: list[str]) -> str:
        """Return the reason if a row is one that a gradebook adds to its learners, or else ""."""
        if self._is_canvas_points_row(line):
            return POINTS_ROW
        if line.row in self._assignment_rows:
            return "about the assignments"
        if any(map(vocabulary.is_staff_heading, _filled_cells(cells, self._role_columns))):
            return "a member of staff"
        return ""

    def _is_headings(self, cells: list[str]) -> bool:
        """Return whether a row repeats the headings, or heads a second table."""
        if [cell for cell in cells if cell] == self._layout.filled_headings:
            return True
        return all(
            vocabulary.heading_kind(part) and not vocabulary.is_also_a_name(part)
            for part in self._name_parts(cells)
        )

    def _is_canvas_points_row(self, line: RosterLine) -> bool:
        """Recognise Canvas's "Points Possible" row in any language.

        It has no ID and comes before every learner. It is indented, or has a remark such as
        "(read only)" under each total.
        """
        if self._layout.lms != "canvas" or line.ids or self._first_rows:
            return False
        row = self._layout.sheet.rows[line.row]
        return row[0].startswith("  ") or any(re.fullmatch(r"\(\D+\)", cell) for cell in row)


def bare_id(text: str) -> str:
    """Return an ID or a login without the "#" that Brightspace puts before it."""
    return text.removeprefix("#")


def _filled_cells(cells: list[str], columns: Sequence[int]) -> list[str]:
    return [cells[column] for column in columns if cell_at(cells, column)]


def _possible_last_names(name: str) -> list[str]:
    """Return what a whole name's last name may be: all but the first name, or the final word."""
    last_name = name.partition(",")[0] if "," in name else name.partition(" ")[2]
    if not last_name:
        return []
    return [last_name, last_name.rpartition(" ")[2]]
