"""The teacher's controls for one exam: its times and limits, and what the learners are shown."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from badugi_lessons._util import BadugiError, pluralise, safe_file_name, whole_number
from badugi_lessons.course.progress import now, tidy_name
from badugi_lessons.course.render.controls import QUIET, button, download, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    details,
    heading,
    link,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.school.classes import Exam, Examiner
from badugi_lessons.school.marking import FORMATS

from .class_panel import ClassPanel
from .exam_attendance import attendance
from .exam_list import exam_status, status_badge

MAX_MINUTES = 7 * 24 * 60
MAX_ATTEMPTS = 20
_USABLE_YEARS = range(2001, 3000)
_LEARNERS_SEE = {"nothing": "Nothing yet", "marks": "Their marks", "answers": "Marks and answers"}


class ExamSettings(ClassPanel):
    """Opens, closes and times an exam. A change takes effect at once, even for those writing."""

    title = "The exam"

    def __init__(self, examiner: Examiner, exam_id: str) -> None:
        super().__init__(examiner)
        self._exam_id = exam_id
        self._chosen_learner_id = ""  # The learner whose extra time is being set.
        self._notebook_wanted = False
        self._unsaved_times: dict[str, str] = {}  # What is typed in "opens" and "closes".

    @property
    def exam(self) -> Exam:
        return self.school_class.get(Exam, self._exam_id)

    # Opening and closing.

    def on_opens(self, typed: str) -> None:
        self._unsaved_times["opens"] = typed

    def on_closes(self, typed: str) -> None:
        self._unsaved_times["closes"] = typed

    def on_times(self, _: str) -> None:
        """Save the typed times. A box reports every date on the way, so none counts until now."""
        times = {"opens": self.exam.opens, "closes": self.exam.closes}
        for name, typed in self._unsaved_times.items():
            times[name] = self._read_time(typed)
        self._set_times(opens=times["opens"], closes=times["closes"])

    def on_open(self, _: str) -> None:
        """Open the exam now. Attempts that have run out of time stay over."""
        closes = self.exam.closes
        with self.school_class.lock:
            self.examiner.finish_timed_out(self.examiner.attempts_at(self.exam))
            self._set_times(opens=now(), closes=closes if closes and closes > now() else None)
            if closes:  # It may have been taken before, so its marks and answers are hidden again.
                self.school_class.update(self.exam, learners_see="nothing")

    def on_resume(self, _: str) -> None:
        """Take the deadline away, so that the attempts that it cut short can go on."""
        self._set_times(opens=self.exam.opens, closes=None)

    def on_close(self, _: str) -> None:
        self._act_to_confirm = ""
        self._set_times(opens=self.exam.opens, closes=now())

    def _read_time(self, typed: str) -> datetime | None:
        """Return, in UTC, a time that was typed in the teacher's time zone. It may be blank."""
        if not typed:
            return None
        try:
            time = datetime.fromisoformat(typed)
        except ValueError:
            time = None
        if time is None or time.year not in _USABLE_YEARS:
            raise BadugiError(f"{typed!r:.40} is not a date and time that can be used.")
        return time.replace(tzinfo=self.time_zone).astimezone(UTC)

    def _set_times(self, opens: datetime | None, closes: datetime | None) -> None:
        if opens and closes and closes <= opens:
            raise BadugiError("The deadline has to come after the opening time.")
        self.school_class.update(self.exam, opens=opens, closes=closes)
        self._unsaved_times = {}

    # What the learners see.

    def on_shown(self, choice: str) -> None:
        """Set what learners see. Showing the answers needs confirming if anyone is writing."""
        if choice == "answers" and self.examiner.count_writing(self.exam):
            self._act_to_confirm = "answers"
        else:
            self._show_learners(choice)

    def on_answers(self, _: str) -> None:
        self._show_learners("answers")

    def _show_learners(self, choice: str) -> None:
        self._act_to_confirm = ""
        if choice != "nothing":
            self.examiner.finish_timed_out(self.examiner.attempts_at(self.exam))
        self.school_class.update(self.exam, learners_see=choice)

    # The other settings.

    def on_minutes(self, typed: str) -> None:
        minutes = _read_number(typed, "The time limit", minimum=0, maximum=MAX_MINUTES)
        self.school_class.update(self.exam, minutes=minutes)

    def on_attempts(self, typed: str) -> None:
        attempts = _read_number(typed, "The number of attempts", minimum=1, maximum=MAX_ATTEMPTS)
        self.school_class.update(self.exam, max_attempts=attempts)

    def on_whom(self, learner_id: str) -> None:
        self._chosen_learner_id = learner_id

    def on_extra(self, typed: str) -> None:
        minutes = _read_number(typed, "Extra time", minimum=0, maximum=MAX_MINUTES)
        extra_minutes = self.exam.extra_minutes | {self._chosen_learner_id: minutes}
        self.school_class.update(self.exam, extra_minutes=extra_minutes)

    def on_title(self, typed: str) -> None:
        self.school_class.update(self.exam, title=tidy_name(typed) or self.exam.title)

    def on_notebook(self, _: str) -> None:
        self._notebook_wanted = True

    def on_delete(self, _: str) -> None:
        self.examiner.delete_exam(self.exam)

    # Drawing.

    def draw(self) -> Content:
        exam = self.exam
        bank = self.examiner.bank_to_mark(exam)
        size = f"{pluralise(len(bank.questions), 'question')}, pass mark {bank.pass_mark}."
        return [
            row(heading(exam.title), status_badge(exam), small(size), style=WRAP),
            None if exam.is_live else self._settings(exam),
            attendance(self.examiner, exam),
            self.confirm_button("Delete this exam", "delete", "Every answer to it goes too."),
        ]

    def _settings(self, exam: Exam) -> Content:
        writing_count = self.examiner.count_writing(exam)
        return [
            stack(self._open_or_close_buttons(exam, writing_count)),
            self._time_controls(exam),
            row(
                self._number_box("Time limit in minutes", "minutes", exam.minutes, hint="none"),
                self._number_box("Attempts", "attempts", exam.max_attempts),
                gap=12,
            ),
            self._learners_see_controls(exam, writing_count),
            details(
                "Extra time, the title, and other ways to take it",
                self._extra_time_controls(exam),
                field("Title", "title", exam.title),
                row(
                    link("Papers to print, with their keys", f"papers-{exam.id}.html"),
                    self._notebook_button(exam),
                ),
            ),
        ]

    def _open_or_close_buttons(self, exam: Exam, writing_count: int) -> Content:
        if exam_status(exam) == "Open":
            if writing_count:
                warning = _still_writing(writing_count)
                return self.confirm_button("Close it now", "close", warning, can_undo=True)
            return row(button("Close it now", "close"))
        cut_short = self.examiner.count_writing(replace(exam, closes=None)) - writing_count
        if cut_short:
            return row(
                button(f"Let the {cut_short:,} who had not finished carry on", "resume"),
                button("Open it for the others only", "open"),
            )
        return row(button("Open it now", "open", primary=True))

    def _time_controls(self, exam: Exam) -> Content:
        boxes = row(
            self._time_box("Opens", "opens", exam.opens),
            self._time_box("Deadline", "closes", exam.closes),
            gap=12,
        )
        if self._unsaved_times:
            save = button("Save the times", "times", primary=True)
            return [boxes, row(save, "They are not saved yet.")]
        return [boxes, row(small(f"Times are in your own time zone, {self.time_zone}."))]

    def _time_box(self, label: str, act: str, time: datetime | None) -> Content:
        saved = f"{time.astimezone(self.time_zone):%Y-%m-%dT%H:%M}" if time else ""
        return field(label, act, self._unsaved_times.get(act, saved), kind="datetime-local")

    def _number_box(self, label: str, act: str, number: int, hint: str = "") -> Content:
        """Return a box for a number. It is left empty for 0."""
        return field(label, act, self.text_for_box(act, number or ""), hint=hint, width=80)

    def _learners_see_controls(self, exam: Exam, writing_count: int) -> Content:
        buttons = [
            button(label, "shown", choice, pressed=choice == exam.learners_see)
            for choice, label in _LEARNERS_SEE.items()
        ]
        confirmation = None
        if self._act_to_confirm == "answers":
            confirmation = self.confirm_button(
                "Show the answers", "answers", _still_writing(writing_count)
            )
        warning = None
        if exam.learners_see != "nothing" and not _is_over_for_everyone(exam):
            warning = note(
                "Those who finish see this at once, while the exam can still be written.",
                tone="warn",
            )
        # The last two are drawn even when empty, so that the controls below them do not move.
        return [
            row("Learners see", buttons, role="group", aria_label="What learners see"),
            stack(confirmation),
            text(warning),
        ]

    def _extra_time_controls(self, exam: Exam) -> Content:
        learner_id = self._chosen_learner_id
        names = {learner.id: learner.name for learner in self.school_class.learners_by_name()}
        chooser = menu("Extra time for", "whom", {"": "Choose a learner…"} | names, learner_id)
        minutes_box = self._number_box("Minutes", "extra", exam.extra_minutes.get(learner_id, 0))
        attempts = self.school_class.attempts_by(learner_id, exam.id)
        if len(attempts) >= exam.max_attempts and all(attempt.finished for attempt in attempts):
            hint = "Their attempt is over for good. To let them sit it again, allow another."
        else:
            hint = "It is added to the time limit and to the deadline."
        return [row(chooser, minutes_box if learner_id else None), small(hint)]

    def _notebook_button(self, exam: Exam) -> Content:
        if not self._notebook_wanted:
            return button("Make an exam notebook", "notebook", style=QUIET)
        notebook = FORMATS["notebook"].write(self.examiner.bank_to_mark(exam))
        return download("Download", f"{safe_file_name(exam.title) or 'exam'}.ipynb", notebook)


def _still_writing(writing_count: int) -> str:
    return f"Still writing: {pluralise(writing_count, 'learner')}."


def _is_over_for_everyone(exam: Exam) -> bool:
    """Return whether the deadline has passed, even for the learners with extra time."""
    deadlines = [exam.closes] + [exam.deadline(learner_id) for learner_id in exam.extra_minutes]
    return all(deadline and deadline <= now() for deadline in deadlines)


def _read_number(typed: str, description: str, minimum: int, maximum: int) -> int:
    """Return the whole number in a box. It may end in "minutes", and a blank is the minimum."""
    digits = re.sub(r"(?i)(?<=\d) *min(ute)?s?\.?$", "", typed.strip())
    if not digits:
        return minimum
    value = int(digits) if re.fullmatch(r"\d{1,9}", digits) else digits
    return whole_number(value, description, minimum, maximum)
