"""Decides whose a paper mark or a hand-in file is, at the moment when it arrives.

This is the only time that its name is matched. From then on it points to a learner's id.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from badugi_lessons._util import BadugiError, join_words
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import HandIn, short_hash
from badugi_lessons.school.marking import File, RosterLine, name_in_words, sender_of

from .changes import Change
from .exam_marks import hand_in_of
from .exam_records import Exam
from .name_matching import fits_exactly, line_for_name, possible_lines
from .record_file import Record
from .record_types import Learner, PaperMark, Upload, new_id, new_learner_key
from .roster_links import learner_for_line, settling_records
from .school_class import SchoolClass

_MAX_NAMES_IN_ERROR = 4


class _Arrivals:
    """Finds the learner for each name that arrives for one exam, and adds any who are new."""

    def __init__(self, school_class: SchoolClass, exam: Exam, names: Iterable[str]) -> None:
        self._class = school_class
        self._exam = exam
        self.roster = school_class.roster.settled_by(names) if school_class.roster else None
        self._newcomers: dict[object, Learner] = {}  # By their roster line, or else their name.
        self._remarks: list[str] = []

    def candidates(self, name: str) -> list[RosterLine]:
        """Return the lines of the roster that a name could mean."""
        return possible_lines(self.roster, name) if self.roster else []

    def find(self, name: str, sender: RosterLine | None = None) -> Learner | None:
        """Return the learner who is meant, or None if the name fits several on the roster."""
        lines = self.candidates(name)
        called = self._class.learners_called(name)
        if self.roster and len(self.roster.matches(name)) == 1:
            is_nearer = called and not fits_exactly(lines[0], name)
            return called[0] if is_nearer else self.on_line(lines[0])
        if sender and (sender in lines or not lines):
            self._remarks.append(f"{name} is taken to be {sender.name}, who sent the file.")
            return self.on_line(sender)
        if len(lines) > 1:
            return None
        if called:
            return called[0]
        line = line_for_name(self.roster, name) if self.roster else None
        if line and not self._has_work(line):
            self._remarks.append(f"{name} is taken to be {line.name} on the roster.")
            return self.on_line(line)
        if self.roster:
            self._remarks.append(f"{name} is not on the roster, and has a row of their own.")
        return self.newcomer(name)

    def _has_work(self, line: RosterLine) -> bool:
        learner = self._class.learner_on_line(line)
        return bool(learner and self._class.work_of(learner.id, self._exam.id))

    def on_line(self, line: RosterLine) -> Learner:
        """Return the learner who is linked to a line, or a new one who has not joined."""
        learner = learner_for_line(self._class, line)
        if self._class.find(Learner, learner.id):
            return learner
        return self._newcomers.setdefault(line, learner)

    def newcomer(self, name: str) -> Learner:
        """Return a learner who has not joined and has no line. The change adds them."""
        learner = Learner(new_id(), name, new_learner_key(), joined=False)
        return self._newcomers.setdefault(name_in_words(name), learner)

    def change(self, save: list[PaperMark] | list[Upload], delete: Iterable[Record] = ()) -> Change:
        """Return the change that stores some work, and the new learners whose it is."""
        owner_ids = {work.learner_id for work in save}
        newcomers = [learner for learner in self._newcomers.values() if learner.id in owner_ids]
        if newcomers:
            self._class.check_room_for(len(newcomers))
        return Change(
            save=[*settling_records(self._class, self.roster), *newcomers, *save],
            delete=list(delete),
            remarks=list(dict.fromkeys(self._remarks)),
        )


def paper_mark_of(school_class: SchoolClass, exam: Exam, learner_id: str) -> PaperMark | None:
    """Return a learner's mark from paper. After a merge they may have two: this is the one kept."""
    work = school_class.work_of(learner_id, exam.id)
    marks = [mark for mark in work if isinstance(mark, PaperMark)]
    return min(marks, key=lambda mark: (mark.set_aside, mark.entered), default=None)


