"""One class: how learners join and leave it, and where their progress is kept."""

import io
import secrets
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Store, Workspace, tidy_name

from .class_archive import write_export
from .class_records import ClassRecords
from .exam_records import Exam, Paper
from .record_types import Bookmark, ClassDetails, Learner, new_code, new_id, normalise_code

MAX_LEARNERS = 5_000
MAX_DEVICES = 10  # For one learner. Signing in on one more signs the oldest out.
KEY_LENGTH = 8


class NameTaken(BadugiError):
    """Someone in the class has that name, and their learner key was not given."""


def hosted_workspace(progress_file: Path) -> Workspace:
    """Return a workspace for one person on a server. It asks for no name, and shows no path."""
    workspace = Workspace(Store(progress_file, show_path=False))
    workspace.on_server = True
    return workspace


class SchoolClass(ClassRecords):
    """A class's records, with the rules for admitting, renaming, merging and removing learners."""

    def __init__(self, folder: Path, details: ClassDetails | None = None) -> None:
        super().__init__(folder, details)
        self._workspaces: WeakValueDictionary[str, Workspace] = WeakValueDictionary()

    def admit(self, typed_name: str, device: str, key: str = "", from_hub: bool = False) -> Learner:
        """Sign a person in on a device: a new learner, or one who gives their learner key.

        A person whose name comes `from_hub` is always new, even if the name is like another's.
        """
        name = _checked_name(typed_name)
        with self.lock:
            while from_hub and self.learner_named(name):
                name += " again"
            if learner := self.learner_named(name):
                _check_key(learner, name, key)
                learner = replace(learner, devices=(*learner.devices, device)[-MAX_DEVICES:])
            elif key.strip():
                raise BadugiError(f"Nobody has joined as {name}. Type your name as you did before.")
            else:
                learner = self._new_learner(name, device)
            self.save(learner, announce=False)
            return learner

    def _new_learner(self, name: str, device: str) -> Learner:
        if not self.details.admitting:
            raise BadugiError("This class is not taking new learners. Ask your teacher.")
        if len(self.all(Learner)) >= MAX_LEARNERS:
            raise BadugiError(f"This class is full: it has {MAX_LEARNERS:,} learners.")
        return Learner(id=new_id(), name=name, key=new_code(KEY_LENGTH), devices=(device,))

    def sign_out(self, device: str) -> None:
        with self.lock:
            if learner := self.learner_on_device(device):
                others = tuple(other for other in learner.devices if other != device)
                self.update(learner, devices=others)

    def give_new_key(self, learner: Learner) -> None:
        """Replace a learner's key, and sign them out of every device."""
        self.update(learner, key=new_code(KEY_LENGTH), devices=())

    def rename(self, learner: Learner, typed_name: str) -> None:
        name = _checked_name(typed_name)
        with self.lock:
            other = self.learner_named(name)
            if other and other.id != learner.id:
                raise BadugiError(f"{other.name} is in the class already. Merge the two instead.")
            self.update(learner, name=name)

    def merge(self, learner: Learner, into: Learner) -> None:
        """Give all of one learner's work, extra time and devices to another, and remove them."""
        store = Store(self.progress_file(into), show_path=False)
        store.add(Store(self.progress_file(learner)).read(learner=""))
        if store.last_problem:
            raise BadugiError(store.last_problem)
        with self.lock:
            attempts = [
                replace(attempt, learner_id=into.id) for attempt in self.attempts_by(learner.id)
            ]
            # If both have extra time in an exam, the one who stays keeps their own.
            exams = [
                replace(exam, extra_minutes={into.id: minutes} | exam.extra_minutes)
                for exam in self.all(Exam)
                for learner_id, minutes in exam.extra_minutes.items()
                if learner_id == learner.id
            ]
            merged = replace(into, devices=into.devices + learner.devices)
            self.save(merged, *attempts, *exams, delete=[learner])
        self.remove(learner)

    def remove(self, learner: Learner) -> None:
        """Delete a learner and all their work for good."""
        with self.lock:
            attempts = self.attempts_by(learner.id)
            papers = [Paper(attempt.id) for attempt in attempts]
            bookmarks = [
                bookmark
                for bookmark in self.file.read_all(Bookmark)
                if bookmark.id.startswith(learner.id)
            ]
            self.save(delete=[learner, *attempts, *papers, *bookmarks])
        self._stop_saving_progress([learner.id])
        self.progress_file(learner).unlink(missing_ok=True)

    def progress_file(self, learner: Learner) -> Path:
        """Return the path of the file that holds a learner's work in the lessons."""
        return self.folder / "learners" / f"{learner.id}.sqlite"

    def workspace(self, learner: Learner) -> Workspace:
        """Return the workspace for a learner's lessons, which is the same while it is in use."""
        with self.lock:
            new_workspace = hosted_workspace(self.progress_file(learner))
            return self._workspaces.setdefault(learner.id, new_workspace)

    def _stop_saving_progress(self, learner_ids: Iterable[str]) -> None:
        """Cut open workspaces off from their files, or they would write deleted files again."""
        for learner_id in learner_ids:
            if workspace := self._workspaces.get(learner_id):
                with workspace.lock:
                    workspace.store.path = None

    def open_workspaces(self) -> dict[str, Workspace]:
        """Return the workspaces that are in use, by their learners' ids."""
        with self.lock:
            return dict(self._workspaces.items())

    def close(self) -> None:
        self._stop_saving_progress(self.open_workspaces())
        self.file.close()

    def to_zip(self, extra_files: dict[str, bytes]) -> bytes:
        """Return a zip of the class's folder, with `extra_files` beside it."""
        for workspace in self.open_workspaces().values():
            workspace.store.write_waiting()
        buffer = io.BytesIO()
        write_export(buffer, self.details.id, self.file, extra_files)
        return buffer.getvalue()


def _checked_name(typed: str) -> str:
    """Return a name with its spaces tidied. One with no letter or digit is refused."""
    name = tidy_name(typed)
    if not any(character.isalnum() for character in name):
        raise BadugiError("Type a name first.")
    return name


def _check_key(learner: Learner, name: str, typed_key: str) -> None:
    """Raise `NameTaken` unless the key is this learner's."""
    if not typed_key:
        raise NameTaken(f"Someone has joined this class as {name} already.")
    if not secrets.compare_digest(normalise_code(typed_key).encode(), learner.key.encode()):
        raise NameTaken(f"That is not the key of {name}.")
