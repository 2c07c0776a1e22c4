"""Works out which columns of a spreadsheet hold the question, its options and its key."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from badugi_lessons._util import Sheet

from ..validation import MAX_QUESTIONS
from .found import Unusable
from .keys import NUMBER, readings_of

_ROWS_SEARCHED = 20  # Kahoot's template has its headings in row 8.
_MAX_COLUMNS = 40
_MAX_HEADING_LENGTH = 200
_MIN_WORDS_IN_QUESTION = 3
_KAHOOT_SECONDS = {"5", "10", "20", "30", "60", "90", "120", "240"}

# What a heading may say, after any remark such as "- max 120 characters" is taken off it.
_HEADINGS = {
    "question": r"questions?(?: text| stem)?|stem|prompt|text|q",
    "wrong": r"(?:incorrect|wrong|distract[oe]r)(?: answer| option| choice)?(?: ?[a-z]| ?\d+)?",
    "option": r"(?:answer option|answer choice|option|opt|answer|ans|choice|response|alternative)"
    r" ?(?:[a-l]|\d+)|[a-l]|\d",
    "key": r"(?:correct|right)(?: answer| option| choice| response)?s?(?: letter| number)?"
    r"|answer key|key|solution",
    "answer": r"answer|ans",  # It is the key, unless another column is.
    "explanation": r"(?:answer )?explanation|(?:general )?feedback|rationale",
    "topic": r"topic|category",
    "name": r"(?:question )?(?:id|name)",
    "picture": r"(?:image|picture)(?: link| url)?",
    "seconds": r"time limit|time in seconds",
}
_ROSTER_HEADING = re.compile(
    r"(?:(?:first|last|full|given|family|user|student|learner) ?)?name|surname|student|learner"
    r"|e ?mail(?: address)?|student id|sis user id|org defined id"
)
_EMAIL = re.compile(r"[^@\s]++@[^@\s]++")


class Row(NamedTuple):
    """One row of a sheet, with no spaces around its cells and no empty cells at its end."""

    number: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Layout:
    """The rows that hold questions, and the column of each part of a question."""

    rows: Sequence[Row]
    question: int
    options: Sequence[int]
    key: int | None  # With None, the key is the last cell of each row, however long the row is.
    key_is_an_option: bool = False  # Whether the other options are only the wrong ones.
    keys_are_numbers: bool = False
    explanation: int | None = None
    topic: int | None = None
    name: int | None = None
    picture: int | None = None

    def key_in(self, row: Row) -> str:
        return row.cells[-1] if self.key is None else row.cell(self.key)

    def options_in(self, row: Row) -> list[str]:
        end = len(row.cells) - 1 if self.key is None else len(row.cells)
        return [row.cells[column] for column in self.options if column < end]


def _tidy_rows(sheet: Sheet, max_rows: int) -> list[Row]:
    """Return the rows that are not empty, numbered as the spreadsheet numbers them."""
    rows = []
    for number, cells in enumerate(sheet.rows, start=1):
        stripped = [cell.strip() for cell in cells[:_MAX_COLUMNS]]
        while stripped and not stripped[-1]:
            stripped.pop()
        # A template numbers its rows, and gives each a time limit, before they have questions.
        if not all(cell.isdigit() for cell in stripped if cell):
            rows.append(Row(number, stripped))
        if len(rows) == max_rows:
            break
    return rows


def has_headings(sheet: Sheet) -> bool:
    """Return whether one of the first rows has headings for a question and its answers."""
    return any(map(_columns_by_heading, _tidy_rows(sheet, _ROWS_SEARCHED)))


def looks_like_table(sheet: Sheet) -> bool:
    """Return whether text was split into even columns, as sentences with commas would not be."""
    widths = [len(cells) for cells in sheet.rows[:_ROWS_SEARCHED] if cells]
    has_columns = any(len(row.cells) > 1 for row in _tidy_rows(sheet, max_rows=1))
    return has_columns and len(widths) > 1 and len(set(widths)) == 1


def looks_like_roster(sheet: Sheet) -> bool:
    """Return whether the first rows have email addresses, or a heading such as "Last name"."""
    rows = _tidy_rows(sheet, _ROWS_SEARCHED)
    if rows and any(_ROSTER_HEADING.fullmatch(_bare_heading(cell)) for cell in rows[0].cells):
        return True
    return sum(any(map(_EMAIL.fullmatch, row.cells)) for row in rows) * 2 > len(rows) > 0


def find_layout(sheet: Sheet) -> Layout | None:
    """Return the layout of a sheet of questions, or None if it is some other sheet.

    It raises `Unusable` if the sheet has questions but it is not clear where their keys are.
    """
    rows = _tidy_rows(sheet, MAX_QUESTIONS + _ROWS_SEARCHED + 1)  # Enough to refuse the file.
    for index, row in enumerate(rows[:_ROWS_SEARCHED]):
        if columns := _columns_by_heading(row):
            return _layout_from_headings(row, columns, rows[index + 1 :])
    return None if looks_like_roster(sheet) else _layout_from_cells(rows)


def _bare_heading(cell: str) -> str:
    """Return a heading in small letters, without its punctuation or a remark after it."""
    heading = re.split(r" [-–] |[(\n]", cell[:_MAX_HEADING_LENGTH])[0]
    heading = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).replace("#", " number")
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


def _columns_by_heading(row: Row) -> dict[str, list[int]]:
    """Return the columns of each kind, or nothing if the row is not the headings of questions."""
    columns: dict[str, list[int]] = {}
    for column, cell in enumerate(row.cells):
        heading = _bare_heading(cell)
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, heading):
                columns.setdefault(kind, []).append(column)
                break
    has_answers = columns.keys() & {"option", "wrong", "key", "answer"}
    return columns if "question" in columns and has_answers else {}


def _layout_from_headings(
    headings: Row, columns: dict[str, list[int]], rows: Sequence[Row]
) -> Layout:
    if {"option", "wrong", "answer"} <= columns.keys():  # "Correct" and "Incorrect" are feedback.
        columns = {kind: found for kind, found in columns.items() if kind not in ("key", "wrong")}
    first = {kind: found[0] for kind, found in columns.items()}
    key = first.get("key", first.get("answer"))
    if key is None:
        raise Unusable("No column says which option is right. Add one headed “Correct answer”.")
    question = max(columns["question"], key=lambda at: sum(len(row.cell(at)) for row in rows))
    options = columns.get("wrong") or columns.get("option")
    if not options:  # They have headings that we do not know, or one heading across them all.
        others = {at for kind, found in columns.items() if kind != "answer" for at in found}
        options = [at for at in range(question + 1, key) if at not in others]
    # In "Correct answer, Option 2, Option 3", the right answer is the first option.
    starts_at_second = "option" in first and re.search(
        r"(?:\bb|(?<!\d)2)$", _bare_heading(headings.cell(first["option"]))
    )
    has_only_numbers = all(re.fullmatch(r"[\d., ]*", row.cell(key)) for row in rows)
    return Layout(
        rows,
        question=question,
        options=options,
        key=key,
        key_is_an_option="wrong" in columns or bool(starts_at_second and key == options[0] - 1),
        keys_are_numbers="seconds" in columns and has_only_numbers,  # As in Kahoot and Quizizz.
        explanation=first.get("explanation"),
        topic=first.get("topic"),
        name=first.get("name"),
        picture=first.get("picture"),
    )


def _layout_from_cells(rows: Sequence[Row]) -> Layout | None:
    """Return the layout in which the most keys name an option, if at least half of them do."""
    width = max((len(row.cells) for row in rows), default=0)
    question = next((at for at in range(width) if _holds_questions(rows, at)), None)
    if question is None:
        return None
    layouts = [_without_time_limit(layout) for layout in _possible_layouts(rows, question, width)]
    scores = [_score(layout) for layout in layouts]
    best_score = max(scores)
    best = [layout for layout, score in zip(layouts, scores, strict=True) if score == best_score]
    found_count, certain_count = best_score
    if found_count * 2 < sum(len(row.cells) > question + 1 for row in rows) or not found_count:
        return None
    different_keys = {tuple(map(layout.key_in, rows)) for layout in best}
    if len(different_keys) > 1 and not certain_count:
        raise Unusable(
            "More than one of its columns could hold the keys. Add a row of headings, such as "
            "Question, A, B, C, Correct answer."
        )
    return best[0]


def _holds_questions(rows: Sequence[Row], column: int) -> bool:
    """Return whether at least half of a column's cells read like questions."""
    cells = [row.cell(column) for row in rows if row.cell(column)]
    count = sum(
        len(cell.split(maxsplit=_MIN_WORDS_IN_QUESTION)) >= _MIN_WORDS_IN_QUESTION
        or cell.endswith(("?", "？", "。", ":", "="))
        for cell in cells
    )
    return count * 2 >= len(cells) > 0


