"""Makes up a class, for trying things out. Its reports say that it is simulated."""

import math
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from badugi_lessons._util import check_argument, whole_number
from badugi_lessons.course.quiz import Bank, BankLike, HandIn, Option, Question, load

from .finding_files import MAX_FILES, File
from .report import Report
from .rosters import Roster
from .scoring import SIMULATED_PREFIX, mark_hand_ins

_START_TIME = datetime(2026, 1, 5, 9, tzinfo=UTC)
_MIN_LEARNERS = 5  # Enough for each mishap in `class_files` to befall a different learner.

# Ability and difficulty are on one scale: their difference is the log-odds of a right answer.
_MEAN_ABILITY = 2.1
_ABILITY_DEVIATION = 1
_TOPIC_DEVIATION = 0.5
_QUESTION_DEVIATION = 0.7
_MISCONCEPTION_WEIGHT = 4  # Such an option is this many times as tempting as another wrong one.


def simulated_hand_ins(bank: Bank, learners: int, seed: int = 1) -> list[HandIn]:
    """Return a finished hand-in for each of a number of learners, who differ in ability."""
    check_argument(isinstance(seed, int | float | str | None), seed, "The seed", "a number or text")
    rng = Random(seed)
    topic_difficulty = {
        question.topic: rng.gauss(0, _TOPIC_DEVIATION) for question in bank.questions
    }
    difficulty = {
        question.id: topic_difficulty[question.topic] + rng.gauss(0, _QUESTION_DEVIATION)
        for question in bank.questions
    }
    hand_ins = []
    for number in range(1, learners + 1):
        ability = rng.gauss(_MEAN_ABILITY, _ABILITY_DEVIATION)
        answers = {
            question.id: _choose_option(question, difficulty[question.id], ability, rng).id
            for question in bank.questions
        }
        name = f"Learner {number:02}"
        finished = _START_TIME + timedelta(minutes=rng.randrange(8, 20))
        attempt = f"{SIMULATED_PREFIX}-{number}"
        hand_ins.append(HandIn.of(bank, name, answers, _START_TIME, finished, attempt=attempt))
    return hand_ins


def _choose_option(question: Question, difficulty: float, ability: float, rng: Random) -> Option:
    wrong_options = [option for option in question.options if not option.correct]
    weights = [_MISCONCEPTION_WEIGHT if option.misconception else 1 for option in wrong_options]
    slip = rng.choices(wrong_options, weights)[0]
    chance_right = 1 / (1 + math.exp(difficulty - ability))
    return question.key if rng.random() < chance_right else slip


def class_files(bank: Bank, learners: int = 30, seed: int = 1) -> tuple[list[File], Roster]:
    """Return hand-in files and a roster, with the mishaps of a real class.

    One file is sent twice, one is cut off, one is unfinished, and one learner sends nothing.
    """
    learners = whole_number(learners, "The number of learners", _MIN_LEARNERS, MAX_FILES - 1)
    everyone = simulated_hand_ins(bank, learners, seed)
    *complete, unfinished, cut_off, _absent = everyone
    first_half = dict(list(unfinished.answers.items())[: len(bank.questions) // 2])
    unfinished = replace(unfinished, answers=first_half, finished=None)

    files = [File(_file_name(hand_in), hand_in.content) for hand_in in complete]
    files += [
        File(_file_name(complete[1], suffix=" (1)"), complete[1].content),
        File(_file_name(cut_off), cut_off.content[:150]),
        File(_file_name(unfinished), unfinished.content),
    ]
    class_list = "\n".join(["Name", *(hand_in.learner for hand_in in everyone)])
    return files, Roster(class_list.encode())


def _file_name(hand_in: HandIn, suffix: str = "") -> str:
    return f"{hand_in.learner.replace(' ', '-')}{suffix}.json"


def simulated_class(quiz: BankLike = "final", learners: int = 30, seed: int = 1) -> Report:
    """Return the report on a made-up class. Only the quiz is read from the disk.

    >>> len(simulated_class(learners=12).gradebook)
    12
    """
    bank = load(quiz)
    files, roster = class_files(bank, learners, seed)
    return mark_hand_ins(files, roster, bank)
