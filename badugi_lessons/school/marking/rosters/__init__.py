"""Reads a teacher's class list, however it is laid out, and looks names up in it.

`detection` works out a file's `Layout`, from its headings or else from its cells. `rows` then
turns each row into a `RosterLine`, and `Roster` indexes those by name and ID.
"""

from .layout import SYSTEMS as SYSTEMS, TOP_ROWS as TOP_ROWS, Columns as Columns, Layout as Layout
from .roster import Roster as Roster, UnclearRoster as UnclearRoster
from .rows import (
    NO_NAME as NO_NAME,
    POINTS_ROW as POINTS_ROW,
    TEST_ACCOUNT as TEST_ACCOUNT,
    RosterLine as RosterLine,
)
