"""The part of the Learners page where a roster is uploaded, previewed, corrected or removed."""

from badugi_lessons._util import pluralise
from badugi_lessons.course.render.controls import button, upload
from badugi_lessons.course.render.markup import Content, bold, details, note, row, stack, text
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.school.classes import (
    ROSTER_ID,
    Change,
    SchoolClass,
    Upload,
    apply_change,
    roster_change,
    roster_removal,
)
from badugi_lessons.school.marking import Columns, Roster
from badugi_lessons.school.widgets.teacher.roster_preview import UploadedRoster

from .change_notes import done_note, draw_link_changes
from .class_panel import ClassPanel


def uploaded_roster(school_class: SchoolClass) -> UploadedRoster | None:
    """Return the class's roster file, read in the way that the teacher chose."""
    file = school_class.find(Upload, ROSTER_ID)
    if file is None:
        return None
    columns = Columns(*file.columns)
    if roster := school_class.roster:
        return UploadedRoster(file.name, file.content, columns, roster.layout, roster)
    return UploadedRoster.read(file.name, file.content, columns)


class RosterControls(ClassPanel):
    """A panel that changes the class's roster. One that replaces another is shown first."""

    _new_roster: UploadedRoster | None = None  # It waits for the teacher to accept it.
    _preview: tuple[object, Content] = (None, None)  # What it was drawn from, and the drawing.
    _roster_notice: Content = None

    def on_roster(self, name: str, content: bytes) -> None:
        self._offer(UploadedRoster.read(name, content, Columns()))

    def on_layout(self, choice: str) -> None:
        """Correct how the roster is read."""
        file = self._new_roster or uploaded_roster(self.school_class)
        assert file, "The menus are drawn only when there is a roster."
        self._offer(file.corrected(choice))

    def _offer(self, file: UploadedRoster) -> None:
        """Use a roster at once if it replaces nothing and moves no link. Otherwise preview it."""
        self._new_roster = file
        self._roster_notice = None
        if not file.roster:
            return
        stored = self.school_class.find(Upload, ROSTER_ID)
        is_same_file = stored is not None and stored.content == file.content
        if not self.school_class.roster or (is_same_file and not self._change_to(file).links):
            self.on_use_roster("")

    def _change_to(self, file: UploadedRoster) -> Change:
        return roster_change(self.school_class, file.name, file.content, file.columns)

    def on_use_roster(self, _: str) -> None:
        assert self._new_roster, "The button is drawn only with a new roster."
        with self.school_class.lock:
            change = self._change_to(self._new_roster)
            apply_change(self.examiner, change)
        self._new_roster = None
        links = draw_link_changes(self.school_class, change.links)
        self._roster_notice = done_note("The roster is saved.", links)

    def on_keep_roster(self, _: str) -> None:
        self._new_roster = None

    def on_remove_roster(self, _: str) -> None:
        self._act_to_confirm = ""
        with self.school_class.lock:
            change = roster_removal(self.school_class)
            apply_change(self.examiner, change)
        links = draw_link_changes(self.school_class, change.links)
        self._roster_notice = done_note("The roster is removed.", links)

    def _draw_roster(self) -> Content:
        chooser = upload("A class list, or a Canvas or Moodle gradebook (optional)", "roster")
        if self._new_roster:
            return [chooser, self._draw_new_roster(self._new_roster)]
        file = uploaded_roster(self.school_class)
        if not file:
            return [chooser, self._roster_notice]
        warning = (
            "Every learner and every mark stays. The links to the roster go, so the gradebooks "
            "use the names that learners joined with, and there is no file for Canvas or Moodle."
        )
        return [
            chooser,
            file.draw(file.roster),
            self._roster_notice,
            self._draw_not_joined(file.roster) if file.roster else None,
            self.confirm_button("Remove the roster", "remove_roster", warning),
        ]

    def _draw_new_roster(self, file: UploadedRoster) -> Content:
        has_roster = self.school_class.roster is not None
        cancel = button("Keep the old roster" if has_roster else "Cancel", "keep_roster")
        if not file.roster:
            return [file.draw(None), row(cancel)]
        moment = (
            file,
            self.school_class.announced_change_count,
            len(self.school_class.joined_learners()),
        )
        if self._preview[0] != moment:  # Reading a long roster is too slow for every drawing.
            self._preview = moment, self._draw_effects(file, file.roster)
        return [
            file.draw(file.roster),
            self._preview[1],
            row(button("Use this roster", "use_roster", primary=True), cancel),
        ]

    def _draw_effects(self, file: UploadedRoster, roster: Roster) -> Content:
        """Say what a new roster would change."""
        links = self._change_to(file).links
        old = self.school_class.roster
        old_count = len(old.lines) if old else 0
        sizes = (
            f"It has {pluralise(len(roster.lines), 'learner')}, and the old one has {old_count:,}."
        )
        if old and old.lms and not roster.lms:
            sizes += f" With it, reports have no file for {old.lms.capitalize()}."
        return note(
            stack(
                text(bold("This roster is not in use yet. "), sizes),
                draw_link_changes(self.school_class, links),
                text("Everyone else keeps their line." if links else "Everyone keeps their line."),
                gap=2,
            ),
            tone="warn",
        )

    def _draw_not_joined(self, roster: Roster) -> Content:
        """Return the names on the roster that no learner who has joined is linked to."""
        joined = {learner.roster_row for learner in self.school_class.joined_learners()}
        names = [line.name for line in roster.lines if line.row not in joined]
        if not names:
            return None
        return details(f"{len(names):,} not joined", text("; ".join(names), style=WRAP))
