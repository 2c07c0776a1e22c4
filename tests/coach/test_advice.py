import random
from random import Random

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
    coach,
    odds,
)
from badugi_lessons.game.cards import UNKNOWN
from badugi_lessons.game.engine import GAMES
from badugi_lessons.game.engine.events import Posted
from badugi_lessons.study.coach.advice import judge
from tests.playing import any_action, play_out


def chasing(theirs="Jc 9d 6s 4h", seed=1, stacks=(200, 200)):
    """Seat 0 has missed its first draw to 3-2-A, and a pat hand has bet."""
    deal = Deal.new(stacks=stacks, hands=["As 2h 3d Kd", theirs], deck="Qh", seed=seed)
    return deal.after(RaiseTo(8), Call(), Draw("Kd"), Draw(), Check(), RaiseTo(4))


def test_the_numbers_behind_a_hint_are_the_exact_ones():
    advice = coach.advise(chasing(stacks=(90, 90)).view(0))  # Too short for the solution.
    outs = odds.outs("As 2h 3d Qh", dead="Kd")
    assert advice.action != Fold()
    assert advice.outs == Hand(outs.cards) and advice.improve == pytest.approx(outs.chance)
    assert advice.pot_odds == pytest.approx(odds.pot_odds(20, 4))
    point, own, theirs, price, trials = advice.reasons
    assert "cover the price" in point and "In trials" in trials
    assert "10 outs" in own and f"{float(odds.to_badugi('As 2h 3d Qh', 2, dead='Kd')):.0%}" in own
    assert "stood pat and bet" in theirs and f"{advice.equity:.0%}" in theirs and "16.7%" in price


@pytest.mark.parametrize("hand", ["As 2h 3d Kd", "5c 6d 9h Qs", "2c 4d Jd Qc"])
def test_equity_against_a_random_hand_agrees_with_the_odds_calculator(hand):
    advice = coach.advise(Deal.new(SINGLE_DRAW, hands=[None, hand], seed=1).view(1))
    exact = odds.equity([hand, "any hand"], draws=1, trials=20_000, seed=1).shares[0]
    assert advice.equity == pytest.approx(exact, abs=0.025)


def test_a_short_stack_is_priced_on_the_pot_that_it_can_win():
    assert coach.advise(chasing(stacks=(9, 200)).view(0)).pot_odds == 1 / 18


def test_a_range_allows_for_snows_and_follows_the_draw():
    (pat,) = coach.advise(chasing().view(0)).ranges
    assert 0.6 < pat.badugi_chance < 0.995 and sum(
        share for _, share in pat.bands
    ) == pytest.approx(1)
    deal = Deal.new(hands=["As 2h 3d Kd", "Jc 9d 6s 4h"], seed=1).after(RaiseTo(8), Call())
    one, two = (deal.after(Draw("Kd"), Draw(cards)).view(0) for cards in ("Jc", "Jc 9d"))
    assert coach.advise(one).ranges[0].badugi_chance == pytest.approx(10 / 48, abs=0.02)
    assert coach.advise(two).ranges[0].badugi_chance < 0.12


def test_hidden_cards_and_the_deck_change_nothing():
    before = random.getstate()
    first = coach.advise(chasing().view(0))
    assert coach.advise(chasing("Kc Ks Qs Qc", seed=2).view(0)) == first
    assert random.getstate() == before


def test_the_review_judges_the_decision_and_not_the_result():
    deals = [play_out(chasing(theirs)) for theirs in ("4c 5d 6s 7h", "Kc Ks Qs Qc")]
    assert deals[0].payoffs[0] < 0 < deals[1].payoffs[0]
    assert coach.review(deals[0], 0) == coach.review(deals[1], 0)


def test_blunders_are_mistakes_with_a_cost_and_a_better_action():
    deal = Deal.new(hands=[None, "As 2h 3d 5c"], deck="Kd", seed=1)
    deal = deal.after(RaiseTo(8), Call(), Draw(), Draw("5c"), RaiseTo(4), Fold())
    review = coach.review(deal, 1)
    assert [(d.index, d.verdict) for d in review.decisions] == [
        (0, "good"),
        (3, "mistake"),
        (5, "mistake"),
    ]
    broke = review.decisions[1]
    assert (broke.did, broke.should, broke.better) == ("throw 5♣", "stand pat", Draw())
    first, second = review.mistakes
    assert first.cost > second.cost > second.margin > 0
    assert review.cost == pytest.approx(first.cost + second.cost)
    assert "2 mistakes in 3 decisions" in review._repr_html_()


def test_folding_a_sure_winner_costs_the_pot():
    deal = play_out(Deal.new(hands=[None, "As 2h 3d 4c"], stacks=[28, 28], seed=1))
    last = deal.steps()[-3].after(RaiseTo(8))
    assert judge(last, Fold()).cost >= last.pot / 8


