"""The widget in which a teacher writes a bank of questions, and has it checked."""

import re
from uuid import uuid4

from badugi_lessons._util import decode_text, join_words, pluralise, safe_file_name
from badugi_lessons.course import lessons, render
from badugi_lessons.course.progress import DRAFT, Entry
from badugi_lessons.course.quiz import (
    Bank,
    BankError,
    NotABank,
    bank_as_toml,
    read_bank,
    reread_bank,
)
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
from badugi_lessons.course.render.styles import SPREAD_OUT
from badugi_lessons.course.widgets import PersonalPanel
from badugi_lessons.school.marking import STARTER_BANK, advice

_MAX_ITEMS_SHOWN = 50  # Of faults, of tips, and of questions.
_MAX_STORED_VERSIONS = 20  # Beyond this many of one draft, all but the latest are removed.
_MAX_EDITOR_LINES = 40
_OPENED_PREFIX = "opened-"  # The id of a draft that came from a file begins with this.
_STARTER_ID_LINE = re.compile(r"""(?m)^id *= *["']my-quiz["']""")
_TITLE_LINE = re.compile(r"""(?m)^title *= *["'](.+)["']""")


def _title_of(draft_text: str) -> str:
    """Return a draft's title, even if the draft has faults."""
    match = _TITLE_LINE.search(draft_text)
    return match[1] if match else "No title"


def _text_to_edit(bank: Bank) -> str:
    """Return a bank as TOML. A file that is TOML already keeps its comments and its layout."""
    if bank.file and bank.file.kind == "TOML":
        return decode_text(bank.file.content, bank.file.encoding or None)
    return bank_as_toml(bank)


