"""Holds what lessons 6 to 8 say, and the keys of their questions, to the package."""

from fractions import Fraction
from functools import cache

import pytest

from badugi_lessons import BADUGI, Call, Deal, Draw, Fold, Hand, RaiseTo, evaluate, solver
from badugi_lessons.course.widgets.odds.late_decisions import example_endgames
from badugi_lessons.study import odds
from badugi_lessons.study.coach import Spot
from badugi_lessons.study.odds import SEATS, Player, percent
from badugi_lessons.study.odds.opening_chart import read_draw
from tests.notebooks.questions import (
    ask,
    best_option,
    cards_in,
    check_keys,
    check_prose,
    one_in,
    whole,
)

DRAW, JACK, SMOOTH_JACK = "As 2h 3d Kd", "Js 9c 6d 4h", "Jc 3d 2h As"
EIGHT, SEVENS = "eight badugi or better", "three-card seven or better"
KING = "Kc 3d 2h As"
POLAR = {"five badugi or better": 1, "any three-card": 1}
break_even = cache(odds.break_even)


def share(*players, draws=3):
    return odds.equity(players, draws).shares[0]


def test_lesson_six():
    dealt, within = odds.dealt(), [odds.to_badugi(DRAW, draws) for draws in (1, 2, 3)]
    badugi, (one, two, three) = dealt.chance("any badugi"), map(percent, within)
    weak = dealt.chance("queen badugi or worse") / badugi
    against_jack = [whole(share(DRAW, JACK, draws=draws)) for draws in (3, 2, 1)]
    outs, price = odds.outs(DRAW), odds.pot_odds(48, 8)
    claims = [
        f"There are {dealt.total:,} different hands",
        f"Only {percent(badugi)} of hands are badugis, about one in {one_in(badugi)}",
        f"so {whole(weak)} of dealt badugis have a queen or a king",
        f"{len(outs)} in {len(outs.drawing.unseen)}, or {one}",
        f"Adding {one} three times",
        f"gets there only {percent(odds.to_badugi('As 2h Qs Kh', 1))}",
        f"With three it reaches {percent(odds.to_badugi('As 2h Qs Kh', 3))}",
        "is {} with three draws, {} with two and {} with one".format(*against_jack),
        f"win {price * 56} times in 56",
        f"With a pot of 32 the price would rise to {whole(odds.pot_odds(32, 8))}",
        f"{one} of the time in one draw, {two} in two and {three} in three",
    ]
    check_prose(6, claims)
    assert within[2] == 1 - Fraction(38 * 37 * 36, 48 * 47 * 46)
    assert dealt.chance("any three-card") > 0.5 and evaluate(DRAW).ranks == (3, 2, 1)
    assert price < odds.equity([DRAW, JACK], 1).exact[0] == Fraction(7, 44) < odds.pot_odds(32, 8)
    assert odds.discards("As 2h 9d Kd", goal=EIGHT).best.discard == Hand("9d Kd")
    assert whole(odds.chance("As 2h 9d Kd", EIGHT, 3, discard="Kd")) == "12%"


def test_the_keys_of_lesson_six():
    def outs(where, goal="any badugi", part=0):
        hand, *more = cards_in(ask(where).text)
        return len(odds.outs(hand, *more[:part], goal=goal, dead=" ".join(more[part:])))

    margins = [odds.equity([DRAW, JACK], 3, n, sample=True).margin for n in (1000, 100_000)]
    assert [round(100 * margins[0]), round(100 * margins[1], 1)] == [3, 0.3]
    ahead = odds.equity(cards_in(ask("odds-exercises/who-is-ahead").text), 1).exact[0]
    five_outs = odds.chance(DRAW, EIGHT, 2)
    assert five_outs == 1 - Fraction(43, 48) * Fraction(42, 47)
    keys = {
        "odds-exercises/guess-dealt": round(80 * odds.dealt().chance("jack badugi or better")),
        "odds-exercises/count-outs": len(odds.outs("2c 4d 7h Ks", "Ks")),
        "odds-exercises/outs-to-eight": outs("odds-exercises/outs-to-eight", EIGHT),
        "odds-exercises/outs-seen": outs("odds-exercises/outs-seen"),
        "odds-exercises/three-draws": "1 − 43/48 × 42/47",
        "odds-exercises/who-is-ahead": f"{ahead * 44} in 44",
        "odds-exercises/price": f"One time in {1 / odds.pot_odds(72, 8)}",
        "odds/outs-any": outs("odds/outs-any", part=1),
        "odds/outs-seven": outs("odds/outs-seven", "seven badugi"),
        "odds/two-draws": whole(odds.to_badugi(DRAW, 2)),
        "odds/margin": "100,000",
        "odds/call-or-fold": whole(odds.pot_odds(32, 8)),
    }
    explained = {
        "odds-exercises/three-draws": [whole(five_outs)],
        "odds/outs-seven": [str(odds.outs("2c 4d 6h", goal="seven badugi").cards)],
        "odds/two-draws": [percent(odds.to_badugi(DRAW, 2)), percent(1 - odds.to_badugi(DRAW, 2))],
    }
    check_keys(keys, explained)