def test_nobody_is_marked_down_for_not_snowing():
    deal = Deal.new(hands=["2c 3d 4s Ks", "9s 8h Td Jd"], deck="Qs Qd Js Kd Ts", seed=1)
    deal = deal.after(Call(), Check(), Draw("Ks"), Draw("Jd"), Check(), Check())
    deal = deal.after(Draw("Qs"), Draw("Qd"), Check(), Check(), Draw("Js"))
    assert judge(deal, Draw("Kd")).verdict == "good"


@pytest.mark.parametrize("seed", range(9))
def test_in_any_deal_the_hint_is_legal_and_a_mistake_exceeds_its_margin(seed):
    rng = Random(seed)
    rules = [BADUGI, BADUGI, SINGLE_DRAW][seed // 3].but(limit=list(Limit)[seed % 3])
    stacks = rng.choices([3, 20, 200, 200], k=rng.choice([2, 3, 8]))
    deal = play_out(Deal.new(rules, stacks, seed), lambda deal: any_action(deal, rng))
    steps = deal.steps()[:-1]
    for step in rng.sample(steps, min(3, len(steps))):
        judged = judge(step, deal.actions[len(step.actions)])
        assert (judged.verdict == "mistake") == (judged.cost > judged.margin)
        assert 0 <= judged.advice.equity <= 1
        assert len(judged.reasons) == (5 if judged.view.legal.to_call else 4)
        assert "nan" not in " ".join(judged.reasons)
        assert judge(step, coach.advise(step.view(step.to_act)).action).verdict == "good"


def test_a_recorded_deal_with_hidden_cards_extra_blinds_and_cents():
    posts = [Posted(0, 25, "small blind"), Posted(1, 50, "big blind")]
    posts += [Posted(2, 50, "extra blind"), Posted(2, 25, "dead blind")]
    hands, later = [None, None, "As 2h 3d 6c"], [UNKNOWN]
    deal = Deal.recorded(BADUGI.but(small_bet=50), [900, 130, 2000], hands, later, posts=posts)
    deal = deal.after(RaiseTo(100), Fold(), Call(), Draw("??"), Draw(), Check(), Fold())
    review = coach.review(deal, 2)
    assert [d.verdict for d in review.decisions] == ["good", "good", "mistake"]
    assert 2 < review.cost < 3.2  # The pot is 2.5 big bets, and the opponent has 0.3 left.
    unknown = coach.review(deal, 1)
    assert (unknown.decisions, unknown.unseen) == ((), 3)


def test_the_coach_says_which_games_it_does_not_know():
    assert [game for game in GAMES if coach.knows(game)] == [BADUGI, SINGLE_DRAW]
    deal = Deal.new(RAZZ, seed=1)
    for ask in (lambda: coach.advise(deal.view(deal.to_act)), lambda: coach.review(deal, 0)):
        with pytest.raises(BadugiError, match="does not know Razz"):
            ask()


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda deal: coach.advise(deal), "what one seat knows"),
        (lambda deal: coach.advise(deal.view(1)), "seat 0's turn"),
        (lambda deal: coach.advise(deal.after(Fold()).view(0)), "is over"),
        (lambda deal: coach.advise(deal.view(0), ["Owl"]), "2 names"),
        (lambda deal: coach.review(deal.view(0), 0), "reviews a Deal"),
        (lambda deal: coach.review(deal, 2), "from 0 to 1"),
    ],
)
def test_a_question_that_has_no_answer_is_refused(ask, words):
    with pytest.raises(BadugiError, match=words):
        ask(chasing())


def test_a_name_stays_text_in_the_picture():
    page = coach.advise(chasing().view(0), ["You", "<i>K♠"])._repr_html_()
    assert "<i>" not in page and "&lt;i&gt;K♠ stood pat" in page


def test_the_last_call_follows_the_printed_numbers():
    deal = Deal.new(seed=1).after(RaiseTo(8), Call(), Draw("Tc"), Draw("3c"), RaiseTo(4), Call())
    deal = deal.after(Draw(), Draw("9h"), RaiseTo(8), RaiseTo(16), Call(), Draw(), Draw())
    assert coach.advise(deal.after(Check(), RaiseTo(8)).view(0)).action == Call()  # solid folds.
    advised = set()
    for seed in range(25):
        deal, rng = Deal.new(seed=seed), Random(seed)
        while deal.view(0).draws_left or deal.view(0).drawing:
            deal = deal.after(bots.caller(deal.view(deal.to_act), rng))
        advice = coach.advise(deal.after(RaiseTo(8)).view(1))
        assert (advice.action == Fold()) <= (advice.equity < advice.pot_odds)
        assert (advice.action == Call()) <= (advice.equity >= advice.pot_odds)
        advised.add(advice.action)
    assert {Call(), Fold()} <= advised
