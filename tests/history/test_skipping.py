"""A hand that is wrong is skipped with its place and the reason, and spoils no other."""

import pytest

from badugi_lessons import history
from tests.history.files import CASH, PHH, TOURNAMENT, changed, essence, refusal

WRONG_STARS = [
    # What is changed, to what, the line that is blamed, and the reason.
    ("Badugi Limit", "Hold'em No Limit", 1, "another game, not limit or pot-limit Badugi: Hold'em"),
    ("Badugi Limit", "Badugi No Limit", 1, "another game"),
    ("Badugi Limit", "Triple Draw 2-7 Lowball Limit", 1, "another game"),
    ("*** DEALING HANDS ***", "Hand cancelled", 1, "The site cancelled this hand."),
    ("PokerStars Hand #1001", "Hand 1001", 2, "lost its first line"),
    ("Seat #7 is the button", "", 1, "the button is missing"),
    ("Seat 7: Hare ($", "Seat 4: Hare ($", 7, "listed twice"),
    ("Owl ($10 in", "Owl ($10.005 in", 3, "10.005 is not a whole number of cents"),
    ("Owl ($10 in", "Owl ($10,5 in", 3, "This line is damaged"),
    ("Owl ($10 in", "Owl ($0.05 in", 8, "Owl posts more than they have."),
    ("big blind $0.25", "big blind $0.20", 9, "posts 0.20 USD, but the big blind is 0.25 USD"),
    ("Hare: calls $0.50\nOwl: folds", "Owl: folds", 15, "Owl cannot fold: it is Hare's turn."),
    ("Hare: calls $0.50", "Hare: calls $0.45", 15, "calls 0.45 USD, but the price is 0.50 USD"),
    ("Hare: calls $0.50", "Hare: calls -$0.50", 15, "This line is damaged"),
    ("Hare: calls $0.50", "Hare: checks", 15, "there is a bet of 50 to match"),
    ("Hare: calls $0.50", "Hare: calls $0.50 and is all-in", 15, "has chips left"),
    ("Hare: calls $0.50", "Lynx: calls $0.50", 15, "Lynx acts, but has no seat"),
    ("$0.25 to $0.50", "$0.50 to $0.75", 13, "75 is too large at fixed limit"),
    ("*** SECOND DRAW ***", "", 29, "in the wrong round"),
    ("discards 2 cards", "discards 5 cards", 19, "cannot discard 5 of four cards"),
    ("discards 1 card [Kd]", "discards 1 card [Qd]", 20, "cannot discard Qd"),
    ("Dealt to Zoë [As 2h 3d] [9h]", "", 20, "The cards that Zoë drew are missing."),
    ("[As 2h 3d] [9h]", "[As 2h 3d] [9h 9s]", 21, "not dealt as many cards"),
    ("[As 2h 3d] [9h]", "[As 2h 4d] [9h]", 21, "but they hold"),
    ("[As 2h 3d Kd]", "[As 2h 3d As]", 12, "ace of spades (As) appears twice"),
    ("[As 2h 3d Kd]", "[As 2h 3d Xd]", 12, "unknown rank"),
    ("pat on [As 2h 3d 8c]", "pat on [As 2h 3d 7c]", 38, "but they hold"),
    ("mucked [Js 6h 4d 2c]", "mucked [Js 6h Kd 2c]", 42, "king of diamonds"),
    (
        "Owl: folds \n",
        "Owl: folds [Js Ts 9s 8s]\n",
        54,
        "Both Owl and Hare hold the jack of spades",
    ),
    ("(Badugi: 8,3,2,A)", "(3-card: 3,2,A)", 44, "but it is badugi 8-3-2-A"),
    ("Zoë collected", "Hare collected", 50, "by the rules the pot goes to Fox [2c]: x and Zoë"),
    ("collected $2.19", "collected $2.20", 50, "pays out 4.01 USD and rakes 0.20 USD"),
    ("Total pot $4.20", "Total pot $4.30", 50, "pot is 4.30 USD, but the bets make 4.20 USD"),
    ("Hare has timed out\nHare: calls $0.50\n", "", 48, "cut off: Hare has yet to act"),
]


@pytest.mark.parametrize("old, new, line, why", WRONG_STARS)
def test_a_wrong_pokerstars_hand(old, new, line, why):
    loaded = history.loads(changed(CASH, old, new), "mine.txt")
    [skipped] = loaded.skipped
    assert why in skipped.why
    assert str(skipped.where) == f"mine.txt, line {line}"
    assert [record.id for record in loaded.records] == ["1002"]


def test_a_wrong_uncalled_bet_names_the_hand():
    skipped = refusal(changed(CASH, "Uncalled bet ($0.25)", "Uncalled bet ($0.20)"))
    assert "(hand 1002): The file returns 0.20 USD to Crow, but 0.25 USD" in repr(skipped)


