"""Chooses one good thing for a learner to do next."""

from typing import NamedTuple

from badugi_lessons._util import pluralise
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.progress import now

from .knowledge import DAILY_QUESTIONS, Knowledge
from .lesson_status import status_of_lesson
from .puzzles import THEMES

_REVIEWS_WORTH_A_VISIT = 3


class NextStep(NamedTuple):
    title: str
    link: str
    why: str


def next_step(knowledge: Knowledge) -> NextStep:
    """Return today's ten if there is something to put right, or else the next lesson, or a game."""
    answered = len(knowledge.todays_answers())
    due_count = sum(reminder.due <= now() for reminder in knowledge.reminders())
    leaks = knowledge.leaks()
    why = ""
    if answered:
        why = f"You have {DAILY_QUESTIONS - answered} to go."
    elif leaks:
        why = f"It works on your costliest leak: {THEMES[leaks[0].theme].title.lower()}."
    elif due_count >= _REVIEWS_WORTH_A_VISIT:
        why = f"You have {pluralise(due_count, 'review')} due."
    if why and answered < DAILY_QUESTIONS:
        return NextStep("Today's ten", "practice.ipynb", why)

    undone = [lesson for lesson in LESSONS if not status_of_lesson(lesson.bank, knowledge).done]
    core_left = sum(lesson.core for lesson in undone)
    is_part_way_through_core = 0 < core_left < sum(lesson.core for lesson in LESSONS)
    if leaks and not is_part_way_through_core:
        for lesson in undone:
            if THEMES[leaks[0].theme].lesson.startswith(lesson.notebook):
                why = "It is about your costliest leak."
                return NextStep(lesson.label, f"{lesson.notebook}.ipynb", why)
    if undone:
        lesson = undone[0]
        return NextStep(
            lesson.label, f"{lesson.notebook}.ipynb", f"It takes about {lesson.minutes} minutes."
        )
    return NextStep("Play with the coach", "play.ipynb", "You have done every lesson.")
