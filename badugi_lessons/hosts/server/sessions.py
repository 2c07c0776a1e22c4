"""One person in one class: the pages that are theirs, and the panels that they have open."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from time import monotonic
from typing import NamedTuple

from markupsafe import Markup

from badugi_lessons._util import BadugiError
from badugi_lessons.course import widgets
from badugi_lessons.course.progress import Workspace, using_workspace
from badugi_lessons.course.quiz import digest
from badugi_lessons.course.render.markup import tag
from badugi_lessons.course.widgets import Page, Panel, Personal
from badugi_lessons.hosts.shared import answer, to_pages
from badugi_lessons.hosts.site.pages import Code, WebPage
from badugi_lessons.school.classes import Bookmark, Exam, Examiner, Member, School
from badugi_lessons.school.widgets import class_pages as panels

from . import limits, notebook_cells

MOST_PANELS = 40  # Then the one that was used longest ago is forgotten.


class Slot(NamedTuple):
    page: str
    cell: int


LOBBY = Slot("index", 0)


class OwnPage(NamedTuple):
    """A page that is no notebook's."""

    title: str
    makers: Sequence[Callable[[], Panel]]
    lead: str = ""

    def sheet(self, name: str) -> WebPage:
        cells = [Code(n, "", Markup(), [], False, True) for n in range(len(self.makers))]
        lead = tag("p", self.lead) if self.lead else Markup()
        return WebPage(name, self.title, [tag("h1", self.title), lead, *cells], [])


class Visitor(ABC):
    """`work` runs on a thread, one at a time for each visitor: the caller holds the `lock`."""

    teaches: bool
    largest: int  # Upload.

    def __init__(self, examiner: Examiner | None, workspace: Workspace, *who: str) -> None:
        self.examiner, self.workspace, self.mark = examiner, workspace, digest(*who)
        self.lock, self.requests = asyncio.Lock(), limits.Allowance(limits.REQUESTS)
        self.seen = monotonic()
        self._panels: dict[Slot, Panel] = {}
        self._news: dict[Slot, object] = {}  # That of each class panel when it was last drawn.
        self._drawn: dict[Slot, Page] = {}

    @abstractmethod
    def own_pages(self) -> dict[str, OwnPage]: ...

    def own_page(self, name: str) -> OwnPage | None:
        return self.own_pages().get(name)

    def is_at(self, device: str) -> bool:
        """Whether whoever has this device is still this visitor."""
        return True

    @property
    def in_an_exam(self) -> bool:
        return False

    def call(self) -> str:
        """What a banner on the other pages says of the class's own."""
        return ""

    def menu(self) -> dict[str, list[WebPage]]:
        own = [page.sheet(name) for name, page in self.own_pages().items()]
        group = (
            self.examiner.room.register.title if self.examiner and self.teaches else "Your pages"
        )
        return {
            f"{group} ": own,
            **notebook_cells.contents(self.teaches),
        }  # The space keeps it apart.

    def sheet(self, name: str) -> WebPage | None:
        if own := self.own_page(name):
            return own.sheet(name)
        sheets = (one for group in notebook_cells.contents(self.teaches).values() for one in group)
        return next((one for one in sheets if one.name == name), None)

    def has(self, slot: Slot) -> bool:
        if slot in self._panels:
            return True
        sheet = self.sheet(slot.page)
        return bool(sheet and any(c.is_widget and c.number == slot.cell for c in sheet.cells))

    def is_stale(self, slot: Slot) -> bool:
        panel = self._panels.get(slot)
        return isinstance(panel, panels.InClass) and panel.news() != self._news.get(slot)

    def _make(self, slot: Slot) -> Panel:
        own = self.own_page(slot.page)
        return own.makers[slot.cell]() if own else notebook_cells.widget(*slot)

    def _panel(self, slot: Slot) -> Panel:
        if not (panel := self._panels.pop(slot, None)):
            with using_workspace(self.workspace):
                try:
                    panel = self._make(slot)
                except Exception as error:  # As after a click, even our own fault is only shown.
                    panel = panels.Notice(str(error))
            panel.send = partial(self._drawn.__setitem__, slot)
        self._panels[slot] = panel
        if len(self._panels) > MOST_PANELS:
            del self._panels[next(iter(self._panels))]
        return panel

    def work(
        self, slot: Slot, zone: tzinfo, message: Mapping[str, object] | None, files: list[bytes]
    ) -> dict[Slot, Page]:
        """Hand a panel its message, or only draw it. Gives every page that has changed."""
        stale, panel = self.is_stale(slot), self._panel(slot)
        if isinstance(panel, panels.InClass):
            panel.zone = zone
            self._news[slot] = panel.news()
            if stale and message is None:
                panel.moved_on()
        self._drawn[slot] = panel.redraw() if message is None else answer(panel, message, files)
        drawn = {at: page | {"html": to_pages(page["html"])} for at, page in self._drawn.items()}
        self._drawn.clear()
        return drawn


