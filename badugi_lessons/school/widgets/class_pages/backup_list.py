"""Draws a class's backups, and the questions that come before a class is replaced."""

from datetime import datetime, tzinfo

from badugi_lessons._util import pluralise
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, text
from badugi_lessons.course.render.styles import SPREAD_OUT, WRAP, left_border
from badugi_lessons.school.classes import BACKUP_MINUTES, Backup, Contents, Reason

_WHY_IT_WAS_MADE = {
    Reason.AUTOMATIC: "",
    Reason.REPLACED: "The class just before a restore or an import. ",
    Reason.WITH_LOG: "What could be read of the class's file and its log. ",
    Reason.WITHOUT_LOG: "The class's file without its log. ",
}


def describe_contents(contents: Contents) -> str:
    """Return what a copy of a class holds, to follow words such as "It holds"."""
    exams = "1 exam or live quiz"
    if contents.exams != 1:
        exams = f"{contents.exams:,} exams or live quizzes"
    return (
        f"{pluralise(contents.learners, 'learner')}, {exams}, "
        f"{pluralise(contents.attempts, 'attempt')}, "
        f"and the lesson work of {pluralise(contents.progress_files, 'learner')}"
    )


def format_backup_time(time: datetime, zone: tzinfo) -> str:
    """Return a time with its date and zone. It has seconds, since backups may be close together."""
    local = time.astimezone(zone)
    return f"{local:%H:%M:%S %Z on %a} {local.day} {local:%b %Y}"


def backup_list(backups: list[Backup], zone: tzinfo) -> Content:
    """Draw backups, each with a button that calls `on_choose`."""
    if not backups:
        return small(
            f"There is no backup. One is made every {BACKUP_MINUTES} minutes while a class is "
            "open and changing, and when the server stops."
        )
    return stack([_backup_row(backup, zone) for backup in backups], gap=8)


def _backup_row(backup: Backup, zone: tzinfo) -> Content:
    made = format_backup_time(backup.made, zone)
    holds = f"{_WHY_IT_WAS_MADE[backup.reason]}It holds {describe_contents(backup.contents)}."
    value = f"{backup.contents.details.id}/{backup.name}"
    restore = button(
        "Restore", "choose", value, style=QUIET, aria_label=f"Restore the backup of {made}"
    )
    return row(
        stack(text(made), small(holds), gap=0, style="flex:1 1 220px"),
        restore,
        style=f"{SPREAD_OUT};{left_border('plain')}",
    )


def question(title: str, explanation: str, *, yes: str, act: str) -> Content:
    """Draw a question. Its buttons call `on_cancel` and `on_<act>`."""
    return stack(
        note(bold(f"{title} "), explanation, tone="warn"),
        row(button("Cancel", "cancel", primary=True), button(yes, act)),
        style=WRAP,
    )
