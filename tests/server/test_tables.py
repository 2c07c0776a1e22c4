"""Tables over real sockets: what is sent, what survives a kill, and the way in for friends."""

import json
import re
import time
from contextlib import closing, suppress

import websocket

from badugi_lessons.game.cards import DECK
from badugi_lessons.school.classes import PlayedDeal, School, TableRecord
from tests.pages import buttons, words
from tests.playing import cards_seen

from .clients import Person, Server, set_exam


def catch_up(tabs):
    for tab in tabs:
        tab.send()


def move(tabs):
    """Whoever has the turn calls or stands pat. Gives the turn that was answered."""
    give_up = time.monotonic() + 30
    while time.monotonic() < give_up:
        catch_up(tabs)
        for tab in tabs:
            for _, act, turn in buttons(tab):
                if act in ("call", "draw"):
                    assert "did not work" not in tab.press(act, turn)
                    return turn
        if "You end this deal" in tabs[0]:
            return None
        time.sleep(0.05)
    raise AssertionError(f"Nobody has the turn: {tabs}")


def three_and_a_bot(server):
    teacher = server.make("Year 10")
    people = [server.join(teacher.code, name) for name in ("Ana", "Bo", "Cy")]
    tabs = [people[0].open("tables").click("Open a table")]
    tabs += [person.open("tables").click("Sit down") for person in people[1:]]
    tabs[0].press("set_seats", 4).press("set_bots", "caller").press("set_speed", "instant")
    tabs[0].click("Deal").press("deal", "no")
    return teacher, people, tabs


def stored(server, kind):
    server.kill()
    with closing(School(server.folder)) as school:
        return school.classes()[0].all(kind)


def test_no_message_has_a_hidden_card_or_anything_of_the_shuffle(tmp_path):
    with Server(tmp_path) as server:
        teacher, people, tabs = three_and_a_bot(server)
        onlooker = server.join(teacher.code, "Di")
        watching = [one.open("tables").click("Watch") for one in (onlooker, teacher)]
        tabs[0].send()
        while move(tabs) and "Second draw" not in tabs[0]:
            catch_up(watching)
        catch_up([*tabs, *watching])
        (table,) = stored(server, TableRecord)
    record = table.state.record
    deal = record.replay(table.settings.rules)
    seats = [record.seat_of(person.learner_id) for person in table.chairs[:3]]
    for person, seat in zip([*people, onlooker, teacher], [*seats, None, None], strict=True):
        heard = "\n".join(person.received + person.frames).replace("\ufe0e", "")
        cards = {str(card) for card in DECK if card.name in heard or card.label in heard}
        assert cards == cards_seen(deal, seat) and "bl-felt" in heard
        assert record.shuffle[:10] not in heard and table.secret[:10] not in heard


def test_a_kill_in_mid_deal_loses_no_action_and_no_chip_and_a_new_device_has_the_seat(tmp_path):
    with Server(tmp_path) as server:
        teacher, people, tabs = three_and_a_bot(server)
        key = re.search(r"this key: (\w{4} \w{4})", words(people[1].open("index")))[1]
        for _ in range(2):
            answered = [move(tabs) for _ in range(4)]
            hand = re.search(r"You get (\S+)", words(tabs[1]))[1]
            (table,) = stored(server, TableRecord)
            assert len(table.state.record.actions) > int(answered[-1].partition(".")[2])
            server.start()
            people[1] = server.join(teacher.code, "Bo", key)
            tabs = [person.open("tables") for person in people]
            assert f"You get {hand}" in tabs[1]
        while move(tabs):
            pass
        (deal,) = stored(server, PlayedDeal)
        (table,) = stored(server, TableRecord)
    assert not deal.record.automatic and sum(table.state.stacks.values()) == 800
    assert deal.replay().pot == 16


def frames_within(tab, seconds):
    frames = []
    tab.socket.settimeout(seconds)
    with suppress(websocket.WebSocketTimeoutException):
        while True:
            frames.append(json.loads(tab.socket.recv()))
    return [frame for frame in frames if "pages" in frame]


def test_an_action_is_pushed_to_its_own_table_alone(server, teacher):
    people = [server.join(teacher.code, name) for name in ("Ana", "Bo", "Cy")]
    owner = people[0].open("tables").click("Open a table")
    other = people[1].open("tables").click("Sit down")
    elsewhere = people[2].open("tables").click("Open a table")
    owner.click("Deal")
    for tab in (other, elsewhere):
        frames_within(tab, 0.4)
    owner.click("Call")
    assert len(frames_within(other, 0.5)) == 1 and frames_within(elsewhere, 0.1) == []


def test_the_class_is_called_to_its_seats_and_the_coach_costs_each_decision(server, teacher):
    people = [server.join(teacher.code, name) for name in ("Ana", "Bo")]
    home = people[0].open("index")
    projector = teacher.open("tables").press("set_seats", 2).press("length", 1)
    projector.click("Seat the class")
    while "playing at the tables" not in home.banner:
        home.receive()
    for tab in [person.open("tables") for person in people]:
        if "Fold" in tab:
            tab.click("Fold")
    projector.until("The standings")
    while "left to review" in projector:
        projector.receive()
    assert re.search(r"Player 2 −2 \(2nd\) – \d+\.\d \(1st\) 1", words(projector))


def friend(server, name):
    person = Person(server.address)
    assert "Play with friends" in person.get("").text
    person.post("friends", name=name)
    return person


def test_friends_get_a_link_to_a_seat_and_nothing_else_of_the_server(tmp_path):
    with Server(tmp_path) as server:
        ana = friend(server, "Ana")
        table = ana.open("index")
        assert "QR code" in table.html
        bo = Person(server.address)
        bo.post(re.search(r"http\S+", words(table))[0], name="Bo")
        assert "Ana and you" in bo.open("index")
        assert "Your turn" in table.until("Bo and you").click("Deal")
        for page in ("05_quiz.html", "study.html", "notebooks/05_quiz.ipynb", "papers.html"):
            assert ana.get(page).status_code == 404
        assert "Type a name" in friend(server, " ").reply.text

        teacher = server.make("Year 10")
        exam = set_exam(teacher, "rules")
        table.until("a class on this server has an exam")
        exam.click("Close it now")
        table.until("Your turn")
        classes = server.teacher().open("index")
        assert "It has 1 table" in classes and "Play with friends</a>" not in classes.html
        classes.click("Turn it off")
        table.until("turned these tables off")
        server.kill()
        server.start()
        stranger = Person(server.address)
        assert "Play with friends" not in stranger.get("").text
        assert stranger.post("friends", name="Cy").status_code == 403