def test_lesson_seven_and_its_keys():
    [leads] = odds.lead_by_opponents(["9c 6h 4s Ks"]).lines.values()
    five, _, _, two, _ = map(whole, leads)
    chart = odds.OPENING_RANGES
    pat, drawn = read_draw(chart["Early"], 0), read_draw(chart["Early"], 1, then_pat=True)
    weak, two_low = whole(pat.chance("queen badugi or worse")), share("As 2h Ks Kh", "Jh Td 9c Qh")
    early, button = SEATS["Early"].share, SEATS["Button"].share
    claims = [
        f"smooth hand takes about {whole(share('7c 2h As Ks', '7d 6s 5h Kh'))}",
        f"two-card hand takes about {whole(two_low)}",
        f"about {five} of the time in the early seat, and about {two} on the button",
        f"The early seat opens {whole(chart['Early'].share)} of hands",
        f"and the button {whole(chart['Button'].share)}",
        f"opens {percent(early)} of hands in the early seat",
        f"On the button it opens {percent(button)}",
        f"It wins about {whole(share('Ks Qh 8d 6c', *[SEVENS] * 3))} of the pot",
        f"an even share would be {whole(1 / 4)}",
        f"a queen or a king {weak} of the time, and an eight or better only "
        f"{whole(pat.chance(EIGHT))}",
        f"drew a card first has an eight or better {whole(drawn.chance(EIGHT))}",
    ]
    check_prose(7, claims)
    assert (one_in(button), one_in(chart["Early"].share)) == (3, 5)
    assert "Js 4h Ad Kd" in chart["Cutoff"] and "Js 5h Ad Kd" not in chart["Cutoff"]
    assert read_draw(chart["Button"], 1, then_pat=True).chance(EIGHT) < drawn.chance(EIGHT)
    assert odds.to_badugi("7c 2h As Ks") == odds.to_badugi("7d 6s 5h Kh")
    assert odds.to_badugi("Jh Td 9c Qh") > odds.to_badugi("As 2h Ks Kh")
    assert share("Jh Td 9c Qh", "9s 4c 3d Ah") < 0.04  # "Hardly ever a good one."
    assert "7c 5d 4h" in SEATS["Early"] and "7c 6d Ah" not in SEATS["Early"]
    high = "queen badugi or worse"
    assert read_draw(SEATS["Early"], 0).count(high) < odds.Range(high).count / 5  # It "folds most".

    # The early seat folds, the middle seat raises, and the cutoff and the big blind call.
    deal = Deal.new(BADUGI, [100] * 6, seed=1).after(
        Fold(), RaiseTo(8), Call(), Fold(), Fold(), Call()
    )
    last_to_draw = ["small blind", "big blind", "early", "middle", "cutoff"][
        deal.after(Draw(), Draw()).to_act
    ]
    opening = [seat for seat, hands in list(chart.items())[:4] if "5c 2s Kc Qs" in hands]
    assert all(KING in hands for hands in odds.OPENING_RANGES.values())
    rough, smooth = cards_in(ask("starting-exercises/same-outs").text)
    assert [len(odds.outs(hand, goal="seven badugi or better")) for hand in (rough, smooth)] == [
        4,
        0,
    ]
    throws = solver.values(Spot.read("As 3h Kd Ks; raise, call").view)
    cutoff = [read_draw(chart["Cutoff"], 0), read_draw(chart["Cutoff"], 1, then_pat=True)]
    beaten = [one.chance("jack badugi or worse") for one in (*cutoff, drawn)]
    keys = {
        "starting-exercises/same-outs": "The one with 7-6-5",
        "starting-exercises/two-or-three": "[Kd Ks]"
        if max(throws, key=throws.get) == Draw("Kd Ks")
        else None,
        "starting-exercises/players-behind": whole(0.9**5),
        "starting-exercises/who-knows-more": f"The {last_to_draw}",
        "starting-exercises/open-or-fold": f"Only the {' '.join(opening).lower()}",
        "starting-exercises/dealt-or-drawn": "The cutoff, pat from the start"
        if beaten[0] > max(beaten[1:]) + 0.1
        else None,
        "starting/smoothest": best_option("starting/smoothest", lambda h: -evaluate(h).place),
        "starting/early-open": best_option("starting/early-open", SEATS["Early"].__contains__),
        "starting/button-share": f"One in {one_in(button)}",
        "starting/pat-start": weak,
        "starting/drew-one": whole(drawn.chance(EIGHT)),
    }
    explained = {
        "starting/button-share": [percent(button)],
        "starting/pat-start": [f"{pat.total:,}", f"{pat.count('queen badugi or worse'):,}"],
    }
    check_keys(keys, explained)


