"""Every class that one server has, in one folder."""

import logging
import secrets
import shutil
from pathlib import Path

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Workspace, tidy_name
from badugi_lessons.course.quiz import short_hash

from .class_records import CLASS_FILE
from .exams import Examiner
from .record_file import RecordFile
from .record_types import ClassDetails, Secret, new_code, new_id, normalise_code
from .school_class import SchoolClass, hosted_workspace

logger = logging.getLogger(__name__)

CODE_LENGTH = 6


class School:
    """The classes in a server's data folder, with the server's secrets and its teachers' work."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self.examiners: dict[str, Examiner] = {}  # One for each class, by the class's id.
        self.problems: list[str] = []  # Why some classes could not be opened.
        self._secrets = RecordFile(folder / "school.sqlite")
        for path in sorted(folder.glob(f"*/{CLASS_FILE}")):
            self._open_class(path.parent)

    def _open_class(self, folder: Path) -> None:
        """Open a class, or note why it cannot be opened, so that it does not stop the others."""
        try:
            school_class = SchoolClass(folder)
        except (BadugiError, ValueError) as error:
            self.problems.append(f"The class in {folder} was not opened. {error}")
            return
        if school_class.details.id in self.examiners:
            self.problems.append(f"{folder} is a copy of another class, so it was left out.")
            school_class.close()
        else:
            self.examiners[school_class.details.id] = Examiner(school_class)

    def secret(self, name: str, renew: bool = False) -> str:
        """Return a random secret, which stays the same from run to run until it is renewed."""
        secret = self._secrets.read(Secret, name)
        if renew or secret is None:
            secret = Secret(name, secrets.token_hex(24))
            self._secrets.write([secret])
        return secret.value

    def classes(self) -> list[SchoolClass]:
        """Return the classes in order of title."""
        examiners = list(self.examiners.values())  # Another thread may add or delete one.
        classes = [examiner.school_class for examiner in examiners]
        return sorted(classes, key=lambda school_class: school_class.details.title.casefold())

    def class_with_code(self, typed: str) -> SchoolClass | None:
        code = normalise_code(typed)
        for school_class in self.classes():
            if school_class.details.code == code:
                return school_class
        return None

    def create_class(self, title: str, teacher: str = "") -> SchoolClass:
        title = tidy_name(title)
        if not title:
            raise BadugiError("Give the class a name first.")
        details = ClassDetails(id=new_id(), title=title, code=self._unused_code(), teacher=teacher)
        folder = self.folder / details.id
        try:
            folder.mkdir()
            school_class = SchoolClass(folder, details)
        except (BadugiError, OSError):
            # The error names a path on the server, which is not for the page.
            logger.exception("A new class could not be saved.")
            raise BadugiError("The server could not save the class. Its log says why.") from None
        self.examiners[details.id] = Examiner(school_class)
        return school_class

    def _unused_code(self) -> str:
        code = new_code(CODE_LENGTH)
        while self.class_with_code(code):
            code = new_code(CODE_LENGTH)
        return code

    def delete_class(self, school_class: SchoolClass) -> None:
        """Delete a class and all its files for good."""
        if self.examiners.pop(school_class.details.id, None):
            school_class.close()
            shutil.rmtree(school_class.folder)

    def teacher_workspace(self, teacher: str) -> Workspace:
        """Return a workspace for a teacher's own drafts and answers."""
        return hosted_workspace(self.folder / "teachers" / f"{short_hash(teacher)}.sqlite")

    def close(self) -> None:
        for school_class in self.classes():
            school_class.close()
        self._secrets.close()
