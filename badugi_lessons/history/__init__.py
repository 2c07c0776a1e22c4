"""Hand histories: PokerStars Badugi and PHH, replayed through the engine."""

from .loading import load, loads
from .record import Record as Record, Skipped as Skipped
from .saving import dumps, save
from .summary import History as History, Results as Results

__all__ = ["dumps", "load", "loads", "save"]
