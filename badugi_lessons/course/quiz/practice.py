"""A spell of practice: it chooses each question, and saves each answer."""

from random import Random

from badugi_lessons.course.progress import RECORDS, Progress, now

from .bank import Option, Question
from .drills import SKILLS, content, drill
from .knowledge import PRACTICE, Answer, Memory, question_of
from .puzzles import THEMES, Puzzle, puzzle, themes_at

MIXED, DUE, PUZZLES = "mixed", "due", "puzzles"
_EVERY_THEME = 0.1  # Each theme is asked as if it cost this many big bets more than it does.


class Workout:
    """`kind` is a drill, DUE for reviews alone, or MIXED for reviews and then the weakest skills.

    It may also be a theme of puzzles, or PUZZLES for their reviews and then the costliest themes.
    Questions are seeded by how many the learner has answered, so they are new each time.
    """

    question: Question | None  # None when only reviews are wanted, and none is due.

    def __init__(
        self,
        kind: str = MIXED,
        level: int = 1,
        learner: str | None = None,
        street: str | None = None,
        seat: str | None = None,
    ) -> None:
        self.street, self.seat = street, seat  # For puzzles. None means any.
        self.progress = Progress(learner).bound()
        self.asked = self.right = 0
        self.cost = 0.0
        self._seen: set[str] = set()
        self.choose(kind, level)

    def choose(self, kind: str, level: int) -> None:
        other = kind in (MIXED, DUE, PUZZLES, *THEMES)
        drill(next(iter(SKILLS)) if other else kind, level)  # Refuses a wrong one.
        self.kind, self.level = kind, int(level)
        self.next()

    def next(self, early: bool = False) -> None:
        """Move to a new question. With `early`, a review is asked even before it is due."""
        self.chosen: Option | None = None
        self.puzzle: Puzzle | None = None
        self.is_review, self._early, self.question = False, early, None
        known = Memory.of(self.progress)
        seed = f"{known.practised} {len(self._seen)}"
        themes = themes_at(self.street, self.seat)
        for due in known.reminders():
            among = PUZZLES if due.item in themes else MIXED
            if (early or due.due <= now()) and self.kind in (MIXED, DUE, among, due.item):
                if due.item in themes:
                    self._pose(due.item, seed)
                elif due.item in SKILLS:
                    self._drill(due.item, due.level, seed)
                elif question := question_of(due, self.progress):
                    self.item, self._level, self.question = due.item, 1, question.shuffled(seed)
                if self.question:
                    self.is_review = True
                    return
        if self.kind == PUZZLES:
            costs = {leak.theme: leak.cost / leak.asked for leak in known.leaks()}
            weights = [_EVERY_THEME + costs.get(theme, _EVERY_THEME) for theme in themes]
            self._pose(Random(seed).choices(themes, weights)[0], seed)
        elif self.kind in THEMES:
            self._pose(self.kind, seed)
        elif self.kind != DUE:
            kind = _weak_skill(known, Random(seed)) if self.kind == MIXED else self.kind
            self._drill(kind, self.level, seed)

    def answer(self, option: Option) -> None:
        if self.question and self.chosen is None:
            self.chosen = option
            self.asked, self.right = self.asked + 1, self.right + option.correct
            topic = self.question.topic or "Other questions"
            answer = Answer(self.item, option.correct, topic, self._level, self._early)
            answer.cost = self.puzzle.cost(option) if self.puzzle else 0.0
            answer.misconception = option.misconception
            self.cost += answer.cost
            self.progress.log(PRACTICE, RECORDS.unstructure(answer))

    def _pose(self, theme: str, seed: str) -> None:
        self.puzzle = puzzle(theme, self.street, self.seat, seed)
        self._seen.add(seed)
        self.item, self._level, self.question = theme, 1, self.puzzle.question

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
