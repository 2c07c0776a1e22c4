"""A worker: a process at low priority that runs the server's jobs, one after another.

The libraries' pools cannot both kill one running job and say how far it has got, so each worker
has a pipe of its own. The server sends a pickled call. The worker replies with any number of
`JobProgress`, and then with the pickled result or a `_Failure`.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from threading import Thread
from typing import Any, NamedTuple

from badugi_lessons._util import BadugiError, progress_callback

_WINDOWS_BELOW_NORMAL_PRIORITY = 0x4000


class JobProgress(NamedTuple):
    """What is happening to a job, and the share of it that is done if that is known."""

    label: str
    share: float | None = None


class _Failure(NamedTuple):
    text: str  # The message of a user's error, or the traceback of a bug.
    is_bug: bool


class WorkerLost(Exception):
    """A worker could not be started, or it ended in the middle of a job."""


class Worker:
    """The server's end of one worker. The process is started by the first job."""

    def __init__(self, niceness: int) -> None:
        self.progress: JobProgress | None = None  # That of the job that is running.
        self._niceness = niceness
        self._process: multiprocessing.process.BaseProcess | None = None

    def start_if_needed(self) -> None:
        """Start the process, unless it is running already."""
        if self._process and self._process.is_alive():
            return
        # A forked copy of the server would inherit its sockets, files and locks.
        context = multiprocessing.get_context("spawn")
        try:
            self._pipe, workers_end = context.Pipe()
            with workers_end:
                process = context.Process(
                    target=_run_jobs, args=(workers_end, self._niceness), daemon=True
                )
                process.start()
        except OSError as error:
            raise WorkerLost from error
        self._process = process

    def run(self, call: bytes) -> bytes:
        """Run a pickled call, and return its pickled result. This blocks until it is done."""
        try:
            self._pipe.send_bytes(call)
            while isinstance(reply := self._pipe.recv(), JobProgress):
                self.progress = reply
        except (EOFError, OSError) as error:
            raise WorkerLost from error
        finally:
            self.progress = None
        if isinstance(reply, bytes):
            return reply
        if reply.is_bug:
            raise RuntimeError(f"A job failed in a worker.\n{reply.text}")
        raise BadugiError(reply.text)

    def kill(self) -> None:
        """End the process at once. A `run` that is waiting for it raises `WorkerLost`."""
        if self._process:
            self._process.kill()
            self._process = None  # It would seem to be alive for a moment longer.


# The rest runs in the worker.


def _run_jobs(pipe: Any, niceness: int) -> None:
    """Answer the server's calls until it closes the pipe, whose type differs on Windows."""
    # Ctrl+C is for the server, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _lower_priority(niceness)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Otherwise NumPy takes every core.
    Thread(target=_exit_with_server, daemon=True).start()
    progress_callback.set(lambda label, share: pipe.send(JobProgress(label, share)))
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome_of(pipe.recv_bytes()))


def _outcome_of(call: bytes) -> bytes | _Failure:
    try:
        return pickle.dumps(pickle.loads(call)())
    except BadugiError as error:
        return _Failure(str(error), is_bug=False)
    except Exception:
        return _Failure(traceback.format_exc(), is_bug=True)


def _lower_priority(niceness: int) -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(windll.kernel32.GetCurrentProcess())
        windll.kernel32.SetPriorityClass(this_process, _WINDOWS_BELOW_NORMAL_PRIORITY)
    else:
        os.nice(niceness)


def _exit_with_server() -> None:
    """End this process when the server's ends, even in the middle of a job."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
