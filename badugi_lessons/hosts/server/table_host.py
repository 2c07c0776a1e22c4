"""The server's timer for one class's tables. It takes the bots' steps and runs the clocks."""

import asyncio
import logging
import pickle
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial

from badugi_lessons._util import BadugiError, WorkStopped
from badugi_lessons.school.classes import PlayedDeal
from badugi_lessons.school.tables import CardRoom, SharedTable, review_seats, store_reviews

from .open_tabs import OpenTabs
from .work_pool import Ticket, WorkPool

logger = logging.getLogger(__name__)

_ROOM_SECONDS = 1  # How often the room is asked whether an exam has opened, or a game is over.
_LONGEST_SLEEP = 5  # A table is not told when one of its players is removed from the class.
_SECONDS_AFTER_FAILURE = 3


class TableHost:
    """Keeps a room's tables going until its class is closed, and has their deals reviewed."""

    def __init__(self, room: CardRoom, threads: Executor, pool: WorkPool, tabs: OpenTabs) -> None:
        self.room = room
        self._threads = threads
        self._pool = pool
        self._tabs = tabs
        self._loop = asyncio.get_running_loop()
        self._alarms: dict[SharedTable, asyncio.Event] = {}  # One for each table that is running.
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_stopped = False

    async def run(self) -> None:
        """Run until the class is closed, or this is cancelled."""
        room = self.room
        room.on_table_change = self._hear_of_change
        for table in room.tables:
            self._wake(table)
        if not room.school_class.details.is_friends:  # They have no standings and no progress.
            self._tasks.add(asyncio.create_task(self._review_deals()))
        try:
            while room.school_class.file.is_open:
                count = room.school_class.announced_change_count
                await self._on_thread(room.step)
                if count != room.school_class.announced_change_count:
                    self._tabs.after_change(room.examiner)
                await asyncio.sleep(_ROOM_SECONDS)
        finally:
            self._is_stopped = True
            for task in self._tasks:
                task.cancel()

    def _hear_of_change(self, table: SharedTable) -> None:
        if not self._is_stopped:
            self._loop.call_soon_threadsafe(self._wake, table)

    def _wake(self, table: SharedTable) -> None:
        if table in self._alarms:
            self._alarms[table].set()
        elif not self._is_stopped:
            self._alarms[table] = asyncio.Event()
            task = asyncio.create_task(self._run_table(table))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _run_table(self, table: SharedTable) -> None:
        alarm = self._alarms[table]
        while self.room.find(table.id) is table:
            alarm.clear()
            wait = _LONGEST_SLEEP if self.room.why_closed() else table.seconds_to_wait()
            if wait:
                with suppress(TimeoutError):
                    await asyncio.wait_for(alarm.wait(), min(wait, _LONGEST_SLEEP))
            else:
                await self._on_thread(table.step)
        del self._alarms[table]

    async def _on_thread(self, step: Callable[[], None]) -> None:
        """Take a step. If it fails, nothing has changed, and the caller can try again."""
        try:
            await self._loop.run_in_executor(self._threads, step)
        except Exception as error:
            if not isinstance(error, BadugiError):  # A file that fails is logged where it does.
                logger.exception("A table could not take its next step.")
            await asyncio.sleep(_SECONDS_AFTER_FAILURE)

    async def _review_deals(self) -> None:
        """Have a worker review each finished deal, with those of a class game first."""
        while True:
            if waiting := self.room.school_class.unreviewed_deals():
                await self._review(min(waiting, key=lambda deal: not deal.game_id))
            else:
                await asyncio.sleep(_ROOM_SECONDS)

    async def _review(self, played: PlayedDeal) -> None:
        call = pickle.dumps(partial(review_seats, played))
        ticket = Ticket(owner="tables", label="Reviewing", call=call, is_brief=False)
        try:
            results = pickle.loads(await self._pool.run(ticket, report=lambda progress: None))
        except WorkStopped:
            await asyncio.sleep(_SECONDS_AFTER_FAILURE)
            return
        except Exception:
            logger.exception("A deal could not be reviewed, so it is left out of the costs.")
            results = {}
        await self._on_thread(partial(store_reviews, self.room.school_class, played, results))
        if played.game_id and not self.room.running_game:
            self.room.subscribers.tell()
