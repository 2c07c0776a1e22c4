"""One large question for the whole class, with its answer hidden until the teacher shows it."""

from ...classroom import spread
from ...controls import button, menu
from ...looks import RIGHT, UNBROKEN, tint
from ...markup import Content, bold, details, note, row, stack, tag, text
from ...quiz import LETTERS, BankLike, Option
from ...render import with_cards
from .setting import Choosing

_ON, _BACK = "PageDown ArrowRight", "PageUp ArrowLeft"  # A clicker's keys, in full screen.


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
        stem = text(
            with_cards(question.text), style="font-weight:600;white-space:pre-line", announce=True
        )
        options = [self._option(*pair) for pair in zip(LETTERS, question.options, strict=False)]
        total = len(self.questions)
        numbers = {str(at): f"{at + 1} of {total}" for at in range(total)}
        why = None
        if self.revealed:
            letter = question.key_letter
            why = note(bold(f"{letter} is right. "), with_cards(question.explanation), tone="good")
            onward = (
                button("Start again", "go", 0)
                if last
                else button("Next", "next", primary=True, data_keys=_ON)
            )
        else:
            onward = button("Reveal the answer", "reveal", primary=True, data_keys=_ON)
        return [
            row(
                button("Back", "back", disabled=self.at == 0, data_keys=_BACK),
                onward,
                None if self.revealed or last else button("Skip", "skip"),
                text(menu("Question", "go", numbers, self.at), style=RIGHT),
                button(
                    ["Full screen", tag("span", ": leave", class_="bl-full", style="display:none")],
                    None,
                    data_fullscreen=True,
                ),
            ),
            stack(
                stem,
                row(options, style="align-items:stretch;gap:0.4em"),
                text(why, style="font-size:0.7em") if why else None,
                style=f"{self._type()};line-height:1.3;gap:0.5em;overflow-wrap:anywhere",
            ),
            details("Change the quiz", self.chooser()),
        ]

    def _type(self) -> str:
        """The type grows with the room, and shrinks for a long question. A still has no room."""
        question = self.questions[self.at]
        letters = len(question.text) + 2 * max(len(option.text) for option in question.options)
        size = 4 if letters < 220 else 3.2
        return f"font-size:28px;font-size:max(20px,min({size}cqw,{size * 1.4:g}vh))"

    def _option(self, letter: str, option: Option) -> Content:
        right = self.revealed and option.correct
        style = (
            "flex:1 1 40%;min-width:min(100%,11em);box-sizing:border-box;display:flex;gap:0.5em;"
            f"border:2px solid {tint('good' if right else 'plain', 0.8)};border-radius:10px;"
            "padding:0.3em 0.5em;"
            f"background-color:{tint('good', 0.2 if right else 0)}"
        )
        slip = text(with_cards(option.feedback), style="font-size:max(14px,0.55em)")
        return text(
            tag("b", letter, " ✓" if right else None, style=UNBROKEN),
            text(with_cards(option.text), slip if self.revealed and not right else None),
            style=style,
        )
