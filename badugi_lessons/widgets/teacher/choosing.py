"""The base of the widgets in which a teacher chooses a quiz."""

from ... import course, quiz
from ..._util import BadugiError
from ...controls import field, menu, upload
from ...markup import Content, row, small
from ...quiz import GENERATED, Bank, BankLike, generated_bank, read_bank, shipped
from ..panel import Panel

OWN = "own bank"


class Choosing(Panel):
    """`bank` is one of the course's quizzes, a generated one, or the teacher's own."""

    first_set = "1001"  # Learners' own mock exams count up from 1, so they have not seen this one.

    def __init__(self, bank: BankLike = "final") -> None:
        self.bank = quiz.load(bank)
        self._own: Bank | None = None
        stem, _, number = self.bank.id.rpartition("-")
        self._choice, self._number = self.bank.id, self.first_set
        if stem in GENERATED and self.bank == generated_bank(self.bank.id):
            self._choice, self._number = stem, number
        elif self.bank.id not in _fixed() or self.bank != quiz.load(self.bank.id):
            self._choice, self._own = OWN, self.bank

    def chosen(self) -> None:
        """Called when `bank` has changed."""

    def _choose(self, choice: str, number: str) -> None:
        if choice == OWN and self._own:
            self.bank = self._own
        else:
            self.bank = quiz.load(f"{choice}-{number}" if choice in GENERATED else choice)
        self._choice, self._number = choice, number
        self.chosen()

    def on_quiz(self, choice: str) -> None:
        self._choose(choice, self._number)

    def on_number(self, number: str) -> None:
        number = number.strip()
        if not (number.isascii() and number.isdigit() and len(number) < 10):
            raise BadugiError(f"The set is a whole number of up to 9 digits, not {number!r:.20}.")
        self._choose(self._choice, str(int(number)))

    def on_bank(self, name: str, content: bytes) -> None:
        self._own = read_bank(content, name)
        self._choose(OWN, self._number)

    def chooser(self) -> Content:
        choices = _fixed() | {
            name: "Generated: " + ("mock exam" if name == "mock" else name.replace("-", " "))
            for name in GENERATED
        }
        if self._own:
            choices[OWN] = f"Yours: {self._own.title:.40}"
        numbered = self._choice in GENERATED
        return [
            row(
                menu("Quiz", "quiz", choices, self._choice),
                field("Set number", "number", self._number) if numbered else None,
                gap=12,
            ),
            small("Each number gives other questions, the same every time.") if numbered else None,
            upload("Or your own bank", "bank"),
        ]


def _fixed() -> dict[str, str]:
    known = shipped()
    lessons = enumerate(course.LESSONS)
    names = {one.bank: f"Lesson {n}: {one.title}" for n, one in lessons if one.bank in known}
    return {"final": "", **names} | {"final": "The Badugi quiz"}
