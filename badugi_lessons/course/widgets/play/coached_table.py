"""The card table with a coach, who gives hints, reviews each deal and lets mistakes be replayed."""

import json
from collections.abc import Callable
from itertools import cycle, islice

from badugi_lessons._util import BadugiError, join_words, run_brief_job
from badugi_lessons.course import render
from badugi_lessons.course.journal import Journal, Mistake
from badugi_lessons.course.render.controls import button, menu
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack
from badugi_lessons.course.render.styles import ALIGN_RIGHT, SPREAD_OUT
from badugi_lessons.course.widgets.personal import PersonalPanel
from badugi_lessons.course.widgets.study.spot_editor import WithSpotEditor
from badugi_lessons.game import bots
from badugi_lessons.game.bots import bot_name
from badugi_lessons.game.engine import BADUGI, GAMES, Action, Deal, Rules
from badugi_lessons.study import coach
from badugi_lessons.study.coach import judge
from badugi_lessons.study.strong_bots import expert, solid

from .journal_lists import draw_journal
from .reviewed_deal import Replay, ReviewedDeal
from .sitting_summary import decisions_summary
from .table import Table

_MIXED_LINEUP = (solid, bots.rock, bots.caller, bots.maniac, bots.steady)
# A line-up is the bots that fill the other seats in turn. These are in the menu of opponents.
LINEUPS: dict[str, tuple[bots.Bot, ...]] = {
    **{bot_name(bot): (bot,) for bot in (expert, *_MIXED_LINEUP)},
    "a mix": _MIXED_LINEUP,
}
_FIRST_SHUFFLE = "21 1"  # A learner's very first deal, which is the one in the still picture.


