"""The workspace of someone's own computer, which all of their open notebooks share."""

import atexit
import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from badugi_lessons._util import BadugiError, write_files

from .entries import SIGNED_IN
from .serialization import RECORD_CONVERTER, read_record
from .store import Store
from .workspace import CurrentLearner, Workspace

_LEARNER_FILE = "seat.json"
_LEARNER_FILE_VERSION = 1
_BOOKMARKS_FILE = "tables.json"
_BOOKMARKS_FILE_VERSION = 1


@dataclass
class _BookmarksFile:
    version: int
    bookmarks: dict[str, str] = field(default_factory=dict)  # By the learner's case-folded name.


class LocalWorkspace(Workspace):
    """A workspace that is kept in a folder, and so is shared by the kernels of several notebooks.

    The kernels tell each other who is signed in through a small file of its own, so that this
    still works while the store is locked or damaged.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(Store(folder / "progress.sqlite"))
        self._learner_file = folder / _LEARNER_FILE
        self._bookmarks_file = folder / _BOOKMARKS_FILE
        self._last_shared = self.current  # What this kernel last wrote to that file, or read.
        atexit.register(self.store.write_waiting)

    def sync(self) -> None:
        """Share this kernel's change of learner, or else adopt another's. Then refresh panels."""
        with self.lock:
            if self.current != self._last_shared:
                self._write_learner()
            else:
                stored = self._read_learner()
                if stored != self._last_shared:
                    self.current = self._last_shared = stored
            super().sync()

    def read_bookmark(self) -> str:
        with suppress(ValueError):
            return self._read_bookmarks().get(self.learner.casefold(), "")
        return ""

    def write_bookmark(self, bookmark: str, learner: str | None = None) -> None:
        name = (self.learner if learner is None else learner).casefold()
        with suppress(ValueError):  # The table plays on, even if its place cannot be kept.
            old = self._read_bookmarks()
            new = {owner: place for owner, place in (old | {name: bookmark}).items() if place}
            if new != old:
                content = json.dumps({"version": _BOOKMARKS_FILE_VERSION, "bookmarks": new})
                write_files({self._bookmarks_file: content.encode()})

    def _read_bookmarks(self) -> dict[str, str]:
        """Return each learner's bookmark. A file from a later version raises an error."""
        try:
            file = read_record(json.loads(self._bookmarks_file.read_bytes()), _BookmarksFile)
        except (OSError, ValueError):
            return {}
        if file.version > _BOOKMARKS_FILE_VERSION:
            raise BadugiError(f"{_BOOKMARKS_FILE} is from a later version of the course.")
        return file.bookmarks

    def _write_learner(self) -> None:
        record = {"version": _LEARNER_FILE_VERSION, **RECORD_CONVERTER.unstructure(self.current)}
        with suppress(BadugiError):  # If the file cannot be written, it is tried again next time.
            write_files({self._learner_file: json.dumps(record).encode()})
            self._last_shared = self.current

    def _read_learner(self) -> CurrentLearner:
        with suppress(OSError, ValueError):
            return read_record(json.loads(self._learner_file.read_bytes()), CurrentLearner)
        if self.current.change:
            return self._last_shared
        # A store may be copied here without that file. A new kernel then assumes that whoever
        # signed in last is still signed in.
        sign_ins = self.store.read(kind=SIGNED_IN)
        if not sign_ins:
            return self._last_shared
        latest = sign_ins[-1]
        name = str(latest.fields.get("name", ""))
        return CurrentLearner(name, since=latest.time, person=latest.id, change=latest.id)
