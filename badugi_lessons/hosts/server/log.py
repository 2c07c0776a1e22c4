"""The server's log file, which must never hold anything that would let its reader in.

Our own messages name no such thing. But an exception's text can quote whatever was being handled,
and Tornado's messages quote a request's address, so every entry is censored as it is written.
"""

import logging
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager

from badugi_lessons.hosts.log import rotating_log_handler
from badugi_lessons.school.classes import Learner, School, normalise_code

LOG_FILE = "server.log"

_TOKEN = re.compile(
    r"""
    \?\w+=\S*                       # The query in an address.
    | [\w-]{32,}                    # A secret or a cookie.
    | (?=[\w-]*\d) [\w-]{16,}       # A class's id, or a secret that has been cut short.
    """,
    re.VERBOSE,
)


class _CensoringFormatter(logging.Formatter):
    """Formats an entry with another formatter, and then takes the secrets out of it."""

    def __init__(self, formatter: logging.Formatter, school: School) -> None:
        super().__init__()
        self._formatter = formatter
        self._school = school

    def format(self, record: logging.LogRecord) -> str:
        codes = self._class_codes_and_learner_keys()
        lines = []
        for line in self._formatter.format(record).splitlines():
            # A code may have been typed in small letters or with spaces, so its whole line goes.
            letters = normalise_code(line)
            if any(code in letters for code in codes):
                lines.append("[A line with a class code or a learner key is hidden.]")
            else:
                lines.append(_TOKEN.sub("[hidden]", line))
        return "\n".join(lines)

    def _class_codes_and_learner_keys(self) -> list[str]:
        codes = []
        for school_class in self._school.classes():
            codes.append(school_class.details.code)
            codes += [learner.key for learner in school_class.all(Learner)]
        return codes


@contextmanager
def logging_to_file(school: School) -> Iterator[None]:
    """Send warnings and errors, Tornado's and asyncio's too, to the log in the school's folder."""
    with closing(rotating_log_handler(school.folder / LOG_FILE)) as handler:
        handler.setFormatter(_CensoringFormatter(handler.formatter or logging.Formatter(), school))
        logging.getLogger().addHandler(handler)
        try:
            yield
        finally:
            logging.getLogger().removeHandler(handler)
