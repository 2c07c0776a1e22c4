"""Two learners at one computer. Each notebook has its own kernel, so most tests run both ways."""

import json
import sqlite3
from contextlib import closing, nullcontext

import pytest

from badugi_lessons import BadugiError, quiz, widgets
from badugi_lessons.course import lessons
from badugi_lessons.course.progress import (
    Store,
    Workspace,
    current_workspace,
    store,
    using_workspace,
)
from badugi_lessons.course.quiz import HandIn, Progress
from tests.pages import click, downloaded, sign_in, words
from tests.quiz.helpers import other_kernel, restart, sit, store_file

PERSONAL = {
    "exam": lambda: widgets.Quiz("rules", "exam"),
    "quiz": lambda: widgets.Quiz("ranking"),
    "mock": lambda: widgets.Quiz("mock"),
    "exercise": lambda: widgets.Exercise("rules"),
    "drill": lambda: widgets.Practice("who-wins"),
    "coach": widgets.CoachedTable,
    "editor": widgets.BankEditor,
    "map": widgets.CourseMap,
    "dashboard": widgets.Dashboard,
}


@pytest.fixture(params=["one kernel", "two kernels"])
def elsewhere(request):
    """Makes a widget in another notebook, or in this one."""
    workspace = other_kernel() if request.param == "two kernels" else None

    def make(kind):
        with using_workspace(workspace) if workspace else nullcontext():
            return kind()

    return make


def exam(name, answers=3):
    panel = sign_in(widgets.Quiz("final", "exam"), name)
    for number in range(answers):
        panel.press("choose", f"{number} 0")
        panel.press("next")
    return panel


def work_everywhere():
    panels = {name: make() for name, make in PERSONAL.items()}
    sign_in(panels["exam"], "Ana")
    for number in range(5):
        panels["exam"].press("choose", f"{number} 0")
        panels["exam"].press("next")
    panels["exam"].press("finish")
    for name in ("quiz", "mock", "drill"):
        panels[name].press("answer", 0)
    for option in range(4):
        panels["exercise"].press("answer", f"0 {option}")
    panels["coach"].press("fold")
    panels["editor"].press("text", "Ana's draft")
    return panels


def test_two_workspaces_in_one_process_share_nothing(tmp_path):
    workspaces = [Workspace(Store(tmp_path / name)) for name in ("one", "other")]
    with using_workspace(workspaces[0]):
        mine = work_everywhere()
    with using_workspace(workspaces[1]):
        theirs = {name: make() for name, make in PERSONAL.items()}
        assert (Progress().learner, quiz.start("ranking", "Ana").answers) == ("", {})
    assert all(panel.html == panel.still for panel in theirs.values())
    before = {name: panel.html for name, panel in mine.items()}
    sign_in(theirs["map"], "Ben")
    theirs["drill"].press("answer", 0)  # With neither workspace current.
    assert {name: panel.html for name, panel in mine.items()} == before
    assert [list(workspace.learners().values()) for workspace in workspaces] == [["Ana"], ["Ben"]]
    assert len(workspaces[1].work_of("Ben")) == 1 and not store_file().exists()


def test_a_still_is_the_same_whoever_has_worked():
    blank = {name: make()._repr_mimebundle_()[0] for name, make in PERSONAL.items()}
    for name, panel in work_everywhere().items():
        assert name == "exam" or "Ana" in panel.html
        for shown in (panel, PERSONAL[name]()):
            bundle = shown._repr_mimebundle_()[0]
            assert [bundle[k] for k in ("text/html", "text/plain")] == [
                blank[name][k] for k in ("text/html", "text/plain")
            ]


def test_a_newcomer_finds_every_widget_as_if_nobody_had_used_it(elsewhere):
    panels = work_everywhere()
    sign_in(elsewhere(widgets.CourseMap), "Ben")
    for name, panel in panels.items():
        with using_workspace(Workspace(learner="Ben")):
            new = PERSONAL[name]()
        assert panel.html == new.html, name


def test_shown_widgets_are_told_without_a_click(elsewhere):
    panel, pages = sign_in(widgets.Quiz(), "Ana"), []
    panel.send = pages.append
    sign_in(elsewhere(widgets.CourseMap), "Ben")
    current_workspace().sync()  # As the host does twice a second.
    assert "Ben" in pages[-1]["html"] and "Ana" not in pages[-1]["html"]


