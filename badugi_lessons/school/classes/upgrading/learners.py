"""Upgrades what a version 1 class file says about its learners.

Version 1 tied marks to names, and matched them to the roster each time that it made a report. This
does that matching once more, in the same way, and stores the result as links and learner ids. Where
ids alone would give a line of the gradebook another mark, an override keeps the mark that it had.
"""

from collections import defaultdict
from typing import Any

from badugi_lessons.course.progress import read_record
from badugi_lessons.course.quiz import short_hash
from badugi_lessons.school.marking import Columns, Roster, RosterLine, UnclearRoster, name_in_words

from ..name_matching import propose_links
from ..record_types import ROSTER_ID, Learner, new_learner_key
from .named_work import NamedWork, Owner, Records, counted, named_work

_KEPT_NOTE = "Kept from before the class was upgraded, when “{file}” gave this mark."
# The encodings that version 1 chose between.
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 mac-roman cp1250 cp1251 cp1252 "
    "cp1254 cp932 cp949 gb18030 big5hkscs"
)


def upgrade(records: Records) -> None:
    """Change the records in place. They are plain data, by stored kind and then by id."""
    roster = _read_roster(records)
    work_by_exam = {id: named_work(records, exam, roster) for id, exam in records["exam"].items()}
    all_work = [work for exam_work in work_by_exam.values() for work in exam_work]
    if roster:
        _link_learners(records, roster, all_work)
    learners = _Learners(records)
    for exam_id, exam_work in work_by_exam.items():
        exam = records["exam"][exam_id]
        for work in exam_work:
            _point_to_learner(records, exam_id, work, learners)
        _keep_marks(records, exam, exam_work, learners)
        exam.pop("names", None)
        exam.pop("on_paper", None)


def _read_roster(records: Records) -> Roster | None:
    """Read the roster as version 1 did, and store its encoding so that its names never change."""
    upload = records["upload"].get(ROSTER_ID)
    if upload is None:
        return None
    content = read_record(upload["content"], bytes)
    columns = Columns(*upload["columns"])
    if not content.startswith(b"PK\x03\x04"):  # A workbook has no encoding to guess.
        columns = columns._replace(encoding=_guess_encoding(content))
    upload["columns"] = list(columns)
    try:
        return Roster(content, upload["name"], columns)
    except UnclearRoster:
        return None


def _guess_encoding(content: bytes) -> str:
    """Guess a file's encoding in the way that version 1 did."""
    import chardet

    lines = dict.fromkeys(line for line in content.splitlines() if not line.isascii())
    sample = content if b"\0" in content else b"\n".join(lines)
    guess = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS.split())
    return guess["encoding"] or "utf-8"


def _link_learners(records: Records, roster: Roster, all_work: list[NamedWork]) -> None:
    """Link each learner to the line that their name is, or else to the one that got their marks."""
    learners = [Learner(id, data["name"], data["key"]) for id, data in records["member"].items()]
    settled = roster.settled_by([one.name for one in learners] + [work.name for work in all_work])
    if settled is not roster:
        upload = records["upload"][ROSTER_ID]
        upload["columns"] = list(Columns(*upload["columns"])._replace(heading_row=0))

    lines_marked: dict[str, list[RosterLine]] = defaultdict(list)
    for work in all_work:
        if work.learner_id and isinstance(work.owner, RosterLine):
            lines_marked[work.learner_id].append(work.owner)
    named = [learner for learner in learners if len(settled.matches(learner.name)) == 1]
    links = propose_links(settled, named, taken_rows=())
    for learner in learners:
        free = [line for line in lines_marked[learner.id] if line not in links.values()]
        if free and learner.id not in links:
            links[learner.id] = free[-1]
    # Someone whose marks went to no line is left for the teacher to link, so that no mark moves.
    with_work = {work.learner_id for work in all_work}
    others = [one for one in learners if one.id not in links and one.id not in with_work]
    links |= propose_links(settled, others, taken_rows=[line.row for line in links.values()])
    for learner_id, line in links.items():
        records["member"][learner_id]["roster_row"] = line.row


class _Learners:
    """Finds the learner for each row of a version 1 gradebook, and adds those who never joined."""

    def __init__(self, records: Records) -> None:
        self._members = records["member"]
        self._ids: dict[object, str] = {}  # By roster row, and by name.
        for id, member in self._members.items():
            self._ids.setdefault(name_in_words(member["name"]), id)
            if "roster_row" in member:
                self._ids[member["roster_row"]] = id

    def row_of(self, learner_id: str) -> int | None:
        row: int | None = self._members[learner_id].get("roster_row")
        return row

    def id_of(self, owner: Owner) -> str:
        key = owner.row if isinstance(owner, RosterLine) else name_in_words(owner)
        if key not in self._ids:
            id = self._ids[key] = short_hash("learner", key)
            member: dict[str, Any] = {
                "id": id,
                "name": owner,
                "key": new_learner_key(),
                "joined": False,
            }
            if isinstance(owner, RosterLine):
                member |= {"name": owner.name, "roster_row": owner.row}
            self._members[id] = member
        return self._ids[key]


def _point_to_learner(records: Records, exam_id: str, work: NamedWork, learners: _Learners) -> None:
    """Give a paper mark or a file its learner. An attempt on the server has one already."""
    if work.learner_id or work.owner is None:
        return
    work.learner_id = learners.id_of(work.owner)
    if work.upload_id:
        records["upload"][work.upload_id] |= {"member": work.learner_id, "sent_by": work.sent_by}
    else:
        mark = _score_record(exam_id, work.learner_id, work, id=short_hash(exam_id, work.file))
        records["paper mark"][mark["id"]] = mark


def _score_record(exam_id: str, learner_id: str, work: NamedWork, id: str) -> dict[str, Any]:
    assert work.started, "Work that has a score has a start."
    entered = (work.ended or work.started).isoformat()
    return {
        "id": id,
        "exam": exam_id,
        "member": learner_id,
        "score": work.score,
        "entered": entered,
    }


def _keep_marks(
    records: Records, exam: dict[str, Any], exam_work: list[NamedWork], learners: _Learners
) -> None:
    """Add an override wherever a learner's own work does not give the mark that their row had."""
    by_owner: dict[Owner, list[NamedWork]] = defaultdict(list)
    by_learner: dict[str, list[NamedWork]] = defaultdict(list)
    for work in exam_work:
        if work.owner is not None and work.score is not None:
            by_owner[work.owner].append(work)
            by_learner[work.learner_id].append(work)
    # A line comes last, because its mark is the one that went to Canvas or Moodle.
    kept: dict[str, NamedWork] = {}
    for owner in sorted(by_owner, key=lambda owner: isinstance(owner, RosterLine)):
        old = counted(exam, by_owner[owner], order=lambda work: work.ended)
        if old and old.ended:
            kept[learners.id_of(owner) if isinstance(owner, RosterLine) else old.learner_id] = old
    for learner_id, old in kept.items():
        new = counted(exam, by_learner[learner_id], order=lambda work: work.started)
        if new is None or new.score != old.score:
            id = short_hash("override", exam["id"], learner_id)
            override = _score_record(exam["id"], learner_id, old, id)
            records["override"][id] = override | {"note": _KEPT_NOTE.format(file=old.file)}
