"""Holds each rule of thumb in a lesson to the puzzles that send a learner to it."""

from functools import cache
from typing import NamedTuple

import pytest

from badugi_lessons import Call, Draw, Fold, Hand, RaiseTo, coach, evaluate
from badugi_lessons.course.quiz.puzzles import STREETS, make_puzzle
from badugi_lessons.game.engine.events import Raised
from badugi_lessons.study.coach import Spot
from badugi_lessons.study.coach.adviser import find_chart_row
from badugi_lessons.study.strategy import PublicState
from tests.notebooks.questions import prose_of

pytestmark = pytest.mark.thorough

PUZZLES_PER_THEME = 90
LATE_PUZZLES = 30
# Few puzzles or none meet these rules, so the last two tests ask the coach about them.
RARE_IN_PUZZLES = [
    "At the last draw, keep a queen or better against players who are drawing",
    "call the small bet with a nine tri or better",
]


class Case(NamedTuple):
    """One puzzle, in the terms that the rules use."""

    view: object
    answer: object
    size: int
    top: int
    second: int
    their_draws: list  # The latest draw of each opponent who has made one.

    @property
    def faces_pat(self):
        return 0 in self.their_draws

    @property
    def all_are_drawing(self):
        return len(self.their_draws) == len(self.view.opponents) and not self.faces_pat

    @property
    def was_raised_heavily(self):
        return sum(isinstance(event, Raised) for event in self.view.events) > self.view.street + 1

    @property
    def on_the_river(self):
        return self.view.street == 3 and not self.view.drawing

    @property
    def faces_one_bet(self):
        return max(self.view.bets) == self.view.legal.to_call > 0 and max(self.view.bets) <= 8

    @property
    def chart_plays(self):
        row = find_chart_row(self.view, PublicState.from_view(self.view))
        return row and row.action != "fold"


@cache
def cases(theme):
    found, hands = [], [Hand("As 2h 3d 4c")]
    # Few deals get to the last round with three in the pot, so more are asked for there.
    late = [STREETS[3]] * LATE_PUZZLES if theme == "three-way-pots" else []
    for seed, street in enumerate([None] * PUZZLES_PER_THEME + late):
        advice = make_puzzle(theme, street, None, f"rule {seed}", hands[-3:]).advice
        view, ranks = advice.view, (*evaluate(advice.view.hand).ranks, 0)
        draws = [view.drew[seat][-1] for seat in view.opponents if view.drew[seat]]
        found.append(Case(view, advice.action, len(ranks) - 1, ranks[0], ranks[1], draws))
        hands.append(view.hand)
    return found


def keeps(case):
    return case.answer == Draw()


def breaks(case):
    return case.answer != Draw()


def plays(case):
    return case.answer != Fold()


def folds(case):
    return case.answer == Fold()


# Each rule has its lesson, its words there, its theme, when it applies, and what it says to do.
RULES = [
    (7, "Every seat opens any badugi", "opening", lambda c: c.chart_plays, plays),
    (7, "Open these too", "opening", lambda c: c.chart_plays is False, folds),
    (
        7,
        "keep a three-card nine or better",
        "how-many-to-draw",
        lambda c: c.size == 3 and c.top <= 9,
        lambda c: len(c.answer.cards) == 1,
    ),
    (
        7,
        "let a jack or worse go if the two cards under it are low",
        "how-many-to-draw",
        lambda c: c.size == 3 and c.top >= 11 and c.second <= 5,
        lambda c: len(c.answer.cards) == 2,
    ),
    (
        8,
        "Keep a ten or better",
        "breaking",
        lambda c: c.top <= 10 and not c.was_raised_heavily,
        keeps,
    ),
    (
        8,
        "break a king or queen with a three-card five or better under it",
        "breaking",
        lambda c: c.view.street == 1 and c.top >= 12 and c.second <= (8 if c.faces_pat else 5),
        breaks,
    ),
    (
        8,
        "Keep a rough badugi against players who are drawing",
        "breaking",
        lambda c: c.second >= 9 and c.all_are_drawing,
        keeps,
    ),
    (
        8,
        "At the last draw, keep a queen or better against players who are drawing",
        "breaking",
        lambda c: c.view.street == 3 and c.top <= 12 and c.all_are_drawing,
        keeps,
    ),
    (
        8,
        "keep drawing with a three-card six or better",
        "snowing",
        lambda c: c.size == 3 and c.top <= 6 and c.view.drew[c.view.seat][-1] > 0,
        breaks,
    ),
    (14, "Three-bet these", "defending", lambda c: c.chart_plays, plays),
    (14, "and fold the rest", "defending", lambda c: c.chart_plays is False, folds),
    (
        14,
        "call the small bet with a nine tri or better",
        "button-against-big-blind",
        lambda c: (
            c.view.street == 1
            and c.faces_one_bet
            and c.all_are_drawing
            and (c.size == 4 or (c.size == 3 and c.top <= 9))
        ),
        plays,
    ),
    (
        15,
        "bet a jack badugi or better",
        "value-betting",
        lambda c: (
            c.on_the_river
            and c.view.opponents == c.view.live[:1]
            and c.all_are_drawing
            and c.size == 4
            and c.top <= 11
        ),
        lambda c: isinstance(c.answer, RaiseTo),
    ),
    (
        15,
        "when your one opponent drew a card and bets once, do not fold a badugi",
        "calling-down",
        lambda c: (
            c.on_the_river
            and len(c.view.opponents) == 1
            and c.all_are_drawing
            and c.faces_one_bet
            and c.size == 4
        ),
        plays,
    ),
    (
        15,
        "hardly ever call a pat player's river bet with only a tri",
        "three-way-pots",
        lambda c: c.on_the_river and c.faces_pat and c.view.legal.to_call and c.size < 4,
        lambda c: c.answer != Call(),
    ),
    (15, "And do not snow", "three-way-pots", lambda c: c.view.drawing and c.size < 4, breaks),
]


@pytest.mark.parametrize(
    ("lesson", "words", "theme", "applies", "agrees"), RULES, ids=[rule[1] for rule in RULES]
)
def test_the_puzzles_agree_with_the_rule(lesson, words, theme, applies, agrees):
    assert words in prose_of(lesson)
    covered = [case for case in cases(theme) if applies(case)]
    assert covered or words in RARE_IN_PUZZLES
    assert [(case.view, case.answer) for case in covered if not agrees(case)] == []


@pytest.mark.parametrize("theme", sorted({rule[2] for rule in RULES}))
def test_one_kind_of_hand_never_comes_four_times_running(theme):
    kinds = [(case.size, case.top) for case in cases(theme)]
    assert all(len(set(kinds[start : start + 4])) > 1 for start in range(len(kinds) - 3))


def test_at_the_last_draw_a_queen_is_kept_against_a_draw():
    turn = "draw 2, draw 1 / check, bet, call / draw 1, draw 1 / check, bet, call / draw 1"
    for start in ("2 seats; raise, call", "6 seats; fold, fold, fold, raise, fold, call"):
        for hand in ("Qc 7d 4h 2s", "Jc 3d 2h As"):
            assert coach.advise(Spot.read(f"{hand}; {start} / {turn}").view).action == Draw()


@pytest.mark.parametrize("hand", ["9s 6h 4d Kd", "9s 8h 7d Kd", "7s 4h 2d Kd"])
def test_the_big_blind_pays_the_buttons_small_bet_with_a_nine_tri(hand):
    moves = "fold, fold, fold, raise, fold, call / draw 2, draw 1 / check, bet"
    assert coach.advise(Spot.read(f"{hand}; 6 seats; {moves}").view).action != Fold()