def test_lesson_eight():
    breaking = Player(SMOOTH_JACK, discard="Jc")
    claims = [
        f"and wins about {whole(share(breaking, 'nine badugi or better', draws=1))} of the pot",
        f"The lines cross at {whole(break_even(SMOOTH_JACK, 1).point)}",
        f"With three draws the point falls to {whole(break_even(SMOOTH_JACK, 3).point)}",
        f"with one draw its point is {whole(break_even('Jc Td 9h 8s', 1).point)}",
        f"Standing pat on our jack wins about {whole(share(SMOOTH_JACK, SEVENS, draws=1))}",
        f"and breaking about {whole(share(breaking, SEVENS, draws=1))}",
        "It is under 0.1% of the pot",
    ]
    check_prose(8, claims)
    assert (odds.pot_odds(40, 8), odds.pot_odds(48, 8)) == (Fraction(1, 6), Fraction(1, 7))
    solved = {
        name: odds.last_round(*ranges, 40, 8) for name, (_, *ranges) in example_endgames().items()
    }
    assert max(one.exploitability for one in solved.values()) < 0.001
    simplest, snow = solved["Sure winner or sure loser"], solved["A pat hand that may be a snow"]
    assert simplest.bluffs() == pytest.approx(1 / 7, abs=0.002)
    assert simplest.strategy("bet")["call"] == pytest.approx(5 / 6, abs=0.002)
    assert snow.strategy("bet", "ten badugi or better")["raise"] > 0.95
    assert snow.strategy("bet", "queen badugi or worse")["call"] > 0.9
    assert snow.strategy("bet", "any three-card")["call"] > 0.6


def test_the_keys_of_lesson_eight():
    def gain_by_breaking(hand):
        choice = break_even(hand, 3).choices[0]
        return choice.breaking > choice.keeping

    def against_an_eight(hand):
        return share(Player(hand, keep=3), "eight badugi", draws=1) > 0

    throws = {"Nothing": "", "The nine": "9c", "The nine and the eight": "9c 8d"}
    wins = {
        name: share(Player("9c 8d 3h 2s", discard=cards), "seven badugi", draws=1)
        for name, cards in throws.items()
    }
    jack, early = break_even(SMOOTH_JACK, 1), break_even(SMOOTH_JACK, 3)
    solved = {pot: odds.last_round(POLAR, "ten badugi", pot) for pot in (3, 4, 9)}
    calls = {pot: one.strategy("bet")["call"] for pot, one in solved.items()}
    keys = {
        "breaking-exercises/surely-beaten": max(wins, key=wins.get),
        "breaking-exercises/how-sure": "With three draws left, but not with one"
        if early.point < 3 / 4 < jack.point
        else None,
        "breaking-exercises/which-to-break": best_option(
            "breaking-exercises/which-to-break", gain_by_breaking
        ),
        "breaking-exercises/bluff-price": f"One time in {1 / odds.pot_odds(24, 8)}",
        "breaking-exercises/catch": f"It loses about {0.9 * 8 - 0.1 * 40:.0f} chips",
        "breaking-exercises/bigger-pot": f"{10 * calls[9]:.0f} times in 10",
        "breaking/best-break": best_option("breaking/best-break", against_an_eight),
        "breaking/more-draws": "More draws are left" if early.point < jack.point else None,
        "breaking/bluff-share": f"One in {one_in(solved[4].bluffs())}",
        "breaking/call-share": whole(calls[3]),
    }
    explained = {"breaking/more-draws": [whole(jack.point), whole(early.point)]}
    check_keys(keys, explained)
    assert evaluate(cards_in(ask("breaking/what-is-snow").key.text)[0]).size == 3
