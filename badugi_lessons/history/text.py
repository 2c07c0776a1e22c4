"""Turns a file, however it was saved, into lines."""

import re

from .._util import BadugiError, decode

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
    return decode(content)
