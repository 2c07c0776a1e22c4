"""Every class that one server has, in one folder."""

import logging
import re
import secrets
import shutil
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import RLock
from weakref import WeakValueDictionary

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Workspace, now, tidy_name
from badugi_lessons.course.quiz import short_hash

from .backups import BACKUPS_FOLDER, Backups, Reason
from .class_archive import CLASS_ID, SCRATCH_PREFIX, progress_files
from .class_records import CLASS_FILE
from .exams import Examiner
from .learner_progress import summarise_progress
from .leftover_log import has_unproven_log, was_left_open
from .record_file import RecordFile, UnusableRecordFile
from .record_types import ClassDetails, Secret, new_code, new_id, normalise_code
from .school_class import SchoolClass, hosted_workspace
from .unopened_class import UnopenedClass
from .upkeep import Upkeep

logger = logging.getLogger(__name__)

CODE_LENGTH = 6
BACKUP_MINUTES = 10
_FRIENDS_SETTING = "friends"  # It is kept with the secrets, as "on" or "off".
_RETRY_SECONDS = 1
_REST_FACTOR = 9  # After reading one learner's progress, the upkeep rests this many times as long.
_UNPROVEN_LOG = (
    "The server was not stopped cleanly, so this class's latest changes were read from the log "
    "beside its file. If you had unzipped a copy of the class there, the two may be mixed: "
    "restore the backup of the file without its log."
)


