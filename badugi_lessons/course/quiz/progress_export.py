"""Carries a learner's progress to another computer, in one file."""

import base64
import json
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from badugi_lessons._util import BadugiError, decode_text
from badugi_lessons.course.progress import (
    CODE,
    RECORD_CONVERTER,
    Entry,
    Progress,
    is_far_ahead,
    marked_as_imported,
    now,
    read_record,
    tidy_name,
)

from .attempt import OPENING_ENTRY, attempts
from .entry_checks import check_entry
from .sealing import seal, unseal

FORMAT_NAME = "badugi-lessons progress"
VERSION = 2  # Only a file with a sealed exam in it needs more than version 1.
MAX_EXPORT_BYTES = 64 << 20
MAX_UNSEALED_BYTES = 8 << 20  # For all of a file's sealed exams together.
MAX_HOSTED_BYTES = 32 << 20  # On a server, an import may not take a learner's work past this.
# An empty list takes twenty times as much memory as text, so JSON that is mostly brackets is
# refused before it is parsed. A real export has under one opening bracket in forty characters.
_CHARACTERS_PER_BRACKET = 10
_FREE_BRACKETS = 100_000
_ARRIVAL_FIELD = "from_file"


@dataclass
class _ExportedEntry:
    """One entry of a learner's progress. The names of the fields are in the file."""

    id: str
    kind: str
    at: datetime
    data: dict[str, Any]


@dataclass
class Arrival:
    """How an entry came to a server in a file. It is kept in the entry, under these field names."""

    at: datetime
    name: str  # The learner's name in the file.


def arrival_of(entry: Entry) -> Arrival | None:
    """Return how an entry was imported to a server, or None if it was made there."""
    arrival = entry.fields.get(_ARRIVAL_FIELD)
    return None if arrival is None else read_record(arrival, Arrival)


class ProgressFile(NamedTuple):
    """An exported file that has been read and checked, and is ready to be stored."""

    learner: str  # The name in the file, or "" if it has none.
    entries: list[Entry]  # They belong to no learner yet.


