"""Hand histories: PokerStars Badugi and PHH, replayed through the engine."""

from .loading import load, loads
from .record import Record, Skipped
from .saving import dumps, save
from .summary import History, Results

__all__ = ["History", "Record", "Results", "Skipped", "dumps", "load", "loads", "save"]
