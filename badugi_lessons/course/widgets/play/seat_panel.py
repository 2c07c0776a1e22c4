"""What a player sees from their seat, whether the others at the table are bots or people."""

from abc import abstractmethod
from collections.abc import Sequence

from markupsafe import Markup

from badugi_lessons._util import capitalise_first, pluralise
from badugi_lessons.course import render
from badugi_lessons.course.render.controls import button, menu, slider
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, tag, text
from badugi_lessons.course.render.styles import ALIGN_RIGHT, Tone
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.game.engine import Action, Draw, Fold, RaiseTo, View, events as ev
from badugi_lessons.game.ranking import Verdict

SPEEDS = {"slow": 1500, "normal": 800, "fast": 300, "instant": 0}  # A bot's wait, in milliseconds.
_LATEST_MOVES = 3  # This many are told just above the buttons.
_MOVES = ev.Folded | ev.Checked | ev.Called | ev.Raised | ev.Drew


class SeatPanel(Panel):
    """Draws a table from one seat, and turns the player's clicks into actions."""

    like_real = False  # Whether the player has to read their own hand.
    _picked: frozenset[Card] = frozenset()  # The cards that they have chosen to throw away.
    _amount = 0  # What they have chosen to raise to, or 0 for the least.

    @property
    @abstractmethod
    def view(self) -> View:
        """The deal as the player sees it."""

    @property
    def turn(self) -> str:
        """What the buttons send, to say which turn they answer."""
        return ""

    @abstractmethod
    def play(self, action: Action) -> None:
        """Play the action that the player has chosen."""

    def _new_turn(self) -> None:
        self._picked = frozenset()
        self._amount = 0

    def on_fold(self, _: str) -> None:
        self.play(Fold())

    def on_call(self, _: str) -> None:
        self.play(self.view.legal.check_or_call)

    def on_raise(self, _: str) -> None:
        self.play(RaiseTo(self._amount or self.view.legal.min_raise_to or 0))

    def on_amount(self, amount: str) -> None:
        self._amount = int(amount)

    def on_pick(self, card: str) -> None:
        self._picked ^= {Card(card)}

    def on_draw(self, _: str) -> None:
        self.play(Draw(card for card in self.view.hand if card in self._picked))

    def on_real(self, yes_or_no: str) -> None:
        self.like_real = yes_or_no == "yes"

    def draw_real_switch(self) -> Content:
        current = "yes" if self.like_real else "no"
        return row(
            menu("Like a real table", "real", {"no": "off", "yes": "on"}, current),
            small("Two colours, and you read your own hand."),
        )

    def in_chosen_deck(self, *content: Content) -> Markup:
        """Wrap all that has cards in it, so that `screen.css` can give them two colours."""
        return stack(*content, class_="bl-real" if self.like_real else None)

    def draw_felt(
        self, view: View, names: Sequence[str], remarks: Sequence[str], first_new_event: int
    ) -> Content:
        own_cards = self._own_cards(view) if view.legal.drawing else None
        reads_hands = view.is_over or not self.like_real
        return render.table_picture(view, names, own_cards, first_new_event, remarks, reads_hands)

    def _dead_cards(self, view: View) -> Hand:
        return Hand() if self.like_real else render.dead_cards(view, view.hand)

    def _own_cards(self, view: View) -> Markup:
        dead = self._dead_cards(view)
        buttons = [
            render.card_button(
                card,
                "pick",
                card in self._picked,
                dead=card in dead,
                focus=number == 1,
                shortcut=number,
            )
            for number, card in enumerate(view.hand, start=1)
        ]
        return row(buttons, gap=6, style="justify-content:center;flex-wrap:nowrap")

    def draw_prompt(self, view: View, names: Sequence[str], beside: Content = None) -> Content:
        """Tell the latest moves, and say whose turn it is."""
        assert view.to_act is not None
        is_waiting = names[view.to_act] != render.YOU
        request: Content = tag("i", f"{names[view.to_act]} is next.")
        if not is_waiting and view.drawing:
            request = [bold("Your draw. "), "Click the cards to throw away."]
        elif not is_waiting:
            request = bold("Your turn.")
        words = [_latest_moves(view, names), tag("span", request, data_announce=not is_waiting)]
        return row(
            text(words, style="flex:1;font-size:14px;line-height:20px"),
            row(beside, style=ALIGN_RIGHT) if beside else None,
            style="flex-wrap:nowrap;min-height:28px;outline:none",
            class_="bl-prompt",
            # The keyboard waits here, where a key that is pressed too early does nothing.
            tabindex=-1 if is_waiting else None,
            data_focus=is_waiting,
        )

    def draw_result(self, view: View, names: Sequence[str]) -> Content:
        """Say how the deal ended for the player, and why."""
        why = _explain_result(view, names)
        if render.YOU not in names:
            return note(bold("The deal is over."), " ", why, tone="plain")
        net = view.stacks[view.seat] - view.starting_stacks[view.seat]
        if net > 0:
            outcome = f"{pluralise(net, 'chip')} up"
        elif net < 0:
            outcome = f"{pluralise(-net, 'chip')} down"
        else:
            outcome = "level"
        tone: Tone = "good" if net > 0 else "plain"
        refill = "" if view.stacks[view.seat] else " You are out of chips, so you get more."
        return note(bold(f"You end this deal {outcome}."), " ", why, refill, tone=tone)

    def draw_moves(self, view: View) -> Content:
        """Draw the player's buttons. While others act, one that is greyed out keeps their place."""
        if view.legal.drawing:
            return self._draw_button(view)
        if view.to_act != view.seat:
            return button("Waiting", None, disabled=True)
        return self._betting_buttons(view)

    def _draw_button(self, view: View) -> Content:
        label = f"Draw {len(self._picked)}" if self._picked else "Stand pat"
        # Standing pat with a dead card is seldom what is wanted, so that is not highlighted.
        is_likely = bool(self._picked) or not self._dead_cards(view)
        return button(label, "draw", self.turn, primary=is_likely, keys="d")

    def _betting_buttons(self, view: View) -> Content:
        legal = view.legal
        controls = []
        if legal.to_call:
            controls.append(button("Fold", "fold", self.turn, keys="f"))
        call = f"Call {legal.to_call:,}" if legal.to_call else "Check"
        controls.append(button(call, "call", self.turn, keys="c", data_focus=True))
        minimum, maximum = legal.min_raise_to, legal.max_raise_to
        if minimum and maximum:
            amount = self._amount or minimum
            label = f"{capitalise_first(legal.verb)} {amount:,}"
            controls.append(button(label, "raise", self.turn, keys="r b"))
            if minimum < maximum:
                controls.append(slider("Amount", "amount", minimum, maximum, amount))
        return controls


