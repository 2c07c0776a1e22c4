"""Holds what lessons 6 to 8 say, and the keys of their questions, to the package."""

import re
from fractions import Fraction
from functools import cache

import nbformat
import pytest

from badugi_lessons import BADUGI, Call, Check, Deal, Hand, course, evaluate, odds
from badugi_lessons.odds import SEATS, Player, percent
from badugi_lessons.odds.opening import reading
from badugi_lessons.widgets.odds.late_decisions import situations
from tests.notebooks.questions import ask, cards_in

DRAW, JACK, SMOOTH_JACK, KING = "As 2h 3d Kd", "Js 9c 6d 4h", "Jc 3d 2h As", "Kc 3d 2h As"
EIGHT, SEVENS = "eight badugi or better", "three-card seven or better"
POLAR = {"five badugi or better": 1, "any three-card": 1}
break_even = cache(odds.break_even)


def whole(share):
    return percent(share, 0)


def one_in(share):
    return round(1 / share)


def share(*players, draws=3):
    return odds.equity(players, draws).shares[0]


def check_prose(number, claims):
    """The lesson makes each claim, and gives no percentage outside them."""
    path = next(course.NOTEBOOKS.glob(f"{number:02}_*.ipynb"))
    cells = nbformat.read(path, as_version=4).cells
    prose = rest = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    for claim in claims:
        assert claim in prose
        rest = rest.replace(claim, "")
    assert re.findall(".{0,30}%", rest) == []


def best_option(where, score):
    """The option whose hand scores most, which has to be the only one that does."""
    scores = {option.text: score(cards_in(option.text)[0]) for option in ask(where).options}
    [best] = [text for text in scores if scores[text] == max(scores.values())]
    return best


def check_keys(keys, explained):
    assert {where: ask(where).key.text for where in keys} == {w: str(k) for w, k in keys.items()}
    for where, phrases in explained.items():
        assert all(phrase in ask(where).explanation for phrase in phrases), (where, phrases)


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
        f"`pot=32` and press **Shift+Enter**: the price rises to {whole(odds.pot_odds(32, 8))}",
        f"{one} of the time in one draw, {two} in two and {three} in three",
    ]
    check_prose(6, claims)
    assert within[2] == 1 - Fraction(38 * 37 * 36, 48 * 47 * 46)
    assert dealt.chance("any three-card") > 0.5 and evaluate(DRAW).ranks == (3, 2, 1)
    assert price < odds.equity([DRAW, JACK], 1).exact[0] == Fraction(7, 44) < odds.pot_odds(32, 8)
    assert odds.discards("As 2h 9d Kd", goal=EIGHT).best.discard == Hand("9d Kd")


def test_the_keys_of_lesson_six():
    def outs(where, goal="any badugi", part=0):
        hand, *more = cards_in(ask(where).text)
        return len(odds.outs(hand, *more[:part], goal=goal, dead=" ".join(more[part:])))

    badugi, three = odds.dealt().chance("any badugi"), odds.to_badugi(DRAW)
    margins = [odds.equity([DRAW, JACK], 3, n, sample=True).margin for n in (1000, 100_000)]
    assert [round(100 * margins[0]), round(100 * margins[1], 1)] == [3, 0.3]
    jack = share(JACK, DRAW)
    keys = {
        "odds-exercises/guess-dealt": f"One hand in {one_in(badugi)}",
        "odds-exercises/count-outs": outs("odds-exercises/count-outs"),
        "odds-exercises/outs-to-eight": outs("odds-exercises/outs-to-eight", EIGHT),
        "odds-exercises/outs-seen": outs("odds-exercises/outs-seen"),
        "odds-exercises/three-draws": whole(three),
        "odds-exercises/who-is-ahead": "The jack badugi" if jack > 0.55 else None,
        "odds-exercises/price": f"One time in {1 / odds.pot_odds(48, 8)}",
        "odds/outs-any": outs("odds/outs-any", part=1),
        "odds/outs-seven": outs("odds/outs-seven", "seven badugi"),
        "odds/two-draws": whole(odds.to_badugi(DRAW, 2)),
        "odds/margin": "100,000",
        "odds/call-or-fold": whole(odds.pot_odds(32, 8)),
    }
    explained = {
        "odds-exercises/guess-dealt": [percent(badugi)],
        "odds-exercises/three-draws": [percent(three), percent(1 - three)],
        "odds-exercises/who-is-ahead": [whole(jack)],
        "odds-exercises/price": [percent(odds.pot_odds(48, 8))],
        "odds/outs-seven": [str(odds.outs("2c 4d 6h", goal="seven badugi").cards)],
        "odds/two-draws": [percent(odds.to_badugi(DRAW, 2)), percent(1 - odds.to_badugi(DRAW, 2))],
    }
    check_keys(keys, explained)


