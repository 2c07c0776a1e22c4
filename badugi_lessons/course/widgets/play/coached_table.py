"""The card table, with a coach at the learner's shoulder."""

import json
from dataclasses import dataclass, field

from badugi_lessons._util import BadugiError, listed
from badugi_lessons.course import render
from badugi_lessons.course.journal import Journal, Mistake, Outcome
from badugi_lessons.course.render.controls import QUIET, button, menu
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import APART, RIGHT
from badugi_lessons.course.widgets.personal import Personal
from badugi_lessons.course.widgets.study.spot_editor import OpensSpots, spot_button
from badugi_lessons.game import bots
from badugi_lessons.game.bots import name_of
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import BADUGI, GAMES, Action, Deal, Rules
from badugi_lessons.study import coach
from badugi_lessons.study.coach import big_bets, judge
from badugi_lessons.study.strong_bots import expert, solid

from .table import Table

_CHARACTERS = (solid, bots.rock, bots.caller, bots.maniac, bots.steady)
OPPONENTS: dict[str, tuple[bots.Bot, ...]] = {
    **{name_of(bot): (bot,) for bot in (expert, *_CHARACTERS)},
    "a mix": _CHARACTERS,
}
_LISTED = 5


@dataclass
class _Replay:
    mistake: Mistake
    tried: coach.Decision | None = None  # The latest try.
    told: bool = False  # Whether the answer has been shown.


@dataclass
class _Reviewed:
    """A finished deal and what the coach made of it."""

    table: bots.Sitting
    review: coach.Review
    opponents: str
    answered: set[int] = field(default_factory=set)  # The mistakes whose answer is showing.

    @property
    def mistakes(self) -> dict[int, Mistake]:
        return {m.index: Mistake.of(self.table, m, self.opponents) for m in self.review.mistakes}


def _reviewed(table: bots.Sitting, opponents: str) -> _Reviewed:
    return _Reviewed(table, coach.review(table.deal, table.seat, table.names), opponents)


