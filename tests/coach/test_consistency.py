"""The coach agrees with itself, with the solution and with the opening chart."""

import re
from random import Random

import pytest

from badugi_lessons import (
    BADUGI,
    SINGLE_DRAW,
    Call,
    Deal,
    Draw,
    Fold,
    Limit,
    RaiseTo,
    bots,
    coach,
    evaluate,
)
from badugi_lessons.study import odds, solver
from badugi_lessons.study.coach import Spot
from badugi_lessons.study.coach.advice import judge
from badugi_lessons.study.odds import borderline_hand
from badugi_lessons.study.strategy import action_chances
from tests.playing import any_action, play_out

SNOW = "raise call / draw 2 draw 1 / check bet call / draw 1 draw 1 / check bet call / draw 1"


def advice_for(text):
    return coach.advise(Spot.read(text).view)


def first_in(hand, seat, players=6):
    hands = [hand if other == seat else None for other in range(players)]
    return Deal.new(stacks=[200] * players, hands=hands, seed=1).after(*[Fold()] * (seat - 2))


def decisions(seed):
    """Most are heads-up at fixed limit, some of those among sound players and some among wild."""
    rng = Random(seed)
    rules, players = BADUGI, 2
    if seed % 3 == 0:
        rules = rng.choice([BADUGI, BADUGI, SINGLE_DRAW]).but(limit=rng.choice(list(Limit)))
        players = rng.choice([2, 3, 6])
    wild = rng.choice([0, 0.1, 0.5])

    def choose(deal):
        return (
            any_action(deal, rng)
            if rng.random() < wild
            else bots.expert(deal.view(deal.to_act), rng)
        )

    steps = play_out(Deal.new(rules, [200] * players, seed), choose).steps()[:-1]
    return [(step, any_action(step, rng)) for step in rng.sample(steps, min(4, len(steps)))]


@pytest.mark.parametrize("seed", range(45))
def test_the_coach_never_contradicts_itself(seed):
    for step, action in decisions(seed):
        hint, judged = coach.advise(step.view(step.to_act)), judge(step, action)
        assert judge(step, hint.action).verdict == "good"
        assert all(judge(step, one.action).verdict == "good" for one in hint.mix)
        assert (judged.verdict == "mistake") == (judged.cost > judged.margin)
        for advice in (hint, judged.advice):
            best, point = advice.options[0], advice.why.point
            assert best.action == advice.action
            assert all(o.cost == pytest.approx(best.value - o.value) for o in advice.options)
            if max(option.value for option in advice.options) > best.value:
                assert "worth about the same" in advice.why.comparison
                assert min(option.cost for option in advice.options) >= -0.1
            covered = advice.equity >= advice.pot_odds
            if advice.action == Fold() and covered:
                assert re.search(
                    "chart|more bets to come|still to act|almost exactly|side pot", point
                )
            if advice.action == Call() and not covered:
                assert re.search(
                    "chart|short of the price|almost exactly|side pot|worth a call", point
                )
            if "often enough" in point:
                assert covered == ("not" not in point) == (advice.action == Call())
            if shares := [int(share) for share in re.findall(r"(\d+)%", point)]:
                assert shares[0] == pytest.approx(100 * advice.equity, abs=1)
                assert shares == sorted(shares, reverse=advice.action != Fold())
            assert ("from the solution" in advice._repr_html_()) == (advice.source == "solution")


def test_the_figures_are_the_solutions_where_it_applies():
    view = Spot.read("As 2h 3d Qh; raise call / draw 1 pat / check bet").view
    advice, values = coach.advise(view), solver.values(view)
    assert advice.source == "solution"
    assert {o.action: o.value for o in advice.options} == pytest.approx(values, abs=0.0051)
    assert advice_for("As 2h 3d Qh; pot limit").source == "trials"


