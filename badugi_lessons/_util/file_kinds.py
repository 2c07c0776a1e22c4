"""Names a file for what it is, so that a reader can say why it is not the one that was wanted."""

import re
from typing import NamedTuple

_SEARCHED_CHARACTERS = 4000  # A text file is recognised by its start.

WORKBOOK = "an Excel workbook"
NOTEBOOK = "a notebook"
HAND_HISTORY = "a hand history"

_SAVE_AS_TEXT = "Save it as plain text (.txt)."
_SAVE_AS_SHEET = "Save it as .xlsx or .csv."
_UNPACK = "Unpack it first."


class FileKind(NamedTuple):
    """A kind of file. `name` completes the sentence "It is ..."."""

    name: str
    advice: str = ""  # How to turn it into a file that can be read, if that is possible.


_ZIP_START = b"PK\x03\x04"
# A zip lists the names of its members as plain bytes, so nothing has to be unpacked.
_ZIP_MEMBERS = {
    b"word/document.xml": FileKind("a Word document", _SAVE_AS_TEXT),
    b"ppt/presentation.xml": FileKind("a PowerPoint presentation"),
    b"xl/workbook.xml": FileKind(WORKBOOK),
    b"xl/workbook.bin": FileKind("a binary Excel workbook (.xlsb)", _SAVE_AS_SHEET),
    b"opendocument.spreadsheet": FileKind("an OpenDocument spreadsheet (.ods)", _SAVE_AS_SHEET),
    b"opendocument.text": FileKind("an OpenDocument text (.odt)", _SAVE_AS_TEXT),
    b"imsmanifest.xml": FileKind("a QTI zip, or another package for a course site"),
    b"collection.anki2": FileKind("an Anki deck"),
    b"moodle_backup.xml": FileKind("a Moodle backup"),
    b"Index/Document.iwa": FileKind("a Pages, Numbers or Keynote document"),
}
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
_OLD_OFFICE_MEMBERS = {
    "WordDocument".encode("utf-16-le"): FileKind("an old Word document (.doc)", _SAVE_AS_TEXT),
    "EncryptedPackage".encode("utf-16-le"): FileKind(
        "an Office file with a password", "Save a copy without one."
    ),
    "Workbook".encode("utf-16-le"): FileKind("an old Excel workbook (.xls)", _SAVE_AS_SHEET),
}
_STARTS = {
    rb"%PDF-": FileKind("a PDF", "Copy its text into a plain text file."),
    rb"\{\\rtf": FileKind("rich text (.rtf)", _SAVE_AS_TEXT),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0": FileKind("a picture"),
    rb"RIFF....WEBP|\0...ftyp(?:hei|mif|avif)": FileKind("a picture"),
    rb"RIFF....(?:WAVE|AVI)|\0...ftyp|ID3[\2-\4]|OggS\0": FileKind("a sound or a video"),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ": FileKind("a compressed file", _UNPACK),
    rb"SQLite format 3": FileKind("a database"),
}
_JSON_START = r'\A\s*+(?:\[\s*+)?\{\s*+(?=")'
_MARKUP_START = r"\A\s*+(?=<(?:[?!]|html|head|body|quiz|questestinterop|assessment|svg))"
_TEXTS = {
    rf'{_JSON_START}.*"badugi-lessons hand-in"': FileKind("a learner's hand-in"),
    rf'{_JSON_START}.*"badugi-lessons progress"': FileKind("a learner's exported progress"),
    rf'{_JSON_START}.*"(?:cells|nbformat|kernelspec)"\s*+:': FileKind(NOTEBOOK),
    rf'{_JSON_START}.*"(?:multiple|many)_choice"': FileKind("a jupyterquiz file"),
    _JSON_START: FileKind("a JSON file"),
    rf"{_MARKUP_START}.*<quiz[\s>]": FileKind("Moodle XML", "In Moodle, export it as GIFT."),
    rf"{_MARKUP_START}.*<(?:questestinterop|assessment)": FileKind("QTI XML"),
    rf"{_MARKUP_START}.*<(?:html|head|body|!doctype html)": FileKind("a web page", _SAVE_AS_TEXT),
    rf"{_MARKUP_START}.*<svg": FileKind("a picture"),
    _MARKUP_START: FileKind("an XML file"),
    r"\A\s*+PokerStars [\w ]{0,20}#\d|^starting_stacks *= *\[": FileKind(HAND_HISTORY),
}


def kind_of_binary_file(content: bytes) -> FileKind | None:
    """Return what a file is, if its first bytes show that it is not plain text.

    >>> kind_of_binary_file(b"%PDF-1.7").name
    'a PDF'
    """
    if content.startswith((_ZIP_START, b"PK\x05\x06")):  # The second is an empty zip.
        return _kind_by_member(content, _ZIP_MEMBERS, FileKind("a zip archive", _UNPACK))
    if content.startswith(_OLD_OFFICE_START):
        return _kind_by_member(content, _OLD_OFFICE_MEMBERS, FileKind("an old Office file"))
    for start, kind in _STARTS.items():
        if re.match(start, content, re.DOTALL):
            return kind
    return None


def _kind_by_member(content: bytes, kinds: dict[bytes, FileKind], otherwise: FileKind) -> FileKind:
    return next((kind for member, kind in kinds.items() if member in content), otherwise)


def kind_of_text_file(text: str) -> FileKind | None:
    """Return what a text file is, if it is JSON, XML, a web page or a hand history.

    >>> kind_of_text_file('<?xml version="1.0"?><quiz></quiz>').name
    'Moodle XML'
    """
    start = text[:_SEARCHED_CHARACTERS]
    for pattern, kind in _TEXTS.items():
        if re.search(pattern, start, re.DOTALL | re.MULTILINE | re.IGNORECASE):
            return kind
    return None
