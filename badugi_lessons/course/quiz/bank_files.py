"""Reads a bank from a file's content, in whichever format it has. The content decides which."""

import re
from collections.abc import Iterable
from dataclasses import replace

from badugi_lessons._util import (
    NOTEBOOK,
    WORKBOOK,
    BadugiError,
    FileKind,
    ParseError,
    Sheet,
    check_encoding,
    decode_text,
    detect_encoding,
    is_unicode,
    kind_of_binary_file,
    kind_of_text_file,
    parse_toml,
    possible_sheets,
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
_CHARACTERS_WITH_HEADINGS = 10_000  # A spreadsheet's headings are looked for in this many.
_CODE_FENCE = re.compile(r"\A(\s*+)```\w*|(?m:^)```\s*+\Z")
_BINARY = re.compile("[\0-\x08]")

_QUESTIONS_IN_TOML = re.compile(r"(?m)^[ \t]*+(?:\[++[ \t]*+questions[ \t]*+\]|questions *= *\[)")
# A first line, after any comments, that sets a name or begins a table. A name may be dotted.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_KEY = rf"{_KEY_PART}(?:\.{_KEY_PART})*+"
_TOML_START = re.compile(rf"(?:\s++|#[^\n]*+)*+(?:{_KEY}=|\[++{_KEY}\]++[ \t]*+(?:[#\n]|\Z))")


def read_bank(content: bytes, name: str, encoding: str | None = None) -> Bank:
    """Return the bank in a file's content. Its `left_out` names any questions that were not usable.

    `name` is the file's name. `encoding` is detected unless it is given.

    >>> read_bank(b"How many draws are there? {~One =Three}", "week 3.gift").title
    'week 3'
    """
    if len(content) > MAX_BANK_BYTES:
        raise BadugiError(f"{name} is over the limit of {MAX_BANK_BYTES >> 20} MB.")
    chosen = None if encoding is None else check_encoding(encoding)
    if kind := kind_of_binary_file(content):
        if kind.name != WORKBOOK:
            raise _other_file(name, kind)
        file = BankFile(name, content, kind="spreadsheet", encoding="")
        return _read_sheets(_sheets_in(content, name), file, is_workbook=True)
    encoding = chosen or detect_encoding(content)
    # Pasting from a web page brings no-break spaces, and the fence around a block of code.
    text = _CODE_FENCE.sub(r"\1", decode_text(content, encoding).replace("\xa0", " "))
    is_certain = is_unicode(encoding) and not chosen
    return _read_text(text, BankFile(name, content, "TOML", "" if is_certain else encoding))


def reread_bank(bank: Bank, encoding: str) -> Bank:
    """Return the bank that the same file holds when it is read in another encoding."""
    if bank.file is None:
        raise BadugiError(f"'{bank.title:.60}' is not from a file, so it has no encoding.")
    try:
        return read_bank(bank.file.content, bank.file.name, encoding)
    except BankError:
        raise BadugiError(
            f"{bank.file.name} makes no sense as {encoding}. Choose another encoding."
        ) from None


def _read_text(text: str, file: BankFile) -> Bank:
    """Read the text by the surest sign that it has. A question may quote any other format."""
    if _QUESTIONS_IN_TOML.search(text):
        return _read_toml(text, file)
    kind = _kind_of(text)
    if kind and kind.name == NOTEBOOK and (bank := bank_in_notebook(text)):
        return replace(bank, file=replace(file, kind="exam notebook", encoding=""))
    if kind:
        raise _other_file(file.name, kind)
    if not _has_headings(text):
        if imported.looks_like_gift(text) and not imported.is_surely_aiken(text):
            return _assemble(imported.read_gift(text), replace(file, kind="GIFT"))
        if imported.looks_like_aiken(text):
            return _assemble(imported.read_aiken(text), replace(file, kind="Aiken"))
        if _TOML_START.match(text):
            return _read_toml(text, file)
    sheets = _sheets_in(text.encode(), file.name)
    return _read_sheets(sheets, replace(file, kind="spreadsheet"), is_workbook=False)


def _kind_of(text: str) -> FileKind | None:
    if not text.strip():
        return FileKind("empty")
    if len(_BINARY.findall(text[:1000])) > 5:  # One stray character spoils only its own question.
        return FileKind("not text")
    return kind_of_text_file(text)


def _has_headings(text: str) -> bool:
    start = text[:_CHARACTERS_WITH_HEADINGS].encode()
    try:
        return any(map(imported.has_headings, possible_sheets(start, "UTF-8")))
    except BadugiError:  # It is not a table.
        return False


def _read_toml(text: str, file: BankFile) -> Bank:
    try:
        data = parse_toml(text)
    except ParseError as error:
        raise BankError(file.name, [describe_syntax_error(text, error)]) from None
    return replace(build_bank(data, file.name), file=file)


def _sheets_in(content: bytes, name: str) -> list[Sheet]:
    """Return a workbook's sheets, or UTF-8 text split at each delimiter that it might have."""
    try:
        return list(possible_sheets(content, "UTF-8"))
    except BadugiError as error:
        raise NotABank(name, [str(error)]) from None


def _read_sheets(sheets: list[Sheet], file: BankFile, is_workbook: bool) -> Bank:
    try:
        questions = imported.read_workbook(sheets) if is_workbook else imported.read_csv(sheets)
    except imported.Unusable as reason:
        raise NotABank(file.name, [str(reason)]) from None
    if questions is not None:
        return _assemble(questions, file)
    if any(map(imported.looks_like_roster, sheets)):
        raise _other_file(file.name, FileKind("a roster or a gradebook"))
    if is_workbook or any(map(imported.looks_like_table, sheets)):
        fault = (
            "It is a spreadsheet, but no questions with keys were found in it. Give each question "
            "a row, under headings such as Question, A, B, C, Correct answer."
        )
        raise NotABank(file.name, [fault])
    raise _other_file(file.name, FileKind("plain text, with no questions in a form that we know"))


def _assemble(questions: Iterable[imported.FoundQuestion], file: BankFile) -> Bank:
    bank, left_out = imported.assemble(questions, file.name)
    return replace(bank, file=replace(file, left_out=tuple(left_out)))


def _other_file(name: str, kind: FileKind) -> NotABank:
    sentences = [f"It is {kind.name}.", kind.advice, _WHAT_IS_READ]
    return NotABank(name, [" ".join(filter(None, sentences))])
