"""What a player's hands add up to."""

from statistics import stdev

import pytest

from badugi_lessons import BADUGI, RAZZ, BadugiError, Deal, Fold, history
from tests.history.as_stars import as_stars, random_deal
from tests.history.files import CASH, PHH, TOURNAMENT
from tests.playing import play_out


def test_the_owners_results_are_after_rake():
    results = history.loads(CASH).results()
    assert results.table().to_dict("list") == {
        "hand": ["1001", "1002"],
        "position": ["cutoff", "big blind"],
        "cards": ["A♠ 2♥ 3♦ K♦", "K♣ Q♣ 9♠ 9♣"],
        "start": ["three-card, seven or lower", "two-card"],
        "net": [44, -25],
        "unit": ["USD cents"] * 2,
        "big bets": [0.88, -0.5],
    }
    assert (results.player, round(results.win_rate, 6), results.margin) == ("Zoë", 19, None)


def test_chips_and_cash_are_totalled_apart_and_compared_in_big_bets():
    results = history.loads(CASH + TOURNAMENT).results("Owl")
    totals = [unit.write(total, signed=True) for unit, total in results.totals.items()]
    assert totals == ["-0.10 USD", "+810 chips"]
    assert results.by_position().to_dict("index") == {
        "button": {"hands": 1, "big bets": 0, "per hand": 0},
        "small blind": {"hands": 2, "big bets": 3.85, "per hand": pytest.approx(1.925, abs=0.006)},
    }
    assert list(results.by_starting_hand().index) == ["not seen"]


def test_a_hand_that_is_in_the_files_twice_counts_once():
    loaded = history.loads(CASH + CASH)
    assert (len(loaded.records), len(loaded.results().hands), loaded.results().repeats) == (4, 2, 2)


@pytest.mark.parametrize(
    "rules, players, positions",
    [
        (BADUGI, 2, ["big blind", "button"]),
        (BADUGI, 6, ["small blind", "big blind", "early", "middle", "cutoff", "button"]),
        (RAZZ, 2, ["no button", "no button"]),
    ],
)
def test_positions(rules, players, positions):
    loaded = history.loads(history.dumps(play_out(Deal.new(rules, [99] * players, seed=1))))
    assert [
        loaded.results(name).hands[0].position for name in loaded.records[0].players
    ] == positions


@pytest.mark.parametrize(
    "cards, start",
    [
        ("Ks Qh Jd Tc", "badugi"),
        ("7s 6h 5d Kd", "three-card, seven or lower"),
        ("8s 2h Ad Kd", "three-card, eight or higher"),
        ("As 2s 3s 4h", "two-card"),
        ("As 2s 3s 4s", "one-card"),
    ],
)
def test_kinds_of_starting_hand(cards, start):
    loaded = history.loads(history.dumps(Deal.new(hands=[cards, None], seed=1).after(Fold())))
    assert list(loaded.results("Player 1").by_starting_hand().index) == [start]


def test_the_margin_is_that_of_the_mean_of_the_hands():
    deals = [random_deal(seed) for seed in range(36)]
    results = history.loads("".join(map(as_stars, deals))).results()
    spread = stdev(deal.payoffs[0] / 40 for deal in deals)
    assert results.margin == pytest.approx(203.01 * spread / 6, rel=1e-4)  # Student's t, 35 free.


def test_results_need_a_player_who_played():
    with pytest.raises(BadugiError, match="Choose, say, Owl, Zoë or Hare"):
        history.loads(PHH).results("Lynx")
    with pytest.raises(BadugiError, match="no results"):
        history.loads(CASH[:200]).results()
