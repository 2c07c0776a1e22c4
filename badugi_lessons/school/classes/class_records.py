"""A class's records, held in memory and saved to its file before every change."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any

from badugi_lessons._util import BadugiError
from badugi_lessons.school.marking import Columns, Roster, RosterLine, UnclearRoster, name_in_words

from .exam_records import Exam, ExamAttempt
from .record_file import R, Record, RecordFile
from .record_index import RecordIndex, index_keys
from .record_types import (
    ROSTER_ID,
    ClassDetails,
    EarlierBank,
    Learner,
    Merge,
    Override,
    PaperMark,
    Upload,
    Work,
)
from .table_records import ClassGame, PlayedDeal, TableRecord
from .term_records import Assignment, OwnColumn, TermMark, Weight

CLASS_FILE = "class.sqlite"
# Papers and bookmarks are not among these. They are read from the file when they are wanted.
_WORK_KINDS = (ExamAttempt, PaperMark, Upload, Override)
_KINDS_IN_MEMORY: tuple[type[Any], ...] = (
    ClassDetails,
    Learner,
    Merge,
    Exam,
    EarlierBank,
    *_WORK_KINDS,
    TableRecord,
    PlayedDeal,
    ClassGame,
    Assignment,
    OwnColumn,
    Weight,
    TermMark,
)
_NOUNS: dict[type, str] = {Learner: "learner", Assignment: "assignment", OwnColumn: "column"}


class ClassRecords:
    """Saves a class's records, and looks them up. `SchoolClass` adds the rules about learners.

    Any thread may read. Code that reads a record and then saves a changed copy must hold `lock`
    throughout, or it could undo another thread's change.
    """

    def __init__(self, folder: Path, details: ClassDetails | None = None) -> None:
        """Open the class in `folder`, or start a new one there if its `details` are given."""
        self.folder = folder
        self.file = RecordFile(folder / CLASS_FILE)
        self.lock = RLock()
        self.roster: Roster | None = None
        self._lines_by_row: dict[int, RosterLine] = {}
        # Open pages watch these counts to know when to draw themselves again.
        self.change_count = 0
        self.announced_change_count = 0  # Only the changes that every learner's page should show.
        self._records: dict[type, dict[str, Any]] = defaultdict(dict)  # By kind, and then by id.
        self._index = RecordIndex(index_keys)

        if details:
            self.file.write([details])
        for kind in _KINDS_IN_MEMORY:
            for record in self.file.read_all(kind):
                self._remember(record)
        if not self.all(ClassDetails):
            raise BadugiError(f"{folder / CLASS_FILE} holds no class.")

    @property
    def details(self) -> ClassDetails:
        return self.all(ClassDetails)[0]

    def all(self, kind: type[R]) -> list[R]:
        """Return every record of a kind, the oldest first."""
        return list(self._records[kind].values())

    def find(self, kind: type[R], id: str) -> R | None:
        """Return the record with this id, or None if there is none."""
        return self._records[kind].get(id)

    def get(self, kind: type[R], id: str) -> R:
        """Return the record with this id, or raise an error that says that it has been removed."""
        record = self.find(kind, id)
        if record is None:
            raise BadugiError(f"That {_NOUNS.get(kind, 'exam')} has been removed.")
        return record

    def joined_learners(self) -> list[Learner]:
        """Return the learners who have joined, and not those who only have a mark."""
        return self._index.find("joined")

    def learners_by_name(self) -> list[Learner]:
        """Return the learners who have joined, in alphabetical order."""
        return sorted(self.joined_learners(), key=lambda learner: learner.name.casefold())

    def merges_into(self, learner_id: str) -> list[Merge]:
        """Return the merges that gave a learner someone else's work, the earliest first."""
        return sorted(self._index.find("merged into", learner_id), key=lambda merge: merge.merged)

    def kept_for_undoing(self, work: Work) -> list[Record]:
        """Return what to save in place of changing or deleting work that came with a merge.

        It is set aside, and undoing the merge brings it back. Any other work gives an empty list.
        """
        for merge in self.merges_into(work.learner_id):
            if work.id in merge.moved_ids and not work.set_aside:
                undo = replace(merge, set_aside_ids=(*merge.set_aside_ids, work.id))
                return [replace(work, set_aside=True), undo]
        return []

    def ids_of(self, learner_id: str) -> list[str]:
        """Return a learner's id, and the id of everyone who has been merged into them."""
        ids = [learner_id]
        for merge in self.merges_into(learner_id):
            ids += self.ids_of(merge.id)
        return ids

    def at_exam(self, kind: type[R], exam_id: str) -> list[R]:
        """Return the records of one kind that belong to an exam."""
        return self._index.find("exam", exam_id, kind.KIND)

    def attempts_at(self, exam_id: str) -> list[ExamAttempt]:
        """Return everyone's attempts at an exam."""
        return self.at_exam(ExamAttempt, exam_id)

    def work_at(self, exam_id: str) -> list[Work]:
        """Return an exam's attempts, paper marks, hand-in files and overrides."""
        kinds = [kind.KIND for kind in _WORK_KINDS]
        return [work for kind in kinds for work in self._index.find("exam", exam_id, kind)]

    def work_of(self, learner_id: str, exam_id: str | None = None) -> list[Work]:
        """Return all that a learner's mark in one exam, or in every exam, is worked out from."""
        return self._index.find("work", learner_id, exam_id)

    def attempts_by(self, learner_id: str, exam_id: str | None = None) -> list[ExamAttempt]:
        """Return a learner's attempts at one exam, or at all of them, the earliest first."""
        work = self.work_of(learner_id, exam_id)
        attempts = [attempt for attempt in work if isinstance(attempt, ExamAttempt)]
        return sorted(attempts, key=lambda attempt: (attempt.started, attempt.id))

    def unfinished_attempts_by(self, learner_id: str) -> list[ExamAttempt]:
        """Return a learner's attempts that have no `finished` time. Some may have timed out."""
        return self._index.find("unfinished", learner_id)

    def learner_now(self, learner_id: str) -> Learner | None:
        """Return the learner who has this id, or who was merged with the one who had it."""
        merge = self.find(Merge, learner_id)
        return self.learner_now(merge.into_id) if merge else self.find(Learner, learner_id)

    def table_of(self, learner_id: str) -> TableRecord | None:
        """Return the table at which a learner has a chair."""
        return next(iter(self._index.find("chair", learner_id)), None)

    def deals_of(self, learner_id: str) -> list[PlayedDeal]:
        """Return the deals that a learner has played with other people, the earliest first."""
        deals = {
            deal.id: deal
            for id in self.ids_of(learner_id)
            for deal in self._index.find("deals", id)
        }
        return sorted(deals.values(), key=lambda deal: deal.finished)

    def count_deals_of(self, learner_id: str) -> int:
        return sum(len(self._index.find("deals", id)) for id in self.ids_of(learner_id))

    def deals_in(self, game: ClassGame) -> list[PlayedDeal]:
        return self._index.find("class game", game.id)

    def unreviewed_deals(self) -> list[PlayedDeal]:
        """Return the deals that the coach has yet to look at, the earliest first."""
        return self._index.find("unreviewed")

    def term_marks_of(self, learner_id: str) -> list[TermMark]:
        """Return what the teacher has entered for a learner, and for anyone merged into them."""
        return [mark for id in self.ids_of(learner_id) for mark in self._index.find("term", id)]

    def entered_in(self, column_id: str) -> list[Record]:
        """Return the weight and the marks that belong to one column of the term's gradebook."""
        weight = self.find(Weight, column_id)
        return [*([weight] if weight else []), *self._index.find("column", column_id)]

    def line_of(self, learner: Learner) -> RosterLine | None:
        """Return the line of the roster that a learner is linked to."""
        return self.line_at(learner.roster_row)

    def line_at(self, row: int | None) -> RosterLine | None:
        """Return the line that is in this row of the roster, if there is one."""
        return None if row is None else self._lines_by_row.get(row)

    def learner_on_line(self, line: RosterLine) -> Learner | None:
        """Return the learner who is linked to a line of the roster."""
        return next(iter(self._index.find("roster row", line.row)), None)

    def gradebook_name(self, learner: Learner) -> str:
        """Return the name on a learner's line of the roster, or else their own."""
        line = self.line_of(learner)
        return line.name if line else learner.name

    def learners_called(self, name: str) -> list[Learner]:
        """Return the learners whose own name this is. Any who have joined come first."""
        learners = self._index.find("name", name_in_words(name))
        return sorted(learners, key=lambda learner: not learner.joined)

    def signing_in_as(self, name: str) -> list[Learner]:
        """Return whom a typed name may sign in: by their own name, or by their roster line."""
        learners = self.learners_called(name)
        lines = self.roster.matches(name) if self.roster else []
        if len(lines) == 1 and (linked := self.learner_on_line(lines[0])):
            learners.append(linked)
        return [learner for learner in learners if learner.joined]

    def learner_named(self, name: str) -> Learner | None:
        """Return the learner who joined with this name, or who is linked to it on the roster."""
        return next(iter(self.signing_in_as(name)), None)

    def learner_on_device(self, device: str) -> Learner | None:
        """Return the learner who is signed in on a device."""
        learners = self._index.find("device", device)
        return learners[-1] if learners else None

    def save(self, *records: Record, delete: Iterable[Record] = (), announce: bool = True) -> None:
        """Save some records and delete others, in one transaction.

        Pass `announce=False` for a change that matters to one learner alone, such as an answer,
        so that the other learners' pages are not drawn again.
        """
        with self.lock:
            self.save_unnoticed(*records, delete=delete)
            self.change_count += 1
            if announce:
                self.announced_change_count += 1

    def save_unnoticed(self, *records: Record, delete: Iterable[Record] = ()) -> None:
        """Save, and leave the counts of changes alone. A table tells its own subscribers."""
        delete = list(delete)
        with self.lock:
            self.file.write(records, delete)
            for record in records:
                self._remember(record)
            for record in delete:
                self._forget(record)

    def update(self, record: Any, **changes: object) -> None:
        """Change some fields of a record. The others keep their latest saved values."""
        with self.lock:
            latest = self.get(type(record), record.id)
            self.save(replace(latest, **changes))

    def _remember(self, record: Record) -> None:
        if not isinstance(record, _KINDS_IN_MEMORY):
            return
        self._index.replace(self.find(type(record), record.id), record)
        self._records[type(record)][record.id] = record
        if record.id == ROSTER_ID:
            self._read_roster()

    def _forget(self, record: Record) -> None:
        self._index.replace(self._records[type(record)].pop(record.id, None), None)
        if record.id == ROSTER_ID:
            self._read_roster()

    def _read_roster(self) -> None:
        roster = None
        if upload := self.find(Upload, ROSTER_ID):
            with suppress(UnclearRoster):  # The teacher has yet to say where the names are.
                roster = Roster(upload.content, upload.name, Columns(*upload.columns))
        self._lines_by_row = {line.row: line for line in roster.lines} if roster else {}
        self.roster = roster
