"""Set up any decision, and ask the coach about it."""

from dataclasses import replace

from badugi_lessons._util import sentence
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
from badugi_lessons.course.render.styles import APART, RIGHT
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import (
    BADUGI,
    SINGLE_DRAW,
    Action,
    Draw,
    Fold,
    Limit,
    RaiseTo,
    Rules,
    events as ev,
)
from badugi_lessons.study import coach
from badugi_lessons.study.coach import Spot, by_position

_GAMES = {game.name: game for game in (BADUGI, SINGLE_DRAW)}


def spot_button(judged: coach.Decision) -> Content:
    """It calls `on_spot` with the decision's index."""
    return row(button("Open in the spot editor", "spot", judged.index, style=QUIET))


class OpensSpots(Panel):
    """A widget that can show the spot editor in its own place, and come back."""

    spot: Spot | None = None
    advice: coach.Advice | None = None

    def edit(self, spot: Spot) -> None:
        self.spot, self.advice = spot, None

    def open_spot(self, review: coach.Review, index: int) -> None:
        self.edit(Spot.of(next(one.view for one in review.decisions if one.index == index)))

    def _change(self, **changes: object) -> None:
        assert self.spot
        self.edit(replace(self.spot, **changes))  # type: ignore[arg-type]

    def _new_table(self, rules: Rules, players: int) -> None:
        assert self.spot
        stacks = (*self.spot.stacks, *[coach.STACK * rules.big_bet] * players)[:players]
        seat = max(self.spot.seat + players - len(self.spot.stacks), 0)  # As far from the button.
        self._change(rules=rules, stacks=stacks, seat=seat, moves=(), posts=(), thrown=Hand())

    def on_spot_text(self, words: str) -> None:
        self.edit(Spot.read(words))

    def on_spot_hand(self, cards: str) -> None:
        self._change(hand=Hand(cards))

    def on_spot_thrown(self, cards: str) -> None:
        self._change(thrown=Hand(cards))

    def on_spot_stacks(self, chips: str) -> None:
        self.edit(Spot.read(f"{self.spot}; stacks {chips}"))

    def on_spot_seat(self, seat: str) -> None:
        self._change(seat=int(seat))

    def on_spot_players(self, players: str) -> None:
        assert self.spot
        self._new_table(self.spot.rules, int(players))

    def on_spot_limit(self, limit: str) -> None:
        assert self.spot
        self._new_table(self.spot.rules.but(limit=Limit(limit)), len(self.spot.stacks))

    def on_spot_game(self, name: str) -> None:
        assert self.spot
        game = _GAMES[name]
        self._new_table(self.spot.rules.but(name=name, streets=game.streets), len(self.spot.stacks))

    def on_spot_move(self, number: str) -> None:
        assert self.spot
        self._change(moves=(*self.spot.moves, [*_moves(self.spot).values()][int(number)]))

    def on_spot_undo(self, keep: str) -> None:
        assert self.spot
        self._change(moves=self.spot.moves[: int(keep)])

    def on_spot_ask(self, _: str) -> None:
        assert self.spot
        self.advice = coach.advise(self.spot.view)

    def on_spot_close(self, _: str) -> None:
        self.spot = None

    def _inside(self) -> Content:
        if self.spot is None:
            return super()._inside()
        back = button("Back to the review", "spot_close", style=QUIET, data_focus=not self.advice)
        return [row(heading("Spot editor"), back, style=APART), self.editor(self.spot)]

    def editor(self, spot: Spot) -> Content:
        view, rules, players = spot.view, spot.rules, len(spot.stacks)
        seats = {str(seat): name for seat, name in enumerate(by_position(players))}
        stacks = " ".join(map(str, spot.stacks))
        return [
            row(
                menu("Players", "spot_players", range(2, rules.max_players + 1), players),
                menu("You are", "spot_seat", seats, spot.seat),
                field("Your cards", "spot_hand", self.typed("spot_hand", spot.hand)),
                gap=12,
            ),
            render.spot(view),
            self._next_move(spot),
            text(render.hint(self.advice) if self.advice else None),
            details(
                "Game, stacks and discards",
                row(
                    menu("Limit", "spot_limit", [one.value for one in Limit], rules.limit.value),
                    menu("Game", "spot_game", _GAMES.keys(), rules.name),
                    field("Stacks", "spot_stacks", self.typed("spot_stacks", stacks)),
                    field(
                        "Cards that you threw",
                        "spot_thrown",
                        self.typed("spot_thrown", spot.thrown),
                    ),
                    gap=12,
                ),
                small("A new limit, game or number of players starts the deal again."),
            ),
            field(
                "As text, to copy or to paste over",
                "spot_text",
                self.typed("spot_text", spot),
                lines=2,
            ),
        ]

    def _next_move(self, spot: Spot) -> Content:
        actor, made = spot.deal.to_act, len(spot.moves)
        undo = row(
            button("Undo", "spot_undo", made - 1, disabled=not made, style=QUIET),
            button("Start again", "spot_undo", 0, disabled=not made, style=QUIET),
            style=RIGHT,
        )
        if actor is None or spot.seat not in spot.view.live:
            over = "The deal is over" if actor is None else "You have folded"
            return stack(note(f"{over}, so there is nothing to decide."), row(undo))
        moves = [
            button(label, "spot_move", n, data_focus=not n) for n, label in enumerate(_moves(spot))
        ]
        if actor == spot.seat:
            asked = text(bold("Your turn. "), "Ask the coach, or add what you did.", announce=True)
            return stack(asked, row(button("Ask the coach", "spot_ask", primary=True), moves, undo))
        name = by_position(len(spot.stacks))[actor]
        return stack(text(bold(f"What did {name.lower()} do?"), announce=True), row(moves, undo))


def _moves(spot: Spot) -> dict[str, Action]:
    """What the player to act might have done. Any other size of bet can be typed in the text."""
    legal = spot.deal.legal
    if legal.drawing:
        return {f"Draw {n}" if n else "Stand pat": Draw(ev.FACE_DOWN[n]) for n in range(5)}
    moves: dict[str, Action] = {"Fold": Fold()} if legal.to_call else {}
    moves[f"Call {legal.to_call:,}" if legal.to_call else "Check"] = legal.stay
    if (least := legal.min_raise_to) and (most := legal.max_raise_to):
        sizes = least, (least + most) // 2, most
        moves |= {f"{sentence(legal.verb)} {size:,}": RaiseTo(size) for size in sizes}
    return moves


class SpotEditor(OpensSpots):
    """`spot` is the text that the editor shows at its foot."""

    title = "Spot editor"

    def __init__(self, spot: str = "Ac 2d Kc Qd; seat 4 of 6; fold, fold") -> None:
        self.on_spot_text(spot)

    def _inside(self) -> Content:
        return self.draw()

    def draw(self) -> Content:
        assert self.spot
        return self.editor(self.spot)
