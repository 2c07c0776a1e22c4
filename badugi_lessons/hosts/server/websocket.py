"""The websocket between one browser tab and its panels. `static/python.js` is the other end.

The tab sends a `PanelRequest`, which never holds any code. The server sends these, as JSON:

    {"page": NAME, "pages": {CELL: PAGE}}      Panels that have changed.
    {"id": ID, "label": TEXT, "share": 0.5}    How far a slow request has got.
    {"id": ID}                                 A request is done.
    {"call": BANNER, "exam": true}             The banner. It is also the heartbeat.
"""

import asyncio
import json
import logging
from base64 import b64decode
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from time import monotonic, thread_time
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from badugi_lessons._util import BadugiError, progress_callback
from badugi_lessons.course.progress import read_record
from badugi_lessons.course.widgets import Drawing

from . import limits
from .base_handler import BaseHandler
from .sessions import HOME_SLOT, Message, Session, Slot

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2  # How often each tab is checked for changes that it has yet to show.
HEARTBEAT_SECONDS = 5  # A tab that stops getting the heartbeat connects again.
_REST_FACTOR = 4  # After a redraw that nobody asked for, a tab rests this many times as long.
_TABS_PER_TURN = 100  # After checking this many tabs, the poll lets other work run.

# The codes with which the server closes a socket. With no code, the tab connects again.
NOT_UNDERSTOOD = 4400
SIGNED_OUT = 4401
TOO_MANY_TABS = 4429

OpenSockets = dict[Session, list["PanelSocket"]]  # Each session's, the oldest first.


@dataclass
class PanelRequest:
    """What a tab sends. With no `message`, it only asks for the cell's panel as it is now."""

    id: int
    page: str
    cell: int
    message: dict[str, Any] | None = None
    files: list[str] = field(default_factory=list)  # In base64.


