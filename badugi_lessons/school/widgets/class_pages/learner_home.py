"""A learner's home page in a class: the live quiz, their exams, and their marks."""

from collections.abc import Sequence
from datetime import datetime

from badugi_lessons._util import pluralise
from badugi_lessons.course import render
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import OPTION_LETTERS, Question
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    note,
    row,
    small,
    stack,
    tag,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP
from badugi_lessons.course.widgets import ExamNavigation
from badugi_lessons.school.classes import Exam, ExamAttempt, Examiner, Learner, result_of

from .class_panel import ClassPanel, format_key

_MAX_PAST_QUIZZES = 3  # The results of this many live quizzes are listed.


class LearnerHome(ExamNavigation, ClassPanel):
    """Shows the exam that a learner is writing, or else the live quiz, or else their exams.

    Nothing that it draws depends on a question's key until the teacher shows marks or answers.
    """

    title = "Your class"

    def __init__(self, examiner: Examiner, learner_id: str, uses_keys: bool = True) -> None:
        """`uses_keys` is False on a hub, where a learner signs in with no learner key."""
        super().__init__(examiner)
        self._learner_id = learner_id
        self._uses_keys = uses_keys
        # These describe the page as it was last drawn, which is the one that a click is made on.
        self._attempt: ExamAttempt | None = None
        self._questions: Sequence[Question] = ()
        self._expires: datetime | None = None  # When the clock alone will next change the page.

    def version(self) -> object:
        expired = self._expires and self._expires <= now()
        return self.school_class.announced_change_count, expired

    def version_changed(self) -> None:
        self._problem = ""  # It was about the page as it used to be.

    def on_begin(self, exam_id: str) -> None:
        self.examiner.start_attempt(self.school_class.get(Exam, exam_id), self._learner_id)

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

    def _attempts_at(self, exam: Exam) -> list[ExamAttempt]:
        return self.school_class.attempts_by(self._learner_id, exam.id)

    def draw(self) -> Content:
        previous_id = self._attempt.id if self._attempt else None
        self._attempt = self.examiner.attempt_in_progress(self._learner_id)
        self._expires = None
        if self._attempt:
            exam = self.school_class.get(Exam, self._attempt.exam_id)
            if self._attempt.id != previous_id:
                self._questions = self.examiner.questions(exam, self._attempt)
                self._act_to_confirm = ""
            self._expires = exam.deadline(self._learner_id, self._attempt.started)
            return self._exam_page(exam, self._attempt)
        if live_quiz := self.examiner.live_quiz:
            return self._live_question(live_quiz)
        exams = self._exams_to_list()
        self._expires = self._next_opening_or_deadline(exams)
        return [self._exam_list(exams), self._learner_key() if self._uses_keys else None]

    # While the learner is writing an exam.

    def _exam_page(self, exam: Exam, attempt: ExamAttempt) -> Content:
        clock = _clock(self._expires) if self._expires else None
        top = row(heading(exam.title), bold(clock), style=f"{SPREAD_OUT};{WRAP}")
        total = len(self._questions)
        if self._act_to_confirm:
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

    def _live_question(self, exam: Exam) -> Content:
        questions = self.examiner.bank(exam).questions
        index = exam.question_index
        question = questions[index]
        attempts = self._attempts_at(exam)
        chosen_id = attempts[0].answers.get(question.id) if attempts else None
        if index not in exam.revealed:
            body = _voting_controls(question, index, chosen_id)
        elif chosen_id:
            body = render.marked_options(question, question.option(chosen_id))
        else:
            answer = f"{question.key.text.rstrip('.')}. {question.explanation}"
            body = note(bold("The answer: "), render.text_with_cards(answer))
        number = bold(f"Question {index + 1} of {len(questions)}")
        top = row(number, badge("Live quiz", "info"), style=SPREAD_OUT)
        return [top, render.question_text(question, focus=True), body]

    # At any other time.

    def _exams_to_list(self) -> list[Exam]:
        """Return the exams that have an opening time, and then the learner's last live quizzes."""
        newest_first = self.school_class.all(Exam)[::-1]
        exams = [exam for exam in newest_first if exam.opens and not exam.is_live]
        quizzes = [exam for exam in newest_first if exam.is_live and self._attempts_at(exam)]
        return exams + quizzes[:_MAX_PAST_QUIZZES]

    def _next_opening_or_deadline(self, exams: list[Exam]) -> datetime | None:
        times = [exam.opens for exam in exams] + [exam.deadline(self._learner_id) for exam in exams]
        return min((time for time in times if time and time > now()), default=None)

    def _exam_list(self, exams: list[Exam]) -> Content:
        if not exams:
            return note(bold("You are in. "), "A live quiz or an exam will appear here by itself.")
        entries = [self._exam_entry(exam, is_first=exam is exams[0]) for exam in exams]
        return stack(entries, style=WRAP)

    def _exam_entry(self, exam: Exam, is_first: bool) -> Content:
        attempts = self._attempts_at(exam)
        past_attempts = [
            self._past_attempt(exam, attempt, number)
            for number, attempt in enumerate(attempts, start=1)
        ]
        return stack(
            row(heading(exam.title), badge("Live quiz" if exam.is_live else "Exam", "info")),
            past_attempts,
            self._next_attempt(exam, attempts_used=len(attempts)),
            gap=6,
            style="" if is_first else TOP_BORDER,
        )

    def _next_attempt(self, exam: Exam, attempts_used: int) -> Content:
        """Return the exam's rules with a button to start it, if any attempts are left."""
        attempts_left = exam.max_attempts - attempts_used
        if attempts_left <= 0:
            return None
        rules = text(self._describe_rules(exam, attempts_left))
        if reason := self.examiner.why_cannot_start(exam, self._learner_id):
            return [rules, bold(reason)]
        label = "Start again" if attempts_used else "Start"
        return [rules, row(button(label, "begin", exam.id, primary=True))]

    def _describe_rules(self, exam: Exam, attempts_left: int) -> str:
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
            sentences.append(f"{pluralise(attempts_left, 'attempt')} left.")
        return " ".join(sentences)

    def _past_attempt(self, exam: Exam, attempt: ExamAttempt, number: int) -> Content:
        """Return as much about an attempt as the teacher lets the learners see."""
        receipt = _receipt(exam, attempt, number)
        if exam.learners_see == "nothing":
            return [receipt, small("Your teacher will show the marks.")]
        result = result_of(self.examiner, exam, attempt)
        if exam.is_live:
            marks: Content = text(bold(f"{result.score} of {result.total} right."))
        else:
            marks = [receipt, render.score_summary(result)]
        # Another exam, whose answers are still secret, may have the same questions.
        withheld = self.examiner.withheld_fingerprints()
        if exam.learners_see == "answers" and withheld.isdisjoint(
            result.bank.fingerprints.values()
        ):
            return [marks, render.answer_review(result)]
        return marks

    def _learner_key(self) -> Content:
        learner = self.school_class.get(Learner, self._learner_id)
        return details(
            "Carry on from another device",
            text(
                "Join there with the class code ",
                bold(self.school_class.details.code),
                ", the name ",
                bold(learner.name),
                " and this key:",
                style=WRAP,
            ),
            text(format_key(learner.key), style="font:700 24px monospace"),
            small("Keep it to yourself. If you lose it, your teacher can give you another."),
        )


def _clock(deadline: datetime) -> Content:
    """Return the time that is left. `python.js` counts it down, and writes it in the same way."""
    seconds = int((deadline - now()).total_seconds())
    hours, minutes = divmod(seconds // 60, 60)
    time_left = f"{hours} h {minutes} min" if hours else f"{minutes}:{seconds % 60:02}"
    return tag("span", f"{time_left} left", data_seconds=seconds, role="timer")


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


def _receipt(exam: Exam, attempt: ExamAttempt, number: int) -> Content:
    """Return a line that says how an attempt ended, and how many answers it had."""
    label = bold(f"Attempt {number}. ") if exam.max_attempts > 1 else None
    deadline = exam.deadline(attempt.learner_id, attempt.started)
    if attempt.finished and attempt.finished != deadline:
        outcome = "Handed in"
    else:
        outcome = "Time ran out, so it was handed in"
    return text(
        label, f"{outcome} with {pluralise(len(attempt.answers), 'answer')}.", announce=True
    )