def export_progress(learner: str | None = None) -> bytes:
    """Return all a learner's work as a file's content.

    The bank of an unfinished exam is sealed, so that the file does not show its key. A garbled
    entry is left out, since it would keep the rest from being imported.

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
    for stored in progress.workspace.work_of(progress.learner):
        entry = _with_possible_time(stored)
        try:
            check_entry(entry)
        except BadugiError:
            continue
        data = entry.fields
        if entry.kind == OPENING_ENTRY and str(data.get("id")) in banks_to_seal:
            data["bank"] = seal(banks_to_seal[str(data["id"])])
        elif entry.kind == CODE:  # An older copy of the course would not mark it when importing.
            data = marked_as_imported(data)
        entries.append({"id": entry.id, "kind": entry.kind, "at": entry.at, "data": data})
    export = {
        "format": FORMAT_NAME,
        "version": VERSION if banks_to_seal else 1,
        "learner": progress.learner,
        "entries": entries,
    }
    return json.dumps(export, separators=(",", ":")).encode()


def _with_possible_time(entry: Entry) -> Entry:
    """Return the entry with times that can be imported, even if a wrong clock gave its own."""
    time = now() if is_far_ahead(entry.time) else entry.time
    if entry.kind == OPENING_ENTRY and time != entry.time:
        entry = entry._replace(data=json.dumps(entry.fields | {"started": time.isoformat()}))
    return entry._replace(at=time.isoformat())


def import_progress(content: bytes) -> tuple[str, int]:
    """Add an exported file to its learner's work, and sign them in.

    Return their name and the number of entries that were new. If any of the file is garbled,
    none of it is added.

    >>> import_progress(export_progress("Learner 01"))
    ('Learner 01', 0)
    """
    return store_progress_file(read_progress_file(content))


def store_progress_file(file: ProgressFile) -> tuple[str, int]:
    """Add a file's entries to its learner's work, and sign them in, as `import_progress` does.

    A file with no name goes to whoever is signed in.
    """
    workspace = Progress().workspace
    with workspace.lock:
        workspace.sync()
        # A server has said who is here, so the name in the file is ignored.
        name = "" if workspace.on_server else file.learner
        owner = (name or workspace.learner).casefold()
        saved = workspace.work_of(owner)
        saved_ids = {entry.id for entry in saved}
        new_entries = {
            entry.id: entry._replace(learner=owner)
            for entry in file.entries
            if entry.id not in saved_ids
        }
        if workspace.on_server:
            arrival = RECORD_CONVERTER.unstructure(Arrival(now(), file.learner))
            new_entries = {
                id: entry._replace(data=json.dumps(entry.fields | {_ARRIVAL_FIELD: arrival}))
                for id, entry in new_entries.items()
            }
        size = sum(len(entry.data) for entry in [*saved, *new_entries.values()])
        if workspace.on_server and new_entries and size > MAX_HOSTED_BYTES:
            raise BadugiError(
                f"That file would take your work past this server's limit of "
                f"{MAX_HOSTED_BYTES >> 20} MB, so nothing was imported."
            )
        workspace.store.add(new_entries.values())
        if name:
            workspace.sign_in(name)
        else:
            workspace.notify_change(workspace.current)
        return workspace.learner, len(new_entries)


def read_progress_file(content: bytes) -> ProgressFile:
    """Read an exported file and check the whole of it. Nothing is stored."""
    if not isinstance(content, bytes):
        raise BadugiError("Give the file's content, as in Path('progress.json').read_bytes().")
    if len(content) > MAX_EXPORT_BYTES:
        raise BadugiError(f"That file is over the limit of {MAX_EXPORT_BYTES >> 20} MB.")
    text = decode_text(content)
    if FORMAT_NAME not in text[:200]:
        raise BadugiError("That is not a progress file. Choose one that was made with Export.")
    try:
        _refuse_mostly_brackets(text)
        export = json.loads(text)
        is_too_new = read_record(export["version"], int) > VERSION
        if not is_too_new:
            name = tidy_name(export["learner"])
            items = read_record(export["entries"], list[_ExportedEntry])
    except (KeyError, TypeError, ValueError, RecursionError):
        raise BadugiError(
            "That progress file is cut off or garbled, so nothing was imported."
        ) from None
    if is_too_new:
        raise BadugiError("That file is from a later version of the course. Upgrade to import it.")
    sealed_banks = [item.data["bank"] for item in items if _is_sealed(item)]
    _check_unsealed_size(sealed_banks)
    return ProgressFile(name, [_to_entry(item, number) for number, item in enumerate(items, 1)])


def _refuse_mostly_brackets(text: str) -> None:
    brackets = text.count("[") + text.count("{")
    if brackets > _FREE_BRACKETS + len(text) // _CHARACTERS_PER_BRACKET:
        raise BadugiError("That progress file is garbled, so nothing was imported.")


def _is_sealed(item: _ExportedEntry) -> bool:
    return item.kind == OPENING_ENTRY and isinstance(item.data.get("bank"), str)


def _check_unsealed_size(sealed_banks: list[str]) -> None:
    """Refuse sealed banks that would take too much memory. No more than the limit is unpacked."""
    room = MAX_UNSEALED_BYTES
    for sealed in sealed_banks:
        unpacked = b""
        with suppress(ValueError, zlib.error):  # A garbled seal is reported with its entry.
            unpacked = zlib.decompressobj().decompress(base64.b64decode(sealed), room + 1)
        room -= len(unpacked)
        if room < 0:
            raise BadugiError(
                "The unfinished exams in that file unpack to over the limit of "
                f"{MAX_UNSEALED_BYTES >> 20} MB, so nothing was imported."
            )
        _refuse_mostly_brackets(unpacked.decode(errors="replace"))


def _to_entry(item: _ExportedEntry, number: int) -> Entry:
    """Return an entry for the store, with no learner yet, or say why it cannot be used."""
    refusal = f"Entry {number:,} of that progress file is garbled, so nothing was imported."
    try:
        if _is_sealed(item):
            item.data["bank"] = unseal(item.data["bank"]).to_data()
        elif item.kind == CODE:
            item.data = marked_as_imported(item.data)
        data = json.dumps(item.data)
    except (ValueError, RecursionError):
        raise BadugiError(f"{refusal} Its content is damaged.") from None
    entry = Entry(id=item.id, learner="", kind=item.kind, at=item.at.isoformat(), data=data)
    try:
        check_entry(entry)
    except BadugiError as error:
        raise BadugiError(f"{refusal} {error}") from None
    return entry
