"""One deal, from the blinds to the showdown. It runs the dealing, betting and pots in order."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from random import SystemRandom

from badugi_lessons._util import BadugiError, Drawable, check_seed, whole_number
from badugi_lessons.game.cards import UNKNOWN, Card, Hand, HandLike

from .actions import Action, Draw, Fold, IllegalAction, Legal
from .betting import Betting
from .dealing import CardState
from .events import FACE_DOWN, Event, Mucked, Posted, Showed, StreetBegan, as_others_see
from .games import BADUGI
from .pots import award_pots, build_pots
from .rules import Opener, Rules
from .seating import first_to_act, forced_bets, read_hands, read_stacks, starting_hand_size
from .view import View, hide_down_cards

_MUST_DRAW = Legal(drawing=True)
_NOTHING_ALLOWED = Legal()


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
        cards: CardState,
        posts: Iterable[Posted],
        shown: Mapping[int, Hand] | None = None,
        folds: Iterable[tuple[int, int]] = (),
    ) -> None:
        """Start a deal from parts that are already checked. Use `new` or `recorded` instead."""
        self._rules = rules
        self._starting_stacks = stacks
        self._cards = cards
        self._shown = shown  # This is None unless the deal comes from a record.
        self._betting = Betting.at_start(rules, stacks, tuple(folds))
        self._events: tuple[Event, ...] = ()
        self._public_events: tuple[Event, ...] = ()  # The events as other seats see them.
        self._actions: tuple[Action, ...] = ()
        self._draw_queue: tuple[int, ...] = ()  # The seats that have yet to draw, in order.
        self._street = 0
        self._big_blind_seat = -1  # If nobody posts a big blind, the seat after this is seat 0.
        self._start: Deal | None = None  # The deal before any action, unless this is that deal.
        self._final_stacks: tuple[int, ...] | None = None
        for post in posts:
            self._post(post)
        self._begin_street()
        self._advance()

    @classmethod
    def new(
        cls,
        rules: Rules = BADUGI,
        stacks: Iterable[int] = (200, 200),
        seed: int | str | None = None,
        hands: Sequence[HandLike | None] | None = None,
        deck: HandLike = (),
    ) -> Deal:
        """Shuffle, post the forced bets and deal.

        `hands` fixes the first cards of any seat, and `deck` fixes the cards that come next.
        """
        stacks = read_stacks(rules, stacks)
        fixed_hands = read_hands(rules, len(stacks), hands)
        check_seed(seed)
        if seed is None:
            seed = SystemRandom().getrandbits(64)
        cards = CardState.shuffled(
            f"deck {seed}", fixed_hands, starting_hand_size(rules), Hand(deck)
        )
        return cls(rules, stacks, cards, forced_bets(rules, len(stacks)))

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
        """Return the start of a deal that was played elsewhere. Any card may be unknown.

        - `later` is every card that was dealt after `hands`, in order.
        - `shown` is the hands turned over at the showdown, by seat. Any other seat mucks.
        - `posts` replaces the usual antes and blinds.
        - `reshuffles` is how many of the later cards had been dealt before each reshuffle.
        - `folds` holds pairs of a seat and a street. A player who is all-in gets a turn to fold
          in a betting round only if it is listed here.

        Unlike in a new deal, a player who leaves the table may fold at their turn to draw.
        """
        stacks = read_stacks(rules, stacks)
        unknown_hand = FACE_DOWN[starting_hand_size(rules)]
        starting_hands = [hand or unknown_hand for hand in read_hands(rules, len(stacks), hands)]
        cards = CardState.recorded(starting_hands, later, reshuffles)
        if posts is None:
            posts = forced_bets(rules, len(stacks))
        return cls(rules, stacks, cards, posts, dict(shown or {}), folds)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None once the deal is over."""
        waiting = self._draw_queue or self._betting.queue
        return waiting[0] if waiting else None

    @property
    def legal(self) -> Legal:
        """What the player whose turn it is may do."""
        return self._legal

    @property
    def street(self) -> int:
        """The current street, counting from 0. A draw belongs to the round that follows it."""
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
        """The chips that each seat has left. At the end, they include what it won."""
        return self._final_stacks or self._betting.stacks

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Each seat's cards. A seat that has folded has none."""
        return self._cards.hands

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened, in order, with no card hidden."""
        return self._events

    @property
    def actions(self) -> tuple[Action, ...]:
        """What the players have chosen to do, in order."""
        return self._actions

    @property
    def is_over(self) -> bool:
        return self._final_stacks is not None

    @property
    def payoffs(self) -> tuple[int, ...]:
        """The chips each seat has won or, if negative, lost so far."""
        return tuple(
            now - start for now, start in zip(self.stacks, self._starting_stacks, strict=True)
        )

    @property
    def start(self) -> Deal:
        """The deal as it was before any action."""
        return self._start or self

    def steps(self) -> list[Deal]:
        """Return the deal as it was before each of its `actions`, and then as it is now."""
        return list(accumulate(self._actions, Deal.after, initial=self.start))

    def after(self, *actions: Action) -> Deal:
        """Return the deal once the player to act has acted. Several actions play in order."""
        deal = self
        for action in actions:
            before = deal
            deal = object.__new__(Deal)  # This makes a shallow copy, faster than `copy.copy` does.
            deal.__dict__ = before.__dict__.copy()
            deal._start = before._start or before
            deal._play(action)
        return deal

    def view(self, seat: int) -> View:
        """Return what a seat knows, and nothing else."""
        seat = whole_number(seat, "The seat", 0, len(self._starting_stacks) - 1)
        to_act = self.to_act
        return View(
            rules=self._rules,
            seat=seat,
            hands=self._hands_seen_by(seat),
            discards=self._cards.discards[seat],
            up=self._cards.up,
            shared=self._cards.shared,
            street=self._street,
            drawing=bool(self._draw_queue),
            to_act=to_act,
            legal=self._legal if to_act == seat else _NOTHING_ALLOWED,
            live=self._betting.live,
            stacks=self.stacks,
            bets=self._betting.bets,
            pot=self._betting.pot,
            starting_stacks=self._starting_stacks,
            events=self._events_seen_by(seat),
        )

    def _hands_seen_by(self, viewer: int) -> tuple[Hand, ...]:
        visible_seats = {viewer}
        if self.is_over:
            visible_seats.update(event.seat for event in self._events if isinstance(event, Showed))
        hands = [
            hand if seat in visible_seats else hide_down_cards(hand, self._cards.up[seat])
            for seat, hand in enumerate(self._cards.hands)
        ]
        return tuple(hands)

    def _events_seen_by(self, viewer: int) -> tuple[Event, ...]:
        # An event differs from its public form only if it holds one seat's private cards.
        events = [
            event if event is public or event.seat == viewer else public  # type: ignore[union-attr]
            for event, public in zip(self._events, self._public_events, strict=True)
        ]
        return tuple(events)

    def __eq__(self, other: object) -> bool:
        """Deals are equal when the same things have happened under the same rules."""
        return isinstance(other, Deal) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_act} to act"
        return f"<Deal of {self._rules}: {len(self.stacks)} players, pot {self.pot}, {state}>"

    def _identity(self) -> tuple[object, ...]:
        return self._rules, self._starting_stacks, self._events

    # The methods below change a Deal, so they run only on one that nobody else has seen yet.

    def _add_events(self, events: Sequence[Event]) -> None:
        for event in events:
            self._events += (event,)
            self._public_events += (as_others_see(event),)

    def _play(self, action: Action) -> None:
        """Play one action, and go on to the next decision."""
        seat = self.to_act
        if seat is None:
            raise IllegalAction("The deal is over, so nobody may act. Start a new one.")
        if not isinstance(action, Action):
            raise IllegalAction(
                f"{action!r:.60} is not an action such as Fold(), Check(), Call(), RaiseTo(8) or "
                f"Draw('Kd'). You may {self._legal}."
            )
        if self._draw_queue:
            self._play_in_draw(seat, action)
        else:
            self._betting, event = self._betting.after(action, self._legal)
            self._add_events([event])
        if isinstance(action, Fold):
            self._cards = self._cards.fold(seat)
        self._actions += (action,)
        self._advance()

    def _play_in_draw(self, seat: int, action: Action) -> None:
        is_recorded = self._shown is not None
        if isinstance(action, Draw):
            self._cards, events = self._cards.draw(seat, action.cards)
            self._add_events(events)
            self._draw_queue = self._draw_queue[1:]
        elif isinstance(action, Fold) and is_recorded:  # The player left the table.
            self._betting, event = self._betting.fold(seat)
            self._add_events([event])
            self._draw_queue = self._draw_queue[1:] if len(self._betting.live) > 1 else ()
        else:
            raise IllegalAction(f"This is a draw, not a betting round. You may {self._legal}.")

    def _advance(self) -> None:
        """Go forward until somebody has a choice to make or the deal is over."""
        while not self._draw_queue and not self._betting.queue:
            self._betting, events = self._betting.close_round()
            self._add_events(events)
            if len(self._betting.live) == 1 or self._street == len(self._rules.streets) - 1:
                self._award_pots()
                self._legal = _NOTHING_ALLOWED
                return
            self._street += 1
            self._begin_street()
        self._legal = _MUST_DRAW if self._draw_queue else self._betting.legal()

    def _post(self, post: Posted) -> None:
        """Take a forced bet."""
        if post.seat not in self._betting.live or post.amount < 0:
            raise BadugiError(f"Seat {post.seat} cannot post {post.amount} at this table.")
        if post.kind == "big blind":
            self._big_blind_seat = post.seat
        self._betting, event = self._betting.post(post)
        if event.amount:
            self._add_events([event])

    def _begin_street(self) -> None:
        """Deal the street's cards or start its draw, and set up its betting round."""
        street = self._rules.streets[self._street]
        live = self._betting.live
        self._add_events([StreetBegan(self._street)])
        if street.draw:
            self._draw_queue = live
        else:
            self._cards, events = self._cards.deal(live, street.down, street.up)
            self._add_events(events)
        self._open_betting(street.opener)

    def _open_betting(self, opener: Opener) -> None:
        live = self._betting.live
        first_seat = first_to_act(opener, live, self._cards.up, self._big_blind_seat)
        blind = bring_in = 0
        if opener is Opener.AFTER_BIG_BLIND:
            blind = max(self._rules.big_blind, *self._betting.bets)
        elif opener is Opener.HIGH_CARD_BRINGS_IN:
            # If the ante put that player all-in, the next player with chips brings it in.
            clockwise = (*live[first_seat:], *live[:first_seat])
            seats_with_chips = [seat for seat in clockwise if self._betting.stacks[seat]]
            if len(seats_with_chips) > 1:
                first_seat = seats_with_chips[0]
                bring_in = self._rules.bring_in
                self._post(Posted(first_seat, bring_in, "bring-in"))
        self._betting = self._betting.open_round(self._street, first_seat, blind, bring_in)

    def _award_pots(self) -> None:
        """End the deal, with a showdown if more than one player is left."""
        betting = self._betting
        shown = self._show_down() if len(betting.live) > 1 else {}
        pots = build_pots(betting.paid, betting.live, betting.dead_blinds)
        stacks = list(betting.stacks)
        for prize in award_pots(pots, shown, self._rules.rankings):
            stacks[prize.seat] += prize.amount
            self._add_events([prize])
        self._final_stacks = tuple(stacks)

    def _show_down(self) -> dict[int, Hand]:
        """Turn the hands over, and return them by seat.

        The last player to bet or raise in the final round shows first, or else the first seat.
        """
        shown = {}
        for seat in self._betting.clockwise_from(self._betting.aggressor or 0):
            if self._shown is not None:
                if seat not in self._shown or UNKNOWN in self._shown[seat]:
                    self._add_events([Mucked(seat)])
                    continue
                self._cards = self._cards.reveal(seat, self._shown[seat])
            shown[seat] = Hand(self._cards.hands[seat] + self._cards.shared)
            self._add_events([Showed(seat, shown[seat])])
        return shown
