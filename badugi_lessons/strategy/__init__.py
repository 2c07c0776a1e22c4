"""The model of sound play that `solid` and the coach share."""

from .arrays import Amount, Bools, Count, Flag, Floats, Ints
from .chart import ROWS, STAYS
from .habits import Habits, habits_for
from .judgement import (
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
from .scene import Scene, Spot
from .shares import (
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
