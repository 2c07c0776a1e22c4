"""The widget for a learner's ten questions of the day."""

from badugi_lessons._util import pluralise
from badugi_lessons.course import render
from badugi_lessons.course.quiz import (
    DAILY_QUESTIONS,
    SKILLS,
    THEMES,
    DailyTen,
    Knowledge,
    next_step,
)
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    link,
    meter,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT

from .practice_run import RunPanel


class TodaysTen(RunPanel):
    """Ten questions a day, chosen from what the learner has missed, and then a summary."""

    title = "Today's ten"
    run: DailyTen

    def __init__(self) -> None:
        self.run = DailyTen(self.workspace.learner)

    def workspace_changed(self, newcomer: bool) -> None:
        self.run.progress = self.progress
        if newcomer:
            self.run = DailyTen(self.workspace.learner)

    def draw(self) -> Content:
        run = self.run
        if run.question is None:
            return [
                row(heading(self.title), self.draw_learner_name(), style=SPREAD_OUT),
                self._end(),
            ]
        is_last = run.number == DAILY_QUESTIONS
        return [
            row(heading(self.title), small(f"{run.number} of {DAILY_QUESTIONS}"), style=SPREAD_OUT),
            self.draw_question("See how you did" if is_last else "Next"),
            self.draw_learner_name(),
        ]

    def _end(self) -> Content:
        knowledge = Knowledge.of(self.progress)
        answers = knowledge.todays_answers()
        if len(answers) < DAILY_QUESTIONS:  # A new day has come, or the search was stopped.
            return row(button("Carry on" if answers else "Begin", "next", primary=True))
        right = sum(answer.correct for answer in answers)
        streak = knowledge.days_running()
        habit = f"That makes {pluralise(streak, 'day')} running. " if streak > 1 else ""
        taught_in = THEMES | SKILLS
        missed = dict.fromkeys(answer.item for answer in answers if not answer.correct)
        lessons = dict.fromkeys(taught_in[item].lesson for item in missed if item in taught_in)
        put_right = sum(answer.correct for answer in answers if answer.mistake)
        step = next_step(knowledge)
        return stack(
            note(
                text(f"{right} of {len(answers)} right", style="font-size:26px;font-weight:700"),
                text(habit, "Ten more will be ready tomorrow."),
                tone="good",
            ),
            meter(right / len(answers), "Right answers"),
            text(f"You put right {pluralise(put_right, 'mistake')} from your own deals.")
            if put_right
            else None,
            text(bold("Worth another look: "), stack(map(render.lesson_link, lessons), gap=2))
            if lessons
            else None,
            text(bold("Next: "), link(step.title, step.link), f". {step.why}"),
            tabindex=-1,
            data_focus=True,
        )
