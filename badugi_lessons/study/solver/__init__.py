"""Heads-up fixed-limit Badugi, solved: how often to take each action, and what each is worth.

`docs/solver.md` explains the method and its terms.
"""

from .buckets import BEST_PLACE, BUCKET_COUNT, BUCKET_OF, BUCKETS, MAX_CARDS_DRAWN
from .graph import MAX_ACTIONS, SMALL_BLINDS_PER_BIG_BET
from .line_of_play import LineOfPlay, names_of_choices
from .lines import SOLVER_SEAT_NAMES, Line, line_of
from .packed_mixes import PackedMixes
from .real_deals import (
    actions_at,
    bucket_of,
    draws_of,
    follow,
    is_usual_game,
    knows,
    line_at,
    mix_of,
    strategy,
    values,
)
from .stored_solution import solution
