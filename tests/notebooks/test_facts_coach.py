"""Holds what lessons 9 and 10 and their questions say to the package."""

import inspect
import json
import re
from fractions import Fraction
from functools import cache

import pytest

from badugi_lessons import (
    BADUGI,
    Deal,
    Fold,
    Hand,
    RaiseTo,
    bots,
    coach,
    evaluate,
    odds,
    quiz,
    simulate,
)
from badugi_lessons.course import lessons
from badugi_lessons.game.bots import Match
from badugi_lessons.game.bots.tournaments import MAX_BOTS
from badugi_lessons.study.coach.advice import judge
from tests.notebooks.questions import key


@cache
def run(name, solved=False):
    """The names that a notebook defines, with its answers in place of its functions if solved."""
    cells = json.loads((lessons.NOTEBOOKS / f"{name}.ipynb").read_bytes())["cells"]
    sources = {"code": [], "markdown": []}
    for cell in cells:
        sources[cell["cell_type"]].append("".join(cell["source"]))
    code = "\n".join(s for s in sources["code"] if not re.match(r"simulate|bots\.|widgets", s))
    answers = re.findall(r"```python\n(.*?)\n```", "\n".join(sources["markdown"]), re.DOTALL)
    names = {}
    exec("\n".join([code, *answers]) if solved else code, names)
    return names


def test_the_draw_is_worth_the_price():
    deal = run("09_play_with_a_coach")["facing_a_bet"]
    advice = coach.advise(deal.view(0))
    assert (deal.hands[0], deal.pot, len(advice.outs)) == (Hand("As 2h 3d Qh"), 28, 10)
    assert advice.equity > 1.5 * advice.pot_odds == 1.5 / 8
    assert judge(deal, Fold()).verdict == "mistake"
    assert 0.5 < advice.ranges[0].badugi_chance < 1


def test_the_deal_that_was_won_holds_a_missed_raise():
    deal = run("09_play_with_a_coach")["finished"]
    assert deal.payoffs[0] > 0 and evaluate(deal.hands[0]).place == 2 and BADUGI.big_bet == 8
    last = coach.review(deal, 0).decisions[-1]
    assert (last.did, last.verdict, last.better) == ("call 8", "mistake", RaiseTo(16))


def test_the_sums_in_the_questions():
    assert odds.pot_odds(56, 8) > 0.09 and key("coach-exercises", "missed-once") == "Fold"
    assert key("coach-exercises", "won-the-pot") == f"{6.3 - 5.5:.1f} big bets"
    for option in quiz.load("bot-exercises").question("short-match").options:
        assert option.correct == (abs(int(option.text.replace("−", "-")) - 15) > 22)
    raised = Deal.new(hands=["Ks Kh Qs Qd", None], seed=1).after(RaiseTo(8)).view(0)
    called = run("10_write_a_bot")["first_bot"](raised, None)
    assert key("bot-exercises", "pat-against-caller") == repr(called)
    assert odds.pot_odds(40, 8) == Fraction(1, 6) and key("coach", "price").endswith("one in six")
    for option in quiz.load("coach").question("which-mistake").options:
        cost, margin = map(float, re.findall(r"\d\.\d", option.text))
        assert option.correct == (cost > margin)
    for option in quiz.load("bot").question("proven").options:
        rate, margin = map(int, option.text.replace("−", "-").split(" ± "))
        assert option.correct == (rate > margin)
    match = Match(BADUGI, 1, ("a",), ((400,) + (0,) * 499,))
    assert match.win_rates == (int(key("bot", "win-rate")),)
    assert MAX_BOTS == 500 and inspect.signature(bots.tournament).parameters["seconds"].default == 5


STEPS = ["first_bot", "drawing_bot", "betting_bot", "my_bot"]


@pytest.mark.parametrize("step", [1, 2, 3])
def test_each_step_fails_as_given_and_passes_with_its_answer(step):
    given, solved = run("10_write_a_bot"), run("10_write_a_bot", solved=True)
    assert not bots.check(given[STEPS[step]], step).passed
    assert not bots.check(solved[STEPS[step - 1]], step).passed
    assert bots.check(solved[STEPS[step]], step).passed


def test_each_step_is_an_improvement():
    solved = run("10_write_a_bot", solved=True)
    rates = [simulate([solved[name], bots.steady], 500, seed=1).win_rates[0] for name in STEPS]
    assert rates == sorted(set(rates))
    assert simulate([solved["drawing_bot"], bots.caller], 100, seed=1).win_rates == (0, 0)
    first = simulate([solved["first_bot"], bots.caller], 200, seed=1)
    assert first.win_rates[0] < -first.margins[0]


def test_200_deals_cannot_tell_solid_from_steady_and_four_times_as_many_halve_the_margin():
    long = simulate([bots.solid, bots.steady], 6400, seed=1)

    def part(start, deals):
        payoffs = tuple(chips[start : start + deals] for chips in long.payoffs)
        return Match(BADUGI, 1, long.names, payoffs)

    short = [part(start, 200) for start in range(0, 6400, 200)]
    margin = sum(match.margins[0] for match in short) / len(short)
    assert margin > long.win_rates[0] > long.margins[0]
    clear = sum(match.win_rates[0] > match.margins[0] for match in short)
    assert clear < len(short) / 2 < sum(match.win_rates[0] > 0 for match in short)
    assert margin / part(0, 3200).margins[0] == pytest.approx(4, rel=0.15)
    assert key("bot-exercises", "halve-the-margin") == "3,200"


def test_a_bot_that_raises_every_three_card_hand_has_not_done_step_two():
    drawing_bot = run("10_write_a_bot", solved=True)["drawing_bot"]

    def eager(view, rng):
        if view.legal.min_raise_to and evaluate(view.hand).size >= 3:
            return RaiseTo(view.legal.min_raise_to)
        return drawing_bot(view, rng)

    assert "too weak to raise" in bots.check(eager, step=2).slip
