"""Writes the term's gradebook as CSV, as a workbook, and for Canvas or Moodle."""

from collections.abc import Sequence
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.school.classes import Exam
from badugi_lessons.school.marking import (
    EXCUSED,
    ColumnToFill,
    Roster,
    can_write_xlsx,
    fill_columns,
    to_csv,
    to_xlsx,
)

from .term_gradebook import TOTAL_TITLE, Cell, Column, Row, TermGradebook


class TermFiles(NamedTuple):
    files: dict[str, bytes]  # By name.
    lms_note: str  # What was filled in for Canvas or Moodle, or why nothing could be.


def term_files(gradebook: TermGradebook, roster: Roster | None, *, total_only: bool) -> TermFiles:
    """Return the files. With `total_only`, Canvas or Moodle gets no other column."""
    rows = gradebook.rows()
    columns = gradebook.columns
    headings = [f"{one.title} (out of {one.out_of:g}, weight {one.weight:g})" for one in columns]
    marks: list[list[object]] = [["Learner", "ID", *headings, f"{TOTAL_TITLE} (%)", "Notes"]]
    for row in rows:
        id = row.line.ids[0] if row.line and row.line.ids else ""
        total = "" if row.total is None else row.total
        marks.append([row.name, id, *map(_cell_text, row.cells), total, _notes(columns, row)])
    files = {"term-gradebook.csv": to_csv(marks)}
    if can_write_xlsx():
        weights: list[list[object]] = [
            [column.title, column.kind, column.out_of, column.weight] for column in columns
        ]
        sheets: dict[str, list[list[object]]] = {
            "Marks": marks,
            "Weights": [["Column", "Kind", "Out of", "Weight"], *weights],
        }
        files["term-gradebook.xlsx"] = to_xlsx(sheets)
    if not roster or not roster.lms:
        return TermFiles(
            files, "For Canvas or Moodle, upload its gradebook's export as the roster."
        )
    totals = {row.line: row.total for row in rows if row.line and row.total is not None}
    wanted = [] if total_only else [_to_fill(one, index, rows) for index, one in enumerate(columns)]
    try:
        filled = fill_columns(roster, [*wanted, ColumnToFill(TOTAL_TITLE, totals, out_of=100)])
    except BadugiError as error:
        return TermFiles(files, f"No file for {roster.lms.title()} was made. {error}")
    return TermFiles(files | {f"term-for-{roster.lms}.csv": filled.content}, filled.summary)


def _notes(columns: Sequence[Column], row: Row) -> str:
    """Say what a reader of the file needs besides the marks, to understand a total."""
    notes = []
    for column, cell in zip(columns, row.cells, strict=True):
        if cell.missing:
            fate = "left out" if cell.score is None else "counted as 0"
            notes.append(f"Missed, and {fate}: {column.title}.")
        elif cell.homework and cell.homework.file_names:
            notes.append(f"From a file: {column.title}.")
    return " ".join(notes)


def _cell_text(cell: Cell) -> object:
    if cell.excused:
        return EXCUSED
    if cell.score is None:
        return ""
    return int(cell.score) if cell.score == int(cell.score) else cell.score


def _to_fill(column: Column, index: int, rows: Sequence[Row]) -> ColumnToFill:
    cells = {row.line: row.cells[index] for row in rows if row.line}
    scores = {
        line: cell.score
        for line, cell in cells.items()
        if cell.score is not None and not cell.excused
    }
    own_title = column.record.lms_column if isinstance(column.record, Exam) else ""
    excused = [line for line, cell in cells.items() if cell.excused]
    return ColumnToFill(own_title or column.title, scores, column.out_of, excused)
