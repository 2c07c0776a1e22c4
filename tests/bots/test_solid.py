from random import Random

import pytest

from badugi_lessons import (
    BADUGI,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    Hand,
    Limit,
    RaiseTo,
    bots,
    evaluate,
    odds,
    simulate,
)
from badugi_lessons.game.cards import DECK
from badugi_lessons.study.strategy import action_chances, planned_draw
from badugi_lessons.study.strategy.share_tables import SIZE, draw_outcomes, draw_table, place_of
from benchmarks.bots import snowman


def chance(deal, kind):
    """How often solid takes an action, or a kind of action, in the seat whose turn it is."""
    options = action_chances(deal.view(deal.to_act))
    assert sum(share for _, share in options) == pytest.approx(1)
    return sum(share for action, share in options if kind in (action, type(action)))


def test_places_agree_with_the_ranking():
    rng = Random(1)
    hands = [Hand(rng.sample(DECK, 4)) for _ in range(500)]
    assert [place_of(hand) for hand in hands] == [evaluate(hand).place for hand in hands]


def test_the_chances_of_a_draw_agree_with_the_odds():
    hand = Hand("As 2h Kh Qh")
    seen = [card.index for card in hand]
    assert draw_outcomes(seen[:2], seen)[SIZE == 4].sum() == pytest.approx(odds.to_badugi(hand, 1))
    assert draw_table().sum(axis=1) == pytest.approx(1)


def test_it_opens_more_hands_on_the_button_than_in_the_first_seat():
    def opens(folds):
        deals = (Deal.new(stacks=[200] * 6, seed=n).after(*[Fold()] * folds) for n in range(200))
        return sum(chance(deal, RaiseTo) for deal in deals)

    assert opens(3) > 1.5 * opens(0) > 0


def test_the_first_one_in_raises_or_folds():
    assert {chance(Deal.new(stacks=[200] * 6, seed=n), Call) for n in range(100)} == {0}


def test_it_bets_a_good_badugi_for_value():
    deal = Deal.new(hands=["Kc Qc Jd Td", "As 2h 3d 6c"], seed=1).after(Call(), Check())
    assert chance(deal.after(Draw("Kc Jd"), Draw(), Check()), RaiseTo) == 1


def test_it_breaks_a_king_against_a_pat_raiser_and_keeps_it_against_a_draw():
    deal = Deal.new(hands=["7c 6d 5s 4h", "As 2h 3d Kc"], seed=1).after(RaiseTo(8), RaiseTo(12))
    assert chance(deal.after(Call(), Draw()), Draw("Kc")) == 1
    deal = Deal.new(hands=["7c 6d 5s 5h", "9s 8h 3d Kc"], seed=1).after(RaiseTo(8), Call())
    assert chance(deal.after(Draw("5h")), Draw()) == 1


def test_it_calls_a_small_bet_with_a_draw_that_it_folds_to_a_large_one():
    rules = BADUGI.but(limit=Limit.POT)
    deal = Deal.new(rules, hands=["7c 6d 5s 4h", "9s 8h 5d Kd"], deck="Qd Jd", seed=1)
    deal = deal.after(RaiseTo(12), RaiseTo(36), Call(), Draw(), Draw("Kd"), Check(), Check())
    deal = deal.after(Draw(), Draw("Qd"))
    assert chance(deal.after(RaiseTo(4)), Fold) == 0
    assert chance(deal.after(RaiseTo(72)), Fold) == 1


def test_it_snows_and_bluffs_some_of_the_time():
    deal = Deal.new(hands=["2c 3d 4s Ks", "9s 8h Td Jd"], deck="Qs Qd Js Kd 9c", seed=1)
    deal = deal.after(Call(), Check(), Draw("Ks"), Draw("Jd"), Check(), Check(), Draw("Qs"))
    assert 0 < chance(deal, Draw()) < 0.5
    deal = Deal.new(hands=["2c 3d 4s Ks", "9s 8h Td Jd"], deck="Qs Qd Js Kd Ts Jh", seed=1)
    deal = deal.after(Call(), Check())
    for theirs, ours in [("Ks", "Jd"), ("Qs", "Qd")]:
        deal = deal.after(Draw(theirs), Draw(ours), Check(), Check())
    assert 0 < chance(deal.after(Draw("Js"), Draw("Kd"), Check()), RaiseTo) < 0.8


@pytest.mark.parametrize(
    ("other", "deals"), [(bots.caller, 400), (bots.maniac, 1000), (bots.rock, 600)]
)
def test_it_beats_each_character_beyond_the_margin(other, deals):
    match = simulate([bots.solid, other], deals, seed=1)
    assert match.win_rates[0] > match.margins[0]


def test_the_draw_that_a_betting_hint_plans_is_nearly_always_the_one_then_made():
    agreed = []
    for seed in range(250):
        deal, rng, plans = Deal.new(stacks=[200] * 3, seed=seed), Random(seed), {}
        while (seat := deal.to_act) is not None:
            view = deal.view(seat)
            if view.drawing and seat in plans:
                agreed.append(plans.pop(seat) == action_chances(view)[1][0])
            elif view.draws_left:
                plans[seat] = planned_draw(view)
            deal = deal.after(bots.solid(view, rng))
    assert len(agreed) > 400 and sum(agreed) > 0.96 * len(agreed)


@pytest.mark.parametrize("limit", Limit)
def test_heads_up_it_beats_a_player_who_always_bets_and_snows(limit):
    match = simulate([bots.solid, snowman], 3000, seed=1, rules=BADUGI.but(limit=limit))
    assert match.win_rates[0] > 0
