"""What a hand is worth, and why."""

from .badugi import BADUGI_ACE_HIGH as BADUGI_ACE_HIGH, BADUGI_LOW as BADUGI_LOW
from .judge import Verdict as Verdict, compare as compare, evaluate as evaluate, winners as winners
from .lowball import ACE_TO_FIVE as ACE_TO_FIVE, DEUCE_TO_SEVEN as DEUCE_TO_SEVEN
from .value import Ranking as Ranking, Value as Value
