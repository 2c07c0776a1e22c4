"""All the tables of one class, and whether they are open."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from time import monotonic

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import now
from badugi_lessons.school.classes import (
    ClassGame,
    Exam,
    Examiner,
    ExamState,
    School,
    Seated,
    TableRecord,
    TableSettings,
    new_id,
)

from .shared_table import SharedTable
from .subscribers import Subscribers

_PRESENT_SECONDS = 5 * 60  # Someone who had a page open this recently is taken to be in the room.


class CardRoom:
    """Opens and closes a class's tables. Its subscribers hear of all that a list of tables shows.

    A host calls `step` about once a second, since an exam can open and a game end by the clock.
    """

    # The host sets this, to hear that a table's `seconds_to_wait` may have changed.
    on_table_change: Callable[[SharedTable], None] | None = None

    def __init__(self, school: School, examiner: Examiner) -> None:
        self.school = school
        self.examiner = examiner
        self.school_class = examiner.school_class
        self.subscribers = Subscribers()
        self._last_seen: dict[str, float] = {}  # By learner id.
        records = self.school_class.all(TableRecord)
        self._tables = {record.id: SharedTable(self, record) for record in records}
        self._last_reason = self.why_closed()

    @property
    def tables(self) -> list[SharedTable]:
        return sorted(self._tables.copy().values(), key=lambda table: table.record.number)

    def find(self, table_id: str) -> SharedTable | None:
        return self._tables.get(table_id)

    def table_of(self, learner_id: str) -> SharedTable | None:
        """Return the table at which a learner has a chair."""
        record = self.school_class.table_of(learner_id)
        return self.find(record.id) if record else None

    @property
    def latest_game(self) -> ClassGame | None:
        games = self.school_class.all(ClassGame)
        return games[-1] if games else None

    @property
    def running_game(self) -> ClassGame | None:
        game = self.latest_game
        return game if game and not game.finished else None

    def note_presence(self, learner_id: str) -> None:
        self._last_seen[learner_id] = monotonic()

    def present_ids(self) -> list[str]:
        """Return the ids of the learners who have had a page of the class open just now."""
        cutoff = monotonic() - _PRESENT_SECONDS
        ids = [learner.id for learner in self.school_class.joined_learners()]
        return [id for id in ids if self._last_seen.get(id, cutoff) > cutoff]

    # Whether it is open.

    def why_closed(self) -> str:
        """Return why nobody can play just now, or "" if they can."""
        details = self.school_class.details
        if details.is_friends:
            if not self.school.allows_friends:
                return "Whoever runs this server has turned these tables off."
            if any(map(exams_that_close_tables, list(self.school.examiners.values()))):
                return "The tables are closed while a class on this server has an exam."
        if not details.has_tables:
            return "Your teacher has turned the tables off."
        if exams_that_close_tables(self.examiner):
            return "The tables are closed while an exam is open."
        return ""

    def check_is_open(self) -> None:
        if reason := self.why_closed():
            raise BadugiError(reason)

    def turn_on(self, is_on: bool) -> None:
        """Turn the tables on or off, for the teacher. A deal that is stopped waits where it is."""
        self.school_class.update(self.school_class.details, has_tables=is_on)
        self.step()

    def open_despite_exams(self) -> None:
        """Let those who are not writing play, although the exams that are open stay open."""
        details = self.school_class.details
        ids = [exam.id for exam in exams_that_close_tables(self.examiner)]
        self.school_class.update(details, exams_with_tables=(*details.exams_with_tables, *ids))
        self.step()

    # Its tables.

    def open_table(self, learner_id: str) -> SharedTable:
        """Open a table, with a learner in its first chair as its owner."""
        with self.school_class.lock:
            self.check_is_open()
            if self.running_game:
                raise BadugiError("The whole class is playing. Take your seat in that game.")
            if self.table_of(learner_id):
                raise BadugiError("You have a seat already. Leave that one first.")
            settings = TableSettings()
            chairs = (Seated(learner_id), *[None] * (settings.seats - 1))
            secret = secrets.token_hex()
            record = TableRecord(new_id(), self.free_number(), settings, secret, chairs, learner_id)
            self.replace_tables(new=[record])
            return self._tables[record.id]

    def free_number(self) -> int:
        taken = {table.record.number for table in self.tables}
        return next(number for number in count(1) if number not in taken)

    def close_table(self, table: SharedTable) -> None:
        """Close a table. A deal in progress is called off, and nobody wins or loses by it."""
        self.replace_tables(old=[table])

    def replace_tables(
        self,
        old: Iterable[SharedTable] = (),
        new: Iterable[TableRecord] = (),
        game: ClassGame | None = None,
    ) -> None:
        """Close some tables and open others in one transaction, with any change to a class game."""
        old, new = list(old), list(new)
        with self.school_class.lock:
            closed = [table.record for table in old]
            if game:
                self.school_class.save(game, *new, delete=closed)
            else:
                self.school_class.save_unnoticed(*new, delete=closed)
            opened = {record.id: SharedTable(self, record) for record in new}
            kept = {id: table for id, table in self._tables.items() if table not in old}
            self._tables = kept | opened
        for table in [*old, *opened.values()]:
            table.subscribers.tell()
            self.table_changed(table, is_news=False)
        self.subscribers.tell()

    def table_changed(self, table: SharedTable, *, is_news: bool) -> None:
        """Pass a table's change on. It `is_news` if it matters to the rest of the room."""
        if self.on_table_change:
            self.on_table_change(table)
        if is_news:
            self.subscribers.tell()

    # What happens by itself.

    def step(self) -> None:
        """Notice that the room has closed or opened, and end a class game that is played out."""
        with self.school_class.lock:
            reason = self.why_closed()
            if reason != self._last_reason:
                self._last_reason = reason
                for table in self.tables:
                    table.restart_clock()
                    table.subscribers.tell()
                    self.table_changed(table, is_news=False)
                self.subscribers.tell()
            game = self.running_game
            if game and self._is_played_out():
                self.replace_tables(old=self.tables, game=replace(game, finished=now()))

    def _is_played_out(self) -> bool:
        """Return whether no table has more to play. A deserted one is not waited for."""
        tables = self.tables
        if any(table.cards.to_act or table.will_deal_again() for table in tables):
            return False
        if not all(table.has_shown_last_deal for table in tables):
            return False
        return not tables or any(table.has_played_its_share for table in tables)


def exams_that_close_tables(examiner: Examiner) -> list[Exam]:
    """Return a class's open exams, apart from those during which the teacher lets people play."""
    allowed_ids = examiner.school_class.details.exams_with_tables
    return [
        exam
        for exam in examiner.school_class.all(Exam)
        if exam.id not in allowed_ids
        and examiner.state(exam) in (ExamState.OPEN, ExamState.EXTRA_TIME)
    ]
