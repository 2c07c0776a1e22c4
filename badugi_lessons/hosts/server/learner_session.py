"""A learner's session, and that of someone who only plays with friends."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, tzinfo
from typing import NamedTuple

from badugi_lessons._util import BadugiError, WorkStopped
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import short_hash
from badugi_lessons.course.widgets import Drawing, Panel, PersonalPanel
from badugi_lessons.hosts.site.pages import WebPage
from badugi_lessons.school.classes import Bookmark, Exam, Examiner, Learner
from badugi_lessons.school.tables import CardRoom
from badugi_lessons.school.widgets.class_pages import ClassPanel

from . import limits, panel_pages
from .panel_pages import PanelPage
from .sessions import HOME_SLOT, Message, Session, Slot, closed_notice

logger = logging.getLogger(__name__)

TABLES_PAGE = "tables"
_SECONDS_WHILE_NOT_SAVING = 1  # The warning that work is not saved has to go soon after it is.


class _Circumstances(NamedTuple):
    """What a lesson's panel depends on, although the panel is not told when it changes."""

    withheld: frozenset[str]  # The fingerprints of the questions whose keys are secret.
    in_an_exam: bool
    saving_problem: str | None


class LearnerSession(Session):
    """A learner's session. It closes the lessons in an exam, and keeps the panels' bookmarks."""

    examiner: Examiner
    is_teacher = False
    max_upload_bytes = limits.MAX_LEARNER_FILE_BYTES

    def __init__(self, room: CardRoom, learner: Learner, uses_keys: bool) -> None:
        examiner = room.examiner
        workspace = examiner.school_class.workspace(learner)
        super().__init__(examiner, workspace, fingerprint=short_hash(learner.id))
        self._school_class = examiner.school_class
        self._room = room
        self._learner_id = learner.id
        self._uses_keys = uses_keys
        self._drawn_circumstances: dict[Slot, _Circumstances] = {}  # For each lesson's panel.
        self._saved_bookmarks: dict[Slot, str] = {}

    @property
    def name(self) -> str:
        return self._school_class.get(Learner, self._learner_id).name

    @property
    def in_an_exam(self) -> bool:
        return self.examiner.attempt_in_progress(self._learner_id) is not None

    def is_signed_in_on(self, device: str) -> bool:
        learner = self._school_class.learner_on_device(device)
        return learner is not None and learner.id == self._learner_id

    def banner(self) -> str:
        if self.in_an_exam:
            return "You are in the middle of an exam."
        if self.examiner.live_quiz:
            return "A live quiz is running."
        if self._room.running_game:
            return "The class is playing at the tables."
        table = self._room.table_of(self._learner_id)
        return "You have a seat at a table." if table and table.record.is_dealing else ""

    def banner_page(self) -> str:
        return HOME_SLOT.page if self.in_an_exam or self.examiner.live_quiz else TABLES_PAGE

    def note_presence(self) -> None:
        super().note_presence()
        self._room.note_presence(self._learner_id)

    def seconds_until_change(self, slots: Iterable[Slot]) -> float:
        if self.workspace.store.last_problem:
            return _SECONDS_WHILE_NOT_SAVING
        panels = [self._panels[slot] for slot in slots if slot in self._panels]
        times = [self.workspace.redraw_times.get(panel) for panel in panels]
        times += [panel.next_change() for panel in panels if isinstance(panel, ClassPanel)]
        times.append(self._exam_deadline())
        waits = [(time - now()).total_seconds() for time in times if time]
        return min([super().seconds_until_change(slots), *(wait for wait in waits if wait > 0)])

    def _exam_deadline(self) -> datetime | None:
        attempt = self.examiner.attempt_in_progress(self._learner_id)
        exam = self._school_class.find(Exam, attempt.exam_id) if attempt else None
        return exam.deadline(self._learner_id, attempt.started) if attempt and exam else None

    def listed_panel_pages(self) -> dict[str, PanelPage]:
        home = panel_pages.learner_home_page(self.examiner, self._learner_id, self._uses_keys)
        return {"index": home, TABLES_PAGE: panel_pages.tables_page(self._room, self._learner_id)}

    def _circumstances(self) -> _Circumstances:
        return _Circumstances(
            withheld=self.examiner.withheld_fingerprints(self._learner_id),
            in_an_exam=self.in_an_exam,
            saving_problem=self.workspace.store.last_problem,
        )

    def is_stale(self, slot: Slot) -> bool:
        panel = self._panels.get(slot)
        if panel and self.workspace.is_overdue(panel) and not self.in_an_exam:
            return True
        if drawn := self._drawn_circumstances.get(slot):
            return drawn != self._circumstances() or (
                not drawn.in_an_exam and super().is_stale(slot)
            )
        return super().is_stale(slot)

    def _update_panel(
        self, slot: Slot, time_zone: tzinfo, message: Message | None, files: Sequence[bytes]
    ) -> dict[Slot, Drawing]:
        pages = super()._update_panel(slot, time_zone, message, files)
        self._save_bookmark(slot)
        if self.in_an_exam:  # A lesson's panel may have redrawn itself, and must not be sent.
            return {slot: pages[slot]}
        return pages

    def _panel(self, slot: Slot) -> Panel:
        """Return the panel in a slot. During an exam, a notice stands in for a lesson's panel."""
        if slot == HOME_SLOT:
            return super()._panel(slot)
        circumstances = self._drawn_circumstances[slot] = self._circumstances()
        if circumstances.withheld != self.workspace.withheld:
            self.workspace.withheld = circumstances.withheld
            self._forget_question_panels()
        if circumstances.in_an_exam:
            return closed_notice("The lessons open again when you have handed in your exam.")
        return super()._panel(slot)

    def _forget_question_panels(self) -> None:
        """Drop the panels that may show a key that is now secret, or hide one that is not."""
        for slot, panel in list(self._panels.items()):
            if isinstance(panel, PersonalPanel):
                panel.send = None
                del self._panels[slot]

    def _make_panel(self, slot: Slot) -> Panel:
        panel = super()._make_panel(slot)
        if panel.bookmark():  # Only some kinds of panel keep one.
            self._restore_bookmark(panel, slot)
        self._saved_bookmarks[slot] = panel.bookmark()
        return panel

    def _bookmark_id(self, slot: Slot) -> str:
        return f"{self._learner_id} {slot.page} {slot.cell}"

    def _restore_bookmark(self, panel: Panel, slot: Slot) -> None:
        bookmark = self._school_class.file.read(Bookmark, self._bookmark_id(slot))
        if bookmark is None:
            return
        try:
            panel.reopen(bookmark.state)
        except WorkStopped:
            raise  # The bookmark is sound, and is used when the panel is tried again.
        except Exception:
            # A later release's bots may not play the deal in the same way. The panel still opens.
            logger.exception("The bookmark of cell %d of %s was not usable.", slot.cell, slot.page)

    def _save_bookmark(self, slot: Slot) -> None:
        state = self._panels[slot].bookmark() if slot in self._panels else ""
        if not state or state == self._saved_bookmarks.get(slot):
            return
        # If the file fails, that is logged, and the learner can play on.
        with suppress(BadugiError), self._school_class.lock:
            if self._school_class.find(Learner, self._learner_id):
                self._school_class.file.write([Bookmark(self._bookmark_id(slot), state)])
                self._saved_bookmarks[slot] = state


class FriendSession(LearnerSession):
    """Someone at a table of friends. They have no lessons, whose quizzes a class may be sitting."""

    def __init__(
        self, room: CardRoom, learner: Learner, uses_keys: bool, address: Callable[[], str]
    ) -> None:
        super().__init__(room, learner, uses_keys)
        self._address = address

    def banner(self) -> str:
        return ""

    def course_pages(self) -> dict[str, list[WebPage]]:
        return {heading: [] for heading in super().course_pages()}

    def listed_panel_pages(self) -> dict[str, PanelPage]:
        page = panel_pages.tables_page(self._room, self._learner_id, self._link, self._uses_keys)
        return {"index": page}

    def _link(self) -> str:
        return f"{self._address()}in/{self._school_class.details.id}/"
