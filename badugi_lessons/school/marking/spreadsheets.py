"""Spreadsheets: read as people save them, and written so that text stays text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from itertools import chain, islice
from typing import NamedTuple

from badugi_lessons._util import BadugiError, encoding_of, needs, text_of

LARGEST_SHEET = 20 << 20  # Bytes, and ten times this for an xlsx file once it is unpacked.
MOST_ROWS = 50_000
MOST_COLUMNS = 2_000

_NUMBER_OR_DASH = re.compile(r"[+-]?[\d.,]*%?")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_END = "\0"  # Read as a last row of its own, unless a quotation mark is still open.
_SAVE_AS = "Save it as CSV or as an Excel workbook (.xlsx)."


class Sheet(NamedTuple):
    rows: list[list[str]]
    delimiter: str = ","
    encoding: str = "utf-8"
    unclosed: bool = False  # Whether a stray quotation mark swallowed the rest of the file.
    title: str = ""  # In a workbook.


def readings(content: bytes) -> Iterator[Sheet]:
    """Each table that the file might be: a workbook's sheets, or text split in each usual way."""
    if len(content) > LARGEST_SHEET:
        raise BadugiError(f"It is over the limit of {LARGEST_SHEET >> 20} MB.")
    if content.startswith(b"PK\x03\x04"):
        yield from _worksheets(content)
        return
    encoding = encoding_of(content)
    text = text_of(content, encoding)
    if "\0" in text or text.lstrip().startswith(("%PDF", "{", "<?xml", "<!")):
        raise BadugiError(f"It is not a table that can be read. {_SAVE_AS}")
    for delimiter in sorted(",;\t|", key=text[:20_000].count, reverse=True):
        # A space may come before an opening quote. All else in a cell is kept, to be written back.
        tidy = re.sub(f'(^|[{delimiter}\r\n]) *+("(?:[^"]++|"")*+")', r"\1\2", text)
        lines = chain(io.StringIO(tidy, newline=""), [_END])
        try:
            rows = _limited(csv.reader(lines, delimiter=delimiter))
        except csv.Error as error:
            raise BadugiError(f"It cannot be read as a table ({error}). {_SAVE_AS}") from None
        unclosed = rows[-1] != [_END]
        yield Sheet(rows if unclosed else rows[:-1], delimiter, encoding, unclosed)


def _limited(rows: Iterable[list[str]]) -> list[list[str]]:
    kept = list(islice(rows, MOST_ROWS + 2))
    if len(kept) > MOST_ROWS + 1:
        raise BadugiError(f"It is over the limit of {MOST_ROWS:,} rows.")
    if any(any(row[MOST_COLUMNS:]) for row in kept):
        raise BadugiError(f"It is over the limit of {MOST_COLUMNS:,} columns.")
    return [row[:MOST_COLUMNS] for row in kept]


def _worksheets(content: bytes) -> list[Sheet]:
    openpyxl = needs("openpyxl", "Reading an Excel workbook")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            if sum(member.file_size for member in packed.infolist()) > 10 * LARGEST_SHEET:
                raise BadugiError(f"It unpacks to over {10 * LARGEST_SHEET >> 20} MB.")
        with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = []
            for page in sorted(book.worksheets, key=lambda page: page is not book.active):
                if page.sheet_state == "visible":
                    page.reset_dimensions()  # Some programs record the wrong size.
                    rows = _limited(list(map(_as_text, row)) for row in page.values)
                    sheets.append(Sheet(rows, title=page.title))
            return sheets
    except BadugiError:
        raise
    except Exception:  # openpyxl raises whatever its zip and XML readers do.
        raise BadugiError(f"It is not a workbook that can be read. {_SAVE_AS}") from None


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


def printable(text: str) -> str:
    """The text without the characters that XML, and so a workbook, cannot hold."""
    return _CONTROL.sub("\ufffd", text)


def inert(cell: object) -> object:
    """A cell that no spreadsheet will run as a formula.

    >>> inert("=1+1"), inert("-3.5"), inert("Ana")
    ("'=1+1", '-3.5', 'Ana')
    """
    if not isinstance(cell, str):
        return cell
    bare = cell.strip()
    runs = bare.startswith(("=", "+", "-", "@")) and not _NUMBER_OR_DASH.fullmatch(bare)
    return printable(f"'{cell}" if runs else cell)


def guarded(cell: object) -> object:
    """An Excel that expects another delimiter would start a new cell in the middle of "a;=1+1"."""
    cell = inert(cell)
    return re.sub(r"([,;\t\n])(?=[=+@]|-\D)", r"\1'", cell) if isinstance(cell, str) else cell


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to show accents.


def has_excel() -> bool:
    return find_spec("openpyxl") is not None


def to_xlsx(sheets: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    """A workbook in which each sheet's first row is its headings."""
    openpyxl = needs("openpyxl", "Writing an Excel workbook")
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        page.freeze_panes = "B2"
        for number, column in enumerate(zip(*rows, strict=True), 1):
            width = min(90, 2 + max(len(str(cell)) for cell in column))
            page.column_dimensions[openpyxl.utils.get_column_letter(number)].width = width
        for row in rows:
            cells = list(row)
            for at, value in enumerate(row):
                if isinstance(value, str):
                    cell = cells[at] = openpyxl.cell.WriteOnlyCell(page, printable(value))
                    cell.data_type = "s"  # Or "=1+1" would be stored as a formula.
            page.append(cells)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
