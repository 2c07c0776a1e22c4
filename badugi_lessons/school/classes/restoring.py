"""Puts a backup or an export in a class's place, and keeps what it replaces."""

import io
import logging
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import DamagedFileError, UnusableFileError, salvage, whole_copy

from .backups import Backup, Backups, Reason
from .class_archive import (
    PROGRESS_FOLDER,
    Contents,
    progress_files,
    scratch_folder,
    unpack_class,
    unpacking_limit,
)
from .class_records import CLASS_FILE
from .record_file import RecordFile
from .record_types import ClassDetails, Learner
from .school import School, describe_failure
from .school_class import SchoolClass

logger = logging.getLogger(__name__)


def check_export(school: School, content: bytes, teacher: str) -> Contents:
    """Check the whole of a class's zip, and return what it holds. Nothing is changed."""
    with _unpacked(school, content) as (_, contents):
        _check_owner(school, contents.details.id, teacher)
        return contents


def import_class(school: School, content: bytes, teacher: str, *, may_replace: bool) -> Contents:
    """Add the class in a zip to the school. On a hub, it becomes this teacher's."""
    with _unpacked(school, content) as (folder, contents), school.files_lock:
        class_id = contents.details.id
        _check_owner(school, class_id, teacher)
        if has_class(school, class_id) and not may_replace:
            raise BadugiError("That class is here already, so nothing was changed.")
        details = replace(contents.details, teacher=teacher or contents.details.teacher)
        return replace(contents, details=_install(school, folder, details))


def restore_backup(school: School, backup: Backup) -> Contents:
    """Put a class back as it was in a backup.

    If the class could not be opened, its learners keep their later lesson work, where it is whole.
    """
    class_id = backup.contents.details.id
    path = school.backups(class_id).folder / backup.name
    with school.files_lock:
        if not path.exists():
            raise BadugiError("Newer backups have taken that one's place. Choose another.")
        with _unpacked(school, path) as (folder, contents):
            details = contents.details
            if examiner := school.examiners.get(class_id):
                details = replace(details, teacher=examiner.school_class.details.teacher)
            else:
                _copy_whole_progress(school.folder / class_id, to=folder)
            return replace(contents, details=_install(school, folder, details))


def has_class(school: School, class_id: str) -> bool:
    """Return whether the school has this class, even one that could not be opened."""
    return class_id in school.examiners or class_id in school.unopened


def _check_owner(school: School, class_id: str, teacher: str) -> None:
    owner = None
    if examiner := school.examiners.get(class_id):
        owner = examiner.school_class.details.teacher
    elif unopened := school.unopened.get(class_id):
        owner = unopened.teacher
    if teacher and owner not in (None, teacher):
        raise BadugiError("Another teacher has that class on this server, so nothing was changed.")


@contextmanager
def _unpacked(school: School, source: bytes | Path) -> Iterator[tuple[Path, Contents]]:
    """Unpack and check an uploaded zip or a backup, in a folder that is deleted afterwards."""
    try:
        with scratch_folder(school.folder) as scratch:
            folder = scratch / "class"
            folder.mkdir()
            yield folder, _unpack(source, folder)
    except OSError as error:
        logger.exception("A class could not be put in place.")
        raise BadugiError(f"{describe_failure(error)} Nothing was changed.") from None


def _unpack(source: bytes | Path, folder: Path) -> Contents:
    try:
        if isinstance(source, Path):
            return unpack_class(source, folder, max_bytes=None)
        return unpack_class(io.BytesIO(source), folder, max_bytes=unpacking_limit(len(source)))
    except BadugiError as error:
        noun = "backup" if isinstance(source, Path) else "file"
        raise BadugiError(f"That {noun} cannot be used, so nothing was changed. {error}") from None


def _copy_whole_progress(folder: Path, to: Path) -> None:
    for path in progress_files(folder):
        with suppress(UnusableFileError):
            if content := whole_copy(path):
                (to / PROGRESS_FOLDER / path.name).write_bytes(content)


def _install(school: School, unpacked: Path, details: ClassDetails) -> ClassDetails:
    """Open an unpacked class in the school, and return its details.

    The whole of the old folder is moved away, so no log of the old file can reach the new one.
    """
    namesake = school.class_with_code(details.code)
    if namesake and namesake.details.id != details.id:
        details = replace(details, code=school.unused_code())
    with closing(RecordFile(unpacked / CLASS_FILE)) as file:
        file.write([details])
    _check_that_it_opens(unpacked)

    folder = school.folder / details.id
    old_folders = {folder}
    examiner = school.examiners.get(details.id)
    if examiner:
        for workspace in examiner.school_class.open_workspaces().values():
            workspace.store.write_waiting()
        examiner.school_class.close()
        old_folders.add(examiner.school_class.folder)  # It may have been renamed by hand.
    backups = school.backups(details.id)
    moved: dict[Path, Path] = {}
    try:
        for old in filter(Path.exists, old_folders):
            moved[old] = backups.set_aside(old)
        unpacked.rename(folder)
    except OSError:
        for old, aside in moved.items():
            aside.rename(old)
        if examiner:
            school.open_class(examiner.school_class.folder)
        raise
    school.log_warnings.pop(details.id, None)
    school.backup_failures.pop(details.id, None)
    school.open_class(folder)
    for aside in moved.values():
        _turn_into_backup(aside, backups, folder)
    backups.delete_old_damaged_files()
    return details


def _check_that_it_opens(folder: Path) -> None:
    try:
        SchoolClass(folder).close()
    except Exception:
        logger.exception("An unpacked class could not be read.")
        raise BadugiError("The records in it make no class, so nothing was changed.") from None


def _turn_into_backup(aside: Path, backups: Backups, new_folder: Path) -> None:
    """Make a backup of a folder that has been replaced. If any of it is damaged, it stays too."""
    with suppress(OSError):
        for from_before_an_upgrade in aside.glob("class.version-*"):
            from_before_an_upgrade.replace(new_folder / from_before_an_upgrade.name)
    if backups.save_closed(aside, Reason.REPLACED):
        shutil.rmtree(aside.parent, ignore_errors=True)


def repair_progress(school_class: SchoolClass, learner: Learner) -> None:
    """Rebuild a damaged progress file from its last backup and from what can still be read."""
    path = school_class.progress_file(learner)
    backups = Backups(school_class.folder.parent, school_class.details.id)
    workspace = school_class.workspace(learner)
    with workspace.lock:
        if not _is_damaged(path):
            return
        readable = sorted(salvage(path), key=lambda entry: entry.row)
        try:
            with scratch_folder(school_class.folder.parent) as scratch:
                (scratch / path.name).write_bytes(backups.last_good_progress(path))
                backups.set_aside(path)
                (scratch / path.name).rename(path)
        except OSError as error:
            raise BadugiError(describe_failure(error)) from None
        workspace.store.add(readable)
        workspace.store.sync()
    backups.delete_old_damaged_files()


def _is_damaged(progress_file: Path) -> bool:
    try:
        whole_copy(progress_file)
    except UnusableFileError as error:
        return isinstance(error, DamagedFileError)
    return False
