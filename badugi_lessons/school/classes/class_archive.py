"""A class as one zip file, which is the form of both an export and a backup."""

import os
import re
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import DamagedFileError, UnusableFileError, whole_copy

from .class_records import CLASS_FILE
from .exam_records import Exam, ExamAttempt
from .record_file import RecordFile, UnusableRecordFile
from .record_types import ClassDetails, Learner

MAX_ZIP_BYTES = 64 << 20
MAX_UNPACKED_BYTES = 1 << 30
PROGRESS_FOLDER = "learners"
SCRATCH_PREFIX = ".scratch-"  # Names a folder that is needed only while files are being copied.
CLASS_ID = "[0-9a-f]{16}"
_MAX_MEMBERS = 20_000
# A zip may unpack to this much, and to this many times its own size besides.
_FREE_UNPACKED_BYTES = 32 << 20
_MAX_EXPANSION = 100
_MAX_PROGRESS_FILE_BYTES = 128 << 20
_PROGRESS_NAME = re.compile(r"[\w-]{1,64}\.sqlite", re.ASCII)
_FASTEST_COMPRESSION = 1


@dataclass(frozen=True)
class Contents:
    """What a copy of a class holds. The names of the fields are in backups."""

    details: ClassDetails
    learners: int
    exams: int  # Live quizzes count too.
    attempts: int
    progress_files: int  # How many learners have begun the lessons.


def contents_of(file: RecordFile, folder: Path) -> Contents:
    """Return what a class's file holds, with the progress files that are in `folder`."""
    details = file.read_all(ClassDetails)
    if len(details) != 1 or not re.fullmatch(CLASS_ID, details[0].id):
        raise UnusableRecordFile(file.path, "it holds no class", is_damaged=True)
    learner_ids = {learner.id for learner in file.read_all(Learner) if learner.joined}
    return Contents(
        details[0],
        learners=len(learner_ids),
        exams=len(file.ids(Exam)),
        attempts=len(file.ids(ExamAttempt)),
        progress_files=sum(path.stem in learner_ids for path in progress_files(folder)),
    )


def progress_files(folder: Path) -> list[Path]:
    """Return the learners' progress files in a class's folder."""
    return sorted(folder.glob(f"{PROGRESS_FOLDER}/*.sqlite"))


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Make a folder for a short job. Being in `parent`, it is as private and on the same disk."""
    with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=parent, ignore_cleanup_errors=True) as name:
        yield Path(name)


def new_zip(target: IO[bytes], *, quickly: bool = False) -> ZipFile:
    """Start a zip file."""
    level = _FASTEST_COMPRESSION if quickly else None
    return ZipFile(target, "w", ZIP_DEFLATED, compresslevel=level, strict_timestamps=False)


def add_class(archive: ZipFile, class_id: str, file: RecordFile, folder: Path) -> list[Path]:
    """Add checked copies of a class's file, and of the progress files in `folder`, to a zip.

    Return the progress files that are damaged. Those are not added.
    """
    with scratch_folder(folder.parent) as scratch:
        file.copy_to(scratch / CLASS_FILE)
        archive.write(scratch / CLASS_FILE, f"{class_id}/{CLASS_FILE}")
    damaged = []
    for path in progress_files(folder):
        try:
            content = whole_copy(path)
        except DamagedFileError:
            damaged.append(path)
        except UnusableFileError as error:
            raise BadugiError(f"A learner's progress file {error}") from None
        else:
            if content:
                archive.writestr(progress_member(class_id, path), content)
    return damaged


def progress_member(class_id: str, progress_file: Path) -> str:
    """Return the name that a progress file has in a class's zip."""
    return f"{class_id}/{PROGRESS_FOLDER}/{progress_file.name}"


def write_export(
    target: IO[bytes], class_id: str, file: RecordFile, extra_files: Mapping[str, bytes]
) -> None:
    """Write a class's export. A damaged progress file goes in a folder that an import ignores."""
    try:
        with new_zip(target) as archive:
            for path in add_class(archive, class_id, file, file.path.parent):
                archive.write(path, f"damaged/{path.name}")
            for name, content in extra_files.items():
                archive.writestr(name, content)
    except UnusableRecordFile as error:
        raise BadugiError(f"The class's file could not be copied: {error.reason}.") from None
    except OSError as error:
        raise BadugiError(f"The class could not be copied: {error.strerror}.") from None


