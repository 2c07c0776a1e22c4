"""A learner's own hands: step through each with the coach, and see what they add up to."""

import os

from badugi_lessons._util import BadugiError, DataFrame, count, listed, sentence, whole_number
from badugi_lessons.course import render
from badugi_lessons.course.render import TONES, decision, inline, with_cards
from badugi_lessons.course.render.controls import QUIET, button, field, menu, upload
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    note,
    row,
    small,
    text,
)
from badugi_lessons.course.render.styles import RULED
from badugi_lessons.course.widgets.study.spot_editor import OpensSpots, spot_button
from badugi_lessons.game.cards import UNKNOWN
from badugi_lessons.study import coach, history
from badugi_lessons.study.history import MOST_HANDS, History, Place, Skipped

from .reviewed_hands import Study
from .timeline import Timeline

PAGES = {"hands": "Step through", "results": "Results", "mistakes": "Mistakes"}
FIRST_SEARCH, NEXT_SEARCH = 5, 20  # Hands that the coach reviews at once, and at each click.
MOST_MISTAKES, MOST_PLAYERS = 10, 30


class HandReview(OpensSpots, Timeline):
    """`hands` is a loaded history, a file or a folder. Without it, the widget asks for one."""

    title = "Hand review"

    def __init__(
        self,
        hands: History | str | os.PathLike[str] | None = None,
        player: str | None = None,
        hand: int = 1,
        page: str = "hands",
    ) -> None:
        self.history: History | None = None
        self.study: Study | None = None
        self._own: list[History] = []  # What the reader has uploaded or pasted.
        self._pasted = ""
        self._repeats = 0
        self._asks = hands is None
        self.page = "hands"
        if hands is not None:
            self._take(hands if isinstance(hands, History) else history.load(hands), player)
        if self.study:
            self._go_to(whole_number(hand, "The hand", 1, len(self.study.history.records)) - 1)
        self.on_page(page)

    def mistakes(self) -> DataFrame:
        """Review every hand, and list the mistakes with the costliest first, in big bets."""
        if self.study is None:
            raise BadugiError("There are no hands to review yet. Upload or paste some first.")
        self.study.search(MOST_HANDS)
        return self.study.table()

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer and self._asks:
            self._pasted, self.spot = "", None
            self.on_clear("")

    def _take(self, hands: History, player: str | None = None) -> None:
        once = hands.without_repeats()
        if len(once.records) > MOST_HANDS:
            raise BadugiError(f"That makes over {MOST_HANDS:,} hands. Press Start again first.")
        self._repeats = len(hands.records) - len(once.records)
        self._open(once, player)

    def _open(self, hands: History, player: str | None = None) -> None:
        self.history, self.study = hands, Study(hands, player) if hands.records else None
        if self.study:
            self._go_to(0)
            self.on_page(self.page)

    def _go_to(self, hand: int) -> None:
        assert self.study
        self.hand, record = hand, self.study.history.records[hand]
        self.show(record.deal, self.study.seat(hand), record.players)

    def _add(self, more: History) -> None:
        parts = [*self._own, more]
        records = [record for part in parts for record in part.records]
        names = dict.fromkeys(part.name for part in parts)
        name = listed(names) if len(names) < 3 else count(len(names), "file")
        self._take(History(name, records, [hand for part in parts for hand in part.skipped]))
        self._own = parts

    def on_upload(self, name: str, content: bytes) -> None:
        try:
            more = history.loads(content, name)
        except BadugiError as error:  # Listed, so that the next file of a batch cannot hide it.
            more = History(name, [], [Skipped(Place(name), str(error))])
        self._add(more)

    def on_text(self, words: str) -> None:
        self._pasted = words

    def on_paste(self, _: str) -> None:
        pastes = sum(part.name.startswith("pasted text") for part in self._own)
        name = f"pasted text {pastes + 1}" if pastes else "pasted text"
        self._add(history.loads(self._pasted, name))
        self._pasted = ""

    def on_clear(self, _: str) -> None:
        self.history, self.study, self._own = None, None, []

    def on_page(self, page: str) -> None:
        if page not in list(PAGES):
            raise BadugiError(f"There is no page {page!r:.40}. Choose {listed(PAGES, 'or')}.")
        self.page = page
        if self.study and page == "mistakes" and not self.study.searched:
            self.study.search(FIRST_SEARCH)

    def on_player(self, rank: str) -> None:
        assert self.history
        self._open(self.history, self.history.players[int(rank)])

    def on_hand(self, number: str) -> None:
        """Go to a hand by its place in the history, or by the number that its file gives it."""
        assert self.study
        records, typed = self.study.history.records, number.strip().lstrip("#").replace(",", "")
        places = {record.id: hand for hand, record in enumerate(records) if record.id}
        places |= {str(hand + 1): hand for hand in range(len(records))}
        if typed not in places:
            raise BadugiError(f"There is no hand {number!r:.40}. Type 1 to {len(records):,}.")
        self._go_to(places[typed])

    def on_turn(self, by: str) -> None:
        self._go_to(self.hand + int(by))

    def on_spot(self, index: str) -> None:
        assert self.study
        self.open_spot(self.study.review(self.hand), int(index))

    def on_search(self, _: str) -> None:
        assert self.study
        self.study.search(NEXT_SEARCH)

    def on_mistake(self, where: str) -> None:
        hand, action = map(int, where.split())
        self._go_to(hand)
        self.page, self.step = "hands", action

    def draw(self) -> Content:
        loaded, repeats = self.history, count(self._repeats, "repeat")
        return [
            self._chooser() if self._asks else None,
            [render.contents(loaded), render.troubles(loaded)] if loaded else None,
            small(f"Left out: {repeats} of a hand.") if loaded and self._repeats else None,
            self._page(self.study) if self.study else None,
        ]

    def _chooser(self) -> Content:
        paste = field("Hand history", "text", self._pasted, lines=5, hint="PokerStars Hand #…")
        return [
            row(
                upload(bold("Your history files"), "upload", ".txt,.phh,.phhs", multiple=True),
                button("Start again", "clear") if self._own else None,
            ),
            details("Or paste hands as text", paste, row(button("Read these hands", "paste"))),
        ]

    def _page(self, study: Study) -> Content:
        players = study.history.players
        ranks = [r for r, name in enumerate(players) if r < MOST_PLAYERS or name == study.player]
        names = {str(rank): players[rank] for rank in ranks}
        pages = [button(name, "page", p, pressed=p == self.page) for p, name in PAGES.items()]
        top = row(pages, menu("Player", "player", names, players.index(study.player)), gap=6)
        if self.page == "results":
            return [
                top,
                render.winnings(study.results),
                render.groups(study.results.positions, "Position"),
                render.groups(study.results.starts, "Starting hand"),
            ]
        if self.page == "mistakes":
            return [top, self._mistakes(study)]
        records = study.history.records
        first, last = self.hand == 0, self.hand == len(records) - 1
        return [
            top,
            row(
                button("Previous hand", "turn", -1, repeat=True, disabled=first),
                button("Next hand", "turn", 1, repeat=True, disabled=last),
                field(f"Hand (of {len(records):,})", "hand", str(self.hand + 1)),
                gap=6,
            ),
            render.about_hand(records[self.hand]),
            super().draw(),
        ]

    def extras(self) -> Content:
        """The result at the end, and the coach's verdict on a decision once it is reached."""
        assert self.study
        record = self.study.history.records[self.hand]
        ending = render.outcome(record, self.seat) if self.steps[self.step].is_over else None
        if self.seat is None:
            return [ending, small(f"{self.study.player} is not in this hand.")]
        name = self.names[self.seat]
        if not coach.knows(record.deal.rules):
            return [ending, small(f"The coach does not know {record.deal.rules.name}.")]
        if UNKNOWN in self.steps[0].hands[self.seat]:
            return [ending, small(f"The file hides {name}'s cards, so the coach cannot judge.")]
        has_acted = any(step.to_act == self.seat for step in self.steps[: self.step])
        decisions = self.study.review(self.hand).decisions if has_acted else ()
        made = [one for one in decisions if one.index == self.step - 1]
        due = self.steps[self.step].to_act == self.seat
        jumps = [
            button(
                [with_cards(sentence(one.did)), " ", badge(one.verdict, TONES[one.verdict])],
                "go",
                one.index + 1,
                pressed=one in made,
                style=QUIET,
            )
            for one in decisions
            if one.index < self.step
        ]
        return [
            [decision(one, more=spot_button(one)) for one in made],
            note(bold("What would you do? "), "Decide, then press Next.") if due else None,
            ending,
            row(small(f"{name}'s decisions so far:"), jumps, gap=6) if jumps else None,
        ]

    def _mistakes(self, study: Study) -> Content:
        if not study.coachable:
            return note(f"The coach needs Badugi hands in which it can see {study.player}'s cards.")
        mistakes, left = study.mistakes, len(study.coachable) - study.searched
        cost = sum(mistake.decision.cost for mistake in mistakes)
        hands = f"the first {study.searched:,} hands" if left else count(study.searched, "hand")
        rows = [
            row(
                button(f"Hand {hand + 1:,}", "mistake", f"{hand} {wrong.index}", style=QUIET),
                badge(f"Cost {wrong.cost:.2f}", "bad"),
                text(f"{wrong.when}, with ", inline(wrong.view.hand), ":"),
                text(with_cards(wrong.did), ". ", bold("Better: ", with_cards(wrong.should), ".")),
                gap=6,
                style=RULED,
            )
            for hand, wrong in mistakes[:MOST_MISTAKES]
        ]
        found = f"The coach finds {count(len(mistakes), 'mistake')} in {hands}"
        top = f"These are the {MOST_MISTAKES} costliest." if mistakes[MOST_MISTAKES:] else ""
        more = button(f"Review {min(left, NEXT_SEARCH):,} more", "search", primary=True)
        return [
            text(found, f", costing {cost:.1f} big bets in all." if rows else ".", announce=True),
            rows,
            small(top or "The costliest come first.", " Costs are estimates, in big bets.")
            if rows
            else None,
            row(more) if left else None,
        ]
