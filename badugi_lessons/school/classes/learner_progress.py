"""How each learner is getting on with the lessons, worked out from their saved answers."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.progress import (
    DEAL_ENTRY,
    OTHER_DEAL_ENTRY,
    Entry,
    Observer,
    Progress,
    Stretch,
    Workspace,
    using_workspace,
)
from badugi_lessons.course.quiz import MISCONCEPTIONS, Bank, Option, Question

from .deeds import Deed, kind_of_deed
from .school_class import MAX_LEARNERS

logger = logging.getLogger(__name__)

# As a rule of thumb, a learner is stuck if four of their last six answers were wrong.
RECENT_ANSWERS = 6
WRONG_WHEN_STUCK = 4
_ENTRIES_PER_READ = 500
_ANSWER_KINDS = (
    quiz.EXERCISE_ENTRY,
    quiz.PRACTICE_ENTRY,
    quiz.OPENING_ENTRY,
    DEAL_ENTRY,
    OTHER_DEAL_ENTRY,
)
_BLOCKED = "its file cannot be read just now"  # This may pass without the file changing.


class Answer(NamedTuple):
    """One answer to an exercise, a drill or a quiz question."""

    time: datetime
    correct: bool
    topic: str
    slip: str  # What the answer shows if it is wrong, in the course's own words.
    lesson_bank: str = ""  # The `bank` of the lesson that it belongs to, if any.


class ProgressSummary(NamedTuple):
    """What the teacher's Progress page shows of one learner."""

    standings: list[quiz.LessonStatus]  # One for each lesson, in order.
    last_answered: datetime | None
    why_stuck: str  # Empty unless they seem to be stuck.
    slips: frozenset[str]
    lessons_begun: frozenset[str]  # The `bank` of each lesson in which they have given an answer.
    garbled_count: int = 0  # How many of their answers are left out, because they make no sense.
    problem: str = ""  # Why none of their work can be shown, if that is so.
    is_damaged: bool = False  # Whether that is because their file is damaged.
    deeds: Sequence[Deed] = ()
    drills: int = 0
    puzzles: int = 0
    deals: int = 0  # With the coach, or with people.
    play_lately: Stretch = Stretch()


def summarise_progress(progress_file: Path) -> ProgressSummary:
    """Return a summary of a learner's work. Only what is new since the last call is read."""
    return _follower_of(progress_file).summary()


def knowledge_of(progress_file: Path) -> quiz.Knowledge:
    """Return all that a learner's own dashboard shows. Their file is only read."""
    return _follower_of(progress_file).knowledge()


def commonest_slips(summaries: Iterable[ProgressSummary], limit: int) -> list[tuple[str, int]]:
    """Return the slips that the most learners have made, each with its number of learners."""
    learner_counts = Counter(slip for summary in summaries for slip in summary.slips)
    slips = sorted(learner_counts, key=lambda slip: (-learner_counts[slip], slip))
    return [(slip, learner_counts[slip]) for slip in slips[:limit]]


class _Follower:
    """Follows one progress file as it grows."""

    def __init__(self, progress_file: Path) -> None:
        self._path = progress_file
        self._lock = Lock()
        self._latest: tuple[tuple[int, ...], ProgressSummary] | None = None  # With its file stamp.
        self._tally = _Tally(progress_file)

    def summary(self) -> ProgressSummary:
        with self._lock:
            stamp = self._tally.store.file_stamp
            if self._latest and self._latest[0] == stamp:
                return self._latest[1]
            try:
                summary = self._summarise()
            except Exception:  # Whatever is in one learner's file, the others are still shown.
                logger.exception("The progress in %s could not be summarised.", self._path)
                summary = _no_summary("it makes no sense, and the server's log says why")
            if summary.problem:
                self._tally = _Tally(self._path)
            if summary.problem != _BLOCKED:
                self._latest = stamp, summary
            return summary

    def knowledge(self) -> quiz.Knowledge:
        with self._lock:
            return quiz.Knowledge.of(self._tally.progress)

    def _summarise(self) -> ProgressSummary:
        store = self._tally.store
        store.sync()
        if store.generation:  # Entries have been taken out, so the count begins again.
            self._tally = _Tally(self._path)
        return self._tally.catch_up()