def test_lesson_seven_and_its_keys():
    [leads] = odds.lead_by_opponents(["9c 6h 4s Ks"]).lines.values()
    five, _, _, two, one = map(whole, leads)
    pat, drawn = reading(SEATS["Cutoff"], 0), reading(SEATS["Cutoff"], 1, then_pat=True)
    weak, two_low = whole(pat.chance("queen badugi or worse")), share("As 2h Ks Kh", "Jh Td 9c Qh")
    early, button = SEATS["Early"].share, SEATS["Button"].share
    claims = [
        f"smooth hand takes about {whole(share('7c 2h As Ks', '7d 6s 5h Kh'))}",
        f"two-card hand takes about {whole(two_low)}",
        f"about {five} of the time in the early seat, and about {two} on the button",
        f"early seat opens {percent(early)} of hands and the button {percent(button)}",
        f"It wins about {whole(share('Ks Qh 8d 6c', *[SEVENS] * 3))} of the pot",
        f"an even share would be {whole(1 / 4)}",
        f"a queen or a king {weak} of the time, and an eight or better only "
        f"{whole(pat.chance(EIGHT))}",
        f"drew a card first has an eight or better {whole(drawn.chance(EIGHT))}",
    ]
    check_prose(7, claims)
    assert (one_in(early), one_in(button)) == (8, 3)
    assert odds.to_badugi("7c 2h As Ks") == odds.to_badugi("7d 6s 5h Kh")
    assert odds.to_badugi("Jh Td 9c Qh") > odds.to_badugi("As 2h Ks Kh")
    assert share("Jh Td 9c Qh", "9s 4c 3d Ah") < 0.04  # "Hardly ever a good one."
    assert "7c 5d 4h" in SEATS["Early"] and "7c 6d Ah" not in SEATS["Early"]
    high = "queen badugi or worse"
    assert reading(SEATS["Early"], 0).count(high) < odds.Range(high).count / 5  # It "folds most".

    deal = Deal.new(BADUGI, [100, 100], seed=1).after(Call()).after(Check())
    opening = [seat for seat, hands in SEATS.items() if "9d 5c 2s Ks" in hands]
    outs = {len(odds.outs(hand)) for hand in cards_in(ask("starting-exercises/same-outs").text)}
    keys = {
        "starting-exercises/same-outs": "They have the same" if outs == {10} else None,
        "starting-exercises/two-or-three": "The two-card 2-A" if two_low > 0.55 else None,
        "starting-exercises/players-behind": five,
        "starting-exercises/who-knows-more": "The one on the button" if deal.to_act == 0 else None,
        "starting-exercises/open-or-fold": f"Only the {' '.join(opening).lower()}",
        "starting-exercises/dealt-or-drawn": "The one who drew"
        if drawn.chance(EIGHT) > pat.chance(EIGHT)
        else None,
        "starting/smoothest": best_option("starting/smoothest", lambda h: -evaluate(h).place),
        "starting/early-open": best_option("starting/early-open", SEATS["Early"].__contains__),
        "starting/button-share": f"One in {one_in(button)}",
        "starting/pat-start": weak,
        "starting/drew-one": whole(drawn.chance(EIGHT)),
    }
    explained = {
        "starting-exercises/two-or-three": [whole(two_low)],
        "starting-exercises/players-behind": [five, one],
        "starting/button-share": [percent(button)],
        "starting/pat-start": [f"{pat.total:,}", f"{pat.count('queen badugi or worse'):,}"],
    }
    check_keys(keys, explained)


