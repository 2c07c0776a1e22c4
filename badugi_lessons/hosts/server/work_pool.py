"""The pool of workers that runs everyone's jobs, and the queues in which the jobs wait."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256

from badugi_lessons._util import WorkStopped

from . import limits
from .worker import JobProgress, Worker, WorkerLost

logger = logging.getLogger(__name__)

_REPORT_SECONDS = 0.3  # How often a person hears of their job. One that ends sooner shows no bar.
_BRIEF_NICENESS = 10
_LONG_NICENESS = 19
_MAX_KEPT_BYTES = 32 * limits.MEGABYTE
_MAX_KEPT_RESULT_BYTES = limits.MEGABYTE


@dataclass(eq=False)
class Ticket:
    """One person's job, from when they ask for it until it is done."""

    owner: str
    label: str
    call: bytes  # It is pickled.
    is_brief: bool
    worker: Worker | None = None  # It is None while the job waits.


class WorkPool:
    """Runs jobs in other processes. Its methods are called on the event loop.

    Brief jobs and long jobs have separate lanes, so that a hint never waits behind ten matches.
    """

    def __init__(self) -> None:
        self._results = _RecentResults()
        self._brief_lane = _Lane(_BRIEF_NICENESS, self._results)
        self._long_lane = _Lane(_LONG_NICENESS, self._results)
        self._job_counts: Counter[str] = Counter()  # By owner.

    async def run(self, ticket: Ticket, report: Callable[[JobProgress], None]) -> bytes:
        """Return a job's pickled result. Cancelling this ends the job, running or waiting."""
        if result := self._results.get(ticket.call):
            return result
        if self._job_counts[ticket.owner] >= limits.MAX_JOBS_PER_PERSON:
            raise WorkStopped("You have too much work waiting. Let it finish, and try again.")
        if self._job_counts.total() >= limits.MAX_JOBS:
            raise WorkStopped("The server has too much work waiting. Try again in a minute.")
        lane = self._brief_lane if ticket.is_brief else self._long_lane
        reporting = asyncio.create_task(_keep_reporting(lane, ticket, report))
        self._job_counts[ticket.owner] += 1
        try:
            return await lane.run(ticket)
        except WorkerLost:
            logger.exception("A worker was lost.")
            raise WorkStopped("The server could not finish working it out. Try again.") from None
        finally:
            self._job_counts -= Counter([ticket.owner])
            reporting.cancel()

    def close(self) -> None:
        """End every worker."""
        self._brief_lane.close()
        self._long_lane.close()


class _RecentResults:
    """The results of the latest jobs. A class that opens one lesson asks for the same ones."""

    def __init__(self) -> None:
        self._results: dict[bytes, bytes] = {}  # By the call's hash, the last to be used last.
        self._size = 0

    def get(self, call: bytes) -> bytes | None:
        key = sha256(call).digest()
        if key in self._results:
            self._results[key] = self._results.pop(key)
        return self._results.get(key)

    def add(self, call: bytes, result: bytes) -> None:
        key = sha256(call).digest()
        if key in self._results or len(result) > _MAX_KEPT_RESULT_BYTES:
            return
        self._results[key] = result
        self._size += len(result)
        while self._size > _MAX_KEPT_BYTES:
            self._size -= len(self._results.pop(next(iter(self._results))))


class _Lane:
    """Some workers and their queue. One person holds at most one worker or one place in it."""

    def __init__(self, niceness: int, results: _RecentResults) -> None:
        self._results = results
        self._workers = [Worker(niceness) for _ in range(limits.WORKERS_PER_LANE)]
        self._idle = list(self._workers)  # The last to have worked goes first, as it has started.
        self._free_workers = asyncio.Semaphore(len(self._workers))
        self._queue: list[Ticket] = []  # The tickets that wait for `_free_workers`, in order.
        self._owner_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._pipe_threads = ThreadPoolExecutor(len(self._workers))

    def progress_of(self, ticket: Ticket) -> JobProgress:
        if ticket.worker:
            return ticket.worker.progress or JobProgress(ticket.label)
        if ticket in self._queue:
            place = self._queue.index(ticket) + 1
            return JobProgress(f"The server is busy. You are number {place} in the queue")
        return JobProgress("Waiting for your other work to finish")

    async def run(self, ticket: Ticket) -> bytes:
        async with self._owner_locks[ticket.owner]:
            self._queue.append(ticket)
            try:
                await self._free_workers.acquire()
            finally:
                self._queue.remove(ticket)
            ticket.worker = self._idle.pop()
            try:
                # Someone who was ahead in the queue may have asked for the same thing.
                result = self._results.get(ticket.call) or await self._run_on(ticket.worker, ticket)
                self._results.add(ticket.call, result)
                return result
            finally:
                self._idle.append(ticket.worker)
                self._free_workers.release()

    async def _run_on(self, worker: Worker, ticket: Ticket) -> bytes:
        worker.start_if_needed()
        loop = asyncio.get_running_loop()
        running = loop.run_in_executor(self._pipe_threads, worker.run, ticket.call)
        try:
            return await asyncio.shield(running)
        except (asyncio.CancelledError, WorkerLost):
            worker.kill()
            # The worker is not free until its thread has let go of the pipe.
            await asyncio.gather(running, return_exceptions=True)
            raise

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._pipe_threads.shutdown()


async def _keep_reporting(
    lane: _Lane, ticket: Ticket, report: Callable[[JobProgress], None]
) -> None:
    reported = None
    while True:
        await asyncio.sleep(_REPORT_SECONDS)
        progress = lane.progress_of(ticket)
        if progress != reported:
            report(progress)
            reported = progress
