"""Says what happened when a file was read: which questions were left out, and in which encoding."""

from collections.abc import Iterable
from itertools import islice

from markupsafe import Markup

from badugi_lessons._util import check_encoding, encoding_choices, pluralise
from badugi_lessons.course.quiz import Bank

from .controls import menu
from .markup import Content, bold, details, note, stack, text
from .styles import WRAP

_ALWAYS_SHOWN = 5  # Any further questions that were left out are in a list that opens on a click.
_SAMPLE_WORDS = 6


def bank_file_notes(bank: Bank | None, act: str | None = None) -> Content:
    """Draw which questions of a bank's file could not be used, and why.

    If the file's encoding was a guess, a menu of encodings calls `on_<act>`.
    """
    if bank is None or bank.file is None:
        return None
    notes = []
    if bank.left_out:
        notes.append(_left_out(bank, bank.file.name))
    if act and bank.file.encoding:
        texts = [question.text for question in bank.questions]
        texts += [option.text for question in bank.questions for option in question.options]
        notes.append(encoding_menu(act, bank.file.encoding, bank.file.name, texts))
    return notes


def _left_out(bank: Bank, file_name: str) -> Markup:
    total = pluralise(len(bank.questions) + len(bank.left_out), "question")
    headline = f"{len(bank.left_out):,} of the {total} in {file_name} could not be used."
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


def encoding_menu(act: str, encoding: str, file_name: str, texts: Iterable[str]) -> Markup:
    """Draw a menu of encodings, with some words from `texts` by which to judge the choice."""
    words = dict.fromkeys(word for line in texts for word in line.split() if not word.isascii())
    sample = " · ".join(f"{word:.20}" for word in islice(words, _SAMPLE_WORDS))
    return note(
        stack(
            text(f"{file_name} was read as {encoding}. If a letter is wrong, choose another."),
            text("It reads: ", bold(sample)) if sample else None,
            menu("Encoding", act, encoding_choices(encoding), check_encoding(encoding)),
            gap=4,
            style=WRAP,
        )
    )