class CoachedTable(OpensSpots, Personal, Table):
    """Play with hints and a review of every deal. `opponents` is a character's name, or a bot."""

    title = "Card table with a coach"
    games = tuple(filter(coach.knows, GAMES))

    def __init__(
        self,
        rules: Rules = BADUGI,
        players: int = 2,
        seed: int | None = None,
        opponents: str | bots.Bot = "solid",
    ) -> None:
        self._choices = dict(OPPONENTS)
        if callable(opponents):
            self._choices[name_of(opponents)] = (opponents,)
        self._against = self._known(name_of(opponents) if callable(opponents) else opponents)
        super().__init__(rules, players, seed)

    @property
    def journal(self) -> Journal:
        return Journal(self.progress)

    @property
    def review(self) -> coach.Review | None:
        return self._reviewed.review if self._reviewed else None

    @property
    def _reviewed(self) -> _Reviewed | None:
        return self._opened or self._latest

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer:
            self._sittings, self.spot = 0, None
            self._sit_down(self.sitting.rules, len(self.sitting.names))

    def _known(self, name: object) -> str:
        if not isinstance(name, str) or name not in self._choices:
            choices = listed(map(repr, self._choices), "or")
            raise BadugiError(f"There are no opponents called {name!r:.40}. Choose {choices}.")
        return name

    def _seated(self, name: str, number: int) -> list[bots.Bot]:
        return list((self._choices.get(name, OPPONENTS["solid"]) * number)[:number])

    def _opponents(self, number: int) -> list[bots.Bot]:
        return self._seated(self._against, number)

    def _opening(self) -> str | None:
        return None if self.journal.results() else "21 1"  # Nobody plays the same deal twice.

    def _sit_down(self, rules: Rules, players: int) -> None:
        super()._sit_down(rules, players)
        self.sitting = self.table  # The learner's own table, which waits while they look back.
        self._replay: _Replay | None = None
        self._opened: _Reviewed | None = None  # An earlier deal.
        self._skipped = 0  # How far down the list of earlier deals the learner has gone.
        self._finish()

    def _new_turn(self) -> None:
        super()._new_turn()
        self.hint: coach.Advice | None = None

    def bookmark(self) -> str:
        return json.dumps(self._place(self.sitting) | {"against": self._against})

    def reopen(self, bookmark: str) -> None:
        self._against = self._known(json.loads(bookmark)["against"])
        super().reopen(bookmark)
        self.sitting = self.table
        self._finish(kept=True)

    def _finish(self, kept: bool = False) -> None:
        """Review the deal and keep it, if it has just ended."""
        sitting = self.sitting
        self._latest: _Reviewed | None = None
        if sitting.deal.is_over and coach.knows(sitting.rules):
            self._latest = _reviewed(sitting, self._against)
            if not kept:
                self.journal.record(sitting, self._latest.review, self._against)

    def play(self, action: Action) -> None:
        replay = self._replay
        if replay is None or self.table.earlier:
            super().play(action)
            if replay is None:
                self._finish()
            return
        replay.tried = judge(self.table.deal, action, self.table.names)
        if replay.tried.verdict == "mistake":
            self._picked = set()
            return
        if not replay.told:
            self.journal.put_right(replay.mistake)
        self._show_in_review(replay.mistake)
        super().play(action)

    def on_next(self, _: str) -> None:
        super().on_next("")
        self._finish()

    def on_hint(self, _: str) -> None:
        self.hint = coach.advise(self.table.view, self.table.names)
        if self._replay and not self.table.earlier:
            self._replay.told = True
            self._show_in_review(self._replay.mistake)

    def on_answer(self, index: str) -> None:
        assert self._reviewed
        self._reviewed.answered.add(int(index))

    def on_spot(self, index: str) -> None:
        assert self.review
        self.open_spot(self.review, int(index))

    def on_replay(self, key: str) -> None:
        reviewed = self._reviewed
        here = reviewed.mistakes if reviewed else {}
        mistake = next(
            (m for m in [*here.values(), *self.journal.mistakes()] if m.key == key), None
        )
        if mistake is None:
            raise BadugiError("That mistake is no longer on your list.")
        self.table = self._table_at(mistake.deal(), mistake.opponents)
        told = reviewed and any(here[n].key == key for n in reviewed.answered)
        self._replay = _Replay(mistake, told=bool(told))
        self._new_turn()

    def on_open(self, number: str) -> None:
        outcome = self.journal.results()[int(number) - 1]
        assert outcome.kept
        table = self._table_at(outcome.kept.deal(), outcome.opponents, outcome.seat)
        table.shuffle, table.number = outcome.kept.shuffle, int(number)
        self.table, self._opened = table, _reviewed(table, outcome.opponents)
        self._new_turn()

    def _table_at(self, deal: Deal, against: str, seat: int | None = None) -> bots.Sitting:
        opponents = self._seated(against, len(deal.stacks) - 1)
        return bots.Sitting(
            deal.rules, opponents, first=deal, seat=deal.to_act if seat is None else seat
        )

    def on_list(self, skipped: str) -> None:
        self._skipped = int(skipped)

    def on_back(self, _: str) -> None:
        self._opened, self._replay = self._opened if self._replay else None, None
        self.table = self._opened.table if self._opened else self.sitting
        self._new_turn()

    def on_opponents(self, name: str) -> None:
        self._against = self._known(name)
        self._sit_down(self.sitting.rules, len(self.sitting.names))

    def _show_in_review(self, mistake: Mistake) -> None:
        if reviewed := self._reviewed:
            reviewed.answered |= {n for n, m in reviewed.mistakes.items() if m.key == mistake.key}

    def header(self) -> Content:
        if self._replay:
            mistake = self._replay.mistake
            did = render.with_cards(mistake.did)
            return note(bold("A replay. "), "Last time you chose to ", did, ". No chips count.")
        table = self.table
        if self._opened:
            said = note(
                bold("An earlier deal. "), f"This was your deal {table.number:,} with the coach."
            )
            return stack(said, tabindex=-1, data_focus=True)
        cast = [name_of(bot) for bot in table.opponents]
        names = bots.NAMES[1:]
        parts = listed(f"{name} plays as {part}" for name, part in zip(names, cast, strict=False))
        if len(cast) > 1 and len(set(cast)) == 1:
            parts = f"Everyone plays as {cast[0]}"
        return [super().header(), row(small(f"{parts}."), self.who(), style=APART)]

    def choices(self) -> Content:
        back = button("Back to the table", "back", primary=self.table.deal.is_over)
        if self.table.deal.is_over:
            return back if self._replay or self._opened else self._moves()
        label = "Show the answer" if self._replay and not self.table.earlier else "Hint"
        hint = button(label, "hint", keys="h", style=RIGHT)
        return [
            self._moves(),
            hint if coach.knows(self.table.rules) else None,
            back if self._replay else None,
        ]

    def extras(self) -> Content:
        if not coach.knows(self.table.rules):
            return note(f"The coach does not know {self.table.rules.name}, so you are on your own.")
        hint = render.hint(self.hint) if self.hint else None
        if self._replay:
            return [self._the_try(self._replay.tried), hint]
        return [hint, self._the_review(self._reviewed) if self._reviewed else None]

    def _the_try(self, tried: coach.Decision | None) -> Content:
        if tried is None or len(self.table.earlier) > 1:
            return None
        did = render.with_cards(tried.did)
        if tried.verdict == "mistake":
            cost = f" costs about {big_bets(tried.cost)}. Try again."
            return note(bold("Still a mistake. "), "To ", did, cost, tone="bad")
        praise = "Good. " if tried.verdict == "good" else "Close enough. "
        more = "" if self.table.deal.is_over else " Play on to see how it ends."
        said = note(bold(praise), "You chose to ", did, f".{more}", tone="good")
        return [said, render.coach_answer(tried)]

    def _the_review(self, reviewed: _Reviewed) -> Content:
        review, mistakes, lines = reviewed.review, reviewed.mistakes, []
        for judged in review.decisions:
            offer = None
            if judged.index in mistakes and judged.index not in reviewed.answered:
                offer = row(
                    small(render.cost(judged)),
                    button("Replay", "replay", mistakes[judged.index].key, style=QUIET),
                    button("Show the answer", "answer", judged.index, style=QUIET),
                )
            lines.append(render.decision(judged, offer, spot_button(judged)))
        headline = text(bold("Review. "), render.review_headline(review), announce=True)
        return stack(headline, lines, gap=8, role="group", aria_label="The review")

    def menus(self) -> list[Content]:
        return [menu("Opponents", "opponents", list(self._choices), self._against), super().menus()]

    def settings(self) -> Content:
        if self._replay:
            return None
        results = self.journal.results()
        about = small(
            "The chart counts all your deals with the coach, in big bets. "
            "The figure above the table is in chips, and for this sitting only."
        )
        chart = [render.results_chart(results), about] if results else None
        return stack(super().settings(), self._worst(), self._earlier(results), chart)

    def _earlier(self, results: list[Outcome]) -> Content:
        numbered, at = list(enumerate(results, start=1))[::-1], self._skipped
        lines = [
            row(
                button(
                    "Open",
                    "open",
                    n,
                    disabled=not one.kept,
                    style=QUIET,
                    aria_label=f"Open deal {n}",
                ),
                bold(f"Deal {n:,}"),
                f"{one.won:+.1f} big bets"
                + (f"; mistakes cost {one.cost:.2f}" if one.cost else ""),
                None if one.kept else small("Its cards were not kept."),
            )
            for n, one in numbered[at : at + _LISTED]
        ]
        later = button("Later", "list", at - _LISTED, disabled=not at, style=QUIET)
        more = button(
            "Earlier", "list", at + _LISTED, disabled=not numbered[at + _LISTED :], style=QUIET
        )
        pages = row(later, more) if numbered[_LISTED:] else None
        return (
            details(f"Your deals and their reviews ({len(results):,})", lines, pages)
            if lines
            else None
        )

    def _worst(self) -> Content:
        mistakes = self.journal.mistakes()
        lines = [
            row(
                button(
                    "Replay", "replay", mistake.key, style=QUIET, aria_label=f"Replay mistake {n}"
                ),
                bold(big_bets(mistake.cost)),
                text(
                    f"{mistake.when}, with ",
                    render.inline(Hand(mistake.hand)),
                    ": ",
                    render.with_cards(mistake.did),
                ),
            )
            for n, mistake in enumerate(mistakes[:_LISTED], start=1)
        ]
        title = f"Your costliest mistakes ({len(mistakes):,} to put right)"
        about = small("A mistake leaves this list when you replay it well without the answer.")
        return details(title, lines, about) if mistakes else None
