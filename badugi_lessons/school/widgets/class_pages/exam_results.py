"""An exam's report and gradebooks, with any marks from paper or from hand-in files."""

from contextlib import suppress
from typing import Any, NamedTuple

from badugi_lessons._util import BadugiError, join_words, pluralise, safe_file_name
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import short_hash
from badugi_lessons.course.render.controls import button, field, menu, upload
from badugi_lessons.course.render.markup import Content, bold, details, note, row, small, text
from badugi_lessons.school.classes import Exam, Examiner, Upload, marked_attempts
from badugi_lessons.school.marking import ATTEMPTS, File, Report, unpack_upload
from badugi_lessons.school.widgets.teacher.marker import Marker
from badugi_lessons.school.widgets.teacher.marker_inputs import MarkerInputs

from .class_panel import ClassPanel
from .learner_list import uploaded_roster
from .paper_marks import read_scores

# The marking choices that an exam keeps: each one's name in `Marker`, and its field in `Exam`.
_SAVED_CHOICES = {
    "attempt": "counted_attempt",
    "unfinished": "mark_unfinished",
    "column": "lms_column",
    "names": "file_owners",
}


def marking_inputs(examiner: Examiner, exam: Exam) -> MarkerInputs:
    """Return all that the class holds for marking an exam."""
    school_class = examiner.school_class
    attempts = marked_attempts(examiner, exam)
    uploads = examiner.uploads_for(exam)
    file_names = {attempt.file for attempt in attempts} | {hand_in.name for hand_in in uploads}
    # Since the teacher said whose a file is, the file may have gone or the roster have changed.
    file_owners = {
        file_name: owner
        for file_name, owner in exam.file_owners.items()
        if file_name in file_names and school_class.roster_line(owner)
    }
    return MarkerInputs(
        uploads={file.id: File(file.name, file.content, file.fault) for file in uploads},
        uploaded_roster=uploaded_roster(school_class) if school_class.roster else None,
        own_bank=examiner.bank_to_mark(exam),
        attempt=exam.counted_attempt,
        unfinished=exam.mark_unfinished,
        column=exam.lms_column,
        names=file_owners,
        already_marked=attempts,
    )


def export_class(examiner: Examiner) -> bytes:
    """Return a zip of the class's own files, with each exam's report and gradebooks."""
    reports: dict[str, bytes] = {}
    for number, exam in enumerate(examiner.school_class.all(Exam), start=1):
        inputs = marking_inputs(examiner, exam)
        if inputs.already_marked or inputs.uploads:
            for name, content in inputs.make_report().files(exam.lms_column).items():
                reports[f"reports/{number}-{safe_file_name(exam.title)}/{name}"] = content
    return examiner.school_class.to_zip(reports)


class _Snapshot(NamedTuple):
    """What a report depends on. If this has changed, the report may be out of date."""

    change_count: int
    writing_count: int  # It falls when someone's time runs out, which changes no record.


