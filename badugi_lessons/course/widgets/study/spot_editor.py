"""A widget for setting up any decision, and asking the coach about it."""

from dataclasses import replace
from typing import Any

from badugi_lessons._util import capitalise_first, run_brief_job
from badugi_lessons.course import render
from badugi_lessons.course.render.controls import QUIET, button, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import ALIGN_RIGHT, SPREAD_OUT
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import (
    BADUGI,
    SINGLE_DRAW,
    Action,
    Call,
    Check,
    Draw,
    Fold,
    Limit,
    RaiseTo,
    Rules,
    events as ev,
)
from badugi_lessons.study import coach
from badugi_lessons.study.coach import DEFAULT_STACK_BIG_BETS, Spot, position_names

_GAMES = {game.name: game for game in (BADUGI, SINGLE_DRAW)}


def answer_with_spot_button(decision: coach.Decision) -> Content:
    """Draw the coach's answer, and a button that calls `on_spot` with the decision's index."""
    open_button = button("Open in the spot editor", "spot", decision.index, style=QUIET)
    return [render.coach_answer(decision), row(open_button)]


class WithSpotEditor(Panel):
    """The base of panels that can show the spot editor instead of their own page, and come back.

    The editor's acts all begin with `spot_`, so that they cannot clash with a subclass's own.
    """

    spot: Spot | None = None  # It is None while the editor is closed.
    advice: coach.Advice | None = None  # The coach's answer for `spot`, once it has been asked.

    def edit_spot(self, spot: Spot) -> None:
        self.spot = spot
        self.advice = None

    def edit_decision(self, review: coach.Review, index: int) -> None:
        """Open the editor at the decision whose action has this index in the deal."""
        decision = next(decision for decision in review.decisions if decision.index == index)
        self.edit_spot(Spot.of(decision.view))

    @property
    def _edited_spot(self) -> Spot:
        """The spot, for the editor's own controls, which exist only while there is one."""
        assert self.spot is not None
        return self.spot

    def _change_spot(self, **changes: Any) -> None:
        self.edit_spot(replace(self._edited_spot, **changes))

    def _restart_spot(self, rules: Rules, players: int) -> None:
        """Go back to the start of the deal, at a table with new rules or a new size."""
        spot = self._edited_spot
        added_seats = players - len(spot.stacks)  # It is negative if the table shrinks.
        added_stacks = [DEFAULT_STACK_BIG_BETS * rules.big_bet for _ in range(added_seats)]
        self._change_spot(
            rules=rules,
            stacks=(*spot.stacks[:players], *added_stacks),
            seat=max(spot.seat + added_seats, 0),  # The player stays as far from the button.
            moves=(),
            posts=(),
            thrown=Hand(),
        )

    def on_spot_text(self, spot_text: str) -> None:
        self.edit_spot(Spot.read(spot_text))

    def on_spot_hand(self, cards: str) -> None:
        self._change_spot(hand=Hand(cards))

    def on_spot_thrown(self, cards: str) -> None:
        self._change_spot(thrown=Hand(cards))

    def on_spot_stacks(self, stacks: str) -> None:
        self.edit_spot(Spot.read(f"{self.spot}; stacks {stacks}"))

    def on_spot_seat(self, seat: str) -> None:
        self._change_spot(seat=int(seat), thrown=Hand())  # The discards were the other seat's.

    def on_spot_players(self, players: str) -> None:
        self._restart_spot(self._edited_spot.rules, int(players))

    def on_spot_limit(self, limit: str) -> None:
        spot = self._edited_spot
        self._restart_spot(spot.rules.but(limit=Limit(limit)), len(spot.stacks))

    def on_spot_game(self, name: str) -> None:
        spot = self._edited_spot
        rules = spot.rules.but(name=name, streets=_GAMES[name].streets)
        self._restart_spot(rules, len(spot.stacks))

    def on_spot_move(self, index: str) -> None:
        spot = self._edited_spot
        move = list(_possible_moves(spot).values())[int(index)]
        self._change_spot(moves=(*spot.moves, move))

    def on_spot_undo(self, moves_to_keep: str) -> None:
        self.edit_spot(self._edited_spot.rewound(int(moves_to_keep)))

    def on_spot_ask(self, _: str) -> None:
        self.advice = run_brief_job("Thinking", coach.advise, self._edited_spot.view)

    def on_spot_close(self, _: str) -> None:
        self.spot = None

    def _draw_contents(self) -> Content:
        if self.spot is None:
            return super()._draw_contents()
        back = button("Back to the review", "spot_close", style=QUIET, data_focus=not self.advice)
        return [row(heading("Spot editor"), back, style=SPREAD_OUT), self._draw_spot_editor()]

    def _draw_spot_editor(self) -> Content:
        spot = self._edited_spot
        players = len(spot.stacks)
        seats = {str(seat): name for seat, name in enumerate(position_names(players))}
        typed_text = self.text_for_box("spot_text", spot)
        return [
            row(
                menu("Players", "spot_players", range(2, spot.rules.max_players + 1), players),
                menu("You are", "spot_seat", seats, spot.seat),
                field("Your cards", "spot_hand", self.text_for_box("spot_hand", spot.hand)),
                gap=12,
            ),
            render.spot_picture(spot.view),
            _draw_next_move(spot),
            text(render.hint(self.advice) if self.advice else None),
            self._draw_spot_settings(),
            field("As text, to copy or to paste over", "spot_text", typed_text, lines=2),
        ]

    def _draw_spot_settings(self) -> Content:
        spot = self._edited_spot
        limits = [limit.value for limit in Limit]
        stacks = " ".join(map(str, spot.stacks))
        return details(
            "Game, stacks and discards",
            row(
                menu("Limit", "spot_limit", limits, spot.rules.limit.value),
                menu("Game", "spot_game", _GAMES.keys(), spot.rules.name),
                field("Stacks", "spot_stacks", self.text_for_box("spot_stacks", stacks)),
                field(
                    "Cards that you threw",
                    "spot_thrown",
                    self.text_for_box("spot_thrown", spot.thrown),
                ),
                gap=12,
            ),
            small("A new limit, game or number of players starts the deal again."),
        )


