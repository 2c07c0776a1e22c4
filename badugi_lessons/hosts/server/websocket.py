"""The websocket between one browser tab and its panels. `protocol.py` lists its messages."""

import asyncio
import json
import logging
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, tzinfo
from functools import partial
from time import monotonic, thread_time
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import read_record
from badugi_lessons.course.widgets import Drawing

from . import limits
from .base_handler import BaseHandler
from .panel_work import PanelWork
from .protocol import HUB_SIGN_IN_ENDED, NOT_UNDERSTOOD, SIGNED_OUT, TOO_MANY_TABS, PanelRequest
from .sessions import HOME_SLOT, Message, Session, Slot
from .worker import JobProgress

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5  # A tab that stops getting the heartbeat connects again.
_REST_FACTOR = 19  # After a redraw that nobody asked for, a tab rests this many times as long.
_RETRY_SECONDS = 0.2  # How soon a tab looks again, if it found the person's panels busy.
# With what it has sent before to refer to, deflate shrinks a redrawn page to its changes.
_COMPRESSION = {"compression_level": 6, "mem_level": 5}


class PanelSocket(BaseHandler, WebSocketHandler):
    """Passes one tab's clicks to its panels, and sends back whatever they draw."""

    _session: Session | None = None  # It is None for a stranger, and once the socket has closed.
    _alarm: asyncio.TimerHandle | None = None  # For the next look for updates.

    @property
    def max_message_size(self) -> int:
        """Enough for the person's largest file, which base64 makes a third longer."""
        return self._session.max_upload_bytes * 3 // 2 if self._session else 0

    def get_compression_options(self) -> dict[str, Any]:
        return _COMPRESSION

    @property
    def _lacks_hub_user(self) -> bool:
        return self.state.on_hub and not self.hub_user

    # Opening and closing.

    async def get(self, area: str, class_id: str | None) -> None:
        """Accept the socket, even from a stranger.

        A browser hides why a handshake failed, so it is `open` that turns a stranger away.
        """
        with suppress(HTTPError):
            session = None if self._lacks_hub_user else self.find_session(area, class_id)
            if session and session.fingerprint == self.get_argument("who", ""):
                self._session = session
        if self._session and not self._session.request_allowance.try_to_use():
            raise HTTPError(429)
        self._class_id = class_id
        self._device = self.device(class_id or "")
        await super().get(area, class_id)

    def open(self, *_: str, **__: str) -> None:
        if not self._session:
            self.close(HUB_SIGN_IN_ENDED if self._lacks_hub_user else SIGNED_OUT)
            return
        self.set_nodelay(True)
        self._tab_id = uuid4().hex
        self._sent_pages: dict[Slot, Drawing | None] = {}  # The last, for each panel in the tab.
        self._pending: dict[asyncio.Task[None], int] = {}  # Each request, with its size.
        self._work: set[PanelWork] = set()
        self._sent_banner = ""
        self._next_heartbeat = 0.0
        self._resting_until = 0.0
        self._sign_out_count = self.state.teacher_sign_out_count
        self._time_zone = self._requested_time_zone()
        self._last_look = 0.0
        self.state.tabs.add(self._session, self)
        tabs = self.state.tabs.of(self._session)
        if len(tabs) > limits.MAX_TABS:
            tabs[0].disconnect(TOO_MANY_TABS)
        self.wake()

    def _requested_time_zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.get_argument("zone", "UTC"))
        except (ValueError, KeyError, OSError):
            return UTC

    def disconnect(self, code: int | None = None) -> None:
        """Close the socket and forget it at once, without waiting for the tab to agree."""
        self.close(code)
        self.on_close()

    def on_close(self) -> None:
        session = self._session
        self._session = None
        if self._alarm:
            self._alarm.cancel()
        if session and self in self.state.tabs.of(session):
            self._stop_jobs()
            self.state.tabs.remove(session, self)

    def _stop_jobs(self, except_on_page: str | None = None) -> None:
        for work in self._work:
            if work.slot.page != except_on_page:
                work.stop()

    def _check_session(self) -> Session | None:
        """Return the session. If the person has lost their right to it, disconnect instead."""
        session = self._session
        if session is None:
            return None
        examiners = self.state.school.examiners
        class_deleted = self._class_id and self._class_id not in examiners
        if self._lacks_hub_user:
            self.disconnect(HUB_SIGN_IN_ENDED)
        elif class_deleted or not session.is_signed_in_on(self._device):
            self.disconnect(SIGNED_OUT)
        elif session.examiner and session.examiner is not examiners.get(self._class_id or ""):
            self.disconnect()  # The class has been restored. Connecting again gets a new session.
        elif session.is_teacher and self._sign_out_count != self.state.teacher_sign_out_count:
            self.disconnect()  # Only a browser that still has the cookie can connect again.
        return self._session

    # Answering the tab.

    async def on_message(self, text: str | bytes) -> None:
        """Answer a request, or see it as far as the pool.

        Tornado reads nothing more until this ends, which keeps a tab's requests in order. But it
        does not notice that the tab has closed either, so a job is waited for only in a backlog.
        """
        with self._disconnecting_on_bugs():
            await self._accept(text)
        while self._session and self._has_backlog():
            await asyncio.wait(self._pending, return_when=asyncio.FIRST_COMPLETED)

    def _has_backlog(self) -> bool:
        if len(self._pending) >= limits.MAX_PENDING_REQUESTS:
            return True
        return sum(self._pending.values()) > self.max_message_size

    @contextmanager
    def _disconnecting_on_bugs(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            logger.exception("A request on a websocket failed.")
            self.disconnect()

    async def _accept(self, text: str | bytes) -> None:
        try:
            request = read_record(json.loads(text), PanelRequest)
            files = [b64decode(file, validate=True) for file in request.files]
        except (ValueError, RecursionError):
            self.disconnect(NOT_UNDERSTOOD)
            return
        await self._wait_for_allowance()
        session = self._check_session()
        if session is None:
            return
        if request.stop:
            self._stop_jobs()
            return
        slot = Slot(request.page, request.cell)
        if not session.has_slot(slot):
            self.disconnect(NOT_UNDERSTOOD)
            return
        message = request.message
        if message is not None:  # A person's tabs share their panels, which must tell them apart.
            message = message | {"tab": self._tab_id}
        if files and not _may_upload(session, files):
            message = {"problem": "You have sent too many files. Try again later."}
            files = []
        self._watch(slot)
        await self._start_answering(session, slot, message, files, request.id, size=len(text))

    async def _start_answering(
        self,
        session: Session,
        slot: Slot,
        message: Message | None,
        files: Sequence[bytes],
        request_id: int,
        size: int,
    ) -> None:
        """Return when the request has been answered, or has to wait for a job."""
        has_job = slot in session.slots_with_jobs
        if has_job and all(work.slot != slot for work in self._work):
            self._report(request_id, JobProgress("Waiting for your other tab to finish"))
        work = self._new_work(session, slot, message, request_id)
        task = self.state.start_task(self._answer(session, work, message, files, request_id))
        self._pending[task] = size
        task.add_done_callback(self._pending.pop)
        if not has_job:
            await asyncio.wait([task, work.first_job_asked], return_when=asyncio.FIRST_COMPLETED)

    async def _answer(
        self,
        session: Session,
        work: PanelWork,
        message: Message | None,
        files: Sequence[bytes],
        request_id: int,
    ) -> None:
        with self._disconnecting_on_bugs():
            await self._update_panel(session, work, message, files)
            self._resting_until = 0
            if message:
                self.state.tabs.after_act(session)
            if sending := self._send({"id": request_id}):
                await asyncio.wait([sending])

    async def _wait_for_allowance(self) -> None:
        """Slow down someone who sends too many requests. None of them is refused."""
        if self._session:
            delay = self._session.request_allowance.seconds_to_wait()
            self._session.request_allowance.use()
            await asyncio.sleep(delay)

    def _watch(self, slot: Slot) -> None:
        """Note that the tab shows this panel, and so no longer shows those of any other page."""
        self._stop_jobs(except_on_page=slot.page)
        self._sent_pages = {
            other: page for other, page in self._sent_pages.items() if other.page == slot.page
        }
        self._sent_pages[slot] = None  # The tab is sent its next page, even if that is the same.

    def _new_work(
        self, session: Session, slot: Slot, message: Message | None = None, request_id: int = 0
    ) -> PanelWork:
        is_lesson = not session.is_teacher and slot != HOME_SLOT
        is_unasked = request_id == 0  # A tab numbers its own requests from 1.
        if session.is_urgent(slot):
            turns = self.state.table_turns
        elif is_lesson and is_unasked:
            turns = self.state.redraw_turns
        elif is_lesson or session.is_teacher:
            turns = self.state.usual_turns(session)
        elif message and message.get("act") == "begin":
            turns = self.state.paper_turns
        else:
            turns = self.state.answer_turns
        work = PanelWork(self.state, session, slot, turns, partial(self._report, request_id))
        self._work.add(work)
        return work

    async def _update_panel(
        self,
        session: Session,
        work: PanelWork,
        message: Message | None = None,
        files: Sequence[bytes] = (),
    ) -> float:
        """Update a panel on a thread, and show the result in all of the person's tabs.

        Return the seconds of processor time that it took.
        """

        def update() -> tuple[dict[Slot, Drawing], float]:
            started = thread_time()
            pages = session.update_panel(work.slot, self._time_zone, message, files)
            return pages, thread_time() - started

        try:
            pages, seconds = await work.run(update)
        finally:
            self._work.discard(work)
        for tab in self.state.tabs.of(session):
            tab.send_pages(pages)
            tab.wake()  # Things may have changed again meanwhile.
        return seconds

    # Sending.

    def _send(self, data: dict[str, Any]) -> asyncio.Future[None] | None:
        """Start sending some JSON. If the socket has closed, or closes meanwhile, it is lost."""
        try:
            sending = self.write_message(json.dumps(data))
        except WebSocketClosedError:
            self.on_close()  # During a backlog, this is the only way to find out.
            return None
        sending.add_done_callback(_ignore_failure)
        return sending

    def _report(self, request_id: int, progress: JobProgress) -> None:
        share = {} if progress.share is None else {"share": progress.share}
        self._send({"id": request_id, "label": progress.label, **share})

    def send_pages(self, pages: dict[Slot, Drawing]) -> None:
        """Send those of the pages that this tab shows, if they differ from what it has."""
        changed = {
            slot: page
            for slot, page in pages.items()
            if slot in self._sent_pages and self._sent_pages[slot] != page
        }
        if changed and self._check_session():
            self._sent_pages |= changed
            page_name = next(iter(changed)).page
            by_cell = {slot.cell: page for slot, page in changed.items()}
            self._send({"page": page_name, "pages": by_cell})

    def wake(self, gap: float = 0) -> None:
        """Look for updates soon, but no sooner than `gap` seconds after the last look."""
        self._look_in(self._last_look + gap - monotonic())

    def _look_in(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        when = loop.time() + max(0, seconds)
        if self._session and (self._alarm is None or when < self._alarm.when()):
            if self._alarm:
                self._alarm.cancel()
            self._alarm = loop.call_at(when, self._look)

    def _look(self) -> None:
        self._alarm = None
        self._last_look = monotonic()
        try:
            self._send_updates()
        except Exception as error:
            if not isinstance(error, BadugiError):  # If it is, something was deleted just now.
                logger.exception("A tab could not be checked for updates.")
            self._look_in(_RETRY_SECONDS)

    def _send_updates(self) -> None:
        """Send whatever has changed without a click in this tab, and the heartbeat if it is due."""
        session = self._check_session()
        if session is None:
            return
        now = monotonic()
        session.note_presence()
        banner = session.banner()
        if banner != self._sent_banner or now >= self._next_heartbeat:
            self._sent_banner = banner
            self._next_heartbeat = now + HEARTBEAT_SECONDS
            self._send({"call": banner, "exam": session.in_an_exam, "to": session.banner_page()})
            if session.in_an_exam:  # The lessons are closed, and so are their jobs.
                self._stop_jobs(except_on_page=HOME_SLOT.page)
        self._look_in(self._next_heartbeat - now)
        self._look_in(max(_RETRY_SECONDS, session.seconds_until_change(list(self._sent_pages))))
        if session.lock.locked():
            self._look_in(_RETRY_SECONDS)
            return
        for slot in self._sent_pages:
            is_in_hand = any(work.slot == slot for work in self._work)
            if is_in_hand or session.slot_locks[slot].locked() or not session.needs_drawing(slot):
                continue
            if now < self._resting_until and not session.is_urgent(slot):
                self._look_in(self._resting_until - now)
            else:
                self.state.start_task(self._redraw(session, self._new_work(session, slot)))

    async def _redraw(self, session: Session, work: PanelWork) -> None:
        """Redraw a stale panel, and then rest, so that a costly panel cannot fill the processor."""
        try:
            seconds = await self._update_panel(session, work)
            self._resting_until = monotonic() + _REST_FACTOR * seconds
        except Exception:
            self._look_in(_RETRY_SECONDS)
            logger.exception(
                "Cell %d of %s could not be sent again.", work.slot.cell, work.slot.page
            )


def _may_upload(session: Session, files: list[bytes]) -> bool:
    """Return whether these files are allowed. A learner's are charged to their allowance."""
    if session.is_teacher:
        return True
    allowance = limits.allowance(limits.LEARNER_UPLOAD_BYTES, session.fingerprint)
    return allowance.try_to_use(sum(len(file) for file in files))


def _ignore_failure(sending: asyncio.Future[None]) -> None:
    """Fetch the error of a send that failed, so that asyncio does not report it as forgotten."""
    if not sending.cancelled():
        sending.exception()
