"""One class's backups. Each is a zip like an export, with a note of what it holds."""

import json
import os
import shutil
import zlib
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import RECORD_CONVERTER, Store, now, read_record
from badugi_lessons.course.quiz import short_hash

from .class_archive import (
    Contents,
    add_class,
    contents_of,
    new_zip,
    progress_files,
    progress_member,
    scratch_folder,
)
from .class_records import CLASS_FILE
from .leftover_log import log_of
from .record_file import RecordFile, UnusableRecordFile

BACKUPS_FOLDER = "backups"
# The automatic backups that are kept: the latest few, and the last of each recent day and week.
KEPT_LATEST = 6
KEPT_DAYS = 7
KEPT_WEEKS = 4
KEPT_OTHERS = 5  # Backups for any other reason are counted apart, and so are damaged files.
_NOTE = "backup.json"
_NOTE_VERSION = 1
_DAMAGED_PREFIX = "damaged-"
_SPARE_BYTES = 50 << 20  # A backup must leave this much of the disk for answers.
_UNREADABLE = (OSError, BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


class Reason(Enum):
    """Why a backup was made. The values are in backups."""

    AUTOMATIC = "automatic"
    REPLACED = "replaced"  # A restore or an import took the class's place.
    WITH_LOG = "with-log"  # What could be read after a crash, with what was left of the log.
    WITHOUT_LOG = "without-log"  # The file alone, in case the log beside it was not its own.


@dataclass(frozen=True)
class Backup:
    """The note in a backup. The names of the fields are in the file."""

    made: datetime
    reason: Reason
    contents: Contents
    fingerprint: str  # It stays the same for as long as the class's files do.
    version: int = _NOTE_VERSION

    @property
    def name(self) -> str:
        """The name of its file."""
        return f"{_as_file_name(self.made)}.zip"


class Backups:
    """The folder of one class's backups. It lies outside the class's own folder."""

    def __init__(self, school_folder: Path, class_id: str) -> None:
        self.folder = school_folder / BACKUPS_FOLDER / class_id
        self._class_id = class_id

    def newest_first(self) -> list[Backup]:
        """Return the backups whose notes can be read."""
        backups = []
        for path in self.folder.glob("*.zip"):
            with suppress(*_UNREADABLE), ZipFile(path) as archive:
                backup = read_record(json.loads(archive.read(_NOTE)), Backup)
                if backup.name == path.name and backup.version <= _NOTE_VERSION:
                    backups.append(backup)
        return sorted(backups, key=lambda backup: backup.made, reverse=True)

    def save_if_changed(self, file: RecordFile) -> None:
        """Back up a class that is open, unless its latest backup is up to date."""
        folder = file.path.parent
        fingerprint = _fingerprint(progress_files(folder), file.write_count)
        latest = self.newest_first()[:1]
        if not latest or latest[0].fingerprint != fingerprint:
            self._save(file, folder, Reason.AUTOMATIC, fingerprint)

    def save_closed(self, folder: Path, reason: Reason) -> bool:
        """Back up a class that is not open, without changing it. Return whether all was whole."""
        sources = [folder / CLASS_FILE]
        if reason != Reason.WITHOUT_LOG and log_of(folder / CLASS_FILE).exists():
            sources.append(log_of(folder / CLASS_FILE))
        fingerprint = _fingerprint(sources)
        is_saved = any(backup.fingerprint == fingerprint for backup in self.newest_first())
        if is_saved and reason != Reason.REPLACED:
            return True
        with suppress(BadugiError, OSError), scratch_folder(folder.parent) as scratch:
            for source in sources:
                shutil.copyfile(source, scratch / source.name)
            with closing(RecordFile(scratch / CLASS_FILE)) as file:
                return self._save(file, folder, reason, fingerprint)
        return False

    def _save(self, file: RecordFile, folder: Path, reason: Reason, fingerprint: str) -> bool:
        """Write a backup, and then delete old ones. Return whether no progress file was damaged."""
        backup = Backup(now(), reason, contents_of(file, folder), fingerprint)
        if backup.contents.details.id != self._class_id:
            raise UnusableRecordFile(file.path, "it holds another class", is_damaged=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        size = sum(path.stat().st_size for path in [file.path, *progress_files(folder)])
        if shutil.disk_usage(self.folder).free < 2 * size + _SPARE_BYTES:
            raise BadugiError("The server's disk is nearly full.")
        with scratch_folder(self.folder) as scratch:
            with (scratch / backup.name).open("wb") as target:
                with new_zip(target, quickly=True) as archive:
                    damaged = add_class(archive, self._class_id, file, folder)
                    for path in damaged:  # The last good copy is carried on, so it never ages out.
                        if content := self.last_good_progress(path):
                            archive.writestr(progress_member(self._class_id, path), content)
                    archive.writestr(_NOTE, json.dumps(RECORD_CONVERTER.unstructure(backup)))
                target.flush()
                os.fsync(target.fileno())
            (scratch / backup.name).replace(self.folder / backup.name)
        self._delete_old_backups(keep=backup)
        return not damaged

    def last_good_progress(self, progress_file: Path) -> bytes:
        """Return a progress file's content from the latest backup that has it, or no bytes."""
        for backup in self.newest_first():
            with suppress(*_UNREADABLE), ZipFile(self.folder / backup.name) as archive:
                return archive.read(progress_member(self._class_id, progress_file))
        return b""

    def _delete_old_backups(self, keep: Backup) -> None:
        backups = self.newest_first()
        automatic = [backup for backup in backups if backup.reason == Reason.AUTOMATIC]
        others = [backup for backup in backups if backup.reason != Reason.AUTOMATIC]
        kept = [
            keep,  # It is not the newest if the clock has been put back.
            *automatic[:KEPT_LATEST],
            *_last_of_each(automatic, period=lambda time: time.date())[:KEPT_DAYS],
            *_last_of_each(automatic, period=lambda time: time.isocalendar()[:2])[:KEPT_WEEKS],
            *others[:KEPT_OTHERS],
        ]
        for backup in backups:
            if backup not in kept:
                (self.folder / backup.name).unlink()

    def set_aside(self, path: Path) -> Path:
        """Move a damaged file or folder in among the backups, and return its new path."""
        self.folder.mkdir(parents=True, exist_ok=True)
        holder = self.folder / f"{_DAMAGED_PREFIX}{_as_file_name(now())}"
        holder.mkdir()
        return path.rename(holder / path.name)

    def delete_old_damaged_files(self) -> None:
        for holder in sorted(self.folder.glob(f"{_DAMAGED_PREFIX}*"))[:-KEPT_OTHERS]:
            shutil.rmtree(holder, ignore_errors=True)


def _as_file_name(time: datetime) -> str:
    return f"{time:%Y-%m-%d-%H%M%S-%f}-UTC"


def _fingerprint(paths: list[Path], write_count: int = 0) -> str:
    return short_hash(write_count, [Store(path).file_stamp for path in paths])


def _last_of_each(
    newest_first: list[Backup], period: Callable[[datetime], Hashable]
) -> list[Backup]:
    """Return the last backup of each period that has one, the newest first."""
    last: dict[Hashable, Backup] = {}
    for backup in newest_first:
        last.setdefault(period(backup.made), backup)
    return list(last.values())
