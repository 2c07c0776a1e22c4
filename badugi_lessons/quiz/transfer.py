"""Carries a learner's progress to another computer, in one file."""

import json

from .._util import BadugiError, decode
from ..progress import SIGNED_IN, Entry, Progress, data_of, tidy_name, time_of
from .attempt import attempts, restore

MARK = "badugi-lessons progress"
VERSION = 1
LARGEST_EXPORT = 64 << 20


def export_progress(learner: str | None = None) -> bytes:
    """A learner's work as a file's content. An unfinished exam holds its key, so it stays."""
    progress = Progress(learner)
    exams = {a.id for a in attempts(progress) if a.mode == "exam" and not a.finished}
    hidden = {SIGNED_IN, *(f"attempt {exam}" for exam in exams)}
    entries = [
        {"id": entry.id, "kind": entry.kind, "at": entry.at, "data": data}
        for entry in progress.store.find(learner=progress.key)
        for data in [data_of(entry)]
        if entry.kind not in hidden and not (entry.kind == "attempt" and data.get("id") in exams)
    ]
    whole = {"format": MARK, "version": VERSION, "learner": progress.learner, "entries": entries}
    return json.dumps(whole, separators=(",", ":")).encode()


def import_progress(content: bytes) -> tuple[str, int]:
    """Add all of an exported file, or none of it, to its learner's work, and sign them in.

    Gives their name and the number of entries that were new.
    """
    name, entries = _unpack(content)
    progress = Progress.sign_in(name) if name else Progress()
    key = progress.key
    have = {entry.id for entry in progress.store.find(learner=key)}
    new = {entry.id: entry._replace(learner=key) for entry in entries if entry.id not in have}
    progress.store.add(new.values())
    return progress.learner, len(new)


def _unpack(content: bytes) -> tuple[str, list[Entry]]:
    if not isinstance(content, bytes):
        raise BadugiError("Give the file's content, as in Path('progress.json').read_bytes().")
    if len(content) > LARGEST_EXPORT:
        raise BadugiError(f"That file is over the limit of {LARGEST_EXPORT >> 20} MB.")
    text = decode(content)
    if MARK not in text[:200]:
        raise BadugiError("That is not a progress file. Choose one that was made with Export.")
    damaged = BadugiError("That progress file is cut off or garbled, so nothing was imported.")
    try:
        whole = json.loads(text)
        newer = whole["version"] > VERSION
    except (KeyError, TypeError, ValueError, RecursionError):
        raise damaged from None
    if newer:
        raise BadugiError("That file is from a later version of the course. Upgrade to import it.")
    try:
        entries = [
            Entry(item["id"], "", item["kind"], item["at"], json.dumps({**item["data"]}))
            for item in whole["entries"]
        ]
        for entry in entries:
            if not "".join(entry).isprintable() or not time_of(entry) or entry.kind == SIGNED_IN:
                raise damaged
            if entry.kind == "attempt":
                restore(data_of(entry), "")
        return tidy_name(whole["learner"]), entries
    except (KeyError, TypeError, ValueError):
        raise damaged from None
