"""The workspace of someone's own computer, which all of their open notebooks share."""

import atexit
import json
from contextlib import suppress
from pathlib import Path

from badugi_lessons._util import BadugiError, write_files

from .entries import SIGNED_IN
from .serialization import RECORD_CONVERTER, read_record
from .store import Store
from .workspace import CurrentLearner, Workspace

_LEARNER_FILE = "seat.json"
_LEARNER_FILE_VERSION = 1


class LocalWorkspace(Workspace):
    """A workspace that is kept in a folder, and so is shared by the kernels of several notebooks.

    The kernels tell each other who is signed in through a small file of its own, so that this
    still works while the store is locked or damaged.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(Store(folder / "progress.sqlite"))
        self._learner_file = folder / _LEARNER_FILE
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
