"""Turns a file's bytes into text, in the encoding that is detected or that a person chooses."""

import codecs
import re
import sys

from .errors import BadugiError

# The encodings that Excel and Notepad save in, each with its caption in a menu.
ENCODINGS = {
    "UTF-8": "Unicode (UTF-8)",
    "UTF-16": "Unicode (UTF-16)",
    "Windows-1252": "Western European (Windows)",
    "Mac-Roman": "Western European (Mac)",
    "CP850": "Western European (MS-DOS)",
    "Windows-1250": "Central European: Polish, Czech…",
    "Windows-1257": "Baltic",
    "Windows-1254": "Turkish",
    "Windows-1251": "Cyrillic: Russian, Ukrainian…",
    "Windows-1253": "Greek",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "CP874": "Thai",
    "CP932": "Japanese",
    "CP949": "Korean",
    "GB18030": "Chinese, simplified",
    "Big5-HKSCS": "Chinese, traditional",
}

# The answers that Firefox's detector may give, and Python's name for what it means by each.
_FIREFOX_ANSWERS = {
    **{name: name for name in ("UTF-8", "UTF-8-SIG", "UTF-16LE", "UTF-16BE")},
    **{f"windows-{page}": f"Windows-{page}" for page in range(1250, 1258)},
    "windows-874": "CP874",
    "Shift_JIS": "CP932",
    "EUC-KR": "CP949",
    "GBK": "GB18030",
    "Big5": "Big5-HKSCS",
}
# chardet cannot tell one Latin encoding from another by a list of names, so it is offered only
# one. Offered Greek, Hebrew, Arabic or Thai, it takes a lone "José" for one of those.
_CHARDET_ANSWERS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 cp932 cp949 gb18030 big5hkscs"
)
# Python also has codecs that are not encodings of files, such as "hex" and "punycode".
_FILE_CODEC = re.compile(r"utf-(8|16|32)|cp\d|iso8859|mac-|koi8|euc|shift_jis|gb|big5|ascii|tis")


def detect_encoding(content: bytes) -> str:
    """Return the encoding that a file's content most likely has.

    Firefox's detector is the better one. It has no build for the site, and it does not know
    UTF-16 or UTF-32 by their zero bytes, so chardet reads those.
    """
    has_zero_bytes = b"\0" in content
    if content.isascii() and not has_zero_bytes:
        return "UTF-8"
    if has_zero_bytes or sys.platform == "emscripten":
        return _ask_chardet(content)
    return _ask_firefox(content)


def _ask_firefox(content: bytes) -> str:
    from turbohtml.detect import Detection, detect

    match = detect(content, Detection(allowed=frozenset(_FIREFOX_ANSWERS)))
    return _FIREFOX_ANSWERS[match.encoding or "UTF-8"]


def _ask_chardet(content: bytes) -> str:
    from chardet import detect

    match = detect(content, max_bytes=len(content), include_encodings=_CHARDET_ANSWERS.split())
    return check_encoding(match["encoding"] or "UTF-8")


def check_encoding(name: object) -> str:
    """Return an encoding's name, spelt as in `ENCODINGS` if it is there. Refuse an unknown one.

    >>> check_encoding("cp1250"), check_encoding("mac roman"), check_encoding("latin-1")
    ('Windows-1250', 'Mac-Roman', 'latin-1')
    """
    codec = _codec_name(name) if isinstance(name, str) else ""
    if not _FILE_CODEC.match(codec):
        raise BadugiError(f"{name!r:.40} is not an encoding. Choose from {', '.join(ENCODINGS)}.")
    return next((known for known in ENCODINGS if _codec_name(known) == codec), str(name))


def _codec_name(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        return ""


def is_unicode(encoding: str) -> bool:
    """Return whether an encoding is one of Unicode's, which are recognised and not guessed."""
    return _codec_name(encoding).startswith("utf")


def encoding_choices(current: str) -> dict[str, str]:
    """Return the options for a menu of encodings, with the one in use among them."""
    current = check_encoding(current)
    return ENCODINGS | {current: ENCODINGS.get(current, current)}


def encoding_warning(encoding: str) -> str:
    """Return a warning if the encoding had to be guessed from a file's letters, or no text."""
    if is_unicode(encoding):
        return ""
    return f"It was read as {encoding}. If a letter is wrong, choose another encoding."


def decode_as(content: bytes, encoding: str) -> str:
    """Decode the content, dropping any byte-order or end-of-file mark but keeping its line ends."""
    text = content.decode(check_encoding(encoding), errors="replace")
    return text.lstrip("\ufeff").rstrip("\x1a")


def decode_text(content: bytes, encoding: str | None = None) -> str:
    """Decode the content, and make every line end a newline. With no encoding, it is detected.

    >>> [decode_text("Zoë Lee".encode(encoding)) for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    ['Zoë Lee', 'Zoë Lee', 'Zoë Lee']
    >>> decode_text(b"Zo\\x91 Lee", "Mac-Roman")
    'Zoë Lee'
    """
    if encoding is None:
        encoding = detect_encoding(content)
    return re.sub("\r\r?\n|\r", "\n", decode_as(content, encoding))
