"""PokerStars hands that have to replay, and what they come to."""

import pytest

from badugi_lessons import BADUGI, Hand, Limit, history
from badugi_lessons.game.engine.events import Mucked, Reshuffled, Won
from tests.history.as_stars import HOUSE, as_stars, random_deal
from tests.history.files import CASH, TOURNAMENT, changed, essence, one, pat, refusal, stars
from tests.playing import of_kind

BLINDS = "A: posts small blind 10; B: posts big blind 20; 0"
HEADS_UP = "B: posts small blind 10; A: posts big blind 20; 0"
WALK = f"{BLINDS}; C: folds; A: folds; Uncalled bet (10) returned to B; B collected 20 from pot"
SHOW = "A: shows [As 2h 3d 4c] (Badugi: 4,3,2,A); B: shows [Ks Kh Kd Kc] (1-card: K)"


def test_cash_is_counted_in_exact_cents_with_the_rake_apart():
    record = history.loads(CASH).records[0]
    assert record.players == ("Owl", "Fox [2c]: x", "Zoë", "Hare")
    assert record.deal.starting_stacks == (1000, 60, 505, 1229)
    assert record.deal.payoffs == (-10, 130, 55, -175)
    assert (record.rake, record.collected) == (20, (0, 181, 219, 0))
    assert record.net == (-10, 121, 44, -175)
    assert record.unit.write(record.net[2], signed=True) == "+0.44 USD"
    assert (record.owner, record.id, record.event) == (2, "1001", "Otter's Pond II")


def test_the_stakes_are_bets_and_the_small_blind_is_what_was_posted():
    rules = history.loads(CASH).records[0].deal.rules
    assert (rules.small_blind, rules.big_blind, rules.small_bet, rules.big_bet) == (10, 25, 25, 50)


def test_cards_stay_unknown_until_the_file_shows_them():
    deal = history.loads(CASH).records[0].deal
    hidden = Hand("?? ?? ?? ??")
    assert deal.steps()[0].hands == (hidden, hidden, Hand("As 2h 3d Kd"), hidden)
    assert deal.hands == (Hand(), Hand("7s 5d 4h Ac"), Hand("As 2h 3d 8c"), Hand("Js 6h 4d 2c"))


def test_a_newcomers_blind_is_live_and_a_missed_small_blind_is_dead():
    record = history.loads(CASH).records[1]
    assert record.players == ("Fox [2c]: x", "Zoë", "Wren", "Crow", "Owl")
    assert record.net == (-10, -25, -35, 70, 0)


def test_side_pots_and_the_house_rule_after_a_short_all_in():
    record = one(TOURNAMENT)
    assert record.players == ("Owl", "Fox", "Wren", "Hare", "Crow")
    prizes = [(won.seat, won.amount) for won in of_kind(record.deal, Won)]
    assert prizes == [(0, 1080), (3, 240), (1, 100)]
    assert (record.unit.cents, record.rake, record.notes) == (False, 0, ())


@pytest.mark.parametrize(
    "header",
    [
        "PokerStars Game #5:  Badugi Limit (20/40)",
        "PokerStars Zoom Hand #5:  Badugi Limit (20/40)",
        "PokerStars Home Game Hand #5: {Hold'em (1/2) $ Club}  Badugi Limit (20/40)",
        "PokerStars Home Game #5: {Club #9} Tournament #8, 90+10 Badugi Limit - Level I (20/40)",
        "PokerStars Hand #5: Tournament #8, Freeroll  Badugi Limit - Level I (20/40)",
        "PokerStars Hand #5: Tournament #8, €1.50+€1+€0.20 EUR Badugi Limit - Level I (20/40)",
        "PokerStars Hand #5: Tournament #8, 5FPP Badugi Limit - Match Round I, Level I (20/40)",
        "PokerStars Hand #5:  Mixed (Badugi Limit, 20/40)",
    ],
)
def test_every_kind_of_header(header):
    text = changed(stars([500] * 3, WALK, 20), "PokerStars Hand #5:  Badugi Limit (20/40)", header)
    record = one(changed(text, "8-max", "8-max (Play Money)"))
    assert (record.net, record.id, record.owner) == ((-10, 10, 0), "5", None)
    assert record.unit.write(10) == "10 chips"


@pytest.mark.parametrize("sign, code, currency", [("€", " EUR", "EUR"), ("£", "", "GBP")])
def test_other_currencies(sign, code, currency):
    record = history.loads(CASH.replace("$", sign).replace(" USD", code)).records[0]
    assert record.unit.write(record.rake) == f"0.20 {currency}"


