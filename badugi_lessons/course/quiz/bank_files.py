"""Reads a bank from a file's content, in whichever format it has. The content decides which."""

import re
from collections.abc import Iterable
from dataclasses import replace

from badugi_lessons._util import (
    NOTEBOOK,
    BadugiError,
    FileKind,
    ParseError,
    decode_as,
    detect_encoding,
    kind_of_binary_file,
    kind_of_text_file,
    parse_toml,
)

from . import imported
from .bank import Bank, BankFile
from .sealing import bank_in_notebook
from .syntax_errors import describe_syntax_error
from .validation import MAX_BANK_BYTES, BankError, NotABank, build_bank

_WHAT_IS_READ = (
    "Questions are read from a bank (.toml), GIFT, Aiken, an exam notebook, or a spreadsheet "
    "(.xlsx or .csv) with one question to a row."
)
_QUESTIONS_HEADING = re.compile(r"(?m)^[ \t]*+\[++[ \t]*+questions[ \t]*+\]")
# A first line, after any comments, that sets a name or begins a table. A name may be dotted.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+"""
_KEY = rf"{_KEY_PART}(?:\.{_KEY_PART})*+"
_TOML_START = re.compile(rf"(?:\s++|#[^\n]*+)*+(?:{_KEY}=|\[++{_KEY}\]++[ \t]*+(?:[#\n]|\Z))")
_CODE_FENCE = re.compile(r"\A(\s*+)```\w*|(?m:^)```\s*+\Z")


def read_bank(content: bytes, name: str, encoding: str | None = None) -> Bank:
    """Return the bank in a file's content. Its `left_out` names any questions that were not usable.

    `name` is the file's name. `encoding` is detected unless it is given.

    >>> read_bank(b"How many draws are there? {~One =Three}", "week 3.gift").title
    'week 3'
    """
    if len(content) > MAX_BANK_BYTES:
        raise BadugiError(f"{name} is over the limit of {MAX_BANK_BYTES >> 20} MB.")
    if kind := kind_of_binary_file(content):
        raise _other_file(name, kind)
    encoding = encoding or detect_encoding(content)
    text = re.sub("\r\r?\n|\r", "\n", decode_as(content, encoding))
    # Pasting from a web page brings no-break spaces, and the fence around a block of code.
    text = _CODE_FENCE.sub(r"\1", text.replace("\xa0", " "))
    return _read_text(text, BankFile(name, content, kind="TOML", encoding=encoding))


def reread_bank(bank: Bank, encoding: str) -> Bank:
    """Return the bank that the same file holds when it is read in another encoding."""
    if bank.file is None:
        raise BadugiError(f"'{bank.title:.60}' is not from a file, so it has no encoding.")
    return read_bank(bank.file.content, bank.file.name, encoding)


def _read_text(text: str, file: BankFile) -> Bank:
    if not text.strip():
        raise _other_file(file.name, FileKind("empty"))
    if _QUESTIONS_HEADING.search(text):
        return _read_toml(text, file)
    if kind := kind_of_text_file(text):
        bank = bank_in_notebook(text) if kind.name == NOTEBOOK else None
        if bank is None:
            raise _other_file(file.name, kind)
        return replace(bank, file=replace(file, kind="exam notebook", encoding=""))
    if imported.looks_like_gift(text) and not imported.is_surely_aiken(text):
        return _assemble(imported.read_gift(text), replace(file, kind="GIFT"))
    if imported.looks_like_aiken(text):
        return _assemble(imported.read_aiken(text), replace(file, kind="Aiken"))
    if _TOML_START.match(text):
        return _read_toml(text, file)
    raise _other_file(file.name, FileKind("plain text"))


def _read_toml(text: str, file: BankFile) -> Bank:
    try:
        data = parse_toml(text)
    except ParseError as error:
        raise BankError(file.name, [describe_syntax_error(text, error)]) from None
    return replace(build_bank(data, file.name), file=file)


def _assemble(questions: Iterable[imported.FoundQuestion], file: BankFile) -> Bank:
    bank, left_out = imported.assemble(questions, file.name)
    return replace(bank, file=replace(file, left_out=tuple(left_out)))


def _other_file(name: str, kind: FileKind) -> NotABank:
    sentences = [f"It is {kind.name}.", kind.advice, _WHAT_IS_READ]
    return NotABank(name, [" ".join(filter(None, sentences))])
