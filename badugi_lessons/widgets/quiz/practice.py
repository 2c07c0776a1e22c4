"""Endless drills, and the reviews that are due."""

from ... import render
from ...controls import button, menu
from ...markup import APART, Content, badge, heading, note, row, small
from ...progress import now
from ...quiz import DUE, LEVELS, MIXED, SKILLS, Memory, Workout
from ...render import due_line
from ..personal import Personal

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
        self.workout = Workout(MIXED if kind is None else kind, level, self.desk.learner)
        self._fixed = kind is not None
        self.title = "Practice" if kind is None else f"Drill: {_KINDS[kind]}"

    def desk_changed(self, newcomer: bool) -> None:
        self.workout.progress = self.progress
        if newcomer:
            self.workout = Workout(self.workout.kind, self.workout.level, self.desk.learner)

    def on_kind(self, kind: str) -> None:
        self.workout.choose(kind, self.workout.level)

    def on_level(self, level: str) -> None:
        self.workout.choose(self.workout.kind, int(level))

    def on_answer(self, position: str) -> None:
        if self.workout.question:
            self.workout.answer(self.workout.question.options[int(position)])

    def on_next(self, _: str) -> None:
        self.workout.next()

    def on_early(self, _: str) -> None:
        self.workout.next(early=True)

    def draw(self) -> Content:
        workout = self.workout
        level = menu("Level", "level", _LEVELS, workout.level)
        if self._fixed:
            top = [row(heading(_KINDS[workout.kind]), level, self.who(ask=False), style=APART)]
        else:
            top = [
                row(heading("Practice"), self.who(), style=APART),
                row(menu("Questions", "kind", _MENU, workout.kind), level, gap=12),
            ]
        tally = small(f"{workout.right} of {workout.asked} right so far.")
        return [top, self._question() or self._nothing_due(), tally if workout.asked else None]

    def _question(self) -> Content:
        workout, question = self.workout, self.workout.question
        if question is None:
            return None
        review = badge("Review", "warn") if workout.is_review else None
        topic = None if workout.kind in SKILLS else badge(question.topic or "Quiz")
        return [
            row(review, topic) if review or topic else None,
            render.asked(question, workout.chosen, "Next question"),
        ]

    def _nothing_due(self) -> Content:
        reviews = Memory.of(self.progress).reminders()
        early = button("Review one now", "early") if reviews else None
        return [note(due_line(reviews, now())), row(button("Check again", "next"), early)]
