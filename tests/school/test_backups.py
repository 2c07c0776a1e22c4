"""Backups, restoring them, importing a class, and answers that wait for room on the disk."""

import gc
import io
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from threading import Event
from types import SimpleNamespace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo

import pytest

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Entry, database, store, using_workspace
from badugi_lessons.course.quiz import export_progress
from badugi_lessons.school.classes import (
    Bookmark,
    Learner,
    Reason,
    School,
    backups,
    check_export,
    class_archive,
    record_file,
)
from badugi_lessons.school.widgets.class_pages import (
    ClassProgress,
    LearnerPage,
    OwnAssignments,
    TeacherHome,
    export_class,
)
from tests.pages import click, words
from tests.school.stored_classes import (
    SAMPLES,
    answers_of,
    crash,
    names_in,
    practise,
    reopen,
    zero_page,
)


@pytest.fixture
def clock(monkeypatch):
    time = [datetime(2030, 7, 1, 9, 30, tzinfo=UTC)]

    def tick():
        time[0] += timedelta(milliseconds=1)
        return time[0]

    monkeypatch.setattr(backups, "now", tick)
    return time


@pytest.fixture
def disk(monkeypatch):
    """While `disk.is_full`, no progress file can be written."""
    disk = SimpleNamespace(is_full=True)

    def transaction(path, *, write, timeout):
        if write and disk.is_full:
            raise database.UnwritableFileError("cannot be written (database or disk is full).")
        return database.transaction(path, write=write, timeout=timeout)

    monkeypatch.setattr(store, "transaction", transaction)
    return disk


def backups_of(school, school_class):
    return school.backups(school_class.details.id).newest_first()


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def zipped(files, method=ZIP_DEFLATED):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


# Answers that wait.


def test_waiting_answers_are_written_when_there_is_room_even_if_their_session_has_gone(
    school, school_class, ana, disk
):
    session = school_class.workspace(ana)
    practise(school_class, ana, count=3)
    school.write_waiting()
    del session
    gc.collect()
    assert answers_of(school_class, ana) == 0
    disk.is_full = False
    school.write_waiting()
    assert answers_of(school_class, ana) == 3


def test_waiting_answers_are_shown_to_a_learner_who_returns_and_go_when_they_are_removed(
    school, school_class, ana, disk
):
    session = school_class.workspace(ana)
    practise(school_class, ana, count=3)
    school.write_waiting()
    del session
    gc.collect()
    assert len(school_class.workspace(ana).work_of("")) == 3
    school_class.remove(ana)
    disk.is_full = False
    school.write_waiting()
    assert not school_class.progress_file(ana).exists()


def test_waiting_answers_and_drafts_are_written_on_closing(school, school_class, ana, disk):
    sessions = school_class.workspace(ana), school.teacher_workspace("")
    practise(school_class, ana)
    sessions[1].store.add([Entry.new("", "draft", {"id": "a", "text": "b"})])
    disk.is_full = False
    school.close()
    assert answers_of(school_class, ana) == 1 and not school.problems
    assert len(store.Store(sessions[1].store.path).read(kind="draft")) == 1


def test_a_file_that_cannot_be_saved_is_not_reported_as_added(examiner, school_class, ana, disk):
    disk.is_full = False
    practise(school_class, ana)
    with using_workspace(school_class.workspace(ana)):
        content = export_progress()
    bo = school_class.admit("Bo Chen", "a laptop")
    disk.is_full = True
    with using_workspace(school_class.workspace(bo)):
        pages = [LearnerPage(examiner, bo.id), OwnAssignments(examiner, bo.id)]
    for page in pages:
        with pytest.raises(BadugiError, match="disk is full"):
            page.on_hand_in("", content)


def test_closing_says_whose_answers_could_not_be_written(school, school_class, ana, disk):
    session = school_class.workspace(ana)
    practise(school_class, ana)
    assert session.store.has_waiting
    school.close()
    (problem,) = school.problems
    assert "Ana Lee in Year 10 could not be written" in problem and "disk is full" in problem


