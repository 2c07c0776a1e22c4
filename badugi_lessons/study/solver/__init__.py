"""Heads-up fixed-limit Badugi, solved: how often to take each action, and what each is worth."""

from .buckets import BEST_PLACE, BUCKET_OF, BUCKETS, MOST_DRAWN, SIZE
from .lines import PLAYERS, Line, line_of
from .solution import solution
from .tree import UNIT
from .views import actions_at, bucket_of, draws_of, knows, line_at, strategy, values
