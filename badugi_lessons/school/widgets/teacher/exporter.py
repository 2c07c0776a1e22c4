"""Choosing a quiz, and setting it: as an exam notebook, on paper, or in another program."""

from badugi_lessons._util import BadugiError, count, safe_name
from badugi_lessons.course import lessons as course, quiz
from badugi_lessons.course.quiz import GENERATED, Bank, BankLike, generated_bank, read_bank, shipped
from badugi_lessons.course.render import with_cards
from badugi_lessons.course.render.controls import button, download, field, menu, upload
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    note,
    row,
    small,
    text,
)
from badugi_lessons.course.widgets import Panel
from badugi_lessons.school.marking import FORMATS

OWN = "own bank"


class Choosing(Panel):
    """`bank` is one of the course's quizzes, a generated one, or the teacher's own."""

    first_set = "1001"  # Learners' own mock exams count up from 1, so they have not seen this one.
    numbered = True  # Whether the teacher chooses a generated quiz's number.

    def __init__(self, bank: BankLike = "final") -> None:
        self.bank = quiz.load(bank)
        self._own: Bank | None = None
        stem, _, number = self.bank.id.rpartition("-")
        self._choice, self._number = self.bank.id, self.first_set
        if stem in GENERATED and self.bank == generated_bank(self.bank.id):
            self._choice, self._number = stem, number
        elif self.bank.id not in _fixed() or self.bank != quiz.load(self.bank.id):
            self._choice, self._own = OWN, self.bank

    @property
    def generated(self) -> str:
        """The kind of quiz that is chosen, if it is a generated one."""
        return self._choice if self._choice in GENERATED else ""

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
        numbered = self.generated and self.numbered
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


class Exporter(Choosing):
    """Choose a quiz and a format, and download the file."""

    title = "Set a quiz"

    def __init__(self, bank: BankLike = "final") -> None:
        super().__init__(bank)
        self._format = "notebook"
        self._made: bytes | None = None

    def chosen(self) -> None:
        self._made = None

    def on_format(self, name: str) -> None:
        self._format, self._made = name, None

    def on_make(self, _: str) -> None:
        self._made = FORMATS[self._format].write(self.bank)

    def draw(self) -> Content:
        bank, form = self.bank, FORMATS[self._format]
        name = f"{safe_name(bank.id) or 'quiz'}-{self._format}{form.ending}"
        questions = [
            text(bold(f"{number}. "), with_cards(question.text))
            for number, question in enumerate(bank.questions, start=1)
        ]
        size = f"{count(len(questions), 'question')}, pass mark {bank.pass_mark}"
        return [
            heading(self.title),
            self.chooser(),
            details(f"{bank.title}: {size}", questions),
            menu("Format", "format", {key: f.label for key, f in FORMATS.items()}, self._format),
            row(button("Make the file", "make", primary=True))
            if self._made is None
            else [row(download("Download", name, self._made), small(name)), note(form.steps(bank))],
        ]
