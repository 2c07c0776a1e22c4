"""One decision as a line of text, which can be pasted to a friend and put to the coach."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_args

from badugi_lessons._util import NUMBERS, BadugiError, count, must_be, whole_number
from badugi_lessons.game.cards import UNKNOWN, Hand, refuse_repeats
from badugi_lessons.game.engine import (
    BADUGI,
    SINGLE_DRAW,
    Action,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    IllegalAction,
    Limit,
    RaiseTo,
    Rules,
    View,
    check_players,
    events as ev,
    forced_bets,
)
from badugi_lessons.study.solver import Line

VERSION = 1
EXAMPLE = "As 2h 3d Qh; seat 0 of 2; raise, call / draw 1, pat / check, bet"
_LONGEST = 2000
STACK = 25  # In big bets, unless the text says otherwise.
_SETTINGS = (
    *("small_bet", "big_bet", "small_blind", "big_blind", "ante"),
    *("cap", "cap_heads_up", "raise_to_multiple"),
)
_WORDS = {"yes": True, "no": False, "none": None}
_DRAWN = {word: str(number) for number, word in enumerate(NUMBERS[:5]) if number}
_NUMBER = "[0-9]{1,15}"
_VERB = "fold|check|call|bet|raise|draw|(?:stands? )?pat"
_MOVE = re.compile(rf"({_VERB})s?(?: to)?(?: ?({_NUMBER}|{'|'.join(_DRAWN)}))?\b[ ,/]*")
_POST = re.compile(rf"seat ([0-7]) ({'|'.join(get_args(ev.Post))}) ({_NUMBER})")


@dataclass(frozen=True)
class Spot:
    """A deal so far, in which only the cards that one seat holds and has thrown are known."""

    hand: Hand
    seat: int
    stacks: tuple[int, ...]
    moves: tuple[Action, ...] = ()  # A draw throws unknown cards.
    rules: Rules = BADUGI
    thrown: Hand = Hand()  # noqa: RUF009
    posts: tuple[ev.Posted, ...] = ()  # If they are not the usual ones.

    def __post_init__(self) -> None:
        if len(self.hand) != 4 or UNKNOWN in (*self.hand, *self.thrown):
            raise BadugiError(f"A spot needs the four cards that you hold now, not '{self.hand}'.")
        refuse_repeats([*self.hand, *self.thrown])
        whole_number(self.seat, "Your seat", 0, len(self.deal.stacks) - 1)

    @cached_property
    def deal(self) -> Deal:
        hands = [None] * len(self.stacks)
        return Deal.recorded(self.rules, self.stacks, hands, posts=self.posts or None).after(
            *self.moves
        )

    @property
    def view(self) -> View:
        view = self.deal.view(self.seat)
        hands = [self.hand if seat == self.seat else held for seat, held in enumerate(view.hands)]
        return replace(view, hands=tuple(hands), discards=self.thrown)

    @classmethod
    def of(cls, view: View) -> Spot:
        rules = (SINGLE_DRAW if view.rules.draws == 1 else BADUGI).but(
            limit=view.rules.limit, **{name: getattr(view.rules, name) for name in _SETTINGS}
        )
        if rules.streets != view.rules.streets:
            raise BadugiError("A spot can hold only the usual rounds of Badugi or single draw.")
        posts = [event for event in view.events if isinstance(event, ev.Posted)]
        odd = () if posts == forced_bets(rules, len(view.stacks)) else tuple(posts)
        thrown = Hand(card for card in view.discards if card is not UNKNOWN)
        return cls(
            view.hand, view.seat, view.starting_stacks, tuple(_moves(view)), rules, thrown, odd
        )

    @classmethod
    def in_line(cls, line: Line, hand: Hand) -> Spot:
        """The solved game's decision at the end of a line."""
        return cls.read(f"{hand}; {', '.join(line.words)}")

    def __str__(self) -> str:
        rules, game = self.rules, SINGLE_DRAW if self.rules.draws == 1 else BADUGI
        usual, named = game.but(small_bet=rules.small_bet), {repr(v): w for w, v in _WORDS.items()}
        settings = [
            f"{name.replace('_', ' ')} {named.get(repr(value), value)}"
            for name in _SETTINGS
            if (value := getattr(rules, name))
            != getattr(game if name == "small_bet" else usual, name)
        ]
        deep = set(self.stacks) == {STACK * rules.big_bet}
        posts = ", ".join(f"seat {post.seat} {post.kind} {post.amount}" for post in self.posts)
        parts = [
            f"Spot v{VERSION}: {self.hand}",
            f"seat {self.seat} of {len(self.stacks)}",
            self._story(),
            f"threw {self.thrown}" if self.thrown else "",
            "single draw" if game is SINGLE_DRAW else "",
            "" if rules.limit is Limit.FIXED else rules.limit.value,
            *settings,
            "" if deep else f"stacks {' '.join(map(str, self.stacks))}",
            f"posts {posts}" if posts else "",
        ]
        return "; ".join(filter(None, parts))

    def _story(self) -> str:
        rounds: dict[tuple[int, bool], list[str]] = {}
        for step, move in zip(self.deal.steps(), self.moves, strict=False):
            word = type(move).__name__.lower()
            if isinstance(move, Draw):
                word = f"draw {len(move.cards)}" if move.cards else "pat"
            elif isinstance(move, RaiseTo):
                word = step.legal.verb.split()[0].replace("complete", "raise")
                word += "" if self.rules.limit is Limit.FIXED else f" {move.amount}"
            rounds.setdefault((step.street, step.legal.drawing), []).append(word)
        return " / ".join(", ".join(words) for words in rounds.values())

    @classmethod
    def read(cls, text: str) -> Spot:
        """
        >>> Spot.read("as 2h 3d kd; 6 seats; Fold fold RAISE").view.legal.to_call
        8
        """
        must_be(isinstance(text, str), text, "A spot", f"text such as '{EXAMPLE}'")
        if len(text) > _LONGEST:
            raise BadugiError(f"That is too long for a spot: the limit is {_LONGEST:,} letters.")
        plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
        plain = plain.strip(" .'\"`‘’“”\ufeff\u200b")
        if version := re.match(r"spot v(\d+):", plain):
            if version[1] != str(VERSION):
                raise BadugiError("That spot is from a later version. Update Badugi Lessons.")
            plain = plain[version.end() :]
        cards, *parts = (part.strip() for part in plain.split(";"))
        return _Reading(parts).situation(Hand(cards))


