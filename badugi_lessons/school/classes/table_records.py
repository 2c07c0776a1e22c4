"""The records of tables at which people play each other. `school/tables/` changes them.

Each record's `KIND` and field names are in teachers' files, so they must never change there. They
hold shuffles, so no part of one may be sent to a page.
"""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import ClassVar

from badugi_lessons.game.bots import DealRecord, TableState
from badugi_lessons.game.engine import GAMES, Deal, Limit, Rules


@dataclass(frozen=True)
class TableSettings:
    """What a table's owner can choose."""

    game: str = "Badugi"
    limit: str = "fixed limit"
    seats: int = 6
    bots: str = ""  # The kind of bot that fills the empty seats, or "" to leave them empty.
    clock: int = 30  # The seconds that a turn may take, or 0 for no clock.
    speed: str = "normal"  # How quickly the bots act.

    @cached_property
    def rules(self) -> Rules:
        games = {game.name: game for game in GAMES}
        return games[self.game].but(limit=Limit(self.limit))


@dataclass(frozen=True)
class Seated:
    """A learner in a chair."""

    learner_id: str
    missed_turns: int = 0  # How many turns running the clock has played for them.
    sitting_out: bool = False


@dataclass(frozen=True)
class TableRecord:
    """An open table, with its deal in progress."""

    KIND: ClassVar[str] = "table"

    id: str
    number: int  # It is called "Table 3".
    settings: TableSettings
    secret: str  # Every shuffle is made from it. The tables of a class game share one.
    chairs: tuple[Seated | None, ...]  # Clockwise. A bot may play in an empty one.
    owner_id: str = ""  # It is empty in a class game, whose owner is the teacher.
    game_id: str = ""  # The class game that it is part of, if any.
    is_dealing: bool = False  # Whether each deal is followed by another.
    state: TableState = field(default_factory=TableState)


@dataclass(frozen=True)
class PlayedDeal:
    """A finished deal. It outlasts its table."""

    KIND: ClassVar[str] = "deal"

    id: str  # The table's id and the deal's number, with a space between.
    table_number: int
    settings: TableSettings
    record: DealRecord
    payoffs: tuple[int, ...]  # By seat.
    finished: datetime
    game_id: str = ""
    # What each person's own decisions cost by the coach, in big bets, by their id. It is None until
    # the coach has looked, and empty if the coach does not know the game.
    costs: dict[str, tuple[float, ...]] | None = None

    @property
    def table_id(self) -> str:
        return self.id.partition(" ")[0]

    def replay(self) -> Deal:
        return self.record.replay(self.settings.rules)


@dataclass(frozen=True)
class ClassGame:
    """A game in which the whole class is seated, and every table has the same shuffles."""

    KIND: ClassVar[str] = "class game"

    id: str
    settings: TableSettings
    secret: str
    started: datetime
    deals: int = 0  # How many deals each table plays, or 0 if only the time ends it.
    ends: datetime | None = None  # No deal is begun after this.
    finished: datetime | None = None
