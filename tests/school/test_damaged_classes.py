"""A damaged class file is refused when it is opened, or else everything in it is right."""

import io
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from badugi_lessons._util import BadugiError
from badugi_lessons.school.classes import Learner, School, upgrading
from badugi_lessons.school.widgets.class_pages import TeacherHome, export_class
from tests.pages import buttons, click, words
from tests.school.stored_classes import (
    crash,
    damage,
    names_in,
    reopen,
    rows_of,
    unzip_sample,
    zero_page,
)


def outcome(path, content, right_rows):
    """What becomes of a class whose file has this content."""
    for leftover in path.parent.glob("class.*"):
        leftover.unlink()
    path.write_bytes(content)
    with closing(School(path.parent.parent)) as school:
        if school.unopened:
            assert path.read_bytes() == content
            return "refused"
        (examiner,) = school.examiners.values()
        try:
            export_class(examiner)  # It reads every paper and marks every attempt.
            examiner.school_class.remove(examiner.school_class.admit("Newcomer", "a phone"))
        except Exception:
            return "failed later"
    return "opened whole" if rows_of(path) == right_rows else "changed in silence"


@pytest.mark.parametrize("count", [30, pytest.param(271, marks=pytest.mark.thorough)])
def test_a_damaged_file_is_refused_or_opens_whole(tmp_path, count):
    path = unzip_sample(1, tmp_path)
    School(tmp_path).close()
    sound, rows = path.read_bytes(), rows_of(path)
    assert outcome(path, sound, rows) == "opened whole"
    assert outcome(path, sound[:18] + b"\x06" + sound[19:], rows) == "refused"  # Journal mode.
    outcomes = Counter(outcome(path, damage(sound, Random(seed)), rows) for seed in range(count))
    assert set(outcomes) == {"refused", "opened whole"}, outcomes


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE records SET data = replace(data, 'Ana Lee', 'Ana Lea')",
        "DELETE FROM records WHERE kind = 'member'",
        "DELETE FROM checksum",
        "PRAGMA user_version = 1",
        "PRAGMA user_version = 0",
        "CREATE TRIGGER extra AFTER INSERT ON records BEGIN DELETE FROM records; END",
    ],
)
def test_changes_that_sqlite_cannot_see_are_found(school, school_class, ana, harm):
    school.create_class("Year 11")
    school.close()
    with closing(sqlite3.connect(school_class.file.path)) as db, db:
        db.execute(harm)
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    with reopen(school) as again:
        page = words(TeacherHome(again, ""))
        assert "Year 10 could not be opened. Its file cannot be used: it is damaged" in page
        assert "It has no backup." in page and str(school.folder) not in page
        assert again.classes()[0].admit("Bo", "his phone").name == "Bo"


@pytest.mark.parametrize("harm", ["emptied", "deleted", "folder deleted"])
def test_a_class_whose_file_has_gone_is_named_and_restored(school, school_class, ana, harm):
    school.back_up()
    school.close()
    if harm == "emptied":
        school_class.file.path.write_bytes(b"")
    elif harm == "deleted":
        school_class.file.path.unlink()
    else:
        shutil.rmtree(school_class.folder)
    with reopen(school) as again:
        home = TeacherHome(again, "")
        assert "Year 10 could not be opened" in words(home)
        click(click(home, "Restore"), "Yes")
        assert names_in(again) == ["Ana Lee"] and "could not be opened" not in words(home)


def test_on_a_hub_a_damaged_class_is_shown_only_to_its_teacher(school):
    school_class = school.create_class("Year 10", teacher="kim")
    school.back_up()
    school.close()
    zero_page(school_class.file.path, 1)
    with reopen(school) as again:
        assert "Year 10" not in words(TeacherHome(again, "lee"))
        click(click(TeacherHome(again, "kim"), "Delete this class"), "Yes")
    with reopen(school) as again:
        assert not again.unopened and not school_class.folder.exists()


