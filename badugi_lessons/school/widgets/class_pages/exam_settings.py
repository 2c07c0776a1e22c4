"""The teacher's controls for one exam: its times and limits, and what the learners are shown."""

import re
from dataclasses import replace
from datetime import datetime

from badugi_lessons._util import join_words, pluralise, safe_file_name, whole_number
from badugi_lessons.course.progress import now, tidy_name
from badugi_lessons.course.render.controls import QUIET, button, download, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    bold,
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
from badugi_lessons.school.classes import (
    AttemptState,
    Effects,
    Exam,
    ExamAttempt,
    Examiner,
    ExamState,
    Learner,
    NeedsConfirming,
    attempts_left,
)
from badugi_lessons.school.marking import FORMATS

from .class_panel import ExamPanel
from .exam_attendance import attendance
from .exam_list import live_quiz_notice, state_badge

MAX_MINUTES = 7 * 24 * 60
MAX_ATTEMPTS = 20
_MAX_NAMES = 5  # In one sentence. Any more learners are only counted.
_LEARNERS_SEE = {"nothing": "Nothing yet", "marks": "Their marks", "answers": "Marks and answers"}


class ExamSettings(ExamPanel):
    """Opens, closes and times an exam. A change takes effect at once, even for those writing."""

    title = "The exam"

    def __init__(self, examiner: Examiner, exam_id: str) -> None:
        super().__init__(examiner, exam_id)
        self._chosen_learner_id = ""  # The learner whose extra time is being set.
        self._notebook_wanted = False
        self._unsaved_times: dict[str, str] = {}  # What is typed in "opens" and "closes".
        self._news: list[str] = []  # What the teacher's last change did besides.

    def version(self) -> object:
        exam = self.school_class.find(Exam, self._exam_id)
        live_quiz = self.examiner.live_quiz
        return (
            exam,
            self.school_class.attempts_at(self._exam_id),
            self.school_class.joined_learners(),
            live_quiz.id if live_quiz else None,
            self.examiner.keys.showing_count,
            self.examiner.papers.correction_count,
            self.clock_tick(),
        )

    # Opening and closing.

    def on_opens(self, typed: str) -> None:
        self._unsaved_times["opens"] = typed

    def on_closes(self, typed: str) -> None:
        self._unsaved_times["closes"] = typed

    def on_times(self, _: str) -> None:
        """Save the typed times. A box reports every date on the way, so none counts until now."""
        opens = self._wanted_time("opens", self.exam.opens)
        closes = self._wanted_time("closes", self.exam.closes)
        self._report(self.examiner.set_times(self.exam, opens, closes))
        self._unsaved_times = {}

    def on_open(self, _: str) -> None:
        """Open the exam now, until the deadline in the box. Timed-out attempts stay over."""
        self._report(self.examiner.open_exam(self.exam, self._deadline_to_open_until()))
        self._unsaved_times = {}

    def on_resume(self, _: str) -> None:
        """Let the attempts that the deadline cut short go on, until any new deadline."""
        self._report(self.examiner.resume_exam(self.exam, self._deadline_to_open_until()))
        self._unsaved_times.pop("closes", None)

    def on_close(self, _: str) -> None:
        self._report(self.examiner.close_exam(self.exam))

    def on_close_for_all(self, _: str) -> None:
        self._report(self.examiner.close_exam(self.exam, for_everyone=True))

    def _deadline_to_open_until(self) -> datetime | None:
        """Return the deadline that is typed, or else the saved one unless it has passed."""
        saved = self.exam.closes
        return self._wanted_time("closes", saved if saved and saved > now() else None)

    def _wanted_time(self, name: str, saved: datetime | None) -> datetime | None:
        if name in self._unsaved_times:
            typed = self._unsaved_times[name]
            return self.read_time(typed) if typed else None
        return saved

    def _report(self, effects: Effects) -> None:
        """Keep what a change did besides, to tell the teacher."""
        self._act_to_confirm = ""
        self._news = []
        if effects.reopened:
            self._news.append(f"{self._writers(effects.reopened)} can carry on writing.")
        if effects.stopped:
            self._news.append(f"Time is now up for {self._writers(effects.stopped)}.")
        if effects.hidden:
            self._news.append(
                f"The {effects.hidden} are hidden again, since the exam can be written."
            )

    def _writers(self, attempts: list[ExamAttempt]) -> str:
        return _names([self.school_class.get(Learner, one.learner_id) for one in attempts])

    # What the learners see.

    def on_shown(self, choice: str) -> None:
        try:
            self._report(self.examiner.show(self.exam, choice))
        except NeedsConfirming:
            self._act_to_confirm = "answers"

    def on_answers(self, _: str) -> None:
        self._report(self.examiner.show(self.exam, "answers", confirmed=True))

    def on_seen_keys(self, yes_or_no: str) -> None:
        self._report(self.examiner.allow_seen_keys(self.exam, allowed=yes_or_no == "yes"))

    # The other settings.

    def on_minutes(self, typed: str) -> None:
        minutes = _read_number(typed, "The time limit", minimum=0, maximum=MAX_MINUTES)
        self._report(self.examiner.set_time_limit(self.exam, minutes))

    def on_attempts(self, typed: str) -> None:
        attempts = _read_number(typed, "The number of attempts", minimum=1, maximum=MAX_ATTEMPTS)
        self._report(self.examiner.set_max_attempts(self.exam, attempts))

    def on_whom(self, learner_id: str) -> None:
        self._chosen_learner_id = learner_id

    def on_extra(self, typed: str) -> None:
        minutes = _read_number(typed, "Extra time", minimum=0, maximum=MAX_MINUTES)
        self._report(self.examiner.give_extra_time(self.exam, self._chosen_learner_id, minutes))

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
            row(
                heading(exam.title), state_badge(self.examiner.state(exam)), small(size), style=WRAP
            ),
            None if exam.is_live else self._settings(exam),
            attendance(self.examiner, exam),
            self.confirm_button("Delete this exam", "delete", "Every answer and mark goes too."),
        ]

    def _settings(self, exam: Exam) -> Content:
        # A part that comes and goes is drawn even when empty, so that the boxes keep the focus.
        news = note(" ".join(self._news)) if self._news else None
        return [
            stack(live_quiz_notice(self), self._open_or_close_buttons(exam)),
            self._time_controls(exam),
            row(
                self._number_box("Time limit in minutes", "minutes", exam.minutes, hint="none"),
                self._number_box("Attempts", "attempts", exam.max_attempts),
                gap=12,
            ),
            self._learners_see_controls(exam),
            stack(self._seen_keys_notice(exam), self._shared_questions_notice(exam)),
            details(
                "Extra time, the title, and other ways to take it",
                self._extra_time_controls(exam),
                field("Title", "title", exam.title),
                row(
                    link("Papers to print, with their keys", f"papers-{exam.id}.html"),
                    self._notebook_button(exam),
                ),
            ),
            text(news, announce=True),
        ]

    def _open_or_close_buttons(self, exam: Exam) -> Content:
        state = self.examiner.state(exam)
        can_undo = exam.learners_see == "nothing"
        if state is ExamState.OPEN:
            if writing_count := self.examiner.count_writing(exam):
                warning = f"Still writing: {pluralise(writing_count, 'learner')}."
                return self.confirm_button("Close it now", "close", warning, can_undo=can_undo)
            return row(button("Close it now", "close"))
        if state is not ExamState.EXTRA_TIME:
            return self._open_buttons(exam)
        unfinished = self._who_is_unfinished(exam)
        return [
            note(bold("The deadline has passed, but extra time has not. "), unfinished),
            self.confirm_button(
                "Close it for everyone", "close_for_all", unfinished, can_undo=can_undo
            ),
            self._open_buttons(exam),
        ]

    def _open_buttons(self, exam: Exam) -> Content:
        without_deadline = replace(exam, closes=None, cut_off=None)
        cut_short = [
            attempt
            for attempt in self.examiner.attempts_in_state(exam, AttemptState.OUT_OF_TIME)
            if not without_deadline.ended_at(attempt, now())
            and not self.examiner.must_stay_over(exam, attempt)
        ]
        if cut_short:
            return row(
                button(f"Let the {len(cut_short):,} who had not finished carry on", "resume"),
                button("Open it for the others only", "open"),
            )
        return row(button("Open it now", "open", primary=True))

    def _who_is_unfinished(self, exam: Exam) -> str:
        """Return sentences that say who is writing, and who could still start."""
        attempts = self.examiner.attempts_in_state(exam, AttemptState.WRITING)
        writer_ids = {attempt.learner_id for attempt in attempts}
        others = [one for one in self.examiner.yet_to_finish(exam) if one.id not in writer_ids]
        sentences = []
        if attempts:
            sentences.append(f"Still writing: {self._writers(attempts)}.")
        if others:
            sentences.append(f"Can still start: {_names(others)}.")
        return " ".join(sentences)

    def _time_controls(self, exam: Exam) -> Content:
        boxes = row(
            self._time_box("Opens", "opens", exam.opens),
            self._time_box("Deadline", "closes", exam.closes),
            gap=12,
        )
        zone = small(f"Times are in your own time zone, {self.time_zone}.")
        if self._unsaved_times:
            save = button("Save the times", "times", primary=True)
            return [boxes, row(save, "They are not saved yet.", zone)]
        return [boxes, row(zone)]

    def _time_box(self, label: str, act: str, time: datetime | None) -> Content:
        saved = self.time_for_box(time) if time else ""
        return field(label, act, self._unsaved_times.get(act, saved), kind="datetime-local")

    def _number_box(self, label: str, act: str, number: int, hint: str = "") -> Content:
        """Return a box for a number. It is left empty for 0."""
        return field(label, act, self.text_for_box(act, number or ""), hint=hint, width=80)

    def _learners_see_controls(self, exam: Exam) -> Content:
        buttons = [
            button(label, "shown", choice, pressed=choice == exam.learners_see)
            for choice, label in _LEARNERS_SEE.items()
        ]
        confirmation = None
        if self._act_to_confirm == "answers":
            risk = f"{self._who_is_unfinished(exam)} Those who have finished could tell them."
            confirmation = self.confirm_button("Show the answers", "answers", risk)
        warning = None
        if exam.learners_see != "nothing" and self.examiner.state(exam) is not ExamState.CLOSED:
            warning = note(
                "Those who finish see this at once, while the exam can still be written.",
                tone="warn",
            )
        return [
            row("Learners see", buttons, role="group", aria_label="What learners see"),
            stack(confirmation),
            text(warning),
        ]

    def _seen_keys_notice(self, exam: Exam) -> Content:
        """Return who is kept out by keys that they have seen, with a way to let them in."""
        if exam.generated_kind:
            return None
        writing = self.examiner.attempts_in_state(exam, AttemptState.WRITING)
        if exam.allows_seen_keys:
            return note(
                text("Learners can sit this even if they have been shown its answers."),
                row(button("Keep them out", "seen_keys", "no")),
            )
        writer_ids = {attempt.learner_id for attempt in writing}
        kept_out = [
            learner
            for learner in self.examiner.yet_to_finish(exam)
            if learner.id not in writer_ids and self.examiner.knows_too_much(exam, learner.id)
        ]
        if not kept_out:
            return None
        return note(
            text(
                bold(f"{_names(kept_out)} cannot start. "),
                "They have been shown answers to these questions, in a review or a live quiz. "
                "For a fair mark, set other questions.",
            ),
            row(button("Let them sit it anyway", "seen_keys", "yes")),
            tone="warn",
        )

    def _shared_questions_notice(self, exam: Exam) -> Content:
        """Return a warning if the answers are shown, but another exam keeps some of them back."""
        if exam.learners_see != "answers":
            return None
        questions = self.examiner.bank(exam).questions
        other = self.examiner.keys.exam_keeping(questions, but_for=exam.id)
        if other is None:
            return None
        return note(
            "Questions that are also in ",
            link(other.title, f"exam-{other.id}.html"),
            " are left out of a learner's review until that exam is over for them, and you "
            "have shown its answers.",
        )

    def _extra_time_controls(self, exam: Exam) -> Content:
        learner_id = self._chosen_learner_id
        names = {learner.id: learner.name for learner in self.school_class.learners_by_name()}
        chooser = menu("Extra time for", "whom", {"": "Choose a learner…"} | names, learner_id)
        minutes_box = self._number_box("Minutes", "extra", exam.extra_minutes.get(learner_id, 0))
        return [
            row(chooser, minutes_box if learner_id in names else None),
            small(self._extra_time_hint(exam, learner_id)),
        ]

    def _extra_time_hint(self, exam: Exam, learner_id: str) -> str:
        attempts = self.school_class.attempts_by(learner_id, exam.id)
        unfinished = [attempt for attempt in attempts if not attempt.finished]
        if not unfinished and not attempts_left(exam, attempts):
            return "Their attempt is over for good. To let them sit it again, allow another."
        hint = "It is added to the time limit and to the deadline."
        deadline = exam.deadline(learner_id, unfinished[-1].started if unfinished else None)
        if learner_id and deadline:
            verb = "runs" if deadline > now() else "ran"
            hint += f" Their time {verb} out at {self.format_time(deadline)}."
        return hint

    def _notebook_button(self, exam: Exam) -> Content:
        if not self._notebook_wanted:
            return button("Make an exam notebook", "notebook", style=QUIET)
        notebook = FORMATS["notebook"].write(self.examiner.bank_to_mark(exam))
        return download("Download", f"{safe_file_name(exam.title) or 'exam'}.ipynb", notebook)


def _names(learners: list[Learner]) -> str:
    """Return a few learners' names, or how many there are."""
    if len(learners) > _MAX_NAMES:
        return pluralise(len(learners), "learner")
    return join_words(learner.name for learner in learners)


def _read_number(typed: str, description: str, minimum: int, maximum: int) -> int:
    """Return the whole number in a box. It may end in "minutes", and a blank is the minimum."""
    digits = re.sub(r"(?i)(?<=\d) *min(ute)?s?\.?$", "", typed.strip())
    if not digits:
        return minimum
    value = int(digits) if re.fullmatch(r"\d{1,9}", digits) else digits
    return whole_number(value, description, minimum, maximum)
