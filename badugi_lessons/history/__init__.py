"""Hand histories: PokerStars Badugi and PHH, replayed through the engine."""

from .importing import MOST_HANDS, load, loads
from .record import Place, Record, Skipped
from .saving import dumps, save
from .summary import Group, History, Results

__all__ = ["dumps", "load", "loads", "save"]
