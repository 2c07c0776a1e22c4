"""Links learners to the lines of a roster.

Matching names proposes a link once: when a learner joins, or when a line first appears in a roster.
From then on only the stored link counts, and only the teacher changes it.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from badugi_lessons._util import BadugiError
from badugi_lessons.school.marking import Columns, Roster, RosterLine

from .changes import Change, LinkChange
from .class_records import ClassRecords
from .name_matching import line_for_name, possible_lines, propose_links
from .record_file import Record
from .record_types import ROSTER_ID, Learner, Merge, Upload, new_id, new_learner_key

# The roster adds this to the names of people whom nothing else tells apart.
_ROW_LABEL = re.compile(r" \(row \d+\)$")
_ROW_NUMBER = re.compile(r"\d{1,3}\.?")


def settling_records(records: ClassRecords, roster: Roster | None) -> list[Upload]:
    """Return the stored roster with its first row as a learner, if a name has settled that."""
    if roster is None or roster is records.roster:
        return []
    upload = records.get(Upload, ROSTER_ID)
    return [replace(upload, columns=list(Columns(*upload.columns)._replace(heading_row=0)))]


def linked_to(learner: Learner, line: RosterLine | None) -> Learner:
    """Return a learner with another link. One who has not joined takes the line's name."""
    if line is None:
        return replace(learner, roster_row=None)
    return replace(learner, roster_row=line.row, name=learner.name if learner.joined else line.name)


def learner_for_line(records: ClassRecords, line: RosterLine) -> Learner:
    """Return the learner on a line, or else a new one, not yet saved, who has not joined."""
    absent = Learner(new_id(), line.name, new_learner_key(), roster_row=line.row, joined=False)
    return records.learner_on_line(line) or absent


def link_change(records: ClassRecords, learner: Learner, row: int | None) -> Change:
    """Link a learner to the line in a row of the roster, or to none. Whoever had it loses it."""
    learner = records.get(Learner, learner.id)
    line = records.line_at(row)
    if row is not None and line is None:
        raise BadugiError("That line is not on the roster as it is now.")
    if line == records.line_of(learner):
        return Change()
    links = [LinkChange(learner, records.line_of(learner), line)]
    if line and (holder := records.learner_on_line(line)):
        links.append(LinkChange(holder, line, None))
    return Change(save=[linked_to(link.learner, link.after) for link in links], links=links)


def roster_change(records: ClassRecords, name: str, content: bytes, columns: Columns) -> Change:
    """Replace the roster, carry each link over to the same person's new line, and propose more."""
    learners = records.all(Learner)
    roster = Roster(content, name, columns)
    settled = roster.settled_by(records.gradebook_name(learner) for learner in learners)
    if settled is not roster:
        columns = columns._replace(heading_row=0)
    # The encoding is stored, so that another way of guessing it cannot change anyone's name.
    columns = columns._replace(encoding=roster.layout.sheet.encoding)
    upload = Upload(ROSTER_ID, exam_id="", name=name, content=content, columns=list(columns))

    old_upload = records.find(Upload, ROSTER_ID)
    is_same_file = old_upload is not None and old_upload.content == content
    carried = _same_rows(records, settled) if is_same_file else _same_people(records, settled)
    lines = {
        learner.id: carried[learner.roster_row]
        for learner in learners
        if learner.roster_row in carried
    }
    # A line that was there before has had its proposal, which the teacher may have turned down.
    not_new = [line.row for row, line in carried.items() if _reads_alike(records, row, line)]
    lines |= propose_links(
        settled,
        [learner for learner in learners if learner.id not in lines],
        taken_rows=not_new + [line.row for line in lines.values()],
    )
    change = _relinking(records, lines, carried)
    return replace(change, save=[upload, *change.save])


def roster_removal(records: ClassRecords) -> Change:
    """Remove the roster, and with it every link. The learners and their marks stay."""
    upload = records.find(Upload, ROSTER_ID)
    return replace(_relinking(records, {}, {}), delete=[upload] if upload else [])


def _relinking(
    records: ClassRecords, lines: Mapping[str, RosterLine], carried: Mapping[int | None, RosterLine]
) -> Change:
    """Give each learner their line in `lines`, or none. `carried` has the new line of each row."""
    save: list[Record] = []
    links = []
    for learner in records.all(Learner):
        before, after = records.line_of(learner), lines.get(learner.id)
        if linked_to(learner, after) != learner:
            save.append(linked_to(learner, after))
        if _identity(before) != _identity(after):
            links.append(LinkChange(learner, before, after))
    for merge in records.all(Merge):  # Undoing a merge brings its links back.
        into_line = carried.get(merge.into_row)
        learner = linked_to(merge.learner, carried.get(merge.learner.roster_row))
        save.append(replace(merge, learner=learner, into_row=into_line.row if into_line else None))
    return Change(save=save, links=links)


def _identity(line: RosterLine | None) -> object:
    return (line.name, set(line.ids)) if line else None


def _reads_alike(records: ClassRecords, old_row: int | None, line: RosterLine) -> bool:
    return _identity(records.line_at(old_row)) == _identity(line)


def _same_rows(records: ClassRecords, roster: Roster) -> dict[int | None, RosterLine]:
    """Return the new line of each old row, when the same file is read in another way."""
    return {line.row: line for line in roster.lines if records.line_at(line.row)}


def _same_people(records: ClassRecords, roster: Roster) -> dict[int | None, RosterLine]:
    """Return the new line of each old row: by ID, email address or login, and then by name."""
    if not records.roster:
        return {}
    old_by_id, new_by_id = _lines_by_own_id(records.roster), _lines_by_own_id(roster)
    by_id: dict[RosterLine, set[RosterLine]] = defaultdict(set)
    for identifier, old in old_by_id.items():
        if identifier in new_by_id and not _is_reused(
            identifier, old, new_by_id[identifier], roster
        ):
            by_id[old].add(new_by_id[identifier])
    carried = _one_to_one(by_id)

    taken = set(carried.values())
    by_name = {
        old: set(possible_lines(roster, old.name)) - taken
        for old in records.roster.lines
        if old not in carried and line_for_name(roster, old.name)
        if not _ROW_LABEL.search(old.name)
    }
    carried |= _one_to_one(by_name)
    return {old.row: new for old, new in carried.items()}


def _lines_by_own_id(roster: Roster) -> dict[str, RosterLine]:
    """Return the line of each ID that only one person has."""
    lines: dict[str, set[RosterLine]] = defaultdict(set)
    for line in roster.lines:
        for identifier in line.ids:
            lines[identifier.casefold()].add(line)
    return {identifier: found.pop() for identifier, found in lines.items() if len(found) == 1}


def _is_reused(identifier: str, old: RosterLine, new: RosterLine, roster: Roster) -> bool:
    """Return whether an ID that two lines share may only number the rows.

    It does if the old name is on another line, or if it is a small number and the name has changed.
    """
    if _ROW_NUMBER.fullmatch(identifier) and new not in possible_lines(roster, old.name):
        return True
    namesakes = roster.matches(old.name)
    return bool(namesakes) and new not in namesakes


def _one_to_one(candidates: Mapping[RosterLine, set[RosterLine]]) -> dict[RosterLine, RosterLine]:
    """Return the pairs in which an old line has one candidate, which is no other line's."""
    claimants: dict[RosterLine, list[RosterLine]] = defaultdict(list)
    for old, lines in candidates.items():
        if len(lines) == 1:
            claimants[next(iter(lines))].append(old)
    return {olds[0]: new for new, olds in claimants.items() if len(olds) == 1}
