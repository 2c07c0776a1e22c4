"""The tabs that are open, and which of them to wake when something changes."""

import asyncio
from collections import defaultdict
from typing import Protocol

from badugi_lessons.course.widgets import Drawing
from badugi_lessons.school.classes import Examiner

from .sessions import Session, Slot

# A class can change hundreds of times a second, so a tab looks at most this often.
_SECONDS_BETWEEN_LOOKS = 0.2


class Tab(Protocol):
    def wake(self, gap: float = 0) -> None:
        """Look for updates soon, but no sooner than `gap` seconds after the last look."""

    def send_pages(self, pages: dict[Slot, Drawing]) -> None: ...

    def disconnect(self, code: int | None = None) -> None: ...


class OpenTabs:
    """Each session's tabs, the oldest first. Only `wake_from_thread` may be called off the loop."""

    def __init__(self) -> None:
        self._tabs: dict[Session, list[Tab]] = {}
        self._teachers: defaultdict[Examiner | None, set[Session]] = defaultdict(set)
        self._announced_counts: dict[Examiner, int] = {}  # When each class was last woken.
        self._loop: asyncio.AbstractEventLoop | None = None

    def of(self, session: Session) -> list[Tab]:
        return list(self._tabs.get(session, []))

    def all(self) -> list[Tab]:
        return [tab for tabs in self._tabs.values() for tab in tabs]

    def add(self, session: Session, tab: Tab) -> None:
        self._loop = asyncio.get_running_loop()
        self._tabs.setdefault(session, []).append(tab)
        session.wake = lambda: self.wake_from_thread(session)
        if session.is_teacher:
            self._teachers[session.examiner].add(session)

    def remove(self, session: Session, tab: Tab) -> None:
        if tab in self.of(session):
            self._tabs[session].remove(tab)
        if not self.of(session):
            self._tabs.pop(session, None)
            self._teachers.get(session.examiner, set()).discard(session)

    def wake_from_thread(self, session: Session) -> None:
        if self._loop and session in self._tabs and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.wake_person, session)

    def wake_person(self, session: Session, gap: float = 0) -> None:
        for tab in self.of(session):
            tab.wake(gap)

    def after_act(self, session: Session) -> None:
        """Wake those whom something that a person has just done may concern."""
        if session.is_teacher:
            self.wake_class(session.examiner)
        elif session.examiner:
            self.after_change(session.examiner)

    def after_change(self, examiner: Examiner) -> None:
        """Wake a class's teachers, and its learners too if the change was announced."""
        count = examiner.school_class.announced_change_count
        if count != self._announced_counts.get(examiner):
            self._announced_counts[examiner] = count
            self.wake_class(examiner)
        for teacher in self._teachers.get(examiner, ()):
            self.wake_person(teacher, _SECONDS_BETWEEN_LOOKS)

    def wake_class(self, examiner: Examiner | None) -> None:
        """Wake everyone in a class or, for None, everyone on the server."""
        for session in self._tabs:
            if examiner in (None, session.examiner):
                self.wake_person(session, _SECONDS_BETWEEN_LOOKS)

    def forget_class(self, examiner: Examiner) -> None:
        self._announced_counts.pop(examiner, None)
        self._teachers.pop(examiner, None)
