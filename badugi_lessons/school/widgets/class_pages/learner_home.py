"""A learner's home page in a class: the live quiz, their exams, and their marks."""

from collections.abc import Sequence
from datetime import datetime

from badugi_lessons._util import pluralise
from badugi_lessons.course import render
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import OPTION_LETTERS, Question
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
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP
from badugi_lessons.course.widgets import ExamNavigation
from badugi_lessons.school.classes import TEAM_NAMES, Exam, ExamAttempt, Examiner, Learner

from .class_panel import countdown, other_device_help, spot_picture
from .learner_exams import LearnerExams


class LearnerHome(ExamNavigation, LearnerExams):
    """Shows the exam that a learner is writing, or else their exams and any live quiz.

    Nothing that it draws depends on a question's key until the teacher shows marks or answers.
    """

    title = "Your class"

    def __init__(self, examiner: Examiner, learner_id: str, uses_keys: bool = True) -> None:
        """`uses_keys` is False on a hub, where a learner signs in with no learner key."""
        super().__init__(examiner, learner_id)
        self._wants_marks = False  # Whether to list past exams even under a live quiz.
        self._uses_keys = uses_keys
        # These describe the page as it was last drawn, which is the one that a click is made on.
        self._attempt: ExamAttempt | None = None
        self._questions: Sequence[Question] = ()
        self._expires: datetime | None = None  # When the clock alone will next change the page.
        self._drawn_concerns: object = None
        self._checked_at: object = None  # The class's counts when `version` last looked.
        self._news_count = 0

    def version(self) -> object:
        """Return a value that changes only when something that concerns this learner does."""
        counts = self.school_class.announced_change_count, self.examiner.papers.correction_count
        if counts != self._checked_at:
            self._checked_at = counts
            if self._concerns() != self._drawn_concerns:
                self._news_count += 1
        return self._news_count, self._expires and self._expires <= now()

    def _concerns(self) -> object:
        """Return all that the page depends on that someone else can change."""
        learner = self.school_class.find(Learner, self._learner_id)
        sign_in = learner and (learner.name, learner.key)
        if attempt := self.examiner.attempt_in_progress(self._learner_id):
            exam = self.school_class.find(Exam, attempt.exam_id)
            deadline = exam and exam.deadline(self._learner_id, attempt.started)
            return sign_in, attempt.id, exam and exam.title, deadline
        live_quiz = self.examiner.live_quiz
        shows_keys = live_quiz or self._reviewed_id
        withheld = self.examiner.withheld_fingerprints(self._learner_id) if shows_keys else None
        return sign_in, live_quiz, withheld, self.exam_concerns()

    def next_change(self) -> datetime | None:
        return self._expires

    def version_changed(self) -> None:
        self._problem = ""  # It was about the page as it used to be.

    def on_marks(self, yes_or_no: str) -> None:
        self._wants_marks = yes_or_no == "yes"

    def on_vote(self, indexes: str) -> None:
        question_index, option_index = map(int, indexes.split())
        self.examiner.vote(self._learner_id, question_index, option_index)

    @property
    def question_index(self) -> int:
        return self._attempt.question_index if self._attempt else 0

    def go_to_question(self, index: int) -> None:
        self._update_attempt(index, new_answers={})

    def choose_option(self, question_index: int, option_index: int) -> None:
        question = self._questions[question_index]
        self._update_attempt(question_index, {question.id: question.options[option_index].id})

    def on_finish(self, _: str) -> None:
        self._act_to_confirm = "hand_in"

    def on_hand_in(self, _: str) -> None:
        self._update_attempt(self.question_index, new_answers={}, finish=True)

    def _update_attempt(
        self, question_index: int, new_answers: dict[str, str], finish: bool = False
    ) -> None:
        assert self._attempt, "An exam's controls are drawn only during an attempt."
        self._act_to_confirm = ""
        self.examiner.update_attempt(self._attempt, question_index, new_answers, finish=finish)

    def draw(self) -> Content:
        self._drawn_concerns = self._concerns()
        key = other_device_help(self.school_class, self._learner_id) if self._uses_keys else None
        return [self._main_part(), key]

    def _main_part(self) -> Content:
        previous_id = self._attempt.id if self._attempt else None
        self._attempt = self.examiner.attempt_in_progress(self._learner_id)
        if self._attempt:
            exam = self.school_class.get(Exam, self._attempt.exam_id)
            if self._attempt.id != previous_id:
                self._questions = self.examiner.questions(exam, self._attempt)
                self._act_to_confirm = ""
            self._expires = exam.deadline(self._learner_id, self._attempt.started)
            return self._exam_page(exam, self._attempt)
        coming, past = self.exams_to_list()
        self._expires = self.next_opening_or_deadline(coming)
        if live_quiz := self.examiner.live_quiz:
            return self._with_live_quiz(live_quiz, coming, past)
        self._wants_marks = False
        if not coming and not past:
            return note(bold("You are in. "), "A live quiz or an exam will appear here by itself.")
        return self.draw_exams(coming, past)

    # While the learner is writing an exam.

    def _exam_page(self, exam: Exam, attempt: ExamAttempt) -> Content:
        clock = countdown((self._expires - now()).total_seconds()) if self._expires else None
        top = row(heading(exam.title), bold(clock), style=f"{SPREAD_OUT};{WRAP}")
        total = len(self._questions)
        if self._act_to_confirm == "hand_in":
            warning = "All are answered."
            if blank_count := total - len(attempt.answers):
                warning = f"{pluralise(blank_count, 'question')} will be left blank."
            return [top, self.confirm_button("Hand it in", "hand_in", warning)]
        return [
            top,
            text(bold(f"Question {attempt.question_index + 1} of {total}"), announce=True),
            render.exam_page(self._questions, attempt.answers, attempt.question_index),
            small("An answer is saved once it turns blue."),
        ]

    # While a live quiz is running.

    def _with_live_quiz(self, live_quiz: Exam, coming: list[Exam], past: list[Exam]) -> Content:
        """Return the live question under any exam that is open, and over a way to the rest."""
        open_now = [exam for exam in coming if exam.opens and exam.opens <= now()]
        later = [exam for exam in coming if exam not in open_now]
        rest: Content = None
        if self._wants_marks:
            hide = button("Hide your other exams", "marks", "no", style=QUIET)
            rest = [row(hide, style=TOP_BORDER), self.draw_exams(later, past)]
        elif later or past:
            rest = row(button("Your other exams and marks", "marks", "yes", style=QUIET))
        return [
            self.draw_exams(open_now, []) if open_now else None,
            stack(self._live_question(live_quiz), style=TOP_BORDER if open_now else ""),
            rest,
        ]

    def _live_question(self, exam: Exam) -> Content:
        team = exam.teams.get(self._learner_id)
        team_badge = None if team is None else badge(f"Your team: {TEAM_NAMES[team]}")
        if exam.is_waiting:
            welcome = note(
                bold("You are in the waiting room. "), f"“{exam.title}” will begin here."
            )
            return [row(badge("Live quiz", "info"), team_badge), welcome]
        questions = self.examiner.bank(exam).questions
        index = exam.question_index
        question = questions[index]
        number = bold(f"Question {index + 1} of {len(questions)}")
        top = row(number, team_badge or badge("Live quiz", "info"), style=SPREAD_OUT)
        if question.is_among(self.examiner.withheld_fingerprints(self._learner_id)):
            return [top, note("This question is left out. Wait for the next one.")]
        if index in exam.revealed:  # They may have joined since the class was shown the key.
            self.examiner.keys.record_showing(exam, [question], [self._learner_id])
        attempt = self.examiner.live_attempt(exam, self._learner_id)
        chosen_id = attempt.answers.get(question.id) if attempt else None
        if index not in exam.revealed:
            body = _voting_controls(question, index, chosen_id)
        elif chosen_id:
            body = render.marked_options(question, question.option(chosen_id))
        else:
            answer = f"{question.key.text.rstrip('.')}. {question.explanation}"
            body = note(bold("The answer: "), render.text_with_cards(answer))
        return [top, render.question_text(question, focus=True), body, spot_picture(exam, question)]


def _voting_controls(question: Question, question_index: int, chosen_id: str | None) -> Content:
    status = "Choose one."
    if chosen_id:
        letter = OPTION_LETTERS[question.options.index(question.option(chosen_id))]
        status = f"Your answer, {letter}, is in. You can change it until the answer is shown."
    return [
        render.option_buttons(
            question, "vote", f"{question_index} ", changeable=True, chosen=chosen_id
        ),
        text(status, announce=True),
    ]
