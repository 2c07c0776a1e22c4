"""The code that a learner has changed on the site. It is saved with the rest of their work."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from typing import Any

from .entries import Entry
from .learner_progress import Progress
from .serialization import InvalidRecordError, read_record

CODE = "code"  # The kind of entry that holds an `EditedCell`.


@dataclass(frozen=True)
class EditedCell:
    """A learner's version of one cell. The names of the fields are in users' files."""

    page: str  # The page's name, such as "10_write_a_bot".
    original: str  # The course's own code for the cell, by which the cell is known.
    source: str  # The learner's code. It equals `original` once they have undone their changes.
    imported: bool = False  # Whether it came from a file, and the learner has yet to run it.


def edited_cells(progress: Progress) -> list[EditedCell]:
    """Return the learner's latest version of each cell that differs from the course's own."""
    latest = {}
    for entry in progress.read(kind=CODE):
        with suppress(InvalidRecordError):
            cell = read_record(entry.fields, EditedCell)
            latest[cell.page, cell.original] = cell
    return [cell for cell in latest.values() if cell.source != cell.original]


def save_edit(progress: Progress, cell: EditedCell, edit_id: str) -> None:
    """Save a cell as the learner's latest version. An edit that is saved already is ignored."""
    earlier = progress.read(kind=CODE)
    if any(entry.id == edit_id for entry in earlier):
        return
    entry = Entry.new(progress.learner, CODE, asdict(cell))._replace(id=edit_id)
    if earlier and earlier[-1].time >= entry.time:  # Another computer's clock may have been ahead.
        with suppress(OverflowError):
            entry = entry._replace(at=(earlier[-1].time + timedelta(milliseconds=1)).isoformat())
    progress.store.add([entry])


def marked_as_imported(data: dict[str, Any]) -> dict[str, Any]:
    """Return the data of a code entry from a file, marked so that only the learner can run it.

    Raise ValueError if the data is garbled.
    """
    return asdict(replace(read_record(data, EditedCell), imported=True))
