"""Marks a whole class: it reads the files, finds whose each is, and gives each learner a grade."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from badugi_lessons._util import BadugiError, pluralise, with_progress_bar
from badugi_lessons.course.quiz import Bank, HandIn, NewerHandIn, NotAHandIn, known_bank

from .answer_key import AnswerKey
from .choosing_attempts import ATTEMPTS, attempt_that_counts, eligible_attempts, without_copies
from .finding_files import File
from .grades import Grade, MarkedAttempt, Problem, ProblemKind
from .matching import Matcher, Owner, name_of, sender_of
from .report import OUTPUT_NAMES, Report
from .rosters import Roster, RosterLine

SIMULATED_PREFIX = "simulated"  # The id of a simulated learner's attempt begins with this.
_PROBLEM_ORDER = get_args(ProblemKind)


def mark_hand_ins(
    files: Sequence[File],
    roster: Roster | None,
    bank: Bank | None,
    attempt: str = "first",
    names: Mapping[str, str] | None = None,
    *,
    earlier: Sequence[Bank] = (),
    unfinished: bool = False,
) -> Report:
    """Mark the hand-ins among some files, and return the report. `collect` explains the options."""
    if attempt not in ATTEMPTS:
        raise BadugiError(f"The attempt that counts is first, best or last, not {attempt!r:.40}.")
    hand_ins, unreadable = _read_hand_ins(files)
    bank = bank or _commonest_quiz([hand_in for _, hand_in in hand_ins])
    answer_key = AnswerKey(bank, earlier)
    if roster:
        roster = roster.settled_by(hand_in.learner for _, hand_in in hand_ins)

    typed_names = [(file, hand_in.learner) for file, hand_in in hand_ins]
    grader = _Grader(Matcher(roster, names or {}, typed_names))
    for problem in unreadable:
        grader.add_unreadable(problem)
    for file, hand_in in hand_ins:
        grader.add_hand_in(file, hand_in, answer_key)
    grades, problems = grader.finish(rule=attempt, allow_unfinished=unfinished)

    return Report(
        bank=bank,
        attempt=attempt,
        grades=tuple(grades),
        problems=problems,
        notes=grader.matcher.notes + practice_notes(grades),
        roster=roster,
        simulated=any(hand_in.attempt.startswith(SIMULATED_PREFIX) for _, hand_in in hand_ins),
        from_files=bool(files),
    )


def _read_hand_ins(files: Sequence[File]) -> tuple[list[tuple[str, HandIn]], list[Problem]]:
    """Return the hand-ins with their files' names, and a problem for each other file."""
    hand_ins = []
    problems = []
    for file in with_progress_bar(files, "Reading hand-ins"):
        outcome = read_hand_in(file)
        if isinstance(outcome, HandIn):
            hand_ins.append((file.name, outcome))
        elif outcome:
            problems.append(outcome)
    return hand_ins, problems


def read_hand_in(file: File) -> HandIn | Problem | None:
    """Return a file's hand-in, or why it has none. A file from an earlier report gives None."""
    if file.fault:
        return Problem("damaged", "", file.name, file.fault)
    try:
        return HandIn.read(file.content)
    except NewerHandIn as error:
        return Problem("other version", "", file.name, str(error))
    except BadugiError as error:
        if not isinstance(error, NotAHandIn) or file.name.casefold().endswith(".json"):
            return Problem("damaged", "", file.name, str(error))
        if _is_from_earlier_report(file):
            return None
        return Problem("not a hand-in", "", file.name, str(error))


def _is_from_earlier_report(file: File) -> bool:
    return file.name.rpartition("/")[2] in OUTPUT_NAMES


def _commonest_quiz(hand_ins: Sequence[HandIn]) -> Bank:
    """Return the quiz of the course that most learners took. The final quiz wins a tie."""
    takers = {(hand_in.quiz, hand_in.learner.casefold()) for hand_in in hand_ins}
    taker_counts = Counter(quiz for quiz, _ in takers)
    highest = max(taker_counts.values(), default=0)
    commonest = sorted(quiz for quiz, number in taker_counts.items() if number == highest)
    if not commonest or "final" in commonest:
        commonest = ["final"]
    for quiz in commonest:
        if bank := known_bank(quiz):
            return bank
    raise BadugiError(
        f"Most of these hand-ins are for the quiz {commonest[0]!r:.80}, which is not one of the "
        "course's. Give its bank file: as “Your own bank” in the notebook, or with --quiz FILE."
    )


