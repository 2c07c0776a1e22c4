"""Long work, which a host that serves many people may run in another process."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

from .errors import BadugiError

P = ParamSpec("P")
T = TypeVar("T")


class Job(NamedTuple):
    """A call that takes long, with the words for its progress bar."""

    label: str
    call: Callable[[], Any]
    is_brief: bool  # Whether it ends within a second or two.


class WorkStopped(BadugiError):
    """A host gave a job up before it had finished. Asking again may well succeed."""


# A host sets this while it handles a click. It returns the job's result, or raises its error.
job_runner: ContextVar[Callable[[Job], Any] | None] = ContextVar("job_runner", default=None)


def run_brief_job(
    label: str, function: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs
) -> T:
    """Call a function that takes from a tenth of a second to a second or two, such as a hint.

    It never waits behind a long job. Otherwise it is like `run_long_job`.
    """
    result: T = _run(Job(label, partial(function, *arguments, **keywords), is_brief=True))
    return result


def run_long_job(
    label: str, function: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs
) -> T:
    """Call a function that may take many seconds, and return its result.

    >>> run_long_job("Adding", sum, range(101))
    5050

    In a notebook it is a plain call. A server may make it in another process, or answer from an
    earlier call. So the function, its arguments and its result must be fit to pickle, and the
    result must depend on the arguments alone. A server may also raise `WorkStopped`, so change
    nothing until this returns. Do not call it while holding a lock, or from a panel's `draw`.
    """
    result: T = _run(Job(label, partial(function, *arguments, **keywords), is_brief=False))
    return result


def _run(job: Job) -> Any:
    runner = job_runner.get()
    return runner(job) if runner else job.call()
