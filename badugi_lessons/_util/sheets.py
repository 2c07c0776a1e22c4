"""Reads the rows of a CSV file or an Excel workbook, within limits on their size."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from .encodings import check_encoding, decode_as, detect_encoding
from .errors import BadugiError
from .file_kinds import WORKBOOK, kind_of_binary_file, kind_of_text_file
from .optional_imports import import_optional
from .workbook_limits import checked_workbook

_MAX_SHEET_MEGABYTES = 20
MAX_SHEET_BYTES = _MAX_SHEET_MEGABYTES * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 2_000
MAX_CELLS = 2_000_000  # Empty ones count, up to the last row and the last column that are used.

# openpyxl fills in every gap before a cell that a workbook lists, if only for its colour.
_MAX_CELLS_PASSED = 20_000_000
_COST_OF_A_ROW = 8  # Passing an empty row takes as long as passing this many empty cells.

_DELIMITERS = ",;\t|"
_DELIMITER_SAMPLE = 20_000  # How many characters are searched for the commonest delimiter.
# This is added as a last line. It is read as a row of its own unless a quotation mark is open.
_END_MARKER = "\0"
_SAVE_AS = "Save it as CSV or as an Excel workbook (.xlsx)."
_COPY_THE_TABLE = "Copy just the table into a new file."


class Sheet(NamedTuple):
    """A table of text, and how it was read from its file."""

    rows: list[list[str]]
    delimiter: str = ","
    encoding: str = "UTF-8"
    has_unclosed_quote: bool = False  # If so, the last row has swallowed the rest of the file.
    title: str = ""  # Only a workbook's sheets have titles.


def possible_sheets(content: bytes, encoding: str | None = None) -> Iterator[Sheet]:
    """Yield each table that a file might hold, the likeliest first.

    These are a workbook's visible sheets, or else the text split at each usual delimiter. With no
    encoding, it is detected. An error's message begins "It", so the caller names the file.

    >>> next(possible_sheets(b"Name;ID\\nAna;1")).rows
    [['Name', 'ID'], ['Ana', '1']]
    """
    if encoding is not None:
        encoding = check_encoding(encoding)
    if len(content) > MAX_SHEET_BYTES:
        raise BadugiError(f"It is over the limit of {_MAX_SHEET_MEGABYTES} MB.")
    kind = kind_of_binary_file(content)
    if kind is None:
        yield from _read_text(content, encoding or detect_encoding(content))
    elif kind.name == WORKBOOK or _is_damaged_zip(content):
        yield from _read_workbook(content)
    else:
        raise _other_file(kind.name)


def _is_damaged_zip(content: bytes) -> bool:
    return content.startswith(b"PK") and not zipfile.is_zipfile(io.BytesIO(content))


def _other_file(kind: str) -> BadugiError:
    if re.search("Excel|spreadsheet|Numbers|Office", kind):
        return BadugiError(f"It is {kind}. {_SAVE_AS}")
    return BadugiError(f"It is {kind}. Use a CSV file or an Excel workbook (.xlsx).")


def _read_text(content: bytes, encoding: str) -> Iterator[Sheet]:
    text = decode_as(content, encoding)
    if kind := kind_of_text_file(text):
        raise _other_file(kind.name)
    if "\0" in text:
        raise BadugiError(f"It is not a table that can be read as {encoding}. {_SAVE_AS}")
    for delimiter in sorted(_DELIMITERS, key=text[:_DELIMITER_SAMPLE].count, reverse=True):
        yield _read_csv(text, delimiter, encoding)


def _read_csv(text: str, delimiter: str, encoding: str) -> Sheet:
    if text.count(delimiter) > MAX_CELLS:
        raise _over_limit(MAX_CELLS, "cells")
    # Spaces before an opening quotation mark are removed. Every other space is kept, because a
    # gradebook's cells are written back as they came.
    text = re.sub(f'(^|[{delimiter}\r\n]) *+("(?:[^"]++|"")*+")', r"\1\2", text)
    lines = chain(io.StringIO(text, newline=""), [_END_MARKER])
    try:
        rows = list(islice(csv.reader(lines, delimiter=delimiter), MAX_ROWS + 2))
    except csv.Error as error:
        raise BadugiError(f"It cannot be read as a table ({error}). {_SAVE_AS}") from None
    is_closed = rows[-1] == [_END_MARKER]
    if is_closed:
        rows.pop()
    if any(any(row[MAX_COLUMNS:]) for row in rows):
        raise _over_limit(MAX_COLUMNS, "columns")
    rows = [row[:MAX_COLUMNS] for row in rows]
    _check_size(len(rows), max(map(len, rows), default=0))
    return Sheet(rows, delimiter, encoding, has_unclosed_quote=not is_closed)


def _check_size(height: int, width: int) -> None:
    if height > MAX_ROWS:
        raise _over_limit(MAX_ROWS, "rows")
    if height * width > MAX_CELLS:
        raise _over_limit(MAX_CELLS, "cells")


def _over_limit(limit: int, unit: str) -> BadugiError:
    return BadugiError(f"It is over the limit of {limit:,} {unit}. {_COPY_THE_TABLE}")


def _read_workbook(content: bytes) -> list[Sheet]:
    """Return the visible sheets, starting with the one that was open when the file was saved."""
    openpyxl = import_optional("openpyxl", "Reading an Excel workbook")
    try:
        # openpyxl warns about styles, which do not matter here.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(
                checked_workbook(content), read_only=True, data_only=True, keep_links=False
            )
            worksheets = sorted(workbook.worksheets, key=lambda ws: ws is not workbook.active)
            reader = _WorksheetReader()
            return [reader.read(sheet) for sheet in worksheets if sheet.sheet_state == "visible"]
    except BadugiError:
        raise
    except Exception:  # openpyxl raises whatever its zip and XML readers do.
        raise BadugiError(f"It is not a workbook that can be read. {_SAVE_AS}") from None


class _WorksheetReader:
    """Reads the sheets of one workbook, and stops as soon as they pass a limit between them."""

    def __init__(self) -> None:
        self._cells_passed = 0
        self._cells_kept = 0
        self._characters = 0

    def read(self, worksheet: Any) -> Sheet:
        worksheet.reset_dimensions()  # Some programs record the wrong size.
        rows: list[list[str]] = []
        width = 0
        for index, cells in self._filled_rows(worksheet.values):
            width = max(width, len(cells))
            _check_size(index + 1, width)
            rows.extend([] for _ in range(index - len(rows)))
            rows.append(cells)
        self._cells_kept += len(rows) * width
        if self._cells_kept > MAX_CELLS:
            raise _over_limit(MAX_CELLS, "cells")
        return Sheet(rows, title=worksheet.title)

    def _filled_rows(self, rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, list[str]]]:
        for index, values in enumerate(rows):
            self._cells_passed += len(values) + _COST_OF_A_ROW
            if self._cells_passed > _MAX_CELLS_PASSED:
                raise BadugiError(f"It has formats far outside its table. {_COPY_THE_TABLE}")
            cells = _cells_as_text(values)
            if not cells:
                continue
            self._characters += sum(map(len, cells))  # One long text can fill any number of cells.
            if self._characters > MAX_SHEET_BYTES:
                raise _over_limit(_MAX_SHEET_MEGABYTES, "MB of text")
            yield index, cells


def _cells_as_text(values: Sequence[object]) -> list[str]:
    """Return a worksheet's row as far as its last cell that has a value."""
    values_left = len(values) - values.count(None)
    cells: list[str] = []
    for value in values[:MAX_COLUMNS]:
        if not values_left:
            break
        if value is not None:
            values_left -= 1
        cells.append(_as_text(value))
    if values_left:
        raise _over_limit(MAX_COLUMNS, "columns")
    return cells


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
