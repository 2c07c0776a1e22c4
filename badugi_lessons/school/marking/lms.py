"""Fills the scores into a gradebook from a learning management system (LMS): Canvas or Moodle."""

import csv
import io
from collections.abc import Mapping
from typing import NamedTuple

from badugi_lessons._util import BadugiError, pluralise

from .lms_gradebooks import CanvasGradebook, ExportedGradebook, MoodleGradebook, comparable
from .names import tidy
from .rosters import Roster, RosterLine
from .spreadsheets import escape_formulas, escape_inner_formulas

_NO_GRADE = ("", "-")
# A cell that holds one of these is never overwritten.
_EXEMPTIONS = {"EX": "Excused", "N/A": "Not assigned this work (N/A)"}
_MAX_NAMES_SHOWN = 3


class FilledGradebook(NamedTuple):
    """A file for Canvas or Moodle to import."""

    content: bytes
    summary: str  # What was done, for the teacher to read before importing it.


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
    gradebook = _open_gradebook(roster)
    title = tidy(title)
    column = _existing_column(gradebook, title)
    full_marks: float = question_count
    if column is None:
        column = gradebook.add_column(escape_formulas(title), question_count)
        summary = f'The scores are in a new column, "{tidy(gradebook.headings[column])}", '
    else:
        full_marks = gradebook.full_marks(column, question_count)
        summary = f'The scores are in your column "{tidy(gradebook.headings[column])}", '

    if full_marks == question_count:
        summary += f"out of {question_count}."
    else:
        summary += f"scaled to the assignment's {full_marks:g} points."
    if roster.lms == "moodle":
        summary += f" In Moodle, set the item's maximum grade to {question_count}."

    old_grades = {}
    for line, score in scores.items():
        row = gradebook.learner_rows[line.row]
        old_grades[line] = row[column].strip().upper()
        if old_grades[line] not in _EXEMPTIONS:
            grade = f"{score * full_marks / question_count:.2f}".rstrip("0").rstrip(".")
            row[column] = grade.replace(".", gradebook.decimal_point)
    summary += _describe_old_grades(old_grades)

    _escape_names(gradebook)
    text = io.StringIO()
    csv.writer(text, delimiter=gradebook.delimiter).writerows(gradebook.rows_to_import())
    # Excel needs a byte order mark, so one is added unless the export was UTF-8 without one.
    was_plain_utf8 = roster.layout.sheet.encoding.casefold() == "utf-8"
    content = text.getvalue().encode("utf-8" if was_plain_utf8 else "utf-8-sig")
    return FilledGradebook(content, summary)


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
