"""Questions with no score: exercises, endless drills, and the reviews that are due."""

from collections.abc import Iterable

from badugi_lessons._util import BadugiError, one_of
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
    BankLike,
    Memory,
    Option,
    Workout,
)
from badugi_lessons.course.render import due_line
from badugi_lessons.course.render.controls import QUIET, button, menu
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import APART, RIGHT, RULED
from badugi_lessons.course.widgets.personal import Personal


class Exercise(Personal):
    """The questions with these ids from a lesson's exercises or any bank; with no ids, all."""

    def __init__(self, bank: BankLike, *ids: str) -> None:
        self._bank = quiz.load_exercises(bank)
        asked = [self._bank.question(one) for one in ids] or self._bank.questions
        self.refuse_withheld(asked)
        self.questions = [question.shuffled(self._bank.id) for question in asked]
        self.title = "Exercise" if len(asked) == 1 else "Exercises"
        self.workspace_changed(newcomer=True)

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer:
            self._tried: list[list[Option]] = [[] for _ in self.questions]
            self._latest: int | None = None  # The question that has the keyboard.
            self.warns = False  # Until it is used, or a page would have five warnings.

    def on_answer(self, where: str) -> None:
        number, position = map(int, where.split())
        question, tried = self.questions[number], self._tried[number]
        tried.append(question.options[position])
        about = {"bank": self._bank.id, "id": question.id, "correct": tried[-1].correct}
        self.progress.log(quiz.EXERCISE, about | {"option": tried[-1].id})
        self._latest, self.warns = number, True

    def on_again(self, number: str) -> None:
        self._latest = int(number)
        self._tried[self._latest] = []

    def draw(self) -> Content:
        solved = Memory.of(self.progress).solved.get(self._bank.id, ())
        return [self._part(n, q.id in solved) for n, q in enumerate(self.questions)]

    def _part(self, number: int, solved: bool) -> Content:
        question, tried, total = self.questions[number], self._tried[number], len(self.questions)
        done = bool(tried) and tried[-1].correct
        label = badge("Exercise" if total == 1 else f"Exercise {number + 1} of {total}", "info")
        again = button("Clear", "again", number, style=QUIET)
        end = row(again if done else None, None if number else self.who(ask=False), style=RIGHT)
        if done:
            body: Content = render.revealed(question, tried[-1])
        else:
            hint = note(render.slip(tried[-1]), " Try again.", tone="bad") if tried else None
            body = text(stack(render.choices(question, "answer", f"{number} ", wrong=tried), hint))
        return stack(
            row(label, badge("✓ Solved", "good") if solved else None, end),
            render.stem(question, focus=number == self._latest),
            body,
            style=f"{RULED};margin-top:4px" if number else "",
        )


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
        self.workout = Workout(MIXED if kind is None else kind, level, self.workspace.learner)
        self._fixed = kind is not None
        self._name = _KINDS.get(self.workout.kind, "Puzzles")
        self.title = "Practice" if kind is None else f"Drill: {self._name}"

    def workspace_changed(self, newcomer: bool) -> None:
        self.workout.progress = self.progress
        if newcomer:
            old = self.workout
            self.workout = Workout(
                old.kind, old.level, self.workspace.learner, old.street, old.seat
            )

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
            top = [row(heading(self._name), level, self.who(ask=False), style=APART)]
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
        puzzle = workout.puzzle
        review = badge("Review", "warn") if workout.is_review else None
        named = workout.kind in SKILLS or (puzzle and not workout.chosen)  # A theme is a clue.
        topic = None if named else badge(question.topic or "Quiz")
        return [
            row(review, topic) if review or topic else None,
            render.spot(puzzle.advice.view) if puzzle else None,
            render.asked(question, workout.chosen, "Next puzzle" if puzzle else "Next question"),
            [
                render.working(puzzle.advice),
                small("Read more: ", render.lesson_link(question.lesson)),
            ]
            if puzzle and workout.chosen
            else None,
        ]

    def _nothing_due(self) -> Content:
        reviews = Memory.of(self.progress).reminders()
        if self.workspace.withheld:
            reviews = [
                r for r in reviews if "/" not in r.item or quiz.question_of(r, self.progress)
            ]
        early = button("Review one now", "early") if reviews else None
        return [note(due_line(reviews, now())), row(button("Check again", "next"), early)]


_ANY = "Any"


def _one_of(names: Iterable[str], given: object, what: str) -> str | None:
    """None is any."""
    refusal = f"There is no {what} {given!r:.40}."
    found = one_of([*names, _ANY], _ANY if given is None else given, refusal)
    return None if found == _ANY else found


def _go_together(kind: str, street: str | None, seat: str | None) -> bool:
    return any(kind in (theme, PUZZLES) for theme in quiz.themes_at(street, seat))


class Puzzles(Practice):
    """Decisions with one clear answer. Each of the three choices is written as in its menu."""

    def __init__(
        self, theme: str | None = None, street: str | None = None, seat: str | None = None
    ) -> None:
        kind = _one_of(THEMES, theme, "theme") or PUZZLES
        where = _one_of(STREETS, street, "street"), _one_of(POSITIONS, seat, "seat")
        if not _go_together(kind, *where):
            raise BadugiError("No puzzle has that theme, street and seat. Leave one of them out.")
        self.title, self.workout = "Puzzles", Workout(kind, 1, self.workspace.learner, *where)

    def on_street(self, name: str) -> None:
        self.workout.street = _one_of(STREETS, name, "street")
        self.workout.next()

    def on_seat(self, name: str) -> None:
        self.workout.seat = _one_of(POSITIONS, name, "seat")
        self.workout.next()

    def draw(self) -> Content:
        workout = self.workout
        kind, street, seat = workout.kind, workout.street, workout.seat
        themes = {PUZZLES: _ANY} | {
            name: THEMES[name].title for name in quiz.themes_at(street, seat)
        }
        streets = [one for one in STREETS if _go_together(kind, one, seat)]
        seats = [one for one in POSITIONS if _go_together(kind, street, one)]
        cost = f" Your misses cost {workout.cost:.2f} big bets." if workout.cost else ""
        tally = small(f"{workout.right} of {workout.asked} right so far.{cost}")
        return [
            row(heading(self.title), self.who(), style=APART),
            row(
                menu("Theme", "kind", themes, kind),
                menu("Street", "street", [_ANY, *streets], street),
                menu("Seat", "seat", [_ANY, *seats], seat),
                gap=12,
            ),
            self._question(),
            tally if workout.asked else None,
        ]
