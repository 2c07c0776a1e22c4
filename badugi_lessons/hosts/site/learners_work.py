"""What the site's pages need to know of saved work: a learner's code, and whether to export."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from badugi_lessons.course.progress import (
    NOBODY,
    EditedCell,
    Entry,
    Progress,
    current_workspace,
    edited_cells,
    read_record,
    save_edit,
)

ENTRIES_BEFORE_REMINDER = 50  # That is about as many answers as two quizzes have.
_EXPORTED = "exported"  # The kind of entry that says how far a learner's last export went.


def save_edits(edits: Iterable[Mapping[str, Any]]) -> None:
    """Save the edits that `static/saved_code.js` sends.

    The first release of the site showed the same code to everyone who used a browser. Nothing says
    who wrote such `shared` code, so each learner who is known here keeps a copy.
    """
    for edit in edits:
        owners = [Progress(edit["learner"]).learner]
        if edit.get("shared"):
            owners += Progress.learners()
        for owner in owners:
            save_edit(Progress(owner), read_record(edit["cell"], EditedCell), edit["id"])


def note_export() -> None:
    """Record that the learner has downloaded all of their work so far."""
    workspace = current_workspace()
    entries = workspace.store.read(learner=workspace.learner.casefold())
    if entries:
        # The first entry stands for the learner, so that no name is left here once they are erased.
        extent = {"first": entries[0].row, "id": entries[0].id, "last": entries[-1].row}
        workspace.store.add([Entry.new(NOBODY, _EXPORTED, extent)])


def export_is_due() -> bool:
    """Return whether the learner has done much since they last exported from this browser."""
    workspace = current_workspace()
    learner = workspace.learner.casefold()
    entries = workspace.store.read(limit=ENTRIES_BEFORE_REMINDER, learner=learner)
    if len(entries) < ENTRIES_BEFORE_REMINDER:
        return False
    exports = (entry.fields for entry in workspace.store.read(learner=NOBODY, kind=_EXPORTED))
    first = (entries[0].row, entries[0].id)
    exported_to = max(
        (one["last"] for one in exports if (one["first"], one["id"]) == first), default=0
    )
    newer = workspace.store.read(exported_to, ENTRIES_BEFORE_REMINDER, learner=learner)
    return len(newer) >= ENTRIES_BEFORE_REMINDER


class WorkReporter:
    """Tells the page who is signed in, what their code is, and whether they should export."""

    def __init__(self) -> None:
        self._last_state: object = None
        self._last_report: dict[str, object] = {}

    def news(self) -> dict[str, object] | None:
        """Return the report, or None if it is the same as the last one."""
        workspace = current_workspace()
        state = (workspace.current, workspace.store.file_stamp)
        if state == self._last_state and not workspace.store.last_problem:
            return None
        self._last_state = state
        report: dict[str, object] = {
            "learner": workspace.learner,
            "person": workspace.current.person,
            "cells": [asdict(cell) for cell in edited_cells(Progress(workspace.learner))],
            "exportDue": export_is_due(),
        }
        if report == self._last_report:
            return None
        self._last_report = report
        return report