def test_the_upkeep_writes_waiting_answers_and_backs_up_on_closing(
    school, school_class, ana, disk, monkeypatch
):
    session = school_class.workspace(ana)
    practise(school_class, ana)
    written, write = Event(), session.store.write_waiting
    monkeypatch.setattr(session.store, "write_waiting", lambda: (write(), written.set()))
    disk.is_full = False
    school.start_upkeep()
    assert written.wait(30) and answers_of(school_class, ana) == 1
    school_class.admit("Bo Chen", "his phone")
    school.close()
    assert backups_of(school, school_class)[0].contents.learners == 2


# Making backups.


def test_a_backup_is_made_only_after_a_change(school, school_class, ana):
    counts = []
    for change in (list, list, lambda: practise(school_class, ana), list):
        change()
        school.back_up()
        counts.append(len(backups_of(school, school_class)))
    assert counts == [1, 1, 2, 2]
    with reopen(school) as again:
        again.back_up()
        assert len(backups_of(again, school_class)) == 2


def test_backups_are_bounded_and_reach_back_for_weeks(school, school_class, ana, clock):
    for number in range(45):
        clock[0] += timedelta(days=1) if number < 35 else timedelta(minutes=10)
        school_class.rename(ana, f"Ana {number}")
        school.back_up()
    ages = [(clock[0] - backup.made).days for backup in backups_of(school, school_class)]
    assert ages == [0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 8, 15]
    assert len(list(school.backups(school_class.details.id).folder.iterdir())) == len(ages)


def test_writes_go_on_during_a_copy_and_the_copy_is_whole(school_class, tmp_path, monkeypatch):
    file = school_class.file
    file.write([Bookmark(str(number), "x" * 2000) for number in range(40)])
    written = []

    def write_in_the_pause(_):
        written.append(Bookmark(str(len(written) % 40), "new"))
        file.write(written[-1:])

    monkeypatch.setattr(record_file, "_PAGES_PER_STEP", 2)
    monkeypatch.setattr(record_file, "time", SimpleNamespace(sleep=write_in_the_pause))
    file.copy_to(tmp_path / "copy.sqlite")
    with closing(record_file.RecordFile(tmp_path / "copy.sqlite")) as copy:
        assert len(written) > 5 and set(written[:-1]) <= set(copy.read_all(Bookmark))


def test_a_class_that_is_damaged_while_open_replaces_no_backup(school, school_class, ana):
    school.back_up()
    good = backups_of(school, school_class)
    with school_class.file._db as db:
        db.execute("DELETE FROM records WHERE kind = 'member'")
    school_class.admit("Bo Chen", "his phone")
    school.back_up()
    home = TeacherHome(school, "")
    assert backups_of(school, school_class) == good and "latest backup failed" in words(home)
    click(click(click(home, "Backups"), "Restore"), "Yes")
    assert names_in(school) == ["Ana Lee"] and "failed" not in words(home)
    assert len(list(school.folder.glob("backups/*/damaged-*/*/class.sqlite"))) == 1


def test_a_backup_does_not_take_the_last_of_the_disk(school, school_class, monkeypatch):
    monkeypatch.setattr(backups.shutil, "disk_usage", lambda _: SimpleNamespace(free=1 << 20))
    school.back_up()
    assert not backups_of(school, school_class)
    assert "nearly full" in words(TeacherHome(school, ""))


def test_a_damaged_progress_file_keeps_its_last_good_copy_and_can_be_repaired(
    school, examiner, school_class, ana, bo, clock
):
    practise(school_class, ana, count=3)
    school.back_up()
    zero_page(school_class.progress_file(ana), 1)
    for _ in range(backups.KEPT_LATEST + 1):
        practise(school_class, bo)
        school.back_up()
    assert check_export(school, export_class(examiner), "").progress_files == 1
    session = school_class.workspace(ana)
    practise(school_class, ana)
    page = ClassProgress(examiner)
    assert "Ana Lee. The lesson work cannot be shown: its file is damaged." in words(page)
    assert "cannot be shown" not in words(click(page, "Repair the file of Ana Lee"))
    assert answers_of(school_class, ana) == 4 and session.store.problem is None


