"""One class: its records, which are changed on the disk first, and the people in it."""

import io
import secrets
from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary
from zipfile import ZIP_DEFLATED, ZipFile

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Store, Workspace, tidy_name
from badugi_lessons.school.marking import Columns, Roster, RosterLine, UnclearRoster, name_in_words

from .record_file import Ledger, R, Stored
from .records import (
    Bookmark,
    Exam,
    Member,
    Paper,
    Register,
    Script,
    Upload,
    as_code,
    new_code,
    new_id,
)

FILE, ROSTER = "class.sqlite", "roster"
MOST_MEMBERS = 5_000
MOST_DEVICES = 10  # Of one learner. Another signs the oldest out.
KEY_LENGTH = 8


class NameTaken(BadugiError):
    """Someone in the class has that name, and their key was not given."""


class Room:
    """Any thread may read it. Whoever changes a record by what it was holds the `lock`."""

    def __init__(self, folder: Path, register: Register | None = None) -> None:
        self.folder, self.ledger, self.lock = folder, Ledger(folder / FILE), RLock()
        self.told = 0  # Goes up with each change that learners should see,
        self.heard = 0  # and this with every change.
        self.roster: Roster | None = None
        self._held: dict[type, dict[str, Any]] = defaultdict(dict)
        self._scripts: dict[str, dict[str, Script]] = defaultdict(dict)  # By member.
        self._workspaces: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
        self._devices: dict[str, str] = {}
        self._names: dict[Hashable, str] = {}
        self.ledger.write([register] if register else [])
        kinds: tuple[Any, ...] = Register, Upload, Member, Exam, Script
        self._take([one for kind in kinds for one in self.ledger.read(kind)], ())
        if not self.all(Register):
            raise BadugiError(f"{folder / FILE} holds no class.")

    @property
    def register(self) -> Register:
        return self.all(Register)[0]

    def all(self, kind: type[R]) -> list[R]:
        return list(self._held[kind].values())

    def find(self, kind: type[R], id: str) -> R | None:
        return self._held[kind].get(id)

    def get(self, kind: type[R], id: str) -> R:
        if found := self.find(kind, id):
            return found
        raise BadugiError(f"That {'learner' if kind is Member else 'exam'} has been removed.")

    def scripts(self, member: str, exam: str | None = None) -> list[Script]:
        """A learner's attempts, the first first."""
        theirs = sorted(self._scripts[member].values(), key=lambda script: script.started)
        return [script for script in theirs if exam in (None, script.exam)]

    def save(self, *kept: Stored, gone: Iterable[Stored] = (), tell: bool = True) -> None:
        gone = list(gone)
        with self.lock:
            self.ledger.write(kept, gone)
            self._take(kept, gone)
            self.heard, self.told = self.heard + 1, self.told + tell

    def change(self, record: Any, **changes: object) -> None:
        """Change some fields of a record as it is by now."""
        with self.lock:
            self.save(replace(self.get(type(record), record.id), **changes))

    def _take(self, kept: Iterable[Stored], gone: Iterable[Stored]) -> None:
        for one, stays in [*((one, False) for one in gone), *((one, True) for one in kept)]:
            if isinstance(one, Paper | Bookmark):  # These are read when they are wanted.
                continue
            held = self._held[type(one)]
            if stays:
                held[one.id] = one
            else:
                held.pop(one.id, None)
            if isinstance(one, Script):
                theirs = self._scripts[one.member] | {one.id: one}
                self._scripts[one.member] = {id: s for id, s in theirs.items() if id in held}
            elif isinstance(one, Member) and stays:
                self._devices |= dict.fromkeys(one.devices, one.id)
                self._names[self._identity(one.name)] = one.id
            elif one.id == ROSTER:
                self._read_roster()

    def _read_roster(self) -> None:
        self.roster = None
        if file := self.find(Upload, ROSTER):
            with suppress(UnclearRoster):
                self.roster = Roster(file.content, file.name, Columns(*file.columns))
        self._names = {self._identity(one.name): one.id for one in self.all(Member)}

    def pupil(self, name: str) -> RosterLine | None:
        found = self.roster.matches(name) if self.roster else []
        return found[0] if len(found) == 1 else None

    def _identity(self, name: str) -> Hashable:
        """The same for two ways of naming one person."""
        return self.pupil(name) or name_in_words(name)

    def named(self, name: str) -> Member | None:
        found = self.find(Member, self._names.get(self._identity(name), ""))
        return found if found and self._identity(found.name) == self._identity(name) else None

    def at(self, device: str) -> Member | None:
        found = self.find(Member, self._devices.get(device, ""))
        return found if found and device in found.devices else None

    def admit(self, typed: str, device: str, key: str = "", vouched: bool = False) -> Member:
        """Seat a newcomer at a device, or someone who gives their key.

        A person whom a hub has `vouched` for is new, even if their name is like another's.
        """
        name = _a_name(typed)
        with self.lock:
            while vouched and self.named(name):
                name += " again"
            if known := self.named(name):
                if not secrets.compare_digest(as_code(key).encode(), known.key.encode()):
                    taken = f"Someone has joined this class as {name} already."
                    raise NameTaken(f"That is not the key of {name}." if key else taken)
                member = replace(known, devices=(*known.devices, device)[-MOST_DEVICES:])
            elif key.strip():
                raise BadugiError(f"Nobody has joined as {name}. Type your name as you did before.")
            elif not self.register.admitting:
                raise BadugiError("This class is not taking new learners. Ask your teacher.")
            elif len(self._held[Member]) >= MOST_MEMBERS:
                raise BadugiError(f"This class is full: it has {MOST_MEMBERS:,} learners.")
            else:
                member = Member(new_id(), name, new_code(KEY_LENGTH), (device,))
            self.save(member, tell=False)
            return member

    def sign_out(self, device: str) -> None:
        with self.lock:
            if member := self.at(device):
                self.change(member, devices=tuple(one for one in member.devices if one != device))

    def new_key(self, member: Member) -> None:
        """Every device of theirs is signed out."""
        self.change(member, key=new_code(KEY_LENGTH), devices=())

    def rename(self, member: Member, typed: str) -> None:
        with self.lock:
            if (other := self.named(name := _a_name(typed))) and other.id != member.id:
                raise BadugiError(f"{other.name} is in the class already. Merge the two instead.")
            self.change(member, name=name)

    def merge(self, member: Member, into: Member) -> None:
        """All of one learner's work and devices become another's."""
        store = Store(self.progress_file(into))
        store.add(Store(self.progress_file(member)).read(learner=""))
        if store.trouble:
            raise BadugiError(store.trouble)
        with self.lock:
            moved = [replace(script, member=into.id) for script in self.scripts(member.id)]
            extra = [
                replace(exam, extra={into.id: exam.extra[member.id], **exam.extra})
                for exam in self.all(Exam)
                if member.id in exam.extra
            ]
            both = replace(into, devices=(*into.devices, *member.devices))
            self.save(both, *moved, *extra, gone=[member])
            del self._scripts[member.id]
        self.remove(member)

    def remove(self, member: Member) -> None:
        """Delete a learner and all their work for good."""
        with self.lock:
            scripts = self.scripts(member.id)
            marks = [one for one in self.ledger.read(Bookmark) if one.id.startswith(member.id)]
            self.save(gone=[member, *scripts, *(Paper(one.id) for one in scripts), *marks])
        self._close_workspaces([member.id])
        self.progress_file(member).unlink(missing_ok=True)

    def progress_file(self, member: Member) -> Path:
        return self.folder / "learners" / f"{member.id}.sqlite"

    def workspace(self, member: Member) -> Workspace:
        """Their lessons. Its file is theirs alone, so the work in it needs no name."""
        with self.lock:
            workspace = self._workspaces.setdefault(
                member.id, Workspace(Store(self.progress_file(member)))
            )
        workspace.hosted = True
        return workspace

    def _close_workspaces(self, members: Iterable[str]) -> None:
        """A store would write a deleted file again."""
        for workspace in filter(None, map(self._workspaces.get, members)):
            with workspace.lock:
                workspace.store.path = None

    def close(self) -> None:
        self._close_workspaces(list(self._workspaces))
        self.ledger.close()

    def packed(self, more: dict[str, bytes]) -> bytes:
        """A zip of the class's folder, with `more` files beside it."""
        files = {f"{self.folder.name}/{FILE}": self.ledger.copy()}
        for member in self.all(Member):
            with self.workspace(member).lock, suppress(FileNotFoundError):
                path = self.progress_file(member)
                files[path.relative_to(self.folder.parent).as_posix()] = path.read_bytes()
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, content in (files | more).items():
                archive.writestr(name, content)
        return packed.getvalue()


def _a_name(typed: str) -> str:
    if not any(map(str.isalnum, name := tidy_name(typed))):
        raise BadugiError("Type a name first.")
    return name
