"""The words and badges that say how far a learner has got with an assignment."""

from badugi_lessons._util import join_words
from badugi_lessons.course.progress import now
from badugi_lessons.course.render.markup import Content, badge, link, text
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.school.classes import Learner
from badugi_lessons.school.marking import name_in_words
from badugi_lessons.school.term import Cell, Homework


def homework_badges(cell: Cell, learner: Learner | None) -> Content:
    """Draw whether an assignment is done, and whether any of it came in a file."""
    homework = cell.homework
    if cell.excused:
        return badge("Excused")
    if homework is None:
        return badge("Their work cannot be read", "bad")
    if homework.is_done:
        state = badge("✓ Done", "good") if homework.is_on_time else badge("Done late", "warn")
    else:
        words = f"{homework.share_done:.0%} done" if homework.share_done else "Not begun"
        is_overdue = homework.assignment.due <= now()
        state = badge(f"Overdue: {words.lower()}", "bad") if is_overdue else badge(words, "info")
    return [state, _file_badge(homework, learner)]


def _file_badge(homework: Homework, learner: Learner | None) -> Content:
    if not homework.file_names:
        return None
    own_name = name_in_words(learner.name) if learner else None
    others = sorted(
        name for name in homework.file_names if name and name_in_words(name) != own_name
    )
    named = text(f"The file is named for {join_words(others)}.", style=f"font-size:13px;{WRAP}")
    return [badge("From a file", "warn"), named if others else None]


def learner_link(name: str, learner: Learner | None) -> Content:
    """Draw a name that leads to its learner's page, if there is one."""
    return link(name, f"learner-{learner.id}.html") if learner else name
