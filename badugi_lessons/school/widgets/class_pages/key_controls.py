"""The part of an exam's page where a wrong key is corrected, and everyone is marked again."""

from badugi_lessons.course.quiz import Bank, read_bank
from badugi_lessons.course.render.controls import button, menu, upload
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.game.cards import with_suit_symbols
from badugi_lessons.school.classes import (
    Examiner,
    correct_keys,
    corrected_from,
    key_changes,
    with_key,
)

from .change_notes import done_note, draw_lines, draw_mark_changes
from .class_panel import ExamPanel

_MAX_CAPTION_LENGTH = 70


class KeyControls(ExamPanel):
    """A panel that corrects an exam's keys, one at a time or from the bank's corrected file."""

    def __init__(self, examiner: Examiner, exam_id: str) -> None:
        super().__init__(examiner, exam_id)
        self._question_id = ""
        self._option_id = ""  # The option that the teacher says is right.
        self._corrected_file: Bank | None = None
        self._key_notice: Content = None

    def on_question(self, question_id: str) -> None:
        self.on_keep_keys("")
        self._question_id = question_id

    def on_right(self, option_id: str) -> None:
        self.on_keep_keys("")
        self._option_id = option_id

    def on_corrected_bank(self, name: str, content: bytes) -> None:
        bank = corrected_from(self.examiner, self.exam, read_bank(content, name))
        self.on_question("")
        self._corrected_file = bank

    def on_keep_keys(self, _: str) -> None:
        self._option_id = ""
        self._corrected_file = None
        self._key_notice = None

    def _corrected_bank(self) -> Bank | None:
        """Return the exam's questions as the teacher would have them, if they have said."""
        if self._option_id:
            return with_key(self.examiner.bank(self.exam), self._question_id, self._option_id)
        return self._corrected_file

    def on_mark_again(self, _: str) -> None:
        corrected = self._corrected_bank()
        assert corrected, "The button is drawn only with a correction."
        changes = correct_keys(self.examiner, self.exam, corrected)
        self.on_keep_keys("")
        self._key_notice = done_note(
            "Everyone is marked again.",
            draw_mark_changes(changes),
            text("Another exam with the same question keeps its own key until you correct it."),
        )

    def _draw_key_controls(self) -> Content:
        if self.exam.generated_kind:
            return None
        bank = self.examiner.bank(self.exam)
        questions = {
            question.id: _caption(f"{number}. {question.text}")
            for number, question in enumerate(bank.questions, start=1)
        }
        choices = {"": "Choose…"} | questions
        return details(
            "Correct a wrong key",
            menu("Question", "question", choices, self._question_id),
            stack(self._draw_options(bank) if self._question_id else None),
            upload("Or your corrected bank", "corrected_bank"),
            stack(self._draw_correction(bank), self._key_notice),
        )

    def _draw_options(self, bank: Bank) -> Content:
        question = bank.question(self._question_id)
        options = {option.id: _caption(option.text) for option in question.options}
        return [
            text(with_suit_symbols(question.text), style=WRAP),
            menu("The right answer", "right", options, self._option_id or question.key.id),
        ]

    def _draw_correction(self, bank: Bank) -> Content:
        """Say what the teacher's correction would change, and ask whether to go ahead."""
        corrected = self._corrected_bank()
        if corrected is None:
            return None
        if corrected == bank:
            return small("That is the same as the exam has now.")
        pairs = enumerate(zip(bank.questions, corrected.questions, strict=True), start=1)
        new_keys = [
            f"Question {number}: “{_caption(new.key.text)}” is right, "
            f"and “{_caption(old.key.text)}” is wrong."
            for number, (old, new) in pairs
            if new.key.id != old.key.id
        ]
        remarks = ["Marks from paper and overrides stay as you typed them."]
        if self._option_id:
            remarks.append(
                "The question's explanation is taken out, since it argued for the old key."
            )
        changes = key_changes(self.examiner, self.exam, corrected)
        return [
            note(
                stack(
                    text(bold("Nothing is changed yet.")),
                    draw_lines(new_keys),
                    draw_mark_changes(changes, is_done=False),
                    text(" ".join(remarks)),
                    gap=2,
                ),
                tone="warn",
            ),
            row(
                button("Correct it and mark everyone again", "mark_again", primary=True),
                button("Cancel", "keep_keys"),
            ),
        ]


def _caption(words: str) -> str:
    """Return a text on one short line."""
    line = " ".join(with_suit_symbols(words).split())
    return line if len(line) <= _MAX_CAPTION_LENGTH else f"{line[: _MAX_CAPTION_LENGTH - 1]}…"
