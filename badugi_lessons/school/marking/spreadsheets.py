"""Looks into a spreadsheet's rows, and writes spreadsheets so that text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec

from badugi_lessons._util import import_optional

_MAX_COLUMN_WIDTH = 90  # In characters, in a workbook that we write.
_NUMBER_OR_DASH = re.compile(r"[+-]?[\d.,]*%?")
# A spreadsheet may drop the spaces and quotation marks before a sign, and take a full-width one.
_FORMULA_START = re.compile(r'[\s"]*+[=+@＝＋＠－-]')
_BREAK_BEFORE_FORMULA = re.compile(rf"[,;|\t\r\n](?={_FORMULA_START.pattern})")
_NOT_ALLOWED_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def cell_at(row: Sequence[str], column: int) -> str:
    """Return a cell of a row, or "" if the row is too short to have it."""
    return row[column] if 0 <= column < len(row) else ""


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def xml_safe(text: str) -> str:
    """Replace the characters that XML, and so a workbook, cannot hold."""
    return _NOT_ALLOWED_IN_XML.sub("\ufffd", text)


def escape_formulas(cell: str) -> str:
    """Put an apostrophe before anything in a CSV cell that a spreadsheet would run as a formula.

    >>> escape_formulas("=1+1"), escape_formulas("-3.5"), escape_formulas("Ana")
    ("'=1+1", '-3.5', 'Ana')
    """
    if _FORMULA_START.match(cell) and not _NUMBER_OR_DASH.fullmatch(cell.strip()):
        cell = f"'{cell}"
    return escape_inner_formulas(xml_safe(cell))


def escape_inner_formulas(cell: str) -> str:
    """Escape the formulas that a spreadsheet would find if it split a cell at another delimiter.

    >>> print(escape_inner_formulas('a;=1+1'), escape_inner_formulas('h; "=7+7"'))
    a;'=1+1 h;' "=7+7"
    """
    return _BREAK_BEFORE_FORMULA.sub(r"\g<0>'", cell)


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