def test_a_class_from_a_later_version_is_not_called_damaged(school, school_class):
    school.back_up()
    school.close()
    with closing(sqlite3.connect(school_class.file.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with reopen(school) as again:
        home = TeacherHome(again, "")
        assert "later version" in words(home)
        assert [label for label, *_ in buttons(home)] == ["Make the class", "Turn it off"]


def test_damaged_secrets_say_what_to_do(school):
    school.close()
    zero_page(school.folder / "school.sqlite", 1)
    with pytest.raises(BadugiError, match=r"It holds no class\. Move every file"):
        School(school.folder)


def test_an_upgrade_keeps_the_old_file_and_happens_once(tmp_path):
    path = unzip_sample(1, tmp_path)
    old = rows_of(path)
    School(tmp_path).close()
    upgraded = rows_of(path)
    School(tmp_path).close()
    assert rows_of(path.with_suffix(".version-1")) == old and rows_of(path) == upgraded


def test_an_upgrade_that_fails_changes_nothing(tmp_path, monkeypatch):
    path = unzip_sample(1, tmp_path)
    before = path.read_bytes()
    monkeypatch.setattr(upgrading.exams, "upgrade", lambda records: records["exam"]["no such"])
    with closing(School(tmp_path)) as school:
        assert school.unopened and path.read_bytes() == before


def test_writes_are_forced_to_the_disk_on_macos_too(school_class):
    for setting, value in [("fullfsync", 1), ("checkpoint_fullfsync", 1), ("synchronous", 2)]:
        assert school_class.file._db.execute(f"PRAGMA {setting}").fetchone() == (value,)


def test_a_removal_that_was_saved_is_not_reported_as_lost(school, school_class, ana, bo):
    def refuse_checkpoints(action, name, *_):
        return sqlite3.SQLITE_DENY if name == "wal_checkpoint" else sqlite3.SQLITE_OK

    school_class.file._db.set_authorizer(refuse_checkpoints)
    school_class.remove(bo)
    assert names_in(school) == ["Ana Lee"]
    with reopen(school) as again:
        assert names_in(again) == ["Ana Lee"]


def test_a_failed_write_changes_nothing_and_a_failed_read_does_not_speak_of_saving(
    school, school_class, ana
):
    school_class.file._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(BadugiError, match=r"Nothing was saved.*full"):
        school_class.update(ana, devices=("x" * 100_000,))
    with reopen(school) as again:
        assert again.classes()[0].all(Learner) == [ana]
    with pytest.raises(BadugiError, match=r"^The server could not read its file"):
        school_class.file.read_all(Learner)


# What a server that was killed leaves behind.


def test_a_crash_loses_nothing_and_says_nothing(school, ana, bo, tmp_path):
    with closing(School(crash(school, tmp_path / "crashed"))) as again:
        assert names_in(again) == ["Ana Lee", "Bo Chen"]
        assert not again.problems and not again.log_warnings
    assert [path.name for path in again.folder.glob("*/class.*")] == ["class.sqlite"]


@pytest.mark.parametrize("harm", ["deleted", "cut", "flipped"])
def test_a_damaged_log_is_noticed(school, school_class, ana, bo, tmp_path, harm):
    (log,) = crash(school, tmp_path / "crashed").glob("*/class.sqlite-wal")
    content = log.read_bytes()
    log.unlink()
    if harm != "deleted":
        log.write_bytes(content[:-1] if harm == "cut" else content[:-1] + b"?")
    for _ in range(2):
        with closing(School(tmp_path / "crashed")) as again:
            home = TeacherHome(again, "")
            assert "its latest changes are missing" in words(home)
    if harm != "deleted":
        with closing(School(tmp_path / "crashed")) as again:
            assert len(again.backups(school_class.details.id).newest_first()) == 1
            click(click(TeacherHome(again, ""), "Restore"), "Yes")
            assert names_in(again) == ["Ana Lee"]


def test_an_export_that_is_unzipped_beside_a_stale_log_opens_as_it_was(
    school, examiner, school_class, ana, tmp_path
):
    export = export_class(examiner)
    for number in range(60):
        school_class.admit(f"Later {number}", f"phone {number}")
    ZipFile(io.BytesIO(export)).extractall(crash(school, tmp_path / "crashed"))
    with closing(School(tmp_path / "crashed")) as again:
        assert names_in(again) == ["Ana Lee"]


def test_a_version_1_export_that_is_unzipped_beside_a_stale_log_opens_as_it_was(tmp_path):
    unzip_sample(1, tmp_path / "first")
    with closing(School(tmp_path / "first")) as school:
        names = names_in(school)
        school.classes()[0].admit("Later", "a phone")
        unzip_sample(1, crash(school, tmp_path / "crashed"))
    with closing(School(tmp_path / "crashed")) as again:
        assert names_in(again) == names


def version_1_crash(tmp_path, *, unzip_again):
    """A version 1 server's folder with a change of name in its log."""
    with closing(sqlite3.connect(unzip_sample(1, tmp_path / "first"))) as db:
        change = "UPDATE records SET data = replace(data, ?, ?) WHERE kind = 'member'"
        with db:
            db.execute(change, ["Learner 01", "Learner 11"])
        shutil.copytree(tmp_path / "first", tmp_path / "crashed")
    if unzip_again:
        unzip_sample(1, tmp_path / "crashed")
    return closing(School(tmp_path / "crashed"))


def test_a_version_1_crash_keeps_what_is_in_its_log(tmp_path):
    with version_1_crash(tmp_path, unzip_again=False) as school:
        assert names_in(school) == ["Learner 11"]


def test_a_version_1_log_that_may_be_stale_is_reported_and_can_be_undone(tmp_path):
    with version_1_crash(tmp_path, unzip_again=True) as school:
        home = TeacherHome(school, "")
        assert "the two may be mixed" in words(home)
        assert "file without its log" in words(click(home, "Backups"))
        click(click(home, "Restore"), "Yes")
        assert names_in(school) == ["Learner 01"]
        assert "mixed" not in words(home)