def _possible_layouts(rows: Sequence[Row], question: int, width: int) -> list[Layout]:
    """Return a layout for each place where the key may be, with the most usual first."""
    first_option = question + 1
    key_last = Layout(rows, question, options=range(first_option, width), key=None)
    key_in_column = [
        Layout(rows, question, range(first_option, key), key, explanation=_words_in(rows, key + 1))
        for key in reversed(range(first_option + 2, width))
    ]
    key_first = Layout(rows, question, options=range(first_option + 1, width), key=first_option)
    return [*key_in_column, key_last, key_first]


def _words_in(rows: Sequence[Row], column: int) -> int | None:
    """Return the column if it has words in it, and not only points or seconds."""
    return column if any(" " in row.cell(column) for row in rows) else None


def _without_time_limit(layout: Layout) -> Layout:
    """Return the layout without its last option, if that is the time limit of a Kahoot row."""
    if layout.key is None or len(layout.options) != 5 or layout.key < layout.options[-1]:
        return layout
    *options, last = layout.options
    if all(row.cell(last) in _KAHOOT_SECONDS for row in layout.rows):
        keys_are_numbers = all(re.fullmatch("[1-4, ]+", layout.key_in(row)) for row in layout.rows)
        if keys_are_numbers:
            return replace(layout, options=options, keys_are_numbers=True)
    return layout


def _score(layout: Layout) -> tuple[int, int]:
    """Return how many keys name an option, and how many do so by more than a small number."""
    found_count = 0
    certain_count = 0
    for row in layout.rows:
        options = layout.options_in(row)
        readings = readings_of(layout.key_in(row), options) if len(options) > 1 else {}
        found_count += bool(readings)
        certain_count += bool(readings.keys() - {NUMBER})
    return found_count, certain_count
