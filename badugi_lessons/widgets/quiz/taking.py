"""A quiz, one question at a time, and its result."""

from ... import course, quiz, render
from ..._util import BadugiError, count
from ...controls import QUIET, button
from ...markup import Content, bold, details, heading, meter, note, row, small, stack, text, tint
from ...progress import Progress
from ...quiz import BankLike, Option, Question, attempts, read_mode
from ..personal import Personal, unsaved

_LESSON_QUIZZES = {lesson.bank for lesson in course.LESSONS} - {"final"}


class Quiz(Personal):
    """`bank` is a name or a path. In "exam" mode nothing is marked until the end."""

    def __init__(self, bank: BankLike = "final", mode: str = "practice") -> None:
        self._source, self._mode = bank, read_mode(mode)
        self._exam = self._mode == "exam"
        self._open()
        self.title = f"Quiz: {self.attempt.bank.title}"
        casual = self.attempt.bank.id in _LESSON_QUIZZES or bank == "mock"
        self._formal = self._exam or not casual  # A formal quiz begins with the learner's name.
        # The next pupil at this computer must not be shown the last one's marked exam.
        resumed = self.attempt.answers and not (self._exam and self.attempt.finished)
        self._naming = self._formal and not (resumed and self.attempt.learner)
        self._begun = not self._naming
        self._typed = "" if self._exam else self.attempt.learner

    def _open(self, learner: str | None = None, fresh: bool = False) -> None:
        """Take up the learner's latest attempt, even if it is finished, or else a new one."""
        attempt = quiz.start(self._source, learner, self._mode, fresh)
        if not fresh and not attempt.answers:
            mock = self._source == "mock"
            earlier = attempts(Progress(learner), None if mock else attempt.bank.id)
            same = (a for a in earlier if not mock or a.bank.id.startswith("mock-"))
            last = next((a for a in same if a.mode == self._mode), None)
            attempt = last if last and last.finished else attempt
        self.attempt = attempt
        self._retrying: list[Question] = []
        self._retried: Option | None = None
        self._put_right = False  # Whether a retry has gone to its end.
        self._resumed, self._stopping = bool(attempt.answers), False
        self._move_on()

    def _move_on(self) -> None:
        """Go to the first open question. With none left, a practice attempt is finished."""
        attempt = self.attempt
        open_ = (n for n, q in enumerate(attempt.questions) if q.id not in attempt.answers)
        self._at = next(open_, len(attempt.questions) - 1)
        if not self._exam and len(attempt.answers) == len(attempt.questions):
            attempt.finish()
        self._showing_result = attempt.finished is not None

    @property
    def question(self) -> Question:
        """The question on the page."""
        return self._retrying[0] if self._retrying else self.attempt.questions[self._at]

    def signed_in(self) -> None:
        self._begun = True
        self._open()

    def on_answer(self, position: str) -> None:
        question = self.question
        option = question.options[int(position)]
        if self._retrying:
            self._retried = self._retried or option
            return
        if (
            not (self._formal or self.attempt.answers)
            and self.attempt.learner != Progress().learner
        ):
            # A name was given elsewhere after this quiz was drawn. The answer is that learner's.
            self.attempt = quiz.start(self.attempt.bank, mode=self._mode, fresh=True)
        self._resumed = False
        self.attempt.answer(question.id, option.id)
        if not self._exam and len(self.attempt.answers) == len(self.attempt.questions):
            self.attempt.finish()

    def on_choose(self, where: str) -> None:
        """An exam's switches name their question, as a late click may follow a turn of the page."""
        number, position = map(int, where.split())
        question = self.attempt.questions[number]
        self._resumed = self._stopping = False
        self.attempt.answer(question.id, question.options[position].id)

    def on_next(self, _: str) -> None:
        if self._retrying:
            if self._retried and not self._retried.correct:  # It comes round again.
                self._retrying.append(self.question.shuffled(self._retried.id))
            self._retrying, self._retried = self._retrying[1:], None
            self._put_right = not self._retrying
        elif self._exam:
            self.on_go(str(self._at + 1))
        else:
            self._move_on()

    def on_back(self, _: str) -> None:
        self.on_go(str(self._at - 1))

    def on_go(self, number: str) -> None:
        if self._exam:
            self._at = min(max(int(number), 0), len(self.attempt.questions) - 1)

    def on_finish(self, _: str) -> None:
        self.attempt.refresh()
        self._move_on()
        self.attempt.finish()
        self._showing_result = True

    def on_stop(self, _: str) -> None:
        self._stopping = True

    def on_retry(self, _: str) -> None:
        if self.attempt.result is None:
            raise BadugiError("Finish the quiz first.")
        self._retrying = [question.shuffled("retry") for question in self.attempt.result.missed]

    def on_result(self, _: str) -> None:
        self._retrying, self._retried = [], None

    def on_fresh(self, _: str) -> None:
        self._open(self.attempt.learner if self._formal else None, fresh=True)

    def draw(self) -> Content:
        attempt = self.attempt
        named = not self._naming and attempt.learner
        top = row(
            heading(attempt.bank.title),
            self.who(attempt.learner) if named else None,
            style="justify-content:space-between;overflow-wrap:anywhere",
        )
        if self._naming:
            body = self._welcome()
        elif self._retrying:
            body = self._retry()
        elif attempt.result and (self._showing_result or self._exam):
            body = self._result(attempt.result)
        else:
            body = self._exam_question() if self._exam else self._practice_question()
        return [top, body, unsaved(attempt.problem)]

    def _welcome(self) -> Content:
        bank = self.attempt.bank
        how = (
            "This is an exam: you can change your answers, and nothing is marked until you finish."
            if self._exam
            else "Your first answer to each counts, and each is explained as you go."
        )
        size = f"{count(len(bank.questions), 'question')}. You pass with {bank.pass_mark}. "
        return [
            text(bold(size), how),
            self.name_form("Start", cancel=self._begun),
            small("Answers are saved on this computer. Give the same name later to carry on."),
        ]

    def _counter(self) -> Content:
        attempt = self.attempt
        done, total = len(attempt.answers), len(attempt.questions)
        edited = "The quiz has been edited, so changed questions are asked again. "
        back = f"Welcome back: {count(done, 'answer')} saved."
        return stack(
            row(
                text(bold(f"Question {self._at + 1} of {total}"), announce=True),
                small(edited * attempt.revised, back) if self._resumed else None,
                style="justify-content:space-between",
            ),
            meter(done / total, "Questions answered", "info"),
            gap=4,
        )

    def _practice_question(self) -> Content:
        question, chosen = self.question, self.attempt.answers.get(self.question.id)
        label = "See your result" if self.attempt.finished else "Next question"
        answer = None if chosen is None else question.option(chosen)
        return [self._counter(), render.asked(question, answer, label)]

    def _exam_question(self) -> Content:
        questions, answers, at = self.attempt.questions, self.attempt.answers, self._at
        question, left = questions[at], len(questions) - len(answers)
        numbers = [
            button(
                n + 1,
                "go",
                n,
                repeat=True,
                aria_label=f"Question {n + 1}, {'' if q.id in answers else 'not '}answered",
                aria_current="step" if n == at else None,
                style="width:36px;padding:4px 0;font-size:13px;"
                + (f"background-color:{tint('info', 0.3)};" if q.id in answers else "")
                + ("" if q.id in answers else "border-style:dashed;")
                + (f"box-shadow:0 0 0 2px {tint('info', 1)};font-weight:700" if n == at else ""),
            )
            for n, q in enumerate(questions)
        ]
        chosen = answers.get(question.id)
        return [
            self._counter(),
            render.stem(question, focus=True),
            render.choices(question, "choose", f"{at} ", switch=True, chosen=chosen),
            row(
                button("Back", "back", disabled=at == 0),
                button(
                    "Next",
                    "next",
                    primary=at + 1 < len(questions),
                    disabled=at + 1 == len(questions),
                ),
                button("Finish", "finish", primary=not left, style="margin-left:auto"),
            ),
            row(numbers, gap=5, role="group", aria_label="Go to a question"),
            small(
                f"{count(left, 'question')} still to answer."
                if left
                else "All answered. Once you finish, your answers cannot be changed."
            ),
            self._out_of_time() if left and answers else None,
        ]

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
                style="justify-content:space-between",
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
