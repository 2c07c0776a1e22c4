"""One class: how learners join and leave it, and where their progress is kept."""

import io
import secrets
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Store, Workspace, tidy_name
from badugi_lessons.school.marking import name_in_words

from .class_archive import write_export
from .class_records import ClassRecords
from .exam_records import KeysShown, Paper
from .name_matching import line_for_name, possible_lines
from .record_types import (
    Bookmark,
    ClassDetails,
    Learner,
    PaperMark,
    new_id,
    new_learner_key,
    normalise_code,
)
from .roster_links import settling_records

MAX_LEARNERS = 5_000
MAX_DEVICES = 10  # For one learner. Signing in on one more signs the oldest out.


class PaperMarkDraft(NamedTuple):
    """The text in a box of marks from paper, and the saved marks that the box began with."""

    text: str
    listed: dict[str, PaperMark]  # By the name that each was listed under.


class NameTaken(BadugiError):
    """Someone in the class has that name, and their learner key was not given."""


class ProgressLeftBehind(BadugiError):
    """A learner has gone from the class, but the file of their progress is still on the disk."""


def hosted_workspace(progress_file: Path) -> Workspace:
    """Return a workspace for one person on a server. It asks for no name, and shows no path."""
    workspace = Workspace(Store(progress_file, show_path=False))
    workspace.on_server = True
    return workspace


class SchoolClass(ClassRecords):
    """A class's records, with the rules for admitting, renaming and removing learners."""

    def __init__(self, folder: Path, details: ClassDetails | None = None) -> None:
        super().__init__(folder, details)
        self._workspaces: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
        # What a teacher has typed as an exam's marks from paper and not yet saved, by exam id.
        self.paper_mark_drafts: dict[str, PaperMarkDraft] = {}

    def admit(self, typed_name: str, device: str, key: str = "", from_hub: bool = False) -> Learner:
        """Sign a person in on a device: a new learner, or one who gives their learner key.

        A person whose name comes `from_hub` is always new, even if the name is like another's.
        """
        name = checked_name(typed_name)
        with self.lock:
            known = [] if from_hub else self.signing_in_as(name)
            if known:
                learner = _learner_with_key(known, name, key)
                learner = replace(learner, devices=(*learner.devices, device)[-MAX_DEVICES:])
                self.save(learner, announce=False)
                return learner
            if key.strip():
                raise BadugiError(f"Nobody has joined as {name}. Type your name as you did before.")
            return self._admit_newcomer(name, device)

    def _admit_newcomer(self, name: str, device: str) -> Learner:
        """Add a learner, linked to the line of the roster that their name fits if that is free.

        If the class has a mark for them from paper or from a file, they are that learner.
        """
        if not self.details.admitting:
            raise BadugiError("This class is not taking new learners. Ask your teacher.")
        roster = self.roster.settled_by([name]) if self.roster else None
        line = line_for_name(roster, name) if roster else None
        expected = self.learner_on_line(line) if line else self._expected_off_roster(name)
        if expected and expected.joined:
            line = expected = None
        if not expected:
            self.check_room_for(1)
        while any(other.joined for other in self.learners_called(name)):  # Only on a hub.
            name += " again"
        learner = Learner(
            id=expected.id if expected else new_id(),
            name=name,
            key=new_learner_key(),
            devices=(device,),
            roster_row=line.row if line else None,
        )
        self.save(learner, *settling_records(self, roster), announce=False)
        return learner

    def _expected_off_roster(self, name: str) -> Learner | None:
        """Return the learner with no roster line who has a mark under this name, if it is clear."""
        if self.roster and len(possible_lines(self.roster, name)) > 1:
            return None
        unlinked = (other for other in self.learners_called(name) if not self.line_of(other))
        return next(unlinked, None)

    def check_room_for(self, newcomer_count: int) -> None:
        """Raise an error if so many more learners would take the class over its limit."""
        if len(self.all(Learner)) + newcomer_count > MAX_LEARNERS:
            raise BadugiError(f"This class is full: it can have {MAX_LEARNERS:,} learners.")

    def sign_out(self, device: str) -> None:
        with self.lock:
            if learner := self.learner_on_device(device):
                others = tuple(other for other in learner.devices if other != device)
                self.update(learner, devices=others)

    def give_new_key(self, learner: Learner) -> None:
        """Replace a learner's key, and sign them out of every device."""
        self.update(learner, key=new_learner_key(), devices=())

    def rename(self, learner: Learner, typed_name: str) -> None:
        """Change a learner's name. Their marks and their link to the roster stay as they are."""
        name = checked_name(typed_name)
        with self.lock:
            learner = self.get(Learner, learner.id)
            if name_in_words(name) != name_in_words(learner.name):
                for other in self.signing_in_as(name):
                    if other.id != learner.id:
                        raise BadugiError(
                            f"{other.name} is in the class already. Merge the two instead."
                        )
            self.update(learner, name=name)

    def remove(self, learner: Learner) -> None:
        """Delete a learner and all their work, with every trace of those merged into them."""
        with self.lock:
            ids = self.ids_of(learner.id)
            merges = [merge for id in ids for merge in self.merges_into(id)]
            papers = [Paper(attempt.id) for attempt in self.attempts_by(learner.id)]
            traces = [
                record
                for kind in (Bookmark, KeysShown)
                for record in self.file.read_all(kind)
                if record.id.startswith(tuple(ids))
            ]
            work = [*self.work_of(learner.id), *self.term_marks_of(learner.id)]
            self.save(delete=[learner, *work, *merges, *papers, *traces])
        self.delete_progress(learner)

    def delete_progress(self, learner: Learner) -> None:
        """Delete the file of a learner's work in the lessons."""
        self._stop_saving_progress([learner.id])
        try:
            self.progress_file(learner).unlink(missing_ok=True)
        except OSError as error:
            raise ProgressLeftBehind(
                f"The file of {learner.name}'s work in the lessons could not be deleted from the "
                f"server: {error.strerror}."
            ) from None

    def resume_saving_progress(self, learner: Learner) -> None:
        """Let a learner's workspace write their file again, after `delete_progress`."""
        workspace = self.workspace(learner)
        with workspace.lock:
            workspace.store.path = self.progress_file(learner).absolute()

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


def checked_name(typed: str) -> str:
    """Return a name with its spaces tidied. One with no letter or digit is refused."""
    name = tidy_name(typed)
    if not any(character.isalnum() for character in name):
        raise BadugiError("Type a name first.")
    return name


def _learner_with_key(learners: list[Learner], name: str, typed_key: str) -> Learner:
    """Return the learner whose key this is, or else raise `NameTaken`."""
    if not typed_key:
        raise NameTaken(f"Someone has joined this class as {name} already.")
    for learner in learners:
        if secrets.compare_digest(normalise_code(typed_key).encode(), learner.key.encode()):
            return learner
    raise NameTaken(f"That is not the key of {name}.")
