"""Puzzles: decisions with a clear answer, asked as questions and marked by what they cost."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from badugi_lessons._util import BadugiError, capitalise_first
from badugi_lessons.course import lessons
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Action, Draw, Fold, RaiseTo

from .bank import OPTION_LETTERS, Option, Question

if TYPE_CHECKING:
    from badugi_lessons.course.journal import Mistake
    from badugi_lessons.study.coach import Advice

STREETS = ("Before the draw", "First draw", "Second draw", "Third draw")
POSITIONS = ("Early", "Middle", "Cutoff", "Button", "Small blind", "Big blind")
ANY_LEVEL = 2  # The middle level takes whichever puzzle is found first.


class Theme(NamedTuple):
    """A kind of decision, as `quizzes/parts/puzzles.toml` describes it."""

    title: str
    streets: list[int]  # These are indexes in STREETS.
    lesson: str
    seats: Sequence[str] = POSITIONS


THEMES = {
    name: Theme(**fields)
    for name, fields in tomllib.loads(lessons.read_quiz_part("puzzles")).items()
}


class Puzzle(NamedTuple):
    """A question about one decision, with the coach's advice that it is marked by."""

    question: Question
    advice: Advice

    def cost(self, option: Option) -> float:
        """Return how many big bets an option loses against the best one."""
        return self.advice.options[int(option.id)].cost

    def lesson_for(self, option: Option) -> str:
        """Return the part of a lesson that is about the choice between an option and the best."""
        actions = {self.advice.action, self.advice.options[int(option.id)].action}
        if len(actions) == 2 and self.advice.view.drawing and Draw() not in actions:
            return THEMES["how-many-to-draw"].lesson
        return self.question.lesson


def themes_at(street: str | None, seat: str | None) -> list[str]:
    """Return the names of the themes that have puzzles at this street and seat. None means any."""
    names = []
    for name, theme in THEMES.items():
        streets = [STREETS[index] for index in theme.streets]
        if (street is None or street in streets) and (seat is None or seat in theme.seats):
            names.append(name)
    return names


def make_puzzle(
    theme_name: str,
    street: str | None,
    seat: str | None,
    seed: str,
    recent_hands: Sequence[Hand] = (),
    level: int = ANY_LEVEL,
) -> Puzzle:
    """Return a puzzle on a theme, with a hand unlike the recent ones. A seed repeats it.

    At level 1 the answer is usually far better than the rest, and at level 3 only a little.
    """
    # The coach loads NumPy and the trained strategies, which other questions do not need.
    from badugi_lessons.study import coach

    theme = THEMES[theme_name]
    streets = [STREETS.index(street)] if street else theme.streets
    seats = [seat] if seat else theme.seats
    rng = Random(f"{theme_name} {seed}")
    is_easy = None if level == ANY_LEVEL else level < ANY_LEVEL
    advice = coach.find_clear_spot(theme_name, streets, seats, rng, recent_hands, is_easy)
    return _puzzle_from(advice, f"{theme_name}-puzzle", theme)


def make_puzzle_at(
    players: int, choices: Sequence[int], seed: str, recent_hands: Sequence[Hand]
) -> Puzzle | None:
    """Return a puzzle at the end of a line, or None if no hand with a clear answer was found."""
    from badugi_lessons.study import coach, full_table

    line = full_table.first_line(players)
    for choice in choices:
        line = line.after(choice)
    advice = coach.find_clear_hand(line, Random(seed), recent_hands)
    return _puzzle_from(advice, "spot-puzzle", Theme("This spot", [], "")) if advice else None


def make_puzzle_from_mistake(mistake: Mistake) -> tuple[str, Puzzle] | None:
    """Return a learner's own decision as a puzzle, with its theme. It offers only one good choice.

    It is None if the deal cannot be replayed, or the coach finds no choice clearly wrong.
    """
    from badugi_lessons.study import coach

    try:
        deal = mistake.rebuild()
    except BadugiError:
        return None
    assert deal.to_act is not None
    advice = coach.advise(deal.view(deal.to_act))
    wrong = [one for one in advice.options[1:] if one.is_clearly_worse and not one.is_in_mix]
    if not wrong:
        return None
    theme = coach.theme_of(advice, wrong[0].action)
    advice = replace(advice, options=(advice.options[0], *wrong[: len(OPTION_LETTERS) - 1]))
    return theme, _puzzle_from(advice, "own-mistake", THEMES[theme])


def _puzzle_from(advice: Advice, question_id: str, theme: Theme) -> Puzzle:
    """Write the question. Each wrong option says what it costs, and why it is the worse choice."""
    from badugi_lessons.study import coach

    options = {}
    for index, choice in enumerate(advice.options):
        feedback = ""
        if index > 0:
            feedback = f"That costs about {coach.format_big_bets(choice.cost)}."
            reason = coach.explain(advice.view, choice.action)
            if reason != advice.why.point:
                feedback += f" {reason}"
        options[choice.action] = Option(
            id=str(index),
            text=capitalise_first(coach.action_in_words(choice.action, advice.view)),
            correct=index == 0,
            feedback=feedback,
        )
    question = Question(
        id=question_id,
        text="What do you do here?",
        options=tuple(options[action] for action in sorted(options, key=_display_order)),
        explanation=advice.why.point,
        topic=theme.title,
        lesson=theme.lesson,
    )
    return Puzzle(question, advice)


def _display_order(action: Action) -> int:
    """Return a sort key for the options that says nothing about which of them is best."""
    if isinstance(action, Draw):
        return len(action.cards)
    if isinstance(action, Fold):
        return 0
    return 2 if isinstance(action, RaiseTo) else 1
