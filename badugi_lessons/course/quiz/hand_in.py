"""The file that a learner gives to a teacher. It holds answers, and neither a key nor a score."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from os import PathLike
from pathlib import Path

from badugi_lessons._util import BadugiError, as_path, decode, safe_name, write_files
from badugi_lessons.course.progress import RECORDS, read_record, tidy_name

from .bank import Bank, digest

MARK = "badugi-lessons hand-in"
VERSION = 1
LARGEST_HAND_IN = 1 << 20
_OPENING = f'{{"format":"{MARK}'.replace(" ", "")


class NotAHandIn(BadugiError):
    """Some other kind of file."""


class DamagedHandIn(BadugiError):
    """A hand-in that is empty, cut off or garbled."""


class NewerHandIn(BadugiError):
    """A hand-in from a later version of the course."""


@dataclass(frozen=True)
class HandIn:
    learner: str
    quiz: str  # The bank's id.
    attempt: str  # The same in every copy of one attempt.
    mode: str
    started: datetime
    finished: datetime | None
    answers: dict[str, str]  # Question id to option id.
    fingerprints: dict[str, str]  # Question id to Question.fingerprint, for every question.
    earlier: int = 0  # Exams of this quiz that the learner had finished on that computer.

    @classmethod
    def of(
        cls,
        bank: Bank,
        learner: str,
        answers: Mapping[str, str],
        started: datetime,
        finished: datetime | None,
        mode: str = "exam",
        attempt: str = "",
    ) -> HandIn:
        """A hand-in of these answers. No saved progress is read or changed."""
        attempt = attempt or digest(bank.id, learner, started.isoformat())
        prints = dict(bank.fingerprints)
        return cls(learner, bank.id, attempt, mode, started, finished, dict(answers), prints)

    @classmethod
    def read(cls, content: bytes) -> HandIn:
        """The hand-in in a file's content. The kind of error says what is wrong with it."""
        if len(content) > LARGEST_HAND_IN:
            raise NotAHandIn(f"It is over {LARGEST_HAND_IN >> 20} MB, too large for a hand-in.")
        text = decode(content).strip()
        if not text.strip("\0"):
            raise DamagedHandIn("It is empty.")
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            if MARK in text or _OPENING.startswith("".join(text.split())):
                raise DamagedHandIn("It is cut off or garbled.") from None
            data = None
        if not isinstance(data, dict) or data.get("format") != MARK:
            notebook = isinstance(data, dict) and "nbformat" in data
            ask = " It is a notebook: ask for the file from “Download your hand-in”."
            raise NotAHandIn(f"It is not a hand-in from this course.{ask if notebook else ''}")
        if type(data.get("version")) is not int:
            raise DamagedHandIn("Its 'version' is missing or garbled.")
        if data["version"] > VERSION:
            raise NewerHandIn("It is from a later version of the course. Upgrade to read it.")
        try:
            read = read_record(data, cls)
            read = replace(read, learner=tidy_name(read.learner))
        except BadugiError as error:
            raise DamagedHandIn(str(error)) from None
        if not read.learner or not read.answers.keys() <= read.fingerprints.keys():
            raise DamagedHandIn("It has no name, or answers a question that it does not list.")
        return read

    @property
    def filename(self) -> str:
        parts = [self.quiz, self.learner, self.attempt[:8]]
        return "-".join(filter(None, map(safe_name, parts))) + ".json"

    @property
    def content(self) -> bytes:
        data = {"format": MARK, "version": VERSION, **RECORDS.unstructure(self)}
        if not self.earlier:
            del data["earlier"]
        return json.dumps(data, indent=1).encode() + b"\n"

    def write(self, folder: str | PathLike[str]) -> Path:
        """Save the file in a folder, and give its path."""
        return write_files({as_path(folder, "The folder") / self.filename: self.content})[0]