def test_deleting_a_class_deletes_its_backups(school, school_class):
    school.back_up()
    school.delete_class(school_class)
    assert not list(school.folder.rglob("*.zip"))


# Restoring.


def test_a_restore_says_what_it_will_do_and_can_be_undone(school, school_class, ana, clock):
    practise(school_class, ana)
    school.back_up()
    practise(school_class, ana)
    school_class.admit("Bo Chen", "his phone")
    clock[0] += timedelta(hours=1)
    home = TeacherHome(school, "")
    home.time_zone = ZoneInfo("Europe/London")
    question = words(click(click(home, "Backups"), "Restore"))
    assert "backup of 10:30:00 BST on Mon 1 Jul 2030? It holds 1 learner, 0 exams" in question
    assert "The class now has 2 learners" in question
    click(home, "Cancel")
    assert names_in(school) == ["Ana Lee", "Bo Chen"]

    assert "has been restored" in words(click(click(home, "Restore"), "Yes"))
    assert names_in(school) == ["Ana Lee"] and answers_of(school_class, ana) == 1
    with pytest.raises(BadugiError, match="Nothing was saved"):
        school_class.admit("Through an old page", "a phone")
    assert "just before a restore" in words(click(home, "Backups"))
    click(click(home, "Restore"), "Yes")
    assert names_in(school) == ["Ana Lee", "Bo Chen"] and answers_of(school_class, ana) == 2


def test_restoring_a_damaged_class_keeps_later_lesson_work_and_the_damaged_file(
    school, school_class, ana
):
    practise(school_class, ana)
    school.back_up()
    practise(school_class, ana)
    school.close()
    zero_page(school_class.file.path, 1)
    damaged = school_class.file.path.read_bytes()
    with reopen(school) as again:
        click(click(TeacherHome(again, ""), "Restore"), "Yes")
        assert again.classes()[0].all(Learner) == [ana] and answers_of(school_class, ana) == 2
    (kept,) = school.folder.glob("backups/*/damaged-*/*/class.sqlite")
    assert kept.read_bytes() == damaged


def test_a_damaged_backup_is_refused(school, school_class, ana):
    school.back_up()
    (path,) = school.folder.rglob("*.zip")
    content = path.read_bytes()
    path.write_bytes(content[:150] + bytes(20) + content[170:])
    home = click(click(click(TeacherHome(school, ""), "Backups"), "Restore"), "Yes")
    assert "That backup cannot be used, so nothing was changed." in words(home)
    assert school.classes() == [school_class] and school_class.file.is_open


def test_a_restore_that_fails_half_way_leaves_the_class_working(
    school, school_class, ana, monkeypatch
):
    school.back_up()
    school_class.admit("Bo Chen", "his phone")
    rename = Path.rename

    def fail_for_the_new_folder(path, target):
        if path.name == "class":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", fail_for_the_new_folder)
    home = click(click(click(TeacherHome(school, ""), "Backups"), "Restore"), "Yes")
    assert "No space left on device. Nothing was changed." in words(home)
    school.classes()[0].admit("Cy", "a phone")
    assert names_in(school) == ["Ana Lee", "Bo Chen", "Cy"]


# Importing.


@pytest.mark.parametrize("version", [1])
def test_a_frozen_export_is_imported(school, version):
    home = TeacherHome(school, "kim")
    home.press("import", "class.zip", (SAMPLES / f"class-{version}.zip").read_bytes())
    assert "has been imported" in words(home) and "3 exams or live quizzes" in words(home)
    (school_class,) = school.classes()
    assert school_class.details.teacher == "kim" and "Learner 01" in names_in(school)
    assert school_class.progress_file(school_class.learner_on_device("device 1")).exists()


