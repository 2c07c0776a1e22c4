from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest
from pokerkit import BadugiHand

from badugi_lessons import ACE_TO_FIVE, BadugiError, Hand, compare, evaluate, winners
from badugi_lessons.game.cards import DECK


def brute_force(texts):
    """The ranks that count, straight from the rule and with none of the package's code."""
    for size in (4, 3, 2, 1):
        fits = [
            sorted(("A23456789TJQK".index(rank) + 1 for rank, _ in subset), reverse=True)
            for subset in combinations(texts, size)
            if len(set("".join(subset))) == 2 * size
        ]
        if fits:
            return tuple(min(fits))
    raise AssertionError


@cache
def all_values():
    return [evaluate(cards) for cards in combinations(DECK, 4)]


def test_every_hand_agrees_with_a_brute_force():
    assert len(all_values()) == 270_725
    assert [v for v in all_values() if v.ranks != brute_force(str(v.hand).split())] == []


def test_how_many_hands_there_are_of_each_kind():
    sizes = Counter(value.size for value in all_values())
    assert sizes == {4: 17_160, 3: 154_440, 2: 96_252, 1: 2_873}
    tops = Counter(value.ranks[0] for value in all_values() if value.size == 4)
    assert list(tops.values()) == [24, 96, 240, 480, 840, 1344, 2016, 2880, 3960, 5280]


def test_places_run_from_1_to_1092_in_the_order_of_the_rule():
    ordered = sorted(set(all_values()), key=lambda value: (-value.size, value.ranks))
    assert [value.place for value in ordered] == list(range(1, 1093))


def test_pokerkit_agrees_on_every_hand_up_to_a_change_of_suits():
    def shape(hand):
        return tuple(sorted(tuple(c.rank for c in hand if c.suit == suit) for suit in "cdhs"))

    kinds = {shape(value.hand): value for value in all_values()}
    assert len(kinds) == 16_432
    for value in kinds.values():
        theirs = BadugiHand.from_game(str(value.hand).replace(" ", ""))
        assert theirs.entry.index + 1 == value.place, value.hand


@pytest.mark.parametrize(
    ("hand", "name", "dead"),
    [
        ("2h 3h 4s 5c", "three-card 5-4-2", "3h"),
        ("Ac 5c 7h 9s", "three-card 9-7-A", "5c"),
        ("Ac Ad 2c 3h", "three-card 3-2-A", "Ac"),
        ("Ac Ad 2d 3c", "two-card 2-A", "Ad 3c"),
        ("As 2h 3d 3c", "three-card 3-2-A", "3c"),
        ("As 2s 3s 4h", "two-card 4-A", "2s 3s"),
        ("Ac Ad Ah As", "one-card A", "Ad Ah As"),
        ("5c 6d 9h Ks", "badugi K-9-6-5", ""),
    ],
)
def test_hands_that_are_often_misread(hand, name, dead):
    assert (str(evaluate(hand)), evaluate(hand).dead) == (name, Hand(dead))


def test_each_dead_card_is_blamed_on_a_counting_card_that_it_clashes_with():
    for value in Random(1).sample(all_values(), 3000):
        assert brute_force(str(value.cards).split()) == value.ranks
        assert Hand((*value.cards, *value.dead)) == value.hand
        for card, reason in zip(value.dead, value.reasons, strict=True):
            rivals = [c for c in value.cards if c.rank == card.rank or c.suit == card.suit]
            assert rivals and reason.startswith(card.label)
            assert all(rival.label in reason for rival in rivals)


def test_a_lower_card_that_is_dead_is_explained():
    assert "keeping it would leave only two-card 3-A" in evaluate("Ac Ad 2c 3h").explain()


@pytest.mark.parametrize(
    ("first", "second", "winner", "deciding", "words"),
    [
        ("As 2h 3d Kd", "5c 6d 9h Ks", 1, None, "Four counting cards beat three"),
        ("7c 6h 5d 4s", "8c 6d 4h 2s", 0, 0, "the seven is lower than the eight"),
        ("8c 6d 4h 2s", "8d 6h 5s Ac", 0, 2, "top two cards tie, so the third card decides"),
        ("As 2h 3d Kd", "Ah 2d 3c 4c", None, None, "never break a tie"),
    ],
)
def test_a_verdict_names_the_deciding_card(first, second, winner, deciding, words):
    verdict = compare(first, second)
    assert (verdict.winner, verdict.deciding) == (winner, deciding)
    assert words in str(verdict)
    assert winners([first, second]) == ([0, 1] if winner is None else [winner])


def test_values_have_no_less_than_and_do_not_mix_rankings():
    value = evaluate("As 2h 3d Kd")
    with pytest.raises(TypeError):
        _ = value < value
    with pytest.raises(BadugiError, match="cannot be compared"):
        value.beats(evaluate("As 2h 3d 4d 5d", ACE_TO_FIVE))
    with pytest.raises(BadugiError, match="list of hands"):
        winners("As 2h 3d Kd")
