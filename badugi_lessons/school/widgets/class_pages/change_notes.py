"""Tells the teacher which marks a change alters, and how."""

from collections.abc import Sequence

from badugi_lessons._util import pluralise
from badugi_lessons.course.render.markup import Content, bold, details, note, stack, text
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.school.classes import LinkChange, Mark, MarkChange, SchoolClass
from badugi_lessons.school.marking import RosterLine

_MAX_UNFOLDED = 12
_MAX_IDS_SHOWN = 2


def describe_mark(mark: Mark | None) -> str:
    """Return a mark as "4 of 5", or "no mark"."""
    return f"{mark.score} of {mark.total}" if mark else "no mark"


def describe_line(line: RosterLine) -> str:
    """Return a roster line's name, with the IDs that tell it from another's."""
    ids = [one for one in line.ids if one not in line.name][:_MAX_IDS_SHOWN]
    return f"{line.name} ({', '.join(ids)})" if ids else line.name


def draw_lines(lines: Sequence[Content]) -> Content:
    """Draw one line under another, with all but the first few folded away."""
    drawn = [text(line, style=WRAP) for line in lines]
    folded = drawn[_MAX_UNFOLDED:]
    return [drawn[:_MAX_UNFOLDED], details(f"{len(folded):,} more", folded) if folded else None]


def draw_mark_changes(changes: Sequence[MarkChange], is_done: bool = True) -> Content:
    """List the marks that have changed, or that will."""
    verb = "changed" if is_done else "will change"
    if not changes:
        return text(f"No mark {verb}.")
    lines = [
        f"{name}, {exam.title}: from {_score(before)} to {_score(after)}"
        for _, name, exam, before, after in changes
    ]
    return [text(f"{pluralise(len(changes), 'mark')} {verb}:"), draw_lines(lines)]


def _score(score: int | None) -> str:
    return "no mark" if score is None else str(score)


def draw_link_changes(school_class: SchoolClass, links: Sequence[LinkChange]) -> Content:
    """Say, for each learner, which line of the gradebook gets their marks, and which did."""
    at_risk_first = sorted(links, key=lambda link: (link.after is not None, link.before is None))
    return draw_lines([_describe_link(school_class, link) for link in at_risk_first])


def _describe_link(school_class: SchoolClass, link: LinkChange) -> str:
    exam_ids = {work.exam_id for work in school_class.work_of(link.learner.id)}
    who = link.learner.name
    if exam_ids:
        who += f", with their work in {pluralise(len(exam_ids), 'exam')},"
    if link.after and link.before:
        return f"{who} moves from {describe_line(link.before)} to {describe_line(link.after)}."
    if link.after:
        return f"{who} is {describe_line(link.after)} on the roster."
    assert link.before, "A link that changes has a line before or after."
    lost = f"{who} loses the line of {describe_line(link.before)}."
    if exam_ids:
        lost += " Their marks are kept, but go to no line of the roster."
    return lost


def done_note(headline: str, *details: Content) -> Content:
    """Draw what has just been done."""
    return note(stack(text(bold(headline), style=WRAP), *details, gap=2), tone="good")
