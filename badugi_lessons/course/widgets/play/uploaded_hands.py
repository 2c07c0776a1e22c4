"""The hand histories that a learner has uploaded or pasted, which are shown as one."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from badugi_lessons._util import (
    BadugiError,
    detect_encoding,
    is_unicode,
    join_words,
    pluralise,
    run_brief_job,
    run_long_job,
)
from badugi_lessons.study import history
from badugi_lessons.study.history import History, Location, Skipped

_MAX_LENGTH_IN_BRIEF_JOB = 200_000  # A history of this many letters is read in about a second.
_PASTED = "pasted text"


class _Upload(NamedTuple):
    hands: History
    content: bytes = b""  # It is kept only if the encoding was a guess, to be read again.


@dataclass(frozen=True)
class UploadedHands:
    """Some files and pasted texts, each read by itself."""

    uploads: tuple[_Upload, ...] = ()
    encoding: str = ""  # That of the last file whose encoding is in doubt, or "" if none is.

    @property
    def joined(self) -> History:
        histories = [upload.hands for upload in self.uploads]
        names = dict.fromkeys(hands.name for hands in histories)
        return History(
            join_words(names) if len(names) < 3 else pluralise(len(names), "file"),
            [record for hands in histories for record in hands.records],
            [hand for hands in histories for hand in hands.skipped],
        )

    def with_text(self, pasted_text: str) -> "UploadedHands":
        count = sum(upload.hands.name.startswith(_PASTED) for upload in self.uploads)
        name = f"{_PASTED} {count + 1}" if count else _PASTED
        return replace(self, uploads=(*self.uploads, _Upload(_read(pasted_text, name))))

    def with_file(self, name: str, content: bytes) -> "UploadedHands":
        try:
            hands = _read(content, name)
        except BadugiError as error:
            # The file is listed as skipped, since the next file of a batch would hide an error.
            hands = History(name, [], [Skipped(Location(name), str(error))])
        if hands.records and not is_unicode(encoding := detect_encoding(content)):
            return UploadedHands((*self.uploads, _Upload(hands, content)), encoding)
        return replace(self, uploads=(*self.uploads, _Upload(hands)))

    def read_as(self, encoding: str) -> "UploadedHands":
        """Read the files whose encoding was a guess again."""
        uploads = [
            _Upload(_read(content, hands.name, encoding) if content else hands, content)
            for hands, content in self.uploads
        ]
        return UploadedHands(tuple(uploads), encoding)


def _read(content: str | bytes, name: str, encoding: str | None = None) -> History:
    run_job = run_brief_job if len(content) <= _MAX_LENGTH_IN_BRIEF_JOB else run_long_job
    return run_job("Replaying", history.loads, content, name, encoding)
