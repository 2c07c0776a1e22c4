"""A coach that knows only what your seat knows: hints with reasons, and reviews of deals."""

from .advice import Advice, Decision, Review, advise, judge, knows, review
from .beliefs import Estimate
from .journal import DEAL, Journal, Mistake, Outcome
from .reasons import big_bets, in_words, percent

__all__ = ["advise", "knows", "review"]
