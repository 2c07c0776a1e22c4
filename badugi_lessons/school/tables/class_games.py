"""Seats a whole class at tables that all get the same shuffles."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from math import ceil
from random import SystemRandom

from badugi_lessons._util import BadugiError, whole_number
from badugi_lessons.course.progress import now
from badugi_lessons.game.bots import CardTable, TableState
from badugi_lessons.game.engine import check_players
from badugi_lessons.school.classes import ClassGame, Seated, TableRecord, TableSettings, new_id

from .card_room import CardRoom
from .shared_table import deal_next

MAX_DEALS = 200
MAX_MINUTES = 180
_MIN_TABLES = 2  # With only one, there would be nobody to compare anyone with.


def seat_the_class(
    room: CardRoom, settings: TableSettings, deals: int = 0, minutes: int = 0
) -> ClassGame:
    """Close any other tables, seat everyone who is present, and deal.

    The game lasts for a number of `deals` or, if that is 0, of `minutes`. Every table has the same
    number of seats, or the cards would fall differently, so bots fill those that are left over.
    """
    check_players(settings.rules, settings.seats)
    ends = None
    if deals:
        whole_number(deals, "The number of deals", 1, MAX_DEALS)
    else:
        ends = now() + timedelta(minutes=whole_number(minutes, "The minutes", 1, MAX_MINUTES))
    with room.school_class.lock:
        room.check_is_open()
        if room.running_game:
            raise BadugiError("The class is playing already. End that game first.")
        ids = [id for id in room.present_ids() if not room.examiner.attempt_in_progress(id)]
        if not ids:
            raise BadugiError("Nobody has the class's page open. Ask your learners to open it.")
        SystemRandom().shuffle(ids)
        table_count = ceil(len(ids) / settings.seats)
        if len(ids) >= 2 * _MIN_TABLES:
            table_count = max(table_count, _MIN_TABLES)
        game = ClassGame(new_id(), settings, secrets.token_hex(), now(), deals, ends)
        tables = [
            _new_table(game, index + 1, ids[index::table_count]) for index in range(table_count)
        ]
        room.replace_tables(old=room.tables, new=tables, game=game)
        return game


def _new_table(
    game: ClassGame, number: int, learner_ids: Sequence[str], deals_skipped: int = 0
) -> TableRecord:
    """Return a table with its first deal on it. Its button is where any other table had it."""
    settings = game.settings
    chairs = (*map(Seated, learner_ids), *[None] * (settings.seats - len(learner_ids)))
    record = TableRecord(
        new_id(), number, settings, game.secret, chairs, game_id=game.id, is_dealing=True
    )
    before = TableState(deals_skipped, button=(deals_skipped - 1) % settings.seats)
    return replace(record, state=deal_next(record, CardTable(settings.rules, before)).state)


def take_class_seat(room: CardRoom, learner_id: str) -> None:
    """Seat a late arrival in a bot's place, at the table with the fewest people.

    If there is no such place, they get a new table, which starts where the slowest one has got to.
    Nobody ever changes table, since they might then be dealt a shuffle that they have seen.
    """
    with room.school_class.lock:
        room.check_is_open()
        game = room.running_game
        if game is None or room.table_of(learner_id):
            return
        playing = [table for table in room.tables if not table.has_played_its_share]
        if not playing:
            raise BadugiError("The last deal has begun, so it is too late to join this game.")
        emptiest = min(playing, key=lambda table: len(table.people))
        if None in emptiest.record.chairs:
            emptiest.sit(learner_id)
        else:
            slowest = min(table.cards.deal_count for table in playing)
            room.replace_tables(new=[_new_table(game, room.free_number(), [learner_id], slowest)])


def set_class_clock(room: CardRoom, seconds: int) -> None:
    """Change how long a turn may take, at every table of the game that is running."""
    with room.school_class.lock:
        if game := room.running_game:
            settings = replace(game.settings, clock=seconds)
            room.replace_tables(game=replace(game, settings=settings))
            for table in room.tables:
                table.change_settings(settings)


def end_class_game(room: CardRoom, *, at_once: bool) -> None:
    """Let no more deals begin. With `at_once`, call off those in progress too."""
    with room.school_class.lock:
        game = room.running_game
        if game and at_once:
            room.replace_tables(old=room.tables, game=replace(game, ends=now(), finished=now()))
        elif game:
            room.replace_tables(game=replace(game, ends=now()))
