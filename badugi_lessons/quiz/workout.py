"""A sitting of practice: it chooses each question, and saves each answer."""

from random import Random

from ..progress import Progress, now
from . import memory
from .bank import Option, Question
from .drills import SKILLS, content, drill
from .memory import Memory

MIXED, DUE = "mixed", "due"


class Workout:
    """`kind` is a drill, DUE for reviews alone, or MIXED for reviews and then the weakest skills.

    Questions are seeded by how many the learner has answered, so they are new at each sitting.
    """

    question: Question | None  # None when only reviews are wanted, and none is due.

    def __init__(self, kind: str = MIXED, level: int = 1, learner: str | None = None) -> None:
        self.progress = Progress(learner)
        self.asked = self.right = 0
        self._seen: set[str] = set()
        self.choose(kind, level)

    def choose(self, kind: str, level: int) -> None:
        drill(next(iter(SKILLS)) if kind in (MIXED, DUE) else kind, level)  # Refuses a wrong one.
        self.kind, self.level = kind, int(level)
        self.next()

    def next(self, early: bool = False) -> None:
        """Move to a new question. With `early`, a review is asked even before it is due."""
        self.chosen: Option | None = None
        self.is_review, self.question = False, None
        seed = f"{len(self.progress.entries('practice'))} {len(self._seen)}"
        if self.kind in SKILLS:
            self._drill(self.kind, self.level, seed)
            return
        known = Memory(self.progress)
        reviews = [review for review in known.reviews() if early or review.due <= now()]
        if reviews:
            self.is_review = True
            if question := memory.up_to_date(reviews[0]):
                self.item, self._level, self.question = reviews[0].item, 1, question.shuffled(seed)
            else:
                self._drill(reviews[0].item, reviews[0].level, seed)
        elif self.kind == MIXED:
            self._drill(_weak_skill(known, Random(seed)), self.level, seed)

    def answer(self, option: Option) -> None:
        if self.question and self.chosen is None:
            self.chosen = option
            self.asked, self.right = self.asked + 1, self.right + option.correct
            topic = self.question.topic or "Other questions"
            memory.record(self.progress, self.item, option.correct, topic, self._level)

    def _drill(self, kind: str, level: int, seed: str) -> None:
        question = next(q for q in drill(kind, level, seed) if content(q) not in self._seen)
        self._seen.add(content(question))
        self.item, self._level, self.question = kind, level, question


def _weak_skill(known: Memory, rng: Random) -> str:
    """A core skill, or one that the learner has tried. The weaker it is, the likelier."""
    weights = {}
    for kind, skill in SKILLS.items():
        marks = [answer.correct for answer in known.answers if answer.item == kind]
        marks = marks[-memory.RECENT :]
        if skill.core or marks:
            weights[kind] = (marks.count(False) + 1) / (len(marks) + 2)
    return rng.choices(list(weights), list(weights.values()))[0]
