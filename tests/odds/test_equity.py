import random
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from badugi_lessons import BadugiError, Hand, odds
from badugi_lessons._util import progress_bar
from badugi_lessons.game.cards import DECK
from badugi_lessons.game.engine.dealing import CardState
from badugi_lessons.study.odds import Player
from badugi_lessons.study.odds.lookup_tables import GAP, masks_of
from badugi_lessons.study.odds.simulation import DealBatch, DealSetup
from tests.odds import plain

DRAW, JACK = "As 2h 3d Kd", "Js 9c 6d 4h"


@pytest.mark.parametrize(
    ("hands", "percents"),
    [
        (["Ac 2d 3h Kh", "Ks Qc Jd Th"], (20.45, 37.1, 50.6)),
        (["Ac 2d 3h Kh", "2s 5c 6d Qd"], (84.2, 74.2, 67.8)),
        (["Ac 2d Kc Kd", "5h 6s 7c Qh"], (31.0, 41.2, 44.5)),
    ],
)
def test_shares_match_the_reference_figures(hands, percents):
    for draws, expected in enumerate(percents, start=1):
        found = odds.equity(hands, draws, trials=1_000_000)
        assert 100 * found.shares[0] == pytest.approx(expected, abs=0.1 + 100 * found.margin)
        assert sum(found.shares) == pytest.approx(1)


@pytest.mark.parametrize(
    ("hands", "draws"),
    [
        (["As 2h Ks Kh", "3c 4d 5h Qh"], 1),
        ([DRAW, "Ac 2d 3h Kh"], 2),
        (["As 2h 7d Kd", "Ac 4d 5h Kh", JACK], 2),
        (["As 2h 7d Kd", JACK], 3),
        (["As 2h Ks Kh", JACK], 2),
    ],
)
def test_exact_shares_match_following_every_card_and_sampling_agrees(hands, draws):
    held = Hand(" ".join(hands))
    stub = random.Random(draws).sample(Hand(DECK[:36]).without(held), 11)
    dead = plain.all_but((*held, *stub))
    expected = plain.equity(list(map(plain.numbers, hands)), plain.numbers(stub), draws)
    counted = odds.equity(hands, draws, dead=dead)
    assert (counted.exact, counted.margin) == (expected, 0)
    sampled = odds.equity(hands, draws, dead=dead, sample=True)
    assert sampled.exact is None and 0 < sampled.margin < 0.004
    assert sampled.shares == pytest.approx(counted.shares, abs=2 * sampled.margin)


def test_a_kept_part_draws_the_rest_and_unknown_cards_are_dealt():
    assert odds.equity(["As 2h 3d", JACK], 1).exact[0] == Fraction(7, 45)
    assert odds.equity(["As 2h 3d", JACK], 0).shares == (0, 1)
    assert odds.equity(["As 2h ?? 3d", JACK], 0).exact[0] == Fraction(7, 45)


def test_a_player_can_break_keep_fewer_or_stand_pat():
    def share(player, draws=1):
        return odds.equity([player, JACK], draws).exact[0]

    king = "Kc 3d 2h As"
    assert share(king) == share(Player(DRAW, discard="")) == 0
    breaks = [Player(king, discard="Kc"), Player(king, keep=3), Player(king, pat="queen badugi")]
    assert {share(player) for player in breaks} == {Fraction(7, 44)}
    assert share(Player(king, keep=2)) == share(Player(king, discard="Kc 3d")) < Fraction(7, 44)
    # One who breaks only at first stands on a queen; one who is fussy draws again.
    assert share(Player(king, pat="jack badugi"), 2) > share(Player(king, keep=3), 2)
    assert 0 < odds.equity([Player("king badugi", keep=3), JACK], 1).shares[0] < 7 / 44


def test_ties_split_the_pot_among_any_number():
    hands = ["Ac 2d 3h 4s", "Ad 2h 3s 4c", "Ah 2s 3c 4d", "5c 6d 7h 8s"]
    assert odds.equity(hands).exact == (*[Fraction(1, 3)] * 3, 0)


