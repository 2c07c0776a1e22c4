"""`collect`, which marks the hand-ins in a folder."""

from collections.abc import Iterable, Mapping
from os import PathLike

from badugi_lessons._util import BadugiError, as_path, check_argument, check_encoding, true_or_false
from badugi_lessons.course.quiz import BankLike, load

from .finding_files import find_files
from .report import Report
from .rosters import Columns, Roster
from .scoring import mark_hand_ins


def collect(
    folder: str | PathLike[str],
    roster: str | PathLike[str] | None = None,
    quiz: BankLike | None = None,
    attempt: str = "first",
    *,
    names: Mapping[str, str] | None = None,
    earlier: Iterable[BankLike] = (),
    unfinished: bool = False,
    columns: Columns | None = None,
    bank_encoding: str | None = None,
) -> Report:
    """Mark every hand-in in a folder, its subfolders and its zips.

    `quiz` is needed for a bank of your own; otherwise it is the one that most learners took.
    `attempt` is "first", "best" or "last". `names` says whom a typed name, or a file, belongs to.
    `earlier` is copies of the bank from before its wording was changed. With `unfinished`,
    a learner who finished no attempt is marked on what they answered. `columns` corrects
    how the roster is read, and `bank_encoding` how the banks' files are.

    >>> from badugi_lessons import quiz
    >>> exam = quiz.start("rules", learner="Learner 01", mode="exam")
    >>> for question in exam.questions:
    ...     _ = exam.answer(question.id, question.key.id)
    >>> exam.finish().score, exam.hand_in(".").suffix
    (5, '.json')
    >>> report = collect(".")
    >>> len(report.gradebook), list(report.problems)
    (1, [])
    """
    example = 'a dictionary such as {"Annie": "Ana Lee"}'
    check_argument(names is None or _maps_text_to_text(names), names, "names", example)
    check_argument(
        isinstance(columns, Columns | None), columns, "columns", 'like Columns(names=["Name"])'
    )
    if bank_encoding is not None:
        check_encoding(bank_encoding)
    class_roster = Roster.load(as_path(roster, "The roster"), columns) if roster else None
    if isinstance(earlier, Iterable) and not isinstance(earlier, str):
        earlier_banks = list(earlier)
    else:
        earlier_banks = [earlier]  # One bank was given in place of a list.

    # The teacher may keep the roster and the banks in the same folder as the hand-ins.
    teachers_files = [
        as_path(source, "A file")
        for source in (roster, quiz, *earlier_banks)
        if isinstance(source, str | PathLike)
    ]
    files = find_files(as_path(folder, "The folder of hand-ins"), skip=teachers_files)
    if not files and not class_roster:
        raise BadugiError(f"There are no hand-ins in {folder}. Put the learners' files in it.")
    return mark_hand_ins(
        files,
        class_roster,
        bank=None if quiz is None else load(quiz, bank_encoding),
        attempt=attempt,
        names=names,
        earlier=[load(bank, bank_encoding) for bank in earlier_banks],
        unfinished=true_or_false(unfinished, "unfinished"),
    )


def _maps_text_to_text(value: object) -> bool:
    if not isinstance(value, Mapping):
        return False
    return all(isinstance(key, str) and isinstance(item, str) for key, item in value.items())
