"""The widget that asks a quiz one question at a time, and then shows its result."""

from badugi_lessons.course import quiz, render
from badugi_lessons.course.quiz import Bank, BankLike, Option, Question
from badugi_lessons.course.render.controls import QUIET, button, upload
from badugi_lessons.course.render.markup import Content, bold, details, heading, row, small, text
from badugi_lessons.course.render.styles import ALIGN_RIGHT, SPREAD_OUT, WRAP
from badugi_lessons.course.widgets.personal import PersonalPanel

from . import quiz_pages as pages
from .exam_navigation import ExamNavigation
from .quiz_choice import QuizChoice


class Quiz(ExamNavigation, PersonalPanel):
    """A quiz. `bank` is a name or a path. In "exam" mode nothing is marked until the end.

    A learner can take a practice quiz as an exam, but not an exam as practice.
    """

    _mode: str
    _started: bool  # Whether the learner is past the welcome page.
    _chose_mode = False  # Whether whoever is on the welcome page has pressed a mode's button.
    _resitting: str | None = None  # The case-folded name under which a fresh attempt was asked for.

    def __init__(self, bank: BankLike = "final", mode: str = "practice") -> None:
        self._choice = QuizChoice(bank, exam_only=quiz.parse_mode(mode) == "exam")
        if isinstance(self._choice.own, Bank):
            self.refuse_withheld(self._choice.own.questions)
        self.title = f"Quiz: {self._choice.own_title}"
        self._set_mode(self._last_mode())

    @property
    def _is_exam(self) -> bool:
        return self._mode == "exam"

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

    def in_a_repeat_attempt(self) -> bool:
        attempt = self.attempt
        is_under_way = self._started and bool(attempt.answer_entries) and not attempt.finished
        return is_under_way and (attempt.number > 1 or self._resitting is not None)

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer:
            self._greet_newcomer()
            return
        self.attempt.refresh()
        is_theirs = self.attempt.learner.casefold() == self.workspace.learner.casefold()
        if not is_theirs and self._must_return_to_exam():
            self._set_mode("exam")
        elif not self.attempt.answer_entries or not is_theirs:
            self._open_attempt()

    def _greet_newcomer(self) -> None:
        """Open the newcomer's own attempt. An exam stays an exam, since practice shows the key."""
        self._resitting = None
        chose_quiz_and_mode = self._signing_in_here and not self._started
        if not chose_quiz_and_mode:
            self._choice.release_mock()
            self._chose_mode = False
        if self._is_exam or (self._choice.is_file and not chose_quiz_and_mode):
            self._set_mode("exam")
        elif chose_quiz_and_mode:
            self._set_mode("exam" if self._must_return_to_exam() else self._mode)
        else:
            self._set_mode(self._last_mode())
        if not self._choice.is_exam_only:
            self._typed_name = self.workspace.learner

    def _must_return_to_exam(self) -> bool:
        """Return whether the learner is part-way through this exam, and has not chosen practice."""
        latest = quiz.latest_attempt(self._choice.bank, self.progress, "exam")
        return latest is not None and not latest.finished and not self._chose_mode

    def _last_mode(self) -> str:
        """Return the mode in which this learner last took the quiz."""
        if self._choice.is_exam_only:
            return "exam"
        previous = quiz.latest_attempt(self._choice.bank, self.progress)
        return previous.mode if previous else "practice"

    def after_sign_in(self) -> None:
        self._chose_mode = False
        if not self._started:
            self._started = True
            self._open_attempt()

    def _set_mode(self, mode: str) -> None:
        self._mode = mode
        self._resitting = None
        self._open_attempt()
        if self._is_exam:
            self._ask_who_is_there()
        else:
            is_known = bool(self.workspace.learner or self.workspace.on_server)
            can_resume = is_known and bool(self.attempt.answer_entries)
            self._started = can_resume or not self._choice.needs_name
            self._typed_name = self.workspace.learner

    def _ask_who_is_there(self) -> None:
        """Ask for a name before an exam, since the last learner may have left the computer."""
        self._started = False
        self._typed_name = ""

    def _open_attempt(self) -> None:
        """Take up the learner's latest attempt, or a new one if they have asked for that."""
        is_resit = self._resitting == self.workspace.learner.casefold()
        self.attempt = attempt = self._choice.attempt(self.progress, self._mode, resit=is_resit)
        self._earlier_exams = self._choice.other_exams(attempt, self.progress)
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
        if self._started:
            self._choice.hold_mock(self.attempt.bank)
        self._chose_mode = not self._started
        self._keep_typed_name_and_set_mode(mode)

    def _keep_typed_name_and_set_mode(self, mode: str) -> None:
        typed_name = self._typed_name
        self._set_mode(mode)
        if typed_name and typed_name != self.workspace.learner:
            self._typed_name = typed_name

    def on_file(self, name: str, content: bytes) -> None:
        self._open_file(quiz.read_bank(content, name))

    def on_bank_encoding(self, encoding: str) -> None:
        assert self._choice.file
        self._open_file(quiz.reread_bank(self._choice.file, encoding))

    def on_to_file(self, _: str) -> None:
        """Go back to the teacher's file that was opened last."""
        assert self._choice.file
        self._open_file(self._choice.file)

    def _open_file(self, bank: Bank) -> None:
        self.refuse_withheld(bank.questions)
        self._choice.open_file(bank)
        self._keep_typed_name_and_set_mode("exam")

    def on_to_course(self, _: str) -> None:
        """Leave the teacher's file for the widget's own quiz."""
        self._choice.is_file = False
        self._keep_typed_name_and_set_mode(self._last_mode())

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
        self._resitting = self.workspace.learner.casefold()
        if self._is_exam and not self.workspace.on_server:
            self._ask_who_is_there()
        self._choice.release_mock()
        self._open_attempt()

    def on_no_fresh(self, _: str) -> None:
        """Go back from the welcome page of a fresh attempt to the result of the last."""
        self._resitting = None
        self._started = True
        self._open_attempt()

    def draw(self) -> Content:
        self.attempt.refresh()
        learner = self.draw_learner_name(ask=False) if self._started else None
        top = row(heading(self.attempt.bank.title), learner, style=f"{SPREAD_OUT};{WRAP}")
        return [top, self._page(), self._other_quizzes()]

    def _page(self) -> Content:
        attempt = self.attempt
        if not self._started:
            return self._welcome_page()
        if self._to_retry:
            return pages.retry_page(self._to_retry, self._retry_answer)
        if attempt.finished and (self._showing_result or self._is_exam):
            return pages.result_page(
                attempt,
                self._earlier_exams,
                self._other_mode_button(),
                was_edited=self._choice.was_edited_since(attempt),
                retry_complete=self._retry_complete,
            )
        counter = pages.question_counter(attempt, self._question_index, greet=self._just_resumed)
        if not self._is_exam:
            mode_button = self._other_mode_button(f"{QUIET};{ALIGN_RIGHT}")
            return [counter, pages.practice_page(attempt, self.question, mode_button)]
        return [
            counter,
            render.exam_page(attempt.questions, attempt.answers, self._question_index),
            pages.unfinished_hand_in(attempt, asked_for=self._offering_unfinished_hand_in),
            pages.earlier_hand_ins(self._earlier_exams),
        ]

    def _welcome_page(self) -> Content:
        choice = self._choice
        page: list[Content] = [
            render.bank_file_notes(choice.file, "bank_encoding") if choice.is_file else None,
            None if choice.is_exam_only else pages.mode_buttons(self._mode),
            pages.introduction(self.attempt.bank, self._mode),
        ]
        if self._resitting is None:
            page.append(self.draw_name_box("Start"))
        else:
            page.append(text(bold("Who is taking it this time? "), "Give your own name."))
            page.append(self.draw_name_box("Start", button("Back to the result", "no_fresh")))
        if self.workspace.on_server:
            return page
        place = self.where_work_is_kept
        about_saving = f"Answers are saved {place}. Give the same name later to carry on."
        if choice.is_file:
            about_saving += " You will need to open the quiz file again first."
        return [page, small(about_saving)]

    def _other_quizzes(self) -> Content:
        """Draw the ways between the widget's own quiz and a teacher's file."""
        choice = self._choice
        if choice.own_is_exam_only or self.workspace.on_server:
            return None
        way_back = None
        if choice.is_file:
            way_back = row(button("Back to the course's quiz", "to_course", style=QUIET))
        elif choice.file:
            label = f"Back to {choice.file.title:.60}"
            way_back = row(button(label, "to_file", style=QUIET), style=WRAP)
        if self._started and (self.in_an_exam() or not choice.needs_name):
            return way_back
        opener = details("Has your teacher given you a quiz file?", upload("Open it", "file"))
        return [way_back, opener]

    def _other_mode_button(self, style: str = "") -> Content:
        if self._choice.is_exam_only:
            return None
        if self._is_exam:
            return button("Practise it", "mode", "practice", style=style)
        return button("Take it as an exam", "mode", "exam", style=style)
