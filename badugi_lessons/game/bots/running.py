"""Asks a bot for its move, and says what went wrong if it fails or never answers."""

import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from random import Random
from typing import TypeAlias, TypeVar

from badugi_lessons._util import BadugiError, must_be
from badugi_lessons.game.engine import Action, Deal, View

T = TypeVar("T")
Bot: TypeAlias = Callable[[View, Random], Action]


class BotError(BadugiError):
    """A bot raised an exception or broke the rules. `view` is what it was looking at."""

    def __init__(self, message: str, name: str, view: View) -> None:
        super().__init__(message)
        self.name, self.view = name, view


def check_view(view: View) -> None:
    must_be(isinstance(view, View), view, "A bot's view", "what a seat knows, as in deal.view(0)")


def name_of(bot: object) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def ask(bot: Bot, deal: Deal, view: View, rng: Random) -> Deal | str:
    """The deal after the bot's action, or what went wrong as the rest of a sentence."""
    try:
        action: object = bot(view, rng)
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        by_hand = threading.current_thread() is threading.main_thread()
        if by_hand and isinstance(error, KeyboardInterrupt):
            raise
        inside = traceback.extract_tb(error.__traceback__)[1:]
        if not inside and isinstance(error, TypeError):
            return f"could not be called: {error}. A bot takes two arguments, (view, rng)."
        own = [frame for frame in inside if frame.filename == inside[0].filename]
        where = f" at line {own[-1].lineno}" if own else ""
        where += f" ({own[-1].line})" if own and own[-1].line else ""
        return f"raised {type(error).__name__}{where}: {str(error).rstrip('.'):.300}."
    if action is None:
        return "returned nothing. Every path through a bot must end in a return."
    if isinstance(action, type):
        return f"returned {action.__name__} with no brackets after it, so it is not yet an action."
    try:
        return deal.after(action)  # type: ignore[arg-type]
    except BadugiError as error:
        return f"returned {action!r:.60}, which is not allowed. It was told: “{error}”"


def situation(view: View) -> str:
    street = view.rules.streets[view.street].name.lower()
    draw, round_ = f"at the {street.removeprefix('the ')}", f"in betting round {view.street + 1}"
    when = draw if view.drawing else round_
    return (
        f"It held {view.hand} in seat {view.seat} {when}, with {view.pot:,} in the pot, "
        f"and could {str(view.legal).replace('your', 'its')}."
    )


class TooSlow(Exception):
    """Its arguments are what the job said about the step that never ended."""


def watched(job: Callable[[Callable[..., None]], T], seconds: float) -> T:
    """Run a job in a thread, and give up on it if one of its steps takes too long.

    The job is given a function to call as each step begins.
    """
    if sys.platform == "emscripten":  # A browser has no threads. Its page has a Stop button.
        return job(lambda *about: None)
    result: Future[T] = Future()
    latest: tuple[float, tuple[object, ...]] = time.monotonic(), ()

    def step(*about: object) -> None:
        nonlocal latest
        latest = time.monotonic(), about

    def work() -> None:
        try:
            result.set_result(job(step))
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=copy_context().run, args=[work], daemon=True)
    thread.start()
    try:
        while wait([result], 0.05).not_done:
            began, about = latest
            if time.monotonic() - began > seconds:
                raise TooSlow(*about)
        return result.result()
    finally:
        if not result.done():  # Or it would spin for as long as Python runs.
            import ctypes

            stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
            stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(GeneratorExit))