class _Grader:
    """Gathers each learner's attempts, and then turns them into grades and problems."""

    def __init__(self, matcher: Matcher) -> None:
        self.matcher = matcher
        self._problems: list[Problem] = []
        self._attempts: dict[Owner, list[MarkedAttempt]] = {}
        self._why_unmarked: dict[Owner, str] = {}  # The kind of problem with their file.
        if matcher.roster:  # Everyone on the roster gets a grade, in the roster's order.
            self._attempts = {line: [] for line in matcher.roster.lines}

    def add_unreadable(self, problem: Problem) -> None:
        """Record a file that could not be read, under its sender's name if that is known."""
        if sender := sender_of(problem.file, self.matcher.roster):
            problem = replace(problem, learner=sender.name)
            self._why_unmarked[sender] = problem.kind
        self._problems.append(problem)

    def add_hand_in(self, file: str, hand_in: HandIn, answer_key: AnswerKey) -> None:
        owner, doubt = self.matcher.owner(file, hand_in.learner)
        outcome = answer_key.mark(file, hand_in, name_of(owner))
        if isinstance(outcome, Problem):
            self._problems.append(outcome)
            self._why_unmarked[owner] = outcome.kind
            return
        self._attempts.setdefault(owner, []).append(outcome)
        if doubt:
            self._problems.append(doubt)

    def finish(self, rule: str, allow_unfinished: bool) -> tuple[list[Grade], list[Problem]]:
        """Return the rows of the gradebook, and every problem."""
        roster, problems = self.matcher.roster, self._problems
        sent_by_others = {problem.file for problem in problems if problem.kind == "wrong sender"}

        def originals_first(attempt: MarkedAttempt) -> tuple[bool, int, str]:
            """A copy tends to come from someone else, or to have a longer name: "a (1).json"."""
            return attempt.file in sent_by_others, len(attempt.file), attempt.file

        grades = []
        for owner, attempts in self._attempts.items():
            attempts.sort(key=originals_first)
            if grade := self._grade(owner, attempts, rule, allow_unfinished):
                grades.append(grade)
        if not roster:
            grades.sort(key=lambda grade: grade.learner.casefold())

        absent = [
            grade.roster_line for grade in grades if grade.roster_line and grade.status == "missing"
        ]
        problems += self.matcher.report_missing(absent, problems)
        return grades, with_class_problems(problems, grades, roster)

    def _grade(
        self, owner: Owner, attempts: list[MarkedAttempt], rule: str, allow_unfinished: bool
    ) -> Grade | None:
        """Return a learner's grade, or None if they have no score and are not on the roster."""
        name = name_of(owner)
        line = owner if isinstance(owner, RosterLine) else None
        eligible = eligible_attempts(name, attempts, allow_unfinished, self._problems)
        if not eligible:
            status = "unfinished" if attempts else self._why_unmarked.get(owner, "missing")
            return Grade(name, line, status) if line else None

        distinct = without_copies(name, eligible, self._problems)
        counted = attempt_that_counts(name, distinct, rule, self._problems)
        if self.matcher.roster and not line:
            status = "not matched to roster"
        elif counted.hand_in.finished:
            status = "marked"
        else:
            status = "marked, unfinished"
        return Grade(name, line, status, attempts=tuple(distinct), counted=counted)


def with_class_problems(
    problems: Sequence[Problem], grades: Sequence[Grade], roster: Roster | None
) -> list[Problem]:
    """Return the problems in a report's order, with those that only the whole class shows."""
    problems = [*problems, *_shared_attempts(grades)]
    if roster and roster.doubt:
        problems.append(Problem("roster", "", "", roster.doubt))
    return sorted(problems, key=lambda problem: _PROBLEM_ORDER.index(problem.kind))


def _shared_attempts(grades: Sequence[Grade]) -> Iterator[Problem]:
    """Yield a problem for each attempt that was handed in under a second learner's name."""
    first_grades: dict[str, Grade] = {}  # By the attempt's id.
    for grade in grades:
        for attempt in grade.attempts:
            first = first_grades.setdefault(attempt.hand_in.attempt, grade)
            if first is not grade:
                message = f"{first.learner} handed in the very same attempt. Both are marked."
                yield Problem("duplicate", grade.learner, attempt.file, message)


def practice_notes(grades: Sequence[Grade]) -> list[str]:
    """Return a note if any of the scores came from practice mode."""
    practised = sum(grade.counted.hand_in.mode == "practice" for grade in grades if grade.counted)
    if not practised:
        return []
    scores = pluralise(practised, "score")
    return [f"{scores} came from practice mode, which explains each answer at once."]
