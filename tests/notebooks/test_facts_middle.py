"""Holds what lessons 14 and 15 say, and their keys, to the chart, the odds and the solution."""

from random import Random
from statistics import fmean

import pytest

from badugi_lessons import (
    Call,
    Check,
    Deal,
    Fold,
    Hand,
    RaiseTo,
    bots,
    coach,
    odds,
    solver,
    widgets,
)
from badugi_lessons._util import margin_of_mean
from badugi_lessons.study.odds import OPENING_RANGES, SEAT_ORDER, chart_entry
from tests.notebooks.questions import ask, best_option, cards_in, check_keys, check_prose, whole
from tests.notebooks.test_facts_perfect import MADE, line, view

DREW = "raise call / draw 2 draw 1"
TURN = f"{DREW} / check bet call / draw 1 draw 1"
RIVER = f"{TURN} / check bet call / draw 1 draw 1"
PAT = f"{TURN} / check bet call / draw 1 pat"
DEALT_PAT = "raise raise call" + " / pat draw 1 / bet call" * 2 + " / pat draw 1 / bet"
BEST_TRI, SIX_TRI, SEVEN_TRI, NINE_TRI = "As 2h 3d Kd", "6s 4h 2d Kd", "7s 4h 2d Kd", "9s 6h 4d Kd"
BADUGIS = [f"{top}s 6h 3d 2c" for top in "89TJQK"]
BET, RAISE = RaiseTo(8), RaiseTo(16)
ROUGH = "9c 6d 4h Kh"
SIX_SEATS = Deal.new(stacks=[200] * 6, seed=1)


def does(hand, text):
    """The solution's play, where it has just one and the line is a common one."""
    assert not line(text).is_rare
    mix = solver.strategy(view(hand, text))
    return next((action for action, share in mix.items() if share > 0.9), None)


def wins(hand, text):
    return solver.values(view(hand, text))


def chart(seat, raiser, hand):
    return chart_entry(seat, raiser).action(Hand(hand))


def test_the_first_round_at_a_table_of_six():
    def against_early(hand):
        return whole(odds.equity([hand, OPENING_RANGES["Early"]], 3).shares[0])

    raised = SIX_SEATS.after(RaiseTo(8), Fold(), Fold())
    three_bet = raised.after(RaiseTo(12), Fold(), Fold(), Call())
    defending = raised.after(Fold(), Fold())
    price = odds.pot_odds(defending.pot, defending.legal.to_call)
    stays = [whole(chart_entry("Big blind", raiser).stays.share) for raiser in SEAT_ORDER[:4]]
    assert stays[0] == stays[1] and stays[3] == "100%"
    claims = [
        f"You have about {against_early(ROUGH)}",
        f"12 chips into a pot of {three_bet.pot}, which is {whole(12 / three_bet.pot)}",
        f"You call 4 for a pot of {defending.pot + 4}, so the price is {whole(price)}",
        f"any two cards up to a six, which is {stays[0]} of its hands",
        f"two cards up to an eight will do, which makes {stays[2]}",
        f"K♠ has {against_early('9s 8h Kh Ks')} against the early seat",
        f"up to a six, or {whole(OPENING_RANGES['Small blind'].share)} of hands",
    ]
    check_prose(14, claims)
    assert [chart(seat, "Early", ROUGH) for seat in SEAT_ORDER[3:]] == ["fold", "fold", "call"]
    assert OPENING_RANGES["Early"] == odds.Range("any badugi, three-card eight or better")
    assert chart_entry("Button", "Cutoff").raises == OPENING_RANGES["Early"]
    assert chart_entry("Small blind", "Button").raises == OPENING_RANGES["Cutoff"]
    needed = ["7c 6d 5h Kh", "Jc Td 9h 8s", "Kc 7d 6h 5s", "8c 2d Ah Kh", "Qc 9d 5h 2s"]
    assert [chart("Button", "Early", hand) for hand in needed] == ["raise"] * 3 + ["fold"] * 2


