"""Hand histories: reads PokerStars Badugi and PHH files, replays them, and writes PHH.

`loading` finds the hands in a file, and gives each to `pokerstars` or `phh`. Those play it through
the engine with a `Replay`, and return a `Record`. `summary` adds the records up.
"""

from .loading import MAX_HANDS, load, loads
from .record import Location, Record, Skipped
from .saving import dumps, record_of, save
from .summary import Group, History, Results