class School:
    """The classes in a server's data folder, with the server's secrets and its teachers' work."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder.absolute()
        self.examiners: dict[str, Examiner] = {}  # One for each class, by the class's id.
        self.unopened: dict[str, UnopenedClass] = {}  # By the name of the class's folder.
        self.problems: list[str] = []  # What went wrong in opening or closing, for the terminal.
        # What the teacher should know about an open class, by its id.
        self.log_warnings: dict[str, str] = {}
        self.backup_failures: dict[str, str] = {}
        self.files_lock = RLock()  # It is held while a class is backed up, replaced or deleted.
        self._secrets = _open_secrets(self.folder / "school.sqlite")
        friends_setting = self._secrets.read(Secret, _FRIENDS_SETTING)
        self._allows_friends = friends_setting is None or friends_setting.value == "on"
        self._teacher_workspaces: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
        # Held here, these outlive their sessions, and a learner who comes back gets the same one.
        self._waiting_workspaces: set[Workspace] = set()
        self._upkeep = Upkeep()
        self._keeps_backups = False
        self._is_closed = False
        self._open_classes()

    # Opening.

    def _open_classes(self) -> None:
        for pattern in (f"{SCRATCH_PREFIX}*", f"{BACKUPS_FOLDER}/*/{SCRATCH_PREFIX}*"):
            for left_by_a_crash in self.folder.glob(pattern):
                shutil.rmtree(left_by_a_crash, ignore_errors=True)
        for path in sorted(self.folder.glob(f"*/{CLASS_FILE}")):
            self.open_class(path.parent)
        # A class whose file has gone is known by its learners' files, or by its backups.
        traces = [*self.folder.glob("*/learners"), *self.folder.glob(f"{BACKUPS_FOLDER}/*/*.zip")]
        for name in sorted({trace.parent.name for trace in traces}):
            is_known = name in self.examiners or (self.folder / name / CLASS_FILE).exists()
            if re.fullmatch(CLASS_ID, name) and not is_known:
                self._note_unopened(self.folder / name, "it is missing", is_damaged=True)

    def open_class(self, folder: Path) -> None:
        """Open a class, or note why it cannot be opened, so that it does not stop the others."""
        path = folder / CLASS_FILE
        backups = self.backups(folder.name)
        is_unproven = has_unproven_log(path) and backups.save_closed(folder, Reason.WITHOUT_LOG)
        try:
            examiner = _open_examiner(folder)
        except UnusableRecordFile as error:
            self._note_unopened(folder, error.reason, is_damaged=error.is_damaged)
            if error.is_damaged and was_left_open(path):
                backups.save_closed(folder, Reason.WITHOUT_LOG)
                backups.save_closed(folder, Reason.WITH_LOG)
            return
        class_id = examiner.school_class.details.id
        if class_id in self.examiners and self.examiners[class_id].school_class.file.is_open:
            self.problems.append(f"{folder} is a copy of another class, so it was left out.")
            examiner.school_class.close()
            return
        self.examiners[class_id] = examiner
        self.unopened.pop(folder.name, None)
        if is_unproven:
            self.log_warnings[class_id] = _UNPROVEN_LOG

    def _note_unopened(self, folder: Path, reason: str, *, is_damaged: bool) -> None:
        self.unopened[folder.name] = UnopenedClass.in_folder(folder, reason, is_damaged=is_damaged)
        self.problems.append(
            f"The class in {folder} was not opened. Its file cannot be used: {reason}. "
            "It is left as it is. The teacher's page lists any backups of it."
        )

    # The classes.

    def secret(self, name: str, renew: bool = False) -> str:
        """Return a random secret, which stays the same from run to run until it is renewed."""
        secret = self._secrets.read(Secret, name)
        if renew or secret is None:
            secret = Secret(name, secrets.token_hex(24))
            self._secrets.write([secret])
        return secret.value

    @property
    def allows_friends(self) -> bool:
        """Whether anyone who reaches the server may open a table for their friends."""
        return self._allows_friends

    def allow_friends(self, allowed: bool) -> None:
        self._secrets.write([Secret(_FRIENDS_SETTING, "on" if allowed else "off")])
        self._allows_friends = allowed

    def classes(self) -> list[SchoolClass]:
        """Return the classes in order of title. Each table of friends is one of them."""
        examiners = list(self.examiners.values())  # Another thread may add or delete one.
        classes = [examiner.school_class for examiner in examiners]
        return sorted(classes, key=lambda school_class: school_class.details.title.casefold())

    def class_with_code(self, typed: str) -> SchoolClass | None:
        code = normalise_code(typed)
        for school_class in self.classes():
            if school_class.details.code == code:
                return school_class
        return None

    def create_class(
        self, title: str, teacher: str = "", *, is_friends: bool = False
    ) -> SchoolClass:
        title = tidy_name(title)
        if not title:
            raise BadugiError("Give the class a name first.")
        since = now() if is_friends else None
        details = ClassDetails(new_id(), title, self.unused_code(), teacher, friends_since=since)
        folder = self.folder / details.id
        try:
            folder.mkdir()
            school_class = SchoolClass(folder, details)
        except (BadugiError, OSError):
            # The error names a path on the server, which is not for the page.
            logger.exception("A new class could not be saved.")
            shutil.rmtree(folder, ignore_errors=True)
            raise BadugiError("The server could not save the class. Its log says why.") from None
        self.examiners[details.id] = Examiner(school_class)
        return school_class

    def unused_code(self) -> str:
        code = new_code(CODE_LENGTH)
        while self.class_with_code(code):
            code = new_code(CODE_LENGTH)
        return code

    def delete_class(self, school_class: SchoolClass) -> None:
        """Delete a class for good, with all its files and its backups."""
        class_id = school_class.details.id
        with self.files_lock:
            examiner = self.examiners.get(class_id)
            if examiner and examiner.school_class is school_class:
                del self.examiners[class_id]
                school_class.close()
                _delete_folders(self.backups(class_id).folder, school_class.folder)

    def delete_unopened(self, unopened: UnopenedClass) -> None:
        """Delete what is left of a class that could not be opened, with its backups."""
        name = unopened.folder.name
        with self.files_lock:
            if self.unopened.pop(name, None):
                backups = [] if name in self.examiners else [self.backups(name).folder]
                _delete_folders(*backups, unopened.folder)

    def backups(self, class_id: str) -> Backups:
        return Backups(self.folder, class_id)

    def teacher_workspace(self, teacher: str) -> Workspace:
        """Return a workspace for a teacher's own drafts and answers."""
        workspace = hosted_workspace(self.folder / "teachers" / f"{short_hash(teacher)}.sqlite")
        self._teacher_workspaces[new_id()] = workspace
        return workspace

    # Keeping the work safe.

    def start_upkeep(self) -> None:
        """Keep writing waiting answers and making backups, in the background, until closed."""
        self._keeps_backups = True
        self._upkeep.repeat(self.write_waiting, every_seconds=_RETRY_SECONDS)
        self._upkeep.repeat(self.back_up, every_seconds=BACKUP_MINUTES * 60)
        self._upkeep.repeat(self._read_progress, every_seconds=BACKUP_MINUTES * 60)

    def write_waiting(self) -> None:
        """Try again to write the lesson answers and drafts that their files could not take."""
        workspaces = [reference() for reference in self._teacher_workspaces.valuerefs()]
        for school_class in self.classes():
            workspaces += school_class.open_workspaces().values()
        waiting = [each for each in workspaces if each and each.store.has_waiting]
        for workspace in waiting:
            workspace.store.write_waiting()
        self._waiting_workspaces = {each for each in waiting if each.store.has_waiting}

    def back_up(self) -> None:
        """Back up each class that has changed since its last backup."""
        for class_id in list(self.examiners):
            with self.files_lock:
                if examiner := self.examiners.get(class_id):
                    self._back_up_class(examiner.school_class)

    def _back_up_class(self, school_class: SchoolClass) -> None:
        class_id = school_class.details.id
        try:
            self.backups(class_id).save_if_changed(school_class.file)
        except (BadugiError, OSError) as error:
            logger.exception("The class in %s could not be backed up.", school_class.folder)
            self.backup_failures[class_id] = describe_failure(error)
        else:
            self.backup_failures.pop(class_id, None)

    def _read_progress(self) -> None:
        """Read the learners' progress ahead of time, so that no teacher waits for a year of it."""
        for school_class in self.classes():
            for path in progress_files(school_class.folder):
                started = time.thread_time()
                summarise_progress(path)
                if self._upkeep.stopping.wait(_REST_FACTOR * (time.thread_time() - started)):
                    return

    def close(self) -> None:
        """Write the waiting answers and close every file. `problems` then says what was lost."""
        if self._is_closed:
            return
        self._is_closed = True
        self._upkeep.stop()
        self.write_waiting()
        self._report_lost_answers()
        with self.files_lock, ExitStack() as files:
            files.callback(self._secrets.close)
            for school_class in self.classes():
                files.callback(school_class.close)
            if self._keeps_backups:
                self.back_up()

    def _report_lost_answers(self) -> None:
        names = {
            school_class.progress_file(learner): f"{learner.name} in {school_class.details.title}"
            for school_class in self.classes()
            for learner in school_class.learners_by_name()
        }
        for workspace in self._waiting_workspaces:
            store = workspace.store
            if store.path:
                whose = names.get(store.path, "a teacher")
                problem = f"The latest work of {whose} could not be written. {store.last_problem}"
                logger.error("%s", problem)
                self.problems.append(problem)


