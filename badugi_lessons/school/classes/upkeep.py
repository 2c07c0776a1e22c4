"""Runs a school's regular jobs in the background."""

import logging
from collections.abc import Callable
from threading import Event, Thread

logger = logging.getLogger(__name__)


class Upkeep:
    """Repeats jobs until it is stopped. Each has its own thread, so a slow one delays no other."""

    def __init__(self) -> None:
        self.stopping = Event()
        self._threads: list[Thread] = []

    def repeat(self, job: Callable[[], object], *, every_seconds: float) -> None:
        """Do a job now, and again after each pause."""

        def run() -> None:
            while not self.stopping.is_set():
                try:
                    job()
                except Exception:
                    logger.exception("A regular job failed. It will be tried again.")
                self.stopping.wait(every_seconds)

        thread = Thread(target=run, daemon=True)
        thread.start()
        self._threads.append(thread)

    def stop(self) -> None:
        """Wait for the jobs that have begun, and start no more."""
        self.stopping.set()
        for thread in self._threads:
            thread.join()