def paper_mark_change(
    school_class: SchoolClass,
    exam: Exam,
    scores: Mapping[str, int | None],
    saved_marks: Mapping[str, PaperMark] | None = None,
) -> Change:
    """Give each name or ID its score from paper. None is a blank, which adds no mark.

    `saved_marks` has the marks that the teacher was editing, by the names that they were listed
    under. Those names are not matched again, and a mark that is now blank or absent is deleted.
    """
    saved_marks = dict(saved_marks or {})
    typed = {name: score for name, score in scores.items() if score is not None}
    for name, old in list(saved_marks.items()):
        if _has_changed_hands(school_class, old):  # It is no longer this name's to edit.
            del saved_marks[name]
            if typed.get(name) == old.score:
                del typed[name]
    arrivals = _Arrivals(school_class, exam, typed)
    names_by_id: dict[str, str] = {}
    save = []
    for_undoing: list[Record] = []
    kept_ids = set()
    for name, score in typed.items():
        listed = saved_marks.get(name)
        mark = school_class.find(PaperMark, listed.id) if listed else None
        is_unedited = listed is not None and score == listed.score
        if is_unedited and not mark:  # It has been deleted in another tab.
            continue
        if not mark:
            learner = _owner_of_paper(school_class, arrivals, name)
            new_mark = PaperMark(new_id(), exam.id, learner.id, score, entered=now())
            mark = paper_mark_of(school_class, exam, learner.id) or new_mark
        if names_by_id.setdefault(mark.learner_id, name) != name:
            first_name = names_by_id[mark.learner_id]
            raise BadugiError(f"“{first_name}” and “{name}” are the same learner. Keep one line.")
        kept_ids.add(mark.id)
        if not is_unedited:
            kept = school_class.kept_for_undoing(mark)
            for_undoing += kept
            save.append(replace(mark, id=new_id() if kept else mark.id, score=score))
    deleted = [mark for mark in saved_marks.values() if mark.id not in kept_ids]
    change = arrivals.change(save, deleted)
    return replace(change, save=[*change.save, *for_undoing])


def _has_changed_hands(school_class: SchoolClass, listed: PaperMark) -> bool:
    """Return whether a mark has been given to another learner since it was listed."""
    mark = school_class.find(PaperMark, listed.id)
    return mark is not None and listed.learner_id not in school_class.ids_of(mark.learner_id)


def _owner_of_paper(school_class: SchoolClass, arrivals: _Arrivals, name: str) -> Learner:
    """Return whose a paper is, or refuse a name that could be several people's."""
    if learner := arrivals.find(name):
        return learner
    for learner in school_class.learners_called(name):
        if not school_class.line_of(learner):  # The gradebook lists them under this very name.
            return learner
    names = [line.name for line in arrivals.candidates(name)[:_MAX_NAMES_IN_ERROR]]
    raise BadugiError(
        f"“{name}” could be {join_words(names, 'or')}. Type the whole name, or an ID."
    )


def upload_change(school_class: SchoolClass, exam: Exam, files: Iterable[File]) -> Change:
    """Add hand-in files to an exam, each with its learner. A file that is there is left alone."""
    uploads = _new_uploads(school_class, exam, files)
    hand_ins = {upload.id: hand_in_of(upload) for upload in uploads}
    names = {id: one.learner for id, one in hand_ins.items() if isinstance(one, HandIn)}
    arrivals = _Arrivals(school_class, exam, names.values())
    save = []
    for upload in uploads:
        sender = sender_of(upload.name, arrivals.roster)
        if name := names.get(upload.id):
            # Two files with one unclear name may be two people's, so each gets its own learner.
            learner = arrivals.find(name, sender) or arrivals.newcomer(f"{name} ({upload.name})")
            sent_by = sender.name if sender and sender.row != learner.roster_row else ""
            upload = replace(upload, learner_id=learner.id, sent_by=sent_by)
        elif sender:
            upload = replace(upload, learner_id=arrivals.on_line(sender).id)
        save.append(upload)
    return arrivals.change(save)


def _new_uploads(school_class: SchoolClass, exam: Exam, files: Iterable[File]) -> list[Upload]:
    """Return the files that an exam lacks. One whose name is taken becomes "2/name", and so on."""
    taken = {upload.name for upload in school_class.at_exam(Upload, exam.id)}
    uploads = {}
    for file in files:
        id = short_hash(exam.id, file.name, file.content.hex())
        if id in uploads or school_class.find(Upload, id):
            continue
        name = file.name
        number = 1
        while name in taken:
            number += 1
            name = f"{number}/{file.name}"
        taken.add(name)
        uploads[id] = Upload(id, exam.id, name, file.content, file.fault)
    return list(uploads.values())
