"""The coach's quick sketch of the game, held to the real engine."""

from random import Random

import numpy as np
import pytest

from badugi_lessons import BADUGI, SINGLE_DRAW, Call, Check, Deal, Draw, Limit, RaiseTo, bots
from badugi_lessons.study.coach.playout import Playout, sample_indices
from badugi_lessons.study.strategy import decisions
from badugi_lessons.study.strategy.habits import habits_for
from badugi_lessons.study.strategy.public_state import PublicState
from badugi_lessons.study.strategy.share_tables import draw_table, place_of
from tests.playing import passive, play_out


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("attack", [0, 1])
def test_with_no_luck_left_it_pays_what_the_engine_pays(limit, attack):
    """Everyone stands pat, and all call or all raise: caps, all-ins, ties and side pots."""
    rules, rng = BADUGI.but(limit=limit), Random(1)

    def policy(seat, rows, circumstances, place, size):
        return (place, 1) if size is None else (attack, 1)

    def choose(deal):
        legal = deal.legal
        if not (attack and legal.min_raise_to):
            return passive(deal)
        wanted = decisions.usual_raise_to(PublicState.from_view(deal.view(0)), deal.to_act)
        return RaiseTo(min(max(wanted, legal.min_raise_to), legal.max_raise_to))

    for seed in range(12):
        stacks = rng.choices([8, 16, 32, 64, 400], k=rng.randint(3, 6))
        tied = ["5c 6d 7h 8s", "5d 6h 7s 8c"] if seed % 3 == 0 else [None, None]
        deal = Deal.new(rules, stacks, seed, hands=tied + [None] * (len(stacks) - 2))
        hands = [np.array([place_of(hand)]) for hand in deal.hands]
        for seat, payoff in enumerate(play_out(deal, choose).payoffs):
            playout = Playout(PublicState.from_view(deal.view(0)), hands, policy, seat)
            assert playout.finish(2, range(len(stacks)))[0] == pytest.approx(payoff, abs=1)


@pytest.mark.parametrize("rules", [BADUGI, SINGLE_DRAW.but(limit=Limit.POT)], ids=str)
def test_a_hand_wins_as_much_in_the_sketch_as_in_real_deals(rules):
    hands, rng = [None, "As 2h 4d Kd"], Random(1)

    def policy(seat, rows, circumstances, place, size):
        return decisions.decide(
            circumstances, habits_for(rules, 2)[circumstances.stage], place, size
        )

    def solid(deal):
        return bots.solid(deal.view(deal.to_act), rng)

    deals = [Deal.new(rules, hands=hands, seed=seed) for seed in range(700)]
    real = np.array([play_out(deal, solid).payoffs[1] for deal in deals])
    theirs = sample_indices(draw_table()[0], np.random.default_rng(1).random(20_000))
    places = [theirs, np.full(20_000, place_of(deals[0].hands[1]))]
    sketch = Playout(PublicState.from_view(deals[0].view(1)), places, policy, 1).finish(1, [0, 1])
    assert sketch.mean() == pytest.approx(real.mean(), abs=3 * real.std() / 700**0.5)
    assert sketch.std() == pytest.approx(real.std(), rel=0.2)


def test_a_scene_follows_the_chips_of_a_real_deal():
    deal = Deal.new(BADUGI.but(ante=1), [200, 13, 200], seed=1)
    deal = deal.after(RaiseTo(8), Call(), Call(), *[Draw()] * 3, Check(), Check(), RaiseTo(4))
    view, scene = deal.view(0), PublicState.from_view(deal.view(0))
    assert (tuple(scene.stacks), tuple(scene.bets)) == (view.stacks, view.bets)
    assert (sum(scene.paid), scene.to_call(0)) == (view.pot, view.legal.to_call)
