"""One tab's websocket. It carries a cell's number and a panel's message, and never any code."""

import asyncio
import json
from base64 import b64decode
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from time import monotonic, thread_time
from typing import Any
from zoneinfo import ZoneInfo

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from badugi_lessons._util import listener
from badugi_lessons.course.progress import read_record
from badugi_lessons.course.widgets import Page

from . import limits
from .base_handler import Guarded
from .sessions import LOBBY, Slot, Visitor

LOOK_EVERY, BEAT_EVERY = 0.2, 5  # Seconds. A tab that hears no beat connects again.
NOT_UNDERSTOOD, SIGNED_OUT, ONE_TOO_MANY = 4400, 4401, 4429  # Why a socket was closed.
_REST = 4  # After redrawing a page unasked, a tab waits this many times as long as that took.


@dataclass
class Order:
    """With no `message`, it asks for the cell's widget as it is."""

    id: int
    page: str
    cell: int
    message: dict[str, Any] | None = None
    files: list[str] = field(default_factory=list)  # In base64.


class Wire(Guarded, WebSocketHandler):
    _visitor: Visitor | None = None

    @property
    def max_message_size(self) -> int:
        return self._visitor.largest * 3 // 2 if self._visitor else 0

    async def get(self, role: str, id: str | None) -> None:
        """A stranger is let in only to be told so: a browser hides why a handshake failed."""
        with suppress(HTTPError):
            visitor = self.visitor(role, id)
            self._visitor = (
                visitor if visitor and visitor.mark == self.get_argument("who", "") else None
            )
        if self._visitor:
            if self._visitor.requests.wait():
                raise HTTPError(429)
            self._visitor.requests.use()
        self._class, self._device = id, self.device(id or "")
        await super().get(role, id)

    def open(self, *_: str, **__: str) -> None:
        if not self._visitor:
            return self.close(SIGNED_OUT)
        self.set_nodelay(True)
        self._shown: dict[Slot, Page | None] = {}  # The widgets on its page.
        self._call, self._signed_out, self._beat, self._rests_until = (
            "",
            self.hall.signed_out,
            0.0,
            0.0,
        )
        self._zone: tzinfo = UTC
        with suppress(ValueError, KeyError, OSError):
            self._zone = ZoneInfo(self.get_argument("zone", "UTC"))
        tabs = self.tabs[self._visitor]
        tabs.append(self)
        return tabs[0].drop(ONE_TOO_MANY) if len(tabs) > limits.MOST_TABS else None

    @property
    def tabs(self) -> defaultdict[Visitor, list["Wire"]]:
        tabs: defaultdict[Visitor, list[Wire]] = self.settings["tabs"]
        return tabs

    def drop(self, why: int | None) -> None:
        self.close(why)
        self.on_close()

    def on_close(self) -> None:
        visitor, self._visitor = self._visitor, None
        if visitor and self in self.tabs.get(visitor, ()):
            self.tabs[visitor].remove(self)
            if not self.tabs[visitor]:
                del self.tabs[visitor]

    def _checked(self) -> Visitor | None:
        """The visitor, unless they have been signed out or removed, or their class deleted."""
        if visitor := self._visitor:
            gone = self._class and self._class not in self.hall.school.classes
            if gone or not visitor.is_at(self._device):
                self.drop(SIGNED_OUT)
            elif visitor.teaches and self._signed_out != self.hall.signed_out:
                self.drop(None)  # Those of another browser will connect again.
        return self._visitor

    def _send(self, news: dict[str, object]) -> "asyncio.Future[None] | None":
        with suppress(WebSocketClosedError):
            sent = self.write_message(json.dumps(news))
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())
            return sent
        return None

    async def on_message(self, text: str | bytes) -> None:
        """The next is not read until this has been answered, so a tab cannot pile work up."""
        try:
            order = read_record(json.loads(text), Order)
            files = [b64decode(file, validate=True) for file in order.files]
        except (ValueError, RecursionError):
            return self.drop(NOT_UNDERSTOOD)
        if visitor := self._visitor:
            pause = visitor.requests.wait()
            visitor.requests.use()
            await asyncio.sleep(pause)
        if not (visitor := self._checked()):
            return None
        slot, message = Slot(order.page, order.cell), order.message
        if not visitor.has(slot):
            return self.drop(NOT_UNDERSTOOD)
        if files and not visitor.teaches:
            uploads, size = limits.allowance(limits.UPLOADS, visitor.mark), sum(map(len, files))
            if uploads.wait(size):
                message, files = {"problem": "You have sent too many files. Try again later."}, []
            else:
                uploads.use(size)
        self._shown = {at: page for at, page in self._shown.items() if at.page == slot.page} | {
            slot: None
        }
        await self._work(visitor, slot, message, files, order.id)
        if sent := self._send({"id": order.id}):
            await asyncio.wait([sent])
        return None

    async def _work(
        self,
        visitor: Visitor,
        slot: Slot,
        message: Any = None,
        files: list[bytes] | None = None,
        id: int = 0,
    ) -> None:
        loop = asyncio.get_running_loop()

        def tell(label: str, share: float) -> None:
            loop.call_soon_threadsafe(self._send, {"id": id, "label": label, "share": share})

        def work() -> tuple[dict[Slot, Page], float]:
            listener.set(tell)
            began = thread_time()
            return visitor.work(slot, self._zone, message, files or []), thread_time() - began

        threads = self.hall.for_the_rest
        if slot == LOBBY and not visitor.teaches:
            begins = message and message.get("act") == "begin"
            threads = self.hall.for_papers if begins else self.hall.for_answers
        async with visitor.lock:
            drawn, took = await loop.run_in_executor(threads, work)
        self._rests_until = 0 if id else monotonic() + _REST * took
        for tab in list(self.tabs.get(visitor, ())):
            tab.show(drawn)

    def show(self, drawn: dict[Slot, Page]) -> None:
        new = {at: page for at, page in drawn.items() if self._shown.get(at, page) != page}
        if new and self._checked():
            self._shown |= new
            self._send(
                {"page": next(iter(new)).page, "pages": {at.cell: page for at, page in new.items()}}
            )

    def look(self) -> None:
        """Send whatever has changed with no click here."""
        if not (visitor := self._checked()):
            return
        visitor.seen, call = monotonic(), visitor.call()
        if call != self._call or visitor.seen > self._beat:
            self._call, self._beat = call, visitor.seen + BEAT_EVERY
            self._send({"call": call, "exam": visitor.in_an_exam})
        if visitor.lock.locked() or visitor.seen < self._rests_until:
            return
        for slot in filter(visitor.is_stale, self._shown):
            task = asyncio.ensure_future(self._work(visitor, slot))
            self.hall.tasks.add(task)
            task.add_done_callback(self.hall.tasks.discard)
