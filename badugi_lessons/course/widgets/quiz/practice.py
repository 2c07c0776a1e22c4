"""The widgets for endless practice: drills, puzzles, and the reviews that are due."""

from collections.abc import Iterable

from badugi_lessons._util import BadugiError, choose_by_name
from badugi_lessons.course import quiz, render
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import (
    DUE,
    LEVELS,
    MIXED,
    POSITIONS,
    PUZZLES,
    SKILLS,
    STREETS,
    THEMES,
    Knowledge,
    PracticeRun,
)
from badugi_lessons.course.render.controls import button, menu
from badugi_lessons.course.render.markup import Content, heading, note, row, small
from badugi_lessons.course.render.styles import SPREAD_OUT

from .practice_run import RunPanel
from .review_clock import reviews_to_show

_KIND_TITLES = {
    MIXED: "A mix, with reviews",
    DUE: "Only what is due",
    **{kind: skill.title for kind, skill in SKILLS.items()},
}
# In the menu, a drill from an optional lesson says which lesson that is.
_KIND_MENU = _KIND_TITLES | {
    kind: f"{skill.title} (lesson {int(skill.lesson[:2])})"
    for kind, skill in SKILLS.items()
    if not skill.core
}
_LEVEL_MENU = {str(level): f"{level}: {name}" for level, name in LEVELS.items()}
_ANY = "Any"


class Practice(RunPanel):
    """One drill, such as "who-wins", or with no `kind` a menu of them all. `level` is 1, 2 or 3."""

    def __init__(self, kind: str | None = None, level: int = 1) -> None:
        self.run = PracticeRun(MIXED if kind is None else kind, level, self.workspace.learner)
        self._has_kind_menu = kind is None
        self._kind_title = _KIND_TITLES.get(self.run.kind, "Puzzles")
        self.title = "Practice" if kind is None else f"Drill: {self._kind_title}"

    def workspace_changed(self, newcomer: bool) -> None:
        self.run.progress = self.progress
        if newcomer:
            old = self.run
            self.run = PracticeRun(
                old.kind, old.level, self.workspace.learner, old.street, old.seat
            )

    def on_kind(self, kind: str) -> None:
        self.run.switch_to(kind, self.run.level)

    def on_level(self, level: str) -> None:
        self.run.switch_to(self.run.kind, int(level))

    def on_early(self, _: str) -> None:
        """Ask a review before it is due."""
        self.run.next(early=True)

    def draw(self) -> Content:
        level_menu = menu("Level", "level", _LEVEL_MENU, self.run.level)
        if self._has_kind_menu:
            top = [
                row(heading("Practice"), self.draw_learner_name(), style=SPREAD_OUT),
                row(menu("Questions", "kind", _KIND_MENU, self.run.kind), level_menu, gap=12),
            ]
        else:
            top = [
                row(
                    heading(self._kind_title),
                    level_menu,
                    self.draw_learner_name(ask=False),
                    style=SPREAD_OUT,
                )
            ]
        return [top, self.draw_question() or self._no_question(), self._tally()]

    def _tally(self, remark: str = "") -> Content:
        run = self.run
        if not run.answer_count:
            return None
        return small(f"{run.right_count} of {run.answer_count} right so far.{remark}")

    def _no_question(self) -> Content:
        if self.run.kind != DUE:  # The search for a question was stopped.
            return row(button("Next question", "next", primary=True))
        reminders = reviews_to_show(self, Knowledge.of(self.progress))
        is_any_due = bool(reminders) and reminders[0].due <= now()
        return [
            note(render.reviews_due(reminders, now())),
            row(
                button("Begin" if is_any_due else "Check again", "next", primary=is_any_due),
                button("Review one now", "early") if reminders and not is_any_due else None,
            ),
        ]


class Puzzles(Practice):
    """Decisions with one clear answer. Write `theme`, `street` and `seat` as their menus do."""

    def __init__(
        self, theme: str | None = None, street: str | None = None, seat: str | None = None
    ) -> None:
        kind = _parse_choice(THEMES, theme, "theme") or PUZZLES
        street = _parse_choice(STREETS, street, "street")
        seat = _parse_choice(POSITIONS, seat, "seat")
        if not _has_puzzles(kind, street, seat):
            raise BadugiError("No puzzle has that theme, street and seat. Leave one of them out.")
        self.title = "Puzzles"
        self.run = PracticeRun(kind, learner=self.workspace.learner, street=street, seat=seat)

    def on_street(self, name: str) -> None:
        self.run.street = _parse_choice(STREETS, name, "street")
        self.run.next()

    def on_seat(self, name: str) -> None:
        self.run.seat = _parse_choice(POSITIONS, name, "seat")
        self.run.next()

    def draw(self) -> Content:
        run = self.run
        # Each menu offers only what has puzzles, given the choices in the other two.
        themes = {name: THEMES[name].title for name in quiz.themes_at(run.street, run.seat)}
        theme_menu = {PUZZLES: _ANY} | themes
        streets = [street for street in STREETS if _has_puzzles(run.kind, street, run.seat)]
        seats = [seat for seat in POSITIONS if _has_puzzles(run.kind, run.street, seat)]
        return [
            self.draw_question() or self._no_question(),
            row(
                menu("Theme", "kind", theme_menu, run.kind),
                menu("Street", "street", [_ANY, *streets], run.street),
                menu("Seat", "seat", [_ANY, *seats], run.seat),
                gap=12,
            ),
            self._tally(f" Your misses cost {run.cost:.2f} big bets." if run.cost else ""),
            self.draw_learner_name(),
        ]


def _parse_choice(names: Iterable[str], choice: object, noun: str) -> str | None:
    """Return the name that was chosen, or None for any. An error calls it by `noun`."""
    if choice is None:
        return None
    name = choose_by_name([*names, _ANY], choice, f"There is no {noun} {choice!r:.40}.")
    return None if name == _ANY else name


def _has_puzzles(kind: str, street: str | None, seat: str | None) -> bool:
    """Return whether a theme has puzzles at a street and seat. The kind PUZZLES is any theme."""
    themes = quiz.themes_at(street, seat)
    return bool(themes) if kind == PUZZLES else kind in themes