def _latest_moves(view: View, names: Sequence[str]) -> Content:
    """Tell the last few things that the other players did."""
    moves = [event for event in view.events if isinstance(event, _MOVES)][-_LATEST_MOVES:]
    others_moves = [move for move in moves if names[move.seat] != render.YOU]
    return [[sentence, " "] for sentence in render.narrate(others_moves, view.rules, names)]


def _explain_result(view: View, names: Sequence[str]) -> Content:
    """Say what decided a finished deal, where one sentence can say it, or else who won each pot."""
    if len(view.live) == 1:
        winner = names[view.live[0]]
        return f"Everyone but {'you' if winner == render.YOU else winner} folded."
    ranking, *others = view.rules.rankings
    if render.count_pots(view.events) > 1:
        prizes = [event for event in view.events if isinstance(event, ev.Won)]
        return [[sentence, " "] for sentence in render.narrate(prizes, view.rules, names)]
    showings = [event for event in view.events if isinstance(event, ev.Showed)]
    shown = {showing.seat: ranking.value(showing.hand) for showing in showings}
    if others or len(shown) < 2:
        return ""
    best, *rest = sorted(shown, key=lambda seat: shown[seat].sort_key)
    other = view.seat if view.seat in rest else rest[0]
    who = f"{names[best]} against {'you' if names[other] == render.YOU else names[other]}"
    return f"{who}: {Verdict((shown[best], shown[other]))}"
