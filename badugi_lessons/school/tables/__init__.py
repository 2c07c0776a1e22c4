"""Tables at which a class, or some friends, play each other.

Start reading at `shared_table.py`, which is one table. A `CardRoom` holds all of a class's tables.
"""

from .card_room import CardRoom, exams_that_close_tables
from .class_games import (
    MAX_DEALS,
    MAX_MINUTES,
    end_class_game,
    seat_the_class,
    set_class_clock,
    take_class_seat,
)
from .comparing import Disagreement, Standing, biggest_disagreement, standings
from .friends import FRIENDS_KEPT_DAYS, friends_tables, open_friends_table, seat_friend
from .reviewing import review_seats, store_reviews
from .shared_table import BOT_KINDS, CLOCKS, SharedTable
from .subscribers import Subscribers
