"""The solution of two-player fixed-limit Badugi.

These are the public names. The code is in `study/solver/`.
"""

from .study.solver import knows, strategy, values

__all__ = ["knows", "strategy", "values"]
