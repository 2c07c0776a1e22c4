"""Keeps what a panel says about reviews true as time passes."""

from datetime import timedelta

from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Knowledge, Reminder, can_review
from badugi_lessons.course.widgets.personal import PersonalPanel

_MINUTE = timedelta(minutes=1)
_HOUR = timedelta(hours=1)


def reviews_to_show(panel: PersonalPanel, knowledge: Knowledge) -> list[Reminder]:
    """Return the reviews that can be asked, and have the panel redrawn as the next draws near."""
    progress = panel.progress
    reminders = [one for one in knowledge.reminders() if can_review(one, progress)]
    present = now()
    next_due = next((one.due for one in reminders if one.due > present), None)
    if next_due:
        # The wait is shown in hours or days, until the last hour.
        wait = _HOUR if next_due - present > 2 * _HOUR else _MINUTE
        panel.workspace.redraw_times[panel] = min(next_due, present + wait)
    return reminders
