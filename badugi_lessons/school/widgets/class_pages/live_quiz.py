"""The teacher's side of a live quiz, which goes on the projector."""

from collections.abc import Callable
from dataclasses import replace

from badugi_lessons.course import render
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    link,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import ALIGN_RIGHT, WRAP
from badugi_lessons.school.classes import Exam, Examiner, NeedsConfirming, new_id, score_of
from badugi_lessons.school.marking import with_balanced_keys
from badugi_lessons.school.widgets.teacher.exporter import QuizChooser

from .class_panel import ClassPanel
from .invitation import short_address

_MAX_SCORED_QUIZZES = 3  # Earlier quizzes are listed without the class's score.


class LiveQuiz(ClassPanel, QuizChooser):
    """Starts a live quiz and shows one question at a time, with the votes. It names nobody."""

    title = "Live quiz"
    asks_for_set_number = False

    def __init__(self, examiner: Examiner, address: Callable[[], str] | None = None) -> None:
        """`address` returns where learners join, which can change with the network."""
        ClassPanel.__init__(self, examiner)
        QuizChooser.__init__(self, "who-wins")
        self._address = address
        self._warning = ""  # Why the teacher is being asked whether to start.

    def version(self) -> object:
        live_quiz = self.examiner.live_quiz
        if live_quiz is None:
            quizzes = self._past_quizzes()
            scored = quizzes[:_MAX_SCORED_QUIZZES]
            return quizzes, [self.examiner.attempts_at(exam) for exam in scored], self.clock_tick()
        return (
            self.school_class.announced_change_count,
            self.examiner.attempts_at(live_quiz),
            len(self.school_class.joined_learners()),
            self._address() if self._address else None,
            self.clock_tick(),
        )

    def bank_changed(self) -> None:
        self._act_to_confirm = ""

    def on_start(self, _: str) -> None:
        try:
            self._start(allow_seen_keys=False)
        except NeedsConfirming as reason:
            self._warning = f"{reason} Their marks in this quiz will not show what they know."
            self._act_to_confirm = "start_anyway"

    def on_start_anyway(self, _: str) -> None:
        self._act_to_confirm = ""
        self._start(allow_seen_keys=True)

    def _start(self, allow_seen_keys: bool) -> None:
        bank = self.bank
        if kind := self.generated_kind:
            title = "Mixed questions" if kind == "mock" else bank.title.partition(" (set ")[0]
            bank = self.examiner.generate_bank(kind, title)
        questions = tuple(with_balanced_keys(bank.questions, new_id()))
        self.examiner.start_live_quiz(replace(bank, questions=questions), allow_seen_keys)

    def on_reveal(self, question_index: str) -> None:
        self.examiner.reveal(int(question_index))

    def on_go(self, question_index: str) -> None:
        self.examiner.go_to_live_question(int(question_index))

    def on_skip(self, question_index: str) -> None:
        # "Skip" has an act of its own so that the keyboard's focus stays on "Reveal" and "Next".
        self.on_go(question_index)

    def on_end(self, _: str) -> None:
        self._act_to_confirm = ""
        if exam := self.examiner.live_quiz:
            self.examiner.end_live_quiz(exam)

    def draw(self) -> Content:
        if exam := self.examiner.live_quiz:
            return self._running_quiz(exam)
        results = [
            row(
                link(exam.title, f"exam-{exam.id}.html"),
                self._class_score(exam) if place < _MAX_SCORED_QUIZZES else None,
                small(self.format_time(exam.opens)),
                style=WRAP,
            )
            for place, exam in enumerate(self._past_quizzes())
            if exam.opens
        ]
        return [
            stack(heading("Results"), results, gap=4) if results else None,
            self.draw_quiz_menu(),
            self._start_button(),
            small("A clicker, Page Down or → reveals the answer and moves on. Page Up goes back."),
        ]

    def _past_quizzes(self) -> list[Exam]:
        return [exam for exam in reversed(self.school_class.all(Exam)) if exam.is_live]

    def _start_button(self) -> Content:
        if self._act_to_confirm == "start_anyway":
            label = "Start it anyway"
            return self.confirm_button(label, "start_anyway", self._warning, can_undo=True)
        return row(button("Start the live quiz", "start", primary=True))

    def _class_score(self, exam: Exam) -> Content:
        attempts = [one for one in self.examiner.attempts_at(exam) if not one.set_aside]
        right = sum(score_of(self.examiner, exam, attempt) for attempt in attempts)
        possible = len(attempts) * len(exam.revealed)
        share = right / possible if possible else 0
        return bold(f"The class got {share:.0%} right.")

    def _running_quiz(self, exam: Exam) -> Content:
        questions = self.examiner.bank(exam).questions
        index = exam.question_index
        is_revealed = index in exam.revealed
        votes = self.examiner.votes(exam, questions[index])
        learner_count = len(self.school_class.joined_learners())
        answered = f"{votes.total():,} of {learner_count:,} answered"
        keeper = self.examiner.keys.exam_keeping([questions[index]])
        can_reveal = not is_revealed and keeper is None
        toolbar = row(
            _navigation(index, can_reveal, is_last=index == len(questions) - 1),
            text(f"Question {index + 1} of {len(questions)}"),
            text(bold(answered), style=f"{ALIGN_RIGHT};font-size:24px", announce=True),
            self._how_to_join(),
            render.full_screen_button(),
            self.confirm_button("End the quiz", "end", "The questions revealed so far are marked."),
            gap=12,
            class_="bl-stage",
        )
        if keeper:
            reason = f"It is also in the exam “{keeper.title}”, whose answers are still secret."
            return [toolbar, note(bold("This question is left out. "), reason, tone="warn")]
        return [toolbar, render.slide(questions[index], is_revealed, votes)]

    def _how_to_join(self) -> Content:
        """Return the address and the class code, unless the class is taking nobody new."""
        if not self.school_class.details.admitting:
            return None
        code = bold(self.school_class.details.code)
        if self._address is None:
            return text("Code ", code, style=ALIGN_RIGHT)
        address = bold(short_address(self._address()))
        return text("Join at ", address, " with the code ", code, style=WRAP)


def _navigation(index: int, can_reveal: bool, is_last: bool) -> Content:
    """Return the buttons that move through the quiz. A clicker's two keys press the first two."""
    back = button("Back", "go", index - 1, disabled=index == 0, keys=render.BACK_KEYS)
    if can_reveal:
        reveal = button("Reveal the answer", "reveal", index, primary=True, keys=render.NEXT_KEYS)
        return [back, reveal, None if is_last else button("Skip", "skip", index + 1)]
    if is_last:
        return [back, button("Finish", "end", primary=True, keys=render.NEXT_KEYS)]
    return [back, button("Next", "go", index + 1, primary=True, keys=render.NEXT_KEYS)]
