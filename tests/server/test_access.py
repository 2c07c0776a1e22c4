"""For every route and message: a stranger, a learner and another class's get only their own."""

import json
import re
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
import requests
import websocket

from badugi_lessons import quiz
from badugi_lessons.course import lessons
from badugi_lessons.hosts.server import limits
from badugi_lessons.hosts.server.application import ROUTES
from badugi_lessons.hosts.server.websocket import NOT_UNDERSTOOD, SIGNED_OUT, TOO_MANY_TABS
from badugi_lessons.school.widgets import class_pages as panels
from tests.pages import buttons, downloaded, words

from .clients import Closed, Person, Server, Widget, set_exam

COURSE = [*(lesson.notebook for lesson in lessons.LESSONS), *lessons.OTHER_PAGES]
TEACHERS = ["live", "exams", "progress", "learners", "teacher", "teaching", "class", "quizzes"]
TEACHERS += ["assignments", "gradebook"]
PANELS = [one for one in vars(panels).values() if isinstance(one, type)]
ACTS = {name[3:] for panel in PANELS for name in dir(panel) if name.startswith("on_")}
MARKUP = "<img src=x onerror=alert(1)>{{7*7}}"


@pytest.fixture(scope="module")
def cast(server):
    teacher, other = server.make("Ours"), server.make("Theirs")
    people = {
        "ana": server.join(teacher.code, "Ana Lee"),
        "bo": server.join(teacher.code, "Bo Chen"),
    }
    people |= {"outsider": server.join(other.code, "Cy Diaz"), "stranger": Person(server.address)}
    exam = set_exam(teacher, "mock")
    people["bo"].open("index").click("Start").press("choose", "0 0").click("Finish", "Yes")
    learner_page = re.search(r'href="(learner-\w+).html"', teacher.open("progress").html)[1]
    return SimpleNamespace(teacher=teacher, exam=exam, learner_page=learner_page, **people)


def fetch(person, address):
    return person.session.get(address, allow_redirects=False, timeout=30)


def files_of(cast):
    pages = [
        f"{name}.html" for name in ("index", "leave", "rules-sheet", "papers", *COURSE, *TEACHERS)
    ]
    papers = f"{cast.exam.page.replace('exam', 'papers')}.html"
    notebooks = [f"notebooks/{name}.ipynb" for name in COURSE]
    others = ["tables.html", "strategy-card.html", f"{cast.learner_page}.html", "export.zip"]
    return ["", *dict.fromkeys(pages), *notebooks, f"{cast.exam.page}.html", papers, *others]


def test_these_tests_know_of_every_route():
    assert [handler.__name__ for _, handler in ROUTES] == [
        "ClassCodeHandler",
        "FriendsHandler",
        "PanelSocket",
        "PageHandler",
    ]


def test_the_teachers_files_are_the_teachers_alone(cast, server):
    for address in [cast.teacher.home + name for name in files_of(cast)] + [
        server.address + "teach/"
    ]:
        assert fetch(cast.teacher, address).status_code == 200, address
        for person in (cast.stranger, cast.ana, cast.outsider):
            reply = fetch(person, address)
            assert reply.status_code == 403 and "Ours" not in reply.text, address


def test_a_classs_files_are_its_learners_and_none_is_the_teachers(cast):
    barred = re.compile(rf"(notebooks/)?({'|'.join(TEACHERS)}|learner|papers|exam|export)\b")
    for name in files_of(cast):
        reply = fetch(cast.ana, cast.ana.home + name)
        assert reply.status_code == (404 if barred.match(name) else 200), name
        assert "Bo Chen" not in reply.text
        for person in (cast.stranger, cast.outsider, cast.teacher):
            page = fetch(person, cast.ana.home + name).text
            assert "Your name, as" in page and not re.search("data-who|Ana Lee|Bo Chen", page), name


@pytest.mark.parametrize(
    "path",
    ["../school.sqlite", "%2e%2e/school.sqlite", "class.sqlite", "x/y", "notebooks/../papers.html"],
)
def test_no_other_file_is_served(cast, path):
    request = cast.ana.session.prepare_request(requests.Request("GET", cast.ana.home))
    request.url += path
    assert cast.ana.session.send(request).status_code == 404


def test_a_socket_opens_only_for_its_owner(cast):
    for owner in (cast.teacher, cast.ana):
        for person in {cast.stranger, cast.outsider, cast.bo, cast.ana, cast.teacher} - {owner}:
            widget = Widget(person.connect(owner.home, owner.fingerprint), "index", 0, [])
            assert widget.receive() is None and widget.closed == SIGNED_OUT


def test_a_learner_cannot_ask_for_a_teachers_panel(cast):
    for page, cell in [
        *((name, 0) for name in TEACHERS),
        (cast.exam.page, 1),
        (cast.learner_page, 0),
        ("teacher", 3),
        ("index", 3),
        ("index", -1),
    ]:
        with pytest.raises(Closed, match=str(NOT_UNDERSTOOD)):
            cast.ana.open(page, cell)


