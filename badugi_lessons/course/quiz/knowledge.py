"""What a learner knows, and what is due for review, worked out from their saved answers.

The working is kept in the store as a summary, so only the entries since then have to be read.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import RECORDS, Entry, Progress, now, read_record

from .attempt import ATTEMPT, Attempt
from .bank import Question
from .drills import LEVELS, SKILLS
from .generated import GENERATED, skill_of
from .loading import load, shipped
from .puzzles import THEMES

PRACTICE, EXERCISE = "practice", "exercise"
RECENT = 10  # Mastery is the share right among this many of a topic's latest answers.
LATEST = 8  # The attempts that a summary lists. It keeps one more, to show that there are more.
_UNSUMMED = 40  # With more entries than this since the summary, a new one is kept.
_EDITION = 1  # Of the summary. Raise it when the working changes, and all is worked out again.

_GAPS = timedelta(minutes=1), timedelta(minutes=10)  # After any miss, and after one right answer.
# Fuzzing would use the global random stream.
_SCHEDULER = Scheduler(learning_steps=_GAPS, relearning_steps=_GAPS, enable_fuzzing=False)
RECORDS.register_structure_hook(Card, lambda data, _: Card.from_dict(data))
RECORDS.register_unstructure_hook(Card, Card.to_dict)


@dataclass
class Answer:
    """A practice entry holds one of these."""

    item: str  # A drill's kind, a puzzle's theme, or "bank/question".
    correct: bool
    topic: str
    level: int = 1
    early: bool = False  # Whether the learner asked for this review before it was due.
    cost: float = 0.0  # Of a wrong answer to a puzzle, in big bets.
    misconception: str = ""  # Behind a wrong answer.


@dataclass
class Reminder:
    """Something that was missed: a question, which returns as it was, or a skill, on new cards."""

    item: str
    card: Card
    level: int = 1
    text: str = ""  # A question's, and the id of the entry that holds its bank.
    opening: str = ""

    @property
    def due(self) -> datetime:
        return self.card.due


@dataclass
class Brief:
    """An attempt in a line."""

    title: str
    mode: str
    at: datetime
    answered: int
    total: int
    score: int | None  # None until it is finished.
    passed: bool

    @classmethod
    def of(cls, attempt: Attempt) -> Brief:
        result, bank = attempt.result, attempt.bank
        about = bank.title, attempt.mode, attempt.finished or attempt.started
        marks = (result.score, result.passed) if result else (None, False)
        return cls(*about, len(attempt.steps), len(bank.questions), *marks)


class Mastery(NamedTuple):
    topic: str
    right: int
    asked: int

    @property
    def share(self) -> float:
        return self.right / self.asked


class Leak(NamedTuple):
    """How the latest puzzles of one theme went."""

    theme: str
    missed: int
    asked: int
    cost: float  # In all, in big bets.


@dataclass
class Memory:
    """Use `Memory.of`."""

    edition: int = _EDITION
    until: datetime | None = None  # An entry from before this means starting again.
    practised: int = 0
    topics: dict[str, list[bool]] = field(default_factory=dict)  # The RECENT marks of each.
    skills: dict[str, list[bool]] = field(default_factory=dict)
    costs: dict[str, list[float]] = field(default_factory=dict)  # Of puzzles, by theme.
    missed: dict[str, Reminder] = field(default_factory=dict)
    solved: dict[str, list[str]] = field(default_factory=dict)  # Exercises, by bank.
    best: dict[str, Brief] = field(default_factory=dict)  # By quiz.
    latest: dict[str, Brief] = field(default_factory=dict)  # By attempt, the latest first.
    unfinished: dict[str, str] = field(default_factory=dict)  # Each attempt's opening entry.

    @classmethod
    def of(cls, progress: Progress) -> Memory:
        progress = progress.bound()
        row, summary = progress.store.summary(progress.learner.casefold())
        epoch, memory, news = progress.store.epoch, None, progress.read(row)
        with suppress(ValueError):
            memory = read_record(json.loads(summary), cls)
        late = memory and memory.until and news and news[0].time < memory.until
        if not memory or late or (memory.edition, epoch) != (_EDITION, progress.store.epoch):
            memory, news = cls(), progress.read() if row else news
        memory._take_in(news, progress)
        if len(news) > _UNSUMMED and all(entry.row for entry in news):
            memory.until = min(news[-1].time, now())
            last = max(news, key=lambda entry: entry.row)
            progress.store.keep_summary(last, json.dumps(RECORDS.unstructure(memory)))
        return memory

    def reminders(self) -> list[Reminder]:
        """Everything that has ever been missed, the soonest due first."""
        return sorted(self.missed.values(), key=lambda one: (one.due, one.item))

    def mastery(self) -> list[Mastery]:
        """Each topic that has been met, the weakest first."""
        topics = [Mastery(topic, sum(marks), len(marks)) for topic, marks in self.topics.items()]
        return sorted(topics, key=lambda topic: (topic.share, topic.topic))

    def leaks(self) -> list[Leak]:
        """Each theme that has been met, with the one that costs most for each puzzle first."""
        leaks = [
            Leak(theme, sum(cost > 0 for cost in costs), len(costs), sum(costs))
            for theme, costs in self.costs.items()
        ]
        return sorted(leaks, key=lambda leak: (-leak.cost / leak.asked, leak.theme))

    def _take_in(self, news: list[Entry], progress: Progress) -> None:
        answers: list[tuple[datetime, Answer, str, str]] = []
        touched: dict[str, None] = {}
        for entry in news:
            data = entry.fields
            if entry.kind == PRACTICE:
                self.practised += 1
                with suppress(BadugiError):
                    answers.append((entry.time, read_record(data, Answer), "", ""))
            elif entry.kind == EXERCISE and data.get("correct"):
                solved = self.solved.setdefault(str(data.get("bank")), [])
                solved[:] = sorted({*solved, str(data.get("id"))})
            elif entry.kind == ATTEMPT:
                self.unfinished[str(data.get("id"))] = entry.id
            elif str(entry.kind).startswith(f"{ATTEMPT} "):
                touched[entry.kind.partition(" ")[2]] = None
        new = {entry.id for entry in news}
        for attempt_id in touched:
            if attempt := _attempt(progress, self.unfinished.get(attempt_id, "")):
                answers += self._in_quiz(attempt, new)
        briefs = sorted(self.latest.items(), key=lambda pair: pair[1].at)
        self.latest = dict(briefs[::-1][: LATEST + 1])
        for answer in sorted(answers, key=lambda answer: answer[0]):
            self._learn(*answer)

    def _in_quiz(
        self, attempt: Attempt, new: set[str]
    ) -> Iterator[tuple[datetime, Answer, str, str]]:
        bank, exam, opening = attempt.bank, attempt.mode == "exam", self.unfinished[attempt.id]
        brief = self.latest[attempt.id] = Brief.of(attempt)
        if attempt.ending and attempt.ending.id in new:
            del self.unfinished[attempt.id]
            if bank.id.rpartition("-")[0] not in GENERATED:
                both = self.best.get(bank.id, brief), brief
                self.best[bank.id] = max(both, key=lambda b: (b.passed, (b.score or 0) / b.total))
        for question_id, option_id in attempt.answers.items():
            # Until an exam is finished, even a count of reviews would tell which answers are wrong.
            step = attempt.ending if exam else attempt.steps[question_id]
            if step and step.id in new:
                question = bank.question(question_id)
                item = skill_of(bank, question) or f"{bank.id}/{question_id}"
                answer = Answer(item, question.key.id == option_id, question.topic or bank.title)
                yield step.time, answer, "" if item in SKILLS else question.text, opening

    def _learn(self, at: datetime, answer: Answer, text: str, opening: str) -> None:
        item, level = answer.item, answer.level if answer.level in LEVELS else 1
        if item in THEMES:
            cost = answer.cost if 0 < answer.cost < 100 else 0.0
            self.costs[item] = [*self.costs.get(item, []), cost][-RECENT:]
        else:
            marks = [*self.topics.get(answer.topic, []), answer.correct]
            self.topics[answer.topic] = marks[-RECENT:]
        if item in SKILLS:
            self.skills[item] = [*self.skills.get(item, []), answer.correct][-RECENT:]
        if not answer.correct and (text or item in SKILLS or item in THEMES):
            card = self.missed[item].card if item in self.missed else Card(card_id=0)
            self.missed[item] = Reminder(item, card, level, text, opening)
        if not (known := self.missed.get(item)):
            return
        # A right answer straight after a miss, or at an easier level, shows little.
        if not answer.correct or (level >= known.level and (answer.early or at >= known.due)):
            rating = Rating.Good if answer.correct else Rating.Again
            known.card, _ = _SCHEDULER.review_card(known.card, rating, at)


def _attempt(progress: Progress, opening: str) -> Attempt | None:
    with suppress(BadugiError, IndexError):
        attempt = Attempt.restore(progress.read(id=opening)[0], progress)
        attempt.refresh()
        return attempt if attempt.steps else None
    return None


def question_of(reminder: Reminder, progress: Progress) -> Question | None:
    """The question to ask again. If it is one of the course's, any correction to it is used."""
    bank, _, question_id = reminder.item.partition("/")
    question = None
    if question_id and bank in shipped():
        with suppress(BadugiError):
            question = load(bank).question(question_id)
    if question_id and not question and (attempt := _attempt(progress, reminder.opening)):
        question = attempt.bank.question(question_id)
    return None if question and question.fingerprint in progress.workspace.withheld else question


class Standing(NamedTuple):
    solved: int
    exercises: int
    has_quiz: bool
    best: Brief | None  # The best finished attempt at the lesson's quiz.

    @property
    def done(self) -> bool:
        if self.has_quiz:
            return bool(self.best and self.best.passed)
        return 0 < self.solved == self.exercises


def standing(name: str, progress: Progress | Memory | None = None) -> Standing:
    """How a learner stands with the lesson whose banks have this name.

    >>> standing("final")
    Standing(solved=0, exercises=0, has_quiz=True, best=None)
    """
    known = progress if isinstance(progress, Memory) else Memory.of(progress or Progress())
    banks, exercises = shipped(), f"{name}-exercises"
    asked = load(exercises).questions if exercises in banks else ()
    solved = sum(question.id in known.solved.get(exercises, ()) for question in asked)
    return Standing(solved, len(asked), name in banks, known.best.get(name))
