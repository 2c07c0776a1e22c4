"""The coach names one action, gives a short reason that supports it, and stands by its figures."""

import re
from random import Random
from statistics import mean

import pytest

from badugi_lessons import BADUGI, Call, Check, Deal, Draw, Fold, Limit, RaiseTo, bots, coach
from badugi_lessons.course import render
from badugi_lessons.study.coach import Spot, explain, judge
from tests.pages import words
from tests.playing import any_action

POSTED = "posts seat 0 small blind 2, seat 1 big blind 4, seat 4 extra blind 4"
FIELD = (bots.expert, bots.expert, bots.solid, bots.steady, bots.caller)


def advice_for(text):
    return coach.advise(Spot.read(text).view)


def steps_at_a_full_table(seed):
    rng = Random(seed)
    rules = BADUGI.but(limit=Limit.POT) if seed % 6 == 0 else BADUGI
    deal = bots.replay(rng.choices(FIELD, k=rng.randint(3, 8)), 1, seed, rules)
    steps = deal.steps()[:-1]
    return rng.sample(steps, min(3, len(steps)))


def first_view(advice):
    """Return the words of a hint that show before anything is unfolded."""
    return words(render.hint(advice)).partition("The numbers")[0]


def test_a_raise_is_not_advised_beside_a_richer_limp():
    advice = advice_for("2c 4s 6d 3h; seat 4 of 6; fold, fold")
    assert (advice.action, advice.source) == (RaiseTo(8), "strategy")
    assert max(option.value for option in advice.options) == advice.options[0].value


def test_a_fold_is_not_advised_beside_a_call_that_wins():
    advice = advice_for("9s 5h Td 7d; seat 3 of 6; call")
    assert advice.action == Fold() and all(option.value <= 0 for option in advice.options)


@pytest.mark.parametrize("seed", range(24))
def test_the_hint_the_review_and_the_spot_editor_name_one_action_with_the_best_figure(seed):
    rng = Random(seed)
    for step in steps_at_a_full_table(seed):
        view = step.view(step.to_act)
        hint, judged = coach.advise(view), judge(step, any_action(step, rng))
        assert judged.advice.action == hint.action == advice_for(str(Spot.of(view))).action
        assert judged.better in (None, hint.action)
        for advice in (hint, judged.advice):
            assert all(option.cost >= -0.1 for option in advice.options)
            shown = re.findall(r"([+-]\d+\.\d\d) ±", words(advice))
            assert all(float(lead) <= 0.1 for lead in shown)


def test_a_hint_is_short_and_folds_its_figures_away():
    steps = [step for seed in range(1, 12) for step in steps_at_a_full_table(seed)]
    hints = [first_view(coach.advise(step.view(step.to_act))) for step in steps]
    lengths = [len(hint.split()) for hint in hints]
    assert mean(lengths) < 33 and max(lengths) < 65
    assert all(hint.startswith("The coach would") and "too close" not in hint for hint in hints)


@pytest.mark.parametrize("limit", ["fixed limit", "pot limit"])
def test_a_posted_blind_does_not_turn_a_raise_into_a_limp(limit):
    for hand in ("7s 4h 2d Kd", "9s 6h 4d 2c", "Ks Qh Jd Jc"):
        advice = advice_for(f"{hand}; 6 seats; {limit}; {POSTED}")
        assert advice.action != Call() and "opening chart" in advice.why.point


def test_a_learner_who_threw_two_hears_about_drawing_two():
    deal = Deal.new(hands=["6s 4h 2d Kd", None], seed=1).after(RaiseTo(8), Call())
    judged = judge(deal, Draw("6s Kd"))
    assert judged.better == Draw("Kd")
    assert "drawing two" in " ".join(judged.reasons) and "6♠ 4♥ 2♦" in judged.reasons[0]
    assert not re.search("pat|snow", judged.reasons[0] + judged.advice.why.comparison)


@pytest.mark.parametrize("top", "KQJ")
@pytest.mark.parametrize("their_draw", ["pat", "draw 1", "draw 2"])
def test_figures_in_a_reason_for_a_draw_favour_the_advice(top, their_draw):
    advice = advice_for(f"{top}c 3d 2h As; raise, call / {their_draw}")
    shares = [int(share) for share in re.findall(r"(\d+)%", advice.why.point)]
    assert len(shares) in (0, 2) and shares == sorted(set(shares), reverse=True)


def test_a_hint_says_so_when_it_ignores_a_discard_that_matters():
    line = "raise, call / draw 2, draw 1 / check, bet"
    assert "You threw 4♣, which would now fit" in first_view(
        advice_for(f"As 2h 3d Kd; {line}; threw 4c Qs")
    )
    harmless = advice_for(f"As 2h 3d Kd; {line}; threw Kh Qs")
    assert "threw" not in first_view(harmless) and "no account of the cards" in words(harmless)


def test_a_review_folds_its_good_decisions_away_together():
    start = Deal.new(hands=["As 2h 3d 4c", None], seed=1).after(RaiseTo(8), RaiseTo(12), Call())
    review = coach.review(start.after(Draw(), Draw(), Check(), RaiseTo(4), Fold()), 0)
    good = [decision for decision in review.decisions if decision.verdict == "good"]
    in_view, _, folded = words(review).partition(f"{len(good)} good decisions")
    assert review.mistakes and "Mistake" in in_view
    assert "Good" not in in_view and folded.count("Good") == len(good)


@pytest.mark.parametrize(
    ("spot", "action", "said", "not_said"),
    [
        ("4s 2h Kh Ks; 6 seats; raise, raise", Fold(), "more to beat", "The raiser is"),
        ("Ks Qh 9d 9c; 6 seats; fold", Call(), "too weak", "cannot win the blinds"),
        ("7s 4h 2d Kd; raise, call / draw 1, pat / check, bet", RaiseTo(8), "a raise", "price"),
    ],
)
def test_the_reason_answers_what_really_happened(spot, action, said, not_said):
    reason = explain(Spot.read(spot).view, action)
    assert said in reason and not_said not in reason


def test_replacing_the_dead_cards_always_has_a_figure():
    moves = "fold fold raise fold call call / draw 1 draw 1 draw 1 / check bet call call / draw 1"
    advice = advice_for(f"3s 7d 8s 4d; 6 seats; {moves}")
    assert Draw("7d 8s") in [option.action for option in advice.options]
