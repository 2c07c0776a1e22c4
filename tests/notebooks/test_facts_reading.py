"""Holds lesson 16, the notebook for hold'em players and the strategy card to the package."""

from fractions import Fraction
from itertools import combinations
from random import Random

from badugi_lessons import BADUGI, Hand, evaluate, widgets
from badugi_lessons.course.render import strategy_summary
from badugi_lessons.game.cards import DECK
from badugi_lessons.study import odds
from badugi_lessons.study.odds import percent
from tests.notebooks.questions import ask, best_option, check_keys, check_prose, one_in, whole
from tests.pages import click, words

DRAW = "As 2h 3d Kd"
RANKS = {"four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "jack": 11}


def hits_and_unseen(seen):
    """Count the cards that make a badugi of `DRAW`, and all the unseen ones, one by one."""
    unseen = Hand(DECK).without(Hand(f"{DRAW} {seen}"))
    kept = evaluate(DRAW).cards
    return sum(evaluate((*kept, card)).size == 4 for card in unseen), len(unseen)


def value_of_call(win, pot, call=8):
    return win * pot - (1 - win) * call


def test_lesson_sixteen():
    outs, unseen = hits_and_unseen("")
    fewer_outs, fewer_unseen = hits_and_unseen("Ks Qh Jd Tc")
    hits = 960 * outs // unseen
    misses = 960 - hits
    bluffs, rare_bluffs = misses // 4, misses // 20
    bets = hits + bluffs
    gain, loss = 40 * bluffs, 8 * hits
    careful = value_of_call(rare_bluffs / (hits + rare_bluffs), 40)
    claims = [
        f"The chance is {outs} out of {unseen}, or {percent(outs / unseen)}",
        f"{fewer_outs} out of {fewer_unseen}, or {percent(fewer_outs / fewer_unseen)}",
        f"Owl makes {hits} badugis",
        f"the other {misses}, and a quarter of those is {bluffs} bluffs",
        f"That leaves {bets} deals, and {hits} of them",
        f"from {percent(outs / unseen)} to {percent(hits / bets)}",
        f"gain {gain:,} chips and lose {loss:,}, which leaves {gain - loss:,}",
        f"That is {(gain - loss) / bets:.1f} chips for each call",
        f"That makes {rare_bluffs} bluffs",
        f"the very same call loses {-careful:.1f} chips",
    ]
    check_prose(16, claims)
    assert one_in(odds.pot_odds(40, 8)) == 6
    assert evaluate("Ks Qh Jd Tc").ranks == (13, 12, 11, 10)


def test_the_keys_of_lesson_sixteen():
    assert one_in(odds.to_badugi(DRAW, 1)) == 5
    check_keys(
        {
            "reading-exercises/guess-the-draw": "About one time in five",
            "reading-exercises/two-seen": "{}/{}".format(*hits_and_unseen("9c 5h")),
            "reading-exercises/rare-bluffer": f"200/{200 + 40}",
            "reading-exercises/price-a-call": f"+{value_of_call(Fraction(1, 4), 32)} chips",
            "reading/what-to-divide": f"1 in {one_in(5 / 45)}",
            "reading/half-bluffs": f"1 in {one_in(20 / (20 + 80 / 2))}",
            "reading/value": f"−{-value_of_call(Fraction(1, 10), 52)} chips",
        }
    )


def test_the_simulated_bets_settle_on_the_figure_that_is_worked_out():
    reader = click(widgets.BetReader(bluffs=25), "That is my guess")
    assert "Now work it out" not in words(reader)
    reader._rng.seed(1)
    for _ in range(20):
        click(reader, "1,000 times")
    badugis, bluffs = reader.counts[True, True], reader.counts[False, True]
    assert abs(badugis / (badugis + bluffs) - 200 / 390) < 0.02
    assert "200 of those 390 are badugis: 51.3%" in words(click(reader, "Now work it out"))


def test_the_notebook_for_holdem_players():
    dealt, opens = odds.dealt(), odds.OPENING_RANGES
    king = odds.equity(["Ks Qh 8d 6c", *["three-card seven or better"] * 3], draws=3).shares[0]
    claims = [
        f"{BADUGI.small_bet} chips in the first two rounds here, and {BADUGI.big_bet} in the last",
        f"only {percent(dealt.chance('any badugi'))} of hands",
        f"It wins about {whole(king)} of the pot",
        f"a badugi only {percent(odds.to_badugi(DRAW, 3))} of the time",
        f"which is {percent(odds.to_badugi(DRAW, 1))} on one draw",
        f"That is {whole(opens['Early'].share)} of hands",
        f"The button opens {whole(opens['Button'].share)}",
    ]
    check_prose("holdem", claims)
    assert dealt.chance("queen badugi or worse") > dealt.chance("any badugi") / 2
    assert one_in(odds.pot_odds(48, 8)) == 7

    good_outs = [card for card in odds.outs(DRAW).cards if card.rank <= 8]
    best, opened = "holdem-exercises/best-hand", "holdem-exercises/early-open"
    check_keys(
        {
            best: best_option(best, lambda hand: -evaluate(hand).place),
            "holdem-exercises/good-outs": len(good_outs),
            opened: best_option(opened, lambda hand: hand in opens["Early"]),
        }
    )
    unready = next(option for option in ask(opened).options if option.id == "two").text[1:-1]
    assert unready not in opens["Middle"] and unready in opens["Cutoff"]


def best_top_card(hand, size):
    """The top card of the lowest `size` cards of a hand that all count together, or 14."""
    tops = [
        max(card.rank for card in cards)
        for cards in combinations(hand, size)
        if len({card.rank for card in cards}) == len({card.suit for card in cards}) == size
    ]
    return min(tops, default=14)


def is_described(hand, phrase):
    """Read one phrase of the card as a player would."""
    is_badugi = evaluate(hand).size == 4
    top = next((rank for word, rank in RANKS.items() if word in phrase.split()), None)
    if "king or queen" in phrase:
        return is_badugi and best_top_card(hand, 3) <= top
    if "badugi" in phrase:
        return best_top_card(hand, 4) <= (top or 13)
    if "tri" in phrase:
        return best_top_card(hand, 3) <= top
    return phrase == "Every hand" or best_top_card(hand, 2) <= top


def test_each_rung_of_the_strategy_card_says_what_its_range_holds():
    rng = Random(1)
    hands = [Hand(rng.sample(DECK, 4)) for _ in range(1500)]
    for rung, words_on_card in zip(odds.LADDER, strategy_summary._RUNGS, strict=True):
        phrases = words_on_card.split(", ")
        wrong = [h for h in hands if (h in rung) != any(is_described(h, one) for one in phrases)]
        assert wrong == [], words_on_card
