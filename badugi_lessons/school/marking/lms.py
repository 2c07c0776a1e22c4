"""Fills the scores into a gradebook from a learning management system (LMS): Canvas or Moodle."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from badugi_lessons._util import BadugiError, pluralise

from .lms_gradebooks import CanvasGradebook, ExportedGradebook, MoodleGradebook, comparable
from .names import tidy
from .rosters import Roster, RosterLine
from .spreadsheets import escape_formulas, escape_inner_formulas

EXCUSED = "EX"
_NO_GRADE = ("", "-")
# A cell that holds one of these is never overwritten.
_EXEMPTIONS = {EXCUSED: "Excused", "N/A": "Not assigned this work (N/A)"}
_MAX_NAMES_SHOWN = 3


class FilledGradebook(NamedTuple):
    """A file for Canvas or Moodle to import."""

    content: bytes
    summary: str  # What was done, for the teacher to read before importing it.


class ColumnToFill(NamedTuple):
    title: str
    scores: Mapping[RosterLine, float]
    out_of: float
    excused: Sequence[RosterLine] = ()


def assignment_headings(roster: Roster) -> list[str]:
    """Return the headings of the columns of grades, such as "Essay (71)"."""
    gradebook = _open_gradebook(roster)
    return [
        tidy(heading)
        for column, heading in enumerate(gradebook.headings)
        if gradebook.holds_grades(column)
    ]


def fill_gradebook(
    roster: Roster, scores: Mapping[RosterLine, int], question_count: int, title: str
) -> FilledGradebook:
    """Return the teacher's export with the scores in the column that has this title.

    The column is added if it is not there. A learner with no score keeps the grade they had.
    """
    return fill_columns(roster, [ColumnToFill(title, scores, question_count)])


def fill_columns(roster: Roster, columns: Sequence[ColumnToFill]) -> FilledGradebook:
    """Return the teacher's export with several columns filled in, as `fill_gradebook` fills one."""
    gradebook = _open_gradebook(roster)
    summary = " ".join(_fill_column(gradebook, column) for column in columns)
    _escape_names(gradebook)
    text = io.StringIO()
    csv.writer(text, delimiter=gradebook.delimiter).writerows(gradebook.rows_to_import())
    # Excel needs a byte order mark, so one is added unless the export was UTF-8 without one.
    was_plain_utf8 = roster.layout.sheet.encoding.casefold() == "utf-8"
    content = text.getvalue().encode("utf-8" if was_plain_utf8 else "utf-8-sig")
    return FilledGradebook(content, summary)


def _fill_column(gradebook: ExportedGradebook, wanted: ColumnToFill) -> str:
    """Put one column's scores in, and return what the teacher should know about that."""
    title, out_of = tidy(wanted.title), wanted.out_of
    column = _existing_column(gradebook, title)
    full_marks = out_of
    if column is None:
        column = gradebook.add_column(escape_formulas(title), out_of)
        summary = f'The scores are in a new column, "{tidy(gradebook.headings[column])}", '
    else:
        full_marks = gradebook.full_marks(column, out_of)
        summary = f'The scores are in your column "{tidy(gradebook.headings[column])}", '

    if full_marks == out_of:
        summary += f"out of {out_of:g}."
    else:
        summary += f"scaled to the assignment's {full_marks:g} points."
    is_moodle = isinstance(gradebook, MoodleGradebook)
    if is_moodle:
        summary += f" In Moodle, set the item's maximum grade to {out_of:g}."

    old_grades = {}
    for line, score in wanted.scores.items():
        row = gradebook.learner_rows[line.row]
        old_grades[line] = row[column].strip().upper()
        if old_grades[line] not in _EXEMPTIONS:
            grade = f"{score * full_marks / out_of:.2f}".rstrip("0").rstrip(".")
            row[column] = grade.replace(".", gradebook.decimal_point)
    if is_moodle and wanted.excused:
        names = _few_names(list(wanted.excused))
        summary += f" Moodle cannot import an excusal, so exclude these there: {names}."
    elif wanted.excused:
        for line in wanted.excused:
            gradebook.learner_rows[line.row][column] = EXCUSED
    return summary + _describe_old_grades(old_grades)


def _escape_names(gradebook: ExportedGradebook) -> None:
    """Keep a learner's name from holding a formula for a spreadsheet with another delimiter."""
    for row in gradebook.learner_rows.values():
        for column in gradebook.identity_columns:
            row[column] = escape_inner_formulas(row[column])


def _open_gradebook(roster: Roster) -> ExportedGradebook:
    return CanvasGradebook(roster) if roster.lms == "canvas" else MoodleGradebook(roster)


def _existing_column(gradebook: ExportedGradebook, title: str) -> int | None:
    """Return the one column that a title means, or None if there is none."""
    for column in gradebook.identity_columns:
        if comparable(gradebook.headings[column]) == comparable(title):
            raise BadugiError(f'The column "{title}" says who a learner is. Choose another name.')
    columns = gradebook.find_columns(title)
    if len(columns) > 1:
        choices = " and ".join(f'"{tidy(gradebook.headings[column])}"' for column in columns)
        raise BadugiError(f'"{title}" could mean {choices}. Give the whole heading as the column.')
    return columns[0] if columns else None


def _describe_old_grades(old_grades: Mapping[RosterLine, str]) -> str:
    """Say whose earlier grades were replaced, and who was exempt and so was left alone."""
    text = ""
    replaced = [
        line
        for line, grade in old_grades.items()
        if grade not in _NO_GRADE and grade not in _EXEMPTIONS
    ]
    if replaced:
        text += (
            f" They replace {pluralise(len(replaced), 'earlier grade')}: {_few_names(replaced)}."
        )
    for exemption, meaning in _EXEMPTIONS.items():
        exempt = [line for line, grade in old_grades.items() if grade == exemption]
        if exempt:
            text += f" {meaning}, and left so: {_few_names(exempt)}."
    return text


def _few_names(lines: list[RosterLine]) -> str:
    names = [line.name for line in lines[:_MAX_NAMES_SHOWN]]
    if len(lines) > _MAX_NAMES_SHOWN:
        names.append(f"{len(lines) - _MAX_NAMES_SHOWN} more")
    return "; ".join(names)
