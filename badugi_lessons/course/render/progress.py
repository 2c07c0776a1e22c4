"""Pictures of a learner's progress: what is due, mastery by topic, and past attempts."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from badugi_lessons._util import count
from badugi_lessons.course.quiz import RECENT, SKILLS, THEMES, Brief, Leak, Mastery, Reminder

from .cards import with_cards
from .markup import Content, badge, bold, details, heading, meter, row, small, stack, table, text
from .styles import RIGHT, WRAP, Tone

SOONEST = 20  # The reviews that the schedule lists.


def how_soon(due: datetime, now: datetime) -> str:
    """
    >>> how_soon(datetime(2030, 1, 3), datetime(2030, 1, 1))
    'in 2 days'
    """
    seconds = (due - now).total_seconds()
    if seconds <= 0:
        return "now"
    for unit, length in (("day", 86400), ("hour", 3600)):
        if seconds > 0.95 * length:
            return f"in {count(round(seconds / length), unit)}"
    return f"in {count(max(1, round(seconds / 60)), 'minute')}"


def due_line(reviews: Sequence[Reminder], now: datetime) -> Markup:
    if due := sum(review.due <= now for review in reviews):
        return text(bold(count(due, "review"), " due now."))
    if reviews:
        return text(bold("Nothing is due now. "), f"The next is {how_soon(reviews[0].due, now)}.")
    return text(bold("Nothing is due. "), "Whatever you miss in a quiz or a drill will come back.")


def due(reviews: Sequence[Reminder], now: datetime) -> Content:
    def name(review: Reminder) -> Content:
        if theme := THEMES.get(review.item):
            return [badge("Puzzle"), " ", theme.title]
        skill = SKILLS.get(review.item)
        return [badge("Skill"), " ", skill.title] if skill else with_cards(review.text)

    rows = [(name(review), how_soon(review.due, now)) for review in reviews[:SOONEST]]
    later = small(f"And {len(reviews) - SOONEST:,} after these.") if reviews[SOONEST:] else None
    schedule = details("See the schedule", table(["To review", "Due"], rows, "Reviews"), later)
    return stack(heading("Review"), due_line(reviews, now), schedule if reviews else None, gap=6)


def _mastery(topic: Mastery) -> Markup:
    verdict: tuple[str, Tone] = ("Needs work", "bad")
    if topic.asked < RECENT // 2:
        verdict = "Just begun", "plain"
    elif topic.share >= 0.9:
        verdict = "Strong", "good"
    elif topic.share >= 0.7:
        verdict = "Nearly there", "warn"
    tally = text(f"{topic.right} of {topic.asked}", style=RIGHT)
    label = row(text(topic.topic, style=WRAP), badge(*verdict), tally)
    return stack(label, meter(topic.share, topic.topic, verdict[1]), gap=3)


def mastery(topics: Sequence[Mastery]) -> Content:
    about = f"Your latest {RECENT} answers in each topic, weakest first."
    empty = "Answer a few questions, and your strong and weak topics will show here."
    lead = stack(heading("Mastery by topic"), small(about) if topics else text(empty), gap=4)
    return stack(lead, map(_mastery, topics))


def leaks(themes: Sequence[Leak]) -> Content:
    if not themes:
        return None
    worst = max(leak.cost / leak.asked for leak in themes) or 1

    def line(leak: Leak) -> Markup:
        title, each = THEMES[leak.theme].title, leak.cost / leak.asked
        cost = badge(f"{each:.2f} big bets a puzzle", "bad") if each else badge("No leak", "good")
        missed = text(f"{leak.missed} of {leak.asked} missed", style=RIGHT)
        return stack(row(title, cost, missed), meter(each / worst, title, "bad"), gap=3)

    about = f"What your latest {RECENT} puzzles in each theme cost you, the costliest first."
    return stack(stack(heading("Your leaks"), small(about), gap=4), map(line, themes))


def past(attempts: Sequence[Brief]) -> Content:
    def cells(one: Brief) -> list[Content]:
        state = [f"{one.answered} of {one.total} answered ", badge("Unfinished")]
        if one.score is not None:
            verdict = badge("Passed", "good") if one.passed else badge("Not passed", "warn")
            state = [f"{one.score} of {one.total} ", verdict]
        title, day = f"{one.title} (exam)" if one.mode == "exam" else one.title, one.at.astimezone()
        return [title, f"{day.day} {day:%b %Y}", state]

    listing = table(["Quiz", "Date", "Result"], map(cells, attempts), "Past attempts")
    return stack(heading("Past attempts"), listing if attempts else "No quiz taken yet.", gap=6)
