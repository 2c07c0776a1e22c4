"""A class at its tables, with a timer that the test turns by hand."""

from contextlib import closing

import pytest

from badugi_lessons.school.classes import School
from badugi_lessons.school.tables import CardRoom, card_room, shared_table
from tests.playing import passive


class Club:
    def __init__(self, folder, monkeypatch):
        self.folder, self.time = folder, 1000.0
        for module in (shared_table, card_room):
            monkeypatch.setattr(module, "monotonic", lambda: self.time)
        self.school = School(folder)
        self.id = self.school.create_class("Year 10").details.id
        self._open()

    def _open(self):
        self.examiner = self.school.examiners[self.id]
        self.records = self.examiner.school_class
        self.room = CardRoom(self.school, self.examiner)

    def restart(self):
        self.close()
        self.school = School(self.folder)
        self._open()

    def close(self):
        self.school.close()

    def admit(self, *names):
        ids = [self.records.admit(name, f"phone of {name}").id for name in names]
        for id in ids:
            self.room.note_presence(id)
        return ids

    def table_for(self, ids, **settings):
        table = self.room.open_table(ids[0])
        for id in ids[1:]:
            table.sit(id)
        table.change(ids[0], **settings)
        table.set_dealing(ids[0], is_dealing=True)
        return table

    def wait_for(self, table):
        """Let the time pass until the table does something by itself."""
        self.time += table.seconds_to_wait() + 0.01
        table.step()

    def move(self, table, choose=passive):
        """Play one action, whoever's it is, or else begin the next deal."""
        player = table.cards.to_act
        if player and (person := table.seated(player.id)) and not person.sitting_out:
            table.act(player.id, choose(table.cards.deal), table.cards.turn)
        else:
            self.wait_for(table)

    def finish_deal(self, table, choose=passive):
        self.move(table, choose)
        while table.cards.to_act:
            self.move(table, choose)

    def finish_game(self, choose=lambda table: passive):
        for table in self.room.tables:
            while table.cards.to_act or table.will_deal_again():
                self.move(table, choose(table))
        self.time += 10
        self.room.step()


@pytest.fixture
def club(tmp_path, monkeypatch):
    with closing(Club(tmp_path / "classes", monkeypatch)) as club:
        yield club