def test_a_click_meant_for_the_last_learners_page_counts_for_nobody(elsewhere):
    panel = sign_in(widgets.Practice(), "Ana")
    seen = panel.redraw()["turn"]
    sign_in(elsewhere(widgets.CourseMap), "Ben")
    page = panel.handle({"act": "answer", "value": "0", "seen": seen})
    assert "Someone else has sat down" in page["html"]
    assert current_workspace().work_of("Ana") == current_workspace().work_of("Ben") == []


@pytest.mark.parametrize("mode", ["practice", "exam"])
def test_further_answers_never_go_into_the_last_learners_attempt(elsewhere, mode):
    sit(quiz.start("final", "Ana", mode), 2, upto=2)
    panel = sign_in(widgets.Quiz("final", mode), "Ana")
    sign_in(elsewhere(widgets.CourseMap), "Ben")
    for _ in range(2):
        panel.press("answer", 0), panel.press("choose", "2 0")
    assert len(quiz.start("final", "Ana", mode).answers) == 2


def test_an_exam_asks_who_is_there_before_it_carries_on():
    exam("Ana")
    for panel in (widgets.Quiz("final", "exam"), widgets.Quiz("final")):
        assert "Ana" not in panel.html and "Question" not in words(panel)
        assert "Welcome back: 3 answers" in words(sign_in(panel, "ana"))


def test_work_with_no_name_changes_hands_only_when_it_is_claimed(elsewhere):
    drill = widgets.Practice()
    drill.press("answer", 0)
    panel = sign_in(elsewhere(widgets.CourseMap), "Ben")
    assert "with no name: 1 practice answer." in words(panel)
    click(panel, "No")
    assert "right so far" not in drill.html and len(current_workspace().work_of("")) == 1
    assert "is this your work" not in words(sign_in(panel, "Ben"))
    click(sign_in(panel, "Ana"), "Yes")
    assert [len(current_workspace().work_of(name)) for name in ("", "Ben", "Ana")] == [0, 0, 1]


def test_work_that_was_passed_over_can_be_claimed_later():
    widgets.Practice().press("answer", 0)
    panel = click(sign_in(widgets.Dashboard(), "Ana"), "No")
    click(click(panel, "See whether it is mine"), "Yes")
    assert "Just begun" in words(panel) and "has no name" not in words(panel)


def test_a_quiz_carries_on_when_its_learner_gives_a_name(elsewhere):
    panel = widgets.Quiz("rules")
    panel.press("answer", 0), panel.press("next")
    click(sign_in(elsewhere(widgets.CourseMap), "Ana"), "Yes")
    panel.press("answer", 0)
    assert len(quiz.start("rules", "Ana").answers) == 2


@pytest.mark.parametrize("where", ["in the exam", "on the map", "after a reload"])
def test_a_name_corrected_in_mid_exam_keeps_the_answers_and_the_order(elsewhere, where):
    panel = exam("Ana Le")
    order = panel.attempt.questions
    if where == "after a reload":
        restart()
        panel = widgets.Quiz("final", "exam")
    click(sign_in(elsewhere(widgets.CourseMap) if "map" in where else panel, "Ana Lee"), "Yes")
    panel.press("choose", "3 0")
    file = HandIn.read(downloaded(click(panel, "Out of time")))
    assert (file.learner, len(file.answers), panel.attempt.questions) == ("Ana Lee", 4, order)
    assert list(current_workspace().learners().values()) == ["Ana Lee"]


def test_a_newcomer_in_mid_exam_leaves_it_with_its_learner():
    panel = click(sign_in(exam("Ana"), "Ben"), "No")
    assert (panel.attempt.learner, panel.attempt.answers) == ("Ben", {})
    assert len(quiz.start("final", "Ana", "exam").answers) == 3


def test_someone_who_gave_another_learners_name_takes_only_their_own_work():
    sit(quiz.start("rules", "Ben"), 2, upto=2)
    panel = exam("Ben")
    sit(quiz.start("rules", "Ben"), 3, upto=3)
    panel.press("rename"), panel.press("name", "Ana")
    click(click(panel, "I am Ben"), "Only the latest")
    assert len(panel.attempt.answers) == 3 and panel.attempt.learner == "Ana"
    assert [len(quiz.start("rules", name).answers) for name in ("Ben", "Ana")] == [3, 0]


