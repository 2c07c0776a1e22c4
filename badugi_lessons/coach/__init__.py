"""A coach that knows only what your seat knows: hints with reasons, and reviews of deals."""

from .advice import Advice as Advice, Decision as Decision, Review as Review, advise, knows, review

__all__ = ["advise", "knows", "review"]
