"""The base of the widgets that ask the questions of a `PracticeRun`."""

from badugi_lessons.course import render
from badugi_lessons.course.quiz import SKILLS, PracticeRun
from badugi_lessons.course.render.markup import Content, badge, row, small
from badugi_lessons.course.widgets.personal import PersonalPanel


class RunPanel(PersonalPanel):
    """Draws a run's question or puzzle, and takes its answer."""

    run: PracticeRun

    def on_answer(self, position: str) -> None:
        if self.run.question:
            self.run.answer(self.run.question.options[int(position)])

    def on_next(self, _: str) -> None:
        self.run.next()

    def draw_question(self, next_label: str = "") -> Content:
        """Draw the question, if there is one. A puzzle's options come before its log."""
        run = self.run
        if run.question is None:
            return None
        # A drill's topic is clear from its title, and a puzzle's theme would be a clue.
        hide_topic = run.kind in SKILLS or (run.puzzle and not run.chosen)
        badges = []
        if run.is_review:
            badges.append(badge("Review", "warn"))
        if run.mistake:
            badges.append(badge("From a deal of yours", "warn"))
        if not hide_topic:
            badges.append(badge(run.question.topic or "Quiz"))
        top = row(badges) if badges else None
        if not run.puzzle:
            return [
                top,
                render.practice_question(run.question, run.chosen, next_label or "Next question"),
            ]
        felt, log = render.spot_picture(run.puzzle.advice.view)
        page = [
            top,
            felt,
            render.practice_question(run.question, run.chosen, next_label or "Next puzzle"),
        ]
        if run.chosen:
            page.append(render.advice_details(run.puzzle.advice))
            page.append(small("Read more: ", render.lesson_link(run.puzzle.lesson_for(run.chosen))))
        return [page, log]
