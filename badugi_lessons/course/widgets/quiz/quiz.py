"""A quiz, one question at a time, and its result."""

from badugi_lessons._util import count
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
from badugi_lessons.course.render.styles import APART, RIGHT, WRAP
from badugi_lessons.course.widgets.personal import Personal

from .exam_navigation import ExamNavigation

_LESSON_QUIZZES = {lesson.bank for lesson in lessons.LESSONS} - {"final"}
_HOW = {
    "practice": "Your first answer to each counts, and each is explained as you go.",
    "exam": "This is an exam: you can change your answers, and nothing is marked until you finish.",
}


class Quiz(ExamNavigation, Personal):
    """`bank` is a name or a path. In "exam" mode nothing is marked until the end.

    A learner can take a practice quiz as an exam, but not an exam as practice.
    """

    _source: BankLike
    _begun: bool
    _mode: str

    def __init__(self, bank: BankLike = "final", mode: str = "practice") -> None:
        self._set = given = "mock" if bank == "mock" else quiz.load(bank)
        self.refuse_withheld(() if isinstance(given, str) else given.questions)
        self._exam_only = quiz.read_mode(mode) == "exam"
        self._casual = isinstance(given, str) or given.id in _LESSON_QUIZZES  # It needs no name.
        self.title = f"Quiz: {'Mock exam' if isinstance(given, str) else given.title}"
        self.workspace_changed(newcomer=True)

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer and self._named_here and (not self._begun or self._source is not self._set):
            self._take_as(self._mode)  # They chose the quiz and the mode, and then gave a name.
            return
        if newcomer:
            self._source = self._set
            last = quiz.latest(self._source, self.progress)
            self._take_as("exam" if self._exam_only else last.mode if last else "practice")
            return
        self.attempt.refresh()
        if (
            not self.attempt.steps
            or self.attempt.learner.casefold() != self.workspace.learner.casefold()
        ):
            self._open()

    def _take_as(self, mode: str) -> None:
        """An exam always begins with a name: whoever is here may not be the one who left."""
        self._mode, self._exam = mode, mode == "exam"
        self._open()
        resumed = bool(self.attempt.steps and (self.workspace.learner or self.workspace.hosted))
        self._begun = not self._exam and (self._casual or resumed)
        self._typed = "" if self._exam else self.workspace.learner

    def on_mode(self, mode: str) -> None:
        typed = self._typed if self._typed != self.workspace.learner else ""
        self._take_as(mode)
        self._typed = typed or self._typed

    def on_file(self, name: str, content: bytes) -> None:
        self._source = quiz.read_bank(content, name)
        self.on_mode("exam")

    def signed_in(self) -> None:
        if not self._begun:
            self._begun = True
            self._open()

    def in_an_exam(self) -> bool:
        return self._exam and self._begun and not self.attempt.finished

    def _open(self, fresh: bool = False) -> None:
        """Take up the learner's latest attempt, even if it is finished, or else a new one."""
        attempt = quiz.start(self._source, self.workspace.learner, self._mode, fresh)
        last = (
            None if fresh or attempt.steps else quiz.latest(self._source, self.progress, self._mode)
        )
        if last and last.finished:
            same = self._source == "mock" or last.bank.fingerprints == attempt.bank.fingerprints
            attempt = last if same else attempt
        self.attempt = attempt
        self._retrying: list[Question] = []
        self._retried: Option | None = None
        self._put_right = False  # Whether a retry has gone to its end.
        self._resumed, self._stopping = bool(attempt.steps), False
        self._move_on()

    def _move_on(self) -> None:
        """Go to the first open question. With none left, a practice attempt is finished."""
        attempt = self.attempt
        open_ = (n for n, q in enumerate(attempt.questions) if q.id not in attempt.steps)
        self._at = next(open_, len(attempt.questions) - 1)
        if not self._exam and len(attempt.answers) == len(attempt.questions):
            attempt.finish()
        self._showing_result = attempt.finished is not None

    @property
    def question(self) -> Question:
        """The question on the page."""
        return self._retrying[0] if self._retrying else self.attempt.questions[self._at]

    def on_answer(self, position: str) -> None:
        question = self.question
        option = question.options[int(position)]
        if self._retrying:
            self._retried = self._retried or option
            return
        self._resumed = False
        self.attempt.answer(question.id, option.id)
        if not self._exam and len(self.attempt.answers) == len(self.attempt.questions):
            self.attempt.finish()

    @property
    def question_index(self) -> int:
        return self._at

    def go_to_question(self, index: int) -> None:
        self._at = index

    def choose_option(self, question_index: int, option_index: int) -> None:
        question = self.attempt.questions[question_index]
        self._resumed = self._stopping = False
        self.attempt.answer(question.id, question.options[option_index].id)

    def on_next(self, _: str) -> None:
        if self._retrying:
            if self._retried and not self._retried.correct:  # It comes round again.
                self._retrying.append(self.question.shuffled(self._retried.id))
            self._retrying, self._retried = self._retrying[1:], None
            self._put_right = not self._retrying
        elif self._exam:
            super().on_next(_)
        else:
            self._move_on()

    def on_finish(self, _: str) -> None:
        self.attempt.refresh()
        self._move_on()
        self.attempt.finish()
        self._showing_result = True

    def on_stop(self, _: str) -> None:
        self._stopping = True

    def on_retry(self, _: str) -> None:
        assert self.attempt.result
        self._retrying = [question.shuffled("retry") for question in self.attempt.result.missed]

    def on_result(self, _: str) -> None:
        self._retrying, self._retried = [], None

    def on_fresh(self, _: str) -> None:
        self._open(fresh=True)

    def draw(self) -> Content:
        attempt = self.attempt
        attempt.refresh()
        who = self.who(ask=False) if self._begun else None
        top = row(heading(attempt.bank.title), who, style=f"{APART};{WRAP}")
        if not self._begun:
            return [top, self._welcome()]
        if self._retrying:
            return [top, self._retry()]
        if attempt.result and (self._showing_result or self._exam):
            return [top, self._result(attempt.result)]
        return [top, self._exam_question() if self._exam else self._practice_question()]

    def _welcome(self) -> Content:
        bank = self.attempt.bank
        size = f"{count(len(bank.questions), 'question')}. You pass with {bank.pass_mark}. "
        modes = [button(m.title(), "mode", m, pressed=m == self._mode) for m in _HOW]
        again = " You will need to open the quiz file again first." * (
            self._source is not self._set
        )
        saved = small(
            "Answers are saved on this computer. Give the same name later to carry on.", again
        )
        file = details("Has your teacher given you a quiz file?", upload("Open it", "file"))
        return [
            None if self._exam_only else row(modes, role="group", aria_label="How to take it"),
            text(bold(size), _HOW[self._mode], announce=True),
            self.name_box("Start"),
            None if self.workspace.hosted else [saved, None if self._exam_only else file],
        ]

    def _other_mode(self, style: str = "") -> Content:
        label, mode = ("Practise it", "practice") if self._exam else ("Take it as an exam", "exam")
        return None if self._exam_only else button(label, "mode", mode, style=style)

    def _counter(self) -> Content:
        attempt = self.attempt
        done, total = len(attempt.answers), len(attempt.questions)
        edited = "The quiz has been edited, so changed questions are asked again. "
        back = f"Welcome back: {count(done, 'answer')} saved."
        return stack(
            row(
                text(bold(f"Question {self._at + 1} of {total}"), announce=True),
                small(edited if attempt.revised else "", back) if self._resumed else None,
                style=APART,
            ),
            meter(done / total, "Questions answered", "info"),
            gap=4,
        )

    def _practice_question(self) -> Content:
        question, chosen = self.question, self.attempt.answers.get(self.question.id)
        label = "See your result" if self.attempt.finished else "Next question"
        answer = None if chosen is None else question.option(chosen)
        exam = None if answer else row(self._other_mode(f"{QUIET};{RIGHT}"))
        return [self._counter(), render.asked(question, answer, label), exam]

    def _exam_question(self) -> Content:
        questions, answers = self.attempt.questions, self.attempt.answers
        midway = self.workspace.learner and 0 < len(answers) < len(questions)
        page = render.exam_page(questions, answers, self._at)
        return [self._counter(), page, self._out_of_time() if midway else None]

    def _out_of_time(self) -> Content:
        if not self._stopping:
            return row(button("Out of time?", "stop", style=QUIET))
        about = small("Your teacher will see that it is unfinished. You can still carry on.")
        return row(render.hand_in(self.attempt, "Download your answers so far"), about)

    def _retry(self) -> Content:
        left = bold(f"Another try: {len(self._retrying)} to go. ")
        return [
            row(
                text(left, "Your score does not change."),
                button("Back to the result", "result", style=QUIET),
                style=APART,
            ),
            render.asked(self.question, self._retried, "Next"),
        ]

    def _result(self, result: quiz.Result) -> Content:
        missed, named = len(result.missed), bool(self.attempt.learner)
        done = f"You have now put {'it' if missed == 1 else f'all {missed}'} right. "
        return [
            render.score(result),
            note(bold(done), "For a new score, choose Fresh attempt.", tone="good")
            if self._put_right
            else None,
            self._exam_hand_ins() if named and self._exam else None,
            render.to_revisit(result),
            row(
                button(f"Retry the {missed} missed", "retry") if missed else None,
                button("Fresh attempt", "fresh", primary=self._put_right),
                self._other_mode(),
            ),
            render.every_answer(result),
            details(
                "Hand in to a teacher",
                row(render.hand_in(self.attempt, "Download your hand-in")),
                small("Only needed if a teacher has asked for it."),
            )
            if named and not self._exam
            else None,
        ]

    def _exam_hand_ins(self) -> Content:
        """The first attempt usually counts, so a resit offers every attempt alike."""
        sat = [*self.attempt.earlier_exams(), self.attempt]
        if len(sat) == 1:
            link = render.hand_in(self.attempt, "Download your hand-in")
            return row(link, small("Give this file to your teacher."))
        links = [render.hand_in(one, f"Download attempt {n}") for n, one in enumerate(sat, 1)]
        return [row(links), small("Give your teacher each of these files.")]
