"""One progress bar for every long job."""

import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 0.4  # A job that ends sooner shows no bar.

# A widget sets this while it handles a click, so that the bar appears inside the widget.
listener: ContextVar[Callable[[str, float], None] | None] = ContextVar("listener", default=None)


def track(items: Collection[T], label: str) -> Iterator[T]:
    """Yield the items, with a bar in a notebook or terminal if that takes long.

    `TQDM_DISABLE=1` hides it.
    """
    tell = listener.get()
    if tell is None:
        from tqdm import tqdm

        layout = "{desc}: {percentage:3.0f}% |{bar:30}| {remaining} left"
        notebook = type(sys.stdout).__module__.startswith("ipykernel")
        file = sys.stdout if notebook else sys.stderr  # Jupyter's stderr is pink.
        if not (notebook or (file and file.isatty())):
            yield from items
            return
        yield from tqdm(items, label, file=file, delay=1, leave=False, bar_format=layout)
        return
    due = time.monotonic() + QUIET_SECONDS
    for done, item in enumerate(items):
        if time.monotonic() >= due:
            tell(label, done / len(items))
            due = time.monotonic() + 0.1
        yield item
