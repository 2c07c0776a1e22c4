"""A class whose file could not be opened, with whatever can still be found out about it."""

import json
import mmap
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from badugi_lessons.course.progress import read_record, tidy_name

from .backups import Backups
from .class_records import CLASS_FILE
from .record_types import ClassDetails

_DETAILS_RECORD = re.compile(rb'\{"id": "[0-9a-f]{16}", "title": .{1,3000}?"admitting": \w+\}')


@dataclass(frozen=True)
class UnopenedClass:
    """A class that is damaged or missing, or that this server cannot use for another reason."""

    folder: Path  # Its name is the class's id.
    title: str  # It is empty if the title cannot be read.
    teacher: str | None  # It is None if that cannot be read.
    reason: str  # A clause about its file, such as "it is from a later version of the course".
    is_damaged: bool

    @classmethod
    def in_folder(cls, folder: Path, reason: str, *, is_damaged: bool) -> "UnopenedClass":
        """Describe a class from its latest backup, or else from what is left of its file."""
        backups = Backups(folder.parent, folder.name).newest_first()
        details = backups[0].contents.details if backups else _find_details(folder / CLASS_FILE)
        if details is None:
            return cls(folder, "", None, reason, is_damaged)
        return cls(folder, details.title, details.teacher, reason, is_damaged)


def _find_details(path: Path) -> ClassDetails | None:
    """Look for the class's details in the bytes of a file that SQLite may not be able to read."""
    with (
        suppress(OSError, ValueError),
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        if match := _DETAILS_RECORD.search(content):
            details = read_record(json.loads(match.group()), ClassDetails)
            if details.title == tidy_name(details.title):
                return details
    return None