class PanelSocket(BaseHandler, WebSocketHandler):
    """Passes one tab's clicks to its panels, and sends back whatever they draw."""

    _session: Session | None = None  # It is None for a stranger, and once the socket has closed.

    @property
    def max_message_size(self) -> int:
        """Enough for the person's largest file, which base64 makes a third longer."""
        return self._session.max_upload_bytes * 3 // 2 if self._session else 0

    @property
    def _open_sockets(self) -> OpenSockets:
        open_sockets: OpenSockets = self.settings["open_sockets"]
        return open_sockets

    # Opening and closing.

    async def get(self, area: str, class_id: str | None) -> None:
        """Accept the socket, even from a stranger.

        A browser hides why a handshake failed, so it is `open` that turns a stranger away.
        """
        with suppress(HTTPError):
            session = self.find_session(area, class_id)
            if session and session.fingerprint == self.get_argument("who", ""):
                self._session = session
        if self._session and not self._session.request_allowance.try_to_use():
            raise HTTPError(429)
        self._class_id = class_id
        self._device = self.device(class_id or "")
        await super().get(area, class_id)

    def open(self, *_: str, **__: str) -> None:
        if not self._session:
            self.close(SIGNED_OUT)
            return
        self.set_nodelay(True)
        self._tab_id = uuid4().hex
        self._sent_pages: dict[Slot, Drawing | None] = {}  # The last, for each panel in the tab.
        self._sent_banner = ""
        self._next_heartbeat = 0.0
        self._resting_until = 0.0
        self._sign_out_count = self.state.teacher_sign_out_count
        self._time_zone = self._requested_time_zone()
        sockets = self._open_sockets.setdefault(self._session, [])
        sockets.append(self)
        if len(sockets) > limits.MAX_TABS:
            sockets[0].disconnect(TOO_MANY_TABS)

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
        if session and self in self._open_sockets.get(session, []):
            self._open_sockets[session].remove(self)
            if not self._open_sockets[session]:
                del self._open_sockets[session]

    def _check_session(self) -> Session | None:
        """Return the session. If the person has lost their right to it, disconnect instead."""
        session = self._session
        if session is None:
            return None
        class_deleted = self._class_id and self._class_id not in self.state.school.examiners
        if class_deleted or not session.is_signed_in_on(self._device):
            self.disconnect(SIGNED_OUT)
        elif session.is_teacher and self._sign_out_count != self.state.teacher_sign_out_count:
            self.disconnect()  # Only a browser that still has the cookie can connect again.
        return self._session

    # Answering the tab.

    async def on_message(self, text: str | bytes) -> None:
        """Answer a request. Tornado reads no more until this ends, so work cannot pile up."""
        try:
            await self._answer(text)
        except Exception:
            logger.exception("A request on a websocket failed.")
            self.disconnect()

    async def _answer(self, text: str | bytes) -> None:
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
        await self._update_panel(session, slot, message, files, request.id)
        self._resting_until = 0
        if sending := self._send({"id": request.id}):
            await asyncio.wait([sending])

    async def _wait_for_allowance(self) -> None:
        """Slow down someone who sends too many requests. None of them is refused."""
        if self._session:
            delay = self._session.request_allowance.seconds_to_wait()
            self._session.request_allowance.use()
            await asyncio.sleep(delay)

    def _watch(self, slot: Slot) -> None:
        """Note that the tab shows this panel, and so no longer shows those of any other page."""
        self._sent_pages = {
            other: page for other, page in self._sent_pages.items() if other.page == slot.page
        }
        self._sent_pages[slot] = None  # The tab is sent its next page, even if that is the same.

    async def _update_panel(
        self,
        session: Session,
        slot: Slot,
        message: Message | None = None,
        files: Sequence[bytes] = (),
        request_id: int = 0,
    ) -> float:
        """Update a panel on a worker thread, and show the result in all of the person's tabs.

        Return the seconds of processor time that it took.
        """
        loop = asyncio.get_running_loop()

        def report_progress(label: str, share: float) -> None:
            progress = {"id": request_id, "label": label, "share": share}
            loop.call_soon_threadsafe(self._send, progress)

        def update() -> tuple[dict[Slot, Drawing], float]:
            progress_callback.set(report_progress)
            started = thread_time()
            pages = session.update_panel(slot, self._time_zone, message, files)
            return pages, thread_time() - started

        threads = self._threads_for(session, slot, message)
        async with session.lock:
            pages, seconds = await loop.run_in_executor(threads, update)
        for socket in list(self._open_sockets.get(session, [])):
            socket.send_pages(pages)
        return seconds

    def _threads_for(self, session: Session, slot: Slot, message: Message | None) -> Executor:
        if session.is_teacher or slot != HOME_SLOT:
            return self.state.general_threads
        if message and message.get("act") == "begin":
            return self.state.paper_threads
        return self.state.answer_threads

    # Sending.

    def _send(self, data: dict[str, Any]) -> asyncio.Future[None] | None:
        """Start sending some JSON. If the socket has closed, or closes meanwhile, it is lost."""
        try:
            sending = self.write_message(json.dumps(data))
        except WebSocketClosedError:
            return None
        sending.add_done_callback(_ignore_failure)
        return sending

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

    def send_updates(self) -> None:
        """Send whatever has changed without a click in this tab, and the heartbeat if it is due."""
        session = self._check_session()
        if session is None:
            return
        now = monotonic()
        session.last_seen = now
        banner = session.banner()
        if banner != self._sent_banner or now > self._next_heartbeat:
            self._sent_banner = banner
            self._next_heartbeat = now + HEARTBEAT_SECONDS
            self._send({"call": banner, "exam": session.in_an_exam})
        if session.lock.locked() or now < self._resting_until:
            return
        for slot in self._sent_pages:
            if session.is_stale(slot):
                task = asyncio.create_task(self._redraw(session, slot))
                self.state.background_tasks.add(task)
                task.add_done_callback(self.state.background_tasks.discard)

    async def _redraw(self, session: Session, slot: Slot) -> None:
        """Redraw a stale panel, and then rest, so that a costly panel cannot fill the processor."""
        try:
            seconds = await self._update_panel(session, slot)
            self._resting_until = monotonic() + _REST_FACTOR * seconds
        except Exception:
            logger.exception("Cell %d of %s could not be sent again.", slot.cell, slot.page)


async def keep_tabs_up_to_date(open_sockets: OpenSockets) -> None:
    """Send every tab its updates, again and again, until cancelled."""
    while True:
        await asyncio.sleep(POLL_SECONDS)
        sockets = [socket for of_one_session in open_sockets.values() for socket in of_one_session]
        for number, socket in enumerate(sockets, start=1):
            try:
                socket.send_updates()
            except BadugiError:
                pass  # Something was deleted just now. The next round will notice.
            except Exception:
                logger.exception("A tab could not be checked for updates.")
            if number % _TABS_PER_TURN == 0:
                await asyncio.sleep(0)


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