def test_erasing_reaches_every_widget_and_nothing_more_is_saved_under_the_name(elsewhere):
    panels, attempt = work_everywhere(), sit(quiz.start("odds", mode="exam"), 1, upto=1)
    dashboard = click(elsewhere(widgets.Dashboard), "Erase")
    assert "That is 1 unfinished exam, 1 coached deal" in words(dashboard)
    click(dashboard, "Erase it all")
    assert all(panel.html == panel.still for panel in panels.values())
    panels["quiz"].press("answer", 0)
    with pytest.raises(BadugiError, match="has been erased"):
        sit(attempt, 2, upto=2)
    assert len(current_workspace().work_of("")) == 2
    assert not [path for path in store_file().parent.iterdir() if b"Ana" in path.read_bytes()]


def test_an_import_reaches_every_widget(elsewhere):
    with using_workspace(Workspace(learner="Ben")):
        sit(quiz.start("ranking"), 3, upto=3)
        content = quiz.export_progress()
    panels = work_everywhere()
    elsewhere(widgets.Dashboard).press("import", "ben.json", content)
    assert "Question 4 of 5" in words(panels["quiz"])
    assert not [name for name, panel in panels.items() if "Ana" in panel.html]


def test_the_export_link_holds_everything_up_to_the_click(elsewhere):
    exam("Ana")
    dashboard, drill = click(widgets.Dashboard(), "Export"), elsewhere(widgets.Practice)
    for _ in range(3):
        drill.press("answer", 0), drill.press("next")
    content = downloaded(dashboard)
    assert len(json.loads(content)["entries"]) == len(current_workspace().work_of("Ana")) == 7
    Progress().erase()
    quiz.import_progress(content)
    assert len(quiz.start("final", mode="exam").answers) == 3


@pytest.mark.parametrize("opened", ["before the lock", "during it"])
def test_an_answer_given_while_the_file_is_locked_stays_its_learners(monkeypatch, opened):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 0.01)
    drill = sign_in(widgets.Practice(), "Ana")
    with closing(sqlite3.connect(store_file(), isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        if opened == "during it":
            restart()
            drill = widgets.Practice()
        drill.press("answer", 0)
        assert "Ana" in words(drill) and "locked" in words(drill)
    sign_in(drill, "Ben")
    assert [len(other_kernel().work_of(name)) for name in ("Ana", "Ben", "")] == [1, 0, 0]


def test_signing_out_leaves_the_workspace_to_nobody(elsewhere):
    panel = exam("Ana")
    click(click(elsewhere(widgets.Dashboard), "Not you?"), "Sign out")
    restart()
    assert "Ana" not in panel.html and Progress().learner == ""


def test_uploaded_hands_and_marks_are_not_left_for_a_newcomer():
    Progress.sign_in("Ana")
    review, marker = widgets.HandReview(), widgets.Marker()
    review.press("upload", "anas-hands.txt", b"notes")
    marker.press("files", "a.json", sit(quiz.start("final"), 24).to_hand_in().content)
    assert "anas-hands" in review.html and "Ana" in click(marker, "Mark").html
    Progress.sign_in("Ben")
    assert "anas-hands" not in review.html and "Ana" not in marker.html


@pytest.mark.parametrize("file", [None, "odds"])
def test_a_newcomer_gets_the_exam_that_they_chose_before_giving_a_name(file):
    Progress.sign_in("Ana")
    panel = widgets.Quiz("final")
    panel.press("mode", "exam")
    if file:
        panel.press("file", "odds.toml", (lessons.QUIZZES / "odds.toml").read_bytes())
        assert "open the quiz file again" in panel.html
    sign_in(panel, "Eve")
    attempt = panel.attempt
    assert (attempt.learner, attempt.mode, attempt.bank.id) == ("Eve", "exam", file or "final")


def test_correcting_a_name_into_someone_elses_carries_a_warning():
    exam("Anna")
    panel = exam("Hal")
    for name, warned in (("Anna", True), ("Hall", False)):
        panel.press("rename")
        panel.press("name", name)
        panel.press("sign_in", "correct")
        assert ("has work here already" in words(panel)) == warned
        click(panel, "Cancel")


def test_the_next_person_cannot_get_the_teachers_files_back():
    Progress.sign_in("Teacher")
    marker = widgets.Marker()
    marker.press("roster", "class.csv", b"Name\nAna Lee")
    Progress.sign_in("Ben")
    assert "Ana Lee" not in words(marker) and "Undo" not in words(marker)