@pytest.mark.parametrize(
    "stacks, play, pot, net",
    [
        pytest.param(
            [500] * 3,
            "A: posts big blind 20; 0; B: calls 20; C: folds; A: folds; B collected 40 from pot",
            40,
            (-20, 20, 0),
            id="no small blind, and a fold where a check is free",
        ),
        pytest.param(
            [500] * 3,
            "A: posts big blind 20; 0; B: folds; C: folds; Uncalled bet (20) returned to A",
            0,
            (0, 0, 0),
            id="an empty pot",
        ),
        pytest.param(
            ["1,500", 500, 500],
            "A: posts small blind 10; B: posts big blind 20; C: posts small blind 10; 0; "
            "C: calls 20; A: folds; B: folds; C collected 60 from pot",
            60,
            (-10, -20, 30),
            id="a dead small blind",
        ),
        pytest.param(
            [500] * 3,
            "A: posts the ante 2; B: posts the ante 2; C: posts the ante 2; "
            + WALK.replace("collected 20", "collected 26"),
            26,
            (-12, 14, -2),
            id="antes",
        ),
        pytest.param(
            [2, 500],
            "A: posts the ante 2 and is all-in; B: posts the ante 2; B: posts small blind 10; 0; "
            f"Uncalled bet (10) returned to B; {pat('AB')}; {SHOW}; A collected 4 from pot",
            4,
            (2, -2),
            id="the ante takes the big blind's last chip",
        ),
        pytest.param(
            [6, 500],
            "B: posts small blind 10; A: posts big blind 6 and is all-in; 0; "
            f"Uncalled bet (4) returned to B; {pat('AB')}; {SHOW}; A collected 12 from pot",
            12,
            (6, -6),
            id="the small blind covers the big one",
        ),
        pytest.param(
            [500] * 3,
            WALK.replace("C: folds", "C: folds [As 2h 3d 4c]; C: shows [As]") + "; B: shows [Kd]",
            20,
            (-10, 10, 0),
            id="cards shown on folding and on winning",
        ),
        pytest.param(
            [500, 500],
            f"{HEADS_UP}; B: calls 10; A: checks; 1; A has timed out while disconnected; "
            "A: folds; A: is sitting out; A leaves the table; B collected 40 from pot",
            40,
            (-20, 20),
            id="a fold at the turn to draw",
        ),
    ],
)
def test_play_that_needs_no_note(stacks, play, pot, net):
    record = one(stars(stacks, play, pot))
    assert (record.net, record.notes) == (net, ())


@pytest.mark.parametrize(
    "stacks, play, pot, net, note",
    [
        (
            [15, 500],
            "B: posts small blind 10; A: posts big blind 15 and is all-in; 0; B: calls 5; "
            f"{pat('AB')}; {SHOW}; A collected 30 from pot",
            30,
            (15, -15),
            "B puts in 5 chips where our rules take 10 chips.",
        ),
        (
            [6, 500],
            "B: posts small blind 10; A: posts big blind 6 and is all-in; 0; B: calls 10; "
            f"Uncalled bet (14) returned to B; {pat('AB')}; {SHOW}; A collected 12 from pot",
            12,
            (6, -6),
            "B puts in 10 chips where our rules take 0 chips.",
        ),
        (
            [500, 40],
            f"{HEADS_UP}; B: raises 20 to 40 and is all-in; A: raises 20 to 60; "
            f"Uncalled bet (20) returned to A; {pat('AB')}; {SHOW}; A collected 80 from pot",
            80,
            (40, -40),
            "A puts in 40 chips where our rules take 20 chips.",
        ),
        (
            [500, 20],
            f"{HEADS_UP}; B: calls 10 and is all-in; A: checks; {pat('AB')}; {SHOW}; "
            "A collected 40 from pot",
            40,
            (20, -20),
            "A checks with everyone else all-in.",
        ),
        (
            [500, 15, 500],
            "A: posts small blind 10; B: posts big blind 15 and is all-in; 0; C: calls 15; "
            f"A: calls 5; {pat('ABC', 'AC')}; {SHOW}; C: mucks hand; A collected 45 from pot",
            45,
            (30, -15, -15),
            "The short big blind lowers the price of calling.",
        ),
        (
            [500, 500],
            f"{HEADS_UP}; B: calls 10; B: dances; A: folds; B collected 40 from pot",
            40,
            (-20, 20),
            "Line 9 is not a known action: B: dances",
        ),
    ],
)
def test_a_harmless_difference_replays_with_a_note(stacks, play, pot, net, note):
    record = one(stars(stacks, play, pot))
    [said] = record.notes
    assert record.net == net and said.startswith(note)


def split_pot(first, second, rake=0):
    play = (
        "A: posts small blind 5; B: posts big blind 20; 0; C: calls 20; A: folds; B: checks; "
        f"{pat('BC', 'BC')}; B: shows [As 2h 3d 4c]; C: shows [Ah 2s 3c 4d]; "
        f"B collected {first} from pot; C collected {second} from pot"
    )
    return stars([500] * 3, play, 45, rake)


def test_the_site_may_place_the_odd_chip_of_a_split_pot_but_not_more():
    assert one(split_pot(23, 22)).notes == ()
    record = one(split_pot(22, 23))
    assert (record.deal.payoffs, record.net) == ((-5, 3, 2), (-5, 2, 3))
    assert "odd chips" in record.notes[0]
    assert one(split_pot(21, 21, rake=3)).net == (-5, 1, 1)
    assert "pays B 35 chips, but by the rules they win 23" in refusal(split_pot(35, 10)).why


