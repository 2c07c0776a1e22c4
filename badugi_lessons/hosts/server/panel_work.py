"""One piece of work on a person's panel, which runs on a thread and may wait for the pool."""

import asyncio
import pickle
from collections.abc import Callable
from contextvars import Context
from typing import Any, TypeVar

from badugi_lessons._util import Job, WorkStopped, job_runner, progress_callback

from .sessions import Session, Slot
from .state import ServerState
from .work_pool import Ticket
from .worker import JobProgress

T = TypeVar("T")

_STOPPED = "It was stopped before it had finished."


class PanelWork:
    """Runs a function that uses one panel, when its turn comes.

    To run, it needs its person's lock and one of the `turns` for its kind of work. It gives both
    back while it waits for the pool, so that all it then holds up is its own panel.
    """

    def __init__(
        self,
        state: ServerState,
        session: Session,
        slot: Slot,
        turns: asyncio.Semaphore,
        report: Callable[[JobProgress], None],
    ) -> None:
        self.slot = slot
        self._state = state
        self._session = session
        self._turns = turns
        self._report = report
        self._loop = asyncio.get_running_loop()
        self.first_job_asked: asyncio.Future[None] = self._loop.create_future()
        self._job: asyncio.Task[bytes] | None = None
        self._is_stopped = False

    async def run(self, function: Callable[[], T]) -> T:
        """Call the function on a thread, and return its result."""
        async with self._session.slot_locks[self.slot]:
            await self._take_turn()
            try:
                return await self._loop.run_in_executor(
                    self._state.threads, Context().run, self._call, function
                )
            finally:
                self._end_turn()

    def stop(self) -> None:
        """End its job, and refuse any later one. Work that needs no job is still done."""
        if self._job and not self._is_stopped:
            self._job.cancel()
        self._is_stopped = True

    async def _take_turn(self) -> None:
        await self._session.lock.acquire()
        await self._turns.acquire()

    def _end_turn(self) -> None:
        self._turns.release()
        self._session.lock.release()

    async def _wait_for_pool(self, ticket: Ticket) -> bytes:
        """Give the turn back, and wait for a job. The caller must then `_resume`."""
        self._session.slots_with_jobs.add(self.slot)
        self._end_turn()
        if self._is_stopped:
            raise WorkStopped(_STOPPED)
        if not self._job:
            self.first_job_asked.set_result(None)
        self._job = asyncio.create_task(self._state.pool.run(ticket, self._report))
        try:
            return await self._job
        except asyncio.CancelledError:
            raise WorkStopped(_STOPPED) from None

    async def _resume(self) -> None:
        await self._take_turn()
        self._session.slots_with_jobs.discard(self.slot)

    # These run on the thread.

    def _call(self, function: Callable[[], T]) -> T:
        job_runner.set(self._run_job)
        progress_callback.set(self._report_from_thread)
        return function()

    def _report_from_thread(self, label: str, share: float) -> None:
        self._loop.call_soon_threadsafe(self._report, JobProgress(label, share))

    def _run_job(self, job: Job) -> Any:
        ticket = Ticket(self._session.fingerprint, job.label, pickle.dumps(job.call), job.is_brief)
        with self._session.workspace.unlocked():
            waiting = asyncio.run_coroutine_threadsafe(self._wait_for_pool(ticket), self._loop)
            try:
                return pickle.loads(waiting.result())  # A long history is slow to unpickle.
            finally:
                asyncio.run_coroutine_threadsafe(self._resume(), self._loop).result()