def test_an_import_asks_before_replacing_and_ignores_a_stale_log(
    school, examiner, school_class, ana, tmp_path
):
    export = export_class(examiner)
    school_class.admit("Bo Chen", "his phone")
    with closing(School(crash(school, tmp_path / "crashed"))) as again:
        home = TeacherHome(again, "")
        home.press("import", "class.zip", export)
        assert "Year 10 is here already. Replace it? The zip holds 1 learner" in words(home)
        assert len(names_in(again)) == 2
        click(home, "Yes")
        (kept,) = backups_of(again, school_class)
        assert (kept.reason, kept.contents.learners) == (Reason.REPLACED, 2)
        with closing(School(crash(again, tmp_path / "crashed again"))) as last:
            assert names_in(last) == ["Ana Lee"]


def test_a_teacher_cannot_replace_anothers_class(school):
    school_class = school.create_class("Year 10", teacher="kim")
    with pytest.raises(BadugiError, match="Another teacher has that class"):
        check_export(school, school_class.to_zip({}), "lee")


def test_an_imported_class_does_not_take_anothers_code(school, school_class):
    content = (SAMPLES / "class-1.zip").read_bytes()
    school_class.update(school_class.details, code=check_export(school, content, "").details.code)
    home = TeacherHome(school, "")
    home.press("import", "class.zip", content)
    assert "its new code is" in words(home)
    assert len({one.details.code for one in school.classes()}) == 2


def test_a_folder_that_was_zipped_after_a_crash_keeps_its_latest_changes(school, school_class, ana):
    files = {f"a/b/{path.name}": path.read_bytes() for path in school_class.folder.glob("class.*")}
    assert check_export(school, zipped(files), "").learners == 1


def test_a_bad_zip_is_refused_and_nothing_is_written(school, school_class, ana, tmp_path):
    practise(school_class, ana)
    export = school_class.to_zip({})
    files = unzipped(export)
    class_file, progress_file = files
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(files[progress_file])
        db.execute("CREATE TRIGGER extra AFTER INSERT ON entries BEGIN DELETE FROM entries; END")
        with_a_trigger = db.serialize()
    cases = [
        (b"", "not a zip"),
        (export[:-30], "cut short"),
        (zipped({"notes.txt": b""}), "holds no class"),
        (zipped(files | {"other/class.sqlite": b""}), "more than one class"),
        (zipped(files | {"../../outside": b""}), "outside its own folder"),
        (zipped(files | {f"{tmp_path}/outside": b""}), "outside its own folder"),
        (zipped(files | {"C:\\outside": b""}), "outside its own folder"),
        (zipped(files, ZIP_BZIP2), "not a zip"),
        (zipped({class_file: b""}), "holds no class"),
        (
            zipped({class_file: files[class_file].replace(b"Ana Lee", b"Ana Lea")}),
            "changed or lost",
        ),
        (zipped(files | {progress_file: files[progress_file][:5000]}), "work of Ana Lee"),
        (zipped(files | {progress_file: with_a_trigger}), "work of Ana Lee"),
        (zipped({class_file: bytes(40 << 20)}), "unpacks to over"),
        (bytes(class_archive.MAX_ZIP_BYTES + 1), "over the limit of 64 MB"),
    ]
    before = files_in(tmp_path)
    for content, reason in cases:
        with pytest.raises(BadugiError, match=f"nothing was changed.*{reason}"):
            check_export(school, content, "")
    assert files_in(tmp_path) == before


def test_a_zip_with_any_byte_changed_is_refused_or_is_whole(school, school_class, ana):
    export = school_class.to_zip({})
    whole, random, refused = check_export(school, export, ""), Random(1), 0
    for place in [*range(40), *range(len(export) - 110, len(export))]:
        harmed = bytearray(export)
        harmed[place] ^= random.randrange(1, 256)
        try:
            assert check_export(school, bytes(harmed), "") == whole
        except BadugiError as error:
            assert "disk" not in str(error)
            refused += 1
    assert refused > 30


def test_a_learners_id_cannot_lead_out_of_the_folder(school, school_class):
    school_class.file.write([Learner("../../school", "Eve", "KEY")])
    with pytest.raises(BadugiError, match="id is garbled"):
        check_export(school, school_class.to_zip({}), "")
