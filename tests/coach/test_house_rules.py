"""The coach has an answer at every decision, whatever the house rules."""

import re
from random import Random

import pytest

from badugi_lessons import BADUGI, SINGLE_DRAW, Call, Check, Deal, Limit, coach
from tests.pages import words
from tests.playing import any_action, play_out

CHANGES = [
    *({"cap": cap} for cap in (1, 2, None)),
    {"cap": 1, "cap_heads_up": False},
    {"raise_to_multiple": True},
    {"ante": 3},
    {"small_blind": 0},
    {"small_blind": 4, "cap": 1},
    {"small_blind": 0, "big_blind": 0},
    {"small_blind": 0, "big_blind": 0, "ante": 1},
    {"big_blind": 10},
    {"big_bet": 4},
    {"small_bet": 1},
    {"small_bet": 10**6},
    {"bring_in": 1},
    {"limit": Limit.POT, "small_blind": 0, "big_blind": 0},
    {"limit": Limit.HALF_POT, "ante": 1},
]


def test_a_check_that_is_the_only_choice_is_advised():
    view = Deal.new(BADUGI.but(cap=1), seed=1).after(Call()).view(0)
    assert coach.advise(view).action == Check()


@pytest.mark.parametrize("changes", CHANGES, ids=str)
@pytest.mark.thorough
def test_every_decision_of_a_deal_is_reviewed(changes):
    for seed, game in enumerate([BADUGI, SINGLE_DRAW, SINGLE_DRAW]):
        rules, rng = game.but(**changes), Random(f"{changes} {seed}")
        stacks = [rng.choice([1, 3, 25, 25]) * rules.big_bet for _ in range(2 + seed % 2)]
        deal = play_out(Deal.new(rules, stacks, seed), lambda d: any_action(d, rng, 0.1))  # noqa: B023
        reviews = [coach.review(deal, seat) for seat in range(len(stacks))]
        decisions = [decision for review in reviews for decision in review.decisions]
        assert len(decisions) == len(deal.actions)
        for decision in decisions:
            deal.steps()[decision.index].after(decision.advice.action)
            assert decision.cost >= 0 and not re.search(r"\b(nan|inf)\b", words(decision))
