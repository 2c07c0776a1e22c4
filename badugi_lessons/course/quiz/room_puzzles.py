"""A few puzzles as a quiz, to put to a whole room."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from badugi_lessons.game.cards import Hand, bracketed

from .bank import Bank, default_pass_mark
from .puzzles import THEMES, make_puzzle

ROOM_PUZZLE_COUNT = 5


class PuzzleQuiz(NamedTuple):
    bank: Bank
    spots: dict[str, str]  # Each question's decision as the text of a `Spot`, by its id.


def make_puzzle_quiz(theme: str, seed: str) -> PuzzleQuiz:
    """Return puzzles on a theme or, for "", on several. Each question's words name its hand."""
    from badugi_lessons.study import coach

    themes = [theme] * ROOM_PUZZLE_COUNT
    if not theme:
        themes = Random(seed).sample(list(THEMES), ROOM_PUZZLE_COUNT)
    questions, spots = [], {}
    hands: list[Hand] = []
    for number, name in enumerate(themes, start=1):
        question, advice = make_puzzle(name, None, None, f"{seed} {number}", hands)
        view = advice.view
        seat = coach.position_names(len(view.stacks))[view.seat].lower()
        stage = coach.stage_name(view.rules, view.street, drawing=view.drawing)
        text = (
            f"{stage}, with {view.pot} in the pot. You are {seat}, and hold "
            f"{bracketed(view.hand)}. What do you do?"
        )
        questions.append(replace(question, id=f"puzzle-{number}", text=text))
        spots[f"puzzle-{number}"] = str(coach.Spot.of(view))
        hands.append(view.hand)
    title = f"Puzzles: {THEMES[theme].title.lower()}" if theme else "Puzzles"
    return PuzzleQuiz(
        Bank("puzzles", title, tuple(questions), default_pass_mark(len(questions))), spots
    )