def test_no_act_of_any_class_panel_works_from_a_learners_page(cast, server):
    dee = server.join(cast.teacher.code, "Dee")  # So many clicks would use up Ana's allowance.
    home, exam = dee.open("index"), cast.exam.page.partition("-")[2]
    before = cast.exam.press("").html
    assert len(ACTS) > 40
    for act in ACTS - {"begin"}:
        assert "not on the page" in home.press(act, exam), act
    assert cast.exam.press("").html == before
    assert "not on the page" in cast.outsider.open("index").press("begin", exam)
    received = [*cast.ana.received, *dee.received, *cast.outsider.received]
    assert not re.search("Bo Chen|Handed in", "".join(received))


def test_code_in_a_message_is_not_run(cast, tmp_path):
    widget, proof = cast.ana.widget("play", "Play("), tmp_path / "ran"
    assert widget.send(source=f"open({str(proof)!r}, 'w')", do="run")
    assert "Your turn" in widget and not proof.exists()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[]",
        "7",
        "[" * 10**5,
        '{"id":1}',
        '{"id":1,"page":"index","cell":"0"}',
        '{"id":1,"page":"index","cell":0,"files":["*"]}',
    ],
    ids=range(8),
)
def test_a_garbled_message_closes_that_socket_alone(cast, text):
    widget = cast.ana.open("index")
    widget.socket.send(text)
    with pytest.raises(Closed, match=str(NOT_UNDERSTOOD)):
        widget.until("never")
    assert "Badugi exam" in cast.ana.open("index")


def test_what_is_too_large_is_refused(cast):
    widget = cast.ana.open("index")
    with pytest.raises((Closed, OSError, websocket.WebSocketException)):
        widget.press("name", "x" * 2 * limits.MAX_LEARNER_FILE_BYTES)
    with pytest.raises((requests.ConnectionError, requests.HTTPError)):
        cast.stranger.post("", code="x" * limits.MAX_FORM_BYTES).raise_for_status()
    assert (
        "up to 100 characters" in Person(cast.ana.address).post(cast.ana.home, name="x" * 101).text
    )


def test_a_learners_uploads_add_up_to_a_limit(server, teacher):
    review = server.join(teacher.code, "Ana").widget("practice", "Dashboard")
    told = [
        "too many files" in review.press("import", "a.json", b" " * limits.MAX_LEARNER_FILE_BYTES)
        for _ in range(11)
    ]
    assert told == [False] * 10 + [True]


def test_a_flood_of_clicks_is_slowed_and_a_flood_of_pages_refused(server, teacher):
    ana, bo = server.join(teacher.code, "Ana"), server.join(teacher.code, "Bo")
    statuses = [fetch(ana, f"{ana.home}leave.html").status_code for _ in range(400)]
    assert statuses[0] == 200 and 429 in statuses
    assert fetch(bo, f"{bo.home}leave.html").status_code == 200


def test_the_oldest_of_too_many_tabs_is_closed(server, teacher):
    ana = server.join(teacher.code, "Ana")
    tabs = [ana.open("index") for _ in range(limits.MAX_TABS + 1)]
    with pytest.raises(Closed, match=str(TOO_MANY_TABS)):
        tabs[0].until("never")
    assert tabs[1].send()


def test_other_origins_forged_forms_and_other_host_names_are_refused(cast, server):
    elsewhere = "http://elsewhere.example"
    for person in (cast.ana, cast.teacher):
        for origin in (elsewhere, "null", "http://127.0.0.1:1"):
            with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
                person.connect(origin=origin)
        token = re.search('name="_xsrf" value="(.*?)"', person.session.get(server.address).text)[1]
        for address in (server.address, person.home + "leave.html", person.home + "index.html"):
            assert person.session.post(address, {"code": "X"}).status_code == 403
            forged = person.session.post(address, {"_xsrf": token}, headers={"Origin": elsewhere})
            assert forged.status_code == 403
        assert person.open("index").html
    rebound = requests.get(server.address, headers={"Host": f"elsewhere.example:{server.port}"})
    assert rebound.status_code == 403


def test_the_secret_is_needed_and_leaves_the_address(server):
    stranger = Person(server.address)
    for token in ("", "wrong", "é"):
        assert stranger.get(f"{server.address}teach/?token={token}").status_code == 403
    reply = Person(server.address).get(server.link)
    assert reply.status_code == 200 and "token" not in reply.url
    assert "HttpOnly" in reply.history[0].headers["Set-Cookie"]
    assert server.link.partition("=")[2] not in reply.text


def test_guessing_is_limited_with_room_for_a_school(tmp_path):
    with Server(tmp_path) as server:
        teacher, stranger = server.make("Ours"), Person(server.address)
        ana = server.join(teacher.code, "Ana")
        guesses = [stranger.post(ana.home, name="Ana", key=str(n)).status_code for n in range(22)]
        assert guesses == [403] * 20 + [429] * 2
        form = {"_xsrf": re.search('_xsrf" value="(.*?)"', stranger.reply.text)[1], "code": "?"}
        wrong = [stranger.session.post(server.address, form).status_code for _ in range(1100)]
        assert set(wrong[:1000]) == {404} and 429 in wrong
        assert (
            "data-who" in Person(server.address).post(ana.home, name="Bo").text
        )  # By the QR code.


