"""Finds a bank by its name or path and reads it, or unseals the one in an exam notebook."""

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

from badugi_lessons._util import BadugiError, as_path, decode_text, join_words, read_file
from badugi_lessons.course import lessons

from .bank import Bank
from .generated import generated_bank
from .syntax_errors import describe_syntax_error
from .validation import BankError, build_bank

BankLike: TypeAlias = str | PathLike[str] | Bank

MAX_BANK_BYTES = 2 << 20  # 2 MB.
_MAX_UNSEALED_BYTES = 8 * MAX_BANK_BYTES


def load(bank: BankLike) -> Bank:
    """Return a bank of the course, a generated one such as "mock-7", or the bank in a TOML file.

    >>> load("final")
    <Bank final: 24 questions, pass mark 20>
    """
    if isinstance(bank, Bank):
        return bank
    if not isinstance(bank, str | PathLike):
        raise BadugiError(f"{bank!r:.40} is not a quiz. Give its name, such as 'final', or a path.")
    if isinstance(bank, str) and bank not in shipped_banks():
        generated = generated_bank(bank)
        if generated:
            return generated
    path = find_bank_file(bank)
    if path is None:
        quizzes = [name for name in shipped_banks() if "-exercises" not in name]
        names = join_words([*quizzes, "mock"], "or")
        raise BadugiError(
            f"There is no quiz or file '{bank!s:.200}'. Give a file's path, or {names}."
        )
    if path in shipped_banks().values():
        # The course's own banks are UTF-8, so chardet need not be loaded for them.
        return _parse_shipped_bank(path.read_text("utf-8"), path.name)
    return read_bank(read_file(path, MAX_BANK_BYTES), path.name)


@cache
def _parse_shipped_bank(text: str, name: str) -> Bank:
    return build_bank(tomllib.loads(text), name)


def read_bank(content: bytes, name: str) -> Bank:
    """Return the bank in a file's content. `name` is what an error calls the file."""
    if len(content) > MAX_BANK_BYTES:
        raise BadugiError(f"{name} is over the limit of {MAX_BANK_BYTES >> 20} MB.")
    # Pasting from a web page brings no-break spaces, and the fence around a block of code.
    text = decode_text(content).replace("\xa0", " ")
    text = re.sub(r"\A(\s*)```\w*|(?m:^)```\s*\Z", r"\1", text)
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BankError(name, [describe_syntax_error(text, str(error))]) from None
    return build_bank(data, name)


def faults(bank: BankLike) -> list[str]:
    """Return a sentence for each fault in a bank, naming its question. A sound bank has none.

    >>> faults("final")
    []
    """
    try:
        load(bank)
    except BankError as error:
        return error.faults
    return []


def shipped_banks() -> dict[str, Path]:
    """Return the file of each of the course's own banks, by the bank's id."""
    quizzes = {path.stem: path for path in sorted(lessons.QUIZZES.glob("*.toml"))}
    exercises = sorted(lessons.QUIZZES.glob("exercises/*.toml"))
    return quizzes | {f"{path.stem}-exercises": path for path in exercises}


def built_in_bank(name: str) -> Bank | None:
    """Return the shipped or generated bank with this name. It is never taken to be a path."""
    return load(name) if name in shipped_banks() else generated_bank(name)


def find_bank_file(bank: BankLike) -> Path | None:
    """Return the file that a bank is read from, if there is one."""
    if isinstance(bank, Bank):
        return None
    if isinstance(bank, str) and bank in shipped_banks():
        return shipped_banks()[bank]
    with suppress(OSError):
        for ending in ("", ".toml", ".txt", ".toml.txt"):  # Notepad adds ".txt" and hides it.
            path = Path(f"{as_path(bank, 'A quiz')}{ending}")
            if path.is_file():
                return path
    return None


def seal(bank: Bank) -> str:
    """Return the bank as text that cannot be read at a glance. This is not encryption."""
    compressed = zlib.compress(json.dumps(bank.to_data()).encode())
    return base64.b64encode(compressed).decode()


def unseal(text: str) -> Bank:
    """Return the bank that `seal` turned into text, as an exam notebook carries it.

    >>> unseal(seal(load("rules"))).id
    'rules'
    """
    try:
        compressed = base64.b64decode(text)
        content = zlib.decompressobj().decompress(compressed, _MAX_UNSEALED_BYTES)
        data = dict(json.loads(content))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise BadugiError(
            "This exam notebook is damaged. Ask your teacher for a new copy."
        ) from None
    return build_bank(data, "The quiz in this notebook")


def load_exercises(bank: BankLike) -> Bank:
    """Return the exercises of the lesson with this name. Any other bank is loaded as usual."""
    name = f"{bank}-exercises"
    return load(name if isinstance(bank, str) and name in shipped_banks() else bank)
