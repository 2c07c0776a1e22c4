"""The things that a learner has done which an assignment can ask for."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from badugi_lessons.course import quiz
from badugi_lessons.course.progress import DEAL_ENTRY, Entry


@dataclass(frozen=True)
class Deed:
    """A puzzle or drill answered, a deal played with the coach, or a lesson done."""

    PUZZLE: ClassVar[str] = "a puzzle"
    DRILL: ClassVar[str] = "a drill"
    DEAL: ClassVar[str] = "a deal"

    entry_id: str  # It stays the same when the work is exported and imported.
    arrived: datetime  # When the server got it. For work from a file, that is after it was done.
    done: datetime
    kind: str  # One of the three above, or the `bank` of a lesson.
    file_name: str | None = None  # The learner's name in the file that it came in, if it did.

    @classmethod
    def of(cls, kind: str, entry: Entry) -> "Deed":
        arrival = quiz.arrival_of(entry)
        if arrival is None:
            return cls(entry.id, entry.time, entry.time, kind)
        return cls(entry.id, arrival.at, entry.time, kind, arrival.name)


def kind_of_deed(entry: Entry) -> str:
    """Return what an entry counts as by itself, or "" if it is no puzzle, drill or coached deal."""
    if entry.kind == quiz.PRACTICE_ENTRY:
        return Deed.PUZZLE if entry.fields.get("item") in quiz.THEMES else Deed.DRILL
    return Deed.DEAL if entry.kind == DEAL_ENTRY else ""
