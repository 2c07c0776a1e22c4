"""Parses TOML and JSON from a user, refusing any that would take far more than its size to read.

`tomllib` needs time and memory in the square of a dotted key's length, and both parsers make
hundreds of bytes of objects from a pair of brackets. So the text is measured before it is parsed.
"""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from .errors import BadugiError

# The largest bank, with 1,000 questions of eight options, is well within all of these.
_MAX_KEY_PARTS = 8
_MAX_DEPTH = 32
_MAX_DIGITS = 100
_MAX_TABLES = 50_000
_MAX_TOKENS = 400_000

# A text that is never closed runs to the end, so that no character is looked at twice.
_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?"""
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
    r"|\n\s*+"
    r"|[][{}.,=]"
    rf"|(?<![0-9A-Za-z_])[0-9][0-9A-Za-z_]{{{_MAX_DIGITS}}}",
    re.DOTALL,
)
_ERROR_LINE = re.compile(r" \(at line (\d+), column \d+\)$")
_ERROR_AT_END = " (at end of document)"


class ParseError(BadugiError):
    """Text that cannot be parsed. `line` is None if the text ends too soon."""

    def __init__(self, reason: str, line: int | None) -> None:
        super().__init__(reason)
        self.line = line


class OverLimit(ParseError):
    """Text that would be too costly to parse. The message says which limit it is over."""

    def __init__(self, reason: str, text_before: str) -> None:
        super().__init__(reason, line=text_before.count("\n") + 1)
        self.text_before = text_before


def parse_toml(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """Return what a TOML text holds, or raise a `ParseError`.

    >>> parse_toml("stakes.small = 2")
    {'stakes': {'small': 2}}
    """
    try:
        _check_limits(text)
    except OverLimit as over_limit:
        # After a missing quote, ordinary words can look like a long key. Report the real cause.
        try:
            _parse_checked_toml(over_limit.text_before, parse_float)
        except ParseError as earlier_error:
            if earlier_error.line:
                raise earlier_error from None
        raise
    return _parse_checked_toml(text, parse_float)


def parse_json(text: str) -> Any:
    """Return what a JSON text holds, or raise a `ParseError`."""
    _check_limits(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ParseError(error.msg, error.lineno) from None


def _parse_checked_toml(text: str, parse_float: Callable[[str], Any]) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=parse_float)
    except tomllib.TOMLDecodeError as error:
        message = str(error)
        if position := _ERROR_LINE.search(message):
            raise ParseError(message[: position.start()], int(position[1])) from None
        raise ParseError(message.removesuffix(_ERROR_AT_END), line=None) from None
    except ArithmeticError:  # Decimal raises it for an exponent of twenty digits.
        raise OverLimit("A number is too large", text_before="") from None


def _check_limits(text: str) -> None:
    """Raise `OverLimit` at the first place where the text passes a limit."""
    key_parts = 1
    depth = 0
    tables = 0
    for count, token in enumerate(_TOKEN.finditer(text), start=1):
        first = text[token.start()]
        if first == ".":
            key_parts += 1
            tables += 1
        elif first not in "\"'":
            key_parts = 1
        if first in "[{":
            depth += 1
            tables += 1
        elif first in "]}":
            depth -= 1
        if reason := _value_over_limit(first.isdigit(), key_parts, depth):
            raise OverLimit(reason, text_before=text[: token.start() + 1])
        if reason := _total_over_limit(tables, count):
            raise OverLimit(reason, text_before=text[: text.rfind("\n", 0, token.start()) + 1])


def _value_over_limit(is_long_number: bool, key_parts: int, depth: int) -> str:
    if is_long_number:
        return f"A number is too long: it has over {_MAX_DIGITS} digits"
    if key_parts > _MAX_KEY_PARTS:
        return f"A name has too many dots: it may have up to {_MAX_KEY_PARTS} parts"
    if depth > _MAX_DEPTH:
        return f"Brackets are too deeply nested: there may be up to {_MAX_DEPTH} inside each other"
    return ""


def _total_over_limit(tables: int, tokens: int) -> str:
    if tables > _MAX_TABLES:
        return f"There are too many brackets and dots: over {_MAX_TABLES:,}"
    if tokens > _MAX_TOKENS:
        return f"There are too many lines and values: over {_MAX_TOKENS:,}"
    return ""
