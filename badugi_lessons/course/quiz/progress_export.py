"""Carries a learner's progress to another computer, in one file."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from badugi_lessons._util import BadugiError, decode_text
from badugi_lessons.course.progress import (
    REMOVED,
    SIGNED_IN,
    Entry,
    Progress,
    read_record,
    tidy_name,
)

from .attempt import OPENING_ENTRY, Attempt, attempts
from .loading import seal, unseal

FORMAT_NAME = "badugi-lessons progress"
VERSION = 2  # Only a file with a sealed exam in it needs more than version 1.
MAX_EXPORT_BYTES = 64 << 20


@dataclass
class _ExportedEntry:
    """One entry of a learner's progress. The names of the fields are in the file."""

    id: str
    kind: str
    at: datetime
    data: dict[str, Any]


def export_progress(learner: str | None = None) -> bytes:
    """Return all a learner's work as a file's content.

    The bank of an unfinished exam is sealed, so that the file does not show its key.

    >>> export_progress("Learner 01")[:1]
    b'{'
    """
    progress = Progress(learner).fixed_to_learner()
    banks_to_seal = {
        attempt.id: attempt.bank
        for attempt in attempts(progress)
        if attempt.mode == "exam" and not attempt.finished
    }
    entries = []
    for entry in progress.workspace.work_of(progress.learner):
        data = entry.fields
        if entry.kind == OPENING_ENTRY and str(data.get("id")) in banks_to_seal:
            data["bank"] = seal(banks_to_seal[str(data["id"])])
        entries.append({"id": entry.id, "kind": entry.kind, "at": entry.at, "data": data})
    export = {
        "format": FORMAT_NAME,
        "version": VERSION if banks_to_seal else 1,
        "learner": progress.learner,
        "entries": entries,
    }
    return json.dumps(export, separators=(",", ":")).encode()


def import_progress(content: bytes) -> tuple[str, int]:
    """Add an exported file to its learner's work, and sign them in.

    Return their name and the number of entries that were new. If any of the file is garbled,
    none of it is added.

    >>> import_progress(export_progress("Learner 01"))
    ('Learner 01', 0)
    """
    name, entries = _parse_file(content)
    workspace = Progress().workspace
    with workspace.lock:
        workspace.sync()
        if workspace.on_server:
            name = ""  # The server has said who is here, so the name in the file is ignored.
        owner = (name or workspace.learner).casefold()
        saved_ids = {entry.id for entry in workspace.work_of(owner)}
        new_entries = {
            entry.id: entry._replace(learner=owner)
            for entry in entries
            if entry.id not in saved_ids
        }
        workspace.store.add(new_entries.values())
        if name:
            workspace.sign_in(name)
        else:
            workspace.notify_change(workspace.current)
        return workspace.learner, len(new_entries)


def _parse_file(content: bytes) -> tuple[str, list[Entry]]:
    """Return the learner's name and the entries in an exported file."""
    if not isinstance(content, bytes):
        raise BadugiError("Give the file's content, as in Path('progress.json').read_bytes().")
    if len(content) > MAX_EXPORT_BYTES:
        raise BadugiError(f"That file is over the limit of {MAX_EXPORT_BYTES >> 20} MB.")
    text = decode_text(content)
    if FORMAT_NAME not in text[:200]:
        raise BadugiError("That is not a progress file. Choose one that was made with Export.")
    try:
        export = json.loads(text)
        if export["version"] <= VERSION:
            items = read_record(export["entries"], list[_ExportedEntry])
            return tidy_name(export["learner"]), [_to_entry(item) for item in items]
    except (KeyError, TypeError, ValueError, RecursionError):
        raise BadugiError(
            "That progress file is cut off or garbled, so nothing was imported."
        ) from None
    raise BadugiError("That file is from a later version of the course. Upgrade to import it.")


def _to_entry(item: _ExportedEntry) -> Entry:
    """Return an entry for the store, with no learner yet. Raise ValueError if it is unusable."""
    if item.kind == OPENING_ENTRY and isinstance(item.data.get("bank"), str):
        item.data["bank"] = unseal(item.data["bank"]).to_data()
    entry = Entry(
        id=item.id, learner="", kind=item.kind, at=item.at.isoformat(), data=json.dumps(item.data)
    )
    if not (item.id + item.kind).isprintable() or item.kind in (SIGNED_IN, REMOVED):
        raise ValueError
    if item.kind == OPENING_ENTRY:
        Attempt.restore(entry, Progress(""))  # This raises if the attempt is garbled.
    return entry
