"""One table of a class. Each change is on the disk before any subscriber hears of it."""

from __future__ import annotations

from dataclasses import replace
from hashlib import sha256
from time import monotonic
from typing import TYPE_CHECKING, Any

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import now
from badugi_lessons.course.widgets import SPEEDS
from badugi_lessons.game import bots
from badugi_lessons.game.bots import BOT_NAMES, CardTable, Player, bot_name
from badugi_lessons.game.engine import Action, check_players
from badugi_lessons.school.classes import (
    ClassGame,
    Learner,
    PlayedDeal,
    Seated,
    TableRecord,
    TableSettings,
)
from badugi_lessons.study.strong_bots import expert, solid

from .subscribers import Subscribers

if TYPE_CHECKING:
    from .card_room import CardRoom

BOT_KINDS = {
    bot_name(bot): bot for bot in (solid, expert, bots.steady, bots.rock, bots.caller, bots.maniac)
}
CLOCKS = (15, 30, 60, 120, 0)  # In seconds. 0 is no clock.
MISSED_TURNS_TO_SIT_OUT = 2
GRACE_SECONDS = 30  # A clock waits this much longer when people may still be finding their seats.
_SECONDS_BETWEEN_DEALS = 3.0
_SECONDS_AFTER_SHOWDOWN = 7.0
_IDLE_SECONDS = 2 * 3600  # A table at which nothing has happened for this long is closed.


