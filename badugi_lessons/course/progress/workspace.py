"""One person's place: a store, who is sitting there, and their open panels."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from threading import RLock
from typing import Protocol
from uuid import uuid4
from weakref import WeakSet

from badugi_lessons._util import BadugiError

from .entries import NOBODY, SIGNED_IN, Entry, now, tidy_name
from .store import Store


class Watcher(Protocol):
    follows: bool  # Whether it wants to hear of every entry that is saved.

    def refresh(self) -> None: ...


@dataclass(frozen=True)
class CurrentLearner:
    learner: str  # "" until they give a name.
    since: datetime  # When they last gave it.
    person: str = ""  # Stays the same while one person sits here, whatever they call themselves.
    change: str = ""  # New whenever the learner changes, or their work is imported or erased.


class Workspace:
    hosted = False  # Whether a server says who is here. Then nobody gives a name, or has files.
    withheld: Collection[str] = ()  # Fingerprints of questions whose key may not be shown yet.

    def __init__(self, store: Store | None = None, learner: str = "") -> None:
        self.store = store or Store()
        self.current = CurrentLearner(tidy_name(learner), now())
        self.panels: WeakSet[Watcher] = WeakSet()
        self.lock = RLock()  # A host may call from several threads.
        self._told: tuple[object, ...] = (), ()

    @property
    def learner(self) -> str:
        return self.current.learner

    def learners(self) -> dict[str, str]:
        """Everyone who has given a name, the latest first, by the name that their entries have."""
        names = (str(entry.fields.get("name", "")) for entry in self.store.read(kind=SIGNED_IN))
        return dict(reversed({name.casefold(): name for name in names if name}.items()))

    def work(self, learner: str) -> list[Entry]:
        entries = self.store.read(learner=learner.casefold())
        return [entry for entry in entries if entry.kind != SIGNED_IN]

    def unclaimed(self, name: str) -> list[Entry]:
        """The work that has no name, unless this learner has passed it over already."""
        visits = self.store.read(learner=name.casefold(), kind=SIGNED_IN)
        work = self.work("")
        return work if work and not (visits and visits[-1].time > work[-1].time) else []

    def sign_in(self, typed: str, bringing: Sequence[Entry] = ()) -> None:
        """Seat a learner. Work changes hands only if they say that they are `bringing` it."""
        if not (name := tidy_name(typed)):
            raise BadugiError("Type your name first.")
        with self.lock:
            same = name.casefold() == self.learner.casefold()
            if bringing:
                old = bringing[0].learner
                if not self.store.remove(bringing, to=name.casefold()):
                    raise BadugiError(f"The work cannot be moved just now. {self.store.trouble}")
                if old and not self.work(old):  # Nothing is left of a mistyped name.
                    self.store.remove(self.store.read(learner=old))
                same = same or old == self.learner.casefold()
            self._take_seat(name, same or not (self.learner or self.unclaimed(name)))

    def sign_out(self) -> None:
        self._take_seat("", same=False)

    def erase(self, learner: str) -> None:
        """Delete a learner's name and work for good."""
        with self.lock:
            if not self.store.remove(self.store.read(learner=learner.casefold())):
                raise BadugiError(f"The saved work could not be erased. {self.store.trouble}")
            if learner.casefold() == self.learner.casefold():
                self.sign_out()
            else:
                self.announce(self.current)

    def _take_seat(self, name: str, same: bool) -> None:
        self.store.add([Entry.new(name or NOBODY, SIGNED_IN, {"name": name})])
        self.announce(CurrentLearner(name, now(), self.current.person if same else uuid4().hex))

    def announce(self, seat: CurrentLearner) -> None:
        """Tell every panel who is here, and that their work may not be as it was."""
        self.current = replace(seat, change=uuid4().hex)
        self.catch_up()

    def catch_up(self) -> None:
        """Save what is waiting, and tell the panels whatever they have not heard."""
        with self.lock:
            store = self.store
            if store.trouble or store.stamp != self._told[1]:
                store.problem  # noqa: B018  Looking at the file is what notices a change to it.
            told, self._told = self._told, ((self.current, store.epoch, store.trouble), store.stamp)
            for panel in list(self.panels):
                if told[0] != self._told[0] or (panel.follows and told != self._told):
                    with suppress(Exception):  # One broken panel must not stop the rest hearing.
                        panel.refresh()
