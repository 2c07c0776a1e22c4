"""A learner's page of tables: the list of them, or their seat at one."""

from collections.abc import Callable

from badugi_lessons._util import BadugiError, pluralise
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import ALIGN_RIGHT, SPREAD_OUT, WRAP
from badugi_lessons.course.widgets import chips_summary
from badugi_lessons.school.classes import ClassGame, Seated
from badugi_lessons.school.tables import CardRoom, SharedTable, take_class_seat
from badugi_lessons.school.widgets.class_pages.class_panel import other_device_help
from badugi_lessons.school.widgets.class_pages.invitation import qr_code

from .game_results import own_standing
from .room_panel import RoomPanel
from .settings_menus import SettingsMenus, game_menus, pace_menus


class TablePage(SettingsMenus, RoomPanel):
    """Lets a learner open a table, sit down, play and watch. It gives no hints."""

    title = "Tables"

    def __init__(
        self,
        room: CardRoom,
        learner_id: str,
        link: Callable[[], str] | None = None,
        uses_keys: bool = False,
    ) -> None:
        """A table of friends has a `link` to invite more, and may show how to change device."""
        RoomPanel.__init__(self, room)
        self.learner_id = learner_id
        self._link = link
        self._uses_keys = uses_keys
        self._last_payoffs: list[int] = []  # At the table that the learner has just left.

    @property
    def _own_table(self) -> SharedTable:
        table = self.room.table_of(self.learner_id)
        if table is None:
            raise BadugiError("That table has closed.")
        return table

    def on_open(self, _: str) -> None:
        self.room.open_table(self.learner_id)

    def on_sit(self, table_id: str) -> None:
        table = self.room.find(table_id)
        if table is None:
            raise BadugiError("That table has closed.")
        table.sit(self.learner_id)
        self._watched_id = ""

    def on_join(self, _: str) -> None:
        take_class_seat(self.room, self.learner_id)

    def on_leave(self, _: str) -> None:
        table = self._own_table
        table.leave(self.learner_id)
        deals = [
            one for one in self.school_class.deals_of(self.learner_id) if one.table_id == table.id
        ]
        seats = [(deal, deal.record.seat_of(self.learner_id)) for deal in deals]
        self._last_payoffs = [deal.payoffs[seat] for deal, seat in seats if seat is not None]

    def on_sit_out(self, yes_or_no: str) -> None:
        self._own_table.sit_out(self.learner_id, is_out=yes_or_no == "yes")

    def on_deal(self, yes_or_no: str) -> None:
        self._own_table.set_dealing(self.learner_id, is_dealing=yes_or_no == "yes")

    def change_settings(self, **changes: str | int) -> None:
        self._own_table.change(self.learner_id, **changes)

    # Away from the tables.

    def draw_room(self) -> Content:
        if reason := self.room.why_closed():
            return note(bold("Closed for now. "), reason)
        if self.room.running_game:
            return [
                note(bold("The class is playing. "), "There is a seat for you."),
                row(button("Take my seat", "join", primary=True)),
            ]
        tables = [self._listed(table) for table in self.room.tables]
        game = self.room.latest_game
        return [
            chips_summary(self._last_payoffs) if self._last_payoffs else None,
            own_standing(self.school_class, game, self.learner_id) if game else None,
            text("Sit down at a table, or open one." if tables else "No table is open yet."),
            tables,
            row(button("Open a table", "open", primary=not tables)),
            self._device_help(),
        ]

    def _listed(self, table: SharedTable) -> Content:
        number = table.record.number
        sit = button(
            "Sit down",
            "sit",
            table.id,
            primary=True,
            disabled=None not in table.record.chairs,
            aria_label=f"Sit down at table {number}",
        )
        watch = button("Watch", "watch", table.id, aria_label=f"Watch table {number}")
        return self.draw_listed_table(table, sit, watch)

    def _device_help(self) -> Content:
        return other_device_help(self.school_class, self.learner_id) if self._uses_keys else None

    # At a table.

    def draw_table(self, table: SharedTable) -> Content:
        if reason := self.room.why_closed():
            return note(bold("Closed for now. "), reason, " Your seat and your cards are kept.")
        self._last_payoffs = []
        person = table.seated(self.learner_id)
        if person is None:
            has_room = None in table.record.chairs
            sit = button("Sit down", "sit", table.id, primary=True) if has_room else None
            return [
                self._header(table),
                self.draw_deal(table) or note("This table has not begun to deal."),
                row(sit, button("Stop watching", "watch")),
            ]
        is_waiting = not table.record.is_dealing and not table.cards.to_act
        return [
            self._header(table),
            self._status(table, person),
            self._waiting_room(table) if is_waiting else None,
            self.draw_deal(table),
            self._seat_buttons(table, person),
            None if is_waiting else self._settings(table),
            self._device_help(),
        ]

    def _header(self, table: SharedTable) -> Content:
        record, cards = table.moment
        game = self.school_class.find(ClassGame, record.game_id)
        standing = ""
        if cards.deal_count:
            of_all = f" of {game.deals}" if game and game.deals else ""
            standing = f"Deal {cards.deal_count}{of_all}."
        if self.learner_id in cards.state.stacks:
            standing += f" So far: {cards.net(self.learner_id):+,}".replace("+0", "0")
        where = f"Table {record.number}: {record.settings.rules}"
        return row(small(where), small(standing), gap=0, style=SPREAD_OUT)

    def _status(self, table: SharedTable, person: Seated) -> Content:
        """Say why the learner is not being dealt cards, if they are not."""
        record, cards = table.moment
        if person.sitting_out:
            why = "The clock ran out twice, so you" if person.missed_turns else "You"
            back = button("Deal me in", "sit_out", "no", primary=True)
            return row(note(f"{why} are sitting out.", tone="warn"), back)
        if cards.to_act:
            is_dealt_in = (
                cards.state.record and cards.state.record.seat_of(self.learner_id) is not None
            )
            return None if is_dealt_in else note("You will be dealt in from the next deal.")
        if table.has_played_its_share:
            return note(
                bold("That was the last deal. "), "The results come when every table is done."
            )
        if record.is_dealing and not table.will_deal_again():
            return note("A deal needs two players, so the table is waiting.")
        return None

    def _waiting_room(self, table: SharedTable) -> Content:
        record = table.record
        who = self.who_is_at(table)
        free = pluralise(record.chairs.count(None), "seat")
        seated = text(
            bold("At the table: "), f"{who}, with {free} free.", style=WRAP, announce=True
        )
        if record.owner_id != self.learner_id:
            owner = self.name_of(record.owner_id)
            return [seated, note(f"{owner} will start the deal."), self._invitation()]
        return [
            seated,
            row(
                button("Deal", "deal", "yes", primary=True),
                small("Others can still sit down later."),
            ),
            self._invitation(),
            row(game_menus(record.settings), pace_menus(record.settings), gap=12),
        ]

    def _invitation(self) -> Content:
        if self._link is None:
            return None
        link = self._link()
        words = stack(
            bold("Invite your friends"),
            text("They scan this, or open the link, and give a name."),
            text(link, style=f"font-size:14px;user-select:all;{WRAP}"),
            gap=4,
            style="flex:1 1 160px",
        )
        return row(words, row(qr_code(link), style="width:170px"), style="justify-content:center")

    def _seat_buttons(self, table: SharedTable, person: Seated) -> Content:
        """In a class game a learner keeps their chair, so that they meet no shuffle twice."""
        sit_out = button("Sit out", "sit_out", "yes", style=QUIET)
        leave = button("Leave the table", "leave", style=QUIET)
        return row(
            None if person.sitting_out or not table.record.is_dealing else sit_out,
            None if table.record.game_id else leave,
            style=ALIGN_RIGHT,
        )

    def _settings(self, table: SharedTable) -> Content:
        record = table.record
        owners_part = None
        if record.owner_id == self.learner_id:
            pause = button("Stop after this deal", "deal", "no")
            if not record.is_dealing:
                pause = button("Go on dealing", "deal", "yes")
            owners_part = [
                row(pace_menus(record.settings), gap=12),
                row(pause, small("The game and the seats can change once the table has stopped.")),
            ]
        return details("Change the table", owners_part, self.draw_real_switch(), self._invitation())
