"""Where a roster's headings, names and IDs are, and a teacher's corrections to that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from badugi_lessons._util import Sheet

from ..names import tidy
from ..spreadsheets import cell_at
from .vocabulary import heading_kind

SYSTEMS = ("canvas", "moodle", "none")
NO_HEADINGS = -1  # The `heading_index` of a sheet that has none.

# Only a part of a large sheet is examined to work out its layout.
TOP_ROWS = 30  # The headings are looked for in these.
SAMPLE_ROWS = 200
SAMPLE_COLUMNS = 50


class Columns(NamedTuple):
    """A teacher's instructions for reading a roster. Whatever is left out is worked out.

    A column is given by its heading, or by its number from 1.
    """

    names: Sequence[str | int] = ()  # One column of whole names, or first names and last names.
    ids: Sequence[str | int] | None = None
    heading_row: int | None = None  # Counted from 1, or 0 if there are no headings.
    system: str | None = None  # One of `SYSTEMS`.
    encoding: str | None = None  # A workbook needs none.


@dataclass(frozen=True)
class Layout:
    """How a sheet is read as a roster. Rows and columns are counted from 0."""

    sheet: Sheet
    heading_index: int = NO_HEADINGS
    name_columns: Sequence[int] = ()  # One or two. It is empty if the names were not found.
    id_columns: Sequence[int] = ()
    lms: str | None = None  # "canvas" or "moodle", if the sheet is a gradebook from one of them.
    headings_in_doubt: bool = False  # Whether the row taken for headings might be a learner.
    why_unclear: str = "No heading says which column holds the names."  # If none were found.
    first_names_first: bool = False  # Whether that is known to be the order of two name columns.
    unread_sheets: Sequence[str] = ()  # The titles of a workbook's other sheets.

    @property
    def has_headings(self) -> bool:
        return self.heading_index != NO_HEADINGS

    @cached_property
    def headings(self) -> list[str]:
        if not self.has_headings:
            return []
        return [tidy(cell) for cell in self.sheet.rows[self.heading_index]]

    @cached_property
    def filled_headings(self) -> list[str]:
        return [heading for heading in self.headings if heading]

    @property
    def width(self) -> int:
        return max(len(row) for row in self.sheet.rows)

    @property
    def sample_rows(self) -> list[list[str]]:
        """The first rows below the headings."""
        start = self.heading_index + 1
        return self.sheet.rows[start : start + SAMPLE_ROWS]

    def sample(self, column: int) -> list[str]:
        """Return the filled cells at the top of a column, below its heading."""
        cells = (cell_at(row, column).strip() for row in self.sample_rows)
        return [cell for cell in cells if cell]

    def label(self, column: int) -> str:
        """Return what to call a column in a message: its heading, or else its number."""
        heading = cell_at(self.headings, column)
        return f"“{heading:.40}”" if heading else f"column {column + 1}"

    def columns_headed(self, kind: str) -> list[int]:
        """Return the columns whose headings are of one kind, such as "first" or "id"."""
        return [
            column for column, heading in enumerate(self.headings) if heading_kind(heading) == kind
        ]


def mostly(conditions: Iterable[bool]) -> bool:
    """Return whether more than half of the conditions are true."""
    results = list(conditions)
    return 2 * sum(results) > len(results)
