"""The widget that asks a quiz one question at a time, and then shows its result."""

from badugi_lessons._util import pluralise
from badugi_lessons.course import lessons, quiz, render
from badugi_lessons.course.quiz import BankLike, Option, Question
from badugi_lessons.course.render.controls import QUIET, button, upload
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    meter,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import ALIGN_RIGHT, SPREAD_OUT, WRAP
from badugi_lessons.course.widgets.personal import PersonalPanel

from .exam_navigation import ExamNavigation

_LESSON_QUIZZES = {lesson.bank for lesson in lessons.LESSONS} - {"final"}
_MODE_DESCRIPTIONS = {
    "practice": "Your first answer to each counts, and each is explained as you go.",
    "exam": "This is an exam: you can change your answers, and nothing is marked until you finish.",
}


class Quiz(ExamNavigation, PersonalPanel):
    """A quiz. `bank` is a name or a path. In "exam" mode nothing is marked until the end.

    A learner can take a practice quiz as an exam, but not an exam as practice.
    """

    _bank: BankLike  # The quiz being taken. It is "mock", or a Bank that may come from a file.
    _mode: str
    _started: bool  # Whether the learner is past the welcome page.

    def __init__(self, bank: BankLike = "final", mode: str = "practice") -> None:
        self._original_bank: BankLike
        if bank == "mock":
            self._original_bank = "mock"  # Which mock exam that is depends on the learner.
            self._needs_name = False
            self.title = "Quiz: Mock exam"
        else:
            loaded = quiz.load(bank)
            self.refuse_withheld(loaded.questions)
            self._original_bank = loaded
            self._needs_name = loaded.id not in _LESSON_QUIZZES
            self.title = f"Quiz: {loaded.title}"
        self._exam_only = quiz.parse_mode(mode) == "exam"
        self._start_over()

    @property
    def _is_exam(self) -> bool:
        return self._mode == "exam"

    @property
    def _is_from_file(self) -> bool:
        """Whether the learner has opened a quiz file in place of the widget's own quiz."""
        return self._bank is not self._original_bank

    @property
    def question(self) -> Question:
        """The question on the page."""
        if self._to_retry:
            return self._to_retry[0]
        return self.attempt.questions[self._question_index]

    @property
    def question_index(self) -> int:
        return self._question_index

    def in_an_exam(self) -> bool:
        return self._is_exam and self._started and not self.attempt.finished

    def workspace_changed(self, newcomer: bool) -> None:
        if not newcomer:
            self.attempt.refresh()
            is_theirs = self.attempt.learner.casefold() == self.workspace.learner.casefold()
            if not self.attempt.answer_entries or not is_theirs:
                self._open_attempt()
        elif self._signing_in_here and (not self._started or self._is_from_file):
            self._set_mode(self._mode)  # They chose the quiz and the mode, and then gave a name.
        else:
            self._start_over()

    def after_sign_in(self) -> None:
        if not self._started:
            self._started = True
            self._open_attempt()

    def _start_over(self) -> None:
        """Go back to the widget's own quiz, in the mode in which this learner last took it."""
        self._bank = self._original_bank
        if self._exam_only:
            self._set_mode("exam")
        else:
            previous = quiz.latest_attempt(self._bank, self.progress)
            self._set_mode(previous.mode if previous else "practice")

    def _set_mode(self, mode: str) -> None:
        self._mode = mode
        self._open_attempt()
        if self._is_exam:
            # An exam always asks for a name, since the last learner may have left the computer.
            self._started = False
            self._typed_name = ""
        else:
            is_known = bool(self.workspace.learner or self.workspace.on_server)
            self._started = not self._needs_name or (is_known and bool(self.attempt.answer_entries))
            self._typed_name = self.workspace.learner

    def _open_attempt(self, fresh: bool = False) -> None:
        """Take up the learner's latest attempt, even if it is finished, or else a new one."""
        attempt = quiz.start(self._bank, self.workspace.learner, self._mode, fresh)
        if not fresh and not attempt.answer_entries:
            previous = quiz.latest_attempt(self._bank, self.progress, self._mode)
            if previous and previous.finished:
                has_same_questions = previous.bank.fingerprints == attempt.bank.fingerprints
                if has_same_questions or self._bank == "mock":
                    attempt = previous
        self.attempt = attempt
        self._to_retry: list[Question] = []  # The missed questions that are being asked again.
        self._retry_answer: Option | None = None  # The answer given to the first of those.
        self._retry_complete = False
        self._just_resumed = bool(attempt.answer_entries)
        self._offering_unfinished_hand_in = False
        self._go_to_first_unanswered()

    def _go_to_first_unanswered(self) -> None:
        """Show the first question with no answer. With none left, practice shows its result."""
        unanswered = self.attempt.unanswered
        self._question_index = unanswered[0] if unanswered else len(self.attempt.questions) - 1
        if not self._is_exam and not unanswered:
            self.attempt.finish()
        self._showing_result = self.attempt.finished is not None

    def go_to_question(self, index: int) -> None:
        self._question_index = index

    def choose_option(self, question_index: int, option_index: int) -> None:
        question = self.attempt.questions[question_index]
        self._just_resumed = False
        self._offering_unfinished_hand_in = False
        self.attempt.answer(question.id, question.options[option_index].id)

    def on_mode(self, mode: str) -> None:
        typed_name = self._typed_name
        self._set_mode(mode)
        if typed_name and typed_name != self.workspace.learner:
            self._typed_name = typed_name

    def on_file(self, name: str, content: bytes) -> None:
        self._bank = quiz.read_bank(content, name)
        self.on_mode("exam")

    def on_answer(self, position: str) -> None:
        """Answer a question in practice mode or in a retry. An exam uses `choose_option`."""
        option = self.question.options[int(position)]
        if self._to_retry:
            self._retry_answer = self._retry_answer or option
            return
        self._just_resumed = False
        self.attempt.answer(self.question.id, option.id)
        if not self._is_exam and not self.attempt.unanswered:
            self.attempt.finish()

    def on_next(self, value: str) -> None:
        if self._to_retry:
            self._next_retry()
        elif self._is_exam:
            super().on_next(value)
        else:
            self._go_to_first_unanswered()

    def _next_retry(self) -> None:
        question = self._to_retry.pop(0)
        if self._retry_answer and not self._retry_answer.correct:  # It comes round again.
            self._to_retry.append(question.shuffled(self._retry_answer.id))
        self._retry_answer = None
        self._retry_complete = not self._to_retry

    def on_finish(self, _: str) -> None:
        self.attempt.refresh()
        self._go_to_first_unanswered()  # If there is one, `finish` refuses, and the page shows it.
        self.attempt.finish()
        self._showing_result = True

    def on_stop(self, _: str) -> None:
        """Offer a hand-in of an unfinished exam, for a learner who is out of time."""
        self._offering_unfinished_hand_in = True

    def on_retry(self, _: str) -> None:
        assert self.attempt.result
        self._to_retry = [question.shuffled("retry") for question in self.attempt.result.missed]

    def on_result(self, _: str) -> None:
        """Leave a retry, and go back to the result."""
        self._to_retry = []
        self._retry_answer = None

    def on_fresh(self, _: str) -> None:
        self._open_attempt(fresh=True)

    def draw(self) -> Content:
        self.attempt.refresh()
        learner = self.draw_learner_name(ask=False) if self._started else None
        top = row(heading(self.attempt.bank.title), learner, style=f"{SPREAD_OUT};{WRAP}")
        if not self._started:
            return [top, self._welcome_page()]
        if self._to_retry:
            return [top, self._retry_page()]
        result = self.attempt.result
        if result and (self._showing_result or self._is_exam):
            return [top, self._result_page(result)]
        return [top, self._exam_page() if self._is_exam else self._practice_page()]

    def _welcome_page(self) -> Content:
        bank = self.attempt.bank
        page: list[Content] = []
        if not self._exam_only:
            modes = [
                button(mode.title(), "mode", mode, pressed=mode == self._mode)
                for mode in _MODE_DESCRIPTIONS
            ]
            page.append(row(modes, role="group", aria_label="How to take it"))
        size = f"{pluralise(len(bank.questions), 'question')}. You pass with {bank.pass_mark}. "
        page.append(text(bold(size), _MODE_DESCRIPTIONS[self._mode], announce=True))
        page.append(self.draw_name_box("Start"))
        if self.workspace.on_server:
            return page
        about_saving = "Answers are saved on this computer. Give the same name later to carry on."
        if self._is_from_file:
            about_saving += " You will need to open the quiz file again first."
        page.append(small(about_saving))
        if not self._exam_only:
            page.append(
                details("Has your teacher given you a quiz file?", upload("Open it", "file"))
            )
        return page

    def _other_mode_button(self, style: str = "") -> Content:
        if self._exam_only:
            return None
        if self._is_exam:
            return button("Practise it", "mode", "practice", style=style)
        return button("Take it as an exam", "mode", "exam", style=style)

    def _question_counter(self) -> Content:
        answered = len(self.attempt.answers)
        total = len(self.attempt.questions)
        greeting = f"Welcome back: {pluralise(answered, 'answer')} saved."
        if self.attempt.bank_was_edited:
            greeting = f"The quiz has been edited, so changed questions are asked again. {greeting}"
        return stack(
            row(
                text(bold(f"Question {self._question_index + 1} of {total}"), announce=True),
                small(greeting) if self._just_resumed else None,
                style=SPREAD_OUT,
            ),
            meter(answered / total, "Questions answered", "info"),
            gap=4,
        )

    def _practice_page(self) -> Content:
        question = self.question
        chosen_id = self.attempt.answers.get(question.id)
        chosen = None if chosen_id is None else question.option(chosen_id)
        next_label = "See your result" if self.attempt.finished else "Next question"
        return [
            self._question_counter(),
            render.practice_question(question, chosen, next_label),
            None if chosen else row(self._other_mode_button(f"{QUIET};{ALIGN_RIGHT}")),
        ]

    def _exam_page(self) -> Content:
        questions = self.attempt.questions
        answers = self.attempt.answers
        can_hand_in_unfinished = self.workspace.learner and 0 < len(answers) < len(questions)
        return [
            self._question_counter(),
            render.exam_page(questions, answers, self._question_index),
            self._unfinished_hand_in() if can_hand_in_unfinished else None,
        ]

    def _unfinished_hand_in(self) -> Content:
        if not self._offering_unfinished_hand_in:
            return row(button("Out of time?", "stop", style=QUIET))
        return row(
            render.hand_in_link(self.attempt, "Download your answers so far"),
            small("Your teacher will see that it is unfinished. You can still carry on."),
        )

    def _retry_page(self) -> Content:
        remaining = bold(f"Another try: {len(self._to_retry)} to go. ")
        return [
            row(
                text(remaining, "Your score does not change."),
                button("Back to the result", "result", style=QUIET),
                style=SPREAD_OUT,
            ),
            render.practice_question(self.question, self._retry_answer, "Next"),
        ]

    def _result_page(self, result: quiz.Result) -> Content:
        missed_count = len(result.missed)
        has_name = bool(self.attempt.learner)
        return [
            render.score_summary(result),
            _retry_complete_note(missed_count) if self._retry_complete else None,
            self._exam_hand_ins() if has_name and self._is_exam else None,
            render.topics_to_revisit(result),
            row(
                button(f"Retry the {missed_count} missed", "retry") if missed_count else None,
                button("Fresh attempt", "fresh", primary=self._retry_complete),
                self._other_mode_button(),
            ),
            render.answer_review(result),
            self._practice_hand_in() if has_name and not self._is_exam else None,
        ]

    def _practice_hand_in(self) -> Content:
        return details(
            "Hand in to a teacher",
            row(render.hand_in_link(self.attempt, "Download your hand-in")),
            small("Only needed if a teacher has asked for it."),
        )

    def _exam_hand_ins(self) -> Content:
        """Offer a file for every attempt at the exam, since it is usually the first that counts."""
        attempts = [*self.attempt.earlier_exams(), self.attempt]
        if len(attempts) == 1:
            link = render.hand_in_link(self.attempt, "Download your hand-in")
            return row(link, small("Give this file to your teacher."))
        links = [
            render.hand_in_link(attempt, f"Download attempt {number}")
            for number, attempt in enumerate(attempts, start=1)
        ]
        return [row(links), small("Give your teacher each of these files.")]


def _retry_complete_note(missed_count: int) -> Content:
    missed = "it" if missed_count == 1 else f"all {missed_count}"
    praise = bold(f"You have now put {missed} right. ")
    return note(praise, "For a new score, choose Fresh attempt.", tone="good")
