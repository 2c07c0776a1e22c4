"""The base of the learner's and the teacher's pages of tables. It lists them, and shows one."""

from abc import abstractmethod

from badugi_lessons._util import join_words, pluralise
from badugi_lessons.course import render
from badugi_lessons.course.render.markup import Content, bold, row, small, stack
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP
from badugi_lessons.course.widgets import SeatPanel
from badugi_lessons.game.bots import CardTable, Player
from badugi_lessons.game.engine import Action, View, onlookers_view
from badugi_lessons.school.classes import TableRecord
from badugi_lessons.school.tables import CardRoom, SharedTable, Subscribers
from badugi_lessons.school.widgets.class_pages.class_panel import ClassPanel, countdown

_MAX_NAME_LENGTH = 14  # No more than this fits on a seat.


class RoomPanel(ClassPanel, SeatPanel):
    """Shows one table, from the reader's seat or as an onlooker, or else the whole room.

    It subscribes to whichever it shows. Only a `View` is ever drawn, so no hidden card can be.
    """

    learner_id = ""  # It is empty for a teacher.

    def __init__(self, room: CardRoom) -> None:
        ClassPanel.__init__(self, room.examiner)
        self.room = room
        self._watched_id = ""  # The table that the reader has asked to watch.
        self._following = room.subscribers
        self._drawn_concerns: object = None
        self._news_count = 0
        # These describe the table as it was last drawn, which is the one that a click is made on.
        self._view: View | None = None
        self._turn = ""
        self._deal_name: object = None
        self._old_events = 0

    def shown_table(self) -> SharedTable | None:
        return self.room.table_of(self.learner_id) or self.room.find(self._watched_id)

    def version(self) -> object:
        if self._concerns() != self._drawn_concerns:
            self._news_count += 1
        return self._news_count

    def version_changed(self) -> None:
        table = self.shown_table()
        if table is None or (table.id, table.cards.deal_count) != self._deal_name:
            self._problem = ""  # It was about an earlier deal.

    def _concerns(self) -> object:
        table = self.shown_table()
        changes = (table or self.room).subscribers.change_count
        return table, changes, self.school_class.announced_change_count

    def draw(self) -> Content:
        table = self.shown_table()
        self._follow((table or self.room).subscribers)
        self._drawn_concerns = self._concerns()
        self.is_urgent = table is not None
        return self.draw_table(table) if table else self.draw_room()

    def _follow(self, subscribers: Subscribers) -> None:
        if subscribers is not self._following:
            self._following.discard(self)
        self._following = subscribers
        subscribers.add(self)

    @abstractmethod
    def draw_room(self) -> Content:
        """Draw the page of someone who is not at a table."""

    @abstractmethod
    def draw_table(self, table: SharedTable) -> Content:
        """Draw the page of someone who is playing or watching."""

    def on_watch(self, table_id: str) -> None:
        self._watched_id = table_id

    # One table.

    @property
    def view(self) -> View:
        assert self._view, "The buttons that play are drawn only with a deal."
        return self._view

    @property
    def turn(self) -> str:
        return self._turn

    def play(self, action: Action) -> None:
        if table := self.room.table_of(self.learner_id):
            table.act(self.learner_id, action, self._turn)

    def name_of(self, learner_id: str) -> str:
        """Return what this page calls a person."""
        if learner_id == self.learner_id:
            return render.YOU
        learner = self.school_class.learner_now(learner_id)
        name = _short_name(learner.name) if learner else "Someone"
        return f"“{name}”" if name == render.YOU else name

    def draw_deal(self, table: SharedTable, *beside_moves: Content) -> Content:
        """Draw the table's latest deal, if it has had one."""
        record, cards = table.moment
        if not cards.deal or not cards.state.record:
            return None
        players = cards.state.record.players
        seat = cards.state.record.seat_of(self.learner_id)
        view = onlookers_view(cards.deal) if seat is None else cards.deal.view(seat)
        self._take_up(view, table, cards)
        names = [player.id if player.bot else self.name_of(player.id) for player in players]
        remarks = [_remark(player, record) for player in players]
        moves = None
        if view.is_over:
            prompt = self.draw_result(view, names)
        else:
            seconds = table.seconds_on_clock()
            clock = None if seconds is None else small(bold(countdown(seconds, cards.turn)))
            prompt = self.draw_prompt(view, names, beside=clock)
            moves = None if seat is None else self.draw_moves(view)
        return self.in_chosen_deck(
            self.draw_felt(view, names, remarks, self._old_events),
            prompt,
            row(moves, beside_moves, class_="bl-moves"),
            render.split_pot_hands(view, names),
            render.deal_log(view, names, first_new_event=self._old_events or None),
        )

    def _take_up(self, view: View, table: SharedTable, cards: CardTable) -> None:
        """Remember the view that is being drawn, and what is new in it."""
        deal_name = (table.id, cards.deal_count)
        if deal_name != self._deal_name:
            self._old_events = 0
            self._new_turn()
        elif cards.turn != self._turn:
            self._old_events = len(self.view.events)
            self._new_turn()
        self._view, self._turn, self._deal_name = view, cards.turn, deal_name

    # The room.

    def who_is_at(self, table: SharedTable) -> str:
        """Return the people at a table in words, with the reader last."""
        names = [self.name_of(person.learner_id) for person in table.people]
        others = [name for name in names if name != render.YOU]
        return join_words([*others, "you"] if render.YOU in names else others)

    def draw_listed_table(self, table: SharedTable, *buttons: Content) -> Content:
        record = table.record
        who = self.who_is_at(table)
        free = pluralise(record.chairs.count(None), "free seat")
        about = stack(
            bold(f"Table {record.number}: {record.settings.rules}"),
            small(f"{who}. {free}." if who else "Everyone has left."),
            gap=0,
            style=f"flex:1 1 200px;{WRAP}",
        )
        return row(about, row(buttons), style=f"{SPREAD_OUT};{TOP_BORDER}")


def _short_name(name: str) -> str:
    """Return a name that fits on a seat.

    >>> _short_name("Ana Lee"), _short_name("Alexandra Papadopoulou")
    ('Ana Lee', 'Alexandra P')
    """
    first, *others = name.split()
    if len(name) > _MAX_NAME_LENGTH and others:
        name = f"{first} {others[-1][0]}"
    return name if len(name) <= _MAX_NAME_LENGTH else f"{name[: _MAX_NAME_LENGTH - 1]}…"


def _remark(player: Player, record: TableRecord) -> str:
    """Return the word beside a name: a bot's kind, or that a person is not there."""
    playing_ids = [one.learner_id for one in record.chairs if one and not one.sitting_out]
    return player.bot or ("" if player.id in playing_ids else "away")
