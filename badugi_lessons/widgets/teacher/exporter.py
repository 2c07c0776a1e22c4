"""Sets a quiz: as an exam notebook, on paper, or in another program."""

from ..._util import count, safe_name
from ...classroom import FORMATS
from ...controls import button, download, menu
from ...markup import Content, bold, details, heading, note, row, small, text
from ...quiz import BankLike
from ...render import with_cards
from .choosing import Choosing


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
            else [
                row(download("Download", name, self._made), small(name)),
                note(form.steps(bank)),
            ],
        ]
