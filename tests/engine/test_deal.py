import random

import pytest

from badugi_lessons import (
    BADACEY,
    BADEUCEY,
    BADUGI,
    RAZZ,
    RAZZDUGI,
    SINGLE_DRAW,
    BadugiError,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    Hand,
    RaiseTo,
)
from badugi_lessons.game.engine.dealing import CardState
from badugi_lessons.game.engine.events import Drew, Mucked, Posted, Shared, Showed, Won
from badugi_lessons.game.engine.pots import Pot, award_pots
from tests.playing import of_kind, passive, play_out

BEST, SAME, WORSE = "As 2h 3d 4c", "Ah 2d 3c 4s", "Ks Qh Jd Tc"


def shoving(deal):
    return RaiseTo(deal.legal.max_raise_to) if deal.legal.max_raise_to else passive(deal)


def test_a_fixed_deal_gives_the_named_cards_in_order():
    deal = Deal.new(hands=[BEST, WORSE], deck="9c 8c 7c").after(Call(), Check())
    assert deal.after(Draw("As 2h"), Draw("Ks")).hands == (Hand("3d 4c 9c 8c"), Hand("Qh Jd Tc 7c"))
    with pytest.raises(BadugiError, match="cannot discard Ks: you hold As 2h 3d 4c"):
        deal.after(Draw("Ks"))


def test_dealing_leaves_the_global_random_stream_alone():
    before = random.getstate()
    assert Deal.new().hands != Deal.new().hands
    assert random.getstate() == before


def test_all_in_players_still_draw():
    deal = play_out(Deal.new(stacks=[3, 3], seed=1))
    assert [draw.seat for draw in of_kind(deal, Drew)] == [0, 1] * 3


def test_single_draw_has_one_draw_and_the_big_bet_after_it():
    deal = Deal.new(SINGLE_DRAW, seed=1).after(Call(), Check(), Draw(), Draw())
    assert deal.after(RaiseTo(8), Call()).is_over


def test_a_short_stack_wins_only_the_main_pot():
    deal = play_out(Deal.new(stacks=[10, 30, 50], hands=[BEST, "5s 6h 7d 8c", WORSE]), shoving)
    assert [(w.seat, w.amount, w.pot) for w in of_kind(deal, Won)] == [(0, 30, 0), (1, 40, 1)]
    assert deal.payoffs == (20, 10, -30)


def test_each_pot_is_split_by_itself_with_odd_chips_from_seat_0():
    shown = dict(enumerate(map(Hand, [WORSE, BEST, SAME, "Ad 2c 3s 4h"])))
    prizes = award_pots([Pot(11, (0, 1, 2, 3)), Pot(5, (0, 2, 3))], shown, BADUGI.rankings)
    assert [(p.seat, p.amount) for p in prizes] == [(1, 4), (2, 4), (3, 3), (2, 3), (3, 2)]


def test_the_last_bettor_shows_first_or_else_the_first_seat():
    last_round = play_out(Deal.new(stacks=[200] * 3, seed=1)).steps()[-4]
    checked = last_round.after(Check(), Check(), Check())
    raised = last_round.after(RaiseTo(8), RaiseTo(16), Call(), Call())
    assert [show.seat for show in of_kind(checked, Showed)] == [0, 1, 2]
    assert [show.seat for show in of_kind(raised, Showed)] == [1, 2, 0]


def test_the_last_player_wins_without_showing():
    deal = Deal.new(seed=1).after(Fold())
    assert str(deal.view(1).hands[0]) == "?? ?? ?? ??"


@pytest.mark.parametrize(
    ("game", "hands", "payoffs"),
    [
        (BADACEY, ["As 2h 3d 4c 5s", "Ks Qh Jd Tc 9s"], (4, -4)),  # A scoop.
        (BADACEY, ["As 2s 3s 4s 5s", "Ks Qh Jd Tc 9s"], (0, 0)),  # A half each.
        (BADACEY, ["As 2h 3d 4c 5s", "Ah 2d 3h 4h 5h"], (2, -2)),  # Quartered.
        (BADEUCEY, ["As 2h 3d 4c 5h", "Ks Qh Jd Tc 8s"], (-4, 4)),  # The ace is high in both.
    ],
)
def test_split_pots(game, hands, payoffs):
    assert play_out(Deal.new(game, hands=hands)).payoffs == payoffs


