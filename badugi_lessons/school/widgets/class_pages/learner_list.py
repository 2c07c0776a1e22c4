"""The teacher's page of a class's learners and roster, where it is also exported or deleted."""

from badugi_lessons._util import pluralise
from badugi_lessons.course.render.controls import QUIET, button, field, menu, upload
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    link,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import TOP_BORDER, WRAP
from badugi_lessons.school.classes import ROSTER_ID, Examiner, Learner, School, SchoolClass, Upload
from badugi_lessons.school.marking import Columns
from badugi_lessons.school.widgets.teacher.roster_preview import UploadedRoster

from .class_panel import ClassPanel, format_key

_MAX_LISTED = 200


def uploaded_roster(school_class: SchoolClass) -> UploadedRoster | None:
    """Return the class's roster file, read in the way that the teacher chose."""
    file = school_class.find(Upload, ROSTER_ID)
    return UploadedRoster.read(file.name, file.content, Columns(*file.columns)) if file else None


class LearnerList(ClassPanel):
    """Lists the learners, and lets the teacher rename, merge or remove one, or upload a roster."""

    title = "Learners"

    def __init__(self, examiner: Examiner, school: School, uses_keys: bool = True) -> None:
        """`uses_keys` is False on a hub, where a learner signs in with no learner key."""
        super().__init__(examiner)
        self._school = school
        self._uses_keys = uses_keys
        self._roster_file = uploaded_roster(self.school_class)
        self._search = ""
        self._chosen_id = ""  # The learner whose controls are open.
        self._merge_into_id = ""

    @property
    def _chosen(self) -> Learner:
        return self.school_class.get(Learner, self._chosen_id)

    def on_seek(self, typed: str) -> None:
        self._search = typed

    def on_choose(self, learner_id: str) -> None:
        """Open one learner's controls. An empty id closes them."""
        self._chosen_id = learner_id
        self._merge_into_id = ""
        self._act_to_confirm = ""

    def on_rename(self, typed: str) -> None:
        self.school_class.rename(self._chosen, typed)

    def on_key(self, _: str) -> None:
        self._act_to_confirm = ""
        self.school_class.give_new_key(self._chosen)

    def on_into(self, learner_id: str) -> None:
        self._merge_into_id = learner_id
        self._act_to_confirm = ""

    def on_merge(self, _: str) -> None:
        self.school_class.merge(self._chosen, self.school_class.get(Learner, self._merge_into_id))
        self.on_choose("")

    def on_remove(self, _: str) -> None:
        self.school_class.remove(self._chosen)
        self.on_choose("")

    def on_roster(self, name: str, content: bytes) -> None:
        self._save_roster(UploadedRoster.read(name, content, Columns()))

    def on_layout(self, choice: str) -> None:
        """Correct how the roster's columns are read."""
        assert self._roster_file, "The menus are drawn only when there is a roster."
        self._save_roster(self._roster_file.corrected(choice))

    def _save_roster(self, file: UploadedRoster) -> None:
        record = Upload(
            ROSTER_ID, exam_id="", name=file.name, content=file.content, columns=list(file.columns)
        )
        self.school_class.save(record)
        self._roster_file = file

    def on_delete(self, _: str) -> None:
        self._school.delete_class(self.school_class)

    def draw(self) -> Content:
        learners = self.school_class.learners_by_name()
        search = self._search.strip().casefold()
        matches = [learner for learner in learners if search in learner.name.casefold()]
        search_box = field(f"Find a name ({_MAX_LISTED} are listed)", "seek", self._search)
        return [
            heading(f"{pluralise(len(learners), 'learner')} joined"),
            search_box if len(learners) > _MAX_LISTED else None,
            stack([self._learner_row(learner) for learner in matches[:_MAX_LISTED]], gap=6),
            stack(heading("Roster"), self._roster_section(learners), gap=6, style=TOP_BORDER),
            stack(heading("The whole class"), self._export_and_delete(), gap=6, style=TOP_BORDER),
        ]

    def _learner_row(self, learner: Learner) -> Content:
        is_chosen = learner.id == self._chosen_id
        if is_chosen:
            label, value, spoken = "Done", "", f"Done with {learner.name}"
        else:
            label, value, spoken = "Change", learner.id, f"Change {learner.name}"
        toggle = button(
            label, "choose", value, style=f"{QUIET};margin-left:auto", aria_label=spoken
        )
        return stack(
            row(
                bold(learner.name),
                self._roster_remark(learner),
                toggle,
                style=f"{WRAP};{TOP_BORDER}",
            ),
            self._learner_controls(learner) if is_chosen else None,
        )

    def _roster_remark(self, learner: Learner) -> Content:
        """Return a remark on how a learner's name fits the roster, unless it fits exactly."""
        roster = self.school_class.roster
        if not roster:
            return None
        lines = roster.matches(learner.name)
        if not lines:
            return badge("Not on the roster", "warn")
        if len(lines) > 1:
            return badge(f"Fits {len(lines)} on the roster", "warn")
        if lines[0].name != learner.name:
            return small(f"{lines[0].name} on the roster")
        return None

    def _learner_controls(self, learner: Learner) -> Content:
        return stack(
            self._roster_name_menu(learner),
            field("Name", "rename", self.text_for_box("rename", learner.name)),
            self._key_controls(learner) if self._uses_keys else None,
            self._merge_controls(learner),
            self.confirm_button("Remove this learner", "remove", "All their work goes too."),
            style="padding-left:16px",
        )

    def _roster_name_menu(self, learner: Learner) -> Content:
        """For a learner who is not on the roster, return a menu of its unclaimed names."""
        roster = self.school_class.roster
        if not roster or self.school_class.roster_line(learner.name):
            return None
        unclaimed = {
            line.name: line.name
            for line in roster.lines
            if not self.school_class.learner_named(line.name)
        }
        if not unclaimed:
            return None
        return menu(
            "Who they are on the roster", "rename", {learner.name: "Choose…"} | unclaimed, ""
        )

    def _key_controls(self, learner: Learner) -> Content:
        return [
            details("Their key for another device", bold(format_key(learner.key))),
            self.confirm_button("Give a new key", "key", "Every device of theirs is signed out."),
        ]

    def _merge_controls(self, learner: Learner) -> Content:
        others = {
            other.id: other.name
            for other in self.school_class.learners_by_name()
            if other.id != learner.id
        }
        chooser = menu("The same person as", "into", {"": "Choose…"} | others, self._merge_into_id)
        if not self._merge_into_id:
            return chooser
        other_name = others.get(self._merge_into_id)
        warning = f"All the work of {learner.name} becomes that of {other_name}."
        return [chooser, self.confirm_button("Merge the two", "merge", warning)]

    def _roster_section(self, learners: list[Learner]) -> Content:
        return [
            upload("A class list, or a Canvas or Moodle gradebook (optional)", "roster"),
            self._roster_file.draw(self.school_class.roster) if self._roster_file else None,
            self._not_joined(learners),
        ]

    def _not_joined(self, learners: list[Learner]) -> Content:
        """Return the names on the roster that nobody has joined with."""
        roster = self.school_class.roster
        if not roster:
            return None
        joined = {self.school_class.roster_line(learner.name) for learner in learners}
        names = [line.name for line in roster.lines if line not in joined]
        if not names:
            return None
        return details(f"{len(names):,} not joined", text("; ".join(names), style=WRAP))

    def _export_and_delete(self) -> Content:
        export = link("Export it", "export.zip")
        return [
            text(export, ": every answer, report and gradebook, in one zip."),
            self.confirm_button("Delete this class", "delete", "All its learners' work goes too."),
        ]