# In so short a deck, some hands of the first range leave far more room than others.
RANGES = ["six badugi or better", "five badugi or better", "three-card five or better"]
SHORT_DECK = Hand("Ac Ad Ah 2c 2s 2h 3d 3h 3s 4c 4s 4d 5h 5d 6c 6s")


@cache
def dealing_every_way(players):
    """The first player's true share, and what it seems if their hand is dealt first and stays."""
    deals = [()]
    for wanted in map(odds.Range, RANGES[:players]):
        pool = [plain.numbers(hand) for hand in combinations(SHORT_DECK, 4) if hand in wanted]
        deals = [(*d, hand) for d in deals for hand in pool if not {*hand} & {*sum(d, ())}]
    by_first = {}
    for deal in deals:
        by_first.setdefault(deal[0], []).append(plain.showdown(deal)[0])
    fair = sum(map(sum, by_first.values())) / len(deals)
    return fair, sum(sum(shares) / len(shares) for shares in by_first.values()) / len(by_first)


def test_every_way_to_fit_the_ranges_together_is_equally_likely():
    dead = plain.all_but(SHORT_DECK)
    assert odds.equity(RANGES[:2], 0, dead=dead).exact[0] == dealing_every_way(2)[0]
    fair, seat_by_seat = dealing_every_way(3)
    sampled = odds.equity(RANGES, 0, 400_000, dead=dead, sample=True)
    assert sampled.shares[0] == pytest.approx(fair, abs=1.5 * sampled.margin)
    assert abs(seat_by_seat - fair) > 4 * sampled.margin  # So this test would notice.


@pytest.mark.parametrize("ranges", [False, True])
def test_the_truth_is_within_the_margin_about_nineteen_times_in_twenty(ranges):
    hands, draws, dead = (RANGES, 0, plain.all_but(SHORT_DECK)) if ranges else ([DRAW, JACK], 2, ())
    truth = dealing_every_way(3)[0] if ranges else odds.equity(hands, draws).exact[0]
    runs = [odds.equity(hands, draws, 4096, seed, dead=dead, sample=True) for seed in range(200)]
    assert 180 <= sum(abs(run.shares[0] - truth) <= run.margin for run in runs) <= 198


def test_eight_ranges_that_seldom_fit_together_share_evenly():
    for hands, trials in (("nine badugi or better", 300), ("any badugi", 30_000)):
        found = odds.equity([hands] * 8, 0, trials)
        assert found.shares == pytest.approx([1 / 8] * 8, abs=1.5 * found.margin)
    assert found.margin < 0.012


def test_a_short_stub_is_shuffled_with_the_dead_cards_but_not_with_your_own_discards():
    dead = plain.all_but(f"{DRAW} {JACK} Qd")
    assert odds.equity([DRAW, JACK], 1, dead=dead).exact[0] == 0
    found = odds.equity([DRAW, JACK], 2, 400_000, dead=dead)
    assert found.shares[0] == pytest.approx(7 / 43, abs=1.5 * found.margin)
    assert 3 * found.margin < 7 / 43 - 7 / 44


def test_eight_players_who_empty_the_stub_always_hold_four_cards_that_nobody_else_has():
    players = [Player("any hand", keep=0, pat="four badugi")] * 7 + [Player("As")]
    deals = DealBatch(DealSetup(players, 3, Hand()), 5000, np.random.default_rng(1))
    cards = np.sort(np.hstack(deals.hands))
    assert (cards != GAP).all() and (np.diff(cards) > 0).all()
    for hands, thrown in zip(deals.hands, deals.thrown, strict=True):
        assert not (masks_of(hands) & thrown).any()
    held = masks_of(cards)
    assert ((held | deals.stub | deals.muck) == 2**52 - 1).all() and not (held & deals.stub).any()


