"""A coach that gives hints and reviews deals, knowing only what your seat knows.

These are the public names. The code is in `study/coach/`.
"""

from .study.coach import advise, knows, review

__all__ = ["advise", "knows", "review"]
