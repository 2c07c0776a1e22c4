"""One decision, which can be written as a line of text, pasted to a friend and put to the coach."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from badugi_lessons._util import BadugiError, pluralise, whole_number
from badugi_lessons.game.cards import UNKNOWN, Hand, refuse_repeats
from badugi_lessons.game.engine import (
    BADUGI,
    Action,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    RaiseTo,
    Rules,
    View,
    check_players,
    events as ev,
    forced_bets,
)
from badugi_lessons.study.solver import LineOfPlay

from . import spot_text

DEFAULT_STACK_BIG_BETS = 25


@dataclass(frozen=True)
class Spot:
    """A deal so far, in which only the cards that one seat holds and has thrown are known.

    `str(spot)` writes it as text, and `Spot.read` reads that back.
    """

    hand: Hand
    seat: int
    stacks: tuple[int, ...]  # As they were at the start of the deal.
    moves: tuple[Action, ...] = ()  # A draw here throws unknown cards.
    rules: Rules = BADUGI
    thrown: Hand = Hand()  # noqa: RUF009
    posts: tuple[ev.Posted, ...] = ()  # The blinds and antes, if they are not the usual ones.

    def __post_init__(self) -> None:
        if len(self.hand) != 4 or UNKNOWN in (*self.hand, *self.thrown):
            raise BadugiError(f"A spot needs the four cards that you hold now, not '{self.hand}'.")
        refuse_repeats([*self.hand, *self.thrown])
        whole_number(self.seat, "Your seat", 0, len(self.deal.stacks) - 1)

    @cached_property
    def deal(self) -> Deal:
        """The deal after the moves, with every card unknown."""
        hands = [None] * len(self.stacks)
        start = Deal.recorded(self.rules, self.stacks, hands, posts=self.posts or None)
        return start.after(*self.moves)

    @property
    def view(self) -> View:
        """What the seat knows, with its own cards filled in."""
        view = self.deal.view(self.seat)
        hands = list(view.hands)
        hands[self.seat] = self.hand
        return replace(view, hands=tuple(hands), discards=self.thrown)

    def rewound(self, move_count: int) -> Spot:
        """Return the spot after only its first moves, without the discards of any later draw."""
        earlier = replace(self, moves=self.moves[:move_count])
        cards_drawn = sum(earlier.view.drew[self.seat])
        if move_count and cards_drawn == sum(self.view.drew[self.seat]):
            return earlier
        return replace(earlier, thrown=Hand(self.thrown[:cards_drawn]))

    @classmethod
    def of(cls, view: View) -> Spot:
        """Return the spot that a seat is in."""
        settings = {name: getattr(view.rules, name) for name in spot_text.SETTINGS}
        rules = spot_text.base_game(view.rules).but(limit=view.rules.limit, **settings)
        if rules.streets != view.rules.streets:
            raise BadugiError("A spot can hold only the usual rounds of Badugi or single draw.")
        posts = [event for event in view.events if isinstance(event, ev.Posted)]
        posts_are_usual = posts == forced_bets(rules, len(view.stacks))
        return cls(
            hand=view.hand,
            seat=view.seat,
            stacks=view.starting_stacks,
            moves=tuple(_public_moves(view)),
            rules=rules,
            thrown=Hand(card for card in view.discards if card is not UNKNOWN),
            posts=() if posts_are_usual else tuple(posts),
        )

    @classmethod
    def from_line(cls, line: LineOfPlay, hand: Hand) -> Spot:
        """Return the decision at the end of a line with the usual blinds, with the given hand."""
        return cls.read(f"{hand}; {line.players} seats; {', '.join(line.history)}")

    @classmethod
    def read(cls, text: str) -> Spot:
        """Read a spot from text, as people type or paste it.

        >>> Spot.read("as 2h 3d kd; 6 seats; Fold fold RAISE").view.legal.to_call
        8
        """
        parsed = spot_text.ParsedSpot(text)
        rules = parsed.game.but(**parsed.settings)
        players = parsed.players or len(parsed.stacks) or 2
        check_players(rules, players)
        stacks = tuple(parsed.stacks or [DEFAULT_STACK_BIG_BETS * rules.big_bet] * players)
        if len(stacks) != players:
            raise BadugiError(
                f"The spot has {players} seats, but {pluralise(len(stacks), 'stack')}."
            )
        start = cls(
            hand=parsed.hand,
            seat=0,
            stacks=stacks,
            rules=rules,
            thrown=parsed.thrown,
            posts=tuple(parsed.posts),
        )
        deal = spot_text.play_moves(start.deal, parsed.moves)
        seat = parsed.seat
        if seat is None:
            seat = 0 if deal.to_act is None else deal.to_act
        return replace(start, seat=seat, moves=deal.actions)

    def __str__(self) -> str:
        parts = [
            f"Spot v{spot_text.VERSION}: {self.hand}",
            f"seat {self.seat} of {len(self.stacks)}",
        ]
        if self.moves:
            parts.append(spot_text.write_moves(self.deal))
        if self.thrown:
            parts.append(f"threw {self.thrown}")
        parts += spot_text.write_rules(self.rules)
        if set(self.stacks) != {DEFAULT_STACK_BIG_BETS * self.rules.big_bet}:
            parts.append(f"stacks {' '.join(map(str, self.stacks))}")
        if self.posts:
            posts = [f"seat {post.seat} {post.kind} {post.amount}" for post in self.posts]
            parts.append(f"posts {', '.join(posts)}")
        return "; ".join(parts)


def _public_moves(view: View) -> Iterator[Action]:
    """Yield the actions so far as the whole table saw them, with discards face down."""
    for event in view.events:
        if isinstance(event, ev.Drew):
            yield Draw(ev.FACE_DOWN[len(event.new)])
        elif isinstance(event, ev.Raised):
            yield RaiseTo(event.to)
        elif isinstance(event, ev.Called):
            yield Call()
        elif isinstance(event, ev.Checked):
            yield Check()
        elif isinstance(event, ev.Folded):
            yield Fold()