def test_the_rake_may_swallow_a_small_side_pot():
    play = (
        "A: posts small blind 10; B: posts big blind 20; 0; C: calls 20; A: calls 9 and is all-in; "
        f"B: checks; {pat('ABC', 'BC')}; {SHOW}; C: mucks hand; A collected 57 from main pot"
    )
    record = one(stars([19, 500, 500], play, 59, rake=2))
    assert (record.deal.payoffs, record.net) == ((38, -18, -20), (38, -20, -20))


def test_a_mucked_hand_cannot_win():
    play = f"{HEADS_UP}; B: calls 10; A: checks; {pat('AB', 'AB')}; B: shows [Ks Kh Kd Kc]"
    play += "; A: mucks hand; B collected 40 from pot"
    assert of_kind(one(stars([500, 500], play, 40)).deal, Mucked) == [Mucked(0)]
    record = one(stars([500, 500], play, 40, mucked="Seat 1: A mucked [As 2h 3d 4c]"))
    assert (record.net, record.notes) == (
        (-20, 20),
        ("A player mucks a hand that would have won.",),
    )


def test_the_cap_is_lifted_only_for_the_last_two_of_a_tournament():
    raises = "; ".join(f"{'BA'[n % 2]}: raises 20 to {40 + 20 * n}" for n in range(4))
    play = f"{HEADS_UP}; {raises}; B: folds; A collected 160 from pot"
    final = "Tournament #8, 90+10 Badugi Limit - Level I (20/40)"
    assert one(stars([500, 500], play, 160, game=final)).net == (80, -80)
    assert "capped at 4 bets" in refusal(stars([500, 500], play, 160)).why


def test_pot_limit_stakes_are_blinds():
    play = f"{BLINDS}; C: raises 50 to 70; A: folds; B: folds; C collected 50 from pot"
    text = stars([500] * 3, play, 50, game="Badugi Pot Limit (10/20)")
    assert one(text).deal.rules == BADUGI.but(limit=Limit.POT, small_bet=20)
    assert "71 is too large" in refusal(changed(text, "to 70", "to 71")).why


@pytest.mark.parametrize("at", [0, 1])
def test_a_discard_may_come_back_after_the_sites_reshuffle(at):
    draw = ["B: discards 1 card"]
    draw.insert(at, "The deck is reshuffled")
    play = (
        f"{HEADS_UP}; Dealt to A [As 2h 3d Kc]; B: calls 10; A: checks; 1; "
        "A: discards 1 card [Kc]; "
        f"Dealt to A [As 2h 3d] [4c]; {'; '.join(draw)}; A: checks; B: checks; "
        f"{pat('AB', 'AB').partition('B: checks; ')[2]}; {SHOW}; A collected 40 from pot"
    )
    text = stars([500, 500], play, 40)
    assert of_kind(one(text).deal, Reshuffled)
    assert "king of clubs" in refusal(changed(text, "The deck is reshuffled", "")).why


@pytest.mark.parametrize(
    "name",
    [
        *("Hare x", "Hare: folds", "Seat 1: Owl", "a (b) [As]", "Dealt to Owl", 'x said, "y'),
        *("$5 in chips)", "*** x ***", "<b>&amp;", "名前", "a\u2028b", "\\d+(", "x collected"),
    ],
)
def test_an_odd_name_changes_nothing(name):
    clean = history.loads(CASH).records
    odd = history.loads(CASH.replace("Zoë", name)).records
    assert [(r.deal, r.net, r.notes) for r in odd] == [(r.deal, r.net, ()) for r in clean]
    assert odd[0].players[2] == name


@pytest.mark.parametrize(
    "words",
    [
        *("Hare: folds", "*** SUMMARY ***", "Hand cancelled", "Seat 3: Lynx ($5 in chips)"),
        *("PokerStars Hand #9:  Badugi Limit (1/2)", "Hare collected $9 from pot", "a\x85b\x0cc"),
        *("Dealt to Hare [As Ks Qs Js]", "variant = 'FB'", "Uncalled bet ($1) returned to Hare"),
    ],
)
def test_chat_changes_nothing(words):
    chat = f'\nHare said, "{words}"\nLynx [observer] said, "{words}"\n'
    chatty = CASH.replace("***\n", f"***{chat}").replace("in chips) \n", f"in chips){chat}")
    assert essence(history.loads(chatty)) == essence(history.loads(CASH))


@pytest.mark.parametrize(
    "rules", [HOUSE, HOUSE.but(ante=2), BADUGI.but(small_bet=20, limit=Limit.POT)], ids=str
)
def test_random_deals_with_short_stacks_replay_as_they_were_played(rules):
    deals = [random_deal(seed, rules, folding=seed % 3 / 5) for seed in range(150)]
    loaded = history.loads("".join(as_stars(d, n, cash=n % 2) for n, d in enumerate(deals)))
    assert loaded.skipped == []
    assert [(r.net, r.notes) for r in loaded.records] == [(deal.payoffs, ()) for deal in deals]
    assert any(of_kind(record.deal, Reshuffled) for record in loaded.records)
