"""Turns the HTML or Markdown of an imported question into the plain text that a bank holds.

Each pattern looks at a character only a few times, whatever the text.
"""

import html
import re

PICTURE = "\ufffc"  # Unicode's stand-in for an object, which takes the place of each picture.

_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.DOTALL | re.I)
_RAISED_OR_LOWERED = re.compile(r"<(su[pb])\b[^<>]*+>([^<>]*+)</\1>", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*+)[^<>]*+>")
_LINE_TAGS = {"br", "p", "div", "li", "tr", "ul", "ol", "pre", "blockquote", "hr", "table"}
_HEADING_TAGS = {f"h{level}" for level in range(1, 7)}
_PICTURE_TAGS = {"img", "svg", "video", "audio", "iframe", "object", "embed", "math"}
_SMALL_DIGITS = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}
_OVERLONG_ENTITY = re.compile(r"&(?=#[0-9]{10})")  # Python will not convert thousands of digits.

_MARKDOWN = re.compile(
    r"\\(?P<escaped>[\\`*_\[\]()#!])"
    r"|`(?P<code>[^`\n]++)`"
    r"|(?P<picture>!)?\[(?P<label>[^\[\]\n]*+)\]\((?P<address>[^()\[\]\n]*+)\)"
    r"|(?<![\w*])(?P<stars>\*{1,3}+)(?P<starred>[^*\s][^*\n]*+)(?<!\s)(?P=stars)(?!\w)"
    r"|(?<!\w)(?P<bars>_{1,3}+)(?P<barred>[^_\s][^_\n]*+)(?<!\s)(?P=bars)(?!\w)"
)


def from_html(source: str) -> str:
    """Return the words that a browser would show, with a line for each paragraph.

    >>> from_html("<p>Is 2<sup>3</sup> &lt; <b>9</b>?</p>")
    'Is 2³ < 9?'
    """
    text = " ".join(_HIDDEN.sub("", source).split())
    text = _RAISED_OR_LOWERED.sub(_write_small, text)
    text = _TAG.sub(_replace_tag, text)
    text = html.unescape(_OVERLONG_ENTITY.sub("&amp;", text))
    lines = [" ".join(line.split()).removesuffix(" |") for line in text.split("\n")]
    return "\n".join(filter(None, lines))


def _write_small(match: re.Match[str]) -> str:
    """Write a superscript or subscript so that it keeps its meaning: 2³ is not 23."""
    kind = match[1].lower()
    words = match[2].strip()
    if re.fullmatch("[0-9+-]*", words):
        return words.translate(_SMALL_DIGITS[kind])
    if words in ("st", "nd", "rd", "th"):
        return words
    sign = "^" if kind == "sup" else "_"
    return f"{sign}{words}" if len(words) == 1 else f"{sign}({words})"


def _replace_tag(tag: re.Match[str]) -> str:
    is_closing = bool(tag[1])
    name = tag[2].lower()
    if name in _PICTURE_TAGS and not is_closing:
        return PICTURE
    if name == "li" and not is_closing:
        return "\n• "
    if name in ("td", "th") and is_closing:
        return " | "
    return "\n" if name in _LINE_TAGS or name in _HEADING_TAGS else ""


def from_markdown(source: str) -> str:
    """Return the text without its marks for emphasis, code and links.

    >>> from_markdown("Is **2 * 3** the `pot`?")
    'Is **2 * 3** the pot?'
    >>> from_markdown("Which is _not_ **dead**?")
    'Which is not dead?'
    """
    return _MARKDOWN.sub(_replace_markdown, source)


def _replace_markdown(match: re.Match[str]) -> str:
    if match["picture"]:
        return PICTURE
    if match["address"] is not None:
        return f"{match['label']} ({match['address']})"
    return match["escaped"] or match["code"] or match["starred"] or match["barred"]