@pytest.mark.parametrize("gap", ["", "\n\n"])
def test_a_hand_cut_off_anywhere_is_skipped_and_the_next_still_loads(gap):
    last_seat = TOURNAMENT.index("Seat 6: Crow (button)")
    for length in range(len("PokerStars Game #2001:"), last_seat, 13):
        loaded = history.loads(TOURNAMENT[:length] + gap + CASH)
        assert [record.id for record in loaded.records] == ["1001", "1002"]
        [skipped] = loaded.skipped
        assert (skipped.id, "cut off" in skipped.why) == ("2001", True)


def test_a_later_hand_that_has_lost_its_header_is_reported():
    loaded = history.loads(changed(CASH, "PokerStars Hand #1002", ""))
    assert (len(loaded.records), str(loaded.skipped[0].where)) == (1, "pasted text, line 59")


WRONG_PHH = [
    ("'FB'", "'NT'", "another game: its variant is 'NT'"),
    ("small_bet = 2\n", "", "The field 'small_bet' is missing."),
    ("small_bet = 2", "small_bet = 'two'", "'small_bet' holds 'two', which is not a number"),
    ("small_bet = 2", "small_bet = 2.001", "not a whole number of cents"),
    ("small_bet = 2", "small_bet = = 2", "not valid TOML"),
    ("antes = [0, 0, 0]", "antes = [0, 0]", "'antes' lists 2 for 3 players"),
    ("[50, 60, 70]", "[50, 60, inf]", "has to be a known number"),
    ("[50, 60, 70]", "[50, 60, -70]", "A stack must be a whole number"),
    ("  'p1 f',\n", "", "Action 6, 'p2 cc': Zoë cannot call: it is Owl's turn."),
    ("'p1 f'", "'p9 f'", "The player must be a whole number from 1 to 3, not 9."),
    ("'p1 f'", "'p1 jumps'", "Action 6, 'p1 jumps': It is not an action of PHH."),
    ("'p1 f'", "'p1 sm'", "muck only at the showdown"),
    ("'p1 f'", "'p1 pb'", "does not have to bring it in"),
    ("p3 cbr 4", "p3 cbr 3", "3 is too small at fixed limit"),
    ("p2 sd 7s", "p2 sd 7c", "The player holds 'Ac 2d 7h 7s'."),
    ("d dh p2 8s", "d dh p2 7s", "seven of spades (7s) appears twice"),
    ("  'd dh p3 ??',\n", "", "p3 is dealt too few cards"),
    ("'p2 sm -'", "'p2 sm -', 'd dh p1 Qs'", "deals 16 cards, but this play takes 15"),
    ("'d dh p2 Kh',\n  'p2 cc'", "'p2 cc', 'd dh p2 Kh'", "not been dealt the right number"),
    ("p2 sm -", "p2 sm Ac2d7h6s", "The player holds"),
    ("3c4d5h5s", "3c4d5hAc", "ace of clubs (Ac) appears twice"),
    ("  'p2 sm -',\n", "", "cut off: Zoë neither shows nor mucks"),
    ("  'p3 cc',\n  'p2 sm -',\n  'p3 sm 3c4d5h5s',\n", "", "cut off: Hare has yet to act"),
    ("[49, 71, 60]", "[49, 60, 71]", "not that of its play, which ends at 49, 71, 60"),
    ("[49, 71, 60]", "[49, 70, 60]", "not that of its play"),
    ("small_bet", "_badugi_lessons = 2\nsmall_bet", "A newer version"),
    ("small_bet", "_rules = {streets = 1}\nsmall_bet", "'streets' in '_rules'"),
    ("small_bet", f"x = {'[' * 5000}\nsmall_bet", "not valid TOML"),
    ("small_bet = 2", f"small_bet = 0x{'f' * 5000}", "not valid TOML"),
    ("small_bet", f"{'a.' * 20_000}b = 1\nsmall_bet", "too many dots"),
    ("small_bet", f"# {'x' * 50_000}\nsmall_bet", "too long for one hand"),
]


@pytest.mark.parametrize("old, new, why", WRONG_PHH, ids=[why for *_, why in WRONG_PHH])
def test_a_wrong_phh_hand_among_good_ones(old, new, why):
    loaded = history.loads(f"[1]\n{PHH}\n[2]\n{changed(PHH, old, new)}\n[3]\n{PHH}")
    [skipped] = loaded.skipped
    assert why in skipped.why
    assert skipped.id == "2" and 39 <= skipped.where.line < 76
    assert essence(loaded)[0] == essence(history.loads(PHH))[0] * 2


def test_a_phh_hand_that_stops_in_its_actions_is_cut_off():
    assert "cut off" in refusal(PHH[: PHH.index("'p3 sd'")]).why
