"""The full-table strategy, as `expert` and the coach use it."""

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
    Call,
    Deal,
    Draw,
    Fold,
    Hand,
    Limit,
    RaiseTo,
    bots,
    simulate,
)
from badugi_lessons.game.cards import DECK
from badugi_lessons.game.engine import forced_bets
from badugi_lessons.game.engine.events import Posted
from badugi_lessons.study import full_table, solver
from badugi_lessons.study.coach import Spot
from badugi_lessons.study.full_table import Table, play_out, table_line
from badugi_lessons.study.full_table.situations import ROUGH_COUNT, situations
from badugi_lessons.study.full_table.stored_strategy import STRATEGY_FILE
from badugi_lessons.study.full_table.table_state import TableState
from tests import playing

POSTED = "posts seat 0 small blind 2, seat 1 big blind 4, seat 4 extra blind 4"


def view_of(text):
    return Spot.read(text).view


def test_it_is_small_loads_on_first_use_and_needs_no_compiler():
    assert STRATEGY_FILE.stat().st_size < 5e6
    script = (
        "import sys; from badugi_lessons import Deal, coach;"
        "from badugi_lessons.study.full_table import stored_strategy;"
        "coach.advise(Deal.new().view(1)); assert not stored_strategy.cache_info().currsize;"
        "assert coach.advise(Deal.new(stacks=[200] * 6).view(2)).source == 'strategy';"
        "assert not {'numba', 'scipy', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("rules", "stacks", "covered"),
    [
        (BADUGI, [200] * 3, True),
        (BADUGI, [200] * 8, True),
        (BADUGI.but(small_bet=50, ante=5), [2000] * 6, True),
        (BADUGI, [200] * 2, False),
        (BADUGI, [200, 200, 200, 7], False),
        (BADUGI.but(cap=5), [200] * 6, False),
        (BADUGI.but(big_blind=10), [200] * 6, False),
        (BADUGI.but(limit=Limit.POT), [200] * 6, False),
        (SINGLE_DRAW, [200] * 6, False),
        (RAZZ, [200] * 6, False),
    ],
)
def test_it_covers_only_the_game_that_it_was_trained_on(rules, stacks, covered):
    deal = Deal.new(rules, stacks, seed=1)
    view = deal.view(deal.to_act)
    assert full_table.covers(view) is covered
    if not covered and not solver.knows(view):
        assert bots.expert(view, Random(1)) == bots.solid(view, Random(1))


def test_after_a_fold_where_a_check_was_free_solid_takes_over():
    view = view_of("As 2h 3d Kd; 3 seats; call call fold")
    assert not full_table.covers(view) and bots.expert(view, Random(1)) == Draw("Kd")


def wild_views(seed):
    """Yield each decision in a deal of random play, at any size of table and with extra posts."""
    rng = Random(seed)
    players = rng.randint(3, 8)
    rules = BADUGI.but(small_bet=rng.choice([2, 4, 50]))
    posts = forced_bets(rules, players)
    if seed % 3 == 0:
        poster = rng.randrange(2, players)
        posts.append(Posted(poster, rules.big_blind, "extra blind"))
        posts.append(Posted(poster, rules.small_blind, "dead blind"))
    deck = rng.sample(DECK, 52)
    hands = [Hand(deck[4 * seat : 4 * seat + 4]) for seat in range(players)]
    deal = Deal.recorded(rules, [9000] * players, hands, deck[4 * players :], posts=posts)
    cards_left = 52 - 4 * players
    while deal.to_act is not None:
        yield deal.view(deal.to_act)
        action = playing.any_action(deal, rng)
        if isinstance(action, Draw):
            action = Draw(action.cards[:cards_left])
            cards_left -= len(action.cards)
        elif deal.view(0).street == 3:  # A record needs the hands that are shown, so stop short.
            if not deal.legal.min_raise_to:
                return
            action = RaiseTo(deal.legal.min_raise_to)
        deal = deal.after(action)


@pytest.mark.parametrize("seed", range(30))
def test_in_any_line_it_follows_the_engine(seed):
    states = []
    for view in wild_views(seed):
        line = full_table.line_at(view)
        assert (line.actor, line.drawing, line.street) == (view.seat, view.drawing, view.street)
        assert (line.live, line.pot) == (list(view.live), view.pot / view.rules.small_blind)
        mix = full_table.strategy(view)
        assert len(mix) == len(line.choice_names) and sum(mix.values()) == pytest.approx(1)
        assert line.mix.sum(axis=0) == pytest.approx(1) and line.ranges.sum(
            axis=1
        ) == pytest.approx(1)
        states.append(line.state)
    rough, detailed = situations(TableState(*np.array(states, np.int64).T))
    assert list(zip(rough, detailed, strict=True)) == [situations(state) for state in states]
    assert 0 < rough.min() <= rough.max() < ROUGH_COUNT < detailed.min()