@pytest.mark.thorough
def test_on_the_engine_the_rough_tri_loses_against_the_early_seat_and_a_call_matches_a_three_bet():
    def results(hand, action):
        rng, found = Random(1), []
        while len(found) < 1500:
            deal = Deal.new(stacks=[200] * 6, hands=[None] * 5 + [hand], seed=rng.random())
            if deal.hands[2] in OPENING_RANGES["Early"]:
                deal = deal.after(RaiseTo(8), Fold(), Fold(), action)
                while not deal.is_over:
                    deal = deal.after(bots.expert(deal.view(deal.to_act), rng))
                found.append(deal.payoffs[5] / 8)
        return fmean(found), margin_of_mean(found)

    (raising, margin), (calling, other) = results(ROUGH, RaiseTo(12)), results(ROUGH, Call())
    assert raising < -margin and calling < 0 and abs(raising - calling) < margin + other


def test_the_round_after_the_first_draw():
    checked, bet = line(f"{DREW} / check"), line(f"{DREW} / check bet")
    assert checked.shares[1] == pytest.approx(7 / 10, abs=0.03)
    assert 1 / 4 < bet.ranges[1] @ MADE < 1 / 3
    assert bet.shares[0] < 1 / 20 and view(SIX_TRI, f"{DREW} / check bet").pot + 4 == 24
    assert does("As 5h Kh Ks", f"{DREW} / check bet") == Call()
    assert does(SEVEN_TRI, f"{DREW} / check") == RaiseTo(4)


def test_blockers():
    kings, twos = odds.dealt(dead="Kc Kd Kh 9s"), odds.dealt(dead="2c 2d 2h 9s")
    good = "three-card five or better"
    assert 0.5 < twos.chance(good) / kings.chance(good) < 0.6
    assert twos.chance("any badugi") / kings.chance("any badugi") == pytest.approx(1, abs=0.05)
    assert odds.outs("As 3h 5d", goal="seven badugi or better").cards == Hand("2c 4c 6c 7c")


def test_the_keys_of_lesson_fourteen():
    def only_against_the_button(hand):
        return (chart("Big blind", "Early", hand), chart("Big blind", "Button", hand)) == (
            "fold",
            "call",
        )

    def blocks(hand):
        return -odds.dealt(dead=hand).chance("seven badugi or better")

    [eight] = cards_in(ask("blinds-exercises/three-bet").text)
    assert [chart("Button", raiser, eight) for raiser in SEAT_ORDER[:3]] == [
        "fold",
        "fold",
        "raise",
    ]
    blind = SIX_SEATS.after(Fold(), Fold(), RaiseTo(8), RaiseTo(12), Fold())
    missed = wins(SEVEN_TRI, f"{DREW} / check bet")[Call()]
    scores = {
        "blinds-exercises/which-defend": only_against_the_button,
        "blinds-exercises/best-blockers": blocks,
        "blinds/against-early": lambda hand: chart("Button", "Early", hand) == "raise",
    }
    called = blind.after(Call(), Call())
    keys = {
        "blinds-exercises/three-bet": "Only the cutoff",
        "blinds-exercises/blind-price": f"{blind.legal.to_call} in {called.pot}",
        "blinds-exercises/small-bet": f"About {missed:.1f} big bets",
        "blinds/big-blind": chart("Big blind", "Cutoff", "9s 6h 3d 3c").title(),
    }
    check_keys(keys | {where: best_option(where, score) for where, score in scores.items()})


def test_value_betting():
    checked = f"{RIVER} / check"
    check_prose(15, [])
    assert line(checked).ranges[0] @ ~MADE == pytest.approx(4 / 5, abs=0.02)
    assert line(checked).mix[1, MADE].min() > 0.95
    assert [does(hand, checked) for hand in (SIX_TRI, NINE_TRI)] == [Check(), BET]
    assert {
        does(hand, checked) for hand in (BEST_TRI, "4s 3h 2d Kd", "5s 3h Ad Kd", "5s 4h 3d Kd")
    } == {BET}
    assert wins(SIX_TRI, checked)[Check()] / 5 == pytest.approx(1 / 2, abs=0.03)
    assert wins(NINE_TRI, checked)[Check()] < 0.01
    # The six tri beats half of the hands. Only the weakest fold, and those are under half of that.
    bet = line(f"{checked} bet")
    assert 0.1 < bet.shares[0] < 0.25 and bet.mix[2, MADE].min() > 0.95