_follower_of = lru_cache(MAX_LEARNERS)(_Follower)


class _Tally:
    """What the Progress page needs to know of a learner's entries, up to some row of their file."""

    def __init__(self, progress_file: Path) -> None:
        self.store = Observer(progress_file)
        with using_workspace(Workspace(self.store)):
            self.progress = Progress("")
        self._last_row = 0
        self._garbled_count = 0
        self._recent: dict[tuple[str, str], Answer] = {}  # By its source and its question.
        self._last_active: datetime | None = None
        self._deeds: list[Deed] = []
        self._solved: defaultdict[str, set[str]] = defaultdict(set)  # Exercises' ids, by bank.
        self._slips: set[str] = set()
        self._lessons_begun: set[str] = set()
        # An exam's answers can change until it is finished, so its slips are kept apart till then.
        self._unfinished_slips: dict[str, set[str]] = {}
        self._openings: dict[str, str] = {}  # The opening entry's id, by unfinished attempt's id.

    def catch_up(self) -> ProgressSummary:
        """Count the entries that are new, and return the summary."""
        changed_attempt_ids: set[str] = set()
        while entries := self.store.read(self._last_row, _ENTRIES_PER_READ, learner=""):
            self._last_row = entries[-1].row
            for entry in filter(self._is_sound_answer, entries):
                self._note_deed(entry)
                if entry.kind == quiz.OPENING_ENTRY:
                    self._openings[entry.fields["id"]] = entry.id
                    changed_attempt_ids.add(entry.fields["id"])
                elif entry.kind.startswith(quiz.STEP_PREFIX):
                    changed_attempt_ids.add(entry.kind.removeprefix(quiz.STEP_PREFIX))
                elif answer := _single_answer(entry):
                    self._slips |= self._count(entry.id, {"": answer})
        for attempt_id in changed_attempt_ids & self._openings.keys():
            self._count_attempt(attempt_id)
        knowledge = quiz.Knowledge.of(self.progress)
        if self.store.is_damaged:
            return _no_summary("its file is damaged", is_damaged=True)
        if self.store.has_failed:
            return _no_summary(_BLOCKED)
        recent = list(self._recent.values())
        return ProgressSummary(
            standings=[quiz.status_of_lesson(lesson.bank, knowledge) for lesson in LESSONS],
            last_answered=self._last_active,
            why_stuck=_why_stuck(recent),
            slips=frozenset(self._slips.union(*self._unfinished_slips.values())),
            lessons_begun=frozenset(self._lessons_begun),
            garbled_count=self._garbled_count,
            deeds=tuple(sorted(self._deeds, key=lambda deed: (deed.arrived, deed.done, deed.kind))),
            drills=knowledge.practised - knowledge.puzzles,
            puzzles=knowledge.puzzles,
            deals=knowledge.play.deals,
            play_lately=knowledge.play.lately,
        )

    def _note_deed(self, entry: Entry) -> None:
        """Note when the learner was last active, and anything that an assignment could count."""
        if entry.kind != quiz.OPENING_ENTRY:
            self._last_active = max(entry.time, self._last_active or entry.time)
        if kind := kind_of_deed(entry):
            self._deeds.append(Deed.of(kind, entry))
        elif entry.kind == quiz.EXERCISE_ENTRY and entry.fields["correct"]:
            bank_id, solved = entry.fields["bank"], self._solved[entry.fields["bank"]]
            lesson_bank = bank_id.removesuffix("-exercises")
            solved.add(entry.fields["id"])
            exercises = _course_banks().get(bank_id)
            is_complete = exercises and all(one.id in solved for one in exercises.questions)
            if is_complete and lesson_bank not in _course_banks():  # The lesson has no quiz.
                self._deeds.append(Deed.of(lesson_bank, entry))

    def _is_sound_answer(self, entry: Entry) -> bool:
        """Return whether an entry is an answer or a deal that makes sense. Count it if not."""
        kind = str(entry.kind)
        if kind not in _ANSWER_KINDS and not kind.startswith(quiz.STEP_PREFIX):
            return False
        try:
            quiz.check_entry(entry)
        except BadugiError:
            self._garbled_count += 1
            return False
        return True

    def _count_attempt(self, attempt_id: str) -> None:
        openings = self.progress.read(id=self._openings[attempt_id])
        attempt = quiz.load_attempt(openings[0], self.progress) if openings else None
        if attempt is None:
            return
        answers = {}
        for question_id, option_id in attempt.answers.items():
            question = attempt.bank.question(question_id)
            time = attempt.answer_entries[question_id].time
            answers[question_id] = _answer_to(
                question, question.option(option_id), attempt.bank, time
            )
        self._unfinished_slips[attempt_id] = self._count(attempt_id, answers)
        if attempt.finished:
            self._slips |= self._unfinished_slips.pop(attempt_id)
            del self._openings[attempt_id]
            if attempt.finish_entry and attempt.result and attempt.result.passed:
                self._deeds.append(Deed.of(quiz.id_in_progress(attempt.bank), attempt.finish_entry))

    def _count(self, source: str, answers: dict[str, Answer]) -> set[str]:
        """Take in the answers of an entry or an attempt, by question id, and return their slips."""
        self._lessons_begun.update(answer.lesson_bank for answer in answers.values())
        self._recent |= {(source, question): answer for question, answer in answers.items()}
        oldest_first = sorted(self._recent.items(), key=lambda item: item[1])
        self._recent = dict(oldest_first[-RECENT_ANSWERS:])
        return {answer.slip for answer in answers.values() if answer.slip and not answer.correct}


