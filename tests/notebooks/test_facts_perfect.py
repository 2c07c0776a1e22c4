"""Holds what lesson 13 and its questions say to the solution that ships."""

import numpy as np
import pytest

from badugi_lessons import Call, Draw, Fold, RaiseTo, bots, evaluate, quiz, simulate
from badugi_lessons.game.cards import cards_in
from badugi_lessons.study import odds, solver
from badugi_lessons.study.coach import Spot
from tests.notebooks.questions import key

BOTH_DRAW = "raise call / draw 2 draw 1 / check bet call / draw 1 draw 1 / check bet call / draw 1"
SNOWED = f"{BOTH_DRAW} pat / check bet"
MADE = np.array([len(odds.RANKS_AT[places[0]]) == 4 for places in solver.BUCKETS])


def view(hand, line=""):
    return Spot.read(f"{hand}; {line}").view


def line(text):
    return solver.line_at(view("As 2h 3d 4c", text))


def test_the_size_of_the_solution_and_of_its_error():
    assert solver.solution().exploitability_by_value < 3
    assert solver.solution().exploitability < 2 and solver.BUCKET_COUNT == 128
    assert solver.bucket_of(view("Ks Qh 2d Ac").hand) == solver.bucket_of(view("Ks Qh Jd Tc").hand)

    def folder(view, rng):
        return Fold()

    assert simulate([folder, bots.maniac], 2, seed=1).win_rates[0] == -37.5


def test_the_first_round():
    assert line("").shares[0] < 0.1 and odds.OPENING_RANGES["Button"].share < 0.5
    assert line("raise").shares[0] < 1 / 20 and line("").shares[2] > 0.5
    assert odds.pot_odds(12, 4) == 1 / 4 and key("perfect-exercises", "defend") == "One quarter"


def test_the_worst_hands_snow_and_then_bet_and_the_smooth_ones_draw():
    jack = view("Js 9h 7d 7c", BOTH_DRAW)
    mix, values = solver.strategy(jack), solver.values(jack)
    assert (
        mix[Draw()] > 0.5
        and abs(values[Draw()] - values[Draw(jack.hand.without(evaluate(jack.hand).cards))]) < 0.05
    )
    assert line(BOTH_DRAW).ranges[1, solver.bucket_of(jack.hand)] > 0.01
    assert solver.strategy(view(jack.hand, f"{BOTH_DRAW} pat / check"))[RaiseTo(8)] > 0.95
    pat, one, two, _ = solver.values(view("7s 5h 3d 3c", BOTH_DRAW)).values()
    assert key("perfect-exercises", "no-future") == f"About {one - pat:.1f} big bets"
    assert [round(figure, 1) for figure in (one, pat, one - two)] == [2.2, 1.9, 0.9]
    for option in quiz.load("perfect").question("which-snow").options:
        snows = solver.strategy(view(" ".join(map(str, cards_in(option.text))), BOTH_DRAW))[Draw()]
        assert snows > 0.5 if option.correct else snows == 0


def test_one_bet_in_seven_is_a_snow_so_a_bluff_catcher_mixes():
    faced, six = line(SNOWED), view("6s 4h 2d 2c", SNOWED)
    assert six.pot == 6 * 8 and faced.ranges[1] @ ~MADE == pytest.approx(1 / 7, abs=0.01)
    assert abs(solver.values(six)[Call()]) < 0.05 and 0.5 < solver.strategy(six)[Call()] < 0.9
    assert odds.pot_odds(9, 1) * 10 == 1
    assert key("perfect-exercises", "how-many-snows") == "One in ten"
