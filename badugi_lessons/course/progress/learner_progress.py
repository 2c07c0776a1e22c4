"""`Progress` reads and writes one learner's entries, in whichever workspace is current."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_data_dir

from badugi_lessons._util import as_path

from .entries import Entry, tidy_name
from .local_workspace import LocalWorkspace
from .store import NO_LIMIT
from .workspace import Workspace

_current: ContextVar[Workspace | None] = ContextVar("workspace", default=None)
_local_workspace = cache(LocalWorkspace)  # A kernel has one for each folder.


def data_folder() -> Path:
    """Return the folder in which this computer account's progress is saved."""
    home = os.environ.get("BADUGI_HOME") or user_data_dir("badugi-lessons", appauthor=False)
    return as_path(home, "The home folder").absolute()


def current_workspace() -> Workspace:
    """Return the workspace that a host has made current, or else this computer's own."""
    return _current.get() or _local_workspace(data_folder())


@contextmanager
def using_workspace(workspace: Workspace) -> Iterator[None]:
    """Make a workspace current, and hold its lock. Panels that are made meanwhile belong to it."""
    token = _current.set(workspace)
    try:
        with workspace.lock:
            yield
    finally:
        _current.reset(token)


class Progress:
    """A learner's entries. With no name, they are those of whoever is signed in at the time.

    Capitals and spacing do not make a different learner, and "" is the learner with no name.
    """

    def __init__(self, learner: str | None = None) -> None:
        self._name = None if learner is None else tidy_name(learner)
        self.workspace = current_workspace()
        self.store = self.workspace.store

    @classmethod
    def sign_in(cls, name: str) -> "Progress":
        """Sign a learner in, and return their progress. Work that has no name stays as it is."""
        workspace = current_workspace()
        workspace.sync()
        workspace.sign_in(name)
        return cls(name)

    @classmethod
    def learners(cls) -> list[str]:
        """Return every name that has been given in this workspace, the newest first."""
        return list(current_workspace().learners().values())

    @property
    def learner(self) -> str:
        """The learner's name, or "" if they have not given one."""
        if self._name is None:
            self.workspace.sync()
            return self.workspace.learner
        return self._name

    def fixed_to_learner(self, learner: str | None = None) -> "Progress":
        """Return progress that stays with one learner, whoever signs in later.

        The default is the present learner.
        """
        with using_workspace(self.workspace):
            return Progress(self.learner if learner is None else learner)

    @property
    def problem(self) -> str | None:
        """A sentence saying why nothing is being saved, or None when all is well."""
        return self.store.problem

    def log(self, kind: str, data: dict[str, Any]) -> Entry:
        """Save a new entry at once, and return it."""
        entry = Entry.new(self.learner, kind, data)
        self.store.add([entry])
        return entry

    def read(self, after: int = 0, **filters: str) -> list[Entry]:
        """Return the learner's entries past row `after` that match `filters`, oldest first."""
        entries = self.store.read(after, NO_LIMIT, learner=self.learner.casefold(), **filters)
        return sorted(entries, key=lambda entry: entry.time)

    def entries(self, kind: str) -> list[dict[str, Any]]:
        """Return the data that was logged under `kind`, oldest first."""
        return [entry.fields for entry in self.read(kind=kind)]

    def erase(self) -> None:
        """Delete this learner's name and work for good. Other learners keep theirs."""
        self.workspace.sync()
        self.workspace.erase(self.learner)

    def __repr__(self) -> str:
        return f"<Progress of {self.learner or 'a learner with no name yet'}>"