def test_lesson_eight():
    breaking, king = Player(SMOOTH_JACK, discard="Jc"), break_even(KING, 3)
    claims = [
        f"and wins about {whole(share(breaking, 'nine badugi or better', draws=1))} of the pot",
        f"The lines cross at {whole(break_even(SMOOTH_JACK, 1).point)}",
        f"With three draws the point falls to {whole(break_even(SMOOTH_JACK, 3).point)}",
        f"with one draw its point is {whole(break_even('Jc Td 9h 8s', 1).point)}",
        f"K-3-2-A is beaten by {whole(king.choices[0].beaten)}",
        f"its break-even point is only {whole(king.point)}",
        f"standing pat on the jack wins about {whole(share(SMOOTH_JACK, SEVENS, draws=1))}",
        f"and breaking about {whole(share(breaking, SEVENS, draws=1))}",
        "It is under 0.1% of the pot",
    ]
    check_prose(8, claims)
    assert (odds.pot_odds(40, 8), odds.pot_odds(48, 8)) == (Fraction(1, 6), Fraction(1, 7))
    solved = {name: odds.last_round(*ranges, 40, 8) for name, (_, *ranges) in situations().items()}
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

    throws = {"Stand pat": "", "Throw the jack": "Jc", "Throw the jack and the three": "Jc 3d"}
    wins = {
        name: share(Player(SMOOTH_JACK, discard=cards), "nine badugi or better", draws=1)
        for name, cards in throws.items()
    }
    jack, early, king = break_even(SMOOTH_JACK, 1), break_even(SMOOTH_JACK, 3), break_even(KING, 3)
    solved = {pot: odds.last_round(POLAR, "ten badugi", pot) for pot in (3, 4)}
    calls = {pot: one.strategy("bet")["call"] for pot, one in solved.items()}
    keys = {
        "breaking-exercises/surely-beaten": max(wins, key=wins.get),
        "breaking-exercises/how-sure": f"About {whole(jack.point)}",
        "breaking-exercises/which-to-break": best_option(
            "breaking-exercises/which-to-break", gain_by_breaking
        ),
        "breaking-exercises/bluff-price": f"One time in {1 / odds.pot_odds(40, 8)}",
        "breaking-exercises/catch": "Call, and gain on average"
        if odds.pot_odds(48, 8) < 1 / 4
        else None,
        "breaking-exercises/bigger-pot": "More often" if calls[4] > calls[3] + 0.02 else None,
        "breaking/best-break": best_option("breaking/best-break", against_an_eight),
        "breaking/more-draws": "More draws are left" if early.point < jack.point else None,
        "breaking/bluff-share": f"One in {one_in(solved[4].bluffs())}",
        "breaking/call-share": whole(calls[3]),
    }
    anyone = king.choices[0]
    explained = {
        "breaking-exercises/how-sure": [
            f"only about {whole(jack.behind.breaking)}",
            f"loses about {whole(jack.ahead.keeping - jack.ahead.breaking)}",
        ],
        "breaking-exercises/which-to-break": [whole(anyone.keeping), whole(anyone.breaking)],
        "breaking/more-draws": [whole(jack.point), whole(early.point)],
    }
    check_keys(keys, explained)
    assert evaluate(cards_in(ask("breaking/what-is-snow").key.text)[0]).size == 3
