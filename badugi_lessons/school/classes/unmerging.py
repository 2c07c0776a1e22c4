"""Undoes a merge. What the merged learner has done since stays with the one who stayed."""

from dataclasses import replace

from badugi_lessons._util import BadugiError

from .changes import Change, LinkChange
from .exam_marks import MarkChange, apply_change
from .exam_records import Exam, ExamAttempt
from .exams import Examiner
from .record_file import Record
from .record_types import Learner, Merge, Work
from .roster_links import linked_to
from .school_class import SchoolClass


def unmerge_change(records: SchoolClass, learner_id: str) -> Change:
    """Return the change that brings back a learner who was merged into another."""
    merge = _latest_merge(records, learner_id)
    into = records.get(Learner, merge.into_id)
    if merge.learner.joined and any(
        one.joined for one in records.learners_called(merge.learner.name)
    ):
        raise BadugiError(f"Someone is called {merge.learner.name} now. Rename them first.")

    line_before = into_line = records.line_of(into)
    line = records.line_at(merge.learner.roster_row)
    if line and line == into_line:
        into_line = records.line_at(merge.into_row)
        if into_line and records.learner_on_line(into_line):
            into_line = None
    elif line and records.learner_on_line(line):
        line = None
    devices = tuple(device for device in merge.learner.devices if device in into.devices)
    other_devices = tuple(device for device in into.devices if device not in devices)
    links = [LinkChange(merge.learner, line_before, line), LinkChange(into, line_before, into_line)]
    return Change(
        save=[
            linked_to(replace(merge.learner, devices=devices), line),
            linked_to(replace(into, devices=other_devices), into_line),
            *_separated_work(records, merge),
            *_without_extra_time(records, merge),
        ],
        delete=[merge],
        links=[link for link in links if link.before != link.after],
    )


def _latest_merge(records: SchoolClass, learner_id: str) -> Merge:
    merge = records.find(Merge, learner_id)
    if merge is None:
        raise BadugiError("That merge has been undone already.")
    if not records.find(Learner, merge.into_id) or records.merges_into(merge.into_id)[-1] != merge:
        raise BadugiError("There has been another merge since that one. Undo it first.")
    return merge


def _separated_work(records: SchoolClass, merge: Merge) -> list[Work]:
    """Return the work that the merge changed, with its own learner again and not set aside."""
    before = {work.id: work for work in records.work_of(merge.into_id)}
    after = dict(before)
    for id in before.keys() & merge.moved_ids:
        after[id] = replace(after[id], learner_id=merge.id)
    for id in before.keys() & merge.set_aside_ids:
        after[id] = replace(after[id], set_aside=False)
    for votes in merge.votes:
        combined = after.get(votes.kept.id)
        if isinstance(combined, ExamAttempt):  # Otherwise the live quiz has been deleted.
            since = dict(combined.answers.items() - votes.answers.items())
            after[combined.id] = replace(combined, answers=votes.kept.answers | since)
            after[votes.dropped.id] = votes.dropped
    return [work for id, work in after.items() if work != before.get(id)]


def _without_extra_time(records: SchoolClass, merge: Merge) -> list[Record]:
    """Take back the extra time that the merge passed on, except where it has been used."""
    exams: list[Record] = []
    for exam_id in merge.extra_time_exam_ids:
        exam = records.find(Exam, exam_id)
        attempts = records.attempts_by(merge.into_id, exam_id)
        if exam and all(attempt.finished or attempt.id in merge.moved_ids for attempt in attempts):
            minutes = {id: extra for id, extra in exam.extra_minutes.items() if id != merge.into_id}
            exams.append(replace(exam, extra_minutes=minutes))
    return exams


def undo_merge(examiner: Examiner, learner_id: str) -> list[MarkChange]:
    """Bring back a learner who was merged into another, with their work, devices and link.

    An attempt that the merge ended stays ended. The learner who comes back counts as having seen
    the other's keys, since the two have shared a page.
    """
    records = examiner.school_class
    unmerge_change(records, learner_id)  # This refuses what cannot be undone, before any copying.
    merge = _latest_merge(records, learner_id)
    into_store = records.workspace(records.get(Learner, merge.into_id)).store
    entry_ids, copied_ids = set(merge.entry_ids), set(merge.copied_entry_ids)
    entries = [entry for entry in into_store.read(learner="") if entry.id in entry_ids]
    records.resume_saving_progress(merge.learner)
    store = records.workspace(merge.learner).store
    store.add(entries)
    if problem := into_store.last_problem or store.last_problem:
        raise BadugiError(problem)

    with records.lock:
        change = unmerge_change(records, learner_id)
        seen = examiner.keys.copies(from_id=merge.into_id, to_id=learner_id)
        changes = apply_change(examiner, replace(change, save=[*change.save, *seen]))
    if copied := [entry for entry in entries if entry.id in copied_ids]:
        into_store.erase(copied)
    return changes
