"""Hands as sites, trackers and other poker programs write them."""

import re
from random import Random

import pytest
from pokerkit import HandHistory

from badugi_lessons import BADUGI, Deal, Draw, coach, history, widgets
from badugi_lessons.game.engine.events import Posted, Won
from tests.history.files import CASH, SAMPLES, changed, essence, one, pat, refusal, stars
from tests.playing import any_action, of_kind, play_out

AWAY, DEAD, RUPEES, SPLIT, OTHER = (
    (SAMPLES / name).read_text("utf-8")
    for name in (
        *("stars-all-in-sitting-out.txt", "stars-dead-blind.txt", "stars-rupees.txt"),
        *("phh-half-cent-split.phh", "other-site.txt"),
    )
)


def test_the_site_folds_an_absent_player_who_is_all_in():
    record = one(AWAY)
    assert record.net == (-20, -40, 60) and "The site folds Ann" in record.notes[0]
    assert record.deal.steps()[-1] == record.deal == one(history.dumps(record)).deal
    assert coach.review(record.deal, 2).decisions


def test_the_coach_does_not_blame_a_player_for_the_sites_fold():
    record = one(changed(AWAY, "Dealt to Di", "Dealt to Ann"))
    assert coach.review(record.deal, 0).decisions == ()


@pytest.mark.parametrize(
    "stacks, play, pot, net",
    [
        ([500, 5], "B: posts small blind 5; A: posts big blind 20; 0; B: folds", 10, (5, -5)),
        (
            [500, 20, 500],
            "A: posts small blind 10; B: posts big blind 20; 0; C: folds; A: calls 10; B: folds",
            40,
            (20, -20, 0),
        ),
        (
            [500, 20, 500],
            "A: posts small blind 10; B: posts big blind 20; 0; C: calls 20; A: calls 10; 1; "
            "A: stands pat; B: stands pat; C: stands pat; A: bets 20; B: folds; C: folds",
            60,
            (40, -20, -20),
        ),
    ],
)
def test_that_may_happen_in_any_seat_and_round(stacks, play, pot, net):
    record = one(stars(stacks, f"{play}; A collected {pot} from pot", pot))
    assert record.net == net == one(history.dumps(record)).net


def test_an_all_in_player_who_is_not_folded_still_gets_no_turn():
    show = "A: shows [As 2h 3d 4c]; B: shows [Ks Kh Kd Kc]; A collected 10 from pot"
    play = f"B: posts small blind 5; A: posts big blind 20; 0; {pat('AB')}; {show}"
    assert one(stars([500, 5], play, 10)).notes == ()


@pytest.mark.parametrize(
    "money, code, currency",
    [
        (r"Rs. \1", " INR", "INR"),
        (r"Rs.\1", "", "INR"),
        (r"₹\1", " INR", "INR"),
        (r"C$\1", " CAD", "CAD"),
        (r"R$ \1", "", "R$"),
        (r"\1€", " EUR", "EUR"),
        (r"kr \1", " SEK", "SEK"),
        (r"CHF \1", "", "CHF"),
        (r"\1 zł", "", "zł"),
    ],
)
def test_any_currency(money, code, currency):
    record = one(re.sub(r"Rs\. ([\d.]+)", money, RUPEES).replace(" INR", code))
    assert record.unit.write(record.deal.pot) == f"4.00 {currency}"
    assert record.net == one(DEAD).net == (-50, -100, -150, 300)


@pytest.mark.parametrize(
    "header",
    [
        "POKERSTARS GAME #1001:  BADUGI LIMIT ($1/$2 USD)",
        "PokerStarsGame #1001: Badugi Fixed Limit ($1.00/$2.00)",
        "Poker Stars Hand #1001: Limit Badugi ($1 / $2 USD)",
        "PokerStars Hand #1001:  8-Game (Badugi Limit, $1/$2 USD)",
        "Hand #1\n\nPokerStars Hand #1001:  Badugi Limit ($1/$2 USD)",
        "*********** # 1 **************\nPokerStars Hand #1001:  Badugi Limit ($1/$2 USD)",
    ],
)
def test_headers_as_trackers_and_archives_write_them(header):
    text = changed(DEAD, "PokerStars Hand #1001:  Badugi Limit ($1/$2 USD)", header)
    assert essence(history.loads(text * 2)) == essence(history.loads(DEAD * 2))


