"""A workspace joins a store of progress, the learner who is signed in, and their open panels."""

import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from threading import RLock
from typing import Protocol
from uuid import uuid4
from weakref import WeakKeyDictionary, WeakSet

from badugi_lessons._util import BadugiError

from .entries import DRAFT, NOBODY, SIGNED_IN, Entry, now, tidy_name
from .store import Store

logger = logging.getLogger(__name__)
logger.addHandler(logging.NullHandler())  # Nothing is printed unless a host has set up a log.

_ENTRIES_PER_READ = 50  # When looking for the first entry of some sort.


class Subscriber(Protocol):
    """What a workspace needs of a panel, in order to tell it about changes."""

    redraws_on_save: bool  # Whether to refresh it whenever any entry is saved.

    def push_update(self) -> None: ...


@dataclass(frozen=True)
class CurrentLearner:
    """Who is signed in. It is stored as JSON under these field names."""

    learner: str  # Their name, which is "" until they give one.
    since: datetime  # When they last gave it.
    person: str = ""  # An id that lasts until someone else signs in, even if the name is corrected.
    change: str = ""  # An id that is new after every sign-in, sign-out, import and erasure.


class Workspace:
    """One person's store of progress, who is signed in, and the panels that they have open."""

    on_server = False  # Whether it is on a server. If so, nobody types a name or has local files.
    in_browser = False  # Whether it is kept by a browser, on the site.
    withheld: Collection[str] = ()  # Fingerprints of questions whose key may not be shown yet.

    def __init__(self, store: Store | None = None, learner: str = "") -> None:
        self.store = store or Store()
        self.current = CurrentLearner(tidy_name(learner), since=now())
        self.panels: WeakSet[Subscriber] = WeakSet()
        # When each panel that tells the time, as in "due in a minute", has to be drawn again.
        self.redraw_times: WeakKeyDictionary[Subscriber, datetime] = WeakKeyDictionary()
        self.lock = RLock()  # A host may call from several threads.
        # How things stood when the panels were last brought up to date.
        self._last_state: tuple[CurrentLearner, int, str | None] | None = None
        self._last_stamp: tuple[int, ...] = ()

    @contextmanager
    def unlocked(self) -> Iterator[None]:
        """Let other threads have the workspace for a while, however often this one holds it."""
        depth = 0
        with suppress(RuntimeError):  # It is raised once the lock is no longer this thread's.
            while True:
                self.lock.release()
                depth += 1
        try:
            yield
        finally:
            for _ in range(depth):
                self.lock.acquire()

    @property
    def learner(self) -> str:
        """The name of the learner who is signed in, or "" if nobody is."""
        return self.current.learner

    def read_bookmark(self) -> str:
        """Return where the present learner had got to at the Play table, or "" if not known."""
        return ""

    def write_bookmark(self, bookmark: str, learner: str | None = None) -> None:
        """Keep a learner's place at the Play table. A server has its own way to do that."""

    def learners(self) -> dict[str, str]:
        """Return every name that has been given, newest first, keyed by its case-folded form."""
        names = (str(entry.fields.get("name", "")) for entry in self.store.read(kind=SIGNED_IN))
        oldest_first = {name.casefold(): name for name in names if name}
        return dict(reversed(oldest_first.items()))

    def work_of(self, learner: str) -> list[Entry]:
        """Return all of a learner's entries, apart from their sign-ins."""
        entries = self.store.read(learner=learner.casefold())
        return [entry for entry in entries if self._is_work(entry)]

    def _is_work(self, entry: Entry) -> bool:
        return entry.kind != SIGNED_IN and not self.is_unnamed_draft(entry)

    def is_unnamed_draft(self, entry: Entry) -> bool:
        """Return whether an entry is a bank whose writer gave no name.

        It holds keys, so it is never offered, exported or erased with a learner's unnamed work.
        """
        return entry.kind == DRAFT and not entry.learner and not self.on_server

    def has_unnamed_work(self) -> bool:
        """Return whether any work was done with no name, without reading all of it."""
        last_row = 0
        while True:
            entries = self.store.read(last_row, _ENTRIES_PER_READ, learner="")
            if any(self._is_work(entry) for entry in entries):
                return True
            newest_row = max((entry.row for entry in entries), default=0)
            if newest_row <= last_row:
                return False
            last_row = newest_row

    def unclaimed_work(self, name: str) -> list[Entry]:
        """Return the work that was done with no name, to offer to the learner called `name`.

        If they have signed in since it was done, they have declined it already, so there is none.
        """
        sign_ins = self.store.read(learner=name.casefold(), kind=SIGNED_IN)
        work = self.work_of("")
        if work and sign_ins and sign_ins[-1].time > work[-1].time:
            return []
        return work

    def sign_in(self, typed_name: str, claimed_work: Sequence[Entry] = ()) -> None:
        """Make this learner the current one, and move any work that they claim to their name."""
        name = tidy_name(typed_name)
        if not name:
            raise BadugiError("Type your name first.")
        with self.lock:
            same_person = self._is_signed_in(name)
            if claimed_work:
                old_name = claimed_work[0].learner
                self._move_work(claimed_work, name)
                if self._is_signed_in(old_name) and not self.work_of(old_name):
                    same_person = True  # They are correcting their name.
            if not self.learner and not self.unclaimed_work(name):
                same_person = True  # They are giving a name, and leave no one else's work behind.
            self._set_learner(name, same_person=same_person)

    def sign_out(self) -> None:
        self._set_learner("", same_person=False)

    def erase(self, learner: str) -> None:
        """Delete a learner's name and work for good."""
        with self.lock:
            entries = self.store.read(learner=learner.casefold())
            if not self.store.erase([one for one in entries if not self.is_unnamed_draft(one)]):
                raise BadugiError(f"The saved work could not be erased. {self.store.last_problem}")
            self.write_bookmark("", learner)
            if self._is_signed_in(learner):
                self.sign_out()
            else:
                self.notify_change(self.current)

    def _is_signed_in(self, name: str) -> bool:
        return name.casefold() == self.learner.casefold()

    def _move_work(self, work: Sequence[Entry], new_name: str) -> None:
        old_name = work[0].learner
        if not self.store.move(work, to=new_name.casefold()):
            raise BadugiError(f"The work cannot be moved just now. {self.store.last_problem}")
        if old_name and not self.work_of(old_name):
            # The old name was only a slip of the keys, so its sign-ins are deleted too.
            self.store.erase(self.store.read(learner=old_name))

    def _set_learner(self, name: str, *, same_person: bool) -> None:
        self.store.add([Entry.new(name or NOBODY, SIGNED_IN, {"name": name})])
        person = self.current.person if same_person else uuid4().hex
        self.notify_change(CurrentLearner(name, since=now(), person=person))

    def notify_change(self, current: CurrentLearner) -> None:
        """Set who is signed in, and tell every panel that the saved work may have changed."""
        self.current = replace(current, change=uuid4().hex)
        self.sync()

    def sync(self) -> None:
        """Write any waiting entries, and refresh the panels that a change has left out of date."""
        with self.lock:
            if self.store.last_problem or self.store.file_stamp != self._last_stamp:
                self.store.sync()
            state = (self.current, self.store.generation, self.store.last_problem)
            stamp = self.store.file_stamp
            state_changed = state != self._last_state
            file_changed = stamp != self._last_stamp
            self._last_state = state
            self._last_stamp = stamp
            for panel in list(self.panels):
                is_out_of_date = state_changed or (file_changed and panel.redraws_on_save)
                if is_out_of_date or self.is_overdue(panel):
                    self.redraw_times.pop(panel, None)
                    _refresh(panel)

    def is_overdue(self, panel: Subscriber) -> bool:
        """Return whether the time has come at which a panel asked to be drawn again."""
        redraw_time = self.redraw_times.get(panel)
        return redraw_time is not None and redraw_time <= now()


def _refresh(panel: Subscriber) -> None:
    """Refresh a panel. An error is only logged, so that one broken panel cannot stop the rest."""
    try:
        panel.push_update()
    except Exception:
        logger.exception("%s could not be refreshed.", type(panel).__name__)
