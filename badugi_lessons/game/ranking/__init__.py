"""What a hand is worth, and why."""

from .badugi import BADUGI_ACE_HIGH, BADUGI_LOW, badugi_name, rank_with_article
from .evaluation import Verdict, compare, evaluate, winners
from .lowball import ACE_TO_FIVE, DEUCE_TO_SEVEN
from .value import Ranking, SortKey, Value, rank_name