def _moves(view: View) -> Iterator[Action]:
    plain: dict[type, Action] = {ev.Folded: Fold(), ev.Checked: Check(), ev.Called: Call()}
    for event in view.events:
        if isinstance(event, ev.Drew):
            yield Draw(ev.FACE_DOWN[len(event.new)])
        elif isinstance(event, ev.Raised):
            yield RaiseTo(event.to)
        elif type(event) in plain:
            yield plain[type(event)]


class _Reading:
    """The parts of a spot's text after its cards, which may come in any order."""

    def __init__(self, parts: list[str]) -> None:
        self.game, self.players, self.thrown, self.story = BADUGI, 0, Hand(), ""
        self.seat: int | None = None
        self.settings: dict[str, Any] = {}
        self.stacks: list[int] = []
        self.posts: list[ev.Posted] = []
        for part in filter(None, parts):
            self._take(part)

    def _take(self, part: str) -> None:
        word, _, rest = part.partition(" ")
        name, _, value = part.replace(" ", "_").rpartition("_")
        if found := re.fullmatch(r"seat (\d) of (\d\d?)|(\d\d?) (?:seats|players)", part):
            self.seat, self.players = int(found[1]) if found[1] else None, int(found[2] or found[3])
        elif part in [limit.value for limit in Limit]:
            self.settings["limit"] = Limit(part)
        elif part == "single draw":
            self.game = SINGLE_DRAW
        elif name in _SETTINGS and (value in _WORDS or re.fullmatch(_NUMBER, value)):
            self.settings[name] = _WORDS[value] if value in _WORDS else int(value)
        elif word == "threw":
            self.thrown = Hand(rest)
        elif re.fullmatch(f"stacks( {_NUMBER})+", part):
            self.stacks = [int(chips) for chips in rest.split()]
        elif word == "posts" and all(posts := [*map(_POST.fullmatch, rest.split(", "))]):
            self.posts = [ev.Posted(int(p[1]), int(p[3]), p[2]) for p in posts if p]  # type: ignore[arg-type]
        elif _MOVE.match(part):
            self.story += f"{part} "
        else:
            raise BadugiError(f"'{part:.40}' is not part of a spot. Write it like '{EXAMPLE}'.")

    def situation(self, hand: Hand) -> Spot:
        rules, players = self.game.but(**self.settings), self.players or len(self.stacks) or 2
        check_players(rules, players)
        stacks = tuple(self.stacks or [STACK * rules.big_bet] * players)
        if len(stacks) != players:
            raise BadugiError(f"The spot has {players} seats, but {count(len(stacks), 'stack')}.")
        start = Spot(hand, 0, stacks, (), rules, self.thrown, tuple(self.posts))
        deal, rest = start.deal, self.story
        while rest:
            if not (move := _MOVE.match(rest)):
                raise BadugiError(
                    f"'{rest.strip():.20}' is not an action. Write fold, check, call, bet, raise, "
                    "pat or draw 1."
                )
            try:
                deal, rest = (
                    deal.after(_action(move[1], _DRAWN.get(move[2], move[2]), deal)),
                    rest[move.end() :],
                )
            except IllegalAction:
                why = "the deal is over" if deal.is_over else f"seat {deal.to_act} may {deal.legal}"
                raise BadugiError(
                    f"Action {len(deal.actions) + 1}, '{move[0].strip(' ,/')}', is impossible: "
                    f"{why}."
                ) from None
        seat = deal.to_act or 0 if self.seat is None else self.seat
        return replace(start, seat=seat, moves=deal.actions)


def _action(word: str, number: str | None, deal: Deal) -> Action:
    if word in ("bet", "raise"):
        return RaiseTo(int(number or deal.legal.min_raise_to or 1))
    if word == "draw":
        if number is None or int(number) > 4:
            raise BadugiError("Say how many cards are drawn, from 'draw 0' to 'draw 4'.")
        return Draw(ev.FACE_DOWN[int(number)])
    plain: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}
    return plain.get(word, Draw())
