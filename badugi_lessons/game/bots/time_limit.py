"""Runs a learner's code with a time limit, so that an endless loop cannot hang a tournament."""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

_POLL_SECONDS = 0.05


class TooSlow(Exception):
    """A step of a job ran out of time. `args` holds the details that the job gave for that step."""


def run_with_time_limit(job: Callable[[Callable[..., None]], T], seconds: float) -> T:
    """Run a job in a thread and return its result, or raise `TooSlow` if one step takes too long.

    The job is given a function to call as each step begins, with any details of that step.
    Each call restarts the clock.
    """
    if sys.platform == "emscripten":  # A browser has no threads. Its page has a Stop button.
        return job(lambda *details: None)
    result: Future[T] = Future()
    # The time and the details share one variable, so that the other thread sets both at once.
    current_step: tuple[float, tuple[object, ...]] = (time.monotonic(), ())

    def begin_step(*details: object) -> None:
        nonlocal current_step
        current_step = (time.monotonic(), details)

    def run_job() -> None:
        try:
            result.set_result(job(begin_step))
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=copy_context().run, args=[run_job], daemon=True)
    thread.start()
    try:
        while wait([result], _POLL_SECONDS).not_done:
            start_time, details = current_step
            if time.monotonic() - start_time > seconds:
                raise TooSlow(*details)
        return result.result()
    finally:
        if not result.done():
            _interrupt(thread)


def _interrupt(thread: threading.Thread) -> None:
    """Raise an exception inside a thread, which would otherwise run for as long as Python does."""
    import ctypes

    raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
    raise_in_thread(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(GeneratorExit))
