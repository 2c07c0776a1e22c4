"""Says what happened when a bank's file was read."""

from badugi_lessons._util import pluralise
from badugi_lessons.course.quiz import Bank

from .markup import Content, bold, details, note, stack, text
from .styles import WRAP

_ALWAYS_SHOWN = 5  # Any further questions that were left out are in a list that opens on a click.


def bank_file_notes(bank: Bank | None, act: str | None = None) -> Content:
    """Draw which questions of a bank's file could not be used, and why.

    If the file's encoding was a guess, a menu of encodings calls `on_<act>`.
    """
    if bank is None or bank.file is None or not bank.left_out:
        return None
    total = pluralise(len(bank.questions) + len(bank.left_out), "question")
    headline = f"{len(bank.left_out):,} of the {total} in {bank.file.name} could not be used."
    reasons = [text(sentence) for sentence in bank.left_out]
    rest = reasons[_ALWAYS_SHOWN:]
    return note(
        stack(
            text(bold(headline), f" The quiz has the other {len(bank.questions):,}."),
            reasons[:_ALWAYS_SHOWN],
            details(f"{len(rest):,} more", rest) if rest else None,
            gap=4,
            style=WRAP,
        ),
        tone="warn",
    )
