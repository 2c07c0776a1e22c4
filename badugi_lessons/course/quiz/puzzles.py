"""Puzzles: decisions with a clear answer, asked as questions and marked by what they cost."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from badugi_lessons._util import sentence
from badugi_lessons.course import lessons
from badugi_lessons.game.engine import Action, Draw, Fold, RaiseTo

from .bank import Option, Question

if TYPE_CHECKING:
    from badugi_lessons.study.coach import Advice

STREETS = ("Before the draw", "First draw", "Second draw", "Third draw")
POSITIONS = ("Early", "Middle", "Cutoff", "Button", "Big blind")


class Theme(NamedTuple):
    title: str
    streets: list[int]
    lesson: str
    seats: Sequence[str] = ("Button", "Big blind")


THEMES = {name: Theme(**about) for name, about in tomllib.loads(lessons.part("puzzles")).items()}


class Puzzle(NamedTuple):
    question: Question
    advice: Advice

    def cost(self, option: Option) -> float:
        """In big bets."""
        return self.advice.options[int(option.id)].cost


def themes_at(street: str | None, seat: str | None) -> list[str]:
    """The themes that have puzzles there. None is anywhere."""
    return [
        name
        for name, theme in THEMES.items()
        if street in (None, *(STREETS[n] for n in theme.streets)) and seat in (None, *theme.seats)
    ]


def puzzle(name: str, street: str | None, seat: str | None, seed: str) -> Puzzle:
    """A seed always gives the same one."""
    from badugi_lessons.study import (
        coach,  # It brings NumPy and the solution, which most questions do without.
    )

    theme = THEMES[name]
    streets = [STREETS.index(street)] if street else theme.streets
    advice = coach.clear_spot(
        name, streets, [seat] if seat else theme.seats, Random(f"{name} {seed}")
    )
    options = {
        one.action: Option(
            str(number),
            sentence(coach.in_words(one.action, advice.view)),
            correct=not number,
            feedback=f"That costs about {coach.big_bets(one.cost)}." if number else "",
        )
        for number, one in enumerate(advice.options)
    }
    in_order = tuple(options[action] for action in sorted(options, key=_boldness))
    asked = "What do you do here?", in_order, advice.why.point, theme.title, theme.lesson
    return Puzzle(Question(f"{name}-puzzle", *asked), advice)


def _boldness(action: Action) -> int:
    """The order of the options, which must say nothing of the answer."""
    return (
        len(action.cards)
        if isinstance(action, Draw)
        else {Fold: 0, RaiseTo: 2}.get(type(action), 1)
    )
