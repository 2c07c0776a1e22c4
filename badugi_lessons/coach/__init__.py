"""A coach that knows only what your seat knows: hints with reasons, and reviews of deals."""

from .advice import Advice, Decision, Review, advise, judge, knows, review
from .beliefs import Estimate
from .finding import clear_spot
from .journal import DEAL, Journal, Mistake, Outcome
from .reasons import big_bets, by_position, how_often, in_words, percent, the_mix
from .spots import STACK, Situation

__all__ = ["advise", "knows", "review"]