def _draw_next_move(spot: Spot) -> Content:
    """Draw the buttons that add a move to the spot, take one back, or ask the coach."""
    actor = spot.deal.to_act
    undo_buttons = row(
        button("Undo", "spot_undo", len(spot.moves) - 1, disabled=not spot.moves, style=QUIET),
        button("Start again", "spot_undo", 0, disabled=not spot.moves, style=QUIET),
        style=ALIGN_RIGHT,
    )
    if actor is None or spot.seat not in spot.view.live:
        reason = "The deal is over" if actor is None else "You have folded"
        return stack(note(f"{reason}, so there is nothing to decide."), row(undo_buttons))

    move_buttons = [
        button(label, "spot_move", index, data_focus=index == 0)
        for index, label in enumerate(_possible_moves(spot))
    ]
    if actor == spot.seat:
        prompt = text(bold("Your turn. "), "Ask the coach, or add what you did.", announce=True)
        ask_button = button("Ask the coach", "spot_ask", primary=True)
        return stack(prompt, row(ask_button, move_buttons, undo_buttons))
    name = position_names(len(spot.stacks))[actor]
    prompt = text(bold(f"What did {name.lower()} do?"), announce=True)
    return stack(prompt, row(move_buttons, undo_buttons))


def _possible_moves(spot: Spot) -> dict[str, Action]:
    """Return what the player to act might have done, by the label of its button.

    Up to three sizes of bet are offered. Any other can be typed in the spot's text.
    """
    legal = spot.deal.legal
    moves: dict[str, Action] = {}
    if legal.drawing:
        moves["Stand pat"] = Draw()
        for cards in range(1, 5):
            moves[f"Draw {cards}"] = Draw(ev.FACE_DOWN[cards])
        return moves
    if legal.to_call:
        moves["Fold"] = Fold()
        moves[f"Call {legal.to_call:,}"] = Call()
    else:
        moves["Check"] = Check()
    if legal.min_raise_to and legal.max_raise_to:
        halfway = (legal.min_raise_to + legal.max_raise_to) // 2
        for amount in (legal.min_raise_to, halfway, legal.max_raise_to):
            moves[f"{capitalise_first(legal.verb)} {amount:,}"] = RaiseTo(amount)
    return moves


class SpotEditor(WithSpotEditor):
    """The spot editor on its own. `spot` is text like the line that it shows at its foot."""

    title = "Spot editor"

    def __init__(self, spot: str = "Ac 2d Kc Qd; seat 4 of 6; fold, fold") -> None:
        self.on_spot_text(spot)

    def _draw_contents(self) -> Content:
        return self.draw()  # There is no other page, so there is no button to go back to one.

    def draw(self) -> Content:
        return self._draw_spot_editor()
