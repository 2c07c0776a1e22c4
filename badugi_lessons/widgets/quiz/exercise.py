"""A lesson's exercise: checked on the spot, with the slip named and another try."""

from ... import render
from ...controls import QUIET, button
from ...markup import LINE, Content, badge, note, row, stack, text
from ...progress import Progress
from ...quiz import BankLike, Option, load_exercises, record, solved
from ..panel import Panel
from ..personal import unsaved


class Exercise(Panel):
    """The questions with these ids from a lesson's exercises or any bank; with no ids, all."""

    def __init__(self, bank: BankLike, *ids: str) -> None:
        self._bank = load_exercises(bank)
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
            record(Progress(), self._bank, question, tried[-1])
            self._latest = number

    def on_again(self, number: str) -> None:
        self._latest = int(number)
        self._tried[self._latest] = []

    def draw(self) -> Content:
        progress = Progress()
        done = solved(progress, self._bank)
        parts = [self._part(n, q.id in done) for n, q in enumerate(self.questions)]
        return [parts, unsaved(progress.problem) if any(self._tried) else None]

    def _part(self, number: int, solved: bool) -> Content:
        question, tried, total = self.questions[number], self._tried[number], len(self.questions)
        done = bool(tried) and tried[-1].correct
        label = badge("Exercise" if total == 1 else f"Exercise {number + 1} of {total}", "info")
        again = button("Clear", "again", number, style=f"{QUIET};margin-left:auto")
        if done:
            body: Content = render.revealed(question, tried[-1])
        else:
            hint = note(render.slip(tried[-1]), " Try again.", tone="bad") if tried else None
            body = text(stack(render.choices(question, "answer", f"{number} ", wrong=tried), hint))
        return stack(
            row(label, badge("✓ Solved", "good") if solved else None, again if done else None),
            render.stem(question, focus=number == self._latest),
            body,
            style=f"border-top:{LINE};padding-top:12px;margin-top:4px" if number else "",
        )
