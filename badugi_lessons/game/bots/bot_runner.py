"""Calls a bot for its action, and describes what went wrong if it fails."""

import threading
import traceback
from collections.abc import Callable
from random import Random
from typing import TypeAlias

from badugi_lessons._util import BadugiError, check_argument
from badugi_lessons.game.engine import Action, Deal, View

Bot: TypeAlias = Callable[[View, Random], Action]


class BotError(BadugiError):
    """A bot raised an exception or broke the rules. `view` is what it was looking at."""

    def __init__(self, message: str, name: str, view: View) -> None:
        super().__init__(message)
        self.name = name
        self.view = view


def check_view(view: View) -> None:
    """Raise an error if a bot was given something other than a view."""
    check_argument(
        isinstance(view, View), view, "A bot's view", "what a seat knows, as in deal.view(0)"
    )


def bot_name(bot: object) -> str:
    """Return the name of a bot's function, or of its class if it is a callable object."""
    return str(getattr(bot, "__name__", type(bot).__name__))


def play_turn(bot: Bot, deal: Deal, view: View, rng: Random) -> Deal | str:
    """Return the deal after the bot's action.

    If the bot fails, return instead what went wrong, as words that can follow the bot's name.
    """
    try:
        action: object = bot(view, rng)
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        # The user's Ctrl+C arrives in the main thread. In any other, the bot itself raised it.
        in_main_thread = threading.current_thread() is threading.main_thread()
        if in_main_thread and isinstance(error, KeyboardInterrupt):
            raise
        return _describe_exception(error)
    if action is None:
        return "returned nothing. Every path through a bot must end in a return."
    if isinstance(action, type):
        return f"returned {action.__name__} with no brackets after it, so it is not yet an action."
    try:
        return deal.after(action)  # type: ignore[arg-type]
    except BadugiError as error:
        return f"returned {action!r:.60}, which is not allowed. It was told: “{error}”"


def _describe_exception(error: BaseException) -> str:
    """Describe an exception that `play_turn` caught, with the last line of the bot's own file."""
    frames = traceback.extract_tb(error.__traceback__)[1:]  # The first is that of `play_turn`.
    if not frames and isinstance(error, TypeError):
        return f"could not be called: {error}. A bot takes two arguments, (view, rng)."
    location = ""
    if frames:
        bot_frames = [frame for frame in frames if frame.filename == frames[0].filename]
        last_frame = bot_frames[-1]
        location = f" at line {last_frame.lineno}"
        if last_frame.line:
            location += f" ({last_frame.line})"
    return f"raised {type(error).__name__}{location}: {str(error).rstrip('.'):.300}."


def describe_situation(view: View) -> str:
    """Return a sentence that says what a bot was facing when it failed."""
    if view.drawing:
        street = view.rules.streets[view.street].name.lower()
        when = f"at the {street.removeprefix('the ')}"
    else:
        when = f"in betting round {view.street + 1}"
    return (
        f"It held {view.hand} in seat {view.seat} {when}, with {view.pot:,} in the pot, "
        f"and could {str(view.legal).replace('your', 'its')}."
    )