def test_a_textbook_snow_is_suggested_and_a_mix_is_shown_as_one():
    rough = ["Js 9h 7d 7c", "Qs 9h 7d 7c", "Ks Th 8d 8c", "Qs Jh 3d 3c", "Js Th 6d 6c"]
    hints = [advice_for(f"{hand}; {SNOW}") for hand in rough]
    assert sum(Draw() in (h.action, *(o.action for o in h.mix)) for h in hints) >= 4
    mixed = next(hint for hint in hints if hint.mix)
    assert re.search("snow (about|nearly) .*Either is good", mixed._repr_html_())


def test_in_a_rare_line_the_solution_convicts_nobody():
    """The trials judge there, and only what the solution also finds costly is a mistake."""
    rare = 0
    for seed in range(30):
        rng = Random(seed)
        steps = play_out(Deal.new(seed=seed), lambda deal, rng=rng: any_action(deal, rng)).steps()
        view = steps[-2].view(steps[-2].to_act)
        if solver.line_at(view).is_rare:
            rare += 1
            judged = judge(steps[-2], bots.expert(view, rng))
            assert (
                judged.advice.source == "trials" and "not reliable" in judged.advice.why.comparison
            )
            assert judged.verdict != "mistake" or solver.strategy(view)[judged.action] < 0.05
    assert rare >= 5


def test_the_reason_for_breaking_is_the_true_one():
    advice = advice_for("Qc 3d 2h As; raise call / draw 2 draw 1 / check bet call / draw 2")
    assert advice.action == Draw("Qc") and "beaten" not in advice.why.point
    assert "win big bets when you hit" in advice.why.point and "%" not in advice.why.point


def test_throwing_either_card_of_a_pair_is_the_same_and_the_wrong_card_is_a_mistake():
    deal = Deal.new(hands=["As 2h 3d 3c", None], seed=1).after(RaiseTo(8), Call())
    assert {judge(deal, Draw(card)).verdict for card in ("3d", "3c")} == {"good"}
    deal = Deal.new(hands=["As 2h 3d Kd", None], seed=1).after(RaiseTo(8), Call())
    assert {judge(deal, Draw(c)).verdict for c in ("As", "As 2h 3d Kd")} == {"mistake"}


ROWS = [(s, r) for n, s in enumerate(odds.SEAT_ORDER) for r in [*odds.SEAT_ORDER[:n], None]][:-1]


def first_round(hand, seat, raiser):
    before = odds.SEAT_ORDER[: odds.SEAT_ORDER.index(seat)]
    moves = " ".join("raise" if other == raiser else "fold" for other in before)
    return Spot.read(f"{hand}; 6 seats; {moves}").view


@pytest.mark.parametrize(("seat", "raiser"), ROWS)
def test_solid_and_the_coach_follow_every_entry_of_the_chart(seat, raiser):
    rng, play = Random(f"{seat}{raiser}"), odds.chart_entry(seat, raiser)
    for number in range(60):
        view = first_round(borderline_hand(rng), seat, raiser)
        right = {"raise": RaiseTo(view.legal.min_raise_to), "call": Call(), "fold": Fold()}
        assert dict(action_chances(view))[right[play.action(view.hand)]] == 1
        if number == 0:  # The coach follows the strategy, and says so if that is not the chart.
            advice, charted = coach.advise(view), right[play.action(view.hand)]
            assert (advice.action != charted) == ("finer play" in advice.why.point)
            assert not any(o.is_clearly_worse for o in advice.options if o.action == charted)