def unpacking_limit(zip_size: int) -> int:
    """Return how many bytes an uploaded zip of this size may unpack to."""
    if zip_size > MAX_ZIP_BYTES:
        raise BadugiError(f"It is over the limit of {MAX_ZIP_BYTES >> 20} MB.")
    return min(MAX_UNPACKED_BYTES, _FREE_UNPACKED_BYTES + _MAX_EXPANSION * zip_size)


def unpack_class(source: IO[bytes] | Path, folder: Path, max_bytes: int | None) -> Contents:
    """Unpack the class in a zip into an empty folder, check all of it, and say what it holds.

    No name in the zip is used as a path, and its other files, such as reports, are not read.
    """
    try:
        with ZipFile(source) as archive:
            members = _class_members(archive.infolist())
            _check_sizes(members, folder, max_bytes)
            (folder / PROGRESS_FOLDER).mkdir()
            for name, member in members.items():
                _unpack_member(archive, member, folder / name)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeError):
        raise BadugiError("It is not a zip file, or it is damaged or cut short.") from None
    try:
        with closing(RecordFile(folder / CLASS_FILE)) as file:
            _check_progress_files(file, folder)
            return contents_of(file, folder)
    except UnusableRecordFile as error:
        raise BadugiError(f"The class's file in it cannot be used: {error.reason}.") from None


def _class_members(members: list[ZipInfo]) -> dict[str, ZipInfo]:
    """Return the members that make up the class, by their place in a class's folder."""
    if len(members) > _MAX_MEMBERS:
        raise BadugiError(f"It holds over {_MAX_MEMBERS:,} files.")
    by_path = {_safe_path(member.filename): member for member in members}
    if len(by_path) < len(members):
        raise BadugiError("It holds two files with the same name.")
    class_files = [path for path in by_path if path.name == CLASS_FILE]
    if len(class_files) != 1:
        found = "more than one class" if class_files else "no class"
        raise BadugiError(f"It holds {found}. Choose a zip that a class's Export gave you.")
    root = class_files[0].parent
    wanted = {}
    for path, member in by_path.items():
        # A folder that was zipped by hand may have its latest changes in a log.
        if path.parent == root and path.name in (CLASS_FILE, f"{CLASS_FILE}-wal"):
            wanted[path.name] = member
        elif path.parent == root / PROGRESS_FOLDER and _PROGRESS_NAME.fullmatch(path.name):
            wanted[f"{PROGRESS_FOLDER}/{path.name}"] = member
    return wanted


def _safe_path(name: str) -> PurePosixPath:
    path = PureWindowsPath(name)  # It understands both kinds of slash.
    if path.anchor or ".." in path.parts:
        raise BadugiError("It names a file outside its own folder, which no export does.")
    return PurePosixPath(path.as_posix())


def _check_sizes(members: dict[str, ZipInfo], folder: Path, max_bytes: int | None) -> None:
    """Refuse members that are too large. `ZipFile` unpacks no more than their stated size."""
    for name, member in members.items():
        # The other methods are unpacked in memory all at once.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.header_offset < 0:
            raise BadZipFile
        is_progress = name.startswith(PROGRESS_FOLDER)
        if max_bytes and is_progress and member.file_size > _MAX_PROGRESS_FILE_BYTES:
            limit = _MAX_PROGRESS_FILE_BYTES >> 20
            raise BadugiError(f"A learner's progress in it is over the limit of {limit} MB.")
    size = sum(member.file_size for member in members.values())
    if max_bytes and size > max_bytes:
        raise BadugiError(f"It unpacks to over {max_bytes >> 20} MB, the limit for its size.")
    if size > shutil.disk_usage(folder).free:
        raise BadugiError("The server's disk has no room for it.")


def _unpack_member(archive: ZipFile, member: ZipInfo, path: Path) -> None:
    with archive.open(member) as packed, path.open("wb") as file:
        shutil.copyfileobj(packed, file)
        file.flush()
        os.fsync(file.fileno())


def _check_progress_files(file: RecordFile, folder: Path) -> None:
    for path in progress_files(folder):
        try:
            whole_copy(path)
        except UnusableFileError:
            learner = file.read(Learner, path.stem)
            whose = learner.name if learner else "a learner"
            raise BadugiError(f"The lesson work of {whose} in it cannot be read.") from None