def test_eight_players_get_the_shares_that_the_engine_deals_them():
    hands = [Hand(DECK[at : at + 4]) for at in range(0, 32, 4)]  # Four of a kind: all draw three.
    won, trials = np.zeros(8), 1200
    for seed in range(trials):
        cards, _ = CardState.shuffled(str(seed), hands, 4, ()).deal(range(8), 4, 0)
        for seat in list(range(8)) * 2:
            kept = plain.counting(plain.numbers(cards.hands[seat]))
            cards, _ = cards.draw(seat, Hand(c for c in cards.hands[seat] if c.index not in kept))
        won += [float(share) for share in plain.showdown(list(map(plain.numbers, cards.hands)))]
    found = np.array(odds.equity(hands, 2, 50_000).shares)
    assert (abs(won / trials - found) < 3.5 * np.sqrt(found * (1 - found) / trials)).all()


def test_a_seed_repeats_and_the_global_streams_are_left_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    first, again, other = (odds.equity([DRAW, "any hand"], 3, 5000, seed) for seed in (4, 4, 5))
    assert first == again != other
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


def test_a_result_that_never_varied_is_not_called_certain():
    found = odds.equity(["4c 3d 2h As", "king badugi"], 0, 100, sample=True)
    assert (found.shares, found.margin) == ((1, 0), 0.03)


def test_long_jobs_report_their_progress(monkeypatch):
    labels = set()
    monkeypatch.setattr(progress_bar, "QUIET_SECONDS", 0)
    token = progress_bar.progress_callback.set(lambda label, _: labels.add(label))
    odds.equity([DRAW, "any hand"], trials=10)
    odds.to_badugi("As 2h Ks Kh")
    odds.last_round("any badugi", "any badugi", 5)
    progress_bar.progress_callback.reset(token)
    assert labels == {"Dealing", "Counting every draw", "Solving"}


def test_the_break_even_point_is_where_keeping_and_breaking_win_the_same():
    for hand, draws in (("Jc 3d 2h As", 1), ("Kc 3d 2h As", 2)):
        found = odds.break_even(hand, draws)
        gains = [side.breaking - side.keeping for side in (found.ahead, found.behind)]
        assert (1 - found.point) * gains[0] + found.point * gains[1] == pytest.approx(0)
        anyone = found.choices[0]  # Any badugi is a mix of the two sides.
        mixed = (1 - anyone.beaten) * gains[0] + anyone.beaten * gains[1]
        assert anyone.breaking - anyone.keeping == pytest.approx(mixed, abs=2 * found.margin)
    assert odds.break_even("Kc Qd Jh Ts").ahead.keeping == 0.5


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: odds.equity([DRAW, "As 5c"]), "ace of spades .* twice"),
        (lambda: odds.equity([DRAW, JACK], dead="Js"), "jack of spades .* twice"),
        (lambda: odds.equity([DRAW]), "from 2 to 8"),
        (lambda: odds.equity(["any hand"] * 9), "from 2 to 8"),
        (lambda: odds.equity(DRAW), "list of players"),
        (lambda: odds.equity([DRAW, ""]), "one to four cards"),
        (lambda: odds.equity([DRAW, None]), "not cards"),
        (lambda: odds.equity([DRAW, f"{JACK} 5c"]), "one to four cards"),
        (lambda: odds.equity([DRAW, JACK], draws=4), "from 0 to 3"),
        (lambda: odds.equity([DRAW, JACK], trials=10**12), "to 10,000,000"),
        (lambda: odds.equity([DRAW, JACK], trials=0), "trials"),
        (lambda: odds.equity([DRAW, JACK], seed="x"), "seed"),
        (lambda: odds.equity(["Ac Ad Ah As", "four badugi"]), "'four badugi' is empty here"),
        (lambda: odds.equity(["four badugi"] * 5), "need the same cards"),
        (lambda: odds.equity(["Ac Ad Ah", *["four badugi"] * 2]), "need the same cards"),
        (lambda: odds.equity(["any hand"] * 8, dead=DECK[:21]), "more than one deck"),
        (lambda: Player(DRAW, discard="Kc"), "cannot be discarded"),
        (lambda: Player("any badugi", discard="Kc"), "known cards"),
        (lambda: Player(DRAW, keep=5), "from 0 to 4"),
        (lambda: Player(DRAW, pat="three-card five"), "names a badugi"),
    ],
)
def test_an_impossible_request_is_refused_with_the_cause(ask, cause):
    with pytest.raises(BadugiError, match=cause):
        ask()
