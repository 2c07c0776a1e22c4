"""Finds a bank by its name or path, and reads it."""

import base64
import json
import re
import tomllib
import zlib
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from badugi_lessons._util import BadugiError, as_path, decode, listed, read_file
from badugi_lessons.course import lessons

from .bank import Bank
from .generated import generated_bank
from .validation import BankError, build_bank

BankLike: TypeAlias = str | PathLike[str] | Bank

LARGEST_BANK = 2 << 20


def load(bank: BankLike) -> Bank:
    """A bank of the course, a generated one such as "mock-7", or the bank in a TOML file.

    >>> load("final")
    <Bank final: 24 questions, pass mark 20>
    """
    if isinstance(bank, Bank):
        return bank
    if not isinstance(bank, str | PathLike):
        raise BadugiError(f"{bank!r:.40} is not a quiz. Give its name, such as 'final', or a path.")
    if isinstance(bank, str) and bank not in shipped() and (generated := generated_bank(bank)):
        return generated
    path = path_of(bank)
    if path is None:
        names = listed([*(name for name in shipped() if "-exercises" not in name), "mock"], "or")
        raise BadugiError(
            f"There is no quiz or file '{bank!s:.200}'. Give a file's path, or {names}."
        )
    if path in shipped().values():  # Ours are plain UTF-8, so chardet need not load for them.
        return _ours(path.read_text("utf-8"), path.name)
    return read_bank(read_file(path, LARGEST_BANK), path.name)


@cache
def _ours(text: str, name: str) -> Bank:
    return build_bank(tomllib.loads(text), name)


def read_bank(content: bytes, name: str) -> Bank:
    """The bank in a file's content. `name` is what an error calls the file."""
    if len(content) > LARGEST_BANK:
        raise BadugiError(f"{name} is over the limit of {LARGEST_BANK >> 20} MB.")
    # Pasting from a web page brings no-break spaces, and the fence around a block of code.
    text = decode(content).replace("\xa0", " ")
    text = re.sub(r"\A(\s*)```\w*|(?m:^)```\s*\Z", r"\1", text)
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BankError(name, [_syntax_fault(text, str(error))]) from None
    return build_bank(data, name)


def faults(bank: BankLike) -> list[str]:
    """Everything that is wrong with a bank, each naming its question. Empty if it is sound.

    >>> faults("final")
    []
    """
    try:
        load(bank)
    except BankError as error:
        return error.faults
    return []


def shipped() -> dict[str, Path]:
    """The course's own banks, by id."""
    quizzes = {path.stem: path for path in sorted(lessons.QUIZZES.glob("*.toml"))}
    exercises = sorted(lessons.QUIZZES.glob("exercises/*.toml"))
    return quizzes | {f"{path.stem}-exercises": path for path in exercises}


def of_the_course(name: str) -> Bank | None:
    """The course's own quiz of that name. The name is never taken for a path."""
    return load(name) if name in shipped() else generated_bank(name)


def path_of(bank: BankLike) -> Path | None:
    """The file that a bank is read from, if there is one."""
    if isinstance(bank, Bank):
        return None
    if isinstance(bank, str) and bank in shipped():
        return shipped()[bank]
    with suppress(OSError):
        for ending in ("", ".toml", ".txt", ".toml.txt"):  # Notepad adds ".txt" unseen.
            if (path := Path(f"{as_path(bank, 'A quiz')}{ending}")).is_file():
                return path
    return None


def _syntax_fault(text: str, error: str) -> str:
    """Say which question a TOML error is in, and the likely cause."""
    lines = text.split("\n")
    found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", error)
    at = int(found[1]) if found and found[1] else len(lines)
    starts = [n for n, line in enumerate(lines) if re.match(r"\s*\[+\s*questions\s*\]", line)]
    above = [n for n in starts if n < at]
    where = "The bank"
    if above:
        end = next((n for n in starts if n >= at), len(lines))
        named = re.search(r"(?m)^\s*id\s*=\s*\W?([\w.-]+)", "\n".join(lines[above[-1] : end]))
        where = f"Question {len(above)}" + (f" ('{named[1]:.80}')" if named else "")
    line = lines[at - 1]
    if re.search("=\\s*[“”‘’]|[”’][\\s,}]*$", line):
        hint = 'Text needs straight quotes ("), not curly ones.'
    elif re.search(r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", line):
        hint = "Write true or false in small letters."
    elif re.fullmatch(r'\s*\w+\s*=\s*"[^"]*"[^"]*".*"\s*', line):
        hint = "Inside text, use single quotes (') in place of double ones."
    else:
        hint = "Check the quotes, commas and brackets on that line and the one above."
    if not found:
        return f"{where} cannot be read: a value is too long or too deeply nested."
    quoted = f" “{line.strip():.60}”" if line.strip() else ""
    return f"{where}, line {at}{quoted} cannot be read. {hint} ({error[: found.start()]:.100}.)"


def seal(bank: Bank) -> str:
    """The bank as text that cannot be read at a glance."""
    return base64.b64encode(zlib.compress(json.dumps(bank.to_data()).encode())).decode()


def unseal(text: str) -> Bank:
    """The bank that an exam notebook carries.

    >>> unseal(seal(load("rules"))).id
    'rules'
    """
    try:
        packed = base64.b64decode(text)
        data = dict(json.loads(zlib.decompressobj().decompress(packed, 8 * LARGEST_BANK)))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise BadugiError(
            "This exam notebook is damaged. Ask your teacher for a new copy."
        ) from None
    return build_bank(data, "The quiz in this notebook")


def load_exercises(bank: BankLike) -> Bank:
    """The exercises of the lesson that has this name, or else any bank."""
    name = f"{bank}-exercises"
    return load(name if isinstance(bank, str) and name in shipped() else bank)
