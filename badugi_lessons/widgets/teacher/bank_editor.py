"""A teacher writes a bank of questions, and has it checked."""

from typing import ClassVar

from ... import render
from ..._util import BadugiError, count, decode, safe_name
from ...classroom import STARTER, advice
from ...controls import button, download, field, upload
from ...markup import Content, bold, details, heading, note, row, small, stack, text
from ...quiz import LARGEST_BANK, Bank, BankError, read_bank
from ..panel import Panel

_BLANK = """
[[questions]]
id = "{id}"
topic = ""
text = "Write the question here."
explanation = ""
options = [
  {{ text = "The right answer", correct = true }},
  {{ text = "A wrong answer", feedback = "Say why it is wrong." }},
  {{ text = "Another wrong answer", feedback = "Say why it is wrong." }},
]
"""
_MOST_SHOWN = 50


class BankEditor(Panel):
    """The text lasts only as long as the kernel, so download it to keep it."""

    title = "Write a bank"
    _latest: ClassVar["BankEditor | None"] = None  # Running the cell again keeps what was typed.

    def __init__(self) -> None:
        self.text: str = BankEditor._latest.text if BankEditor._latest else STARTER
        self.bank: Bank | None = None
        self.faults: list[str] = []
        self._before: str | None = None  # What an opened file replaced.

    def shown(self) -> None:
        BankEditor._latest = self

    def on_text(self, words: str) -> None:
        self.text = words
        if self.bank or self.faults:
            self.on_check("")

    def on_open(self, name: str, content: bytes) -> None:
        words = decode(content)
        if len(content) > LARGEST_BANK or "\0" in words:
            limit = f"{LARGEST_BANK >> 20} MB"
            raise BadugiError(f"{name} is not a bank, which is plain text of up to {limit}.")
        if self.text not in (words, STARTER):
            self._before = self.text
        self.text = words
        self.on_check("")

    def on_undo(self, _: str) -> None:
        if self._before is not None:
            self.text, self._before = self._before, None
            self.on_check("")

    def on_add(self, _: str) -> None:
        number = self.text.count("[[questions]]") + 1
        while f'"question-{number}"' in self.text:
            number += 1
        self.on_text(self.text.rstrip() + "\n" + _BLANK.format(id=f"question-{number}"))

    def on_check(self, _: str) -> None:
        self.bank, self.faults = None, []
        try:
            self.bank = read_bank(self._content, "The bank")
        except BankError as error:
            self.faults = error.faults

    @property
    def _content(self) -> bytes:
        return self.text.encode("utf-8", "replace")

    def draw(self) -> Content:
        lines = min(40, self.text.count("\n") + 4)
        return [
            heading(self.title),
            row(
                upload("Open a bank that you saved", "open"),
                None if self._before is None else button("Bring back what was here", "undo"),
            ),
            field("The bank", "text", self.text, lines=lines),
            row(button("Check", "check", primary=True), button("Add a question", "add")),
            self._verdict(),
            small("Nothing here is saved for you. Check the bank, then download it."),
        ]

    def _verdict(self) -> Content:
        bank = self.bank
        if not bank and not self.faults:
            return None
        name = safe_name(bank.id) if bank else "draft"
        keep = row(
            download(
                "Download the bank" if bank else "Download the draft",
                f"{name or 'bank'}.toml",
                self._content,
            )
        )
        if not bank:
            found = bold(f"{count(len(self.faults), 'fault')} to put right:")
            return [note(found, map(text, self.faults[:_MOST_SHOWN]), tone="bad"), keep]
        size = f"{count(len(bank.questions), 'question')}, pass mark {bank.pass_mark}."
        tips = advice(bank)[:_MOST_SHOWN]
        shown = [
            stack(render.stem(q), render.revealed(q, q.key)) for q in bank.questions[:_MOST_SHOWN]
        ]
        return [
            note(bold("Ready to use: "), size, tone="good"),
            note(bold("Advice:"), map(text, tips), tone="warn") if tips else None,
            keep,
            details("See the questions as a learner would", stack(shown, gap=20)),
        ]
