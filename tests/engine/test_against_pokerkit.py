from random import Random

import pytest

from badugi_lessons import BADUGI, Deal, Limit
from badugi_lessons.game.engine import GAMES
from badugi_lessons.game.engine.events import Reshuffled, Shared, Showed
from tests.oracle import follow
from tests.playing import any_action, of_kind, play_out

CASES = [(BADUGI, 300), (BADUGI.but(limit=Limit.POT), 150), *((game, 60) for game in GAMES[1:])]


@pytest.mark.parametrize(("game", "deals"), CASES, ids=repr)
def test_pokerkit_plays_random_deals_the_same_way(game, deals):
    # Deep stacks and round stakes, since PokerKit has other rules for all-ins and odd chips.
    rules = game.but(small_bet=4 * 840) if game.limit is Limit.FIXED else game
    compared = showdowns = 0
    for seed in range(deals):
        rng = Random(seed)
        stacks = [10**15] * rng.randint(2, rules.max_players)
        deal = play_out(
            Deal.new(rules, stacks, seed), lambda now, rng=rng: any_action(now, rng, 0.2)
        )
        if of_kind(deal, Reshuffled | Shared):
            continue
        for ours, theirs in follow(deal):
            assert ours.to_act == theirs.actor_index, seed
            if not ours.is_over:
                assert ours.legal.to_call == theirs.checking_or_calling_amount
                assert ours.legal.min_raise_to == theirs.min_completion_betting_or_raising_to_amount
                assert ours.legal.max_raise_to == theirs.max_completion_betting_or_raising_to_amount
        assert list(deal.payoffs) == theirs.payoffs, seed
        compared += 1
        showdowns += bool(of_kind(deal, Showed))
    assert compared > deals * 0.8
    assert showdowns > deals * 0.3
