"""Turns a file, however it was saved, into lines."""

import codecs
import re

from ..errors import BadugiError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "This is a zip archive or a word processor's file. Unpack it, or save as text.",
    b"\x1f\x8b": "This file is compressed. Unpack it first.",
    b"%PDF-": "This is a PDF. Use the text file that the poker program saved.",
    b"{\\rtf": "This is rich text. Save it as plain text.",
}
_LINE_END = re.compile(r"\r?\r?\n|\r")  # str.splitlines would also split inside a name or chat.


def lines_of(content: str | bytes) -> list[str]:
    r"""The lines of a history, without their endings.

    >>> lines_of("Zoë\r\nfolds".encode("utf-16"))
    ['Zoë', 'folds']
    """
    text = content if isinstance(content, str) else _decode(content)
    # Files joined end to end keep their byte-order marks, and web pages swap in no-break spaces.
    text = text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x00\x1a")
    return _LINE_END.split(text)


def _decode(content: bytes) -> str:
    for start, reason in _NOT_TEXT.items():
        if content.startswith(start):
            raise BadugiError(reason)
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    even, odd = content[0:400:2].count(0), content[1:400:2].count(0)
    if max(even, odd) > len(content[:400]) // 4:  # UTF-16 with no mark: every other byte is zero.
        return content.decode("utf-16-le" if odd > even else "utf-16-be", errors="replace")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        lines = content.replace(codecs.BOM_UTF8, b"").splitlines(keepends=True)
        return "".join(map(_decode_line, lines))


def _decode_line(line: bytes) -> str:
    """Older Windows programs write code page 1252. One such line leaves the others as they are."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