@pytest.mark.parametrize(
    "first, site",
    [
        (OTHER.splitlines()[0], "Full Tilt Poker"),
        ("***** 888poker Hand History for Game 5 *****", "888poker"),
        ("***** Hand History for Game 5 *****", "PartyPoker"),
        ("Winamax Poker - CashGame - HandId: #5-6-7 - Badugi", "Winamax Poker"),
        ("Poker Hand #RC5: Badugi Limit ($1/$2)", "GGPoker"),
    ],
)
def test_another_sites_hand_is_named(first, site):
    text = changed(OTHER, OTHER.splitlines()[0], first)
    for mixed in (text * 3, DEAD + text, text + DEAD):
        assert refusal(mixed).why.startswith(f"This is from {site}. We read PokerStars")


@pytest.mark.parametrize(
    "ends", ["5.025, 5.025", "5.025000000000001, 5.0249999999", "5.03, 5.03", "5.02, 5.02"]
)
def test_a_split_may_differ_by_the_odd_cent(ends):
    record = one(changed(SPLIT, "5.025, 5.025", ends))
    assert (record.net[0], sorted(record.net[1:]), record.rake) == (-5, [2, 3], 0)


def test_the_next_hand_may_start_with_the_half_cents_but_a_wrong_result_is_refused():
    text = changed(changed(SPLIT, "5.025, 5.025", "5.05, 5.05"), "5, 5, 5", "5, 5.025, 5.025")
    assert sorted(one(text).net) == [-5, 2, 3]
    assert "not that of its play" in refusal(changed(SPLIT, "4.95, 5.025", "5.0, 4.975")).why


def test_the_noise_of_floats_changes_nothing():
    clean = history.dumps(one(DEAD))
    noisy = changed(
        changed(clean, "cbr 2.00", "cbr 1.9999999999999998"), "19.50", "19.500000000000004"
    )
    assert one(changed(noisy, "[0.50", "[0.5000000000000001")).net == one(clean).net


def test_pokerkit_replays_dead_blinds_and_posts_to_our_stacks():
    *_, end = HandHistory.loads(history.dumps(one(DEAD)))
    assert end.stacks == [19.5, 19, 18.5, 23]
    compared = 0
    for seed in range(60):
        rng = Random(seed)
        players = rng.randint(3, 5)
        posts = [Posted(seat, 1, "ante") for seat in range(players) if seed % 3 == 0]
        posts += [Posted(0, 2, "small blind"), Posted(1, 4, "big blind")]
        for seat in range(2, players):
            posts += [Posted(seat, 2, "dead blind")] * rng.randint(0, 1)
            posts += [Posted(seat, 4, "extra blind")] * rng.randint(0, 1)
        dealt = Deal.new(BADUGI, [200] * players, seed).hands
        deal = Deal.recorded(BADUGI, [200] * players, dealt, (), dict(enumerate(dealt)), posts)
        deal = play_out(deal, lambda d: Draw() if d.legal.drawing else any_action(d, rng, 0.3))  # noqa: B023
        assert one(history.dumps(deal)).deal == deal
        if len(of_kind(deal, Won)) == 1:
            *_, end = HandHistory.loads(history.dumps(deal))
            assert tuple(end.stacks) == deal.stacks
            compared += 1
    assert compared > 55


@pytest.mark.parametrize(
    "encoding, name",
    [("cp1250", "Łucja Wąs"), ("cp1251", "Наташа"), ("cp932", "山田太郎")],
)
def test_an_older_encoding(encoding, name):
    assert one(DEAD.replace("Ann", name).encode(encoding)).players[0] == name


def test_mac_roman_is_read_when_it_is_chosen():
    content = DEAD.replace("Ann", "Jürgen").encode("mac-roman")
    assert history.loads(content, encoding="mac-roman").records[0].players[0] == "Jürgen"


def test_a_file_that_is_uploaded_twice_counts_once():
    review = widgets.HandReview()
    for name in ("mine.txt", "mine.txt", "mine (1).txt"):
        review.press("upload", name, CASH.encode())
    assert len(review.history.records) == 2 and "Left out: 4 repeats" in review.html
    assert review.mistakes().equals(widgets.HandReview(history.loads(CASH)).mistakes())
