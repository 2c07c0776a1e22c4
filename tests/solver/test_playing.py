import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from badugi_lessons import (
    BADUGI,
    RAZZ,
    SINGLE_DRAW,
    BadugiError,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    Hand,
    Limit,
    RaiseTo,
    bots,
    simulate,
)
from badugi_lessons.game.engine.events import Posted
from badugi_lessons.study import odds, solver
from badugi_lessons.study.coach import Spot
from badugi_lessons.study.solver.graph import BETTING, DRAWING, DealState, GameSize
from badugi_lessons.study.solver.stored_solution import SOLUTION_FILE
from tests.playing import any_action, play_out


def test_the_solution_is_small_and_near_equilibrium():
    assert SOLUTION_FILE.stat().st_size < 5e6 and 0 < solver.solution().exploitability < 2


def test_it_loads_on_first_use_and_needs_no_compiler():
    script = (
        "import sys; from badugi_lessons import Deal, bots, solver; view = Deal.new().view(1);"
        "from badugi_lessons.study.solver import solution;"
        "assert solver.knows(view) and not solution.cache_info().currsize;"
        "solver.values(view); assert not {'numba', 'scipy', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_with_no_draws_the_tree_has_the_known_number_of_betting_sequences():
    def ends(moment):
        after = moment.next_states(GameSize())[: 1 if moment.kind == DRAWING else None]
        return sum(map(ends, after)) if moment.kind in (BETTING, DRAWING) else 1

    assert ends(DealState()) == 10_206


def test_a_draw_makes_a_badugi_as_often_as_the_odds_say():
    made = np.array([len(odds.RANKS_AT[places[0]]) == 4 for places in solver.BUCKETS])
    for hand, cards in [("As 2h 3d Kd", 1), ("As 2h Ks Kh", 2)]:
        row = solver.solution().draws[cards, solver.bucket_of(Hand(hand))]
        assert row @ made == pytest.approx(odds.to_badugi(hand, 1), abs=0.006)


@pytest.mark.parametrize(
    ("rules", "stacks", "known"),
    [
        (BADUGI, [96, 96], True),
        (BADUGI.but(small_bet=50, name="Ours", raise_to_multiple=True), [1200, 9000], True),
        (BADUGI, [95, 200], False),
        (BADUGI, [200] * 3, False),
        (BADUGI.but(small_bet=5), [500] * 2, False),
        (BADUGI.but(big_bet=12), [500] * 2, False),
        (BADUGI.but(ante=1), [200] * 2, False),
        (BADUGI.but(cap=5), [200] * 2, False),
        (BADUGI.but(cap_heads_up=False), [200] * 2, False),
        (BADUGI.but(limit=Limit.POT), [200] * 2, False),
        (SINGLE_DRAW, [200] * 2, False),
        (RAZZ, [200] * 2, False),
    ],
)
def test_it_knows_only_the_game_that_was_solved(rules, stacks, known):
    deal = Deal.new(rules, stacks, seed=1)
    view = deal.view(deal.to_act)
    assert solver.knows(view) is known
    deal.after(bots.expert(view, Random(1)))
    if not known:
        assert bots.expert(view, Random(1)) == bots.solid(view, Random(1))
        with pytest.raises(BadugiError, match="two-player, fixed-limit"):
            solver.strategy(view)


def test_a_question_with_no_answer_is_refused():
    dead = [Posted(1, 2, "small blind"), Posted(0, 4, "big blind"), Posted(0, 2, "dead blind")]
    assert not solver.knows(Deal.recorded(BADUGI, [200] * 2, [None] * 2, posts=dead).view(0))
    assert not solver.knows(Deal.new())
    for view, words in [
        (Deal.new().view(0), "nothing to decide"),
        (Deal.new().after(Fold()).view(0), "nothing to decide"),
        (Deal.recorded(BADUGI, [200] * 2, [None] * 2).view(1), "whole hand"),
    ]:
        with pytest.raises(BadugiError, match=words):
            solver.values(view)


@pytest.mark.parametrize("seed", range(25))
def test_in_any_line_it_follows_the_engine_and_offers_legal_actions(seed):
    rng = Random(seed)
    rules = BADUGI.but(small_bet=rng.choice([2, 4, 50]))
    end = play_out(Deal.new(rules, [2000] * 2, seed), lambda deal: any_action(deal, rng))
    for step in end.steps()[:-1]:
        view = step.view(step.to_act)
        line, mix, values = solver.line_at(view), solver.strategy(view), solver.values(view)
        assert (line.actor, line.drawing) == (view.seat, view.drawing)
        assert sum(line.state.put_in) / solver.SMALL_BLINDS_PER_BIG_BET == view.pot / rules.big_bet
        assert len(mix) == len(line.choice_names) and mix.keys() == values.keys()
        assert sum(mix.values()) == pytest.approx(1) and min(mix.values()) >= 0
        assert all(step.after(action) and -12 <= values[action] <= 24 for action in mix)
        assert values.get(Fold(), 0) == 0


def test_a_last_call_is_worth_the_pot_with_the_best_hand_and_loses_with_the_worst():
    line = "raise call / draw 1 draw 1 / check bet call / pat draw 1 / bet call / pat draw 1 / bet"
    best, worst = (Spot.read(f"{h}; {line}").view for h in ("As 2h 3d 4c", "Ks Kh Kd Kc"))
    assert solver.values(best)[Call()] == pytest.approx(best.pot / 8, abs=0.03)
    assert solver.values(worst)[Call()] == pytest.approx(-1, abs=0.01)
    assert solver.strategy(best)[RaiseTo(16)] == 1 and solver.strategy(worst)[Call()] == 0


def test_stored_values_agree_with_playing_on_and_the_seats_add_up_to_nothing():
    solved, line = solver.solution(), solver.line_of((2, 1, 2, 1, 0, 1, 1))
    assert solved.stored_row[line.node] >= 0
    for seat in (0, 1):
        played = solved.play_on(seat, np.array([line.node]), line.ranges[1 - seat, None])
        assert line.winnings(seat) == pytest.approx(played[0], abs=0.01)
    start = solver.line_of()
    big_blind, button = (100 * start.winnings(seat) @ start.ranges[seat] for seat in (0, 1))
    assert -5 < big_blind < -3 and big_blind + button == pytest.approx(0, abs=0.05)


def test_real_cards_go_down_each_line_as_often_as_the_model_says():
    deals = [bots.replay([bots.expert] * 2, 2 * number + 1, seed=1) for number in range(1500)]
    met = Counter(solver.line_at(s.view(0)).choices for deal in deals for s in deal.steps()[:-1])
    common = [choices for choices in met if 0.03 < solver.line_of(choices).chance < 1]
    assert len(common) > 30
    for choices in common:
        chance = solver.line_of(choices).chance
        assert met[choices] / 1500 == pytest.approx(chance, abs=4 * (chance / 1500) ** 0.5)


def test_a_draw_throws_dead_cards_first_and_then_the_highest():
    view = Deal.new(hands=["Ac Ad 2c 3h", None], seed=1).after(Call(), Check()).view(0)
    assert list(solver.strategy(view)) == [Draw(), Draw("Ac"), Draw("Ac 3h"), Draw("Ac 2c 3h")]


@pytest.mark.parametrize(
    ("other", "deals"), [(bots.caller, 600), (bots.rock, 600), (bots.maniac, 3000)]
)
def test_expert_beats_each_character_beyond_the_margin(other, deals):
    match = simulate([bots.expert, other], deals, seed=1)
    assert match.win_rates[0] > match.margins[0]
