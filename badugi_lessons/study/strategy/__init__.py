"""The model of sound play that `solid` and the coach share."""

from .array_types import Amount, Bools, Count, Flag, Floats, Ints, minimum, where
from .chart import CHART_ROWS, CHART_STAYS
from .decisions import (
    DecisionResult,
    action_chances,
    bet_share,
    decide,
    decide_bet,
    decide_draw,
    draw_to,
    may_raise,
    planned_draw,
    usual_raise_to,
)
from .habits import Habits, habits_for
from .public_state import Circumstances, PublicState
from .share_tables import (
    LOWEST,
    PLACES,
    SIZE,
    TOP,
    after_draw,
    draw_outcomes,
    draw_table,
    place_of,
    showdown_shares,
    usual_keep,
)
