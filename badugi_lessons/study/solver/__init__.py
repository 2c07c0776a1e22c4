"""Heads-up fixed-limit Badugi, solved: how often to take each action, and what each is worth.

`docs/solver.md` explains the method and its terms.
"""

from .buckets import BEST_PLACE, BUCKET_OF, BUCKETS, MOST_DRAWN, SIZE
from .graph import UNIT
from .lines import PLAYERS, Line, line_of
from .real_deals import actions_at, bucket_of, draws_of, knows, line_at, strategy, values
from .stored_solution import solution
