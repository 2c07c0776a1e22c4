"""Chooses the best reading of a roster's file, and applies the teacher's corrections to it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from badugi_lessons._util import (
    BadugiError,
    check_argument,
    is_list,
    join_words,
    possible_sheets,
    whole_number,
)

from ..names import standard_characters, tidy
from ..spreadsheets import is_blank
from .from_cells import layout_from_cells
from .from_headings import layout_from_headings
from .layout import SAMPLE_COLUMNS, SAMPLE_ROWS, SYSTEMS, TOP_ROWS, Columns, Layout
from .vocabulary import heading_kind

_UNSPLIT_CELL = re.compile(r"[;\t|]|,.*,")  # A sign that the wrong delimiter was used.
_MAX_COLUMNS_NAMED = 12  # In a message.
_CANVAS_ONLY_CELLS = {"points possible", "sis user id", "sis login id"}
_MOODLE_GRADE_HEADING = re.compile(r".*\(real\)|(assignment|quiz): .+|course total.*")
# Seconds since 1970, which Excel may have shortened to a form such as 1.77E+09.
_MOODLE_DOWNLOAD_TIME = re.compile(r"(1\d|20)\d{8}|[12][.,]\d+E\+0?9")


def detect_layout(content: bytes, columns: Columns) -> Layout:
    """Work out how to read a file as a roster. Whatever `columns` says overrides our guess."""
    layout = _best_guess(content, columns)
    if layout.sheet.has_unclosed_quote:
        last_row = len(layout.sheet.rows)
        raise BadugiError(f'Row {last_row} opens a quotation mark (") and does not close it.')
    if len(columns.names) > 2:
        raise BadugiError("Names are in one column, or in two: first names, then last names.")
    if _count_requested_headings(layout, columns):
        layout = replace(layout, headings_in_doubt=False)
    layout = _with_lms(layout, columns.system)

    if columns.names:
        name_columns = _find_columns(layout, columns.names)
        layout = replace(layout, name_columns=name_columns, first_names_first=True)
    id_columns = layout.id_columns if columns.ids is None else _find_columns(layout, columns.ids)
    id_columns = [column for column in id_columns if column not in layout.name_columns]
    return replace(layout, id_columns=id_columns)


def _best_guess(content: bytes, columns: Columns) -> Layout:
    """Guess a layout for each sheet that the file might hold, and return the most plausible."""
    sheets = [
        sheet
        for sheet in possible_sheets(content, columns.encoding)
        if not all(map(is_blank, sheet.rows))
    ]
    if not sheets:
        raise BadugiError("It is empty.")
    expected = 'a list of headings or numbers, such as ["Name"]'
    check_argument(is_list(columns.names), columns.names, "Columns", expected)
    check_argument(columns.ids is None or is_list(columns.ids), columns.ids, "Columns", expected)

    heading_index = None
    if columns.heading_row is not None:
        row_count = max(len(sheet.rows) for sheet in sheets)
        heading_index = whole_number(columns.heading_row, "The heading row", 0, row_count) - 1
        sheets = [sheet for sheet in sheets if heading_index < len(sheet.rows)]

    guesses = [
        layout_from_headings(sheet, heading_index) or layout_from_cells(sheet, heading_index)
        for sheet in sheets
    ]
    best = max(guesses, key=lambda guess: _plausibility(guess, columns))
    other_titles = [sheet.title for sheet in sheets if sheet.title != best.sheet.title]
    return replace(best, unread_sheets=other_titles)


def _plausibility(guess: Layout, columns: Columns) -> tuple[int, int, int, bool]:
    """Return a sort key that is highest for the right sheet, split at the right delimiter."""
    known_headings = sum(bool(heading_kind(text)) for text in guess.headings[:SAMPLE_COLUMNS])
    if guess.sheet.title:
        # A workbook's open sheet comes first, so it wins the tie if it has any heading we know.
        known_headings = min(known_headings, 1)
        unsplit_cells = 0
    else:
        cell_starts = [cell[:500] for row in guess.sheet.rows[:TOP_ROWS] for cell in row]
        unsplit_cells = sum(bool(_UNSPLIT_CELL.search(start)) for start in cell_starts)
    requested_headings = _count_requested_headings(guess, columns)
    return requested_headings, known_headings, -unsplit_cells, bool(guess.name_columns)


def _comparable(heading: object) -> str:
    return tidy(str(heading)).casefold()


def _count_requested_headings(layout: Layout, columns: Columns) -> int:
    """Return how many of the name columns that the teacher asked for are among the headings."""
    return len(set(map(_comparable, columns.names)) & set(map(_comparable, layout.headings)))


def _find_columns(layout: Layout, requested: Sequence[str | int]) -> list[int]:
    """Return the indexes of columns that are given by heading, or by number from 1."""
    headings = [_comparable(heading) for heading in layout.headings]
    index_of = {str(index + 1): index for index in range(layout.width)}
    for index, heading in enumerate(headings):
        if headings.count(heading) == 1:
            index_of[heading] = index

    indexes = []
    for column in requested:
        if _comparable(column) not in index_of:
            how_many = "more than one" if _comparable(column) in headings else "no"
            labels = join_words(map(layout.label, range(min(_MAX_COLUMNS_NAMED, layout.width))))
            raise BadugiError(
                f"It has {how_many} column {column!r:.40}. Its first columns are {labels}."
            )
        indexes.append(column - 1 if isinstance(column, int) else index_of[_comparable(column)])
    return indexes


def _with_lms(layout: Layout, system: str | None) -> Layout:
    """Record whose gradebook the sheet is. `system` is the teacher's answer, if they gave one."""
    if system not in (None, *SYSTEMS):
        raise BadugiError(f"The system is {join_words(SYSTEMS, 'or')}, not {system!r:.40}.")
    lms = system or _detect_lms(layout)
    if lms in (None, "none"):
        return layout
    if not layout.has_headings:
        raise BadugiError("A gradebook has a row of headings. Say which row that is.")
    if lms == "canvas" and "id" not in map(_comparable, layout.headings):
        raise BadugiError('A Canvas gradebook has a column "ID". Export it again.')
    if lms == "moodle":
        # In every language, Moodle begins with first names and then last names.
        layout = replace(layout, first_names_first=True)
        if len(layout.name_columns) < 2 and not layout.columns_headed("name"):
            layout = replace(layout, name_columns=[0, 1])
    return replace(layout, lms=lms)


