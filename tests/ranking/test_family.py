from itertools import combinations_with_replacement
from random import Random

import pokerkit
import pytest

from badugi_lessons import (
    ACE_TO_FIVE,
    BADUGI_ACE_HIGH,
    BADUGI_LOW,
    DEUCE_TO_SEVEN,
    BadugiError,
    Hand,
    compare,
    evaluate,
)
from badugi_lessons.game.cards import DECK, RANKS

ORACLES = {
    BADUGI_LOW: pokerkit.BadugiHand,
    BADUGI_ACE_HIGH: pokerkit.StandardBadugiHand,
    ACE_TO_FIVE: pokerkit.RegularLowHand,
    DEUCE_TO_SEVEN: pokerkit.StandardLowHand,
}


def five_card_classes():
    """Each set of five ranks in mixed suits, and again as a flush where that is possible."""
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) > 1:
            yield "".join(rank + suit for rank, suit in zip(ranks, "cdhsc", strict=True))
        if len(set(ranks)) == 5:
            yield "".join(rank + "c" for rank in ranks)


def assert_same_order(ranking, hands):
    """Both sides number their values from the best, so the same order is the same number."""
    for hand in hands:
        theirs = ORACLES[ranking].from_game(hand)
        assert evaluate(hand, ranking).place == theirs.entry.index + 1, hand


@pytest.mark.parametrize("ranking", ORACLES, ids=repr)
def test_pokerkit_agrees_on_every_five_card_class(ranking):
    hands = list(five_card_classes())
    assert len(hands) == 7462
    assert_same_order(ranking, hands)
    if ranking.size == 5:
        assert len({evaluate(hand, ranking) for hand in hands}) == ranking.place_count


@pytest.mark.parametrize("cards", [5, 7])
@pytest.mark.parametrize("ranking", ORACLES, ids=repr)
def test_pokerkit_agrees_on_seeded_hands_and_each_explains_itself(ranking, cards):
    rng = Random(cards)
    hands = ["".join(map(str, rng.sample(DECK, cards))) for _ in range(600)]
    assert_same_order(ranking, hands)
    for value in (evaluate(hand, ranking) for hand in hands):
        assert ranking.value(value.cards) == value
        assert len(value.reasons) == cards - value.size


@pytest.mark.parametrize(
    ("ranking", "best"),
    [
        (ACE_TO_FIVE, "As 2s 3s 4s 5s"),
        (DEUCE_TO_SEVEN, "7s 5h 4d 3c 2c"),
        (BADUGI_ACE_HIGH, "5s 4h 3d 2c Ac"),
    ],
)
def test_the_best_hand(ranking, best):
    assert evaluate(best, ranking).place == 1


def test_ace_to_five_is_ace_high_and_no_straight_in_deuce_to_seven():
    assert str(evaluate("As 2h 3d 4c 5s", DEUCE_TO_SEVEN)) == "low A-5-4-3-2"
    verdict = compare("6s 2h 3d 4c 5s", "Ks Qh Jd Tc 8s", DEUCE_TO_SEVEN)
    assert verdict.reason == "In 2-7 low, a plain low beats a straight, whatever their ranks."


def test_a_low_says_why_each_spare_card_is_dead():
    value = evaluate("2c 3d 4h 5s 6c 8d Kd", DEUCE_TO_SEVEN)
    assert value.dead == Hand("6c Kd")
    assert "straight" in value.reasons[0] and "five are lower" in value.reasons[1]


def test_too_few_cards_or_no_ranking_is_refused():
    with pytest.raises(BadugiError, match="A-5 low needs five to seven cards"):
        evaluate("As 2h 3d 4c", ACE_TO_FIVE)
    with pytest.raises(BadugiError, match="'razz' is not a ranking"):
        evaluate("As 2h 3d 4c", "razz")
