"""Loading and saving hand histories.

These are the public names. The code is in `study/history/`.
"""

from .study.history import dumps, load, loads, save

__all__ = ["dumps", "load", "loads", "save"]
