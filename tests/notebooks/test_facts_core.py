"""Holds what lessons 0 to 4 and 11 say, and the keys of their questions, to the package."""

import re
from fractions import Fraction

import pytest

from badugi_lessons import (
    ACE_TO_FIVE,
    BADACEY,
    BADEUCEY,
    BADUGI,
    BADUGI_ACE_HIGH,
    BADUGI_LOW,
    DEUCE_TO_SEVEN,
    RAZZ,
    Call,
    Check,
    Deal,
    Fold,
    Hand,
    Limit,
    RaiseTo,
    evaluate,
    odds,
    winners,
)
from badugi_lessons.course import lessons
from badugi_lessons.game.bots.scoops import count_scoops
from badugi_lessons.game.engine import GAMES
from badugi_lessons.game.engine.betting import max_pot_limit_raise
from badugi_lessons.game.engine.events import Posted
from badugi_lessons.game.engine.pots import build_pots, split_chips
from tests.notebooks.questions import ask, cards_in
from tests.playing import of_kind, passive, play_out


def says(number, phrase):
    return phrase in next(lessons.NOTEBOOKS.glob(f"{number:02}_*.ipynb")).read_text("utf-8")


def only_the_key(question, is_right):
    assert [o.text for o in question.options if is_right(o.text)] == [question.key.text]


@pytest.mark.parametrize(
    ("where", "ranking"),
    [
        ("rules-exercises/first-guess", None),
        ("rules/lowest-badugi", None),
        ("ranking-exercises/size-first", None),
        ("ranking-exercises/top-down", None),
        ("ranking/best-three-card", None),
        ("variants/best-deuce", DEUCE_TO_SEVEN),
        ("variants/best-ace-five", ACE_TO_FIVE),
    ],
)
def test_the_key_is_the_winning_hand(where, ranking):
    options = ask(where).options
    assert [options[n].correct for n in winners([o.text for o in options], ranking)] == [True]


@pytest.mark.parametrize(
    "where",
    [
        "ranking-exercises/first-dead",
        "ranking-exercises/lower-is-dead",
        "drawing-exercises/throw-the-dead",
        "drawing/throw",
    ],
)
def test_the_key_is_the_dead_cards(where):
    dead = evaluate(cards_in(ask(where).text)[0]).dead
    only_the_key(ask(where), lambda text: Hand(" ".join(cards_in(text))) == dead)


@pytest.mark.parametrize(
    "where",
    [
        "ranking-exercises/claim-pair",
        "ranking/value-suits",
        "ranking/value-three-suited",
        "ranking/value-tricky",
        "variants-exercises/first-guess",
    ],
)
def test_the_key_is_the_value(where):
    value = evaluate(cards_in(ask(where).text)[0], BADUGI_LOW)
    only_the_key(ask(where), lambda text: text.lower() == str(value).lower())


@pytest.mark.parametrize("where", ["start-exercises/helpful-card", "drawing/outs"])
def test_the_key_makes_a_badugi(where):
    [kept] = cards_in(ask(where).text)
    only_the_key(ask(where), lambda text: evaluate(kept + text).size == 4)


def test_the_other_keys_about_hands():
    only_the_key(ask("drawing-exercises/made-hand"), lambda text: evaluate(text).size == 4)
    [grey] = cards_in(ask("start-exercises/grey-card").text)
    assert evaluate(grey).dead == Hand("9h") and len({card.rank for card in Hand(grey)}) == 4
    club = ask("rules-exercises/best-card")
    [best] = winners([cards_in(club.text)[0] + option.text for option in club.options])
    assert club.options[best].correct
    aces = evaluate("Ac Ad Ah As")
    only_the_key(ask("ranking-exercises/claim-four-of-a-kind"), lambda t: aces.beats(evaluate(t)))
    hands = cards_in(ask("ranking-exercises/claim-sum").text)
    assert evaluate(hands[winners(hands)[0]]).ranks[0] == 8
    tie = ask("ranking/tie")
    assert all(str(evaluate(hand)) in tie.key.text for hand in cards_in(tie.text))
    assert evaluate("5s 4h 3d 2c", BADUGI_ACE_HIGH).place == 1


def test_how_often_each_size_is_dealt():
    dealt = odds.dealt()
    assert round(1 / dealt.chance("any badugi")) == 16 and says(1, "one hand in sixteen")
    assert dealt.chance("three-card king or better") > 0.5 and says(1, "More than half the time")


def test_the_best_and_worst_hands():
    assert says(2, f"There are {BADUGI_LOW.place_count:,} different values")
    assert evaluate("Kc Kd Kh Ks").place == BADUGI_LOW.place_count
    assert evaluate("Kc Qd Jh Ts").place + 1 == evaluate("As 2h 3d 4d").place


