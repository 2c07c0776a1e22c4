"""The widget that exports a quiz, and the menu of quizzes that it shares with other panels."""

from collections import defaultdict

from badugi_lessons._util import BadugiError, pluralise, safe_file_name
from badugi_lessons.course import lessons, quiz
from badugi_lessons.course.quiz import (
    GENERATED_KINDS,
    Bank,
    BankLike,
    generated_bank,
    read_bank,
    reread_bank,
    shipped_banks,
)
from badugi_lessons.course.render import bank_file_notes, text_with_cards
from badugi_lessons.course.render.controls import (
    button,
    download,
    field,
    grouped_menu,
    menu,
    upload,
)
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

_OWN_BANK = "own bank"  # The menu's value for a bank that the teacher has supplied.
_MAX_SET_DIGITS = 9


class QuizChooser(Panel):
    """The base of a panel with a menu of quizzes: the course's, generated ones and the teacher's.

    `bank` is the quiz that is chosen.
    """

    # Learners' own mock exams count up from 1, so they will not have seen this set.
    default_set_number = "1001"
    asks_for_set_number = True  # Whether the teacher chooses the number of a generated quiz's set.

    def __init__(self, bank: BankLike = "final") -> None:
        self.bank = quiz.load_quietly(bank)
        self._own_bank: Bank | None = None
        self._quiz_choice = self.bank.id
        self._set_number = self.default_set_number

        kind, _, number = self.bank.id.rpartition("-")
        if kind in GENERATED_KINDS and self.bank == generated_bank(self.bank.id):
            self._quiz_choice = kind
            self._set_number = number
        elif self.bank.id not in _course_quizzes() or self.bank != quiz.load(self.bank.id):
            self._quiz_choice = _OWN_BANK
            self._own_bank = self.bank

    @property
    def generated_kind(self) -> str:
        """The kind of generated quiz that is chosen, or "" if it is not a generated one."""
        return self._quiz_choice if self._quiz_choice in GENERATED_KINDS else ""

    def bank_changed(self) -> None:
        """React to the choice of another quiz. A subclass may override this."""

    def _choose_quiz(self, choice: str, set_number: str) -> None:
        if choice == _OWN_BANK and self._own_bank:
            self.bank = self._own_bank
        elif choice in GENERATED_KINDS:
            self.bank = quiz.load(f"{choice}-{set_number}")
        else:
            self.bank = quiz.load(choice)
        self._quiz_choice = choice
        self._set_number = set_number
        self.bank_changed()

    def on_quiz(self, choice: str) -> None:
        self._choose_quiz(choice, self._set_number)

    def on_number(self, number: str) -> None:
        number = number.strip()
        if not (number.isascii() and number.isdigit() and len(number) <= _MAX_SET_DIGITS):
            raise BadugiError(
                f"The set is a whole number of up to {_MAX_SET_DIGITS} digits, not {number!r:.20}."
            )
        self._choose_quiz(self._quiz_choice, str(int(number)))

    def on_bank(self, name: str, content: bytes) -> None:
        self._own_bank = read_bank(content, name)
        self._choose_quiz(_OWN_BANK, self._set_number)

    def on_bank_encoding(self, encoding: str) -> None:
        self._own_bank = reread_bank(self.bank, encoding)
        self._choose_quiz(_OWN_BANK, self._set_number)

    def quiz_groups(self) -> dict[str, dict[str, str]]:
        """Return the menu's labels by their values, under the menu's headings."""
        groups: dict[str, dict[str, str]] = defaultdict(dict)
        if self._own_bank:
            groups["Your own"][_OWN_BANK] = f"Yours: {self._own_bank.title:.40}"
        groups["The whole core"] = {"final": "The Badugi quiz", "mock": "Generated: mock exam"}
        for kind, skill in quiz.SKILLS.items():
            groups[f"New cards each time: {skill.topic.lower()}"][kind] = (
                f"Generated: {kind.replace('-', ' ')}"
            )
        labels = _course_quizzes()
        for lesson in lessons.LESSONS:
            if lesson.bank in labels and lesson.bank != "final":
                group = "The core lessons' quizzes" if lesson.core else "The other lessons' quizzes"
                groups[group][lesson.bank] = labels[lesson.bank]
        return groups

    def draw_quiz_menu(self) -> Content:
        """Draw the controls that choose the quiz."""
        number_field = None
        number_hint = None
        if self.generated_kind and self.asks_for_set_number:
            number_field = field("Set number", "number", self._set_number)
            number_hint = small("Each number gives other questions, the same every time.")
        return [
            row(
                grouped_menu("Quiz", "quiz", self.quiz_groups(), self._quiz_choice),
                number_field,
                gap=12,
            ),
            number_hint,
            upload("Or your own bank", "bank"),
            bank_file_notes(self.bank, "bank_encoding"),
        ]


def _course_quizzes() -> dict[str, str]:
    """Return a label for each of the course's own quizzes, by its id."""
    quiz_ids = shipped_banks()
    labels = {"final": "The Badugi quiz"}
    for number, lesson in enumerate(lessons.LESSONS):
        if lesson.bank in quiz_ids and lesson.bank != "final":
            labels[lesson.bank] = f"Lesson {number}: {lesson.title}"
    return labels


class Exporter(QuizChooser):
    """Choose a quiz and a format, and download the file."""

    title = "Set a quiz"

    def __init__(self, bank: BankLike = "final") -> None:
        super().__init__(bank)
        self._format_name = "notebook"
        self._file_content: bytes | None = None  # It is None until the teacher asks for the file.

    def bank_changed(self) -> None:
        self._file_content = None

    def on_format(self, name: str) -> None:
        self._format_name = name
        self._file_content = None

    def on_make(self, _: str) -> None:
        self._file_content = FORMATS[self._format_name].write(self.bank)

    def draw(self) -> Content:
        bank = self.bank
        questions = [
            text(bold(f"{number}. "), text_with_cards(question.text))
            for number, question in enumerate(bank.questions, start=1)
        ]
        size = f"{pluralise(len(questions), 'question')}, pass mark {bank.pass_mark}"
        formats = {name: file_format.label for name, file_format in FORMATS.items()}
        return [
            heading(self.title),
            self.draw_quiz_menu(),
            details(f"{bank.title}: {size}", questions),
            menu("Format", "format", formats, self._format_name),
            self._draw_download(),
        ]

    def _draw_download(self) -> Content:
        if self._file_content is None:
            return row(button("Make the file", "make", primary=True))
        file_format = FORMATS[self._format_name]
        stem = safe_file_name(self.bank.id) or "quiz"
        name = f"{stem}-{self._format_name}{file_format.extension}"
        return [
            row(download("Download", name, self._file_content), small(name)),
            note(file_format.instructions_for(self.bank)),
        ]
