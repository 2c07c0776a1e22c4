"""The formats that a quiz can be exported to, and `export`, which saves one."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from badugi_lessons._util import BadugiError, as_path, join_words, write_files
from badugi_lessons.course.quiz import Bank, BankLike, find_bank_file, load

from . import quiz_writers


class Format(NamedTuple):
    """One way to export a quiz."""

    label: str
    extension: str
    write: Callable[[Bank], bytes]
    instructions: str  # They may use {pass_mark} and {total}.

    def instructions_for(self, bank: Bank) -> str:
        """Return what the teacher should do with the file."""
        return self.instructions.format(pass_mark=bank.pass_mark, total=len(bank.questions))


def _moodle_instructions(menu_item: str) -> str:
    return (
        f"In Moodle, open the question bank, choose Import and then {menu_item}. Add the questions "
        "to a quiz, and set its grade to pass yourself: {pass_mark} of {total}."
    )


FORMATS = {
    "notebook": Format(
        "Exam notebook for this course",
        ".ipynb",
        quiz_writers.write_exam_notebook,
        "Each learner puts it in their copy of the course, runs it, and sends you a hand-in file.",
    ),
    "print": Format(
        "Paper: versions A and B, keys, rules",
        ".html",
        quiz_writers.write_papers,
        "Open it in a browser, tick the parts you want, and print. The file holds the answer keys.",
    ),
    "moodle": Format(
        "Moodle XML",
        ".xml",
        quiz_writers.write_moodle_xml,
        _moodle_instructions("Moodle XML format"),
    ),
    "gift": Format(
        "GIFT", ".gift.txt", quiz_writers.write_gift, _moodle_instructions("GIFT format")
    ),
    "qti": Format(
        "Canvas (QTI 1.2)",
        ".zip",
        quiz_writers.write_qti,
        "In Canvas, open Settings, Import Course Content, and choose QTI .zip file.",
    ),
    "jupyterquiz": Format(
        "jupyterquiz",
        ".json",
        quiz_writers.write_jupyterquiz,
        "Give the file's name to jupyterquiz.display_quiz.",
    ),
    "anki": Format(
        "Anki deck", ".apkg", quiz_writers.write_anki_deck, "In Anki, choose File, then Import."
    ),
}


def export(quiz: BankLike, to: str, out: str | PathLike[str], encoding: str | None = None) -> Path:
    """Write a quiz to the file `out`, in one of the `FORMATS`, and return its path.

    `encoding` is that of the quiz's own file. It is detected unless it is given.

    >>> export("mock-1001", to="gift", out="exam.txt").name
    'exam.txt'
    """
    if not isinstance(to, str) or to not in FORMATS:
        raise BadugiError(f"There is no format {to!r:.40}. Choose {join_words(FORMATS, 'or')}.")
    path = as_path(out, "The file to write")
    content = FORMATS[to].write(load(quiz, encoding))
    [written] = write_files({path: content}, protected=find_bank_file(quiz))
    return written
