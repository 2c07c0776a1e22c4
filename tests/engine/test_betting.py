import pytest

from badugi_lessons import BADUGI, BadugiError, Call, Check, Deal, Draw, Fold, Limit, RaiseTo
from badugi_lessons.game.engine.events import Returned
from tests.playing import of_kind, passive

POT, HALF_POT = BADUGI.but(limit=Limit.POT), BADUGI.but(limit=Limit.HALF_POT)
TWENTY = BADUGI.but(small_bet=20)


def new(stacks=(200, 200, 200), rules=BADUGI):
    return Deal.new(rules, stacks, seed=1)


def round_after(deal, draws):
    while deal.street < draws or deal.legal.drawing:
        deal = deal.after(passive(deal))
    return deal


def second_round(behind, rules=TWENTY):
    """After the first draw, with these chips left."""
    return round_after(new([chips + rules.big_blind for chips in behind], rules), 1)


def bounds(deal):
    return deal.legal.min_raise_to, deal.legal.max_raise_to


def test_heads_up_fixed_limit_has_10206_betting_sequences():
    def count(deal):
        if deal.is_over:
            return 1
        actions = [passive(deal)] + [Fold()] * bool(deal.legal.to_call)
        actions += [RaiseTo(least) for least in bounds(deal)[:1] if least]
        return sum(count(deal.after(action)) for action in actions)

    assert count(new([200, 200])) == 10_206


def test_big_blind_may_raise_when_everyone_only_calls():
    deal = new().after(Call(), Call())
    assert (deal.to_act, str(deal.legal)) == (1, "check or raise to 8")


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_draw():
    deal = new([200, 200])
    assert (deal.stacks, deal.to_act) == ((196, 198), 1)
    assert deal.after(Call(), Check()).to_act == round_after(deal, 1).to_act == 0


def test_bets_double_after_the_second_draw():
    assert [bounds(round_after(new(), n)) for n in (1, 2, 3)] == [(4, 4), (8, 8), (8, 8)]


def test_the_cap_is_a_setting():
    def most(rules, players):
        deal = new([200] * players, rules)
        while deal.legal.min_raise_to:
            deal = deal.after(RaiseTo(deal.legal.min_raise_to))
        return deal.actions[-1].amount

    lifted = BADUGI.but(cap_heads_up=False)
    assert [most(BADUGI, 2), most(BADUGI.but(cap=5), 3)] == [16, 20]
    assert [most(lifted, 3), most(lifted, 2)] == [16, 200]


@pytest.mark.parametrize(("rules", "first", "second"), [(POT, 14, 48), (HALF_POT, 9, 21)])
def test_the_greatest_raise_follows_the_pot(rules, first, second):
    deal = new([200] * 4, rules)
    assert bounds(deal) == (8, first)
    assert bounds(deal.after(RaiseTo(first))) == (2 * first - 4, second)


def test_the_greatest_raise_is_never_below_the_least():
    assert bounds(new([200] * 3, HALF_POT.but(small_blind=0, big_blind=1))) == (2, 2)


def test_an_all_in_under_half_a_bet_does_not_reopen_the_betting():
    deal = second_round([500, 29, 500]).after(RaiseTo(20), RaiseTo(29))
    assert bounds(deal) == (40, 40)
    assert str(deal.after(Call()).legal) == "fold or call 9"


def test_an_all_in_under_half_a_bet_may_be_completed_and_is_outside_the_cap():
    deal = second_round([5, 500, 500]).after(RaiseTo(5))
    assert str(deal.legal) == "fold, call 5 or complete to 20"
    assert bounds(deal.after(*map(RaiseTo, (20, 40, 60, 80)))) == (None, None)


def test_an_all_in_of_half_a_bet_or_more_is_a_full_bet():
    deal = second_round([500, 15, 500]).after(Check(), RaiseTo(15))
    assert bounds(deal) == bounds(deal.after(Call())) == (35, 35)
    assert bounds(deal.after(*map(RaiseTo, (35, 55, 75)))) == (None, None)


def test_short_all_ins_add_up():
    deal = second_round([500, 25, 31, 500]).after(*map(RaiseTo, (20, 25, 31)), Call())
    assert (deal.to_act, bounds(deal)) == (0, (51, 51))


def test_the_pokerstars_raise_goes_to_the_next_multiple():
    rules = BADUGI.but(small_bet=100, raise_to_multiple=True)
    deal = second_round([900, 900, 270, 900], rules).after(*map(RaiseTo, (100, 200, 270)))
    assert bounds(deal) == (300, 300)


@pytest.mark.parametrize(("all_in", "reopened"), [(19, None), (20, 30)])
def test_at_pot_limit_only_a_full_raise_reopens_the_betting(all_in, reopened):
    deal = second_round([500, all_in, 500], POT).after(RaiseTo(10), RaiseTo(all_in))
    assert deal.legal.min_raise_to == all_in + 10
    assert deal.after(Call()).legal.min_raise_to == reopened


def test_a_short_big_blind_does_not_lower_the_price():
    assert str(new([200, 1, 200]).legal) == "fold, call 4 or raise to 8"


def test_an_uncalled_bet_goes_back():
    deal = new().after(RaiseTo(8), Fold(), Fold())
    assert (of_kind(deal, Returned), deal.payoffs) == ([Returned(2, 4)], (-2, -4, 6))


@pytest.mark.parametrize(
    ("deal", "action", "message"),
    [
        (new(), Check(), "cannot check.*You may fold, call 4 or raise to 8"),
        (new(), RaiseTo(9), "9 is too large at fixed limit.*raise to 8"),
        (new(rules=POT), RaiseTo(5), "5 is too small.*anything from 8 to 14"),
        (new([200, 200, 6]), RaiseTo(8), "not have the chips.*raise to 6"),
        (new([200, 200, 4]), RaiseTo(8), "too few chips.*fold or call 4"),
        (new([4, 200]), RaiseTo(8), "Nobody else has the chips"),
        (new(), Draw(), "not a draw"),
        (new(), "call", "'call' is not an action"),
        (new(), Call, "is not an action"),
        (new().after(Call(), Call()), Call(), "nothing to call.*check or raise"),
        (new().after(*map(RaiseTo, (8, 12, 16))), RaiseTo(20), "capped at 4 bets"),
        (new().after(Call(), Call(), Check()), Fold(), "This is a draw.*stand pat"),
        (new().after(Fold(), Fold()), Check(), "The deal is over"),
    ],
)
def test_an_illegal_action_says_why_and_what_is_allowed_and_changes_nothing(deal, action, message):
    before = dict(vars(deal))
    with pytest.raises(BadugiError, match=message):
        deal.after(action)
    assert vars(deal) == before
