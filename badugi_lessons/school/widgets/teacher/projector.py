"""One large question for the whole class, with its answer hidden until the teacher shows it."""

from badugi_lessons.course import render
from badugi_lessons.course.quiz import BankLike
from badugi_lessons.course.render.controls import button, menu
from badugi_lessons.course.render.markup import Content, details, row, text
from badugi_lessons.course.render.styles import RIGHT
from badugi_lessons.school.marking import spread

from .exporter import Choosing


class Projector(Choosing):
    """Until an answer is revealed, nothing about it is sent to the page."""

    title = "Projector"
    first_set = "501"  # Not the set that an exam starts on, or this would give its answers away.

    def __init__(self, bank: BankLike = "final") -> None:
        super().__init__(bank)
        self.chosen()

    def chosen(self) -> None:
        self.questions = spread(self.bank.questions, "projector")
        self._go(0)

    def _go(self, at: int) -> None:
        self.at, self.revealed = at, False

    def on_reveal(self, _: str) -> None:
        self.revealed = True

    def on_next(self, _: str) -> None:
        self._go(self.at + 1)

    on_skip = on_next  # A button of its own, so that the keyboard stays on Reveal and Next.

    def on_back(self, _: str) -> None:
        self._go(self.at - 1)

    def on_go(self, at: str) -> None:
        self._go(int(at))

    def draw(self) -> Content:
        question, last = self.questions[self.at], self.at == len(self.questions) - 1
        total = len(self.questions)
        numbers = {str(at): f"{at + 1} of {total}" for at in range(total)}
        if not self.revealed:
            onward = button("Reveal the answer", "reveal", primary=True, keys=render.ON)
        elif last:
            onward = button("Start again", "go", 0)
        else:
            onward = button("Next", "next", primary=True, keys=render.ON)
        return [
            row(
                button("Back", "back", disabled=self.at == 0, keys=render.BACK),
                onward,
                None if self.revealed or last else button("Skip", "skip"),
                text(menu("Question", "go", numbers, self.at), style=RIGHT),
                render.full_screen(),
            ),
            render.slide(question, self.revealed),
            details("Change the quiz", self.chooser()),
        ]
