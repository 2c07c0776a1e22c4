"""The file that a learner gives to a teacher. It holds answers, and neither a key nor a score."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any

from badugi_lessons._util import BadugiError, as_path, decode_text, safe_file_name, write_files
from badugi_lessons.course.progress import RECORD_CONVERTER, read_record, tidy_name

from .bank import Bank, short_hash

FORMAT_NAME = "badugi-lessons hand-in"
VERSION = 1
MAX_HAND_IN_BYTES = 1 << 20
# Every hand-in starts like this, which lets us recognise one that was cut off very early.
_START_WITHOUT_SPACES = f'{{"format":"{FORMAT_NAME}'.replace(" ", "")


class NotAHandIn(BadugiError):
    """A file that is not a hand-in at all."""


class DamagedHandIn(BadugiError):
    """A hand-in that is empty, cut off or garbled."""


class NewerHandIn(BadugiError):
    """A hand-in from a later version of the course."""


@dataclass(frozen=True)
class HandIn:
    """One attempt's answers, for a teacher to mark. The names of the fields are in the file."""

    learner: str
    quiz: str  # The bank's id.
    attempt: str  # The attempt's id, which is the same in every copy of the file.
    mode: str
    started: datetime
    finished: datetime | None
    answers: dict[str, str]  # The id of the chosen option, by the question's id.
    fingerprints: dict[str, str]  # The fingerprint of every question, by its id.
    earlier: int = 0  # How many exams of this quiz the learner had finished on that computer.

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
        """Return a hand-in of these answers. No saved progress is read or changed."""
        return cls(
            learner=learner,
            quiz=bank.id,
            attempt=attempt or short_hash(bank.id, learner, started.isoformat()),
            mode=mode,
            started=started,
            finished=finished,
            answers=dict(answers),
            fingerprints=dict(bank.fingerprints),
        )

    @classmethod
    def read(cls, content: bytes) -> HandIn:
        """Return the hand-in in a file's content. The class of any error says what is wrong."""
        data = _parse_file(content)
        if type(data.get("version")) is not int:
            raise DamagedHandIn("Its 'version' is missing or garbled.")
        if data["version"] > VERSION:
            raise NewerHandIn("It is from a later version of the course. Upgrade to read it.")
        try:
            hand_in = read_record(data, cls)
            hand_in = replace(hand_in, learner=tidy_name(hand_in.learner))
        except BadugiError as error:
            raise DamagedHandIn(str(error)) from None
        if not hand_in.learner or not hand_in.answers.keys() <= hand_in.fingerprints.keys():
            raise DamagedHandIn("It has no name, or answers a question that it does not list.")
        return hand_in

    @property
    def filename(self) -> str:
        parts = [self.quiz, self.learner, self.attempt[:8]]
        return "-".join(filter(None, map(safe_file_name, parts))) + ".json"

    @property
    def content(self) -> bytes:
        data = {"format": FORMAT_NAME, "version": VERSION, **RECORD_CONVERTER.unstructure(self)}
        if not self.earlier:
            del data["earlier"]
        return json.dumps(data, indent=1).encode() + b"\n"

    def write(self, folder: str | PathLike[str]) -> Path:
        """Save the file in a folder, and return its path."""
        path = as_path(folder, "The folder") / self.filename
        return write_files({path: self.content})[0]


def _parse_file(content: bytes) -> dict[str, Any]:
    """Return the JSON object in a file, provided that the file calls itself a hand-in."""
    if len(content) > MAX_HAND_IN_BYTES:
        raise NotAHandIn(f"It is over {MAX_HAND_IN_BYTES >> 20} MB, too large for a hand-in.")
    text = decode_text(content).strip()
    if not text.strip("\0"):
        raise DamagedHandIn("It is empty.")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        if FORMAT_NAME in text or _START_WITHOUT_SPACES.startswith("".join(text.split())):
            raise DamagedHandIn("It is cut off or garbled.") from None
        data = None
    if isinstance(data, dict) and data.get("format") == FORMAT_NAME:
        return data
    message = "It is not a hand-in from this course."
    if isinstance(data, dict) and "nbformat" in data:
        message += " It is a notebook: ask for the file from “Download your hand-in”."
    raise NotAHandIn(message)
