"""The log, in which a host records each unexpected error with its traceback."""

import logging
import traceback
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

MAX_LOG_BYTES = 1_000_000
OLD_LOGS_KEPT = 3
REPEAT_SECONDS = 600  # The same fault is logged again only after this long.

_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"


class RepeatFilter(logging.Filter):
    """Drops an error that was logged a short while ago, so that it cannot flood the log.

    Two errors are the same if they are of one type and were raised through the same lines.
    """

    def __init__(self) -> None:
        super().__init__()
        self._last_logged: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.exc_info:
            return True
        error_type, _, trace = record.exc_info
        lines = tuple((frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace))
        fault = (error_type, lines)
        last_logged = self._last_logged.get(fault)
        if last_logged is not None and record.created - last_logged < REPEAT_SECONDS:
            return False
        self._last_logged[fault] = record.created
        return True


class _LogFile(RotatingFileHandler):
    """A rotating log file that is open only while a record is being written."""

    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        # Several kernels share one log, and Windows cannot rotate a file that another holds open.
        try:
            self.close()
        except OSError:
            self.handleError(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """Do nothing if the log cannot be written. The default would print under a cell."""


def rotating_log_handler(path: Path) -> logging.Handler:
    """Return a handler that writes to `path`. The file and its folder are made when needed."""
    handler = _LogFile(
        path,
        maxBytes=MAX_LOG_BYTES,
        backupCount=OLD_LOGS_KEPT,
        encoding="utf-8",
        errors="backslashreplace",
        delay=True,
    )
    handler.setFormatter(logging.Formatter(_FORMAT))
    handler.addFilter(RepeatFilter())
    return handler


def send_log_to(handler: logging.Handler) -> None:
    """Send the package's log to this handler alone.

    It is kept from the root logger, which a reader's code may have set to print under a cell.
    """
    package_logger = logging.getLogger("badugi_lessons")
    package_logger.addHandler(handler)
    package_logger.propagate = False
