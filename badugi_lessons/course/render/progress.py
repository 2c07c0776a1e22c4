"""Pictures of a learner's progress: what is due, mastery by topic, and past attempts."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from badugi_lessons._util import pluralise
from badugi_lessons.course.quiz import (
    RECENT_ANSWERS,
    SKILLS,
    THEMES,
    AttemptSummary,
    Mastery,
    Reminder,
)

from .cards import text_with_cards
from .markup import Content, badge, bold, details, heading, meter, row, small, stack, table, text
from .styles import ALIGN_RIGHT, WRAP, Tone

_MAX_REVIEWS_LISTED = 20
_SECONDS_IN = {"day": 86_400, "hour": 3_600, "minute": 60}


def _how_soon(due_time: datetime, now: datetime) -> str:
    """Return in round numbers how long it is until something is due.

    >>> _how_soon(datetime(2030, 1, 3), datetime(2030, 1, 1))
    'in 2 days'
    """
    seconds = (due_time - now).total_seconds()
    if seconds <= 0:
        return "now"
    for unit in ("day", "hour"):
        if seconds > 0.95 * _SECONDS_IN[unit]:  # Nearly a day is called a day.
            return f"in {pluralise(round(seconds / _SECONDS_IN[unit]), unit)}"
    minutes = max(1, round(seconds / _SECONDS_IN["minute"]))
    return f"in {pluralise(minutes, 'minute')}"


def reviews_due(reminders: Sequence[Reminder], now: datetime) -> Markup:
    """Say how many reviews are due, or else when the next is. The soonest must come first."""
    if due_count := sum(reminder.due <= now for reminder in reminders):
        return text(bold(pluralise(due_count, "review"), " due now."))
    if reminders:
        return text(
            bold("Nothing is due now. "), f"The next is {_how_soon(reminders[0].due, now)}."
        )
    return text(bold("Nothing is due. "), "Whatever you miss in a quiz or a drill will come back.")


def review_schedule(reminders: Sequence[Reminder], now: datetime) -> Content:
    """Draw how many reviews are due, with a list of the soonest that the learner can open."""
    schedule = None
    if reminders:
        soonest = reminders[:_MAX_REVIEWS_LISTED]
        rows = [(_review_title(reminder), _how_soon(reminder.due, now)) for reminder in soonest]
        later_count = len(reminders) - len(soonest)
        schedule = details(
            "See the schedule",
            table(["To review", "Due"], rows, "Reviews"),
            small(f"And {later_count:,} after these.") if later_count else None,
        )
    return stack(heading("Review"), reviews_due(reminders, now), schedule, gap=6)


def _review_title(reminder: Reminder) -> Content:
    if reminder.item in THEMES:
        return [badge("Puzzle"), " ", THEMES[reminder.item].title]
    if reminder.item in SKILLS:
        return [badge("Skill"), " ", SKILLS[reminder.item].title]
    return text_with_cards(reminder.text)


def mastery_meters(topics: Sequence[Mastery]) -> Content:
    """Draw a meter for each topic, of the share of recent answers that were right."""
    if topics:
        introduction = small(f"The latest {RECENT_ANSWERS} answers in each topic, weakest first.")
    else:
        introduction = text(
            "Answer a few questions, and your strong and weak topics will show here."
        )
    top = stack(heading("Mastery by topic"), introduction, gap=4)
    return stack(top, map(_topic_meter, topics))


def _topic_meter(topic: Mastery) -> Markup:
    verdict, tone = _topic_verdict(topic)
    tally = text(f"{topic.right} of {topic.asked}", style=ALIGN_RIGHT)
    label = row(text(topic.topic, style=WRAP), badge(verdict, tone), tally)
    return stack(label, meter(topic.share_right, topic.topic, tone), gap=3)


def _topic_verdict(topic: Mastery) -> tuple[str, Tone]:
    if topic.asked < RECENT_ANSWERS // 2:
        return "Just begun", "plain"
    if topic.share_right >= 0.9:
        return "Strong", "good"
    if topic.share_right >= 0.7:
        return "Nearly there", "warn"
    return "Needs work", "bad"


def past_attempts(attempts: Sequence[AttemptSummary]) -> Content:
    """Draw a table of attempts, with the date and the result of each."""
    listing: Content = "No quiz taken yet."
    if attempts:
        listing = table(["Quiz", "Date", "Result"], map(_attempt_cells, attempts), "Past attempts")
    return stack(heading("Past attempts"), listing, gap=6)


def _attempt_cells(attempt: AttemptSummary) -> list[Content]:
    title = f"{attempt.title} (exam)" if attempt.mode == "exam" else attempt.title
    local_time = attempt.at.astimezone()
    if attempt.score is None:
        result = [f"{attempt.answered} of {attempt.total} answered ", badge("Unfinished")]
    else:
        verdict = badge("Passed", "good") if attempt.passed else badge("Not passed", "warn")
        result = [f"{attempt.score} of {attempt.total} ", verdict]
    return [title, f"{local_time.day} {local_time:%b %Y}", result]
