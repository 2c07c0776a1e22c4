"""Chooses each question of a learner's practice, and saves each answer."""

from __future__ import annotations

from itertools import islice
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

from badugi_lessons._util import BadugiError, run_brief_job
from badugi_lessons.course.progress import RECORD_CONVERTER, Progress, now
from badugi_lessons.game.cards import Hand

from .bank import Option, Question
from .drills import SKILLS, check_kind, check_level, content_hash, drill
from .knowledge import PRACTICE_ENTRY, Answer, Knowledge
from .puzzles import ANY_LEVEL, THEMES, Puzzle, make_puzzle, themes_at
from .reminders import Reminder, question_to_review

if TYPE_CHECKING:
    from badugi_lessons.course.journal import Mistake

DUE = "due"  # Ask only the reviews that are due.
MIXED = "mixed"  # Ask the reviews that are due, and then drills, favouring the weakest skills.
PUZZLES = "puzzles"  # Ask the puzzles that are due, and then favour the costliest themes.

# A theme's weight is its mean cost in big bets plus this, so that every theme still comes up.
_BASE_THEME_WEIGHT = 0.1
_MAX_DRILLS_SKIPPED = 10_000  # For having been asked already, or for being withheld.


class PracticeRun:
    """A run of practice questions, with the tally so far.

    `kind` is a drill's kind, a puzzle's theme, DUE, MIXED or PUZZLES. `street` and `seat` narrow
    down the puzzles. The questions are seeded by how many the learner has ever answered, so they
    are new each time.
    """

    question: Question | None  # It is None when only reviews are wanted, and none is due.
    item: str  # What the question is about, as in `Answer.item`.
    day = ""  # The date, if the run is that day's ten.

    def __init__(
        self,
        kind: str = MIXED,
        level: int = 1,
        learner: str | None = None,
        street: str | None = None,
        seat: str | None = None,
    ) -> None:
        self.street = street
        self.seat = seat
        self.progress = Progress(learner).fixed_to_learner()
        self.answer_count = 0
        self.right_count = 0
        self.cost = 0.0  # What the missed puzzles have cost, in big bets.
        self._seen: set[str] = set()  # The hash of each drill question, and each puzzle's seed.
        self._hands: list[Hand] = []  # The hand in each puzzle so far.
        self.switch_to(kind, level)

    def switch_to(self, kind: str, level: int) -> None:
        """Change what is being practised, and move to a new question."""
        if kind not in (MIXED, DUE, PUZZLES, *THEMES):
            check_kind(kind)
        self.level = check_level(level)
        self.kind = kind
        self.next()

    def next(self, early: bool = False) -> None:
        """Move to a new question. With `early`, a review is asked even before it is due."""
        self.question = None
        self.chosen: Option | None = None
        self.puzzle: Puzzle | None = None
        self.mistake: Mistake | None = None  # The learner's own, if the puzzle is made from one.
        self.is_review = False
        self._early = early
        knowledge = Knowledge.of(self.progress)
        self._choose_question(knowledge, seed=f"{knowledge.practised} {len(self._seen)}")

    def _ask_due_review(self, knowledge: Knowledge, seed: str) -> None:
        themes = themes_at(self.street, self.seat)
        for reminder in knowledge.reminders():
            if self._early or reminder.due <= now():
                self._ask_review(reminder, themes, seed)
                if self.question:
                    self.is_review = True
                    return

    def _choose_question(self, knowledge: Knowledge, seed: str) -> None:
        self._ask_due_review(knowledge, seed)
        if self.question:
            return
        if self.kind == PUZZLES:
            themes = themes_at(self.street, self.seat)
            self._ask_puzzle(_pick_costly_theme(knowledge, themes, Random(seed)), seed)
        elif self.kind in THEMES:
            self._ask_puzzle(self.kind, seed)
        elif self.kind == MIXED:
            self._ask_drill(pick_weak_skill(knowledge, Random(seed)), self.level, seed)
        elif self.kind != DUE:
            self._ask_drill(self.kind, self.level, seed)

    def answer(self, option: Option) -> None:
        """Save the answer to the present question, unless it has one already."""
        if not self.question or self.chosen is not None:
            return
        answer = Answer(
            item=self.item,
            correct=option.correct,
            topic=self.question.topic or "Other questions",
            level=self._question_level,
            early=self._early,
            cost=self.puzzle.cost(option) if self.puzzle else 0.0,
            misconception=option.misconception,
            day=self.day,
            mistake=self.mistake.fingerprint if self.mistake else "",
        )
        self.chosen = option
        self.answer_count += 1
        if option.correct:
            self.right_count += 1
        self.cost += answer.cost
        self.progress.log(PRACTICE_ENTRY, RECORD_CONVERTER.unstructure(answer))

    def _ask(self, question: Question, item: str, level: int = 1) -> None:
        self.question = question
        self.item = item
        self._question_level = level

    def _ask_review(self, reminder: Reminder, themes: list[str], seed: str) -> None:
        """Ask a review, if it belongs in this kind of practice and can still be asked."""
        item = reminder.item
        belongs = self.kind in (MIXED, DUE, item) or (self.kind == PUZZLES and item in themes)
        if not belongs:
            return
        if item in themes:
            self._ask_puzzle(item, seed)
        elif item in SKILLS:
            self._ask_drill(item, reminder.level, seed)
        elif question := question_to_review(reminder, self.progress):
            self._ask(question.shuffled(seed), item)

    def _ask_puzzle(self, theme: str, seed: str, level: int = ANY_LEVEL) -> None:
        arguments = theme, self.street, self.seat, seed, self._hands[-3:], level
        self.puzzle = run_brief_job("Finding a puzzle", make_puzzle, *arguments)
        self._hands.append(self.puzzle.advice.view.hand)
        self._seen.add(seed)
        self._ask(self.puzzle.question, theme)

    def _ask_drill(self, kind: str, level: int, seed: str) -> None:
        withheld = self.progress.workspace.withheld
        for question in islice(drill(kind, level, seed), _MAX_DRILLS_SKIPPED):
            if content_hash(question) not in self._seen and not question.is_among(withheld):
                self._seen.add(content_hash(question))
                self._ask(question, kind, level)
                return
        raise BadugiError("This drill has no new question just now. Choose another.")


def _pick_costly_theme(knowledge: Knowledge, themes: list[str], rng: Random) -> str:
    """Pick one of the themes. The more it has cost the learner, the likelier it is."""
    costs = {theme: fmean(latest) for theme, latest in knowledge.costs.items() if latest}
    # A theme that has not been tried counts as a small leak.
    weights = [_BASE_THEME_WEIGHT + costs.get(theme, _BASE_THEME_WEIGHT) for theme in themes]
    return rng.choices(themes, weights)[0]


def pick_weak_skill(knowledge: Knowledge, rng: Random) -> str:
    """Pick a core skill, or one that the learner has tried. The weaker it is, the likelier."""
    weights = {}
    for kind, skill in SKILLS.items():
        marks = knowledge.skills.get(kind, [])
        if skill.core or marks:
            # This is the share of misses, as if there were one more miss and one more right answer.
            weights[kind] = (marks.count(False) + 1) / (len(marks) + 2)
    return rng.choices(list(weights), list(weights.values()))[0]