def _detect_lms(layout: Layout) -> str | None:
    """Recognise a gradebook by what only that system writes. Any list may have names and IDs."""
    headings = [standard_characters(_comparable(heading)) for heading in layout.headings]
    if _is_from_canvas(layout, headings):
        return "canvas"
    if _is_from_moodle(layout, headings):
        return "moodle"
    return None


def _is_from_canvas(layout: Layout, headings: list[str]) -> bool:
    if "id" not in headings or not layout.name_columns:
        return False
    # This is all that Canvas writes for a teacher who may not see the school's own (SIS) IDs.
    if layout.headings[:3] == ["Student", "ID", "Section"]:
        return True
    first_cells = (cell for row in layout.sheet.rows[:SAMPLE_ROWS] for cell in row[:20])
    return any(_comparable(cell) in _CANVAS_ONLY_CELLS for cell in first_cells)


def _is_from_moodle(layout: Layout, headings: list[str]) -> bool:
    if not layout.id_columns:
        return False
    if layout.name_columns and set(layout.name_columns) <= set(layout.columns_headed("name")):
        return False  # Moodle never puts a whole name in one column.
    return _ends_with_download_time(layout) or _has_moodle_grade_headings(headings)


def _ends_with_download_time(layout: Layout) -> bool:
    """Return whether the last column has one time in every row, as Moodle's export does."""
    last_column = len(layout.headings) - 1
    if len(layout.headings) <= 3 or last_column in layout.columns_headed("id"):
        return False
    values = set(layout.sample(last_column))
    return len(values) == 1 and bool(_MOODLE_DOWNLOAD_TIME.fullmatch(values.pop()))


def _has_moodle_grade_headings(headings: list[str]) -> bool:
    if any(_MOODLE_GRADE_HEADING.fullmatch(heading) for heading in headings[2:]):
        return True
    # In any language, an item such as "Aufgabe: Title (Punktwert)" has a total that ends alike.
    endings = [heading.rpartition("(")[2] for heading in headings]
    return any(
        ":" in heading and heading.endswith(")") and endings.count(ending) > 1
        for heading, ending in zip(headings, endings, strict=True)
    )
