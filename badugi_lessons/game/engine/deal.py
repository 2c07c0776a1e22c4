"""One deal, from the blinds to the showdown. It only puts dealing, betting and pots in order."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from random import SystemRandom

from badugi_lessons._util import BadugiError, Drawable, check_seed, whole_number
from badugi_lessons.game.cards import UNKNOWN, Card, Hand, HandLike

from . import seating
from .actions import Action, Draw, Fold, IllegalAction, Legal
from .betting import Betting
from .dealing import Cards
from .events import FACE_DOWN, Event, Mucked, Posted, Showed, StreetBegan, as_others_see
from .games import BADUGI
from .pots import award, build_pots
from .rules import Opener, Rules
from .seating import first_seat, forced_bets
from .view import View

_DRAWING, _NOTHING = Legal(drawing=True), Legal()


class Deal(Drawable, drawn_in="course.render.engine"):
    """A deal at one moment. It never changes: `after` gives the next moment.

    >>> from badugi_lessons import Call, Fold
    >>> deal = Deal.new(stacks=[200, 200, 200], seed=7)
    >>> deal.to_act, str(deal.legal)
    (2, 'fold, call 4 or raise to 8')
    >>> deal.after(Fold()).after(Fold()).payoffs
    (-2, 2, 0)
    """

    def __init__(
        self,
        rules: Rules,
        stacks: tuple[int, ...],
        cards: Cards,
        posts: Iterable[Posted],
        shown: Mapping[int, Hand] | None = None,
        folds: Iterable[tuple[int, int]] = (),
    ) -> None:
        """Use `Deal.new` or `Deal.recorded`."""
        self._rules, self._starting_stacks, self._cards, self._shown = rules, stacks, cards, shown
        self._betting = Betting.seated(rules, stacks, tuple(folds))
        self._events: tuple[Event, ...] = ()
        self._public: tuple[Event, ...] = ()  # The events as other seats see them.
        self._actions: tuple[Action, ...] = ()
        self._drawers: tuple[int, ...] = ()  # Who has yet to draw.
        self._street, self._big_blind_seat = 0, -1
        self._first: Deal | None = None
        self._final_stacks: tuple[int, ...] | None = None
        for post in posts:
            self._post(post)
        self._begin_street()
        self._move_on()

    @classmethod
    def new(
        cls,
        rules: Rules = BADUGI,
        stacks: Iterable[int] = (200, 200),
        seed: int | str | None = None,
        hands: Sequence[HandLike | None] | None = None,
        deck: HandLike = (),
    ) -> Deal:
        """Shuffle and deal. `hands` fixes the first cards of any seat, `deck` those that follow."""
        chips = seating.stacks(rules, stacks)
        fixed = seating.hands(rules, len(chips), hands)
        check_seed(seed)
        seed = SystemRandom().getrandbits(64) if seed is None else seed
        cards = Cards.shuffled(f"deck {seed}", fixed, seating.first_cards(rules), Hand(deck))
        return cls(rules, chips, cards, forced_bets(rules, len(chips)))

    @classmethod
    def recorded(
        cls,
        rules: Rules,
        stacks: Iterable[int],
        hands: Sequence[HandLike | None],
        later: Sequence[Card] = (),
        shown: Mapping[int, Hand] | None = None,
        posts: Iterable[Posted] | None = None,
        reshuffles: Iterable[int] = (),
        folds: Iterable[tuple[int, int]] = (),
    ) -> Deal:
        """The start of a deal that was played elsewhere. Any card may be unknown.

        `later` is every card dealt after `hands`, in order. `shown` is the hands turned over at
        the showdown: any other seat mucks. `posts` replaces the usual antes and blinds.
        `reshuffles` is how many of `later` had been dealt before each recorded reshuffle.
        A player who leaves the table may fold at their turn to draw. One who is all-in gets a
        turn to fold in a betting round only if `folds` has that seat and street.
        """
        chips = seating.stacks(rules, stacks)
        unknown = FACE_DOWN[seating.first_cards(rules)]
        cards = Cards.recorded(
            [h or unknown for h in seating.hands(rules, len(chips), hands)], later, reshuffles
        )
        posts = forced_bets(rules, len(chips)) if posts is None else posts
        return cls(rules, chips, cards, posts, dict(shown or {}), folds)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is; None once the deal is over."""
        waiting = self._drawers or self._betting.queue
        return waiting[0] if waiting else None

    @property
    def legal(self) -> Legal:
        return self._legal

    @property
    def street(self) -> int:
        return self._street

    @property
    def pot(self) -> int:
        """Every chip put in so far, with this round's bets. At the end, what was won."""
        return self._betting.pot

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        return self._starting_stacks

    @property
    def stacks(self) -> tuple[int, ...]:
        return self._final_stacks or self._betting.stacks

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Each seat's cards. A seat that has folded has none."""
        return self._cards.hands

    @property
    def events(self) -> tuple[Event, ...]:
        return self._events

    @property
    def actions(self) -> tuple[Action, ...]:
        return self._actions

    @property
    def is_over(self) -> bool:
        return self._final_stacks is not None

    @property
    def payoffs(self) -> tuple[int, ...]:
        """The chips each seat has won or, if negative, lost so far."""
        return tuple(a - b for a, b in zip(self.stacks, self._starting_stacks, strict=True))

    def steps(self) -> list[Deal]:
        """The deal before each of its `actions`, and then as it is now."""
        return list(accumulate(self._actions, Deal.after, initial=self._first or self))

    def after(self, *actions: Action) -> Deal:
        """The deal once the player whose turn it is has acted. Several actions play in order."""
        deal = self
        for action in actions:
            before, deal = deal, object.__new__(Deal)
            deal.__dict__ = before.__dict__.copy()
            deal._first = before._first or before
            deal._play(action)
        return deal

    def view(self, seat: int) -> View:
        """What a seat knows, and nothing else."""
        seat = whole_number(seat, "The seat", 0, len(self._starting_stacks) - 1)
        cards, betting, to_act = self._cards, self._betting, self.to_act
        over = to_act is None
        open_to = {seat, *(e.seat for e in self._events if isinstance(e, Showed))} if over else ()
        hands = [
            hand if other == seat or other in open_to else _from_behind(hand, cards.up[other])
            for other, hand in enumerate(cards.hands)
        ]
        events = [
            seen if seen is event or event.seat != seat else event  # type: ignore[union-attr]
            for event, seen in zip(self._events, self._public, strict=True)
        ]
        return View(
            self._rules,
            seat,
            tuple(hands),
            cards.discards[seat],
            cards.up,
            cards.shared,
            self._street,
            bool(self._drawers),
            to_act,
            self._legal if to_act == seat else _NOTHING,
            betting.live,
            self.stacks,
            betting.bets,
            betting.pot,
            self._starting_stacks,
            tuple(events),
        )

    def __eq__(self, other: object) -> bool:
        """Deals are equal when the same things have happened under the same rules."""
        return isinstance(other, Deal) and self._story() == other._story()

    def __hash__(self) -> int:
        return hash(self._story())

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_act} to act"
        return f"<Deal of {self._rules}: {len(self.stacks)} players, pot {self.pot}, {state}>"

    def _story(self) -> tuple[object, ...]:
        return self._rules, self._starting_stacks, self._events

    # The methods below change a Deal, and run only on one that nobody else has seen yet.

    def _log(self, events: Sequence[Event]) -> None:
        for event in events:
            self._events += (event,)
            self._public += (as_others_see(event),)

    def _play(self, action: Action) -> None:
        seat = self.to_act
        if seat is None:
            raise IllegalAction("The deal is over, so nobody may act. Start a new one.")
        if not isinstance(action, Action):
            raise IllegalAction(
                f"{action!r:.60} is not an action such as Fold(), Check(), Call(), RaiseTo(8) or "
                f"Draw('Kd'). You may {self._legal}."
            )
        if not self._drawers:
            self._betting, event = self._betting.after(action, self._legal)
            self._log([event])
            if isinstance(action, Fold):
                self._cards = self._cards.fold(seat)
        elif isinstance(action, Draw):
            self._cards, events = self._cards.draw(seat, action.cards)
            self._log(events)
            self._drawers = self._drawers[1:]
        elif isinstance(action, Fold) and self._shown is not None:
            self._betting, event = self._betting.fold(seat)
            self._log([event])
            self._cards = self._cards.fold(seat)
            self._drawers = self._drawers[1:] if len(self._betting.live) > 1 else ()
        else:
            raise IllegalAction(f"This is a draw, not a betting round. You may {self._legal}.")
        self._actions += (action,)
        self._move_on()

    def _move_on(self) -> None:
        """Go forward until somebody has a choice to make or the deal is over."""
        while not self._drawers and not self._betting.queue:
            self._betting, events = self._betting.close()
            self._log(events)
            if len(self._betting.live) == 1 or self._street == len(self._rules.streets) - 1:
                self._settle()
                self._legal = _NOTHING
                return
            self._street += 1
            self._begin_street()
        self._legal = _DRAWING if self._drawers else self._betting.legal()

    def _post(self, post: Posted) -> None:
        if post.seat not in self._betting.live or post.amount < 0:
            raise BadugiError(f"Seat {post.seat} cannot post {post.amount} at this table.")
        if post.kind == "big blind":
            self._big_blind_seat = post.seat
        self._betting, paid = self._betting.post(post)
        self._log([paid] if paid.amount else [])

    def _begin_street(self) -> None:
        rules, live = self._rules, self._betting.live
        street = rules.streets[self._street]
        self._log([StreetBegan(self._street)])
        if street.draw:
            self._drawers = live
        else:
            self._cards, events = self._cards.deal(live, street.down, street.up)
            self._log(events)
        first = first_seat(street.opener, live, self._cards.up, self._big_blind_seat)
        blind = bring_in = 0
        if street.opener is Opener.AFTER_BIG_BLIND:
            blind = max(rules.big_blind, *self._betting.bets)
        elif street.opener is Opener.HIGH_CARD_BRINGS_IN:
            able = [seat for seat in (*live[first:], *live[:first]) if self._betting.stacks[seat]]
            if len(able) > 1:
                first, bring_in = able[0], rules.bring_in
                self._post(Posted(first, bring_in, "bring-in"))
        self._betting = self._betting.open(self._street, first, blind, bring_in)

    def _settle(self) -> None:
        betting = self._betting
        shown = self._show_down() if len(betting.live) > 1 else {}
        pots = build_pots(betting.paid, betting.live, betting.dead)
        stacks = list(betting.stacks)
        for prize in award(pots, shown, self._rules.rankings):
            stacks[prize.seat] += prize.amount
            self._log([prize])
        self._final_stacks = tuple(stacks)

    def _show_down(self) -> dict[int, Hand]:
        """The last to bet or raise in the final round shows first, or else the first seat."""
        first = self._betting.aggressor or 0
        shown = {}
        for seat in sorted(self._betting.live, key=lambda seat: seat < first):
            if self._shown is not None:
                if seat not in self._shown or UNKNOWN in self._shown[seat]:
                    self._log([Mucked(seat)])
                    continue
                self._cards = self._cards.reveal(seat, self._shown[seat])
            shown[seat] = Hand(self._cards.hands[seat] + self._cards.shared)
            self._log([Showed(seat, shown[seat])])
        return shown


def _from_behind(hand: Hand, up: Hand) -> Hand:
    """A hand as the other players see it."""
    if not up:
        return FACE_DOWN[len(hand)]
    return Hand([card if card in up else UNKNOWN for card in hand])
