"""Endless drills, and the reviews that are due."""

from ... import render
from ...controls import button, menu
from ...markup import Content, badge, heading, note, row, small
from ...progress import now
from ...quiz import DUE, LEVELS, MIXED, SKILLS, Memory, Workout
from ...render import due_line
from ..personal import Personal, unsaved

_KINDS = {MIXED: "A mix, with reviews", DUE: "Only what is due"}
_KINDS |= {kind: skill.title for kind, skill in SKILLS.items()}
_MENU = _KINDS | {
    kind: f"{skill.title} (lesson {int(skill.lesson[:2])})"
    for kind, skill in SKILLS.items()
    if not skill.core
}
_LEVELS = {str(level): f"{level}: {name}" for level, name in LEVELS.items()}


class Practice(Personal):
    """One drill, such as "who-wins", or with no `kind` a menu of them all. `level` is 1, 2 or 3."""

    def __init__(self, kind: str | None = None, level: int = 1) -> None:
        self.sitting = Workout(MIXED if kind is None else kind, level)
        self._fixed = kind is not None
        self.title = "Practice" if kind is None else f"Drill: {_KINDS[kind]}"

    def signed_in(self) -> None:
        self.sitting = Workout(self.sitting.kind, self.sitting.level)

    def on_kind(self, kind: str) -> None:
        self.sitting.choose(kind, self.sitting.level)

    def on_level(self, level: str) -> None:
        self.sitting.choose(self.sitting.kind, int(level))

    def on_answer(self, position: str) -> None:
        if self.sitting.question:
            self.sitting.answer(self.sitting.question.options[int(position)])

    def on_next(self, _: str) -> None:
        self.sitting.next()

    def on_early(self, _: str) -> None:
        self.sitting.next(early=True)

    def draw(self) -> Content:
        sitting, spread = self.sitting, "justify-content:space-between"
        level = menu("Level", "level", _LEVELS, sitting.level)
        if self._fixed:
            top = [row(heading(_KINDS[sitting.kind]), level, style=spread)]
        else:
            top = [
                row(heading("Practice"), self.who(sitting.progress.learner), style=spread),
                row(menu("Questions", "kind", _MENU, sitting.kind), level, gap=12),
            ]
        tally = small(f"{sitting.right} of {sitting.asked} right so far.")
        footer = [tally, unsaved(sitting.progress.problem)] if sitting.asked else None
        return [top, self._question() or self._nothing_due(), footer]

    def _question(self) -> Content:
        sitting, question = self.sitting, self.sitting.question
        if question is None:
            return None
        review = badge("Review", "warn") if sitting.is_review else None
        return [
            None if sitting.kind in SKILLS else row(review, badge(question.topic or "Quiz")),
            render.asked(question, sitting.chosen, "Next question"),
        ]

    def _nothing_due(self) -> Content:
        reviews = Memory(self.sitting.progress).reviews()
        early = button("Review one now", "early") if reviews else None
        return [note(due_line(reviews, now())), row(button("Check again", "next"), early)]