def test_check_raising():
    assert line(RIVER).shares[0] > 0.99
    assert line(f"{RIVER} / check").shares[1] == pytest.approx(2 / 3, abs=0.03)
    assert line(f"{RIVER} / check bet").mix[2, MADE].min() > 0.95
    assert [does(hand, f"{PAT} / check bet") for hand in BADUGIS] == [RAISE] + [Call()] * 5
    assert line(f"{PAT} / check bet").ranges[1] @ MADE > 0.8


def test_calling_down():
    turn, drew, pat = (f"{text} / check bet" for text in (TURN, RIVER, PAT))
    assert (view(SIX_TRI, turn).pot + 8, view(SIX_TRI, drew).pot + 8) == (40, 7 * 8)
    assert line(turn).ranges[1] @ ~MADE == pytest.approx(2 / 3, abs=0.02)
    assert line(turn).shares[0] == pytest.approx(1 / 4, abs=0.02)
    assert (does(SEVEN_TRI, turn), does(NINE_TRI, turn)) == (Call(), Fold())
    assert wins(BEST_TRI, drew)[Call()] > 1
    raised = f"{TURN} / check bet raise raise call / pat pat / check bet"
    assert solver.strategy(view(BADUGIS[-1], raised))[Fold()] > 0.9
    toss_ups = [(SIX_TRI, drew), (SEVEN_TRI, drew), (BEST_TRI, pat), (SEVEN_TRI, pat)]
    assert all(abs(wins(*spot)[Call()]) < 0.05 for spot in toss_ups)


def test_three_in_the_pot():
    later = "draw 1 draw 1 draw 1 / check check bet call call / "
    later += "draw 1 draw 1 pat / check check bet call call / "
    later += "draw 1 draw 1 pat / check check bet call"

    def advise(hand, first_round="fold fold fold raise call call"):
        return coach.advise(view(hand, f"6 seats; {first_round} / {later}"))

    tri = advise(SIX_TRI)
    assert (tri.action, tri.source) == (Fold(), "strategy")
    assert tri.options[0].frequency > 0.8 and tri.options[1].is_clearly_worse
    explorer = widgets.Explorer(f"fold fold fold raise call call / {later}", SIX_TRI, players=6)
    assert round(6 * explorer.line.ranges[5] @ MADE) == 5
    king = advise(BADUGIS[-1])
    assert king.action == Call() and king.options[0].frequency > 0.5
    assert 0 < king.options[0].value < 0.5

    middle_raises = "fold raise fold fold call call"
    tri, queen, king = (advise(hand, middle_raises) for hand in (SIX_TRI, *BADUGIS[-2:]))
    assert (tri.action, tri.source) == (Fold(), "strategy")
    assert tri.options[0].frequency > 0.8 and tri.options[1].is_clearly_worse
    explorer = widgets.Explorer(f"{middle_raises} / {later}", SIX_TRI, players=6)
    assert explorer.line.ranges[3] @ ~MADE < 1 / 6
    assert (queen.action, king.action) == (Call(), Fold()) and queen.options[0].value < 0.5
    two_pat = "fold fold raise fold call call / draw 1 draw 2 draw 1 / check check bet call call / "
    two_pat += "draw 1 draw 1 pat / check check bet call call / "
    two_pat += "pat draw 1 pat / check check bet call"
    assert coach.advise(view(BADUGIS[-1], f"6 seats; {two_pat}")).action == Fold()


def test_the_keys_of_lesson_fifteen():
    scores = {
        "bets/turn": lambda hand: does(hand, f"{TURN} / check bet") == Fold(),
    }
    raises = [does("Js 6h 3d 2c", text) == RAISE for text in (DEALT_PAT, f"{PAT} / check bet")]
    keys = {
        "bets-exercises/worth-a-bet": f"It loses {(3 - 2) / 10} big bets",
        "bets-exercises/two-bets": f"Betting, by {1 - 2 * 0.4:.1f} big bets",
        "bets-exercises/raise-the-pat": raises == [True, False]
        and "One who was pat from the start",
        "bets-exercises/which-call": f"It wins {(48 - 3 * 8) // 4} chips",
        "bets/queen": does("Qc 7d 4h 2s", f"{RIVER} / check") == BET and "It always bets",
    }
    check_keys(keys | {where: best_option(where, score) for where, score in scores.items()})
