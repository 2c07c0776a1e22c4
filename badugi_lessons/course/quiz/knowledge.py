"""What a learner knows, and what is due for review, worked out from their saved answers.

The result is kept in the store as a summary, so that only later entries have to be read.
The names of the fields of every dataclass here are in learners' files.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeVar

from fsrs import Card

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import (
    DEAL_ENTRY,
    OTHER_DEAL_ENTRY,
    RECORD_CONVERTER,
    Entry,
    JudgedDeal,
    Progress,
    now,
    read_record,
)

from .attempt import OPENING_ENTRY, STEP_PREFIX, Attempt, attempt_opened_by
from .drills import LEVELS, SKILLS
from .generated import is_generated, skill_of
from .identity import borrows_id, id_in_progress
from .play_so_far import MAX_COST, Leak, PlaySoFar
from .puzzles import THEMES
from .reminders import Reminder

T = TypeVar("T")

PRACTICE_ENTRY = "practice"  # The kind of the entry for an answer to a drill, a puzzle or a review.
EXERCISE_ENTRY = "exercise"  # The kind of the entry for an answer to a lesson's exercise.
RECENT_ANSWERS = 10  # A topic, a skill or a theme is judged on this many of its latest answers.
LISTED_ATTEMPTS = 8  # The dashboard lists this many attempts until it is asked for them all.
_MAX_ENTRIES_AFTER_SUMMARY = 40  # With more than this, a new summary is saved.
_SUMMARY_EDITION = 3  # Raise this when the calculation changes, so that old summaries are ignored.
DAILY_QUESTIONS = 10


def today() -> str:
    """Return the date where the course is running."""
    return now().astimezone().date().isoformat()


@dataclass
class Answer:
    """A marked answer. A practice entry holds one of these."""

    item: str  # What was asked: a drill's kind, a puzzle's theme, or "BANK/QUESTION".
    correct: bool
    topic: str
    level: int = 1
    early: bool = False  # Whether the learner asked for this review before it was due.
    cost: float = 0.0  # What a wrong answer to a puzzle lost, in big bets.
    misconception: str = ""  # The mistaken belief behind a wrong answer.
    day: str = ""  # Its date, if it was one of that day's ten.
    mistake: str = ""  # The fingerprint of the learner's own mistake, if it asked about one.


class _TimedAnswer(NamedTuple):
    """An answer with its time, and with what is needed to ask a quiz's question again."""

    time: datetime
    answer: Answer
    question_text: str = ""
    opening_id: str = ""


@dataclass
class AttemptSummary:
    """The facts about an attempt that a list of attempts shows."""

    title: str
    mode: str
    at: datetime  # When it was finished, or else when it was started.
    answered: int
    total: int
    score: int | None  # None until it is finished.
    passed: bool

    @classmethod
    def of(cls, attempt: Attempt) -> AttemptSummary:
        result = attempt.result
        title = attempt.bank.title
        return cls(
            title=f"{title} (not the course's own)" if borrows_id(attempt.bank) else title,
            mode=attempt.mode,
            at=attempt.finished or attempt.started,
            answered=len(attempt.answer_entries),
            total=len(attempt.bank.questions),
            score=result.score if result else None,
            passed=result.passed if result else False,
        )


class Mastery(NamedTuple):
    """How the latest questions on one topic went."""

    topic: str
    right: int
    asked: int

    @property
    def share_right(self) -> float:
        return self.right / self.asked


