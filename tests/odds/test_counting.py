from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import comb
from random import Random

import pytest

from badugi_lessons import BadugiError, Hand, evaluate, odds
from badugi_lessons.game.cards import DECK
from badugi_lessons.study.odds.lookup_tables import RANKS_AT
from badugi_lessons.study.odds.opening_chart import borderline_hand, read_draw
from tests.odds import plain

DRAW = "As 2h 3d Kd"


def test_how_often_each_hand_is_dealt():
    dealt = odds.dealt()
    assert (dealt.total, len(dealt.ways)) == (270_725, 1092)
    sizes = [sum(dealt.by_top_card(size).values()) for size in (4, 3, 2, 1)]
    assert sizes == [17_160, 154_440, 96_252, 2873]
    badugis = [24, 96, 240, 480, 840, 1344, 2016, 2880, 3960, 5280]
    three_card = [900, 2556, 4824, 7560, 10620, 13860, 17136, 20304, 23220, 25740, 27720]
    assert list(dealt.by_top_card(4).values()) == badugis
    assert list(dealt.by_top_card(3).values()) == three_card
    assert odds.dealt("four badugi", dead="As").total == 18


@pytest.mark.parametrize("thrown", range(5))
def test_the_results_of_one_draw_match_dealing_every_case(thrown):
    cards = Random(thrown).sample(DECK, 52)
    hand, dead, stub = cards[:4], cards[4:30], cards[30:]
    expected = Counter(evaluate([*hand[thrown:], *new]).place for new in combinations(stub, thrown))
    assert odds.after_draw(hand, hand[:thrown], dead=dead).ways == expected


def test_outs_are_the_unseen_cards_that_reach_the_goal():
    assert odds.outs(DRAW).cards == Hand("4c 5c 6c 7c 8c 9c Tc Jc Qc Kc")
    seen = odds.outs(DRAW, dead="7c 2c 9h")
    assert (len(seen), seen.chance) == (9, Fraction(9, 45))
    assert odds.outs("Kc 3d 2h As", "Kc", goal="Qc 3d 2h As").chance == Fraction(9, 48)
    assert len(odds.outs("As 2h 9d Kd", goal="three-card five or better")) == 10 + 3
    assert len(odds.outs("Kc 3d 2h As")) == len(odds.outs("As 2s 3d Kd", "Kd")) == 0


def test_in_a_draw_of_two_the_outs_are_the_cards_that_come_a_step_nearer():
    assert odds.outs("As 2h Ks Kh", goal="four badugi").cards == Hand("3c 3d 4c 4d")
    assert odds.outs("As 2h Ks Kh", goal="three-card three").cards == Hand("3c 3d")


def test_a_one_card_draw_comes_in_about_half_the_time():
    expected = [0, Fraction(5, 24), Fraction(425, 1128), Fraction(2215, 4324)]
    for hand in (DRAW, "9c Td Jh Js"):
        assert [odds.to_badugi(hand, draws) for draws in range(4)] == expected
    assert odds.to_badugi("As 2h 3d", 1) == Fraction(10, 49)
    assert [odds.to_badugi("Kc 3d 2h As", draws) for draws in (0, 3)] == [1, 1]
    assert odds.to_badugi("Kc 3d 2h As", 1, discard="Kc") == Fraction(9, 48)


def test_two_draws_of_two_from_the_whole_deck_match_the_best_play_after_every_first_draw():
    stub = plain.numbers(plain.all_but("As 2h Ks Kh"))

    def second_draw(kept, first):
        left = [card for card in stub if card not in first and plain.clean((*kept, card))]
        hits = sum(plain.clean((*kept, *new)) for new in combinations(left, 4 - len(kept)))
        return Fraction(hits, comb(46, 4 - len(kept)))

    total = 0
    for first in combinations(stub, 2):
        keeps = filter(plain.clean, plain.parts((*plain.numbers("As 2h"), *first)))
        total += max(second_draw(kept, first) for kept in keeps if len(kept) > 1)
    assert odds.to_badugi("As 2h Ks Kh", 2, discard="Ks Kh") == total / comb(48, 2)


def test_the_order_of_the_cards_makes_no_difference():
    hand = Hand("As 2h Ks Kh")
    assert len({odds.to_badugi(order, dead="Kc 5d") for order in permutations(hand)}) == 1


GOALS = ["any badugi", "badugi 6-5-4-3", "badugi 7-5-3-A", "three-card 4-3-2", "two-card 3-A"]


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(
    ("kept", "draws"), [(3, 3), (2, 2), (2, 3), (1, 2), (1, 3), (0, 2), (0, 3)]
)
def test_several_draws_match_following_every_card_of_a_short_deck(goal, kept, draws):
    ranks = RANKS_AT[max(odds.Range(goal).places)]
    if len(ranks) < 4 and kept < 2 and draws == 3:
        with pytest.raises(BadugiError, match="too many cases"):
            odds.chance("As 2h 3d 3s", goal, discard=Hand("As 2h 3d 3s")[kept:])
        return
    hand = Hand("4s 2h 3s 3h" if len(ranks) == 3 and kept == 2 else "As 2h 3d 3s")
    stub = Random(kept).sample(Hand(DECK[:28]).without(hand), 12)
    found = odds.chance(hand, goal, draws, discard=hand[kept:], dead=plain.all_but((*hand, *stub)))
    case = (plain.numbers(hand[:kept]), plain.numbers(stub), draws, (4 - len(ranks), ranks))
    least, most = plain.chance(*case, min), plain.chance(*case, max)
    assert least <= found <= most
    assert most - least < 0.01 and most > 0


