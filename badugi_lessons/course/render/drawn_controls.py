"""A record of the controls that a panel draws, which decides what a message to it may do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, wraps
from typing import Literal, ParamSpec

from markupsafe import Markup

P = ParamSpec("P")


@dataclass(frozen=True)
class Control:
    """One button, box, menu, slider or file chooser, as it was drawn."""

    kind: Literal["button", "input", "file"]
    act: str
    html: str
    can_send: Callable[[str], bool]  # Whether using the control could send this value.
    disabled: bool = False

    def matches(self, act: str, value: str, file_count: int) -> bool:
        """Return whether this control could have sent such a message."""
        files_expected = 1 if self.kind == "file" else 0
        return act == self.act and file_count == files_expected and self.can_send(value)


_recorded: ContextVar[list[Control] | None] = ContextVar("recorded_controls", default=None)


@contextmanager
def recording_controls() -> Iterator[list[Control]]:
    """Collect every control that is drawn inside the `with` block."""
    controls: list[Control] = []
    token = _recorded.set(controls)
    try:
        yield controls
    finally:
        _recorded.reset(token)


def record(control: Control) -> None:
    """Add a control to the recording, if one is being made."""
    controls = _recorded.get()
    if controls is not None:
        controls.append(control)


def drawn_once(draw: Callable[P, Markup]) -> Callable[P, Markup]:
    """Cache a function that draws controls and has few possible arguments.

    Its controls are still recorded each time that it is called.
    """

    @cache
    def draw_and_collect(*arguments: P.args, **keywords: P.kwargs) -> tuple[Markup, list[Control]]:
        with recording_controls() as controls:
            return draw(*arguments, **keywords), controls

    @wraps(draw)
    def draw_again(*arguments: P.args, **keywords: P.kwargs) -> Markup:
        html, controls = draw_and_collect(*arguments, **keywords)  # type: ignore[arg-type]
        for control in controls:
            record(control)
        return html

    return draw_again
