"""Carries a learner's progress to another computer, in one file."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from badugi_lessons._util import BadugiError, decode
from badugi_lessons.course.progress import (
    REMOVED,
    SIGNED_IN,
    Entry,
    Progress,
    read_record,
    tidy_name,
)

from .attempt import ATTEMPT, Attempt, attempts
from .loading import seal, unseal

MARK = "badugi-lessons progress"
VERSION = 2  # Only a file with a sealed exam in it needs more than version 1.
LARGEST_EXPORT = 64 << 20


@dataclass
class _Exported:
    id: str
    kind: str
    at: datetime
    data: dict[str, Any]


def export_progress(learner: str | None = None) -> bytes:
    """All a learner's work, as a file's content. The key of an unfinished exam is sealed.

    >>> export_progress("Learner 01")[:1]
    b'{'
    """
    progress = Progress(learner).bound()
    exams = {a.id: a.bank for a in attempts(progress) if a.mode == "exam" and not a.finished}
    entries = []
    for entry in progress.workspace.work(progress.learner):
        data = entry.fields
        if entry.kind == ATTEMPT and (bank := exams.get(str(data.get("id")))):
            data["bank"] = seal(bank)
        entries.append({"id": entry.id, "kind": entry.kind, "at": entry.at, "data": data})
    about = {"format": MARK, "version": VERSION if exams else 1, "learner": progress.learner}
    return json.dumps({**about, "entries": entries}, separators=(",", ":")).encode()


def import_progress(content: bytes) -> tuple[str, int]:
    """Add all of an exported file, or none of it, to its learner's work, and sign them in.

    Gives their name and the number of entries that were new.

    >>> import_progress(export_progress("Learner 01"))
    ('Learner 01', 0)
    """
    name, entries = _unpack(content)
    workspace = Progress().workspace
    with workspace.lock:
        workspace.catch_up()
        name = "" if workspace.hosted else name
        key = (name or workspace.learner).casefold()
        have = {entry.id for entry in workspace.work(key)}
        new = {entry.id: entry._replace(learner=key) for entry in entries if entry.id not in have}
        workspace.store.add(new.values())
        if name:
            workspace.sign_in(name)
        else:
            workspace.announce(workspace.current)
        return workspace.learner, len(new)


def _unpack(content: bytes) -> tuple[str, list[Entry]]:
    if not isinstance(content, bytes):
        raise BadugiError("Give the file's content, as in Path('progress.json').read_bytes().")
    if len(content) > LARGEST_EXPORT:
        raise BadugiError(f"That file is over the limit of {LARGEST_EXPORT >> 20} MB.")
    text = decode(content)
    if MARK not in text[:200]:
        raise BadugiError("That is not a progress file. Choose one that was made with Export.")
    try:
        whole = json.loads(text)
        if whole["version"] <= VERSION:
            items = read_record(whole["entries"], list[_Exported])
            return tidy_name(whole["learner"]), [_entry(item) for item in items]
    except (KeyError, TypeError, ValueError, RecursionError):
        raise BadugiError(
            "That progress file is cut off or garbled, so nothing was imported."
        ) from None
    raise BadugiError("That file is from a later version of the course. Upgrade to import it.")


def _entry(item: _Exported) -> Entry:
    if item.kind == ATTEMPT and isinstance(item.data.get("bank"), str):
        item.data["bank"] = unseal(item.data["bank"]).to_data()
    entry = Entry(item.id, "", item.kind, item.at.isoformat(), json.dumps(item.data))
    if not (item.id + item.kind).isprintable() or item.kind in (SIGNED_IN, REMOVED):
        raise ValueError
    if item.kind == ATTEMPT:
        Attempt.restore(entry, Progress(""))
    return entry