class SharedTable:
    """A `CardTable` with people in its chairs, a clock, and subscribers.

    A host calls `step` whenever `seconds_to_wait` has run out.
    """

    def __init__(self, room: CardRoom, record: TableRecord) -> None:
        self.id = record.id
        self.subscribers = Subscribers()
        self._room = room
        self._records = room.school_class
        # The two change together, so that a thread which is drawing never mixes two moments.
        self.moment = record, CardTable.restore(record.settings.rules, record.state)
        self.restart_clock()

    @property
    def record(self) -> TableRecord:
        return self.moment[0]

    @property
    def cards(self) -> CardTable:
        return self.moment[1]

    @property
    def people(self) -> list[Seated]:
        return [person for person in self.record.chairs if person]

    def seated(self, learner_id: str) -> Seated | None:
        return next((person for person in self.people if person.learner_id == learner_id), None)

    # What people do.

    def sit(self, learner_id: str) -> None:
        """Give a learner a free chair. They are dealt in from the next deal."""
        with self._records.lock:
            self._check_is_open()
            if self._room.table_of(learner_id):
                raise BadugiError("You have a seat already. Leave that one first.")
            chairs = list(self.record.chairs)
            if None not in chairs:
                raise BadugiError("That table is full.")
            chairs[chairs.index(None)] = Seated(learner_id)
            owner_id = "" if self.record.game_id else self.record.owner_id or learner_id
            self._save(chairs=tuple(chairs), owner_id=owner_id)

    def leave(self, learner_id: str) -> None:
        """Free a learner's chair. The table plays out their deal, and keeps their chips."""
        with self._records.lock:
            staying = [person for person in self.people if person.learner_id != learner_id]
            chairs = tuple(person if person in staying else None for person in self.record.chairs)
            owner_id = self.record.owner_id
            if owner_id == learner_id:
                owner_id = staying[0].learner_id if staying else ""
            self._save(chairs=chairs, owner_id=owner_id)

    def sit_out(self, learner_id: str, *, is_out: bool) -> None:
        with self._records.lock:
            self._save(chairs=self._chairs_with(Seated(learner_id, sitting_out=is_out)))

    def act(self, learner_id: str, action: Action, turn: str) -> None:
        """Play a learner's action, if it answers the turn that the table is waiting for."""
        with self._records.lock:
            self._check_is_open()
            if self._room.examiner.attempt_in_progress(learner_id):
                raise BadugiError("Finish your exam first.")
            cards = self.cards
            if cards.turn != turn or cards.to_act != Player(learner_id):
                raise BadugiError("That turn had passed, so your move was not counted.")
            self._save(cards.after(action), chairs=self._chairs_with(Seated(learner_id)))

    def change(self, learner_id: str, **changes: Any) -> None:
        """Change some of the `TableSettings`, for the table's owner."""
        with self._records.lock:
            self._check_owner(learner_id)
            self.change_settings(replace(self.record.settings, **changes))

    def change_settings(self, new: TableSettings) -> None:
        with self._records.lock:
            old, cards, chairs = self.record.settings, self.cards, self.record.chairs
            if (new.rules, new.seats) != (old.rules, old.seats):
                if cards.to_act:
                    raise BadugiError("The game and the seats can change only between deals.")
                new = replace(new, seats=min(new.seats, new.rules.max_players))
                check_players(new.rules, new.seats)
                if len(self.people) > new.seats:
                    raise BadugiError(f"That has {new.seats} seats, and more people are here.")
                chairs = (*self.people, *[None] * (new.seats - len(self.people)))
                cards = cards.cleared(new.rules)
            self._save(cards, settings=new, chairs=chairs)

    def set_dealing(self, learner_id: str, *, is_dealing: bool) -> None:
        """Start to deal, or stop once this deal is over, for the table's owner."""
        with self._records.lock:
            self._check_owner(learner_id)
            if is_dealing and not self._has_players():
                raise BadugiError("A deal needs two players. Wait for someone, or add bots.")
            cards = None if self.cards.to_act or not is_dealing else deal_next(*self.moment)
            self._save(cards, is_dealing=is_dealing)

    def _check_is_open(self) -> None:
        if self._room.find(self.id) is not self:
            raise BadugiError("That table has closed.")
        self._room.check_is_open()

    def _check_owner(self, learner_id: str) -> None:
        self._check_is_open()
        if self.record.owner_id != learner_id:
            raise BadugiError("Only the table's owner can change that.")

    def _chairs_with(self, changed: Seated) -> tuple[Seated | None, ...]:
        return tuple(
            changed if person and person.learner_id == changed.learner_id else person
            for person in self.record.chairs
        )

    # What happens by itself.

    def restart_clock(self) -> None:
        """Give the player whose turn it is their whole time again, and a little more."""
        self._waiting_since = monotonic()
        self._grace = GRACE_SECONDS

    def seconds_on_clock(self) -> float | None:
        """Return how long the person whose turn it is has left, or None if no clock is running."""
        has_clock = self.record.settings.clock and self._awaited_person()
        return self.seconds_to_wait() if has_clock else None

    def seconds_to_wait(self) -> float:
        """Return how long it is until `step` has something to do."""
        return max(0, self._waiting_since + self._pause() - monotonic())

    def _pause(self) -> float:
        settings, cards = self.record.settings, self.cards
        if self._removed_people():
            return 0
        if self._awaited_person():
            return settings.clock + self._grace if settings.clock else _IDLE_SECONDS
        if cards.to_act:
            return SPEEDS[settings.speed] / 1000
        if not self.will_deal_again():
            return _IDLE_SECONDS if self.people or self.record.game_id else 0
        had_showdown = cards.deal and len(cards.deal.view(0).live) > 1
        return _SECONDS_AFTER_SHOWDOWN if had_showdown else _SECONDS_BETWEEN_DEALS

    def step(self) -> None:
        """Do the one thing that is due: a bot's action, the clock's, a new deal, or closing."""
        moment = record, cards = self.moment
        if self.seconds_to_wait() or self._room.why_closed():
            return
        after_bot = None
        if cards.to_act and cards.to_act.bot:  # It thinks outside the lock, so nobody else waits.
            after_bot = cards.after_bot(BOT_KINDS[cards.to_act.bot], record.secret)
        with self._records.lock:
            if self.moment is not moment or self._room.find(self.id) is not self:
                return
            if removed := self._removed_people():
                self.leave(removed[0].learner_id)
            elif after_bot:
                self._save(after_bot)
            elif cards.to_act:
                self._act_for_person()
            elif self.will_deal_again():
                self._save(deal_next(record, cards))
            else:
                self._room.close_table(self)

    def _awaited_person(self) -> Seated | None:
        """Return the person whose turn it is, unless they have left or are sitting out."""
        player = self.cards.to_act
        person = self.seated(player.id) if player else None
        return person if person and not person.sitting_out else None

    def _removed_people(self) -> list[Seated]:
        return [one for one in self.people if not self._records.find(Learner, one.learner_id)]

    def _act_for_person(self) -> None:
        chairs = self.record.chairs
        if person := self._awaited_person():
            missed = person.missed_turns + 1
            is_out = missed >= MISSED_TURNS_TO_SIT_OUT
            chairs = self._chairs_with(Seated(person.learner_id, missed, sitting_out=is_out))
        self._save(self.cards.after_no_choice(), chairs=chairs)

    @property
    def has_played_its_share(self) -> bool:
        """Whether the table is part of a class game that has no more deals for it."""
        game = self._records.find(ClassGame, self.record.game_id)
        if game is None:
            return False
        return 0 < game.deals <= self.cards.deal_count or bool(game.ends and game.ends <= now())

    @property
    def has_shown_last_deal(self) -> bool:
        """Whether its players have had the time to see how their last deal ended."""
        return monotonic() - self._waiting_since > _SECONDS_AFTER_SHOWDOWN

    def will_deal_again(self) -> bool:
        return self.record.is_dealing and self._has_players() and not self.has_played_its_share

    def _has_players(self) -> bool:
        players = [player for player in _players_by_chair(self.record) if player]
        return len(players) > 1 and any(not player.bot for player in players)

    # Saving.

    def _save(self, cards: CardTable | None = None, **changes: Any) -> None:
        """Store a change, with the deal that it ends if there is one. Then tell the subscribers."""
        if self._room.find(self.id) is not self:
            raise BadugiError("That table has closed.")
        old_record, old_cards = self.moment
        cards = cards or old_cards
        record = replace(old_record, state=cards.state, **changes)
        has_moved = cards.turn != old_cards.turn
        finished = [_played_deal(record, cards)] if has_moved and _is_over(cards) else []
        self._records.save_unnoticed(record, *finished)
        was_idle = not old_cards.to_act and not self.will_deal_again()
        if has_moved or was_idle or record.settings.clock != old_record.settings.clock:
            self._waiting_since, self._grace = monotonic(), 0
        self.moment = record, cards
        self.subscribers.tell()
        self._room.table_changed(
            self, is_news=bool(finished) or _lobby(record) != _lobby(old_record)
        )