class ExamResults(ClassPanel, Marker):
    """The marking panel, working from a class's records and saving the teacher's choices there."""

    title = "Report and gradebook"

    def __init__(self, examiner: Examiner, exam_id: str) -> None:
        ClassPanel.__init__(self, examiner)
        Marker.__init__(self)
        self._exam_id = exam_id
        self._report_snapshot = _Snapshot(change_count=0, writing_count=0)
        self._unsaved_scores: str | None = None  # The marks from paper, as they were typed.

    @property
    def exam(self) -> Exam:
        return self.school_class.get(Exam, self._exam_id)

    def _take_snapshot(self) -> _Snapshot:
        exam = self.school_class.find(Exam, self._exam_id)
        writing_count = self.examiner.count_writing(exam) if exam else 0
        return _Snapshot(self.school_class.change_count, writing_count)

    def _report_is_current(self) -> bool:
        return self._report_snapshot == self._take_snapshot()

    def version(self) -> object:
        announced = self.school_class.announced_change_count
        if not self.report:  # A snapshot reads every attempt, so none is taken without need.
            return announced
        snapshot = self._take_snapshot()
        return announced, snapshot == self._report_snapshot, snapshot.writing_count > 0

    def version_changed(self) -> None:
        """Make an out-of-date report again, unless someone is still writing."""
        if not self.report:
            return
        snapshot = self._take_snapshot()
        if snapshot != self._report_snapshot and snapshot.writing_count == 0:
            with suppress(BadugiError):  # The exam, or every attempt at it, has been deleted.
                self.on_mark("")

    def on_mark(self, _: str) -> None:
        self._report_snapshot = self._take_snapshot()
        self._inputs = marking_inputs(self.examiner, self.exam)
        if not (self._inputs.already_marked or self._inputs.uploads):
            raise BadugiError("Nobody has answered yet.")
        super().on_mark("")

    def _change_inputs(self, **changes: Any) -> None:
        """Apply the teacher's marking choices, and save them with the exam."""
        was_current = self._report_is_current()
        super()._change_inputs(**changes)
        to_save = {
            exam_field: changes[choice]
            for choice, exam_field in _SAVED_CHOICES.items()
            if choice in changes
        }
        self.school_class.update(self.exam, **to_save)
        if was_current:  # The report has these choices already, so saving them does not date it.
            self._report_snapshot = self._take_snapshot()

    def on_files(self, name: str, content: bytes) -> None:
        uploads = [
            Upload(
                id=short_hash(
                    self._exam_id, file.name, file.content.hex()
                ),  # A repeat replaces it.
                exam_id=self._exam_id,
                name=file.name,
                content=file.content,
                fault=file.fault,
            )
            for file in unpack_upload(name, content)
        ]
        self.school_class.save(*uploads)

    def on_drop(self, _: str) -> None:
        """Remove the hand-in files."""
        self._act_to_confirm = ""
        self.school_class.save(delete=self.examiner.uploads_for(self.exam))

    def on_scores(self, typed: str) -> None:
        self._unsaved_scores = typed

    def on_save(self, _: str) -> None:
        """Save the marks from paper. A name that was there before keeps the time of its entry."""
        exam = self.exam
        if self._unsaved_scores is None:
            return
        total = len(self.examiner.bank_to_mark(exam).questions)
        entered_at = {name: time for name, (_, time) in exam.paper_marks.items()}
        paper_marks = {
            name: (score, entered_at.get(name, now()))
            for name, score in read_scores(self._unsaved_scores, total).items()
        }
        self.school_class.update(exam, paper_marks=paper_marks)
        self._unsaved_scores = None

    def draw(self) -> Content:
        exam = self.exam
        return [
            row(
                button("Make the report and gradebook", "mark", primary=True),
                menu("Attempt that counts", "attempt", ATTEMPTS, exam.counted_attempt),
                gap=12,
            ),
            details(
                "Add marks from paper, or hand-in files",
                self._paper_mark_controls(exam),
                self._hand_in_controls(exam),
            ),
            self._draw_results(self.report) if self.report else None,
        ]

    def _paper_mark_controls(self, exam: Exam) -> Content:
        scores = self._unsaved_scores
        if scores is None:
            scores = "\n".join(f"{name}, {score}" for name, (score, _) in exam.paper_marks.items())
        warning = None
        if names := [name for name in exam.paper_marks if self._has_attempt(name)]:
            warning = note(
                f"{join_words(names)} also sat it here. "
                "“Attempt that counts” chooses between the two marks.",
                tone="warn",
            )
        return [
            field("Marks from paper: a name and a score on each line", "scores", scores, lines=8),
            row(
                button("Save these marks", "save"),
                small(f"{pluralise(len(exam.paper_marks), 'mark')} saved"),
            ),
            text(warning),
        ]

    def _has_attempt(self, name: str) -> bool:
        """Return whether the learner with this name has taken the exam on the server."""
        learner = self.school_class.learner_named(name)
        return bool(learner and self.school_class.attempts_by(learner.id, self._exam_id))

    def _hand_in_controls(self, exam: Exam) -> Content:
        chooser = upload("Hand-in files, or a zip of them", "files", multiple=True)
        file_count = len(self.examiner.uploads_for(exam))
        if file_count == 0:
            return chooser
        return [
            chooser,
            small(f"{pluralise(file_count, 'file')} added"),
            self.confirm_button("Remove the files", "drop", "Their marks go too."),
        ]

    def _draw_lms_column(self, report: Report) -> Content:
        """Add a warning above the downloads if the report is out of date."""
        warning = None
        if not self._report_is_current():
            warning = note(
                bold("These files are out of date. "), "Make the report again.", tone="warn"
            )
        return [text(warning), super()._draw_lms_column(report)]