@pytest.mark.parametrize("draws", [2, 3])
@pytest.mark.parametrize(
    ("kept", "core", "goal"),
    [
        ("As 2h 7d", "As 2h", "badugi 6-5-4-3"),
        ("As 2h 3d 7c", "As 2h 3d", "badugi 6-5-4-3"),
        ("As 7d", "As", "badugi 6-5-4-3"),
        ("As 2h 7d", "As 2h", "three-card 4-3-2"),
    ],
)
def test_a_card_that_cannot_be_part_of_the_goal_is_let_go_at_the_next_draw(kept, core, goal, draws):
    hand, ranks = Hand((*Hand(kept), *Hand("7s 7h"))[:4]), RANKS_AT[max(odds.Range(goal).places)]
    stub = Random(0).sample(Hand(DECK[:28]).without(hand), 13)
    dead = plain.all_but((*hand, *stub))
    found = odds.chance(hand, goal, draws, discard=hand.without(kept), dead=dead)
    case = (plain.numbers(kept), plain.numbers(stub), draws, (4 - len(ranks), ranks))
    least, most = (plain.chance(*case, how, plain.numbers(core)) for how in (min, max))
    assert least > 0 and least <= found <= max(most, plain.chance(*case))


@pytest.mark.parametrize("hand", ["As 2h Ks Kh", "As 2s 3s 4s"])
def test_counting_three_draws_agrees_with_simulating_them(hand):
    # Against the worst badugi there is, to win is to make any badugi. The simulated player swaps
    # to lower cards even when that costs an out, and so does a little worse.
    worst = "Kc Qd Js Th"
    dealt = odds.equity([hand, worst], 3, 300_000).shares[0]
    assert 0 < odds.to_badugi(hand, 3, discard=evaluate(hand).dead, dead=worst) - dealt < 0.012


def test_discards_are_ranked_for_the_goal_and_may_break_a_badugi():
    def ranked(*given, **more):
        return [(str(o), o.chance) for o in odds.discards(*given, **more).options]

    assert ranked("Kc 3d 2h As", 1)[:2] == [("stand pat", 1), ("throw K♣", Fraction(9, 48))]
    aiming_low = ranked("Kc 3d 2h As", 1, goal="eight badugi or better")
    assert (aiming_low[0], aiming_low[-1]) == (("throw K♣", Fraction(5, 48)), ("stand pat", 0))
    assert [name for name, _ in ranked("As 2s 3h 9d")] == [
        *("throw 2♠", "throw 2♠ 9♦", "throw 2♠ 3♥ 9♦")
    ]
    assert odds.discards("Kc Qd Jh 9s", 2, goal="eight badugi").best.keep == Hand()
    assert odds.discards("As 2h 3d 3c", dead="4c 5c").best.discard == Hand("3d")


@pytest.mark.parametrize("goal", ["any badugi", "eight badugi", "8-4 badugi", "three-card six"])
def test_no_discard_that_is_left_out_beats_the_best_one(goal):
    rng = Random(goal)
    for _ in range(6):
        hand = rng.sample(DECK, 4)
        every = [odds.outs(hand, thrown, goal=goal).chance for thrown in plain.parts(hand)]
        assert odds.discards(hand, 1, goal=goal).best.chance == max(every), hand


@pytest.mark.parametrize(("hands", "drew"), [("three-card four or better", 1), ("two-card 2-A", 2)])
def test_reading_a_made_draw_matches_drawing_to_each_hand_of_the_range(hands, drew):
    low, wanted = Hand("As 2h 3d 4c 4s 2s Ah 3c"), odds.Range(hands)
    for hand in [hand for hand in combinations(low, 4) if hand in wanted]:
        made = {at: n for at, n in odds.after_draw(hand).ways.items() if len(RANKS_AT[at]) == 4}
        read = read_draw(odds.Range(evaluate(hand)), drew, then_pat=True)
        assert read.ways.keys() == made.keys()
        assert len(set(read.ways.values())) == len(set(made.values())) == 1
    assert read_draw(wanted, drew).total == wanted.count


def test_later_seats_open_everything_that_earlier_seats_do():
    early, middle, cutoff, button = (hands.places for hands in odds.SEATS.values())
    assert early < middle < cutoff < button
    rng = Random(1)
    assert {borderline_hand(rng) in odds.SEATS["Cutoff"] for _ in range(20)} == {True, False}


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: odds.outs(DRAW, "Kc"), "Kc cannot be discarded"),
        (lambda: odds.outs(DRAW, dead="As"), "ace of spades .* twice"),
        (lambda: odds.outs("As 2h 3d ??"), "unknown card"),
        (lambda: odds.to_badugi("As 2h 3d 4d 5d"), "1 to 4 cards"),
        (lambda: odds.to_badugi(DRAW, 4), "from 0 to 3"),
        (lambda: odds.to_badugi(DRAW, 1.5), "from 0 to 3"),
        (lambda: odds.to_badugi(DRAW, discard="As"), "clash"),
        (lambda: odds.to_badugi(DRAW, dead=plain.all_but(f"{DRAW} 4c 5c")), "not be enough"),
        (lambda: odds.chance(DRAW, "nine or worse"), "or better"),
        (lambda: odds.discards("As 2h 3d"), "needs 4 cards"),
        (lambda: odds.discards(DRAW, 0), "from 1 to 3"),
        (lambda: odds.pot_odds(40, 0), "The call"),
        (lambda: odds.chance_by_draws(DRAW), "list of hands"),
        (lambda: odds.break_even(DRAW), "Only a badugi"),
        (lambda: odds.break_even("4c 3d 2h As"), "never break"),
    ],
)
def test_an_impossible_question_is_refused_with_the_cause(ask, cause):
    with pytest.raises(BadugiError, match=cause):
        ask()
