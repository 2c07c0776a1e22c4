"""A spell of practice: it chooses each question, and saves each answer."""

from random import Random

from ..progress import RECORDS, Progress, now
from .bank import Option, Question
from .drills import SKILLS, content, drill
from .memory import PRACTICE, Answer, Memory, question_of

MIXED, DUE = "mixed", "due"


class Workout:
    """`kind` is a drill, DUE for reviews alone, or MIXED for reviews and then the weakest skills.

    Questions are seeded by how many the learner has answered, so they are new each time.
    """

    question: Question | None  # None when only reviews are wanted, and none is due.

    def __init__(self, kind: str = MIXED, level: int = 1, learner: str | None = None) -> None:
        self.progress = Progress(learner).bound()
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
        self.is_review, self._early, self.question = False, early, None
        known = Memory.of(self.progress)
        seed = f"{known.practised} {len(self._seen)}"
        for due in known.reminders():
            if (early or due.due <= now()) and self.kind in (MIXED, DUE, due.item):
                if due.item in SKILLS:
                    self._drill(due.item, due.level, seed)
                elif question := question_of(due, self.progress):
                    self.item, self._level, self.question = due.item, 1, question.shuffled(seed)
                if self.question:
                    self.is_review = True
                    return
        if self.kind != DUE:
            kind = _weak_skill(known, Random(seed)) if self.kind == MIXED else self.kind
            self._drill(kind, self.level, seed)

    def answer(self, option: Option) -> None:
        if self.question and self.chosen is None:
            self.chosen = option
            self.asked, self.right = self.asked + 1, self.right + option.correct
            topic = self.question.topic or "Other questions"
            answer = Answer(self.item, option.correct, topic, self._level, self._early)
            self.progress.log(PRACTICE, RECORDS.unstructure(answer))

    def _drill(self, kind: str, level: int, seed: str) -> None:
        question = next(q for q in drill(kind, level, seed) if content(q) not in self._seen)
        self._seen.add(content(question))
        self.item, self._level, self.question = kind, level, question


def _weak_skill(known: Memory, rng: Random) -> str:
    """A core skill, or one that the learner has tried. The weaker it is, the likelier."""
    weights = {}
    for kind, skill in SKILLS.items():
        marks = known.skills.get(kind, [])
        if skill.core or marks:
            weights[kind] = (marks.count(False) + 1) / (len(marks) + 2)
    return rng.choices(list(weights), list(weights.values()))[0]
