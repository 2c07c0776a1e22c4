"""Tables for friends who have no teacher. Each is kept as a class of its own, with no lessons."""

from datetime import timedelta

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import now
from badugi_lessons.school.classes import PlayedDeal, School, SchoolClass

from .card_room import CardRoom

FRIENDS_KEPT_DAYS = 30  # A table that has had no deal for this long may be deleted.
MAX_FRIENDS_TABLES = 100
_UNPLAYED_KEPT = timedelta(days=1)  # One that never had a deal goes sooner.


def friends_tables(school: School) -> list[SchoolClass]:
    return [one for one in school.classes() if one.details.is_friends]


def open_friends_table(school: School) -> SchoolClass:
    """Make the class for a new table of friends, after deleting those that have been abandoned."""
    with school.files_lock:
        if not school.allows_friends:
            raise BadugiError("Whoever runs this server has turned these tables off.")
        for old in friends_tables(school):
            if _is_abandoned(old):
                school.delete_class(old)
        if len(friends_tables(school)) >= MAX_FRIENDS_TABLES:
            raise BadugiError(
                f"This server has its {MAX_FRIENDS_TABLES} tables of friends already."
            )
        return school.create_class("Play with friends", is_friends=True)


def _is_abandoned(friends: SchoolClass) -> bool:
    finished = [deal.finished for deal in friends.all(PlayedDeal)]
    if finished:
        return now() - max(finished) > timedelta(days=FRIENDS_KEPT_DAYS)
    opened = friends.details.friends_since
    return opened is not None and now() - opened > _UNPLAYED_KEPT


def seat_friend(room: CardRoom, learner_id: str) -> None:
    """Give a friend a chair at their table, opening it if need be. It may be full."""
    with room.school_class.lock:
        if room.why_closed() or room.table_of(learner_id):
            return
        for table in room.tables:
            if None in table.record.chairs:
                table.sit(learner_id)
                return
        if not room.tables:
            room.open_table(learner_id)
