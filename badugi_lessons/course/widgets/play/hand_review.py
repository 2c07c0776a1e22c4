"""A widget that steps through a learner's own hands with the coach, and adds up their results."""

import os

from badugi_lessons._util import (
    BadugiError,
    DataFrame,
    capitalise_first,
    join_words,
    pluralise,
    whole_number,
)
from badugi_lessons.course import render
from badugi_lessons.course.journal import Journal
from badugi_lessons.course.render import VERDICT_TONES, text_with_cards
from badugi_lessons.course.render.controls import QUIET, button, field, menu, upload
from badugi_lessons.course.render.markup import Content, badge, bold, details, note, row, small
from badugi_lessons.course.widgets.study.spot_editor import WithSpotEditor, answer_with_spot_button
from badugi_lessons.game.cards import UNKNOWN
from badugi_lessons.study import coach, history
from badugi_lessons.study.history import MAX_HANDS, History

from .mistakes_page import HANDS_PER_SEARCH, draw_mistakes_page
from .reviewed_hands import ReviewedHands
from .timeline import Timeline
from .uploaded_hands import UploadedHands

PAGES = {"hands": "Step through", "results": "Results", "mistakes": "Mistakes"}
HANDS_IN_FIRST_SEARCH = 5  # How many hands the coach reviews when the mistakes are first opened.
MAX_PLAYERS_IN_MENU = 30