@dataclass
class Knowledge:
    """What one learner knows, from all their saved answers. The class method `of` makes one."""

    edition: int = _SUMMARY_EDITION
    until: datetime | None = None  # The time up to which the saved summary is complete.
    practised: int = 0  # How many practice answers they have given.
    puzzles: int = 0  # How many of those were to puzzles.
    play: PlaySoFar = field(default_factory=PlaySoFar)
    daily: list[Answer] = field(default_factory=list)  # Those of the latest day's ten.
    days_done: list[str] = field(default_factory=list)  # The dates on which they finished the ten.
    # Whether each recent answer was right, by topic and by the kind of drill.
    topics: dict[str, list[bool]] = field(default_factory=dict)
    skills: dict[str, list[bool]] = field(default_factory=dict)
    # What each recent puzzle cost, by theme.
    costs: dict[str, list[float]] = field(default_factory=dict)
    # Everything that they have ever missed, by `Answer.item`.
    missed: dict[str, Reminder] = field(default_factory=dict)
    # The ids of the exercises that they have solved, by the bank's id.
    solved: dict[str, list[str]] = field(default_factory=dict)
    # Their best finished attempt, by the bank's id.
    best: dict[str, AttemptSummary] = field(default_factory=dict)
    # Their latest attempts, the newest first, by the attempt's id.
    latest: dict[str, AttemptSummary] = field(default_factory=dict)
    # The id of the opening entry of each unfinished attempt, by the attempt's id.
    unfinished: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, progress: Progress) -> Knowledge:
        """Return what a learner knows now, and save a new summary if one is due."""
        progress = progress.fixed_to_learner()
        knowledge, new_entries = cls._read_summary(progress)
        knowledge._add_entries(new_entries, progress)
        all_saved = all(entry.row for entry in new_entries)
        if len(new_entries) > _MAX_ENTRIES_AFTER_SUMMARY and all_saved:
            knowledge.until = min(new_entries[-1].time, now())
            last_entry = max(new_entries, key=lambda entry: entry.row)
            progress.store.save_summary(
                last_entry, json.dumps(RECORD_CONVERTER.unstructure(knowledge))
            )
        return knowledge

    @classmethod
    def _read_summary(cls, progress: Progress) -> tuple[Knowledge, list[Entry]]:
        """Return the saved summary and the entries since, or a blank one and every entry."""
        last_row, summary_json = progress.store.summary(progress.learner.casefold())
        epoch = progress.store.generation
        new_entries = progress.read(last_row)
        with suppress(ValueError):  # There may be no summary, or a garbled one.
            summary = read_record(json.loads(summary_json), cls)
            is_current = summary.edition == _SUMMARY_EDITION and epoch == progress.store.generation
            # An import can add old answers, and answers have to be counted in order of time.
            has_older_entry = summary.until and new_entries and new_entries[0].time < summary.until
            if is_current and not has_older_entry:
                return summary, new_entries
        return cls(), progress.read() if last_row else new_entries

    def reminders(self) -> list[Reminder]:
        """Return everything that has ever been missed, the soonest due first."""
        return sorted(self.missed.values(), key=lambda reminder: (reminder.due, reminder.item))

    def mastery(self) -> list[Mastery]:
        """Return each topic that has been met, the weakest first."""
        topics = [
            Mastery(topic, right=sum(marks), asked=len(marks))
            for topic, marks in self.topics.items()
        ]
        return sorted(topics, key=lambda mastery: (mastery.share_right, mastery.topic))

    def leaks(self) -> list[Leak]:
        """Return each theme that deals or puzzles show to be costly, the worst first."""
        return self.play.leaks(self.costs)

    def todays_answers(self) -> list[Answer]:
        """Return the answers so far to today's ten."""
        return [answer for answer in self.daily if answer.day == today()]

    def days_running(self) -> int:
        """Return on how many days in a row, up to today, the ten have been finished."""
        day, count = date.fromisoformat(today()), 0
        while (day - timedelta(days=count)).isoformat() in self.days_done:
            count += 1
        return count

    def _add_entries(self, entries: list[Entry], progress: Progress) -> None:
        answers: list[_TimedAnswer] = []
        changed_attempt_ids = []
        for entry in entries:
            fields = entry.fields
            if entry.kind == PRACTICE_ENTRY:
                self.practised += 1
                with suppress(BadugiError):
                    answers.append(_TimedAnswer(entry.time, read_record(fields, Answer)))
            elif entry.kind == EXERCISE_ENTRY and fields.get("correct"):
                bank_id = str(fields.get("bank"))
                solved_ids = {*self.solved.get(bank_id, []), str(fields.get("id"))}
                self.solved[bank_id] = sorted(solved_ids)
            elif entry.kind in (DEAL_ENTRY, OTHER_DEAL_ENTRY):
                with suppress(BadugiError):
                    self.play.add(read_record(fields, JudgedDeal))
            elif entry.kind == OPENING_ENTRY:
                self.unfinished[str(fields.get("id"))] = entry.id
            elif str(entry.kind).startswith(STEP_PREFIX):
                changed_attempt_ids.append(entry.kind.removeprefix(STEP_PREFIX))

        new_ids = {entry.id for entry in entries}
        for attempt_id in dict.fromkeys(changed_attempt_ids):
            opening_id = self.unfinished.get(attempt_id, "")
            if attempt := attempt_opened_by(opening_id, progress):
                self._add_attempt(attempt, new_ids)
                answers += _new_answers(attempt, opening_id, new_ids)
        oldest_first = sorted(self.latest.items(), key=lambda item: item[1].at)
        # One more is kept than is listed, so that the dashboard can tell that there are more.
        self.latest = dict(oldest_first[::-1][: LISTED_ATTEMPTS + 1])

        for timed in sorted(answers, key=lambda timed: timed.time):
            self._add_to_recent(timed.answer)
            self._reschedule(timed)

    def _add_attempt(self, attempt: Attempt, new_ids: set[str]) -> None:
        summary = AttemptSummary.of(attempt)
        self.latest[attempt.id] = summary
        if attempt.finish_entry and attempt.finish_entry.id in new_ids:
            del self.unfinished[attempt.id]
            if not is_generated(attempt.bank):
                bank_id = id_in_progress(attempt.bank)
                self.best[bank_id] = max(self.best.get(bank_id, summary), summary, key=_merit)

    def _add_to_recent(self, answer: Answer) -> None:
        if answer.day:
            self.daily = [*(one for one in self.daily if one.day == answer.day), answer]
            if len(self.daily) == DAILY_QUESTIONS:
                self.days_done.append(answer.day)
        if answer.item in THEMES:
            self.puzzles += 1
            cost = answer.cost if 0 < answer.cost < MAX_COST else 0.0
            _append_recent(self.costs, answer.item, cost)
        else:
            _append_recent(self.topics, answer.topic, answer.correct)
        if answer.item in SKILLS:
            _append_recent(self.skills, answer.item, answer.correct)

    def _reschedule(self, timed: _TimedAnswer) -> None:
        """Bring an item's review forward after a miss, or put it off after a right answer."""
        answer = timed.answer
        item = answer.item
        level = answer.level if answer.level in LEVELS else 1
        can_ask_again = timed.question_text or item in SKILLS or item in THEMES
        if not answer.correct and can_ask_again:
            card = self.missed[item].card if item in self.missed else Card(card_id=0)
            self.missed[item] = Reminder(item, card, level, timed.question_text, timed.opening_id)
        reminder = self.missed.get(item)
        if not reminder:
            return
        # A right answer straight after a miss, or at an easier level, shows little.
        was_a_test = level >= reminder.level and (answer.early or timed.time >= reminder.due)
        if was_a_test or not answer.correct:
            reminder.reschedule(correct=answer.correct, at=timed.time)


def _append_recent(histories: dict[str, list[T]], name: str, value: T) -> None:
    history = [*histories.get(name, []), value]
    histories[name] = history[-RECENT_ANSWERS:]


def _merit(summary: AttemptSummary) -> tuple[bool, float]:
    """Return a key by which better attempts are greater. A pass beats any fail."""
    return summary.passed, (summary.score or 0) / summary.total


def _new_answers(attempt: Attempt, opening_id: str, new_ids: set[str]) -> Iterator[_TimedAnswer]:
    """Yield the answers of an attempt that the entries with these ids have made final."""
    bank = attempt.bank
    bank_id = id_in_progress(bank)
    for question_id, option_id in attempt.answers.items():
        # Until an exam is finished, even a count of reviews would tell which answers are wrong.
        entry = (
            attempt.finish_entry if attempt.mode == "exam" else attempt.answer_entries[question_id]
        )
        if entry and entry.id in new_ids:
            question = bank.question(question_id)
            skill = skill_of(bank, question)
            answer = Answer(
                item=skill or f"{bank_id}/{question_id}",
                correct=question.key.id == option_id,
                topic=question.topic or bank.title,
            )
            yield _TimedAnswer(entry.time, answer, "" if skill else question.text, opening_id)