class BankEditor(PersonalPanel):
    """An editor for a bank of questions. Drafts are saved with their author's progress."""

    title = "Write a bank"

    def __init__(self) -> None:
        self.workspace_changed(newcomer=True)

    def workspace_changed(self, newcomer: bool) -> None:
        self._drafts: dict[str, str] = {}  # Each draft's text by its id, the latest last.
        for saved in self.progress.entries(DRAFT):
            self._set_latest(str(saved.get("id")), str(saved.get("text")))
        if newcomer or self._draft_id not in self._drafts:
            latest_id = next(reversed(self._drafts), "")
            self.on_draft(latest_id)

    def _unnamed_drafts(self) -> list[Entry]:
        entries = self.workspace.store.read(learner="", kind=DRAFT)
        return list(filter(self.workspace.is_unnamed_draft, entries))

    def on_keep_drafts(self, _: str) -> None:
        """Sign in with the typed name, if nobody is, and move the banks with no name to it."""
        name = self.workspace.learner or self._typed_name
        self.workspace.sign_in(name, claimed_work=self._unnamed_drafts())
        self._typed_name = ""
        self._follow_workspace()

    def _set_latest(self, draft_id: str, draft_text: str) -> None:
        """Record a draft's text, and move the draft to the end of the list."""
        self._drafts.pop(draft_id, None)
        self._drafts[draft_id] = draft_text

    def on_draft(self, draft_id: str) -> None:
        """Go to an earlier draft, or begin a new one if `draft_id` is empty."""
        self._draft_id = draft_id or uuid4().hex
        self.text = self._drafts.get(draft_id, STARTER_BANK)
        self.bank: Bank | None = None
        self.faults: list[str] = []
        self._opened: Bank | None = None  # What the draft's file held, until the draft is edited.

    def on_text(self, draft_text: str) -> None:
        if draft_text != self.text:
            self._opened = None
            self.text = draft_text
            self._save_draft()
        if self._has_been_checked:
            self._check()

    def _save_draft(self) -> None:
        self._set_latest(self._draft_id, self.text)
        self.progress.log(DRAFT, {"format": 1, "id": self._draft_id, "text": self.text})
        versions = [
            entry
            for entry in self.progress.read(kind=DRAFT)
            if entry.fields.get("id") == self._draft_id
        ]
        if len(versions) > _MAX_STORED_VERSIONS:
            self.workspace.store.erase(versions[:-1])

    def on_open(self, name: str, content: bytes) -> None:
        """Open a file as a new draft. TOML with faults opens too, so that it can be mended."""
        try:
            opened = read_bank(content, name)
        except NotABank:
            raise
        except BankError:
            opened = None
        self.on_draft(_OPENED_PREFIX + uuid4().hex)
        self.on_text(_text_to_edit(opened) if opened else decode_text(content))
        self._check()
        self._opened = opened

    def on_encoding(self, encoding: str) -> None:
        assert self._opened, "The menu is drawn only with a file."
        opened = reread_bank(self._opened, encoding)
        self.on_text(_text_to_edit(opened))
        self._opened = opened

    def on_add(self, _: str) -> None:
        """Add a blank question with an id that is not yet used."""
        number = self.text.count("[[questions]]") + 1
        while f'"question-{number}"' in self.text:
            number += 1
        question = lessons.read_quiz_part("question").replace("-N", f"-{number}")
        self.on_text(f"{self.text.rstrip()}\n\n{question}")

    def on_check(self, _: str) -> None:
        """Check the draft, after giving it an id of its own if it still has the starter's.

        Progress and hand-ins know a bank by its id. A bank from a file may be in use already, so
        its id is never changed.
        """
        if not self._draft_id.startswith(_OPENED_PREFIX):
            stem = safe_file_name(_title_of(self.text)).lower() or "quiz"
            id_line = f'id = "{stem}-{self._draft_id[:4]}"'
            self.on_text(_STARTER_ID_LINE.sub(id_line, self.text, count=1))
        self._check()

    def _check(self) -> None:
        self.bank = None
        self.faults = []
        try:
            self.bank = read_bank(self._file_content, "The bank")
        except BankError as error:
            self.faults = error.faults

    @property
    def _has_been_checked(self) -> bool:
        return bool(self.bank or self.faults)

    @property
    def _file_content(self) -> bytes:
        return self.text.encode("utf-8", "replace")

    def draw(self) -> Content:
        line_count = min(_MAX_EDITOR_LINES, self.text.count("\n") + 4)
        return [
            row(heading(self.title), self.draw_learner_name(ask=False), style=SPREAD_OUT),
            stack(self._draw_whose_banks()),
            self._draw_draft_controls(),
            stack(render.bank_file_notes(self._opened, "encoding")),
            field("The bank", "text", self.text, lines=line_count),
            row(button("Check", "check", primary=True), button("Add a question", "add")),
            self._draw_verdict() if self._has_been_checked else None,
            small("Your draft is saved as you type. To use it, check it and download it."),
        ]

    def _draw_whose_banks(self) -> Content:
        """Ask a writer for their name, or offer them the banks that were written with none."""
        if self.workspace.on_server:
            return None
        if not self.workspace.learner:
            return note(
                stack(
                    text("Give your name, so that your banks stay apart from learners' work."),
                    row(
                        field("Your name", "name", self._typed_name, submit="keep_drafts"),
                        button("Keep my banks under this name", "keep_drafts"),
                    ),
                    gap=6,
                )
            )
        if unnamed := self._unnamed_drafts():
            latest = {entry.fields.get("id"): str(entry.fields.get("text")) for entry in unnamed}
            titles = [f"“{_title_of(draft):.40}”" for draft in latest.values()]
            return note(
                text(f"Written here with no name: {join_words(titles[:_MAX_ITEMS_SHOWN])}."),
                row(button(f"I wrote that: keep it as {self.workspace.learner}", "keep_drafts")),
            )
        return None

    def _draw_draft_controls(self) -> Content:
        """Draw the ways to change to another draft. The menu has the latest first."""
        is_saved = self._draft_id in self._drafts
        choices = {} if is_saved else {"": "A new bank"}
        numbered_drafts = list(enumerate(self._drafts.items(), start=1))
        for number, (draft_id, draft_text) in reversed(numbered_drafts):
            choices[draft_id] = f"{number}. {_title_of(draft_text):.40}"
        return row(
            upload("Open a bank, or GIFT, Aiken or a spreadsheet", "open"),
            menu("Your banks", "draft", choices, self._draft_id) if self._drafts else None,
            button("Start a new bank", "draft") if is_saved else None,
        )

    def _draw_verdict(self) -> Content:
        """Draw the draft's faults, or else advice and a preview. Either can be downloaded."""
        bank = self.bank
        if not bank:
            total = bold(f"{pluralise(len(self.faults), 'fault')} to put right:")
            return [
                note(total, map(text, self.faults[:_MAX_ITEMS_SHOWN]), tone="bad"),
                row(download("Download the draft", "draft.toml", self._file_content)),
            ]
        size = f"{pluralise(len(bank.questions), 'question')}, pass mark {bank.pass_mark}."
        tips = advice(bank)[:_MAX_ITEMS_SHOWN]
        file_name = f"{safe_file_name(bank.id) or 'bank'}.toml"
        previews = [
            stack(render.question_text(question), render.marked_options(question, question.key))
            for question in bank.questions[:_MAX_ITEMS_SHOWN]
        ]
        return [
            note(bold("Ready to use: "), size, tone="good"),
            note(bold("Advice:"), map(text, tips), tone="warn") if tips else None,
            row(download("Download the bank", file_name, self._file_content)),
            details("See the questions as a learner would", stack(previews, gap=20)),
        ]
