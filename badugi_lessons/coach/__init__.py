"""A coach that knows only what your seat knows: hints with reasons, and reviews of deals."""

from .advice import Advice, Decision, Review, advise, knows, review

__all__ = ["Advice", "Decision", "Review", "advise", "knows", "review"]
