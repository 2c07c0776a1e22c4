"""Turns a file's bytes into text, whichever way an editor or a spreadsheet saved it."""

import codecs

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(content: bytes) -> str:
    """The text, without a byte-order mark at its start or an end-of-file mark at its end.

    >>> [decode("Zoë".encode(way)) for way in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")]
    ['Zoë', 'Zoë', 'Zoë', 'Zoë']
    """
    return _decode(content).lstrip("\ufeff").rstrip("\x1a")


def _decode(content: bytes) -> str:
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
