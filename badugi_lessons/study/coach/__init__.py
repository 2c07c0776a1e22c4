"""A coach that knows only what your seat knows: hints with reasons, and reviews of deals."""

from .advice import Advice, Decision, Review, advise, judge, knows, review
from .opponent_ranges import Estimate
from .puzzle_search import clear_spot
from .spots import STACK, Spot
from .wording import big_bets, by_position, how_often, in_words, percent, the_mix
