"""Finds a bank by its name or path and reads it."""

import tomllib
import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from badugi_lessons._util import BadugiError, as_path, check_encoding, join_words, read_file
from badugi_lessons.course import lessons

from .bank import Bank
from .bank_files import read_bank
from .generated import generated_bank
from .validation import MAX_BANK_BYTES, BankError, build_bank

BankLike: TypeAlias = str | PathLike[str] | Bank


def load(bank: BankLike, encoding: str | None = None) -> Bank:
    """Return a bank of the course, a generated one such as "mock-7", or the bank in a file.

    The file may be TOML, GIFT, Aiken, a spreadsheet or an exam notebook. Any questions in it
    that could not be used are named in a warning, and in the bank's `left_out`. `encoding` is
    detected unless it is given.

    >>> load("final")
    <Bank final: 24 questions, pass mark 20>
    """
    loaded = load_quietly(bank, encoding)
    if loaded.left_out and loaded is not bank:
        heading = f"These questions in {bank} could not be used:"
        warnings.warn("\n- ".join([heading, *loaded.left_out]), stacklevel=2)
    return loaded


def load_quietly(bank: BankLike, encoding: str | None = None) -> Bank:
    """Return a bank as `load` does, for a caller that will itself show what was left out."""
    if encoding is not None:
        check_encoding(encoding)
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
        # The course's own banks are UTF-8, so their encoding need not be detected.
        return _parse_shipped_bank(path.read_text("utf-8"), path.name)
    return read_bank(read_file(path, MAX_BANK_BYTES), path.name, encoding)


@cache
def _parse_shipped_bank(text: str, name: str) -> Bank:
    return build_bank(tomllib.loads(text), name)


def faults(bank: BankLike, encoding: str | None = None) -> list[str]:
    """Return a sentence for each fault in a bank, naming its question. A sound bank has none.

    >>> faults("final")
    []
    """
    try:
        return list(load_quietly(bank, encoding).left_out)
    except BankError as error:
        return error.faults


@cache
def shipped_banks() -> Mapping[str, Path]:
    """Return the file of each of the course's own banks, by the bank's id."""
    quizzes = {path.stem: path for path in sorted(lessons.QUIZZES.glob("*.toml"))}
    exercises = sorted(lessons.QUIZZES.glob("exercises/*.toml"))
    return quizzes | {f"{path.stem}-exercises": path for path in exercises}


def built_in_bank(name: str) -> Bank | None:
    """Return the shipped or generated bank with this name. It is never taken to be a path."""
    return load(name) if name in shipped_banks() else generated_bank(name)


def known_bank(name: str) -> Bank | None:
    """Return the bank that hand-ins know by this id, if it is the course's or this site's.

    A teacher's banks are put beside the notebooks when a site is built with them.
    """
    site_banks = (load(path) for path in sorted(lessons.NOTEBOOKS.glob("*.toml")))
    return next((bank for bank in site_banks if bank.id == name), None) or built_in_bank(name)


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


def load_exercises(bank: BankLike) -> Bank:
    """Return the exercises of the lesson with this name. Any other bank is loaded as usual."""
    name = f"{bank}-exercises"
    return load(name if isinstance(bank, str) and name in shipped_banks() else bank)
