"""Every class that one server has, in one folder."""

import secrets
import shutil
from pathlib import Path

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Store, Workspace, tidy_name
from badugi_lessons.course.quiz import digest

from .exams import Examiner
from .record_file import Ledger
from .records import Register, Secret, as_code, new_code, new_id
from .school_class import FILE, Room

CODE_LENGTH = 6


class School:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder, self._ledger = folder, Ledger(folder / "school.sqlite")
        self.classes: dict[str, Examiner] = {}
        self.faults: list[str] = []  # A class that cannot be opened does not stop the others.
        for path in sorted(folder.glob(f"*/{FILE}")):
            try:
                room = Room(path.parent)
            except (BadugiError, ValueError) as error:
                self.faults.append(f"The class in {path.parent} was not opened. {error}")
                continue
            if self.classes.setdefault(room.register.id, Examiner(room)).room is not room:
                self.faults.append(f"{path.parent} is a copy of another class, so it was left out.")
                room.close()

    def secret(self, name: str, renew: bool = False) -> str:
        """It stays the same from one run to the next."""
        if renew or not self._ledger.read(Secret, name):
            self._ledger.write([Secret(name, secrets.token_hex(24))])
        return self._ledger.read(Secret, name)[0].value

    def rooms(self) -> list[Room]:
        rooms = [one.room for one in list(self.classes.values())]
        return sorted(rooms, key=lambda room: room.register.title.casefold())

    def with_code(self, typed: str) -> Room | None:
        return next((room for room in self.rooms() if room.register.code == as_code(typed)), None)

    def make(self, title: str, teacher: str = "") -> Room:
        if not (title := tidy_name(title)):
            raise BadugiError("Give the class a name first.")
        while self.with_code(code := new_code(CODE_LENGTH)):
            pass
        (folder := self.folder / new_id()).mkdir()
        room = Room(folder, Register(folder.name, title, code, teacher))
        self.classes[folder.name] = Examiner(room)
        return room

    def delete(self, room: Room) -> None:
        if self.classes.pop(room.register.id, None):
            room.close()
            shutil.rmtree(room.folder)

    def workspace(self, teacher: str) -> Workspace:
        """Where a teacher's own drafts and answers are kept."""
        workspace = Workspace(Store(self.folder / "teachers" / f"{digest(teacher)}.sqlite"))
        workspace.hosted = True
        return workspace

    def close(self) -> None:
        for room in self.rooms():
            room.close()
        self._ledger.close()
