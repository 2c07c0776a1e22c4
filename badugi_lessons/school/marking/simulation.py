"""A class that does not exist, for trying things out. Its reports say that it is simulated."""

import math
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from badugi_lessons._util import must_be, whole_number
from badugi_lessons.course.quiz import Bank, BankLike, HandIn, load

from .finding_files import MOST_FILES, File
from .report import Report
from .roster import Roster
from .scoring import SIMULATED, mark

_MORNING = datetime(2026, 1, 5, 9, tzinfo=UTC)


def hand_ins(bank: Bank, learners: int, seed: int = 1) -> list[HandIn]:
    """Abler learners get more right, and each question has one slip that tempts most."""
    must_be(isinstance(seed, int | float | str | None), seed, "The seed", "a number or text")
    rng = Random(seed)
    topics = {question.topic: rng.gauss(0, 0.5) for question in bank.questions}
    difficulty = {q.id: topics[q.topic] + rng.gauss(0, 0.7) for q in bank.questions}
    made = []
    for number in range(1, learners + 1):
        ability, answers = rng.gauss(2.1, 1), {}
        for question in bank.questions:
            wrong = [option for option in question.options if not option.correct]
            slip = rng.choices(wrong, [4 if option.misconception else 1 for option in wrong])[0]
            knows = rng.random() < 1 / (1 + math.exp(difficulty[question.id] - ability))
            answers[question.id] = (question.key if knows else slip).id
        finished = _MORNING + timedelta(minutes=rng.randrange(8, 20))
        name, attempt = f"Learner {number:02}", f"{SIMULATED}-{number}"
        made.append(HandIn.of(bank, name, answers, _MORNING, finished, attempt=attempt))
    return made


def class_files(bank: Bank, learners: int = 30, seed: int = 1) -> tuple[list[File], Roster]:
    """Hand-ins and a roster, with the mishaps of a real class."""
    learners = whole_number(learners, "The number of learners", 5, MOST_FILES - 1)
    everyone = hand_ins(bank, learners, seed)
    *sound, hasty, unlucky, _absent = everyone

    def file(hand_in: HandIn, ending: str = "", length: int | None = None) -> File:
        name = hand_in.learner.replace(" ", "-")
        return File(f"{name}{ending}.json", hand_in.content[:length])

    half = dict(list(hasty.answers.items())[: len(bank.questions) // 2])
    files = [*map(file, sound), file(sound[1], " (1)"), file(unlucky, length=150)]
    files.append(file(replace(hasty, answers=half, finished=None)))
    return files, Roster("\n".join(["Name", *(one.learner for one in everyone)]).encode())


def simulated_class(quiz: BankLike = "final", learners: int = 30, seed: int = 1) -> Report:
    """The report on a made-up class. Nothing is read from or written to the disk but the quiz.

    >>> len(simulated_class(learners=12).gradebook)
    12
    """
    bank = load(quiz)
    return Report.of(mark(*class_files(bank, learners, seed), bank, "first", {}))