class HandReview(WithSpotEditor, Timeline):
    """Shows a hand history on three pages: the hands one by one, the results, and the mistakes.

    `hands` is a loaded history, a file or a folder. Without it, the widget asks for one.
    """

    title = "Hand review"

    def __init__(
        self,
        hands: History | str | os.PathLike[str] | None = None,
        player: str | None = None,
        hand: int = 1,
        page: str = "hands",
    ) -> None:
        self.history: History | None = None
        self.reviewed: ReviewedHands | None = None  # It is None until there is a hand to show.
        self.page = "hands"
        self._asks_for_hands = hands is None
        self._uploaded = UploadedHands()
        self._pasted_text = ""
        self._repeat_count = 0  # How many hands were left out as copies of others.
        if hands is not None:
            self._load(hands if isinstance(hands, History) else history.load(hands), player)
        if self.reviewed:
            hand_count = len(self.reviewed.history.records)
            self._go_to_hand(whole_number(hand, "The hand", 1, hand_count) - 1)
        self.on_page(page)

    def mistakes(self) -> DataFrame:
        """Review every hand, and list the mistakes with the costliest first, in big bets."""
        if self.reviewed is None:
            raise BadugiError("There are no hands to review yet. Upload or paste some first.")
        self.reviewed.search_all()
        return self.reviewed.mistakes_table()

    def workspace_changed(self, newcomer: bool) -> None:
        """Forget the last person's hands when someone else signs in."""
        if newcomer and self._asks_for_hands:
            self._pasted_text = ""
            self.spot = None
            self.on_clear("")

    def _load(self, hands: History, player: str | None = None) -> None:
        """Show a history, without any hands that are copies of others."""
        distinct = hands.without_repeats()
        if len(distinct.records) > MAX_HANDS:
            raise BadugiError(f"That makes over {MAX_HANDS:,} hands. Press Start again first.")
        self._repeat_count = len(hands.records) - len(distinct.records)
        self._follow_player(distinct, player)

    def _follow_player(self, hands: History, player: str | None) -> None:
        """Go to the first hand of a history, as one player saw it."""
        self.reviewed = ReviewedHands(hands, player) if hands.records else None
        self.history = hands
        if self.reviewed:
            self._go_to_hand(0)

    def _go_to_hand(self, hand_index: int) -> None:
        assert self.reviewed
        record = self.reviewed.history.records[hand_index]
        self.hand_index = hand_index
        self.show(record.deal, self.reviewed.seat(hand_index), record.players)

    def _show_uploads(self, uploaded: UploadedHands) -> None:
        self._load(uploaded.joined)
        self._uploaded = uploaded
        self.on_page(self.page)

    def on_upload(self, name: str, content: bytes) -> None:
        self._show_uploads(self._uploaded.with_file(name, content))

    def on_encoding(self, encoding: str) -> None:
        self._show_uploads(self._uploaded.read_as(encoding))

    def on_text(self, pasted_text: str) -> None:
        self._pasted_text = pasted_text

    def on_paste(self, _: str) -> None:
        self._show_uploads(self._uploaded.with_text(self._pasted_text))
        self._pasted_text = ""

    def on_clear(self, _: str) -> None:
        self.history = None
        self.reviewed = None
        self._uploaded = UploadedHands()

    def on_page(self, page: str) -> None:
        if not isinstance(page, str) or page not in PAGES:
            raise BadugiError(f"There is no page {page!r:.40}. Choose {join_words(PAGES, 'or')}.")
        if self.reviewed and page == "mistakes" and self.reviewed.searched_count == 0:
            self.page = "hands"  # This is what shows if the search is stopped.
            self.reviewed.search(HANDS_IN_FIRST_SEARCH)
        self.page = page

    def on_player(self, player_index: str) -> None:
        assert self.history
        self._follow_player(self.history, self.history.players[int(player_index)])
        self.on_page(self.page)

    def on_go(self, step: str) -> None:
        """Go to a step. If it follows a decision, the hand is reviewed first."""
        assert self.reviewed
        can_be_judged = self.seat is not None and UNKNOWN not in self.steps[0].hands[self.seat]
        if can_be_judged and coach.knows(self.steps[0].rules) and self._has_decided_by(int(step)):
            self.reviewed.review(self.hand_index)
        super().on_go(step)

    def on_move(self, by: str) -> None:
        self.on_go(str(self.step + int(by)))

    def on_hand(self, number: str) -> None:
        """Go to a hand by its position in the history, or by the number that its file gives it."""
        assert self.reviewed
        records = self.reviewed.history.records
        index_by_number = {record.id: index for index, record in enumerate(records) if record.id}
        index_by_number |= {str(index + 1): index for index in range(len(records))}
        digits = number.strip().lstrip("#").replace(",", "")
        if digits not in index_by_number:
            raise BadugiError(f"There is no hand {number!r:.40}. Type 1 to {len(records):,}.")
        self._go_to_hand(index_by_number[digits])

    def on_turn(self, offset: str) -> None:
        """Go to the previous hand or the next."""
        self._go_to_hand(self.hand_index + int(offset))

    def on_spot(self, action_index: str) -> None:
        assert self.reviewed
        self.edit_decision(self.reviewed.review(self.hand_index), int(action_index))

    def on_search(self, _: str) -> None:
        assert self.reviewed
        self.reviewed.search(HANDS_PER_SEARCH)

    def on_mine(self, _: str) -> None:
        assert self.reviewed
        self.reviewed.add_to(Journal())

    def on_mistake(self, indices: str) -> None:
        """Go to the moment just before a mistake, given the index of its hand and of its action."""
        hand_index, action_index = map(int, indices.split())
        self._go_to_hand(hand_index)
        self.page = "hands"
        self.step = action_index

    def draw(self) -> Content:
        parts: list[Content] = []
        if self._asks_for_hands:
            parts.append(self._draw_upload_form())
        if self.history and (encoding := self._uploaded.encoding):
            name, players = self.history.name, self.history.players
            parts.append(render.encoding_menu("encoding", encoding, name, players))
        if self.history:
            parts += [render.history_summary(self.history), render.history_problems(self.history)]
            if self._repeat_count:
                parts.append(
                    small(f"Left out: {pluralise(self._repeat_count, 'repeat')} of a hand.")
                )
        if self.reviewed:
            parts += [self._draw_page_bar(self.reviewed), self._draw_chosen_page(self.reviewed)]
        return parts

    def _draw_upload_form(self) -> Content:
        paste_box = field(
            "Hand history", "text", self._pasted_text, lines=5, hint="PokerStars Hand #…"
        )
        return [
            row(
                upload(bold("Your history files"), "upload", ".txt,.phh,.phhs", multiple=True),
                button("Start again", "clear") if self._uploaded.uploads else None,
            ),
            details("Or paste hands as text", paste_box, row(button("Read these hands", "paste"))),
        ]

    def _draw_page_bar(self, reviewed: ReviewedHands) -> Content:
        """Draw a button for each page, and the menu of players."""
        page_buttons = [
            button(label, "page", page, pressed=page == self.page) for page, label in PAGES.items()
        ]
        players = reviewed.history.players
        names = {
            str(index): name
            for index, name in enumerate(players)
            if index < MAX_PLAYERS_IN_MENU or name == reviewed.player
        }
        player_menu = menu("Player", "player", names, players.index(reviewed.player))
        return row(page_buttons, player_menu, gap=6)

    def _draw_chosen_page(self, reviewed: ReviewedHands) -> Content:
        if self.page == "results":
            return [
                render.winnings_report(reviewed.results),
                render.results_table(reviewed.results.position_groups, "Position"),
                render.results_table(reviewed.results.starting_hand_groups, "Starting hand"),
            ]
        if self.page == "mistakes":
            return draw_mistakes_page(reviewed)
        records = reviewed.history.records
        is_first = self.hand_index == 0
        is_last = self.hand_index == len(records) - 1
        return [
            row(
                button("Previous hand", "turn", -1, repeat=True, disabled=is_first),
                button("Next hand", "turn", 1, repeat=True, disabled=is_last),
                field(f"Hand (of {len(records):,})", "hand", str(self.hand_index + 1)),
                gap=6,
            ),
            render.hand_source(records[self.hand_index]),
            super().draw(),
        ]

    def extras(self) -> Content:
        """Draw the coach's verdict on a decision once it is reached, and the result at the end."""
        assert self.reviewed
        record = self.reviewed.history.records[self.hand_index]
        deal = self.steps[self.step]
        ending = render.hand_result(record, self.seat) if deal.is_over else None
        if self.seat is None:
            return [ending, small(f"{self.reviewed.player} is not in this hand.")]
        name = self.names[self.seat]
        if not coach.knows(deal.rules):
            return [ending, small(f"The coach does not know {deal.rules.name}.")]
        if UNKNOWN in self.steps[0].hands[self.seat]:
            return [ending, small(f"The file hides {name}'s cards, so the coach cannot judge.")]

        decisions = self._decisions_so_far(self.reviewed)
        parts: list[Content] = []
        if decisions and self._was_just_made(decisions[-1]):
            parts.append(
                render.reviewed_decision(decisions[-1], answer_with_spot_button(decisions[-1]))
            )
        if deal.to_act == self.seat:
            parts.append(note(bold("What would you do? "), "Decide, then press Next."))
        parts.append(ending)
        if decisions:
            buttons = [self._decision_button(decision) for decision in decisions]
            parts.append(row(small(f"{name}'s decisions so far:"), buttons, gap=6))
        return parts

    def _has_decided_by(self, step: int) -> bool:
        return any(deal.to_act == self.seat for deal in self.steps[:step])

    def _decisions_so_far(self, reviewed: ReviewedHands) -> list[coach.Decision]:
        if not self._has_decided_by(self.step):
            return []  # Turning to a hand stays quick, since it is not reviewed yet.
        decisions = reviewed.review(self.hand_index).decisions
        return [decision for decision in decisions if decision.index < self.step]

    def _was_just_made(self, decision: coach.Decision) -> bool:
        return decision.index == self.step - 1

    def _decision_button(self, decision: coach.Decision) -> Content:
        """Draw a button that goes to the step just after a decision."""
        verdict = badge(decision.verdict, VERDICT_TONES[decision.verdict])
        label = [text_with_cards(capitalise_first(decision.did)), " ", verdict]
        pressed = self._was_just_made(decision)
        return button(label, "go", decision.index + 1, pressed=pressed, style=QUIET)
