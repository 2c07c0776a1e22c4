"""The teacher's first page, which lists their classes, and makes, imports and restores them."""

from datetime import UTC, tzinfo
from typing import NamedTuple

from badugi_lessons._util import BadugiError, pluralise
from badugi_lessons.course.render.controls import QUIET, button, field, upload
from badugi_lessons.course.render.markup import Content, bold, link, note, row, small, stack
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP
from badugi_lessons.course.widgets import Panel
from badugi_lessons.school.classes import (
    Backup,
    Contents,
    School,
    SchoolClass,
    UnopenedClass,
    check_export,
    contents_of,
    has_class,
    import_class,
    restore_backup,
)
from badugi_lessons.school.tables import friends_tables

from .backup_list import backup_list, describe_contents, format_backup_time, question

_KEPT_AS_A_BACKUP = (
    "Any later work leaves the class, and anyone who is working in it is "
    "interrupted. The class as it is now is kept as a backup, so you can change your mind."
)
_DAMAGED_FILES_KEPT = "The damaged files are kept in the folder of backups."


class _Import(NamedTuple):
    """A checked zip that would replace a class, while the teacher is asked about it."""

    content: bytes
    contents: Contents


class TeacherHome(Panel):
    """Lists a teacher's classes. Without a hub, the teacher has no name and sees every class."""

    title = "Your classes"
    time_zone: tzinfo = UTC  # The reader's. The host sets it.

    def __init__(self, school: School, teacher: str) -> None:
        self._school = school
        self._teacher = teacher
        self._new_title = ""
        self._showing_backups_of = ""  # A class's id.
        self._news = ""  # What the last restore or import did.
        self._asking_about: Backup | _Import | UnopenedClass | None = None

    def shared_state(self) -> object:
        # A "Yes" in one tab must not answer a question that another tab has asked since.
        return self._asking_about

    def on_title(self, typed: str) -> None:
        self._new_title = typed

    def on_make(self, _: str) -> None:
        self._ask_about(None)
        self._school.create_class(self._new_title, self._teacher)
        self._new_title = ""

    def on_backups(self, class_id: str) -> None:
        """Show a class's backups, or hide them again."""
        self._ask_about(None)
        self._showing_backups_of = "" if class_id == self._showing_backups_of else class_id

    def on_choose(self, class_and_name: str) -> None:
        """Ask whether to restore a backup."""
        class_id, _, name = class_and_name.partition("/")
        for backup in self._school.backups(class_id).newest_first():
            if backup.name == name:
                self._ask_about(backup)
                return
        raise BadugiError("Newer backups have taken that one's place. Choose another.")

    def on_restore(self, _: str) -> None:
        backup = self._asking_about
        assert isinstance(backup, Backup)
        self._ask_about(None)
        contents = restore_backup(self._school, backup)
        self._showing_backups_of = ""
        made = format_backup_time(backup.made, self.time_zone)
        self._news = f"{contents.details.title} has been restored from the backup of {made}."
        self._news += _new_code(backup.contents, contents)

    def on_import(self, _: str, content: bytes) -> None:
        """Import a class's zip, or first ask if it would replace a class."""
        self._ask_about(None)
        checked = _Import(content, check_export(self._school, content, self._teacher))
        if has_class(self._school, checked.contents.details.id):
            self._ask_about(checked)
        else:
            self._import(checked, may_replace=False)

    def on_replace(self, _: str) -> None:
        checked = self._asking_about
        assert isinstance(checked, _Import)
        self._ask_about(None)
        self._import(checked, may_replace=True)

    def _import(self, checked: _Import, *, may_replace: bool) -> None:
        contents = import_class(
            self._school, checked.content, self._teacher, may_replace=may_replace
        )
        title = contents.details.title
        self._news = f"{title} has been imported, with {describe_contents(contents)}."
        self._news += _new_code(checked.contents, contents)

    def on_ask_to_delete(self, folder_name: str) -> None:
        self._ask_about(self._school.unopened.get(folder_name))

    def on_delete(self, _: str) -> None:
        unopened = self._asking_about
        assert isinstance(unopened, UnopenedClass)
        self._ask_about(None)
        self._school.delete_unopened(unopened)

    def on_friends(self, yes_or_no: str) -> None:
        self._school.allow_friends(yes_or_no == "yes")

    def on_dismiss(self, class_id: str) -> None:
        self._school.log_warnings.pop(class_id, None)

    def on_cancel(self, _: str) -> None:
        self._ask_about(None)

    def _ask_about(self, subject: Backup | _Import | UnopenedClass | None) -> None:
        self._asking_about = subject
        self._news = ""

    def draw(self) -> Content:
        if self._asking_about:
            return self._draw_question(self._asking_about)
        classes = [
            school_class
            for school_class in self._school.classes()
            if self._is_mine(school_class.details.teacher) and not school_class.details.is_friends
        ]
        unopened_classes = [
            unopened
            for unopened in list(self._school.unopened.values())
            if unopened.teacher is None or self._is_mine(unopened.teacher)
        ]
        title_box = field(
            "New class", "title", self._new_title, submit="make", hint="such as Year 10 maths"
        )
        if classes:
            next_step = "Open a class to show its code."
        else:
            next_step = "Make one for each group that you teach."
        return [
            note(self._news, tone="good") if self._news else None,
            row(title_box, button("Make the class", "make", primary=True)),
            [self._draw_unopened(unopened) for unopened in unopened_classes],
            [self._draw_class(school_class) for school_class in classes],
            small(next_step),
            stack(
                upload("Import a class", "import", ".zip"),
                small("Choose the zip that a class's Export gave you."),
                gap=4,
                style=TOP_BORDER,
            ),
            self._draw_friends_switch(),
        ]

    def _draw_friends_switch(self) -> Content:
        is_on = self._school.allows_friends
        count = pluralise(len(friends_tables(self._school)), "table")
        label, value = ("Turn it off", "no") if is_on else ("Turn it on", "yes")
        return row(
            small(
                bold(f"Play with friends is {'on' if is_on else 'off'}. "),
                f"It lets anyone who can reach this server open a table. It has {count}.",
            ),
            button(label, "friends", value, style=QUIET),
            style=TOP_BORDER,
        )

    def _is_mine(self, teacher: str | None) -> bool:
        return not self._teacher or teacher == self._teacher

    def _draw_class(self, school_class: SchoolClass) -> Content:
        details = school_class.details
        learners = pluralise(len(school_class.joined_learners()), "learner")
        is_showing = details.id == self._showing_backups_of
        toggle = button("Backups", "backups", details.id, pressed=is_showing, style=QUIET)
        return stack(
            row(
                bold(link(details.title, f"{details.id}/index.html")),
                row(small(f"{learners} · code {details.code}"), toggle),
                style=f"{SPREAD_OUT};font-size:17px",
            ),
            self._draw_warnings(details.id),
            self._draw_backups(details.id) if is_showing else None,
            style=f"{TOP_BORDER};{WRAP}",
        )

    def _draw_warnings(self, class_id: str) -> Content:
        warnings: list[Content] = []
        if failure := self._school.backup_failures.get(class_id):
            warnings.append(note(bold("The latest backup failed. "), failure, tone="warn"))
        if warning := self._school.log_warnings.get(class_id):
            dismiss = button("The class is as it should be", "dismiss", class_id, style=QUIET)
            warnings += [note(warning, tone="warn"), row(dismiss)]
        return warnings

    def _draw_backups(self, class_id: str) -> Content:
        return backup_list(self._school.backups(class_id).newest_first(), self.time_zone)

    def _draw_unopened(self, unopened: UnopenedClass) -> Content:
        name = unopened.folder.name
        headline = bold(f"{_title_of(unopened)} could not be opened. ")
        explanation = (
            f"Its file cannot be used: {unopened.reason}. Nothing in it has been changed. "
        )
        if not unopened.is_damaged:
            advice = "Put that right, and then start the server again."
            return stack(note(headline, explanation, advice, tone="bad"), style=WRAP)
        backups = self._school.backups(name).newest_first()
        if backups:
            advice = "Restore one of these backups, or import an export of the class."
        else:
            advice = "It has no backup. If you have an export of the class, import it."
        delete = button("Delete this class", "ask_to_delete", name, style=QUIET)
        return stack(
            note(headline, explanation, advice, tone="bad"),
            backup_list(backups, self.time_zone) if backups else None,
            row(delete) if self._is_mine(unopened.teacher) else None,
            style=f"{TOP_BORDER};{WRAP}",
        )

    def _draw_question(self, subject: Backup | _Import | UnopenedClass) -> Content:
        if isinstance(subject, UnopenedClass):
            warning = "All its files and backups will be deleted. It cannot be undone."
            return question(
                f"Delete {_title_of(subject)}?", warning, yes="Yes, delete it", act="delete"
            )
        details = subject.contents.details
        examiner = self._school.examiners.get(details.id)
        holds = f"holds {describe_contents(subject.contents)}."
        if examiner:
            present = contents_of(examiner.school_class.file, examiner.school_class.folder)
            holds += f" The class now has {describe_contents(present)}."
        outcome = _KEPT_AS_A_BACKUP if examiner else _DAMAGED_FILES_KEPT
        if isinstance(subject, _Import):
            title = f"{details.title} is here already. Replace it?"
            return question(
                title, f"The zip {holds} {outcome}", yes="Yes, replace it", act="replace"
            )
        if not examiner:
            outcome = (
                "Later exam answers and changes to the class are not in it, but its learners keep "
                f"their later lesson work. {outcome}"
            )
        made = format_backup_time(subject.made, self.time_zone)
        title = f"Restore {details.title} from the backup of {made}?"
        return question(title, f"It {holds} {outcome}", yes="Yes, restore it", act="restore")


def _title_of(unopened: UnopenedClass) -> str:
    return unopened.title or f"The class in the folder {unopened.folder.name}"


def _new_code(before: Contents, after: Contents) -> str:
    """Return a sentence to add if a class could not keep its code."""
    if after.details.code == before.details.code:
        return ""
    return f" Another class has its code, so its new code is {after.details.code}."