class Learner(Visitor):
    teaches, largest = False, limits.LEARNERS_FILE

    def __init__(self, examiner: Examiner, member: Member, keyed: bool) -> None:
        super().__init__(examiner, examiner.room.workspace(member), member.id)
        self._class, self._room, self._id, self._keyed = examiner, examiner.room, member.id, keyed
        self._terms: dict[Slot, object] = {}  # Those under which each lesson's panel was drawn.
        self._marks: dict[Slot, str] = {}

    @property
    def name(self) -> str:
        return self._room.get(Member, self._id).name

    @property
    def in_an_exam(self) -> bool:
        return bool(self._class.sitting(self._id))

    def own_pages(self) -> dict[str, OwnPage]:
        lobby = partial(panels.Lobby, self._class, self._id, self._keyed)
        return {"index": OwnPage(self._room.register.title, [lobby, widgets.CourseMap])}

    def is_at(self, device: str) -> bool:
        member = self._room.at(device)
        return bool(member and member.id == self._id)

    def call(self) -> str:
        if self.in_an_exam:
            return "You are in the middle of an exam."
        return "A live quiz is running." if self._class.live else ""

    def is_stale(self, slot: Slot) -> bool:
        if slot in self._terms:
            return self._terms[slot] != (self._class.withheld(), self.in_an_exam)
        return super().is_stale(slot)

    def _make(self, slot: Slot) -> Panel:
        panel = super()._make(slot)
        for kept in (
            self._room.ledger.read(Bookmark, self._bookmark(slot)) if panel.bookmark() else ()
        ):
            with suppress(Exception):  # A later version's bots may not play that deal alike.
                panel.reopen(kept.mark)
        self._marks[slot] = panel.bookmark()
        return panel

    def _bookmark(self, slot: Slot) -> str:
        return f"{self._id} {slot.page} {slot.cell}"

    def _panel(self, slot: Slot) -> Panel:
        """No lesson's panel is reached in an exam, and none keeps a key that has become secret."""
        if slot == LOBBY:
            return super()._panel(slot)
        withheld, in_an_exam = self._terms[slot] = self._class.withheld(), self.in_an_exam
        if withheld != self.workspace.withheld:
            self.workspace.withheld = withheld
            for at, panel in list(self._panels.items()):
                if isinstance(panel, Personal | panels.Notice):
                    self._panels.pop(at).send = None
        if in_an_exam:
            with using_workspace(Workspace()):
                return panels.Notice("The lessons open again when you have handed in your exam.")
        return super()._panel(slot)

    def work(
        self, slot: Slot, zone: tzinfo, message: Mapping[str, object] | None, files: list[bytes]
    ) -> dict[Slot, Page]:
        drawn = super().work(slot, zone, message, files)
        mark = self._panels[slot].bookmark() if slot in self._panels else ""
        if mark and mark != self._marks.get(slot):
            with suppress(BadugiError), self._room.lock:
                self._room.get(Member, self._id)
                self._room.ledger.write([Bookmark(self._bookmark(slot), mark)])
                self._marks[slot] = mark
        return {slot: drawn[slot]} if self.in_an_exam else drawn


class Teacher(Visitor):
    """With no `examiner`, they are at the list of their classes."""

    teaches, largest = True, limits.TEACHERS_FILE

    def __init__(
        self, school: School, examiner: Examiner | None, name: str, address: str, alone: bool
    ) -> None:
        super().__init__(examiner, school.workspace(name), "teacher", name)
        self._school, self.name, self._inviting = school, name, (address, alone)

    def own_pages(self) -> dict[str, OwnPage]:
        if not (examiner := self.examiner):
            return {
                "index": OwnPage("Your classes", [partial(panels.Classes, self._school, self.name)])
            }
        learners = partial(panels.Learners, examiner, self._school, keyed=not self.name)
        return {
            "index": OwnPage(
                "Join the class", [partial(panels.Invitation, examiner, *self._inviting)]
            ),
            "live": OwnPage(
                "Live quiz",
                [partial(panels.LiveQuiz, examiner)],
                "Put this page on the projector. It shows no names.",
            ),
            "exams": OwnPage("Exams", [partial(panels.ExamList, examiner)]),
            "progress": OwnPage("Progress", [partial(panels.Overview, examiner)]),
            "learners": OwnPage("Learners and roster", [learners]),
        }

    def own_page(self, name: str) -> OwnPage | None:
        kind, _, id = name.partition("-")
        if kind == "exam" and self.examiner and (exam := self.examiner.room.find(Exam, id)):
            parts = [
                partial(one, self.examiner, id) for one in (panels.ExamTerms, panels.ExamResults)
            ]
            return OwnPage("Results of a live quiz" if exam.live else "Exam", parts)
        return super().own_page(name)
