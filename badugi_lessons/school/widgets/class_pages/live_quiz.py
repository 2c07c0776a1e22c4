"""The teacher's side of a live quiz, which goes on the projector."""

from dataclasses import replace

from badugi_lessons.course import render
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    link,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import ALIGN_RIGHT, WRAP
from badugi_lessons.school.classes import Exam, Examiner, Learner, new_id, score_of
from badugi_lessons.school.marking import with_balanced_keys
from badugi_lessons.school.widgets.teacher.exporter import QuizChooser

from .class_panel import ClassPanel


class LiveQuiz(ClassPanel, QuizChooser):
    """Starts a live quiz and shows one question at a time, with the votes. It names nobody."""

    title = "Live quiz"
    asks_for_set_number = False

    def __init__(self, examiner: Examiner) -> None:
        ClassPanel.__init__(self, examiner)
        QuizChooser.__init__(self, "who-wins")

    def on_start(self, _: str) -> None:
        bank = self.bank
        if kind := self.generated_kind:
            title = "Mixed questions" if kind == "mock" else bank.title.partition(" (set ")[0]
            bank = self.examiner.generate_bank(kind, title)
        questions = tuple(with_balanced_keys(bank.questions, new_id()))
        self.examiner.start_live_quiz(replace(bank, questions=questions))

    def on_reveal(self, question_index: str) -> None:
        with self.school_class.lock:
            if exam := self.examiner.live_quiz:
                revealed = set(exam.revealed) | {int(question_index)}
                self.school_class.update(exam, revealed=tuple(revealed))

    def on_go(self, question_index: str) -> None:
        if exam := self.examiner.live_quiz:
            self.school_class.update(exam, question_index=int(question_index))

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
                self._class_score(exam),
                small(self.format_time(exam.opens)),
                style=WRAP,
            )
            for exam in reversed(self.school_class.all(Exam))
            if exam.is_live and exam.opens
        ]
        return [
            stack(heading("Results"), results, gap=4) if results else None,
            self.draw_quiz_menu(),
            row(button("Start the live quiz", "start", primary=True)),
            small("A clicker, Page Down or → reveals the answer and moves on. Page Up goes back."),
        ]

    def _class_score(self, exam: Exam) -> Content:
        attempts = self.examiner.attempts_at(exam)
        right = sum(score_of(self.examiner, exam, attempt) for attempt in attempts)
        possible = len(attempts) * len(exam.revealed)
        share = right / possible if possible else 0
        return bold(f"The class got {share:.0%} right.")

    def _running_quiz(self, exam: Exam) -> Content:
        questions = self.examiner.bank(exam).questions
        index = exam.question_index
        is_revealed = index in exam.revealed
        votes = self.examiner.votes(exam, questions[index])
        answered = f"{votes.total():,} of {len(self.school_class.all(Learner)):,} answered"
        details = self.school_class.details
        toolbar = row(
            _navigation(index, is_revealed, is_last=index == len(questions) - 1),
            text(f"Question {index + 1} of {len(questions)}"),
            text(bold(answered), style=f"{ALIGN_RIGHT};font-size:24px", announce=True),
            text("Code ", bold(details.code), style=ALIGN_RIGHT) if details.admitting else None,
            render.full_screen_button(),
            self.confirm_button("End the quiz", "end", "The questions revealed so far are marked."),
            gap=12,
            class_="bl-stage",
        )
        return [toolbar, render.slide(questions[index], is_revealed, votes)]


def _navigation(index: int, is_revealed: bool, is_last: bool) -> Content:
    """Return the buttons that move through the quiz. A clicker's two keys press the first two."""
    back = button("Back", "go", index - 1, disabled=index == 0, keys=render.BACK_KEYS)
    if not is_revealed:
        reveal = button("Reveal the answer", "reveal", index, primary=True, keys=render.NEXT_KEYS)
        return [back, reveal, None if is_last else button("Skip", "skip", index + 1)]
    if is_last:
        return [back, button("Finish", "end", primary=True, keys=render.NEXT_KEYS)]
    return [back, button("Next", "go", index + 1, primary=True, keys=render.NEXT_KEYS)]