def test_signing_out_or_being_removed_closes_every_tab(server, teacher):
    ana, bo = server.join(teacher.code, "Ana"), server.join(teacher.code, "Bo")
    hers, his, cookies = ana.open("index"), bo.open("index"), ana.session.cookies.copy()
    key = re.search(r"this key: (\w+ \w+)", words(hers))[1]
    ana.post("leave.html")
    learners = teacher.open("learners")
    learners.press(*buttons(learners)[1][1:]).click("Remove this learner", "Yes")
    for tab in (hers, his):
        with pytest.raises(Closed, match=str(SIGNED_OUT)):
            tab.until("never")
    assert "data-who" not in requests.get(bo.home, cookies=cookies).text
    assert "Someone has joined" in server.join(teacher.code, "ana").reply.text
    assert server.join(teacher.code, "ana", key).fingerprint == ana.fingerprint


def test_no_lesson_gives_an_exams_key_until_the_answers_are_shown(server, teacher):
    ana = server.join(teacher.code, "Ana")
    practice = ana.widget("05_quiz", "Quiz(").click("Start").press("answer", 0)
    dashboard = ana.widget("practice", "Dashboard").click("Export")
    saved = json.loads(downloaded(dashboard))
    question = quiz.load("final").questions[1]
    for n, entry in enumerate(saved["entries"]):  # A miss from long ago, so that its review is due.
        entry |= {
            "id": f"old {n}",
            "at": "2020-01-01T00:00:00+00:00",
            "kind": entry["kind"].replace(" ", " old"),
        }
        entry["data"] |= {"id": f"old{entry['data'].get('id')}", "question": question.id}
        entry["data"]["option"] = next(one.id for one in question.options if not one.correct)
    dashboard.press("import", "old.json", json.dumps(saved).encode())
    drills = ana.widget("practice", "Practice(").press("kind", "due")
    assert words(question.text)[:25] in drills
    settings = set_exam(teacher, "final")
    practice.until("Closed for now")
    assert "not on the page" in practice.press("next")
    assert "teacher has set" in dashboard.until("Your progress").click("Export")
    assert "download" not in dashboard.html
    assert "Nothing is due" in drills.press("kind", "due")
    assert words(question.text)[:25] not in drills
    settings.click("Close it now", "Marks and answers")
    assert "Question 2 of 24" in practice.until("The Badugi quiz").until("Question")


def test_the_lessons_are_closed_during_an_attempt(server, teacher):
    ana = server.join(teacher.code, "Ana")
    judge = ana.widget("02_hand_ranking", "Judge(")
    set_exam(teacher, "mock")
    home = ana.open("index").click("Start")
    assert not buttons(judge.until("Closed for now"))
    for name in ("02_hand_ranking.html", "rules-sheet.html", "notebooks/01_rules.ipynb"):
        assert ana.get(name).url == urljoin(ana.home, "index.html")
    home.click("Finish", "Yes")
    assert buttons(judge.until("wins"))


def test_a_teacher_cannot_name_a_folder_on_the_server(teacher):
    assert "not on the page" in teacher.widget("teacher", "Marker").press("folder", "/")


def test_names_titles_and_bank_text_stay_text(server):
    teacher = server.make(f"Class {MARKUP}")
    ana = server.join(teacher.code, f"={MARKUP}")
    options = (
        f'[{{ text = "a {MARKUP}", correct = true }}, {{ text = "b", misconception = "{MARKUP}" }}]'
    )
    bank = f'id = "own"\ntitle = "{MARKUP}"\n'
    bank += f'[[questions]]\nid = "q"\ntext = "{MARKUP}"\noptions = {options}'
    live = teacher.open("live").press("bank", MARKUP, bank.encode()).click("Start")
    home = ana.open("index").choose("b")
    live.click("Reveal", "Finish")
    listing = teacher.open("exams").press("bank", MARKUP, bank.encode()).click("Set this exam")
    exam = re.search(r'href="(exam-\w+).html"', listing.html)[1]
    teacher.open(exam).click("Open it now", "Let them sit it anyway")
    home.until("Start").click("Start").choose("b").click("Finish", "Yes")
    teacher.open(exam, 1).click("Make the report")
    for page in ("index", "progress", "learners", exam):
        teacher.open(page)
        teacher.get(f"{page}.html")
    teacher.get(f"{exam.replace('exam', 'papers')}.html")
    for path in ("index.html", "leave.html", server.address):
        ana.get(path)
    ana.received += server.join(teacher.code, f"={MARKUP}").received
    for person in (teacher, ana):
        assert sum("&lt;img src=x" in page for page in person.received) > 5
        assert not [page for page in person.received if "<img src=x" in page or ")&gt;49" in page]
    name = teacher.get("export.zip").headers["Content-Disposition"]
    assert re.fullmatch(r'attachment; filename="[\w-]+\.zip"', name)
