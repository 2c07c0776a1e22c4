"""Today's ten: a learner's due reviews, their own mistakes, and puzzles on their leaks."""

from collections.abc import Sequence
from random import Random

from badugi_lessons._util import run_brief_job

from .bank import Option
from .drills import LEVELS
from .knowledge import DAILY_QUESTIONS, Knowledge, today
from .practice import MIXED, PracticeRun, pick_weak_skill
from .puzzles import make_puzzle_from_mistake

# These are the questions, counting from 0, at which each kind comes first if there is one to ask.
_REVIEW_TURNS = (0, 1, 4, 7)
_MISTAKE_TURNS = (2, 5, 8)
_LEAKS_TO_PRACTISE = 3
_MISTAKES_TO_TRY = 3  # One that has no clear answer any more is passed over.
_MIN_ANSWERS_TO_MOVE_UP = 3


def level_for(marks: Sequence[bool]) -> int:
    """Return how hard the next question should be, given whether the latest answers were right.

    >>> [level_for([True] * right + [False] * (10 - right)) for right in (5, 7, 9)]
    [1, 2, 3]
    """
    if len(marks) < _MIN_ANSWERS_TO_MOVE_UP:
        return min(LEVELS)
    # This is the share of right answers, as if there had been one more miss.
    share_right = sum(marks) / (len(marks) + 1)
    return 1 + (share_right >= 0.6) + (share_right >= 0.8)


class DailyTen(PracticeRun):
    """A run that ends after the day's ten questions. It carries on wherever it was left."""

    def __init__(self, learner: str | None = None) -> None:
        super().__init__(MIXED, learner=learner)

    def _choose_question(self, knowledge: Knowledge, seed: str) -> None:
        self.day = today()
        self.number = len(knowledge.todays_answers()) + 1
        turn = self.number - 1
        if self.number > DAILY_QUESTIONS:
            return
        rng = Random(seed)
        leaks = knowledge.leaks()[:_LEAKS_TO_PRACTISE]
        if turn in _MISTAKE_TURNS and knowledge.play.deals:
            self._ask_own_mistake(knowledge)
        if not self.question and (turn in _REVIEW_TURNS or not leaks):
            self._ask_due_review(knowledge, seed)
        if self.question:
            return
        if leaks and turn not in _REVIEW_TURNS[1::2]:
            [leak] = rng.choices(leaks, [leak.total_cost for leak in leaks])
            marks = [not cost for cost in leak.puzzle_costs]
            self._ask_puzzle(leak.theme, seed, level_for(marks))
        else:
            skill = pick_weak_skill(knowledge, rng)
            self._ask_drill(skill, level_for(knowledge.skills.get(skill, [])), seed)

    def _ask_own_mistake(self, knowledge: Knowledge) -> None:
        # The journal loads the coach, which someone who has only drills should not wait for.
        from badugi_lessons.course.journal import Journal

        asked = {answer.mistake for answer in knowledge.todays_answers()}
        waiting = [one for one in Journal(self.progress).mistakes() if one.fingerprint not in asked]
        for mistake in waiting[:_MISTAKES_TO_TRY]:
            if found := run_brief_job("Thinking", make_puzzle_from_mistake, mistake):
                theme, self.puzzle = found
                self.mistake = mistake
                self._ask(self.puzzle.question, theme)
                return

    def answer(self, option: Option) -> None:
        is_first_answer = self.chosen is None
        if is_first_answer and len(Knowledge.of(self.progress).todays_answers()) >= DAILY_QUESTIONS:
            self.next()  # Another tab has finished the ten.
            return
        super().answer(option)
        if is_first_answer and option.correct and self.mistake:
            from badugi_lessons.course.journal import Journal

            Journal(self.progress).put_right(self.mistake)
