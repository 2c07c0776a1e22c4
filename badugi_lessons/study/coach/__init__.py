"""A coach that knows only what your seat knows: hints with reasons, and reviews of deals.

Start reading at `advice.py`. It asks an `Adviser` for the figures, and `explanations.py` and
`wording.py` put them into sentences. `docs/coach.md` describes the method.
"""

from .advice import Advice, Decision, Review, advise, explain, judge, knows, review
from .opponent_ranges import RangeEstimate
from .puzzle_search import find_clear_hand, find_clear_spot
from .spots import DEFAULT_STACK_BIG_BETS, Spot
from .themes import theme_of
from .wording import (
    action_in_words,
    describe_mix,
    estimated_percent,
    format_big_bets,
    position_names,
    stage_name,
)
