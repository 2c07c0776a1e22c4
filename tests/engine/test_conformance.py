"""What has to hold in every game, at every limit, with any stacks."""

import gc
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from badugi_lessons import Card, Deal, Draw, Hand, Limit
from badugi_lessons.game.cards import DECK, UNKNOWN
from badugi_lessons.game.engine import GAMES
from badugi_lessons.game.engine.events import Dealt, Drew, Reshuffled, Shared, Showed, Won
from tests.playing import any_action, of_kind, passive, play_out

every_game = pytest.mark.parametrize("game", GAMES, ids=repr)
any_deal = given(
    limit=st.sampled_from(Limit),
    stacks=st.lists(st.integers(1, 12) | st.integers(1, 200), min_size=2, max_size=8),
    seed=st.integers(0, 10**6),
)
quickly = settings(derandomize=True, max_examples=40, deadline=None, database=None)


def played(game, limit, stacks, seed):
    rng = Random(seed)
    deal = Deal.new(game.but(limit=limit), stacks[: game.max_players], seed)
    for _ in range(2000):
        if deal.is_over:
            return deal
        deal = deal.after(any_action(deal, rng))
    raise AssertionError("The deal did not end.")


@every_game
@quickly
@any_deal
def test_chips_and_cards_are_conserved(game, limit, stacks, seed):
    end = played(game, limit, stacks, seed)
    for deal in end.steps():
        in_play = 0 if deal.is_over else deal.pot
        assert sum(deal.stacks) + in_play == sum(deal.starting_stacks)
        assert min(deal.stacks) >= 0
        cards = deal._cards
        everywhere = [*cards.stub, *cards.muck, *cards.shared, *sum(deal.hands, ())]
        assert sorted(everywhere, key=lambda card: card.index) == list(DECK)
    assert sum(prize.amount for prize in of_kind(end, Won)) == end.pot
    for seat, stack in enumerate(end.starting_stacks):  # Nobody wins more than they could match.
        assert end.stacks[seat] <= sum(min(stack, other) for other in end.starting_stacks)
    assert all(len(show.hand) == game.hand_size for show in of_kind(end, Showed))


@every_game
@quickly
@any_deal
def test_a_seed_replays(game, limit, stacks, seed):
    end = played(game, limit, stacks, seed)
    assert Deal.new(end.rules, end.starting_stacks, seed).after(*end.actions) == end
    assert Deal.new(end.rules, end.starting_stacks, seed + 1).hands != end.steps()[0].hands


def reachable(view):
    seen, todo = {}, [view]
    while todo:
        thing = todo.pop()
        if id(thing) not in seen and not isinstance(thing, type) and thing is not view.rules:
            seen[id(thing)] = thing
            todo += gc.get_referents(thing)
    return list(seen.values())


@every_game
@quickly
@any_deal
def test_a_view_holds_no_card_that_its_seat_has_not_seen(game, limit, stacks, seed):
    end = played(game, limit, stacks, seed)
    seat = seed % len(end.stacks)
    for deal in [*end.steps()[::5], end]:
        known = {UNKNOWN}
        for event in deal.events:
            match event:
                case Dealt():
                    known |= {*event.up, *(event.down if event.seat == seat else ())}
                case Drew() if event.seat == seat:
                    known |= set(event.new)
                case Showed(hand=cards) | Shared(cards=cards):
                    known |= set(cards)
        things = reachable(deal.view(seat))
        assert {thing for thing in things if isinstance(thing, Card)} | {UNKNOWN} == known
        assert not any(isinstance(thing, Deal | Random) for thing in things)
        assert not any(isinstance(thing, str) and "deck" in thing for thing in things)


@pytest.mark.parametrize("game", [game for game in GAMES if game.draws], ids=repr)
@quickly
@given(seed=st.integers(0, 10**6))
def test_own_discards_never_come_back(game, seed):
    rng = Random(seed)

    def greedy(deal):
        hand = deal.hands[deal.to_act]
        return Draw(hand[rng.randint(0, 1) :]) if deal.legal.drawing else passive(deal)

    end = play_out(Deal.new(game, [200] * game.max_players, seed), greedy)
    assert of_kind(end, Reshuffled)
    thrown = [set() for _ in end.stacks]
    for draw in of_kind(end, Drew):
        thrown[draw.seat] |= set(draw.discards)
        assert len(draw.new) == len(draw.discards)
        assert thrown[draw.seat].isdisjoint(draw.new)
    assert len(Hand(sum(end.hands, ()))) == game.hand_size * game.max_players