@pytest.mark.parametrize("game", [BADACEY, BADEUCEY, RAZZDUGI], ids=repr)
def test_the_odd_chip_between_halves_goes_to_the_five_card_half(game):
    shown = {0: Hand("2s 3s 4s 5s 7h"), 1: Hand("Ks Qh Jd Tc 8s")}
    prizes = award_pots([Pot(9, (0, 1))], shown, game.rankings)
    assert [(prize.seat, prize.amount) for prize in prizes] == [(0, 5), (1, 4)]


def test_the_highest_up_card_brings_it_in_and_has_no_option():
    deal = Deal.new(RAZZ, [50] * 3, hands=["2c 3c Kh", "2d 3d Ks", "2h 3h As"], deck="4c 5c 6c")
    assert of_kind(deal, Posted)[-1] == Posted(1, 2, "bring-in")
    assert (deal.to_act, str(deal.legal)) == (2, "fold, call 2 or complete to 4")
    fourth = deal.after(Call(), Call())
    assert (fourth.street, fourth.to_act) == (1, 2)


def test_a_paired_board_is_not_the_lowest_and_ties_go_from_seat_0():
    deal = Deal.new(RAZZ, [50] * 3, hands=["5c 6c 2h", "5d 6d Qs", "5h 6h Qh"], deck="2s Js Jh")
    assert deal.after(Call(), Call()).to_act == 1


def test_eight_at_stud_share_the_seventh_card():
    deal = play_out(Deal.new(RAZZDUGI, [50] * 8, seed=1))
    [shared] = of_kind(deal, Shared)
    assert all(shared.cards[0] in show.hand for show in of_kind(deal, Showed))
    assert not of_kind(play_out(Deal.new(RAZZDUGI, [50] * 7, seed=1)), Shared)


def test_a_recorded_deal_leaves_unknown_cards_unknown():
    start = Deal.recorded(BADUGI, [50, 50], [None, None], shown={1: Hand(WORSE)})
    deal = play_out(start.after(Call(), Check(), Draw("?? ??")))
    assert (of_kind(deal, Mucked), deal.payoffs) == ([Mucked(0)], (-4, 4))
    assert str(deal.hands[0]) == "?? ?? ?? ??"


def test_a_recorded_deal_refuses_a_card_that_is_elsewhere():
    start = Deal.recorded(BADUGI, [50, 50], [BEST, None], shown={1: Hand("As 9h 8d 7c")})
    with pytest.raises(BadugiError, match=r"ace of spades .* twice"):
        play_out(start)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Deal.new(stacks=[200]), "at least 2 players, not 1"),
        (lambda: Deal.new(BADACEY, [200] * 7), "at most 6 players, not 7: with 5 cards each"),
        (lambda: Deal.new(stacks=[200, 0]), "A stack must be a whole number of 1 or more"),
        (lambda: Deal.new(stacks=[200, 1.5]), "not 1.5"),
        (lambda: Deal.new(stacks=3), "one stack for each player"),
        (lambda: Deal.new("badugi"), "is not a game"),
        (lambda: Deal.new(hands=[BEST, BEST]), "twice"),
        (lambda: Deal.new(hands=[BEST, None], deck="As"), "twice"),
        (lambda: Deal.new(hands=[BEST]), "list of 2 hands"),
        (lambda: Deal.new(hands=[BEST, "Kd"]), "starts with 4 cards each"),
        (lambda: Deal.new().view(2), "from 0 to 1"),
        (lambda: BADUGI.but(limit="pot"), "not a limit"),
        (lambda: BADUGI.but(blinds=3), "no setting 'blinds'"),
        (lambda: BADACEY.but(max_players=8), "most players"),
        (lambda: RaiseTo(8.5), "whole number"),
    ],
)
def test_an_impossible_deal_is_refused_with_the_cause(make, message):
    with pytest.raises(BadugiError, match=message):
        make()


def test_a_discard_that_is_passed_over_is_not_left_on_top_for_the_next_player():
    start = CardState.shuffled("", [Hand(BEST), Hand(WORSE)], 4, Hand("9c"))
    start = start.deal([0, 1], 4, 0)[0]._replace(discards=(Hand("9c"), Hand()))
    tops = [start._replace(seed=str(n)).draw(0, Hand("As"))[0].stub[0] for n in range(200)]
    assert 0 < tops.count(Hand("9c")[0]) < 20