def deal_next(record: TableRecord, cards: CardTable) -> CardTable:
    """Begin a table's next deal. One shuffle tells nothing about the secret, or the next one."""
    shuffle = sha256(f"{record.secret} {cards.deal_count + 1}".encode()).hexdigest()
    return cards.next_deal(_players_by_chair(record), shuffle, level_stacks=bool(record.game_id))


def _players_by_chair(record: TableRecord) -> list[Player | None]:
    """Return who would be dealt in. In a class game, a bot stands in for whoever sits out."""
    players: list[Player | None] = []
    for name, person in zip(BOT_NAMES, record.chairs, strict=False):
        if person and not person.sitting_out:
            players.append(Player(person.learner_id))
        elif record.settings.bots and (record.game_id or not person):
            players.append(Player(name, record.settings.bots))
        else:
            players.append(None)
    return players


def _is_over(cards: CardTable) -> bool:
    return cards.deal is not None and cards.deal.is_over


def _played_deal(record: TableRecord, cards: CardTable) -> PlayedDeal:
    assert cards.deal and cards.state.record
    return PlayedDeal(
        id=f"{record.id} {cards.deal_count}",
        table_number=record.number,
        settings=record.settings,
        record=cards.state.record,
        payoffs=cards.deal.payoffs,
        finished=now(),
        game_id=record.game_id,
    )


def _lobby(record: TableRecord) -> object:
    """Return what a list of tables shows of one."""
    people = [(one.learner_id, one.sitting_out) for one in record.chairs if one]
    return record.settings, people, record.is_dealing
