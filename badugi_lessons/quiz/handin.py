"""The file that a learner gives to a teacher. It holds answers, and neither a key nor a score."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any

from .._util import BadugiError, decode, safe_name, write_files
from ..progress import tidy_name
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
    answers: Mapping[str, str]  # Question id to option id.
    fingerprints: Mapping[str, str]  # Question id to Question.fingerprint, for every question.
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
        prints = {question.id: question.fingerprint for question in bank.questions}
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
            ask = " It is a notebook: ask for the file from “Download your hand-in”." * notebook
            raise NotAHandIn(f"It is not a hand-in from this course.{ask}")
        if _field(data, "version", int) > VERSION:
            raise NewerHandIn("It is from a later version of the course. Upgrade to read it.")
        try:
            learner = tidy_name(_field(data, "learner", str))
        except BadugiError:
            raise DamagedHandIn("Its 'learner' is missing or garbled.") from None
        answers, prints = _texts(data, "answers"), _texts(data, "fingerprints")
        if not learner or not answers.keys() <= prints.keys():
            raise DamagedHandIn("It has no name, or answers a question that it does not list.")
        quiz, attempt, mode = (_field(data, key, str) for key in ("quiz", "attempt", "mode"))
        finished = None if data.get("finished", "") is None else _time(data, "finished")
        earlier = _field({"earlier": 0} | data, "earlier", int)
        times = _time(data, "started"), finished
        return cls(learner, quiz, attempt, mode, *times, answers, prints, earlier)

    @property
    def filename(self) -> str:
        parts = [self.quiz, self.learner, self.attempt[:8]]
        return "-".join(filter(None, map(safe_name, parts))) + ".json"

    @property
    def content(self) -> bytes:
        data = {
            "format": MARK,
            "version": VERSION,
            "learner": self.learner,
            "quiz": self.quiz,
            "attempt": self.attempt,
            "mode": self.mode,
            "started": self.started.isoformat(),
            "finished": self.finished and self.finished.isoformat(),
            "answers": dict(self.answers),
            "fingerprints": dict(self.fingerprints),
            **({"earlier": self.earlier} if self.earlier else {}),
        }
        return json.dumps(data, indent=1).encode() + b"\n"

    def write(self, folder: str | PathLike[str]) -> Path:
        """Save the file in a folder, and give its path."""
        return write_files({Path(folder, self.filename): self.content})[0]


def _field(data: dict[str, Any], key: str, kind: type) -> Any:
    if type(data.get(key)) is not kind:
        raise DamagedHandIn(f"Its '{key}' is missing or garbled.")
    return data[key]


def _texts(data: dict[str, Any], key: str) -> dict[str, str]:
    table: dict[str, str] = _field(data, key, dict)
    if not all(isinstance(value, str) for value in table.values()):
        raise DamagedHandIn(f"Its '{key}' is garbled.")
    return table


def _time(data: dict[str, Any], key: str) -> datetime:
    try:
        time = datetime.fromisoformat(data[key])
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise DamagedHandIn(f"Its '{key}' is not a time.") from None