class CoachedTable(WithSpotEditor, PersonalPanel, Table):
    """Play with hints and a review of every deal. `opponents` is a character's name, or a bot.

    The table shows the learner's own sitting, a replay of a mistake, or an earlier deal. While it
    shows one of the last two, the learner's own sitting waits in `own_sitting`.
    """

    title = "Card table with a coach"
    games = tuple(filter(coach.knows, GAMES))

    def __init__(
        self,
        rules: Rules = BADUGI,
        players: int = 2,
        seed: int | None = None,
        opponents: str | bots.Bot = "solid",
    ) -> None:
        self._lineups = dict(LINEUPS)
        if callable(opponents):
            self._lineups[bot_name(opponents)] = (opponents,)
            opponents = bot_name(opponents)
        self._choose_lineup(opponents)
        super().__init__(rules, players, seed)

    @property
    def journal(self) -> Journal:
        return Journal(self.progress)

    @property
    def has_coach(self) -> bool:
        """Whether the learner's own deals get hints and reviews."""
        return coach.knows(self.own_sitting.rules)

    @property
    def _is_recorded(self) -> bool:
        """Whether the learner's own deal is in the journal already."""
        return self._recorded_number == self.own_sitting.number

    @property
    def review(self) -> coach.Review | None:
        """The review of the earlier deal that is open, or else of the deal that has just ended."""
        return self._reviewed_deal.review if self._reviewed_deal else None

    @property
    def _reviewed_deal(self) -> ReviewedDeal | None:
        return self._earlier_deal or self._latest_deal

    @property
    def _is_retrying(self) -> bool:
        """Whether a replay is still at the decision that went wrong."""
        return self._replay is not None and not self.table.undo_stack

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer:
            self._sittings = 0
            self.spot = None
            self._start_afresh()

    def _start_afresh(self) -> None:
        """Begin a new sitting with the same rules and number of players."""
        self._start_sitting(self.own_sitting.rules, len(self.own_sitting.names))

    def _choose_lineup(self, name: object) -> None:
        if not isinstance(name, str) or name not in self._lineups:
            names = join_words(map(repr, self._lineups), "or")
            raise BadugiError(f"There are no opponents called {name!r:.40}. Choose {names}.")
        self._lineup_name = name

    def _bots_of_lineup(self, lineup_name: str, number: int) -> list[bots.Bot]:
        # A saved deal may name a learner's own bot that this table lacks. Then `solid` stands in.
        lineup = self._lineups.get(lineup_name, LINEUPS["solid"])
        return list(islice(cycle(lineup), number))

    def _opponents(self, number: int) -> list[bots.Bot]:
        return self._bots_of_lineup(self._lineup_name, number)

    def _first_shuffle(self) -> str | None:
        return None if self.journal.results() else _FIRST_SHUFFLE  # Nobody is dealt it twice.

    def _start_sitting(self, rules: Rules, players: int) -> None:
        super()._start_sitting(rules, players)
        self.own_sitting = self.table
        self._replay: Replay | None = None
        self._earlier_deal: ReviewedDeal | None = None
        self._deals_skipped = 0  # How far down the list of earlier deals the learner has gone.
        self._recorded_number = 0  # That of the sitting's last deal to go into the journal.
        self._recorded_count = 0  # How many of its deals have gone there.
        self._review_and_record()

    def _new_turn(self) -> None:
        super()._new_turn()
        self.hint: coach.Advice | None = None

    def bookmark(self) -> str:
        extras = {
            "against": self._lineup_name,
            "recorded": self._recorded_number,
            "recorded_count": self._recorded_count,
        }
        return json.dumps(self._snapshot(self.own_sitting) | extras)

    def reopen(self, bookmark: str) -> None:
        snapshot = json.loads(bookmark)
        self._choose_lineup(snapshot.get("against", bot_name(bots.steady)))
        super().reopen(bookmark)
        self.own_sitting = self.table
        finished_number = self.table.number if self.table.deal.is_over else 0
        self._recorded_number = snapshot.get("recorded", finished_number)
        self._recorded_count = snapshot.get("recorded_count", 0)
        self._review_and_record()

    def _review_and_record(self) -> None:
        """If the learner's own deal is over, review it, and see that the journal has it."""
        self._latest_deal: ReviewedDeal | None = None
        if self.own_sitting.deal.is_over and self.has_coach:
            self._latest_deal = ReviewedDeal.of(self.own_sitting, self._lineup_name)
            if not self._is_recorded:
                self.journal.record(self.own_sitting, self._latest_deal.review, self._lineup_name)
                self._recorded_number = self.own_sitting.number
                self._recorded_count += 1

    def _advance(self, move: Callable[[], None]) -> None:
        # If the review is stopped, the deal must not end with no place in the journal.
        with self.table.all_or_nothing():
            super()._advance(move)
            if self.table is self.own_sitting:
                self._review_and_record()

    def play(self, action: Action) -> None:
        if self._replay and self._is_retrying:
            self._retry(self._replay, action)
        else:
            super().play(action)

    def _retry(self, replay: Replay, action: Action) -> None:
        """Judge a new try at a mistaken decision, and play it unless it is a mistake too."""
        replay.latest_try = run_brief_job(
            "Thinking", judge, self.table.deal, action, self.table.names
        )
        if replay.latest_try.verdict == "mistake":
            self._picked = frozenset()
            return
        if not replay.answer_shown:
            self.journal.put_right(replay.mistake)
        self._show_answer_in_review(replay.mistake)
        super().play(action)

    def _show_answer_in_review(self, mistake: Mistake) -> None:
        if reviewed := self._reviewed_deal:
            index = reviewed.index_of(mistake.fingerprint)
            if index is not None:
                reviewed.answers_shown.add(index)

    def on_hint(self, _: str) -> None:
        self.hint = run_brief_job("Thinking", coach.advise, self.table.view, self.table.names)
        self.table.note_hint()
        if self._replay and self._is_retrying:
            self._replay.answer_shown = True
            self._show_answer_in_review(self._replay.mistake)

    def on_answer(self, action_index: str) -> None:
        assert self._reviewed_deal
        self._reviewed_deal.answers_shown.add(int(action_index))

    def on_spot(self, action_index: str) -> None:
        assert self.review
        self.edit_decision(self.review, int(action_index))

    def on_replay(self, fingerprint: str) -> None:
        """Go back to just before a mistake, from the review on the page or from the journal."""
        replay = self._find_replay(fingerprint)
        self.table = self._sitting_from(replay.mistake.rebuild(), replay.mistake.opponents)
        self._replay = replay
        self._new_turn()

    def _find_replay(self, fingerprint: str) -> Replay:
        if reviewed := self._reviewed_deal:
            index = reviewed.index_of(fingerprint)
            if index is not None:
                answer_shown = index in reviewed.answers_shown
                return Replay(reviewed.mistakes[index], answer_shown=answer_shown)
        for mistake in self.journal.mistakes():
            if mistake.fingerprint == fingerprint:
                return Replay(mistake, answer_shown=False)
        raise BadugiError("That mistake is no longer on your list.")

    def on_open(self, deal_number: str) -> None:
        """Show an earlier deal from the journal, with its review."""
        result = self.journal.results()[int(deal_number) - 1]
        assert result.kept
        sitting = self._sitting_from(result.kept.rebuild(), result.opponents, result.seat)
        sitting.restore(
            sitting.snapshot() | {"shuffle": result.kept.shuffle, "number": int(deal_number)}
        )
        self._earlier_deal = ReviewedDeal.of(sitting, result.opponents)
        self.table = sitting
        self._new_turn()

    def _sitting_from(self, deal: Deal, lineup_name: str, seat: int | None = None) -> bots.Sitting:
        """Return a sitting that begins at a deal, with the learner in `seat` or else to act."""
        opponents = self._bots_of_lineup(lineup_name, len(deal.stacks) - 1)
        if seat is None:
            seat = deal.to_act
        return bots.Sitting(deal.rules, opponents, first_deal=deal, seat=seat)

    def on_list(self, deals_skipped: str) -> None:
        self._deals_skipped = int(deals_skipped)

    def on_back(self, _: str) -> None:
        """Leave the replay if there is one, and otherwise the earlier deal."""
        if self._replay:
            self._replay = None
        else:
            self._earlier_deal = None
        self.table = self._earlier_deal.sitting if self._earlier_deal else self.own_sitting
        self._new_turn()

    def on_opponents(self, lineup_name: str) -> None:
        self._choose_lineup(lineup_name)
        self._start_afresh()

    def summary(self) -> Content:
        latest = self.journal.results()[::-1][: self._recorded_count]
        decisions = [decision for result in latest for decision in result.decisions]
        return [super().summary(), decisions_summary(decisions)]

    def header(self) -> Content:
        if self._replay:
            action = render.text_with_cards(self._replay.mistake.did)
            return note(bold("A replay. "), "Last time you chose to ", action, ". No chips count.")
        if self._earlier_deal:
            which = f"This was your deal {self.table.number:,} with the coach."
            return stack(note(bold("An earlier deal. "), which), tabindex=-1, data_focus=True)
        return [
            super().header(),
            row(small(self._describe_lineup()), self.draw_learner_name(), style=SPREAD_OUT),
        ]

    def _describe_lineup(self) -> str:
        characters = [bot_name(bot) for bot in self.table.opponents]
        if len(characters) > 1 and len(set(characters)) == 1:
            return f"Everyone plays as {characters[0]}."
        pairs = zip(bots.BOT_NAMES, characters, strict=False)
        return join_words(f"{name} plays as {character}" for name, character in pairs) + "."

    def choices(self) -> Content:
        if self.table.deal.is_over:
            if self._replay or self._earlier_deal:
                return button("Back to the table", "back", primary=True)
            return self._moves()
        buttons = [self._moves()]
        if coach.knows(self.table.rules) and not self.table.awaits_bot:
            label = "Show the answer" if self._is_retrying else "Hint"
            buttons.append(button(label, "hint", keys="h", style=ALIGN_RIGHT))
        if self._replay:
            buttons.append(button("Back to the table", "back"))
        return buttons

    def extras(self) -> Content:
        if not coach.knows(self.table.rules):
            return note(f"The coach does not know {self.table.rules.name}, so you are on your own.")
        hint = render.hint(self.hint) if self.hint else None
        if self._replay:
            has_played_on = len(self.table.undo_stack) > 1
            return [
                None if has_played_on else self._replay.draw_verdict(self.table.deal.is_over),
                hint,
            ]
        return [hint, self._reviewed_deal.draw() if self._reviewed_deal else None]

    def menus(self) -> list[Content]:
        lineup_menu = menu("Opponents", "opponents", list(self._lineups), self._lineup_name)
        return [lineup_menu, super().menus()]

    def settings(self) -> Content:
        if self._replay:
            return None
        return stack(super().settings(), draw_journal(self.journal, self._deals_skipped))
