"""The deals that a learner has played with other people, with the coach's review of each."""

from collections.abc import Sequence

from badugi_lessons._util import pluralise, run_brief_job
from badugi_lessons.course import render
from badugi_lessons.course.render.controls import QUIET, button, download
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT
from badugi_lessons.game.engine import as_recorded_by
from badugi_lessons.school.classes import Examiner, PlayedDeal
from badugi_lessons.school.widgets.class_pages.class_panel import ClassPanel
from badugi_lessons.study import coach, history

_LIST_LENGTH = 5
MAX_SAVED_DEALS = 500


class OwnDeals(ClassPanel):
    """Lists finished deals. A review or a file has only the cards that the learner saw."""

    title = "Your deals"

    def __init__(self, examiner: Examiner, learner_id: str) -> None:
        super().__init__(examiner)
        self._learner_id = learner_id
        self._skipped = 0  # How many of the latest deals the list leaves out.
        self._opened: tuple[int, PlayedDeal, coach.Review | None] | None = None  # With its number.
        self._file = b""

    def version(self) -> object:
        return self.school_class.count_deals_of(self._learner_id)

    def version_changed(self) -> None:
        self._file = b""  # It lacks the new deal.

    def _deals(self) -> list[PlayedDeal]:
        return self.school_class.deals_of(self._learner_id)

    def _seat(self, played: PlayedDeal) -> int:
        seats = map(played.record.seat_of, self.school_class.ids_of(self._learner_id))
        return next(seat for seat in seats if seat is not None)

    def _names(self, played: PlayedDeal) -> list[str]:
        """Return a different name for each seat. Other people's are as the class has them now."""
        names: list[str] = []
        for seat, player in enumerate(played.record.players):
            learner = None if player.bot else self.school_class.learner_now(player.id)
            name = player.id if player.bot else "Someone"
            if learner:
                name = learner.name
            names.append(f"{name} ({seat})" if name in (*names, render.YOU) else name)
        return names

    def _names_on_page(self, played: PlayedDeal) -> list[str]:
        names = self._names(played)
        names[self._seat(played)] = render.YOU
        return names

    def on_list(self, skipped: str) -> None:
        self._skipped = int(skipped)

    def on_review(self, number: str) -> None:
        played = self._deals()[int(number) - 1]
        review = None
        if coach.knows(played.settings.rules):
            arguments = played.replay(), self._seat(played), self._names_on_page(played)
            review = run_brief_job("Reviewing", coach.review, *arguments)
        self._opened = int(number), played, review

    def on_close(self, _: str) -> None:
        self._opened = None

    def on_save(self, _: str) -> None:
        deals = self._deals()[-MAX_SAVED_DEALS:]
        hands = [(played, self._seat(played), self._names(played)) for played in deals]
        self._file = run_brief_job("Saving", _as_phh, hands)

    def draw(self) -> Content:
        if self._opened:
            return self._draw_review(*self._opened)
        deals = self._deals()
        if not deals:
            return small("Your finished deals will be listed here, each with the coach's review.")
        end = self._skipped + _LIST_LENGTH
        listed = list(enumerate(deals, start=1))[::-1][self._skipped : end]
        save = button("Save as PHH", "save", style=QUIET)
        if self._file:
            save = download("Download the file", "badugi-deals.phhs", self._file)
        return [
            heading(f"Your deals ({len(deals):,})"),
            [self._draw_line(number, played) for number, played in listed],
            row(
                button(
                    "Later", "list", end - 2 * _LIST_LENGTH, disabled=not self._skipped, style=QUIET
                ),
                button("Earlier", "list", end, disabled=end >= len(deals), style=QUIET),
                save,
            ),
        ]

    def _draw_line(self, number: int, played: PlayedDeal) -> Content:
        net = played.payoffs[self._seat(played)]
        outcome = (
            f"{'won' if net > 0 else 'lost'} {pluralise(abs(net), 'chip')}" if net else "level"
        )
        review = button("Review", "review", number, style=QUIET, aria_label=f"Review deal {number}")
        return row(review, text(bold(f"Deal {number:,}"), f", {played.settings.game}: {outcome}"))

    def _draw_review(self, number: int, played: PlayedDeal, review: coach.Review | None) -> Content:
        view = played.replay().view(self._seat(played))
        top = row(
            heading(f"Your deal {number:,}"), button("Back to the list", "close"), style=SPREAD_OUT
        )
        verdicts: Content = note(f"The coach does not know {played.settings.game}.")
        if review:
            own = [one for one in review.decisions if not played.record.help_with(one.index)]
            left_out = len(review.decisions) - len(own)
            review = coach.Review(tuple(own))
            verdicts = [
                text(bold("Review. "), render.review_headline(review), announce=True),
                render.reviewed_decisions(review, render.coach_answer),
                small(f"The table made {pluralise(left_out, 'move')} for you.")
                if left_out
                else None,
            ]
        log = render.deal_log(view, self._names_on_page(played))
        return stack(top, verdicts, log, tabindex=-1, data_focus=True, style="outline:none")


def _as_phh(hands: Sequence[tuple[PlayedDeal, int, list[str]]]) -> bytes:
    """Return a file of deals, each given with the learner's seat and the players' names."""
    records = []
    for played, seat, names in hands:
        deal = as_recorded_by(played.replay(), seat)
        records.append(history.record_of(deal, names, owner=seat))
    return history.dumps(records).encode()
