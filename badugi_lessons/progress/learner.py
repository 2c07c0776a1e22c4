"""One learner's saved work."""

from typing import Any

from .entries import Entry, tidy_name
from .home import at_desk, current_desk


class Progress:
    """A learner's entries. With no name, it follows whoever is at the desk.

    Capitals and spacing do not make a different learner, and "" is the learner with no name.
    """

    def __init__(self, learner: str | None = None) -> None:
        self._name = None if learner is None else tidy_name(learner)
        self.desk = current_desk()
        self.store = self.desk.store

    @classmethod
    def sign_in(cls, name: str) -> "Progress":
        """Make `name` the learner at the desk. Work that has no name stays as it is."""
        cls().desk.catch_up()
        cls().desk.sign_in(name)
        return cls(name)

    @property
    def learner(self) -> str:
        if self._name is None:
            self.desk.catch_up()
            return self.desk.learner
        return self._name

    def bound(self, learner: str | None = None) -> "Progress":
        """Progress at the same desk that stays with one learner: by default, the present one."""
        with at_desk(self.desk):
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
        self.desk.catch_up()
        self.desk.erase(self.learner)

    def __repr__(self) -> str:
        return f"<Progress of {self.learner or 'a learner with no name yet'}>"
