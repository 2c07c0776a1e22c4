"""An exam's report and gradebooks, with any marks from paper or from hand-in files."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from badugi_lessons._util import BadugiError, pluralise, safe_file_name
from badugi_lessons.course.quiz import read_bank
from badugi_lessons.course.render.controls import QUIET, button, menu, upload
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.school.classes import (
    Change,
    Exam,
    Examiner,
    Learner,
    MarkChange,
    MergePlan,
    Upload,
    add_earlier_bank,
    apply_change,
    change_rules,
    exam_report,
    learner_of_file,
    link_change,
    mark_changes,
    upload_change,
)
from badugi_lessons.school.marking import ATTEMPTS, File, Problem, Report, unpack_upload
from badugi_lessons.school.widgets.teacher.marker import Marker
from badugi_lessons.school.widgets.teacher.marker_inputs import MarkerInputs

from .change_notes import done_note, draw_link_changes, draw_mark_changes
from .merge_controls import MergeControls, PendingMerge
from .paper_mark_controls import PaperMarkControls
from .roster_controls import uploaded_roster

_UNSAVED_MARKS = Problem(
    "gradebook",
    "",
    "",
    "Marks from paper were typed but not saved, so they are not here. "
    "Save them on the exam's page, and export again.",
)


def export_class(examiner: Examiner) -> bytes:
    """Return a zip of the class's own files, with each exam's report and gradebooks."""
    school_class = examiner.school_class
    reports: dict[str, bytes] = {}
    for number, exam in enumerate(school_class.all(Exam), start=1):
        has_unsaved_marks = exam.id in school_class.paper_mark_drafts
        if not (school_class.work_at(exam.id) or has_unsaved_marks):
            continue
        if not examiner.bank_to_mark(exam).questions:  # A live quiz has revealed nothing yet.
            continue
        report = exam_report(examiner, exam)
        if has_unsaved_marks:
            report = replace(report, problems=[_UNSAVED_MARKS, *report.problems])
        for name, content in report.files(exam.lms_column).items():
            reports[f"reports/{number}-{safe_file_name(exam.title)}/{name}"] = content
    return school_class.to_zip(reports)


class _Snapshot(NamedTuple):
    """What a report depends on. If this has changed, the report may be out of date."""

    exam: Exam | None
    announced_change_count: int  # The teacher's changes, such as to the roster or to a key.
    work: list[object]
    writing_count: int  # It falls when someone's time runs out, which changes no record.


class ExamResults(PaperMarkControls, MergeControls, Marker):
    """The marking panel, showing an exam's gradebook and saving the teacher's choices with it."""

    title = "Report and gradebook"

    def __init__(self, examiner: Examiner, exam_id: str) -> None:
        PaperMarkControls.__init__(self, examiner, exam_id)
        Marker.__init__(self)
        self._report_snapshot: _Snapshot | None = None
        self._last_matched: Learner | None = None  # As they were before "It is…" was pressed.
        self._last_merged_id = ""  # The learner who stayed, after a merge on this page.
        self._file_changes: list[MarkChange] = []  # From the files that were chosen together.

    def _take_snapshot(self) -> _Snapshot:
        exam = self.school_class.find(Exam, self._exam_id)
        return _Snapshot(
            exam,
            self.school_class.announced_change_count,
            work=list(self.school_class.work_at(self._exam_id)),
            writing_count=self.examiner.count_writing(exam) if exam else 0,
        )

    def version(self) -> object:
        version = self.school_class.announced_change_count, self._draft is not None
        if not self.report:  # A snapshot reads every attempt, so none is taken without need.
            return version
        snapshot = self._take_snapshot()
        return version, snapshot == self._report_snapshot, snapshot.writing_count > 0

    def version_changed(self) -> None:
        """Make an out-of-date report again, unless someone is still writing."""
        if not self.report:
            return
        snapshot = self._take_snapshot()
        if snapshot != self._report_snapshot and snapshot.writing_count == 0:
            self._refresh_report()

    def _refresh_report(self) -> None:
        """Make any report that is on show again."""
        if self.report:
            self._discard_report()
            with suppress(BadugiError):  # The exam, or all the work for it, has been deleted.
                self._make_report(self._inputs)

    def _make_report(self, inputs: MarkerInputs) -> None:
        snapshot, exam = self._take_snapshot(), self.exam
        if not snapshot.work:
            raise BadugiError("Nobody has answered yet.")
        self._inputs = replace(inputs, unfinished=exam.mark_unfinished, column=exam.lms_column)
        if inputs.other_quiz:  # This looks at files for another quiz. They give no mark here.
            files = self.school_class.at_exam(Upload, exam.id)
            report = replace(
                self._inputs,
                uploads={file.id: File(file.name, file.content, file.fault) for file in files},
                uploaded_roster=uploaded_roster(self.school_class),
                attempt=exam.counted_attempt,
            ).make_report()
        else:
            report = exam_report(self.examiner, exam)
        self._outputs = report.outputs(exam.lms_column)
        self.report = report
        self._report_snapshot = snapshot

    def _tell(self, headline: str, *what_changed: Content) -> None:
        """Say what has been done, and bring the report up to date."""
        self._notice = done_note(headline, *what_changed)
        self._last_matched = None
        self._last_merged_id = ""
        self._file_changes = []
        self._refresh_report()

    def on_mark(self, _: str) -> None:
        self._discard_report()
        self.on_save("")
        self._make_report(replace(self._inputs, other_quiz=None))

    def on_quiz(self, name: str) -> None:
        if name.strip():
            super().on_quiz(name)
        else:
            self.on_mark("")

    def _change_inputs(self, **changes: object) -> None:
        self._make_report(replace(self._inputs, **changes))  # type: ignore[arg-type]

    def on_attempt(self, attempt: str) -> None:
        changes = change_rules(self.examiner, self.exam, counted_attempt=attempt)
        self._tell(f"Each learner's {attempt} attempt counts.", draw_mark_changes(changes))

    def on_unfinished(self, choice: str) -> None:
        changes = change_rules(self.examiner, self.exam, mark_unfinished=choice == "mark")
        outcome = "marked" if choice == "mark" else "left unmarked"
        self._tell(f"Unfinished attempts are {outcome}.", draw_mark_changes(changes))

    def on_earlier(self, name: str, content: bytes) -> None:
        changes = add_earlier_bank(self.examiner, self.exam, read_bank(content, name))
        self._tell(f"Hand-ins made from {name} are marked too.", draw_mark_changes(changes))

    def on_column(self, column: str) -> None:
        self.school_class.update(self.exam, lms_column=column)
        self._refresh_report()

    def on_files(self, name: str, content: bytes) -> None:
        files = unpack_upload(name, content)
        with self.school_class.lock:
            change = upload_change(self.school_class, self.exam, files)
            changes = self._file_changes + apply_change(self.examiner, change)
        self._discard_report()  # Thirty files come one by one, and would each make it again.
        self._tell("The files are added.", draw_mark_changes(changes), map(text, change.remarks))
        self._file_changes = changes

    def _file_removal(self) -> Change:
        return Change(delete=self.school_class.at_exam(Upload, self._exam_id))

    def on_drop(self, _: str) -> None:
        """Remove the hand-in files."""
        self._act_to_confirm = ""
        changes = apply_change(self.examiner, self._file_removal())
        self._tell("The files are removed.", draw_mark_changes(changes))

    def on_whose(self, choice: str) -> None:
        """Link a learner to a line. `choice` is its row, a space, and a file of theirs."""
        row_index, _, file = choice.partition(" ")
        learner = learner_of_file(self.examiner, self.exam, file)
        line = self.school_class.line_at(int(row_index))
        if not learner or not line or self._report_snapshot is None or self.report is None:
            raise BadugiError("The class has changed since this report was made. Make it again.")
        if self.report.roster is not self.school_class.roster:
            raise BadugiError("The roster has changed since this report was made. Make it again.")
        if holder := self.school_class.learner_on_line(line):
            self._pending_merge = PendingMerge(learner, into=holder)
            plan = self._plan(self._pending_merge)
            if not (plan.questions or (learner.joined and holder.joined)):
                self.on_merge("")
            return
        with self.school_class.lock:
            change = link_change(self.school_class, learner, line.row)
            apply_change(self.examiner, change)
        links = draw_link_changes(self.school_class, change.links)
        self._tell("The link to the roster is saved, for every exam.", links)
        self._last_matched = learner

    def on_unmatch(self, _: str) -> None:
        """Undo the link that "It is…" has just made."""
        before = self._last_matched
        assert before, "The button is drawn only after a link has been made."
        with self.school_class.lock:
            change = link_change(self.school_class, before, None)
            apply_change(self.examiner, change)
            if not self.school_class.get(Learner, before.id).joined:
                self.school_class.update(before, name=before.name)
        self._tell("The link is undone.", draw_link_changes(self.school_class, change.links))

    def _merged(self, plan: MergePlan) -> None:
        self._tell("")
        self._last_merged_id = plan.into.id

    def on_unmerge(self, learner_id: str) -> None:
        super().on_unmerge(learner_id)
        self._last_merged_id = ""
        self._refresh_report()

    def draw(self) -> Content:
        exam = self.exam
        undo_link = (
            row(button("Undo the link", "unmatch", style=QUIET)) if self._last_matched else None
        )
        return [
            row(
                button("Make the report and gradebook", "mark", primary=True),
                menu("Attempt that counts", "attempt", ATTEMPTS, exam.counted_attempt),
                gap=12,
            ),
            details(
                "Add marks from paper, or hand-in files",
                self._draw_paper_marks(),
                self._hand_in_controls(),
            ),
            stack(
                self._notice,
                undo_link,
                self._draw_undo_merge(self._last_merged_id),
                self._draw_merge_preview(),
            ),
            self._draw_report(),
        ]

    def _draw_report(self) -> Content:
        if self._draft:
            return note(
                bold("You have typed marks from paper that are not saved. "),
                "Making the report saves them.",
                tone="warn",
            )
        return self._draw_results(self.report) if self.report else None

    def _hand_in_controls(self) -> Content:
        chooser = upload("Hand-in files, or a zip of them", "files", multiple=True)
        removal = self._file_removal()
        if not removal.delete:
            return chooser
        preview = None
        if self._act_to_confirm == "drop":
            preview = draw_mark_changes(mark_changes(self.examiner, removal), is_done=False)
        return [
            chooser,
            small(f"{pluralise(len(removal.delete), 'file')} added"),
            stack(
                preview,
                self.confirm_button("Remove the files", "drop", "Their marks go too."),
                gap=2,
            ),
        ]

    def _draw_lms_column(self, report: Report) -> Content:
        """Add a warning above the downloads if the report is out of date."""
        warning = None
        if self._report_snapshot != self._take_snapshot():
            warning = note(
                bold("These files are out of date. "), "Make the report again.", tone="warn"
            )
        return [text(warning), super()._draw_lms_column(report)]