def test_a_smaller_table_is_a_larger_one_whose_first_players_folded():
    for players in range(3, 8):
        larger = table_line(Table(players + 1)).after(0)
        assert table_line(Table(players)).node == larger.node


def test_each_later_seat_opens_more_hands_and_nobody_outside_the_blinds_limps():
    first_in = [table_line(Table(8), (0,) * folds).shares for folds in range(6)]
    raises = [shares[2] for shares in first_in]
    assert raises == sorted(raises) and 0.1 < raises[0] < raises[-1] < 0.55
    assert max(shares[1] for shares in first_in) < 0.02


@pytest.mark.parametrize(
    "line",
    [
        "call call call call",
        "call call",
        "call raise call call",
        "raise raise",
        POSTED,
        f"fold call; {POSTED}",
        f"raise fold; {POSTED}",
    ],
)
def test_it_is_sound_in_lines_that_it_never_takes(line):
    def mix(hand):
        view = view_of(f"{hand}; 6 seats; {line}")
        assert full_table.covers(view)
        return full_table.strategy(view)

    assert mix("6s 4h 2d Ac").get(Fold(), 0) == 0 and mix("4s 2h Ad Kd").get(Fold(), 0) < 0.15
    assert mix("Ks Kh Qs Jh").get(Fold(), 1) > 0.95 or "call call call call" in line
    assert sum(p for action, p in mix("Ks Kh Qs Jh").items() if isinstance(action, RaiseTo)) < 0.1


def one_hand(text):
    return (np.arange(solver.BUCKET_COUNT) == solver.bucket_of(Hand(text))).astype(float)


def test_a_last_call_wins_the_pot_with_the_best_hand_and_loses_with_the_worst():
    moves = "fold raise call fold fold call / draw 1 draw 1 draw 1 / check bet call call / "
    moves += "draw 1 pat draw 1 / check bet call call / draw 1 pat draw 1 / check bet call"
    view = view_of(f"As 2h 3d 4c; 6 seats; {moves}")
    hands = [one_hand("As 2h 3d 4c"), one_hand("Ks Kh Kd Kc"), one_hand("As 2h 3d 4c")]
    best, worst, folded = play_out(full_table.line_at(view), [1, 1, 0], hands, 2000).mean(axis=1)
    assert best == pytest.approx(view.pot / 8, rel=0.03)
    assert (worst, folded) == (-1, 0)


def test_a_playout_wins_what_expert_wins_on_the_engine():
    """The big blind has called the button's raise, and holds a seven tri."""
    hand, trials = "7s 4h 2d Kd", 1500
    before = [Fold(), Fold(), Fold(), RaiseTo(8), Fold()]
    rng, won = Random(1), []
    for seed in range(10 * trials):
        deal = Deal.new(stacks=[200] * 6, hands=[None, hand, *[None] * 4], seed=seed)
        if bots.expert(deal.after(*before[:3]).view(5), rng) == RaiseTo(8) and len(won) < trials:
            called = deal.after(*before, Call())
            end = playing.play_out(called, lambda now: bots.expert(now.view(now.to_act), rng))
            won.append((end.payoffs[1] + 4) / 8)
        if len(won) == trials:
            break
    line = table_line(Table(6), (0, 0, 0, 2, 0))
    expected = play_out(line, [1], [one_hand(hand)], 20_000).mean()
    assert np.mean(won) == pytest.approx(expected, abs=3 * np.std(won) / trials**0.5)


@pytest.mark.thorough
def test_real_cards_go_down_each_line_about_as_often_as_the_model_says():
    count = 1500
    deals = [bots.replay([bots.expert] * 6, 6 * number + 1, seed=1) for number in range(count)]
    met = Counter(step.choices for deal in deals for step in full_table.line_at(deal.view(0)).steps)
    common = [choices for choices in met if 0.03 < table_line(Table(6), choices).chance < 1]
    assert len(common) > 20
    for choices in common:
        chance = table_line(Table(6), choices).chance
        assert met[choices] / count == pytest.approx(chance, abs=4 * (chance / count) ** 0.5)


@pytest.mark.parametrize(
    ("other", "deals"),
    [(bots.caller, 600), pytest.param(bots.rock, 9000, marks=pytest.mark.thorough)],
)
def test_expert_beats_five_of_a_character_beyond_the_margin(other, deals):
    match = simulate([bots.expert, *[other] * 5], deals, seed=1)
    assert match.win_rates[0] > match.margins[0]
