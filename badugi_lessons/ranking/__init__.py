"""What a hand is worth, and why."""

from .badugi import BADUGI_ACE_HIGH, BADUGI_LOW
from .judge import Verdict, compare, evaluate, winners
from .lowball import ACE_TO_FIVE, DEUCE_TO_SEVEN
from .value import Ranking, Value

__all__ = [
    "ACE_TO_FIVE",
    "BADUGI_ACE_HIGH",
    "BADUGI_LOW",
    "DEUCE_TO_SEVEN",
    "Ranking",
    "Value",
    "Verdict",
    "compare",
    "evaluate",
    "winners",
]
