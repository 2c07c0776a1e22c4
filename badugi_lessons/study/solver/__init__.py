"""Heads-up fixed-limit Badugi, solved: how often to take each action, and what each is worth.

`docs/solver.md` explains the method and its terms.
"""

from .buckets import BEST_PLACE, BUCKET_COUNT, BUCKET_OF, BUCKETS, MAX_CARDS_DRAWN
from .graph import SMALL_BLINDS_PER_BIG_BET
from .lines import SOLVER_SEAT_NAMES, Line, line_of
from .real_deals import actions_at, bucket_of, draws_of, knows, line_at, strategy, values
from .stored_solution import solution