def _no_summary(problem: str, *, is_damaged: bool = False) -> ProgressSummary:
    standings = [quiz.status_of_lesson(lesson.bank, quiz.Knowledge()) for lesson in LESSONS]
    return ProgressSummary(
        standings, None, "", frozenset(), frozenset(), problem=problem, is_damaged=is_damaged
    )


def _why_stuck(recent: list[Answer]) -> str:
    wrong = [answer for answer in recent if not answer.correct]
    if len(wrong) < WRONG_WHEN_STUCK:
        return ""
    return f"{len(wrong)} of the last {len(recent)} wrong: {wrong[-1].topic}"


def _single_answer(entry: Entry) -> Answer | None:
    """Return the answer in an entry for a drill or an exercise. Any other entry has none."""
    fields = entry.fields
    if entry.kind in (DEAL_ENTRY, OTHER_DEAL_ENTRY):
        return None
    if entry.kind == quiz.PRACTICE_ENTRY:
        slip = _describe_misconception(fields.get("misconception", ""))
        return Answer(entry.time, fields["correct"], topic=fields["topic"][:60], slip=slip)
    try:
        bank = _course_banks()[fields["bank"]]
        question = bank.question(fields["id"])
        option = question.option(fields["option"])
    except (KeyError, BadugiError):
        return None  # An imported entry may have no option, or be for an exercise that we lack.
    return _answer_to(question, option, bank, entry.time)


def _answer_to(question: Question, option: Option, bank: Bank, time: datetime) -> Answer:
    misconception = _describe_misconception(option.misconception)
    return Answer(
        time=time,
        correct=option.correct,
        topic=question.topic or bank.title,
        slip=misconception or f"{question.text} They chose: {option.text}",
        lesson_bank=bank.id.removesuffix("-exercises"),
    )


def _describe_misconception(name: str) -> str:
    """Return a sentence about one of the course's misconceptions, or "" for any other name."""
    belief = MISCONCEPTIONS.get(name)
    return f"They think that {belief}." if belief else ""


@cache
def _course_banks() -> dict[str, Bank]:
    return {name: quiz.load(name) for name in quiz.shipped_banks()}
