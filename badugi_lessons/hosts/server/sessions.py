"""One person in one class: the pages that they may see, and the panels that they have open."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import tzinfo
from math import inf
from time import monotonic
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Workspace, using_workspace
from badugi_lessons.course.widgets import Drawing, Panel
from badugi_lessons.hosts.shared import (
    APOLOGY,
    answer_message,
    is_bare_problem,
    notebook_links_to_html,
)
from badugi_lessons.hosts.site.pages import WebPage
from badugi_lessons.school.classes import Examiner
from badugi_lessons.school.widgets.class_pages import ClassPanel, ClosedNotice, TeacherHome

from . import limits, notebook_cells
from .panel_pages import PanelPage

logger = logging.getLogger(__name__)

MAX_PANELS = 40  # Beyond this, the panel that was used longest ago is forgotten.
_MAX_RETRY_SECONDS = 30  # A panel that keeps failing is tried again at least this often.

Message = Mapping[str, object]


class Slot(NamedTuple):
    """Where a panel is: the name of its page, and the number of its cell."""

    page: str
    cell: int


HOME_SLOT = Slot("index", 0)  # For a learner, the panel that has their exams and the live quiz.


class _Failure(NamedTuple):
    """How many times running a panel could not be shown, and when to try it again."""

    times: int
    retry_at: float


class Session(ABC):
    """What the server holds for one person, which all their tabs and devices share.

    `update_panel` runs on a thread. `PanelWork` holds `lock` for it, so that a person's panels do
    one thing at a time. Only while it waits for a job may another of their panels go ahead.
    """

    is_teacher: bool
    max_upload_bytes: int

    def __init__(self, examiner: Examiner | None, workspace: Workspace, fingerprint: str) -> None:
        self.examiner = examiner
        self.workspace = workspace
        # A page sends this back, so that it cannot act for the next person at the same browser.
        self.fingerprint = fingerprint
        self.lock = asyncio.Lock()
        self.slot_locks: defaultdict[Slot, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.slots_with_jobs: set[Slot] = set()
        self.request_allowance = limits.Allowance(limits.REQUESTS)
        self.last_seen = monotonic()
        # Any thread may call this, to have the person's tabs look for updates.
        self.wake: Callable[[], None] = lambda: None
        self._panels: dict[Slot, Panel] = {}  # The one that was used most recently is last.
        self._drawn_versions: dict[Slot, object] = {}  # Each class panel's, when it was last drawn.
        self._unsent_pages: dict[Slot, Drawing] = {}
        self._failures: dict[Slot, _Failure] = {}

    def is_signed_in_on(self, device: str) -> bool:
        """Return whether a device that opened this session may still use it."""
        return True

    @property
    def in_an_exam(self) -> bool:
        return False

    def banner(self) -> str:
        """Return the words that call this person to another page, if there are any."""
        return ""

    def banner_page(self) -> str:
        return HOME_SLOT.page

    def note_presence(self) -> None:
        self.last_seen = monotonic()

    def seconds_until_change(self, slots: Iterable[Slot]) -> float:
        """Return how long it is until the clock alone may leave one of these panels out of date."""
        retry_times = [self._failures[slot].retry_at for slot in slots if slot in self._failures]
        return min((time - monotonic() for time in retry_times), default=inf)

    def is_urgent(self, slot: Slot) -> bool:
        panel = self._panels.get(slot)
        return isinstance(panel, ClassPanel) and panel.is_urgent

    # Their pages.

    @abstractmethod
    def listed_panel_pages(self) -> dict[str, PanelPage]:
        """Return the server's own pages that are in this person's contents, by name."""

    def panel_page(self, name: str) -> PanelPage | None:
        return self.listed_panel_pages().get(name)

    def contents(self) -> dict[str, list[WebPage]]:
        """Return the pages of the contents, under their headings."""
        heading = "Your pages"
        if self.is_teacher and self.examiner:
            heading = self.examiner.school_class.details.title
        own_pages = [page.to_web_page(name) for name, page in self.listed_panel_pages().items()]
        # The space keeps a class's title from being the same as one of the course's headings.
        return {f"{heading} ": own_pages} | self.course_pages()

    def course_pages(self) -> dict[str, list[WebPage]]:
        return notebook_cells.course_pages(for_teacher=self.is_teacher)

    def web_page(self, name: str) -> WebPage | None:
        """Return the page with this name, or None if this person has no such page."""
        if panel_page := self.panel_page(name):
            return panel_page.to_web_page(name)
        for group in self.course_pages().values():
            for page in group:
                if page.name == name:
                    return page
        return None

    # Their panels.

    def has_slot(self, slot: Slot) -> bool:
        """Return whether one of this person's pages has a panel there."""
        if slot in self._panels:
            return True
        page = self.web_page(slot.page)
        if page is None:
            return False
        return any(cell.is_widget and cell.number == slot.cell for cell in page.cells)

    def needs_drawing(self, slot: Slot) -> bool:
        """Return whether a panel is stale, or has failed and is due to be tried again."""
        failure = self._failures.get(slot)
        if failure and monotonic() > failure.retry_at:
            return True
        return self.is_stale(slot)

    def is_stale(self, slot: Slot) -> bool:
        """Return whether the class has changed in a way that the panel has yet to show."""
        panel = self._panels.get(slot)
        return isinstance(panel, ClassPanel) and panel.version() != self._drawn_versions.get(slot)

    def update_panel(
        self, slot: Slot, time_zone: tzinfo, message: Message | None, files: Sequence[bytes]
    ) -> dict[Slot, Drawing]:
        """Give a panel a message, or with no message only draw it.

        Return its new page, with that of any other panel that has changed as a result.
        """
        try:
            pages = self._update_panel(slot, time_zone, message, files)
        except Exception as error:
            notice = _notice_of_failure(error, slot)
            if message and slot not in self._panels:  # The notice says that it did not count.
                answer_message(notice, message, files)
            self._record_failure(slot)
            return {slot: notice.redraw()}
        if is_bare_problem(pages[slot]):
            self._record_failure(slot)
        else:
            self._failures.pop(slot, None)
        return pages

    def _record_failure(self, slot: Slot) -> None:
        """Arrange to try a panel again. If it has failed before, it will be made afresh."""
        times = self._failures[slot].times + 1 if slot in self._failures else 1
        self._failures[slot] = _Failure(times, monotonic() + min(times, _MAX_RETRY_SECONDS))
        if times > 1 and (panel := self._panels.pop(slot, None)):
            panel.send = None

    def _update_panel(
        self, slot: Slot, time_zone: tzinfo, message: Message | None, files: Sequence[bytes]
    ) -> dict[Slot, Drawing]:
        was_stale = self.is_stale(slot)
        panel = self._panel(slot)
        if self.workspace.is_overdue(panel):
            self.workspace.redraw_times.pop(panel)
        if isinstance(panel, ClassPanel | TeacherHome):
            panel.time_zone = time_zone
        if isinstance(panel, ClassPanel):
            self._drawn_versions[slot] = panel.version()
            if was_stale and message is None:
                panel.version_changed()
        if message is None:
            self._unsent_pages[slot] = panel.redraw()
        else:
            self._unsent_pages[slot] = answer_message(panel, message, files)
        pages = {
            changed_slot: page | {"html": notebook_links_to_html(page["html"])}
            for changed_slot, page in self._unsent_pages.items()
        }
        self._unsent_pages.clear()
        return pages

    def _panel(self, slot: Slot) -> Panel:
        """Return the panel in a slot, making it if need be."""
        panel = self._panels.pop(slot, None)
        if panel is None:
            with using_workspace(self.workspace):
                panel = self._make_panel(slot)
            panel.send = lambda page: self._unsent_pages.update({slot: page})
            if isinstance(panel, ClassPanel):
                panel.wake_host = self._wake
        self._panels[slot] = panel
        if len(self._panels) > MAX_PANELS:
            oldest = next(iter(self._panels))
            del self._panels[oldest]
        return panel

    def _wake(self) -> None:
        self.wake()

    def _make_panel(self, slot: Slot) -> Panel:
        if panel_page := self.panel_page(slot.page):
            return panel_page.panel_makers[slot.cell]()
        return notebook_cells.make_widget(slot.page, slot.cell)


def closed_notice(reason: str) -> Panel:
    """Return a notice. It has a workspace of its own, so that nothing else ever redraws it."""
    with using_workspace(Workspace()):
        return ClosedNotice(reason)


def _notice_of_failure(error: Exception, slot: Slot) -> Panel:
    """Return a notice in place of a panel that could not be made or drawn, and log any bug."""
    if isinstance(error, BadugiError):
        return closed_notice(str(error))
    logger.error("Cell %d of %s could not be shown.", slot.cell, slot.page, exc_info=error)
    return closed_notice(APOLOGY)
