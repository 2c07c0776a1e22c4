"""A report's tables as plain rows, for spreadsheets. The first row of each is its headings."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from badugi_lessons.course.quiz import Bank
from badugi_lessons.game.cards import with_suit_symbols

from .grades import Grade, Problem, WrongAnswer
from .item_statistics import ItemAnalysis
from .names import tidy_cell
from .rosters import Roster
from .spreadsheets import cell_at

Rows: TypeAlias = list[list[object]]

# In the gradebook, these are followed by a column for each question.
GRADEBOOK_HEADINGS = (
    "learner",
    "score",
    "out of",
    "passed",
    "status",
    "attempts",
    "mode",
    "finished",
    "file",
)
_QUESTION_HEADINGS = (
    "number",
    "id",
    "topic",
    "facility",
    "discrimination",
    "question",
    "commonest wrong answer",
    "chosen by",
    "misconception",
)


def gradebook_rows(bank: Bank, grades: Sequence[Grade]) -> Rows:
    """Return a row for each learner. Where they have no score, the cells are None."""
    question_headings = [
        f"question {question.id}" if question.id in GRADEBOOK_HEADINGS else question.id
        for question in bank.questions
    ]
    rows: Rows = [[*GRADEBOOK_HEADINGS, *question_headings]]
    return rows + [_gradebook_row(bank, grade) for grade in grades]


def _gradebook_row(bank: Bank, grade: Grade) -> list[object]:
    cells: dict[str, object] = {
        "learner": grade.learner,
        "out of": len(bank.questions),
        "status": grade.status,
        "attempts": len(grade.attempts),
    }
    marks: list[int | None] = [None] * len(bank.questions)
    if attempt := grade.counted:
        cells["score"] = attempt.score
        cells["passed"] = attempt.score >= bank.pass_mark
        cells["mode"] = attempt.hand_in.mode
        cells["file"] = attempt.file
        if attempt.hand_in.finished:
            cells["finished"] = f"{attempt.hand_in.finished:%Y-%m-%d %H:%M} UTC"
        if attempt.chosen:
            marks = [int(attempt.chosen[question.id].correct) for question in bank.questions]
    return [cells.get(heading) for heading in GRADEBOOK_HEADINGS] + marks


def with_ids(gradebook: Rows, grades: Sequence[Grade], roster: Roster) -> Rows:
    """Return a gradebook's rows with the roster's columns of IDs after each learner's name."""
    layout = roster.layout
    headings = []
    for column in layout.id_columns:
        heading = cell_at(layout.headings, column) or "ID"
        if heading in gradebook[0] or heading in headings:
            heading += f" (roster column {column + 1})"
        headings.append(heading)
    id_rows = [headings]
    for grade in grades:
        cells = layout.sheet.rows[grade.roster_line.row] if grade.roster_line else []
        id_rows.append([tidy_cell(cell_at(cells, column)) for column in layout.id_columns])
    return [[row[0], *ids, *row[1:]] for row, ids in zip(gradebook, id_rows, strict=True)]


def with_yes_and_no(rows: Rows) -> Rows:
    """Return the rows with "yes" and "no" in place of True and False."""
    words = {True: "yes", False: "no"}
    return [[words[cell] if isinstance(cell, bool) else cell for cell in row] for row in rows]


def problem_rows(problems: Sequence[Problem]) -> Rows:
    rows: Rows = [["problem", "learner", "file", "what happened"]]
    for problem in problems:
        rows.append([problem.kind, problem.learner, problem.file, problem.message])
    return rows


def question_rows(bank: Bank, analysis: ItemAnalysis | None, slips: Sequence[WrongAnswer]) -> Rows:
    """Return each question's statistics and commonest wrong answer. `slips` is commonest first."""
    rows: Rows = [list(_QUESTION_HEADINGS)]
    if not analysis:
        return rows
    commonest_slips: dict[str, WrongAnswer] = {}
    for slip in slips:
        commonest_slips.setdefault(slip.question.id, slip)

    for index, question in enumerate(bank.questions):
        cells: dict[str, object] = {
            "number": index + 1,
            "id": question.id,
            "topic": question.topic,
            "facility": _rounded(analysis.facility[index]),
            "discrimination": _rounded(analysis.discrimination[index]),
            "question": with_suit_symbols(question.text),
        }
        if commonest := commonest_slips.get(question.id):
            # If the papers differed, this is the wording that goes with the wrong answer.
            cells["question"] = with_suit_symbols(commonest.question.text)
            cells["commonest wrong answer"] = with_suit_symbols(commonest.option.text)
            cells["chosen by"] = commonest.learners
            cells["misconception"] = commonest.option.misconception
        rows.append([cells.get(heading) for heading in _QUESTION_HEADINGS])
    return rows


def _rounded(figure: float) -> float | None:
    return None if math.isnan(figure) else round(figure, 3)
