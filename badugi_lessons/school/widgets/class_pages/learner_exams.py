"""The list of exams on a learner's home page, with their marks and the one review that is open."""

from dataclasses import replace
from datetime import datetime

from badugi_lessons._util import BadugiError, pluralise
from badugi_lessons.course import render
from badugi_lessons.course.progress import now
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import TOP_BORDER, WRAP
from badugi_lessons.school.classes import (
    AttemptState,
    Exam,
    ExamAttempt,
    Examiner,
    Gradebook,
    PaperMark,
    Upload,
    attempt_state,
    attempts_left,
    has_yet_to_finish,
    result_of,
)

from .class_panel import ClassPanel

PAST_EXAMS_PER_PAGE = 5


class LearnerExams(ClassPanel):
    """The base of a panel that lists a learner's exams. A long history costs it no more to draw."""

    def __init__(self, examiner: Examiner, learner_id: str) -> None:
        super().__init__(examiner)
        self._learner_id = learner_id
        self._past_page = 0  # The latest exams are on page 0.
        self._reviewed_id = ""  # The attempt whose answers are on the page.
        self._id_to_review = ""  # The attempt whose review the learner is being asked about.

    def on_begin(self, exam_id: str) -> None:
        self.examiner.start_attempt(self.school_class.get(Exam, exam_id), self._learner_id)
        self._reviewed_id = ""
        self._past_page = 0

    def on_past(self, page: str) -> None:
        self._past_page = int(page)
        self._reviewed_id = ""

    def on_review(self, exam_and_number: str) -> None:
        """Open a review, after asking if that would cost the learner their other attempts."""
        exam_id, number = exam_and_number.split()
        exam = self.school_class.get(Exam, exam_id)
        attempts = self._attempts_at(exam)
        if int(number) > len(attempts):
            raise BadugiError("That attempt has been removed.")
        self._id_to_review = attempts[int(number) - 1].id
        if self._review_costs_attempts(exam):
            self._act_to_confirm = "read"
        else:
            self.on_read("")

    def on_read(self, _: str) -> None:
        self._act_to_confirm = ""
        self.examiner.open_review(self.school_class.get(ExamAttempt, self._id_to_review))
        self._reviewed_id = self._id_to_review

    def on_close_review(self, _: str) -> None:
        self._reviewed_id = ""

    def _review_costs_attempts(self, exam: Exam) -> bool:
        if exam.generated_kind or exam.allows_seen_keys:
            return False
        can_sit = has_yet_to_finish(self.school_class, exam, self._learner_id, now())
        return can_sit and not self.examiner.knows_too_much(exam, self._learner_id)

    def _attempts_at(self, exam: Exam) -> list[ExamAttempt]:
        return self.school_class.attempts_by(self._learner_id, exam.id)

    # Which exams are listed.

    def exams_to_list(self) -> tuple[list[Exam], list[Exam]]:
        """Return the exams that the learner can still sit, and the rest, each the latest first."""
        time = now()
        coming = []
        past = []
        for exam in reversed(self.school_class.all(Exam)):
            has_work = bool(self.school_class.work_of(self._learner_id, exam.id))
            if exam.is_live:
                if exam.closes and has_work:
                    past.append(exam)
            elif exam.opens and has_yet_to_finish(self.school_class, exam, self._learner_id, time):
                coming.append(exam)
            elif exam.opens or (has_work and exam.learners_see != "nothing"):
                past.append(exam)
        return coming, sorted(past, key=lambda exam: self._taken_at(exam, time), reverse=True)

    def _taken_at(self, exam: Exam, default: datetime) -> datetime:
        attempts = self._attempts_at(exam)
        return attempts[-1].started if attempts else exam.opens or default

    def _on_this_page(self, past: list[Exam]) -> list[Exam]:
        start = self._page_number(past) * PAST_EXAMS_PER_PAGE
        return past[start : start + PAST_EXAMS_PER_PAGE]

    def _page_number(self, past: list[Exam]) -> int:
        """Return the page to show. The chosen one may have gone, with the exams on it."""
        return min(self._past_page, max(0, len(past) - 1) // PAST_EXAMS_PER_PAGE)

    def exam_concerns(self) -> object:
        """Return all that the list depends on, which leaves out the other learners' affairs."""
        coming, past = self.exams_to_list()
        learner_id = self._learner_id
        listed = [
            (
                replace(exam, extra_minutes={}, lms_column=""),
                exam.extra_minutes.get(learner_id, 0),
                self.school_class.work_of(learner_id, exam.id),
            )
            for exam in coming + self._on_this_page(past)
        ]
        reasons = [self.examiner.why_cannot_start(exam, learner_id) for exam in coming]
        return listed, reasons, len(past), self.examiner.papers.correction_count

    def next_opening_or_deadline(self, exams: list[Exam]) -> datetime | None:
        times = [exam.opens for exam in exams] + [exam.deadline(self._learner_id) for exam in exams]
        return min((time for time in times if time and time > now()), default=None)

    # Drawing.

    def draw_exams(self, coming: list[Exam], past: list[Exam]) -> Content:
        """Draw the coming exams, and one page of the past ones."""
        exams = coming + self._on_this_page(past)
        entries = [self._exam_entry(exam, is_first=exam is exams[0]) for exam in exams]
        return stack(entries, self._page_buttons(past), style=WRAP)

    def _page_buttons(self, past: list[Exam]) -> Content:
        page = self._page_number(past)
        buttons = []
        if page > 0:
            buttons.append(button("Later exams", "past", page - 1))
        if len(past) > (page + 1) * PAST_EXAMS_PER_PAGE:
            buttons.append(button("Earlier exams", "past", page + 1))
        return row(buttons, style=TOP_BORDER) if buttons else None

    def _exam_entry(self, exam: Exam, is_first: bool) -> Content:
        attempts = self._attempts_at(exam)
        past_attempts = [
            self._past_attempt(exam, attempt, number, is_numbered=len(attempts) > 1)
            for number, attempt in enumerate(attempts, start=1)
        ]
        return stack(
            row(heading(exam.title), badge("Live quiz" if exam.is_live else "Exam", "info")),
            self._marks_from_elsewhere(exam),
            past_attempts,
            self._next_attempt(exam, attempts),
            gap=6,
            style="" if is_first else TOP_BORDER,
        )

    def _marks_from_elsewhere(self, exam: Exam) -> Content:
        """Return any marks from paper or from files, and the final mark unless it is obvious."""
        work = self.school_class.work_of(self._learner_id, exam.id)
        if len(work) < 2 and all(isinstance(record, ExamAttempt) for record in work):
            return None
        if exam.learners_see == "nothing":
            if any(isinstance(record, PaperMark | Upload) for record in work):
                return text("Your teacher has your hand-in, and will show the marks.")
            return None
        gradebook = Gradebook(self.examiner, exam)
        total = len(gradebook.bank.questions)
        lines = []
        for attempt in gradebook.attempts(self._learner_id):
            if not isinstance(attempt.record, ExamAttempt) and not attempt.set_aside:
                label = "On paper. " if isinstance(attempt.record, PaperMark) else "Your file. "
                lines.append(text(bold(label), f"{attempt.score} of {total} right."))
        mark = gradebook.mark(self._learner_id)
        if mark and (mark.override or len(work) > 1):
            why = f"Your {exam.counted_attempt} attempt counts."
            if mark.override:
                why = "Your teacher has set it."
            lines.append(note(bold(f"Your mark is {mark.score} of {total}. "), why))
        return lines

    def _next_attempt(self, exam: Exam, attempts: list[ExamAttempt]) -> Content:
        """Return the exam's rules with a button to start it, if any attempts are left."""
        count_left = attempts_left(exam, attempts)
        if exam.is_live or not exam.opens or not count_left:
            return None
        rules = text(self._describe_rules(exam, count_left))
        if reason := self.examiner.why_cannot_start(exam, self._learner_id):
            return [rules, bold(reason)]
        label = "Start again" if attempts else "Start"
        return [rules, row(button(label, "begin", exam.id, primary=True))]

    def _describe_rules(self, exam: Exam, count_left: int) -> str:
        sentences = [f"{pluralise(len(self.examiner.bank(exam).questions), 'question')}."]
        if exam.minutes:
            minutes = exam.minutes + exam.extra_minutes.get(self._learner_id, 0)
            sentences.append(f"You have {pluralise(minutes, 'minute')} from when you start.")
        if exam.opens and exam.opens > now():
            sentences.append(f"It opens at {self.format_time(exam.opens)}.")
        deadline = exam.deadline(self._learner_id)
        if deadline and deadline > now():
            sentences.append(f"It closes at {self.format_time(deadline)}.")
        if deadline is None or deadline > now():
            sentences.append(f"{pluralise(count_left, 'attempt')} left.")
        return " ".join(sentences)

    def _past_attempt(
        self, exam: Exam, attempt: ExamAttempt, number: int, is_numbered: bool
    ) -> Content:
        """Return as much about an attempt as the teacher lets the learners see."""
        label = bold(f"Attempt {number}. ") if is_numbered or exam.max_attempts > 1 else None
        receipt = text(label, _how_it_ended(exam, attempt), announce=True)
        if attempt.set_aside:
            return receipt
        if exam.learners_see == "nothing":
            return [receipt, small("Your teacher will show the marks.")]
        result = result_of(self.examiner, exam, attempt)
        if exam.is_live:
            marks: Content = text(bold(f"{result.score} of {result.total} right."))
        else:
            marks = [receipt, render.score_summary(result)]
        if exam.learners_see != "answers":
            return marks
        if attempt.id == self._reviewed_id:
            return [marks, self._review(exam, attempt)]
        if self._act_to_confirm == "read" and attempt.id == self._id_to_review:
            warning = "Once you have seen them, you cannot start this exam again."
            return [marks, self.confirm_button("Read the answers", "read", warning)]
        # An attempt's id seeds its order of options, so the button gives its number instead.
        return [marks, row(button("Review the answers", "review", f"{exam.id} {number}"))]

    def _review(self, exam: Exam, attempt: ExamAttempt) -> Content:
        shown_ids = self.examiner.open_review(attempt)
        responses = result_of(self.examiner, exam, attempt).responses
        answers = [
            render.reviewed_answer(number, question, chosen)
            for number, (question, chosen) in enumerate(responses, start=1)
            if question.id in shown_ids
        ]
        left_out = None
        if count := len(responses) - len(answers):
            left_out = note(
                f"This leaves out {pluralise(count, 'question')} that your teacher has also set "
                "in another exam. Look again once that exam's answers are shown."
            )
        close = button("Close the review", "close_review", style=QUIET, data_focus=True)
        return [row(close), left_out, stack(answers, gap=16)]


def _how_it_ended(exam: Exam, attempt: ExamAttempt) -> str:
    state = attempt_state(exam, attempt, now())
    if state is AttemptState.SET_ASIDE:
        return "Your teacher has set this attempt aside, so it does not count."
    answers = pluralise(len(attempt.answers), "answer")
    if state is AttemptState.HANDED_IN:
        return f"Handed in with {answers}."
    closing_time = exam.deadline(attempt.learner_id)
    if exam.deadline(attempt.learner_id, attempt.started) == closing_time:
        return f"Time ran out when the exam closed, so it was handed in with {answers}."
    return f"Time ran out, so it was handed in with {answers}."
