"""The model of sound play that `solid` and the coach share."""

from .array_types import Amount, Bools, Count, Flag, Floats, Ints
from .chart import ROWS, STAYS
from .decisions import (
    Answer,
    bet_share,
    betting,
    choices,
    decide,
    draw_to,
    drawing,
    may_raise,
    planned_draw,
    raise_to,
)
from .habits import Habits, habits_for
from .public_state import Circumstances, Scene
from .share_tables import (
    LOWEST,
    PLACES,
    SIZE,
    TOP,
    after_draw,
    beating,
    draws,
    outcomes,
    place_of,
    usual_keep,
)
