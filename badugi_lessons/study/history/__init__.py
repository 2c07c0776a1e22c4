"""Hand histories: PokerStars Badugi and PHH, replayed through the engine."""

from .loading import MOST_HANDS, load, loads
from .record import Place, Record, Skipped
from .saving import dumps, save
from .summary import Group, History, Results