@pytest.mark.parametrize(
    ("seat", "raiser", "roughest"),
    [
        ("Small blind", None, "Ks Qh Jd Tc, 9s 8h 7d Kd, 5s 4h Kh Qs"),
        ("Button", "Early", "Js Th 9d 8c, Ks 6h 5d 4c, 6s 5h 4d Kd"),
        ("Button", "Middle", "Js Th 9d 8c, Ks 7h 5d 4c, 7s 5h 4d Kd"),
        ("Button", "Cutoff", "Qs Jh Td 9c, Ks 8h 4d Ac, 8s 4h Ad Kd"),
        ("Small blind", "Button", "Ks Qh Jd Tc, 8s 7h 6d Kd, 3s Ah Kh Qs"),
        ("Big blind", "Early", "Ks Qh Jd Tc, 9s 8h 7d Kd, 4s 3h Kh Qs"),
        ("Big blind", "Cutoff", "9s 8h 7d Kd, 5s 4h Kh Qs, Ks 5h 4d Qd"),
        ("Big blind", "Button", "Ks Qh Jd Tc, Js Th 9d Kd, 6s 5h Kh Qs"),
    ],
)
def test_the_worst_hands_that_the_chart_plays_do_no_worse_than_a_fold(seat, raiser, roughest):
    for hand in roughest.split(", "):
        advice = coach.advise(first_round(hand, seat, raiser))
        fold = next(option for option in advice.options if option.action == Fold())
        assert advice.action != Fold() and fold.cost > -fold.margin, hand


@pytest.mark.parametrize(
    "spot", ["6 seats; stacks 200 200 5 200 200 200; raise fold fold fold fold", "6 seats; call"]
)
def test_the_chart_keeps_out_of_what_it_does_not_cover(spot):
    assert "chart" not in advice_for(f"Ks Qh Qd Jh; {spot}").why.point


def test_the_chart_opens_a_badugi_whenever_it_opens_the_draw_under_it():
    for hands in {hands for row in ROWS for hands in odds.chart_entry(*row)}:
        for place, ranks in enumerate(odds.RANKS_AT):
            if len(ranks) == 4 and odds.PLACE_OF[ranks[1:]] in hands.places:
                assert place in hands.places
    assert evaluate("Ks 3h 2d Ac") in odds.SEATS["Early"]


def test_the_chart_plays_a_two_card_draw_whatever_high_card_comes_with_it():
    for hands in {hands for row in ROWS for hands in odds.chart_entry(*row)}:
        for place, ranks in enumerate(odds.RANKS_AT):
            if len(ranks) == 3 and odds.PLACE_OF[ranks[1:]] in hands.places:
                assert place in hands.places
    assert "As 3h Kd Ks" in odds.SEATS["Cutoff"] and "As 4h Kd Ks" not in odds.SEATS["Cutoff"]
    assert "Kc Qd 3h As" not in odds.Range("two lowest cards 3-A or better")


def test_a_play_against_the_chart_is_never_good_and_is_remarked_on():
    assert coach.advise(first_in("Ac 2d Kc Qd", 4).view(4)).action == RaiseTo(8)
    called = Deal.new(stacks=[200] * 6, hands=[None] * 3 + ["9c 5d 2h Kh", None, None], seed=1)
    for deal, action, words in [
        (first_in("Qc Td 8h 8s", 2), RaiseTo(8), "chart folds this hand from the early seat"),
        (first_in("Kc Qd 8h 6h", 2), RaiseTo(8), "chart folds this hand from the early seat"),
        (first_in("As 2h 5d Kd", 2), Call(), "never just calls"),
        (called.after(RaiseTo(8)), Call(), "against a raise from the early seat"),
    ]:
        judged = judge(deal, action)
        assert judged.verdict != "good" and words in judged.reasons[0]


@pytest.mark.parametrize("hand", ["As 2h 7d 7c", "As 2h 7c 7d", "Ac Ad 2c 3h"])
def test_an_ordinary_draw_throws_the_card_that_is_shown_as_dead(hand):
    advice = advice_for(f"{hand}; raise, call")
    assert advice.action == Draw(evaluate(hand).dead) and "Dead cards" in advice.why.point


def test_a_bluff_catcher_on_the_edge_gets_the_solutions_usual_play():
    advice = advice_for(f"6s 4h 2d 2c; {SNOW} pat / check bet")
    assert advice.action == advice.mix[0].action == Call() and "almost exactly" in advice.why.point
