"""The teacher's page of a class's learners and roster, where it is also exported or deleted."""

from badugi_lessons._util import join_words, pluralise
from badugi_lessons.course.render.controls import QUIET, button, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    link,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import TOP_BORDER, WRAP
from badugi_lessons.school.classes import (
    Exam,
    Examiner,
    Learner,
    MergePlan,
    ProgressLeftBehind,
    School,
    apply_change,
    line_for_name,
    link_change,
    marks_of,
)
from badugi_lessons.school.marking import Roster, RosterLine

from .change_notes import describe_line, describe_mark, done_note, draw_lines, draw_link_changes
from .class_panel import format_key
from .merge_controls import MergeControls, PendingMerge
from .roster_controls import RosterControls
from .term.homework_notes import learner_link

_MAX_LISTED = 200
_NO_LINE = "none"  # The choice, in the menu of roster lines, that clears a link.


class LearnerList(MergeControls, RosterControls):
    """Lists the learners, and lets the teacher rename, link, merge or remove one."""

    title = "Learners"

    def __init__(self, examiner: Examiner, school: School, uses_keys: bool = True) -> None:
        """`uses_keys` is False on a hub, where a learner signs in with no learner key."""
        super().__init__(examiner)
        self._school = school
        self._uses_keys = uses_keys
        self._search = ""
        self._chosen_id = ""  # The learner whose controls are open.
        self._line_choice = ""  # Chosen in the menu of roster lines, but not yet confirmed.

    @property
    def _chosen(self) -> Learner:
        return self.school_class.get(Learner, self._chosen_id)

    def on_seek(self, typed: str) -> None:
        self._search = typed

    def on_choose(self, learner_id: str) -> None:
        """Open one learner's controls. An empty id closes them."""
        self._chosen_id = learner_id
        self._line_choice = ""
        self._notice = None
        self.on_keep_apart("")

    def on_rename(self, typed: str) -> None:
        """Rename the chosen learner, and offer any line or marks that the new name has."""
        old_name = self._chosen.name
        self.school_class.rename(self._chosen, typed)
        learner, roster = self._chosen, self.school_class.roster
        if learner.name == old_name:
            return
        line = line_for_name(roster, learner.name) if roster else None
        namesakes = [
            one for one in self.school_class.learners_called(typed) if one.id != learner.id
        ]
        if roster and line and not self.school_class.line_of(learner):
            if line != line_for_name(roster, old_name):  # Otherwise the teacher has turned it down.
                self.on_line(str(line.row))
                if not self.school_class.learner_on_line(line):
                    self.on_link("")
        elif namesakes:
            self._pending_merge = PendingMerge(namesakes[0], into=learner)

    def on_key(self, _: str) -> None:
        self._act_to_confirm = ""
        self.school_class.give_new_key(self._chosen)

    def on_line(self, choice: str) -> None:
        """Show what linking the chosen learner to a line would do. `choice` is its row."""
        self.on_choose(self._chosen_id)
        self._line_choice = choice
        line = self._chosen_line()
        holder = self.school_class.learner_on_line(line) if line else None
        if not holder or holder.id == self._chosen_id:
            return
        if not holder.joined:  # The marks that wait on that line are this learner's.
            self._line_choice = ""
            self._pending_merge = PendingMerge(holder, into=self._chosen, takes_line=True)
        elif not self._chosen.joined:
            self._line_choice = ""
            self._pending_merge = PendingMerge(self._chosen, into=holder)

    def _chosen_line(self) -> RosterLine | None:
        is_row = self._line_choice.isdecimal()
        return self.school_class.line_at(int(self._line_choice)) if is_row else None

    def on_link(self, _: str) -> None:
        row_index = None if self._line_choice == _NO_LINE else int(self._line_choice)
        with self.school_class.lock:
            change = link_change(self.school_class, self._chosen, row_index)
            apply_change(self.examiner, change)
        self._line_choice = ""
        links = draw_link_changes(self.school_class, change.links)
        self._notice = done_note("The link to the roster is saved.", links)

    def on_into(self, learner_id: str) -> None:
        self.on_choose(self._chosen_id)
        if learner_id:
            into = self.school_class.get(Learner, learner_id)
            self._pending_merge = PendingMerge(self._chosen, into)

    def _merged(self, plan: MergePlan) -> None:
        self.on_choose(plan.into.id)

    def on_remove(self, _: str) -> None:
        learner = self._chosen
        marks = self._draw_marks_of(learner)
        remark = None
        try:
            self.school_class.remove(learner)
        except ProgressLeftBehind as error:
            remark = text(str(error))
        self.on_choose("")
        self._notice = done_note(f"{learner.name} is removed.", remark, marks)

    def on_delete(self, _: str) -> None:
        self._school.delete_class(self.school_class)

    def _listed_learners(self) -> list[Learner]:
        """Return those who have joined, and then those who only have marks from paper or files."""
        others = [
            learner
            for learner in self.school_class.all(Learner)
            if not learner.joined and self.school_class.work_of(learner.id)
        ]
        others.sort(key=lambda learner: learner.name.casefold())
        return self.school_class.learners_by_name() + others

    def draw(self) -> Content:
        learners = self._listed_learners()
        search = self._search.strip().casefold()
        matches = [learner for learner in learners if search in learner.name.casefold()]
        shown = matches[:_MAX_LISTED]
        search_box = field(f"Find a name ({_MAX_LISTED} are listed)", "seek", self._search)
        is_open = any(learner.id == self._chosen_id for learner in shown)
        return [
            heading(f"{pluralise(len(self.school_class.joined_learners()), 'learner')} joined"),
            search_box if len(learners) > _MAX_LISTED or search else None,
            stack(None if is_open else self._notice, map(self._learner_row, shown), gap=6),
            stack(heading("Roster"), self._draw_roster(), gap=6, style=TOP_BORDER),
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
                bold(learner_link(learner.name, learner)),
                self._roster_remark(learner),
                None if learner.joined else badge("Has marks, not joined"),
                toggle,
                style=f"{WRAP};{TOP_BORDER}",
            ),
            self._learner_controls(learner) if is_chosen else None,
        )

    def _roster_remark(self, learner: Learner) -> Content:
        """Say which line of the roster a learner is linked to, or that they have none."""
        roster = self.school_class.roster
        if not roster:
            return None
        if line := self.school_class.line_of(learner):
            return small(f"{describe_line(line)} on the roster")
        fits = len(roster.matches(learner.name) or roster.containing(learner.name))
        if fits > 1:
            return badge(f"Fits {fits} on the roster", "warn")
        return badge("Not linked to the roster" if fits else "Not on the roster", "warn")

    def _learner_controls(self, learner: Learner) -> Content:
        roster = self.school_class.roster
        return stack(
            stack(self._notice, self._draw_undo_merge(learner.id), gap=4),
            self._link_controls(learner, roster) if roster else None,
            field("Name", "rename", self.text_for_box("rename", learner.name)),
            self._key_controls(learner) if self._uses_keys and learner.joined else None,
            self._merge_menu(learner),
            stack(self._draw_merge_preview()),
            self._remove_controls(learner),
            style="padding-left:16px",
        )

    def _link_controls(self, learner: Learner, roster: Roster) -> Content:
        """Draw the menu of the roster's lines, and what the teacher's choice in it would do."""
        own_line = self.school_class.line_of(learner)
        free, taken = {}, {}
        for line in roster.lines:
            holder = self.school_class.learner_on_line(line)
            if holder and holder.joined and line != own_line:
                taken[str(line.row)] = f"{describe_line(line)}: linked to {holder.name}"
            else:
                free[str(line.row)] = describe_line(line)
        first = {_NO_LINE: "Nobody on the roster"} if own_line else {"": "Choose…"}
        current = str(own_line.row) if own_line else ""
        choice = self._line_choice or current
        chooser = menu("Who they are on the roster", "line", first | free | taken, choice)
        chosen = self._chosen_line()
        if choice == current or chosen == own_line:
            return stack(chooser)
        change = link_change(self.school_class, learner, chosen.row if chosen else None)
        marks = [self._draw_marks_of(link.learner, "move too") for link in change.links]
        return stack(
            chooser,
            note(
                stack(draw_link_changes(self.school_class, change.links), marks, gap=2), tone="warn"
            ),
            row(
                button("Save this link", "link", primary=True),
                button("Cancel", "choose", learner.id),
            ),
        )

    def _draw_marks_of(self, learner: Learner, fate: str = "go too") -> Content:
        marks = marks_of(self.examiner, learner.id)
        if not marks:
            return None
        lines = [f"{exam.title}: {describe_mark(mark)}" for exam, mark in marks]
        return [text(f"The marks of {learner.name} {fate}:", style=WRAP), draw_lines(lines)]

    def _key_controls(self, learner: Learner) -> Content:
        return [
            details("Their key for another device", bold(format_key(learner.key))),
            self.confirm_button("Give a new key", "key", "Every device of theirs is signed out."),
        ]

    def _merge_menu(self, learner: Learner) -> Content:
        others = {one.id: one.name for one in self._listed_learners() if one.id != learner.id}
        pending = self._pending_merge
        pair = {pending.learner.id, pending.into.id} if pending else set()
        chosen = next(iter(pair - {learner.id}), "")
        return menu("The same person as", "into", {"": "Choose…"} | others, chosen)

    def _remove_controls(self, learner: Learner) -> Content:
        warning = (
            "All their work goes too. The class's backups keep a copy until newer ones "
            "replace them."
        )
        marks = self._draw_marks_of(learner) if self._act_to_confirm == "remove" else None
        return stack(
            stack(marks, gap=2) if marks else None,
            self.confirm_button("Remove this learner", "remove", warning),
        )

    def _export_and_delete(self) -> Content:
        export = link("Export it", "export.zip")
        drafts = list(self.school_class.paper_mark_drafts)
        unsaved = [exam.title for id in drafts if (exam := self.school_class.find(Exam, id))]
        reminder = (
            f"Marks from paper are typed but not saved in {join_words(unsaved)}. Save them first."
        )
        warning = "All its learners' work goes too, and so do its backups."
        return [
            text(
                export,
                ": every answer, report and gradebook, in one zip. "
                "Import, on Your classes, brings it back.",
            ),
            note(reminder, tone="warn") if unsaved else None,
            self.confirm_button("Delete this class", "delete", warning),
        ]
