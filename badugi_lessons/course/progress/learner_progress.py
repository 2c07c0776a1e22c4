"""A learner's progress, and which workspace a call uses if no host has made one current."""

import atexit
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_data_dir

from badugi_lessons._util import BadugiError, as_path, write_files

from .entries import SIGNED_IN, Entry, tidy_name
from .serialization import RECORDS, read_record
from .store import Store
from .workspace import CurrentLearner, Workspace

VERSION = 1  # Of the seat's file.

_current: ContextVar[Workspace | None] = ContextVar("workspace", default=None)


class LocalWorkspace(Workspace):
    """Each notebook has a kernel of its own, and they all sit at this one workspace.

    They pass the seat to each other in a small file, which can be read while the store cannot.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(Store(folder / "progress.sqlite"))
        self._file = folder / "seat.json"
        self._shared = self._heard = self.current  # As others know it, and as the file last had it.
        atexit.register(self.store.add, ())

    def catch_up(self) -> None:
        with self.lock:
            if self.current != self._shared:
                with suppress(BadugiError):  # It is tried again next time.
                    seat = {"version": VERSION, **RECORDS.unstructure(self.current)}
                    write_files({self._file: json.dumps(seat).encode()})
                    self._shared = self._heard = self.current
            elif (found := self._read_seat()) != self._heard:
                self.current = self._shared = self._heard = found
            super().catch_up()

    def _read_seat(self) -> CurrentLearner:
        with suppress(OSError, ValueError):
            return read_record(json.loads(self._file.read_bytes()), CurrentLearner)
        # A store may come without the file. Then whoever last gave a name is taken to be here.
        for entry in () if self.current.change else self.store.read(kind=SIGNED_IN)[-1:]:
            return CurrentLearner(str(entry.fields.get("name", "")), entry.time, entry.id, entry.id)
        return self._heard


_local_workspace = cache(LocalWorkspace)


def data_folder() -> Path:
    home = os.environ.get("BADUGI_HOME") or user_data_dir("badugi-lessons", appauthor=False)
    return as_path(home, "The home folder").absolute()


def current_workspace() -> Workspace:
    return _current.get() or _local_workspace(data_folder())


@contextmanager
def using_workspace(workspace: Workspace) -> Iterator[None]:
    """Make a workspace current: panels made meanwhile belong to it."""
    token = _current.set(workspace)
    try:
        with workspace.lock:
            yield
    finally:
        _current.reset(token)


class Progress:
    """A learner's entries. With no name, it follows whoever is at the workspace.

    Capitals and spacing do not make a different learner, and "" is the learner with no name.
    """

    def __init__(self, learner: str | None = None) -> None:
        self._name = None if learner is None else tidy_name(learner)
        self.workspace = current_workspace()
        self.store = self.workspace.store

    @classmethod
    def sign_in(cls, name: str) -> "Progress":
        """Make `name` the learner at the workspace. Work that has no name stays as it is."""
        cls().workspace.catch_up()
        cls().workspace.sign_in(name)
        return cls(name)

    @classmethod
    def learners(cls) -> list[str]:
        """Everyone who has given a name at the workspace, the latest first."""
        return list(cls().workspace.learners().values())

    @property
    def learner(self) -> str:
        if self._name is None:
            self.workspace.catch_up()
            return self.workspace.learner
        return self._name

    def bound(self, learner: str | None = None) -> "Progress":
        """Return progress that stays with one learner: by default, the present one."""
        with using_workspace(self.workspace):
            return Progress(self.learner if learner is None else learner)

    @property
    def problem(self) -> str | None:
        """A sentence saying why nothing is being saved, or None when all is well."""
        return self.store.problem

    def log(self, kind: str, data: dict[str, Any]) -> Entry:
        """Save an entry at once."""
        entry = Entry.new(self.learner, kind, data)
        self.store.add([entry])
        return entry

    def read(self, after: int = 0, **wanted: str) -> list[Entry]:
        """The entries past a row of the store that have these values, oldest first."""
        found = self.store.read(after, -1, learner=self.learner.casefold(), **wanted)
        return sorted(found, key=lambda entry: entry.time)

    def entries(self, kind: str) -> list[dict[str, Any]]:
        """What was logged under `kind`, oldest first."""
        return [entry.fields for entry in self.read(kind=kind)]

    def erase(self) -> None:
        """Delete this learner's name and work for good. Other learners keep theirs."""
        self.workspace.catch_up()
        self.workspace.erase(self.learner)

    def __repr__(self) -> str:
        return f"<Progress of {self.learner or 'a learner with no name yet'}>"
