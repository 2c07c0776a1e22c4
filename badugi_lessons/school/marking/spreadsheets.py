"""Reads spreadsheets as people save them, and writes them so that text stays text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from itertools import chain, islice
from typing import NamedTuple

from badugi_lessons._util import BadugiError, decode_as, detect_encoding, import_optional

MEGABYTE = 1 << 20
MAX_SHEET_BYTES = 20 * MEGABYTE
MAX_UNPACKED_WORKBOOK_BYTES = 10 * MAX_SHEET_BYTES
MAX_ROWS = 50_000
MAX_COLUMNS = 2_000

_MAX_COLUMN_WIDTH = 90  # In characters, in a workbook that we write.
_DELIMITERS = ",;\t|"
_DELIMITER_SAMPLE = 20_000  # How many characters are searched for the commonest delimiter.
_NUMBER_OR_DASH = re.compile(r"[+-]?[\d.,]*%?")
_NOT_ALLOWED_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# This is added as a last line. It is read as a row of its own unless a quotation mark is open.
_END_MARKER = "\0"
_SAVE_AS = "Save it as CSV or as an Excel workbook (.xlsx)."


class Sheet(NamedTuple):
    """A table of text, and how it was read from its file."""

    rows: list[list[str]]
    delimiter: str = ","
    encoding: str = "utf-8"
    has_unclosed_quote: bool = False  # If so, the last row has swallowed the rest of the file.
    title: str = ""  # Only a workbook's sheets have titles.


def cell_at(row: Sequence[str], column: int) -> str:
    """Return a cell of a row, or "" if the row is too short to have it."""
    return row[column] if 0 <= column < len(row) else ""


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def possible_sheets(content: bytes) -> Iterator[Sheet]:
    """Yield each table that a file might hold, the likeliest first.

    These are a workbook's visible sheets, or else the text split at each usual delimiter.
    """
    if len(content) > MAX_SHEET_BYTES:
        raise BadugiError(f"It is over the limit of {MAX_SHEET_BYTES // MEGABYTE} MB.")
    if content.startswith(b"PK\x03\x04"):  # A workbook is a zip.
        yield from _read_workbook(content)
        return
    encoding = detect_encoding(content)
    text = decode_as(content, encoding)
    if "\0" in text or text.lstrip().startswith(("%PDF", "{", "<?xml", "<!")):
        raise BadugiError(f"It is not a table that can be read. {_SAVE_AS}")
    for delimiter in sorted(_DELIMITERS, key=text[:_DELIMITER_SAMPLE].count, reverse=True):
        yield _read_csv(text, delimiter, encoding)


def _read_csv(text: str, delimiter: str, encoding: str) -> Sheet:
    # Spaces before an opening quotation mark are removed. Every other space is kept, because a
    # gradebook's cells are written back as they came.
    text = re.sub(f'(^|[{delimiter}\r\n]) *+("(?:[^"]++|"")*+")', r"\1\2", text)
    lines = chain(io.StringIO(text, newline=""), [_END_MARKER])
    try:
        rows = _within_limits(csv.reader(lines, delimiter=delimiter))
    except csv.Error as error:
        raise BadugiError(f"It cannot be read as a table ({error}). {_SAVE_AS}") from None
    if rows[-1] == [_END_MARKER]:
        return Sheet(rows[:-1], delimiter, encoding)
    return Sheet(rows, delimiter, encoding, has_unclosed_quote=True)


def _within_limits(rows: Iterable[list[str]]) -> list[list[str]]:
    """Return the rows as a list, or refuse a table that is too long or too wide."""
    allowed = MAX_ROWS + 1  # One row may be the end marker.
    table = list(islice(rows, allowed + 1))
    if len(table) > allowed:
        raise BadugiError(f"It is over the limit of {MAX_ROWS:,} rows.")
    if any(any(row[MAX_COLUMNS:]) for row in table):
        raise BadugiError(f"It is over the limit of {MAX_COLUMNS:,} columns.")
    return [row[:MAX_COLUMNS] for row in table]


def _read_workbook(content: bytes) -> list[Sheet]:
    """Return the visible sheets, starting with the one that was open when the file was saved."""
    openpyxl = import_optional("openpyxl", "Reading an Excel workbook")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked_bytes = sum(entry.file_size for entry in archive.infolist())
        if unpacked_bytes > MAX_UNPACKED_WORKBOOK_BYTES:
            raise BadugiError(f"It unpacks to over {MAX_UNPACKED_WORKBOOK_BYTES // MEGABYTE} MB.")
        # openpyxl warns about styles, which do not matter here.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = []
            for worksheet in sorted(workbook.worksheets, key=lambda ws: ws is not workbook.active):
                if worksheet.sheet_state == "visible":
                    worksheet.reset_dimensions()  # Some programs record the wrong size.
                    rows = ([_as_text(cell) for cell in row] for row in worksheet.values)
                    sheets.append(Sheet(_within_limits(rows), title=worksheet.title))
            return sheets
    except BadugiError:
        raise
    except Exception:  # openpyxl raises whatever its zip and XML readers do.
        raise BadugiError(f"It is not a workbook that can be read. {_SAVE_AS}") from None


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


def xml_safe(text: str) -> str:
    """Replace the characters that XML, and so a workbook, cannot hold."""
    return _NOT_ALLOWED_IN_XML.sub("\ufffd", text)


def escape_formulas(cell: str) -> str:
    """Put an apostrophe before anything in a CSV cell that a spreadsheet would run as a formula.

    >>> escape_formulas("=1+1"), escape_formulas("-3.5"), escape_formulas("Ana")
    ("'=1+1", '-3.5', 'Ana')

    An Excel that expects another delimiter would start a new cell in the middle of this one:

    >>> escape_formulas("a;=1+1")
    "a;'=1+1"
    """
    stripped = cell.strip()
    if stripped.startswith(("=", "+", "-", "@")) and not _NUMBER_OR_DASH.fullmatch(stripped):
        cell = f"'{cell}"
    return re.sub(r"([,;\t\n])(?=[=+@]|-\D)", r"\1'", xml_safe(cell))


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Return a CSV file in which no text will be run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(escape_formulas(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")  # Excel needs a byte order mark to show accents.


def can_write_xlsx() -> bool:
    return find_spec("openpyxl") is not None


def to_xlsx(tables: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    """Return a workbook with a sheet for each table. A table's first row is its headings."""
    openpyxl = import_optional("openpyxl", "Writing an Excel workbook")
    workbook = openpyxl.Workbook(write_only=True)
    for title, rows in tables.items():
        worksheet = workbook.create_sheet(title)
        worksheet.freeze_panes = "B2"
        for number, column in enumerate(zip(*rows, strict=True), start=1):
            width = min(_MAX_COLUMN_WIDTH, 2 + max(len(str(cell)) for cell in column))
            worksheet.column_dimensions[openpyxl.utils.get_column_letter(number)].width = width
        for row in rows:
            cells = list(row)
            for index, value in enumerate(row):
                if isinstance(value, str):
                    cell = openpyxl.cell.WriteOnlyCell(worksheet, xml_safe(value))
                    cell.data_type = "s"  # Otherwise "=1+1" would be stored as a formula.
                    cells[index] = cell
            worksheet.append(cells)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
