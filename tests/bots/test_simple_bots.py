from random import Random

import pytest

from badugi_lessons import BADUGI, Call, Check, Deal, Draw, Fold, Limit, RaiseTo, bots, evaluate
from badugi_lessons.game.engine import GAMES
from tests.playing import any_action, play_out

ALL = [bots.caller, bots.maniac, bots.rock, bots.solid]


def turns(bot, rules=BADUGI, deals=30):
    """What the bot sees and does, among random players with stacks of every depth."""
    rng, seen = Random(1), []

    def choose(deal):
        view = deal.view(deal.to_act)
        if view.seat % 2 == deal.starting_stacks[0] % 2:
            return any_action(deal, rng)
        seen.append((view, bot(view, rng)))
        return seen[-1][1]

    for seed in range(deals):
        stacks = rng.choices([1, 3, 9, 30, 200, 5000], k=rng.randint(2, rules.max_players))
        play_out(Deal.new(rules, stacks, seed), choose)
    return seen


@pytest.mark.parametrize("bot", ALL)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_bot_acts_legally_in_every_game_and_limit(bot, game):
    for limit in Limit:
        assert len(turns(bot, game.but(limit=limit), deals=6)) > 5  # The engine refuses any other.


@pytest.mark.parametrize(
    "changes",
    [
        {"cap": None},
        {"cap": 1},
        {"cap_heads_up": False, "raise_to_multiple": True},
        {"ante": 1, "small_blind": 0, "big_blind": 0},
        {"small_bet": 2500},
        {"streets": BADUGI.streets[:3]},
    ],
)
def test_solid_acts_legally_under_house_rules(changes):
    assert len(turns(bots.solid, BADUGI.but(**changes), deals=15)) > 50


def test_the_caller_never_folds_or_raises():
    assert {type(action) for _, action in turns(bots.caller)} == {Call, Check, Draw}


def test_the_maniac_raises_whenever_it_may():
    chances = [(v, a) for v, a in turns(bots.maniac, BADUGI.but(limit=Limit.POT)) if not v.drawing]
    assert all(a == RaiseTo(v.legal.max_raise_to) for v, a in chances if v.legal.max_raise_to)
    assert Fold() not in [action for _, action in chances]


@pytest.mark.parametrize("bot", [bots.caller, bots.maniac, bots.rock])
def test_the_characters_keep_their_counting_cards(bot):
    draws = [(view, action) for view, action in turns(bot) if view.drawing]
    assert draws and all(action == Draw(evaluate(view.hand).dead) for view, action in draws)


def test_the_rock_bets_only_a_badugi():
    bets = [view for view, action in turns(bots.rock, deals=200) if isinstance(action, RaiseTo)]
    assert {evaluate(view.hand).size for view in bets} == {4}
