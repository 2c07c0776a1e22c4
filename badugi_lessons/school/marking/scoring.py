"""Marks hand-ins afresh against the teacher's own copy of the quiz."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from badugi_lessons._util import BadugiError, count, listed, track
from badugi_lessons.course.quiz import Bank, HandIn, NewerHandIn, NotAHandIn, of_the_course

from .finding_files import File
from .marks import LMS_OUTPUTS, NO_ANSWER, OUTPUTS, Grade, Kind, Marked, Marks, Problem
from .matching import Matcher
from .roster import Roster, RosterLine

ATTEMPTS = ("first", "best", "last")
SIMULATED = "simulated"  # How the id of a simulated learner's attempt begins.
_ORDER = get_args(Kind)


def mark(
    files: Sequence[File],
    roster: Roster | None,
    bank: Bank | None,
    attempt: str,
    names: Mapping[str, str],
    earlier: Sequence[Bank] = (),
    unfinished: bool = False,
    marked: Sequence[Marked] = (),
) -> Marks:
    """`marked` has the attempts that need no marking: those on a class server, or on paper."""
    if attempt not in ATTEMPTS:
        raise BadugiError(f"The attempt that counts is first, best or last, not {attempt!r:.40}.")
    hand_ins, problems = _read(files)
    ready = {id(one.hand_in): one for one in marked}
    hand_ins += [(one.file, one.hand_in) for one in marked]
    bank = bank or _commonest_quiz([hand_in for _, hand_in in hand_ins])
    keys = _Keys(bank, earlier)
    roster = roster and roster.knowing(hand_in.learner for _, hand_in in hand_ins)
    matcher = Matcher(roster, names, hand_ins)
    sat: dict[RosterLine | str, list[Marked]] = (
        {pupil: [] for pupil in roster.pupils} if roster else {}
    )
    status: dict[RosterLine | str, str] = {}
    for number, unread in enumerate(problems):
        if sender := matcher.sender(unread.file):
            problems[number] = replace(unread, learner=sender.name)
            status[sender] = unread.kind
    for file, hand_in in hand_ins:
        who, doubt = matcher.owner(file, hand_in.learner)
        name = who.name if isinstance(who, RosterLine) else who
        outcome = ready.get(id(hand_in)) or keys.mark(file, hand_in, name)
        if isinstance(outcome, Problem):
            problems.append(outcome)
            status[who] = outcome.kind
        else:
            sat.setdefault(who, []).append(outcome)
            if doubt:
                problems.append(doubt)
    entries = []
    sent_by_others = {problem.file for problem in problems if problem.kind == "wrong sender"}
    for who, sittings in sat.items():
        pupil, name = (who, who.name) if isinstance(who, RosterLine) else (None, who)
        sittings.sort(key=lambda s: (s.file in sent_by_others, len(s.file), s.file))
        if counting := _counting(name, sittings, unfinished, problems):
            unplaced = roster is not None and pupil is None
            entry = _entry(name, pupil, counting, attempt, problems)
            entries.append(entry._replace(status="not matched to roster") if unplaced else entry)
        elif pupil:
            entries.append(
                Grade(name, pupil, "unfinished" if sittings else status.get(who, "missing"))
            )
    if not roster:
        entries.sort(key=lambda entry: entry.learner.casefold())
    problems += matcher.missing([e.pupil for e in entries if e.status == "missing"], problems)
    problems += _shared_attempts(entries)
    problems += [Problem("roster", "", "", roster.doubt)] if roster and roster.doubt else []
    problems.sort(key=lambda problem: _ORDER.index(problem.kind))
    simulated = any(hand_in.attempt.startswith(SIMULATED) for _, hand_in in hand_ins)
    notes = matcher.notes + _notes(entries)
    return Marks(bank, attempt, tuple(entries), problems, notes, roster, simulated, bool(files))


def _read(files: Sequence[File]) -> tuple[list[tuple[str, HandIn]], list[Problem]]:
    hand_ins, problems = [], []
    for file in track(files, "Reading hand-ins"):
        try:
            if file.fault:
                raise BadugiError(file.fault)
            hand_ins.append((file.name, HandIn.read(file.content)))
        except NewerHandIn as error:
            problems.append(Problem("other version", "", file.name, str(error)))
        except BadugiError as error:
            ours = file.name.rpartition("/")[2] in (*OUTPUTS, *LMS_OUTPUTS.values())
            stray = isinstance(error, NotAHandIn) and not file.name.casefold().endswith(".json")
            if not (ours and stray):  # An earlier report may have been saved among the hand-ins.
                kind: Kind = "not a hand-in" if stray else "damaged"
                problems.append(Problem(kind, "", file.name, str(error)))
    return hand_ins, problems


def _commonest_quiz(hand_ins: Sequence[HandIn]) -> Bank:
    takers = Counter(quiz for quiz, _ in {(h.quiz, h.learner.casefold()) for h in hand_ins})
    most = [quiz for quiz in sorted(takers) if takers[quiz] == max(takers.values())] or ["final"]
    for quiz in sorted(most, key=lambda quiz: quiz != "final"):
        if bank := of_the_course(quiz):
            return bank
    raise BadugiError(
        f"Most of these hand-ins are for the quiz {most[0]!r:.80}, which is not one of the "
        "course's. Give its bank file: as “Your own bank” in the notebook, or with --quiz FILE."
    )


class _Keys:
    """A hand-in is marked only against a bank whose questions read exactly as its own did."""

    def __init__(self, bank: Bank, earlier: Sequence[Bank]) -> None:
        self.bank = bank
        self.prints = bank.fingerprints
        for old in earlier:
            if old.id != bank.id or {q.id for q in old.questions} != self.prints.keys():
                raise BadugiError(
                    f"An earlier copy of '{bank.id}' must have the same id and question ids. "
                    "Mark the hand-ins for any other bank separately, with that bank as the quiz."
                )
        # The bank comes last, so its key decides wherever an earlier copy reads the same.
        self.options = {
            (question.id, question.fingerprint): {option.id: option for option in question.options}
            for version in (*earlier, bank)
            for question in version.questions
        }

    def mark(self, file: str, hand_in: HandIn, learner: str) -> Marked | Problem:
        def problem(kind: Kind, message: str) -> Problem:
            return Problem(kind, learner, file, message)

        if hand_in.quiz != self.bank.id:
            return problem("wrong quiz", f"It is for {hand_in.quiz!r:.80}, not '{self.bank.id}'.")
        theirs, answers = hand_in.fingerprints, hand_in.answers
        known = {one: self.options[one, p] for one, p in theirs.items() if (one, p) in self.options}
        chosen = {one: known[one][a] for one, a in answers.items() if a in known.get(one, ())}
        score = sum(option.correct for option in chosen.values())
        lacking = hand_in.finished and len(answers) < len(theirs)
        if lacking or len(chosen) < len(known.keys() & answers.keys()):
            return problem("damaged", "An answer in it is missing, or is none of the options.")
        if changed := sorted((self.prints.keys() | theirs.keys()) - known.keys()):
            which = listed(changed) if len(changed) < 4 else count(len(changed), "question")
            return problem(
                "other version",
                f"Not marked: the quiz they took differs from yours in {which:.250}. They have "
                f"{score} of the other {len(known)} right. Mark it with the bank as it was.",
            )
        return Marked(file, hand_in, dict.fromkeys(known, NO_ANSWER) | chosen, score)


def _counting(
    name: str, sittings: list[Marked], unfinished: bool, problems: list[Problem]
) -> list[Marked]:
    """The finished attempts, the first first. Failing those, perhaps the fullest unfinished one."""
    ends = [(s.hand_in.finished, n) for n, s in enumerate(sittings) if s.hand_in.finished]
    counting = [sittings[n] for _, n in sorted(ends)]
    if unfinished and sittings and not counting:
        counting = [max(sittings, key=lambda sitting: len(sitting.hand_in.answers))]
    for sitting in sittings:
        if not sitting.hand_in.finished:
            so_far = f"{len(sitting.hand_in.answers)} of {len(sitting.chosen)}"
            marked = "Marked as it stands" if sitting in counting else "Not marked"
            message = f"{marked}: they answered {so_far}, and have {sitting.score} right."
            problems.append(Problem("unfinished", name, sitting.file, message, bool(counting)))
    return counting


def _entry(
    name: str,
    pupil: RosterLine | None,
    sittings: list[Marked],
    attempt: str,
    problems: list[Problem],
) -> Grade:
    distinct: dict[object, Marked] = {}
    for sitting in sittings:
        original = distinct.setdefault(
            (sitting.hand_in.attempt, *sorted(sitting.hand_in.answers.items())), sitting
        )
        if original is not sitting:
            message = f"It is a copy of {original.file}, and is counted once."
            problems.append(Problem("duplicate", name, sitting.file, message, minor=True))
    tries = tuple(distinct.values())
    best = max(tries, key=lambda sitting: sitting.score)
    counted = {"first": tries[0], "best": best, "last": tries[-1]}[attempt]
    for number, sitting in enumerate(tries, start=1):
        if sitting is not counted:
            message = (
                f"Attempt {number} of {len(tries)} scored {sitting.score}. "
                f"The {attempt} attempt counts, and scored {counted.score}."
            )
            altered = sitting.hand_in.attempt == counted.hand_in.attempt
            message += " They are the same attempt, so one file has been altered." * altered
            problems.append(Problem("duplicate", name, sitting.file, message, minor=not altered))
    if attempt == "first" and (before := counted.hand_in.earlier):
        message = f"This is marked, but it is their attempt {before + 1:,}. Ask for the first."
        problems.append(Problem("resit", name, counted.file, message))
    return Grade(
        name, pupil, "marked" if counted.hand_in.finished else "marked, unfinished", tries, counted
    )


def _shared_attempts(entries: Sequence[Grade]) -> Iterable[Problem]:
    owners: dict[str, Grade] = {}
    for entry in entries:
        for sitting in entry.sittings:
            owner = owners.setdefault(sitting.hand_in.attempt, entry)
            if owner is not entry:
                message = f"{owner.learner} handed in the very same attempt. Both are marked."
                yield Problem("duplicate", entry.learner, sitting.file, message)


def _notes(entries: Sequence[Grade]) -> list[str]:
    practised = sum(e.counted.hand_in.mode == "practice" for e in entries if e.counted)
    note = (
        f"{count(practised, 'score')} came from practice mode, which explains each answer at once."
    )
    return [note] if practised else []
