"""The games of the Badugi family."""

from badugi_lessons.game.ranking import ACE_TO_FIVE, BADUGI_ACE_HIGH, BADUGI_LOW, DEUCE_TO_SEVEN

from .rules import Opener, Rules, Street


def _triple_draw(hand_size: int) -> tuple[Street, ...]:
    """Return the streets of a game with three draws."""
    return (
        Street("The deal", Opener.AFTER_BIG_BLIND, down=hand_size),
        Street("First draw", Opener.FIRST_SEAT, draw=True),
        Street("Second draw", Opener.FIRST_SEAT, draw=True, big=True),
        Street("Third draw", Opener.FIRST_SEAT, draw=True, big=True),
    )


_SINGLE_DRAW = (
    Street("The deal", Opener.AFTER_BIG_BLIND, down=4),
    Street("The draw", Opener.FIRST_SEAT, draw=True, big=True),
)
_STUD = (
    Street("Third street", Opener.HIGH_CARD_BRINGS_IN, down=2, up=1),
    Street("Fourth street", Opener.LOWEST_BOARD, up=1),
    Street("Fifth street", Opener.LOWEST_BOARD, up=1, big=True),
    Street("Sixth street", Opener.LOWEST_BOARD, up=1, big=True),
    Street("Seventh street", Opener.LOWEST_BOARD, down=1, big=True),
)

BADUGI = Rules("Badugi", _triple_draw(4), (BADUGI_LOW,), max_players=8)
SINGLE_DRAW = Rules("Single-draw Badugi", _SINGLE_DRAW, (BADUGI_LOW,), max_players=8)
ACE_TO_FIVE_TRIPLE_DRAW = Rules("A-5 triple draw", _triple_draw(5), (ACE_TO_FIVE,), max_players=6)
DEUCE_TO_SEVEN_TRIPLE_DRAW = Rules(
    "2-7 triple draw", _triple_draw(5), (DEUCE_TO_SEVEN,), max_players=6
)
BADACEY = Rules("Badacey", _triple_draw(5), (ACE_TO_FIVE, BADUGI_LOW), max_players=6)
BADEUCEY = Rules("Badeucey", _triple_draw(5), (DEUCE_TO_SEVEN, BADUGI_ACE_HIGH), max_players=6)
RAZZ = Rules(
    "Razz", _STUD, (ACE_TO_FIVE,), max_players=8, small_blind=0, big_blind=0, ante=1, bring_in=2
)
RAZZDUGI = RAZZ.but(name="Razzdugi", rankings=(ACE_TO_FIVE, BADUGI_LOW))

GAMES = (
    BADUGI,
    SINGLE_DRAW,
    ACE_TO_FIVE_TRIPLE_DRAW,
    DEUCE_TO_SEVEN_TRIPLE_DRAW,
    BADACEY,
    BADEUCEY,
    RAZZ,
    RAZZDUGI,
)


def is_badugi(rules: Rules) -> bool:
    """Return whether a game is four-card Badugi with one to three draws, at any stakes."""
    first_street, *later_streets = rules.streets
    return (
        rules.rankings == (BADUGI_LOW,)
        and (first_street.down, first_street.up) == (4, 0)
        and 1 <= len(later_streets) <= 3
        and all(street.draw and not street.down and not street.up for street in later_streets)
    )
