"""Measures an Excel workbook before openpyxl, which has no limits of its own, is given it.

A workbook is a zip of XML files, so a small one can hold a great deal.
"""

import io
import re
import zipfile
from xml.parsers import expat

from .errors import BadugiError

_MAX_UNPACKED_MEGABYTES = 40
_MAX_PARTS = 2_000
_MAX_SHEETS = 200
_CHUNK_BYTES = 2**20  # A tag cannot be much longer than this.

# openpyxl reads rows and shared texts one at a time, and holds everything else in memory at once.
_MAX_ELEMENTS = 1_000_000
_MAX_ATTRIBUTES = 2_000_000
_MAX_HELD_ELEMENTS = 100_000
_READ_ONE_AT_A_TIME = {("sheetData", "row"), ("sst", "si")}
_MAX_DEPTH = 100

_XML_PART = re.compile(r"(?i).*\.(xml|rels)")
_UNUSED_PART = re.compile(r"xl/(calcChain|pivotCache|externalLinks|comments|threadedComments)")
_ADVICE = "Copy just the table into a new file, or save it as CSV."


def checked_workbook(content: bytes) -> io.BytesIO:
    """Return a copy of a workbook with only its XML parts, or refuse one that holds too much.

    It is a copy because a zip can understate its members' sizes.
    """
    copy = io.BytesIO()
    counter = _XmlCounter()
    with zipfile.ZipFile(io.BytesIO(content)) as original, zipfile.ZipFile(copy, "w") as checked:
        for part in _needed_parts(original):
            with original.open(part) as source, checked.open(part.filename, "w") as target:
                counter.start_part()
                while chunk := source.read(_CHUNK_BYTES):
                    counter.feed(chunk)
                    target.write(chunk)
    return copy


def _needed_parts(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    parts = [
        part
        for part in archive.infolist()
        if _XML_PART.fullmatch(part.filename) and not _UNUSED_PART.match(part.filename)
    ]
    if len(parts) > _MAX_PARTS:
        raise _too_much(f"over {_MAX_PARTS:,} parts")
    if sum(part.file_size for part in parts) > _MAX_UNPACKED_MEGABYTES * 2**20:
        raise BadugiError(f"It unpacks to over {_MAX_UNPACKED_MEGABYTES} MB. {_ADVICE}")
    # Python can unpack only these a little at a time. They are all that Excel uses.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    return parts


def _too_much(what: str) -> BadugiError:
    return BadugiError(f"It has {what}. {_ADVICE}")


class _XmlCounter:
    """Counts what a workbook's parts hold, and raises an error as soon as that is too much."""

    def __init__(self) -> None:
        self._elements = 0
        self._attributes = 0
        self._held_elements = 0
        self._held_before_row = 0
        self._sheets = 0
        self.start_part()

    def start_part(self) -> None:
        self._open_tags = [""]
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._open
        self._parser.EndElementHandler = self._close
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype

    def feed(self, chunk: bytes) -> None:
        if len(chunk) == _CHUNK_BYTES and b"<" not in chunk:
            raise _too_much("a text that is longer than any cell can be")
        self._parser.Parse(chunk)

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if (self._open_tags[-1], tag) in _READ_ONE_AT_A_TIME:
            self._held_before_row = self._held_elements
        self._open_tags.append(tag)
        self._elements += 1
        self._held_elements += 1
        self._attributes += len(attributes)
        if self._elements > _MAX_ELEMENTS or self._attributes > _MAX_ATTRIBUTES:
            raise _too_much("more cells than can be read, counting empty ones that have a format")
        if self._held_elements > _MAX_HELD_ELEMENTS or len(self._open_tags) > _MAX_DEPTH:
            raise _too_much("more styles, links or merged cells than can be read")
        if tag == "sheet":
            self._sheets += 1
            if self._sheets > _MAX_SHEETS:
                raise _too_much(f"over {_MAX_SHEETS} sheets")

    def _close(self, name: str) -> None:
        tag = self._open_tags.pop()
        if (self._open_tags[-1], tag) in _READ_ONE_AT_A_TIME:
            self._held_elements = self._held_before_row

    def _refuse_doctype(self, *declaration: object) -> None:
        """Refuse a document type, which could define one short name for a huge text."""
        raise expat.ExpatError
