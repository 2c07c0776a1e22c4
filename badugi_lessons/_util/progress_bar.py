"""One progress bar for every long job."""

import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

T = TypeVar("T")
# It is called with the job's label and the share of the job that is done, from 0 to 1.
ProgressCallback: TypeAlias = Callable[[str, float], None]

QUIET_SECONDS = 0.4  # A widget shows no bar for a job that ends sooner than this.
_SECONDS_BETWEEN_UPDATES = 0.1
_BAR_FORMAT = "{desc}: {percentage:3.0f}% |{bar:30}| {remaining} left"

# A widget sets this while it handles a click, so that the bar appears inside the widget.
progress_callback: ContextVar[ProgressCallback | None] = ContextVar("progress", default=None)


def with_progress_bar(items: Collection[T], label: str) -> Iterator[T]:
    """Yield the items, and show a progress bar if going through them takes long.

    The bar appears in the widget that started the job, or else in the notebook or terminal, where
    `TQDM_DISABLE=1` hides it.
    """
    callback = progress_callback.get()
    if callback is None:
        yield from _with_text_bar(items, label)
    else:
        yield from _with_callback(items, label, callback)


def _with_text_bar(items: Collection[T], label: str) -> Iterator[T]:
    from tqdm import tqdm

    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    stream = sys.stdout if in_notebook else sys.stderr  # Jupyter shows stderr in pink.
    if in_notebook or (stream and stream.isatty()):
        yield from tqdm(items, label, file=stream, delay=1, leave=False, bar_format=_BAR_FORMAT)
    else:
        yield from items


def _with_callback(items: Collection[T], label: str, callback: ProgressCallback) -> Iterator[T]:
    next_update = time.monotonic() + QUIET_SECONDS
    for done_count, item in enumerate(items):
        if time.monotonic() >= next_update:
            callback(label, done_count / len(items))
            next_update = time.monotonic() + _SECONDS_BETWEEN_UPDATES
        yield item