def describe_failure(error: BadugiError | OSError) -> str:
    """Return a sentence about a failure to copy or move a class. It names no path on the server."""
    if isinstance(error, UnusableRecordFile):
        return f"The class's file cannot be copied: {error.reason}."
    if isinstance(error, OSError):
        return f"The server's disk failed: {error.strerror}."
    return str(error)


def _open_secrets(path: Path) -> RecordFile:
    try:
        return RecordFile(path)
    except UnusableRecordFile as error:
        if not error.is_damaged:
            raise
        raise BadugiError(
            f"{error} It holds no class. Move every file whose name begins with {path.name} out "
            "of that folder, and start again. There will be a new teacher's link, and learners "
            "will need their keys to sign in."
        ) from None


def _open_examiner(folder: Path) -> Examiner:
    """Open the class in a folder, or raise `UnusableRecordFile`."""
    path = folder / CLASS_FILE
    with suppress(OSError):  # Opening the file reports this.
        if path.stat().st_size == 0:
            raise UnusableRecordFile(path, "it is damaged (it is empty)", is_damaged=True)
    try:
        return Examiner(SchoolClass(folder))
    except UnusableRecordFile:
        raise
    except Exception:
        logger.exception("The class in %s could not be read.", folder)
        raise UnusableRecordFile(path, "its records make no class", is_damaged=True) from None


def _delete_folders(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
    if any(folder.exists() for folder in folders):
        logger.error("These could not all be deleted: %s", folders)
        raise BadugiError(
            "The class is closed, but some of its files could not be deleted. "
            "The server's log says where they are."
        )
