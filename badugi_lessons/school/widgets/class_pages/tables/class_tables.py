"""The teacher's page of tables, which goes on the projector."""

from dataclasses import replace

from badugi_lessons._util import BadugiError, pluralise, run_brief_job
from badugi_lessons.course import render
from badugi_lessons.course.progress import now
from badugi_lessons.course.render.controls import QUIET, button, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    meter,
    note,
    row,
    small,
    stack,
    tag,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER
from badugi_lessons.school.classes import ClassGame, TableSettings
from badugi_lessons.school.tables import (
    MAX_DEALS,
    MAX_MINUTES,
    CardRoom,
    Disagreement,
    SharedTable,
    biggest_disagreement,
    end_class_game,
    exams_that_close_tables,
    seat_the_class,
    set_class_clock,
)
from badugi_lessons.school.widgets.class_pages.class_panel import countdown
from badugi_lessons.study import coach

from .game_results import MEASURES, disputed_deal, standings_table
from .room_panel import RoomPanel
from .settings_menus import SettingsMenus, clock_menu, game_menus, pace_menus


class ClassTables(SettingsMenus, RoomPanel):
    """Seats the class, follows its game and shows the results. It names nobody unless asked to."""

    title = "Tables"

    def __init__(self, room: CardRoom) -> None:
        RoomPanel.__init__(self, room)
        self._settings = TableSettings(bots="solid")
        self._length = "10"
        self._unit = "deals"
        self._shows_names = False
        self._order = "chips"
        self._dispute: tuple[str, Disagreement | None] = ("", None)  # With its game's id.
        self._shows_hand = False
        self._advice: coach.Advice | None = None

    def _concerns(self) -> object:
        return super()._concerns(), len(self.room.present_ids()), self.room.why_closed()

    def name_of(self, learner_id: str) -> str:
        return super().name_of(learner_id) if self._shows_names else "A learner"

    def who_is_at(self, table: SharedTable) -> str:
        if self._shows_names or not table.people:
            return super().who_is_at(table)
        return pluralise(len(table.people), "learner")

    def change_settings(self, **changes: str | int) -> None:
        settings = replace(self._settings, **changes)  # type: ignore[arg-type]
        self._settings = replace(settings, seats=min(settings.seats, settings.rules.max_players))
        if self.room.running_game:  # Only the clock has a menu then.
            set_class_clock(self.room, settings.clock)

    def on_length(self, typed: str) -> None:
        self._length = typed.strip()

    def on_unit(self, unit: str) -> None:
        self._unit = unit

    def on_seat(self, _: str) -> None:
        most = MAX_DEALS if self._unit == "deals" else MAX_MINUTES
        if (
            not self._length.isdecimal()
            or len(self._length) > 9
            or not 0 < int(self._length) <= most
        ):
            raise BadugiError(f"Type a number of {self._unit} from 1 to {most}.")
        seat_the_class(self.room, self._settings, **{self._unit: int(self._length)})
        self._shows_hand, self._advice = False, None

    def on_end(self, _: str) -> None:
        end_class_game(self.room, at_once=False)

    def on_stop(self, _: str) -> None:
        self._act_to_confirm = ""
        end_class_game(self.room, at_once=True)

    def on_turn_on(self, yes_or_no: str) -> None:
        self.room.turn_on(yes_or_no == "yes")

    def on_despite_exams(self, _: str) -> None:
        self.room.open_despite_exams()

    def on_close(self, table_id: str) -> None:
        if table := self.room.find(table_id):
            self.room.close_table(table)

    def on_names(self, yes_or_no: str) -> None:
        self._shows_names = yes_or_no == "yes"

    def on_order(self, measure: str) -> None:
        self._order = measure

    def on_hand(self, _: str) -> None:
        self._shows_hand = True

    def on_advise(self, _: str) -> None:
        _, dispute = self._dispute
        assert dispute and dispute.before.to_act is not None
        view = dispute.before.view(dispute.before.to_act)
        self._advice = run_brief_job("Thinking", coach.advise, view)

    def draw_table(self, table: SharedTable) -> Content:
        return [
            row(
                bold(f"Table {table.record.number}"),
                button("Stop watching", "watch"),
                style=SPREAD_OUT,
            ),
            self.draw_deal(table) or note("This table has not begun to deal."),
        ]

    def draw_room(self) -> Content:
        if game := self.room.running_game:
            return stack(self._why_closed(), self._progress(game), class_="bl-projected")
        game = self.room.latest_game
        return [
            self._why_closed() or self._seating_form(),
            self._open_tables(),
            self._results(game) if game else None,
            self._off_switch(),
        ]

    def _off_switch(self) -> Content:
        if not self.school_class.details.has_tables:
            return None
        return row(button("Turn the tables off", "turn_on", "no", style=QUIET), style=TOP_BORDER)

    def _why_closed(self) -> Content:
        if not self.school_class.details.has_tables:
            return [
                note("The tables are off."),
                row(button("Turn the tables on", "turn_on", "yes")),
            ]
        if exams := exams_that_close_tables(self.examiner):
            return [
                note(f"The tables are closed while “{exams[0].title}” is open.", tone="warn"),
                row(button("Let those who are not writing play", "despite_exams")),
            ]
        return None

    def _seating_form(self) -> Content:
        present = pluralise(len(self.room.present_ids()), "learner")
        closing = " The tables below will close." if self.room.tables else ""
        return [
            row(
                button("Seat the class", "seat", primary=True),
                field("for", "length", self._length, submit="seat", width=70),
                menu(
                    tag("span", "Unit", class_="bl-speech"),
                    "unit",
                    ["deals", "minutes"],
                    self._unit,
                ),
            ),
            small(
                f"Here now: {present}. Every table gets the same shuffles, and anyone who comes "
                f"late can join. A deal takes a minute or two.{closing}"
            ),
            details(
                "Choose the game",
                row(
                    game_menus(self._settings), pace_menus(self._settings, needs_bots=True), gap=12
                ),
            ),
        ]

    def _open_tables(self) -> Content:
        tables = [
            self.draw_listed_table(
                table,
                button("Watch", "watch", table.id, style=QUIET),
                button("Close it", "close", table.id, style=QUIET),
            )
            for table in self.room.tables
        ]
        return [row(heading("Open tables"), self._names_switch()), tables] if tables else None

    def _names_switch(self) -> Content:
        value = "no" if self._shows_names else "yes"
        return button("Show names", "names", value, pressed=self._shows_names, style=QUIET)

    # While the class plays. No card is shown, since a slower table has yet to be dealt it.

    def _progress(self, game: ClassGame) -> Content:
        tables = self.room.tables
        is_ending = game.ends is not None and game.ends <= now()
        if is_ending:
            length: Content = "These are the last deals"
        elif game.ends:
            length = countdown((game.ends - now()).total_seconds())
        else:
            length = pluralise(game.deals, "deal")
        furthest = max([game.deals, *(table.cards.deal_count for table in tables)])
        return [
            row(
                heading(str(game.settings.rules)),
                bold(length),
                style=f"{SPREAD_OUT};font-size:22px",
            ),
            row([self._table_progress(table, furthest) for table in tables], gap=16),
            row(
                None if is_ending else button("End after this deal", "end"),
                clock_menu(game.settings.clock),
                render.full_screen_button(),
                self._names_switch(),
                gap=12,
            ),
            self.confirm_button("Stop at once", "stop", "The deals in progress will not count."),
        ]

    def _table_progress(self, table: SharedTable, furthest: int) -> Content:
        record, cards = table.moment
        done = cards.deal_count - bool(cards.to_act)
        playing = [person for person in table.people if not person.sitting_out]
        who = f"{len(playing)} playing"
        if self._shows_names:
            who = ", ".join(self.name_of(person.learner_id) for person in playing)
        if away_count := len(table.people) - len(playing):
            who += f", {away_count} sitting out"
        return stack(
            text(bold(f"Table {record.number}"), f": {done} played", style="font-size:20px"),
            meter(done / max(1, furthest), f"Table {record.number}"),
            small(who.removeprefix(", ")),
            gap=3,
            style="flex:1 1 190px",
        )

    # Afterwards.

    def _results(self, game: ClassGame) -> Content:
        order_menu = menu(
            "Best first by", "order", {key: one.title for key, one in MEASURES.items()}, self._order
        )
        return stack(
            self._disputed_deal(game),
            heading(f"The standings of the game at {self.format_time(game.started)}"),
            row(order_menu, self._names_switch(), render.full_screen_button()),
            standings_table(self.school_class, game, self._order, shows_names=self._shows_names),
            style=TOP_BORDER,
            class_="bl-projected",
        )

    def _disputed_deal(self, game: ClassGame) -> Content:
        if self._dispute[0] != game.id:
            self._dispute = game.id, biggest_disagreement(self.school_class.deals_in(game))
        _, dispute = self._dispute
        if dispute is None:
            return small("No two people chose differently in the very same situation.")
        controls: Content = None
        if not self._shows_hand:
            controls = row(button("Turn over that hand", "hand", primary=True))
        elif self._advice:
            controls = render.hint(self._advice)
        elif coach.knows(game.settings.rules):
            controls = row(button("Ask the coach", "advise", primary=True))
        return disputed_deal(dispute, shows_hand=self._shows_hand, controls=controls)
