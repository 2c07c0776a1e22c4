"""A lesson's exercise: checked on the spot, with the slip named and another try."""

from ..quiz import Option, Progress, exercises
from ..quiz.loading import BankLike
from ..render import quiz as pictures
from ..render.controls import QUIET, button
from ..render.markup import LINE, Content, badge, note, row, stack, text
from .named import unsaved
from .panel import Panel


class Exercise(Panel):
    """The questions with these ids from a lesson's exercises or any bank; with no ids, all."""

    def __init__(self, bank: BankLike, *ids: str) -> None:
        self._bank = exercises.load_exercises(bank)
        asked = [self._bank.question(one) for one in ids] or self._bank.questions
        self.questions = [question.shuffled(self._bank.id) for question in asked]
        self.title = "Exercise" if len(asked) == 1 else "Exercises"
        self._tried: list[list[Option]] = [[] for _ in asked]
        self._latest: int | None = None  # The question that has the keyboard.

    def on_answer(self, where: str) -> None:
        number, position = map(int, where.split())
        question, tried = self.questions[number], self._tried[number]
        if not any(option.correct for option in tried):
            tried.append(question.options[position])
            exercises.record(Progress(), self._bank, question, tried[-1])
            self._latest = number

    def on_again(self, number: str) -> None:
        self._latest = int(number)
        self._tried[self._latest] = []

    def draw(self) -> Content:
        progress = Progress()
        solved = exercises.solved(progress, self._bank)
        parts = [self._part(n, q.id in solved) for n, q in enumerate(self.questions)]
        return [parts, unsaved(progress.problem) if any(self._tried) else None]

    def _part(self, number: int, solved: bool) -> Content:
        question, tried, total = self.questions[number], self._tried[number], len(self.questions)
        done = bool(tried) and tried[-1].correct
        label = badge("Exercise" if total == 1 else f"Exercise {number + 1} of {total}", "info")
        again = button("Clear", "again", number, style=f"{QUIET};margin-left:auto")
        if done:
            body: Content = pictures.revealed(question, tried[-1])
        else:
            hint = note(pictures.slip(tried[-1]), " Try again.", tone="bad") if tried else None
            body = text(
                stack(pictures.choices(question, "answer", f"{number} ", wrong=tried), hint)
            )
        return stack(
            row(label, badge("✓ Solved", "good") if solved else None, again if done else None),
            pictures.stem(question, focus=number == self._latest),
            body,
            style=f"border-top:{LINE};padding-top:12px;margin-top:4px" if number else "",
        )