def test_the_table_of_fixed_limit_rounds():
    deal, rows = Deal.new(stacks=[500] * 3, seed=1), {}
    while not deal.is_over:
        if amount := deal.legal.min_raise_to:
            rows[deal.street] = f"| {BADUGI.bet_size(deal.street)} | {amount} |"
        deal = deal.after(RaiseTo(amount) if amount else passive(deal))
    whens = ["Before the first", "After the first", "After the second", "After the third"]
    assert all(says(3, f"{when} draw {rows[street]}") for street, when in enumerate(whens))


def test_the_betting_examples_and_keys():
    def key(question):
        return ask(question).key.text

    four = Deal.new(stacks=[200] * 4, seed=1)
    assert key("betting-exercises/small-blind-calls") == str(
        four.after(Call(), Call()).legal.to_call
    )
    second = four.after(RaiseTo(8), Call(), Fold(), Call())
    assert key("betting-exercises/first-after-draw") == f"Seat {second.to_act}"
    assert key("betting-exercises/raise-in-round-three") == str(2 * BADUGI.bet_size(2))
    assert four.after(*map(RaiseTo, (8, 12, 16))).legal.min_raise_to is None
    main, side = (pot.amount for pot in build_pots([20, 45, 45], range(3)))
    assert key("betting-exercises/side-pot") == f"Owl {main}, Fox {side}"
    two = Deal.new(stacks=[200] * 2)  # The last seat has the button.
    assert [(post.seat, post.amount) for post in of_kind(two, Posted) if post.seat] == [(1, 2)]
    assert two.after(Call(), Check()).to_act == 0
    assert key("betting-exercises/heads-up-order") == "The big blind, and you draw first"
    assert key("betting-exercises/pot-raise") == str(max_pot_limit_raise(Limit.POT, 8, 12 + 8, 8))
    assert key("betting/half-pot") == str(max_pot_limit_raise(Limit.HALF_POT, 6, 16 + 6, 6))
    for most in (max_pot_limit_raise(limit, 10, 30, 10) for limit in (Limit.POT, Limit.HALF_POT)):
        assert says(3, f"by {most - 10}, to {most}")
    for limit, working in ((Limit.POT, "4 + 10"), (Limit.HALF_POT, "4 + 5")):
        most = Deal.new(BADUGI.but(limit=limit), [200] * 3).legal.max_raise_to
        assert says(3, f"{working} = {most}")
    third = next(d for d in play_out(Deal.new(stacks=[9, 99, 99])).steps() if d.street == 2)
    third = third.after(*[passive(third)] * 3, RaiseTo(5))
    assert says(3, f"the next raise is to {third.legal.min_raise_to}")
    assert re.findall(r"gets (\d+)", key("drawing-exercises/odd-chip")) == [
        *map(str, split_chips(25, 2))
    ]


def test_the_drawing_figures():
    assert len(odds.outs("As 2h 5d 9d")) == 10 and says(4, "That leaves ten of")
    assert round(1 / odds.to_badugi("As 2h 5d 9d", draws=1)) == 5
    held = evaluate("As 2h 5d 9d")
    two = odds.after_draw(held.hand, "5d 9d")
    assert two.chance("any badugi") < 0.1
    assert 2 * sum(n for place, n in two.ways.items() if place > held.place) > sum(
        two.ways.values()
    )


def test_the_family_facts():
    for game in GAMES[1:]:
        assert re.search(
            rf"\*\*{game.name}\*\* \|[^|]*\| {game.max_players} \|",
            (lessons.NOTEBOOKS / "11_variants.ipynb").read_text("utf-8"),
        )
        if len(game.rankings) == 2:
            assert count_scoops(game, 1000, seed=1)["scooped"] > 530  # Over half, by a margin.
    fight = ["Ac 2d 3h Kh", "Ks Qc Jd Th"]
    assert odds.equity(fight, draws=1).shares[0] == pytest.approx(Fraction(9, 44))
    assert odds.equity(fight, draws=3, seed=1).shares[0] == pytest.approx(0.5, abs=0.02)


def test_the_family_keys():
    quartered = ask("variants-exercises/quartered")
    deal = play_out(Deal.new(BADACEY.but(small_bet=20), hands=cards_in(quartered.text)))
    assert (deal.pot, str(20 + deal.payoffs[1])) == (40, quartered.key.text)
    hands = cards_in(ask("variants-exercises/ace-in-badeucey").text)
    assert play_out(Deal.new(BADEUCEY, hands=hands)).payoffs == (0, 0)
    assert (winners(hands, BADUGI_ACE_HIGH), winners(hands, DEUCE_TO_SEVEN)) == ([0], [1])
    one_draw = ask("variants-exercises/one-draw")
    wins = odds.equity(cards_in(one_draw.text), draws=1).exact[0]
    assert wins == Fraction(5, 44) and one_draw.key.text == f"About 1 time in {round(1 / wins)}"
    assert play_out(Deal.new(BADACEY, hands=hands)).payoffs == (4, -4)
    options = ask("variants-exercises/bring-in").options
    hands = [f"2{suit} 3{suit} {o.text}" for suit, o in zip("cdhs", options, strict=True)]
    assert options[of_kind(Deal.new(RAZZ, [50] * 4, hands=hands), Posted)[-1].seat].correct
