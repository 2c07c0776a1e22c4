"""The files and choices that the Marker gathers before it marks a class."""

from dataclasses import dataclass, field

from badugi_lessons._util import BadugiError, as_path
from badugi_lessons.course.quiz import Bank
from badugi_lessons.school.marking import File, Report, Roster, find_files, mark_hand_ins

from .roster_preview import UploadedRoster


@dataclass(frozen=True)
class MarkerInputs:
    """Everything that the teacher has supplied or chosen for one marking."""

    folder: str = ""
    uploads: dict[str, File] = field(default_factory=dict)
    uploaded_roster: UploadedRoster | None = None
    own_bank: Bank | None = None  # The teacher's own bank.
    earlier: tuple[Bank, ...] = ()  # Copies of that bank from before its wording was changed.
    other_quiz: Bank | None = None  # A quiz of the course that is marked instead, for the moment.
    attempt: str = "first"
    unfinished: bool = False  # Whether to mark those who finished no attempt.
    column: str = ""  # The title of the assignment in Canvas or Moodle.
    names: dict[str, str] = field(default_factory=dict)  # Whose the teacher says each file is.

    @property
    def roster(self) -> Roster | None:
        return self.uploaded_roster.roster if self.uploaded_roster else None

    def make_report(self) -> Report:
        """Mark the class, and return the report."""
        if self.uploaded_roster and not self.roster:
            raise BadugiError("Choose the roster's column of names first.")
        files = list(self.uploads.values())
        if self.folder:
            files += find_files(as_path(self.folder, "The folder"))
        if not files:
            advice = ", or name a folder that has some" if self.folder else ""
            raise BadugiError(f"Choose the hand-in files first{advice}.")
        return mark_hand_ins(
            files,
            self.roster,
            bank=self.other_quiz or self.own_bank,
            attempt=self.attempt,
            names=self.names,
            earlier=() if self.other_quiz else self.earlier,
            unfinished=self.unfinished,
        )
