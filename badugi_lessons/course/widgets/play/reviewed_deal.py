"""A finished deal with the coach's review, and a second try at one of its mistakes."""

from dataclasses import dataclass, field

from badugi_lessons._util import run_brief_job
from badugi_lessons.course import render
from badugi_lessons.course.journal import Mistake
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, text
from badugi_lessons.course.widgets.study.spot_editor import answer_with_spot_button
from badugi_lessons.game.bots import Sitting
from badugi_lessons.study import coach


@dataclass
class Replay:
    """A mistake that the learner is trying again."""

    mistake: Mistake
    answer_shown: bool  # If so, playing well does not take the mistake off the learner's list.
    latest_try: coach.Decision | None = None

    def draw_verdict(self, deal_is_over: bool) -> Content:
        """Draw what the coach makes of the latest try."""
        decision = self.latest_try
        if decision is None:
            return None
        action = render.text_with_cards(decision.did)
        if decision.verdict == "mistake":
            cost = f" costs about {coach.format_big_bets(decision.cost)}. Try again."
            return note(bold("Still a mistake. "), "To ", action, cost, tone="bad")
        praise = "Good. " if decision.verdict == "good" else "Close enough. "
        ending = "." if deal_is_over else ". Play on to see how it ends."
        verdict = note(bold(praise), "You chose to ", action, ending, tone="good")
        return [verdict, render.coach_answer(decision)]


@dataclass
class ReviewedDeal:
    """A finished deal and the coach's review of it."""

    sitting: Sitting
    review: coach.Review
    lineup_name: str
    answers_shown: set[int] = field(default_factory=set)  # The indices of mistaken actions.

    @classmethod
    def of(cls, sitting: Sitting, lineup_name: str) -> "ReviewedDeal":
        review = run_brief_job("Reviewing", coach.review, sitting.deal, sitting.seat, sitting.names)
        return cls(sitting, review, lineup_name)

    @property
    def mistakes(self) -> dict[int, Mistake]:
        """The mistakes as the journal stores them, by the index of the action."""
        return {
            decision.index: Mistake.of(self.sitting, decision, self.lineup_name)
            for decision in self.review.mistakes
        }

    def index_of(self, fingerprint: str) -> int | None:
        """Return the index of a mistake's action, or None if it was not made in this deal."""
        for index, mistake in self.mistakes.items():
            if mistake.fingerprint == fingerprint:
                return index
        return None

    def draw(self) -> Content:
        """Draw each decision. A mistake's answer stays hidden until it is replayed or asked for."""
        mistakes = self.mistakes

        def body_of(decision: coach.Decision) -> Content:
            if decision.index not in mistakes or decision.index in self.answers_shown:
                return answer_with_spot_button(decision)
            return row(
                small(render.cost_in_words(decision)),
                button("Replay", "replay", mistakes[decision.index].fingerprint, style=QUIET),
                button("Show the answer", "answer", decision.index, style=QUIET),
            )

        lines = render.reviewed_decisions(self.review, body_of)
        headline = text(bold("Review. "), render.review_headline(self.review), announce=True)
        return stack(headline, lines, gap=8, role="group", aria_label="The review")
