"""The widget that shows a quiz to the whole class, one large question at a time."""

from badugi_lessons.course import render
from badugi_lessons.course.quiz import BankLike
from badugi_lessons.course.render.controls import button, menu
from badugi_lessons.course.render.markup import Content, details, row, text
from badugi_lessons.course.render.styles import ALIGN_RIGHT
from badugi_lessons.school.marking import with_balanced_keys

from .exporter import QuizChooser


class Projector(QuizChooser):
    """Shows one question at a time. Until its answer is revealed, that is not sent to the page."""

    title = "Projector"
    # This differs from the set that an exam starts on, whose answers it would give away.
    default_set_number = "501"

    def __init__(self, bank: BankLike = "final") -> None:
        super().__init__(bank)
        self.bank_changed()

    def bank_changed(self) -> None:
        self.questions = with_balanced_keys(self.bank.questions, "projector")
        self._show_question(0)

    def _show_question(self, index: int) -> None:
        self.index = index
        self.revealed = False

    def on_reveal(self, _: str) -> None:
        self.revealed = True

    def on_next(self, _: str) -> None:
        self._show_question(self.index + 1)

    # Skip has an act of its own, so that the keyboard's focus stays on Reveal and Next.
    on_skip = on_next

    def on_back(self, _: str) -> None:
        self._show_question(self.index - 1)

    def on_go(self, index: str) -> None:
        self._show_question(int(index))

    def draw(self) -> Content:
        total = len(self.questions)
        is_last = self.index == total - 1
        numbers = {str(index): f"{index + 1} of {total}" for index in range(total)}
        if not self.revealed:
            main_button = button("Reveal the answer", "reveal", primary=True, keys=render.NEXT_KEYS)
        elif is_last:
            main_button = button("Start again", "go", 0)
        else:
            main_button = button("Next", "next", primary=True, keys=render.NEXT_KEYS)
        return [
            row(
                button("Back", "back", disabled=self.index == 0, keys=render.BACK_KEYS),
                main_button,
                None if self.revealed or is_last else button("Skip", "skip"),
                text(menu("Question", "go", numbers, self.index), style=ALIGN_RIGHT),
                render.full_screen_button(),
            ),
            render.slide(self.questions[self.index], self.revealed),
            details("Change the quiz", self.draw_quiz_menu(), unfolded=bool(self.bank.left_out)),
        ]
