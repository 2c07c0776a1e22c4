"""A teacher writes a bank of questions, and has it checked."""

import re
from uuid import uuid4

from badugi_lessons._util import BadugiError, count, decode, encoding_doubt, encoding_of, safe_name
from badugi_lessons.course import lessons, render
from badugi_lessons.course.quiz import LARGEST_BANK, Bank, BankError, read_bank
from badugi_lessons.course.render.controls import button, download, field, menu, upload
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import APART
from badugi_lessons.course.widgets import Personal
from badugi_lessons.school.marking import STARTER, advice

DRAFT = "draft"
_MOST_SHOWN = 50
_MOST_COPIES = 20  # Of one draft in the store, before the older ones are dropped.
_STARTING_ID = re.compile(r"""(?m)^id *= *["']my-quiz["']""")


def _title(bank: str) -> str:
    found = re.search(r"""(?m)^title *= *["'](.+)["']""", bank)
    return found[1] if found else "No title"


class BankEditor(Personal):
    """Every draft is kept with the progress of whoever is at the workspace."""

    title = "Write a bank"
    _doubt = "", ""  # A draft that was opened from a file, and any doubt about its encoding.

    def __init__(self) -> None:
        self.workspace_changed(newcomer=True)

    def workspace_changed(self, newcomer: bool) -> None:
        self._drafts: dict[str, str] = {}  # By id, the latest last.
        for saved in self.progress.entries(DRAFT):
            self._keep(str(saved.get("id")), str(saved.get("text")))
        if newcomer or self._draft not in self._drafts:
            self.on_draft(next(reversed(self._drafts), ""))

    def _keep(self, draft: str, words: str) -> None:
        self._drafts.pop(draft, None)
        self._drafts[draft] = words

    def on_draft(self, draft: str) -> None:
        """Go to an earlier draft, or with "" begin a new one."""
        self._draft, self.text = draft or uuid4().hex, self._drafts.get(draft, STARTER)
        self.bank: Bank | None = None
        self.faults: list[str] = []

    def on_text(self, words: str) -> None:
        if words != self.text:
            self.text = words
            self._keep(self._draft, words)
            self.progress.log(DRAFT, {"format": 1, "id": self._draft, "text": words})
            copies = [
                e for e in self.progress.read(kind=DRAFT) if e.fields.get("id") == self._draft
            ]
            if len(copies) > _MOST_COPIES:
                self.workspace.store.remove(copies[:-1])
        if self.bank or self.faults:
            self._check()

    def on_open(self, name: str, content: bytes) -> None:
        words = decode(content)
        if len(content) > LARGEST_BANK or "\0" in words:
            limit = f"{LARGEST_BANK >> 20} MB"
            raise BadugiError(f"{name} is not a bank, which is plain text of up to {limit}.")
        self.on_draft("")
        self._draft = (
            f"opened-{self._draft}"  # Hand-ins may know it by its id, so that has to stay.
        )
        self.on_text(words)
        self._doubt = self._draft, encoding_doubt(encoding_of(content))
        self._check()

    def on_add(self, _: str) -> None:
        number = self.text.count("[[questions]]") + 1
        while f'"question-{number}"' in self.text:
            number += 1
        self.on_text(
            self.text.rstrip() + "\n\n" + lessons.part("question").replace("-N", f"-{number}")
        )

    def on_check(self, _: str) -> None:
        """Progress and hand-ins know a bank by its id, so each new one is given its own."""
        if not self._draft.startswith("opened-"):
            own = f'id = "{safe_name(_title(self.text)).lower() or "quiz"}-{self._draft[:4]}"'
            self.on_text(_STARTING_ID.sub(own, self.text, count=1))
        self._check()

    def _check(self) -> None:
        self.bank, self.faults = None, []
        try:
            self.bank = read_bank(self._content, "The bank")
        except BankError as error:
            self.faults = error.faults

    @property
    def _content(self) -> bytes:
        return self.text.encode("utf-8", "replace")

    def draw(self) -> Content:
        titles = reversed(list(enumerate(self._drafts.items(), start=1)))
        drafts = {draft: f"{n}. {_title(words):.40}" for n, (draft, words) in titles}
        drafts = drafts if self._draft in drafts else {"": "A new bank", **drafts}
        opened, doubt = self._doubt
        lines = min(40, self.text.count("\n") + 4)
        return [
            row(heading(self.title), self.who(ask=False), style=APART),
            row(
                upload("Open a bank that you saved", "open"),
                menu("Your banks", "draft", drafts, self._draft) if self._drafts else None,
                button("Start a new bank", "draft") if self._draft in drafts else None,
            ),
            note(doubt, tone="warn") if doubt and opened == self._draft else None,
            field("The bank", "text", self.text, lines=lines),
            row(button("Check", "check", primary=True), button("Add a question", "add")),
            self._verdict(),
            small("Your draft is saved as you type. To use it, check it and download it."),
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
