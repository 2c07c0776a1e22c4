"""Puzzles at one point of a deal, with a new hand each time. The explorer shows them."""

from random import Random

from badugi_lessons._util import BadugiError, run_brief_job
from badugi_lessons.course import render
from badugi_lessons.course.quiz import Option, Puzzle, make_puzzle_at
from badugi_lessons.course.render.markup import Content, heading, small
from badugi_lessons.game.cards import Hand
from badugi_lessons.study.solver import LineOfPlay


class SpotPractice:
    """A run of puzzles at the end of one line, with the tally so far."""

    puzzle: Puzzle
    chosen: Option | None

    def __init__(self, line: LineOfPlay) -> None:
        self._line = line
        self._hands: list[Hand] = []
        self._marks: list[bool] = []
        self.next()

    def next(self) -> None:
        line, seed = self._line, str(Random().random())
        puzzle = run_brief_job(
            "Finding a puzzle", make_puzzle_at, line.players, line.choices, seed, self._hands[-3:]
        )
        if puzzle is None:
            raise BadugiError(
                "Hardly any hand has one clear answer here, because the choices are worth about "
                "the same. Try another point in the deal."
            )
        self.puzzle = puzzle
        self.chosen = None
        self._hands.append(puzzle.advice.view.hand)

    def answer(self, position: int) -> None:
        if self.chosen is None:
            self.chosen = self.puzzle.question.options[position]
            self._marks.append(self.chosen.correct)

    def draw(self) -> Content:
        tally = f"{sum(self._marks)} of {len(self._marks)} right so far."
        return [
            heading("Practise this spot"),
            render.spot_picture(self.puzzle.advice.view),
            render.practice_question(self.puzzle.question, self.chosen, "Next hand"),
            render.advice_details(self.puzzle.advice) if self.chosen else None,
            small(tally) if self._marks else None,
        ]
