import random
from math import inf, sqrt
from statistics import stdev

import pytest

from badugi_lessons import RAZZ, BadugiError, Call, Check, Draw, Fold, RaiseTo, bots, simulate
from badugi_lessons._util.margins import margin_of_mean


def test_every_bot_gets_the_same_cards_in_every_seat():
    seen = {name: set() for name in "abc"}

    def watcher(name):
        def bot(view, rng):
            if view.street == 0:
                seen[name].add((view.seat, view.hand))
            return bots.caller(view, rng)

        return bot

    simulate({name: watcher(name) for name in seen}, deals=12, seed=1)
    assert seen["a"] == seen["b"] == seen["c"] and len(seen["a"]) == 12


def test_a_win_rate_is_big_bets_per_100_deals():
    def quitter(view, rng):
        return Fold()

    match = simulate([bots.maniac, quitter], deals=20, seed=1)
    assert match.win_rates == (37.5, -37.5)  # It loses 2 chips, then 4; a big bet is 8.
    assert match.margins == (0, 0)


def test_the_table_of_deals_adds_up_to_the_win_rates():
    match = simulate([bots.steady, bots.caller, bots.caller], deals=50, seed=1)
    deals = match.deals
    assert list(deals) == ["steady", "caller", "caller 2"]
    assert len(deals) == 51 and set(deals.sum(axis=1)) == {0}
    assert tuple(deals.mean() * 100 / 8) == pytest.approx(match.win_rates)


@pytest.mark.parametrize(("results", "student"), [(5, 2.776), (11, 2.228), (101, 1.984)])
def test_the_margin_is_that_of_students_t(results, student):
    numbers = list(range(results))
    assert margin_of_mean(numbers) == pytest.approx(
        student * stdev(numbers) / sqrt(results), rel=0.005
    )


def test_a_handful_of_deals_has_no_margin():
    match = simulate([bots.caller, bots.maniac], deals=1, seed=1)
    assert match.margins == (inf, inf) and "too few deals" in match._repr_html_()


def test_a_seed_repeats_a_match_and_leaves_the_global_stream_alone():
    before = random.getstate()
    match = simulate([bots.solid, bots.steady], deals=30)
    assert simulate([bots.solid, bots.steady], deals=30, seed=match.seed) == match
    assert simulate([bots.solid, bots.steady], deals=30, seed=match.seed + 1) != match
    assert random.getstate() == before


def test_replay_gives_any_deal_of_the_match():
    players = [bots.steady, bots.maniac]
    match = simulate(players, deals=10, seed=4, rules=RAZZ)
    for number in range(10):
        deal = bots.replay(players, number + 1, seed=4, rules=RAZZ)
        assert deal.payoffs[number % 2] == match.payoffs[0][number]


def test_an_exception_is_reported_with_its_line_deal_situation_and_seed():
    def shaky(view, rng):
        if view.street == 3 and view.hand[0].rank == 5:
            return 1 / 0
        return bots.caller(view, rng)

    with pytest.raises(bots.BotError) as caught:
        simulate([bots.caller, shaky], deals=200, seed=9)
    message, view = str(caught.value), caught.value.view
    assert "shaky raised ZeroDivisionError" in message and "(return 1 / 0)" in message
    assert f"held {view.hand}" in message and "seed=9" in message
    number = int(message.split("deal=")[1].split(",")[0])
    assert bots.replay([bots.caller, shaky], number, seed=9).view(view.seat) == view


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, rng: None, "returned nothing"),
        (lambda view, rng: Call, "no brackets"),
        (lambda view, rng: "call", "is not an action"),
        (lambda view, rng: Check(), "You cannot check"),
        (lambda view, rng: RaiseTo(9), "9 is too large"),
        (lambda view, rng: RaiseTo(None), "whole number"),
        (lambda view, rng: Draw(), "not a draw"),
        (lambda view: Call(), "two arguments"),
        (lambda view, rng: exit(), "SystemExit"),
    ],
)
def test_each_slip_of_a_bot_is_named(bot, words):
    with pytest.raises(bots.BotError, match=words):
        simulate([bots.maniac, bot], deals=2, seed=1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([bots.solid], "list of bots"),
        ([[bots.solid]], "at least 2"),
        ([[bots.solid] * 9], "at most 8"),
        ([[bots.solid, "rock"]], "is not a bot"),
        ([[bots.solid] * 2, 0], "number of deals"),
        ([[bots.solid] * 2, 10**9], "1,000,000"),
        ([[bots.solid] * 2, 10, 1.5], "seed"),
        ([[bots.solid] * 2, 10, 1, "Badugi"], "not a game"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(arguments, words):
    with pytest.raises(BadugiError, match=words):
        simulate(*arguments)


def test_a_name_stays_text_in_the_picture():
    page = simulate({"<i>$x^$": bots.caller, "_b": bots.rock}, deals=20, seed=1)._repr_html_()
    assert "<i>" not in page and "&lt;i&gt;$x^$" in page and "data:image/svg" in page
