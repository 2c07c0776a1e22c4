"""A lesson's exercise: checked on the spot, with the slip named and another try."""

from ... import quiz, render
from ...controls import QUIET, button
from ...markup import RIGHT, RULED, Content, badge, note, row, stack, text
from ...quiz import BankLike, Memory, Option
from ..personal import Personal


class Exercise(Personal):
    """The questions with these ids from a lesson's exercises or any bank; with no ids, all."""

    def __init__(self, bank: BankLike, *ids: str) -> None:
        self._bank = quiz.load_exercises(bank)
        asked = [self._bank.question(one) for one in ids] or self._bank.questions
        self.questions = [question.shuffled(self._bank.id) for question in asked]
        self.title = "Exercise" if len(asked) == 1 else "Exercises"
        self.desk_changed(newcomer=True)

    def desk_changed(self, newcomer: bool) -> None:
        if newcomer:
            self._tried: list[list[Option]] = [[] for _ in self.questions]
            self._latest: int | None = None  # The question that has the keyboard.
            self.warns = False  # Until it is used, or a page would have five warnings.

    def on_answer(self, where: str) -> None:
        number, position = map(int, where.split())
        question, tried = self.questions[number], self._tried[number]
        tried.append(question.options[position])
        about = {"bank": self._bank.id, "id": question.id, "correct": tried[-1].correct}
        self.progress.log(quiz.EXERCISE, about)
        self._latest, self.warns = number, True

    def on_again(self, number: str) -> None:
        self._latest = int(number)
        self._tried[self._latest] = []

    def draw(self) -> Content:
        solved = Memory.of(self.progress).solved.get(self._bank.id, ())
        return [self._part(n, q.id in solved) for n, q in enumerate(self.questions)]

    def _part(self, number: int, solved: bool) -> Content:
        question, tried, total = self.questions[number], self._tried[number], len(self.questions)
        done = bool(tried) and tried[-1].correct
        label = badge("Exercise" if total == 1 else f"Exercise {number + 1} of {total}", "info")
        again = button("Clear", "again", number, style=QUIET)
        end = row(again if done else None, None if number else self.who(ask=False), style=RIGHT)
        if done:
            body: Content = render.revealed(question, tried[-1])
        else:
            hint = note(render.slip(tried[-1]), " Try again.", tone="bad") if tried else None
            body = text(stack(render.choices(question, "answer", f"{number} ", wrong=tried), hint))
        return stack(
            row(label, badge("✓ Solved", "good") if solved else None, end),
            render.stem(question, focus=number == self._latest),
            body,
            style=f"{RULED};margin-top:4px" if number else "",
        )
