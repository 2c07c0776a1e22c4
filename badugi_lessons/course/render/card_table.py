"""The card table: seats round the felt, with their cards, chips and draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from markupsafe import Markup

from badugi_lessons._util import capitalise_first, join_words, pluralise
from badugi_lessons.game.cards import UNKNOWN, Card, Hand
from badugi_lessons.game.engine import View, events as ev
from badugi_lessons.game.ranking import Value

from . import cards, chips
from .markup import Content, join, row, stack, tag, text
from .name_plate import CENTRED_STYLE, NamePlate
from .narration import describe_event

Side: TypeAlias = Literal["near", "left", "far", "right"]

_BACKDROP_STYLE = (
    "position:relative;overflow:hidden;background-color:#182027;color:#fff;border-radius:12px;"
    "padding:6px 4px;text-align:center;font-size:12px;line-height:15px"
)
_FELT_STYLE = (
    "position:absolute;top:26px;bottom:22px;left:8%;right:8%;border-radius:170px;"
    "background-color:#17694a;border:9px solid #5b3a21;"
    "box-shadow:inset 0 0 44px rgba(0,0,0,0.5), 0 0 0 2px #2c1b0e"
)
_SEAT_ROW_STYLE = "position:relative;flex-wrap:nowrap;justify-content:space-evenly;"

_MAX_CARDS_IN_ROW = 5
# How many seats are on the left, and also on the right, for each number of opponents.
_SEATS_ON_EACH_SIDE = (0, 0, 0, 1, 1, 1, 2, 2)
_MOVE_EVENTS = ev.Folded | ev.Checked | ev.Called | ev.Raised | ev.Drew | ev.Mucked


@dataclass(frozen=True)
class _Scene:
    """What every seat's picture is drawn from."""

    view: View
    names: Sequence[str]
    remarks: Sequence[str]
    new_from: int  # The index of the first new event.
    reads_hands: bool
    drew: Sequence[tuple[int, ...]]


def table_picture(
    view: View,
    names: Sequence[str],
    own_cards: Content = None,
    first_new_event: int | None = None,
    remarks: Sequence[str] = (),
    reads_hands: bool = True,
) -> Markup:
    """Draw the table, with the view's seat nearest. `own_cards` replaces the picture of its cards.

    If the index of the first new event is given, cards and winnings from then on slide in.
    `remarks` has a word to go beside each name, such as a bot's kind. Without `reads_hands`, no
    hand is named and no card is struck out.
    """
    new_from = len(view.events) if first_new_event is None else first_new_event
    players = len(names)
    scene = _Scene(view, names, remarks or [""] * players, new_from, reads_hands, view.drew)
    # The other seats run clockwise: up the left, along the far side, and down the right.
    opponents = [(view.seat + offset) % players for offset in range(1, players)]
    far_start = _SEATS_ON_EACH_SIDE[len(opponents)]
    far_end = len(opponents) - far_start

    def draw_seats(seats: Sequence[int], side: Side) -> list[Markup]:
        return [_seat(scene, seat, side) for seat in seats]

    left = draw_seats(list(reversed(opponents[:far_start])), "left")
    far = draw_seats(opponents[far_start:far_end], "far")
    right = draw_seats(opponents[far_end:], "right")
    near = _seat(scene, view.seat, "near", own_cards)
    return stack(
        tag("div", style=_FELT_STYLE),
        row(far, gap=4, style=f"{_SEAT_ROW_STYLE}align-items:flex-start"),
        row(
            stack(left, gap=4, style="flex:3 1 0"),
            stack(_centre(view), gap=2, style="flex:2 1 0;align-items:center"),
            stack(right, gap=4, style="flex:3 1 0"),
            gap=2,
            style=f"{_SEAT_ROW_STYLE}min-height:56px",
        ),
        row(near, style=_SEAT_ROW_STYLE),
        gap=0,
        style=_BACKDROP_STYLE,
        role="group",
        aria_label="The table",
        class_="bl-felt",
    )


def dead_cards(view: View, hand: Hand) -> Hand:
    """Return the cards that play no part in a hand, under any of the game's rankings."""
    values = _hand_values(view, hand)
    if not values:
        return Hand()
    return Hand(card for card in hand if all(card in value.dead for value in values))


def _hand_values(view: View, hand: Hand) -> list[Value]:
    """Return a hand's value under each of the game's rankings, or none if it cannot be seen."""
    if not hand or UNKNOWN in hand:
        return []
    return [ranking.value(hand + view.shared) for ranking in view.rules.rankings]


def _centre(view: View) -> list[Content]:
    """Draw the middle of the table: the pot, the stage of the deal, and any shared card."""
    shared = [text("Shared"), cards.hand(view.shared, "seat")] if view.shared else None
    return [chips.pot(view), text(_stage_name(view)), shared]


def _stage_name(view: View) -> str:
    if view.is_over:
        return "Showdown" if len(view.live) > 1 else "Deal over"
    if view.drawing or not view.rules.draws:
        return view.rules.streets[view.street].name
    return f"Round {view.street + 1} of {len(view.rules.streets)}"


def _seat(scene: _Scene, seat: int, side: Side, own_cards: Content = None) -> Markup:
    """Draw a player, and what lies between them and the pot."""
    view = scene.view
    has_button = seat == len(scene.names) - 1 and view.rules.big_blind
    in_front = join(
        chips.dealer_button() if has_button else None,
        chips.bet_or_winnings(view, seat, scene.new_from),
    )
    width = 150 if view.rules.draws else 196  # A stud hand has seven cards.
    hand = join(own_cards) if own_cards else _seat_cards(scene, seat)
    return _seat_box(hand, _plate_of(scene, seat), in_front, side, 300 if side == "near" else width)


# Most seats look the same after an action as before it, so the pictures below are kept.


@lru_cache(2048)
def _seat_box(hand: Markup, plate: NamePlate, in_front: Markup, side: Side, width: int) -> Markup:
    """Each line keeps its height when it is empty, so that the buttons under the table stay put."""
    cards_style = "min-height:68px;padding-top:8px" if side == "near" else "min-height:36px"
    player = stack(text(hand, style=cards_style), plate.draw(), gap=2, style=f"flex:0 1 {width}px")
    bet_width = "100px" if side in ("left", "right") else "100%"
    layouts = {
        "near": f"flex:0 1 {width}px;flex-wrap:wrap-reverse",
        "far": f"flex:0 1 {width}px",
        "left": "",
        "right": "flex-direction:row-reverse",
    }
    return row(
        player,
        row(in_front, gap=4, style=f"justify-content:center;min-height:22px;flex:1 1 {bet_width}"),
        gap=0,
        style=f"min-width:0;{layouts[side]}",
        role="group",
        aria_label=plate.name,
        class_=f"bl-seat bl-{side}",
    )


def _plate_of(scene: _Scene, seat: int) -> NamePlate:
    view = scene.view
    stack_size = view.stacks[seat]
    values = _hand_values(view, view.hands[seat]) if scene.reads_hands else []
    if view.is_over and len(values) > 1:  # A split pot's values are shown under the table instead.
        values = []
    turn = "To draw" if view.drawing else "To act"
    return NamePlate(
        name=scene.names[seat],
        remark=scene.remarks[seat],
        chips=pluralise(stack_size, "chip") if stack_size or view.is_over else "All-in",
        value=capitalise_first(join_words(values)),
        move=turn if seat == view.to_act else _last_move(view, seat),
        drew=scene.drew[seat],
        draws=view.rules.draws,
        is_near=seat == view.seat,
        is_to_act=seat == view.to_act,
        is_live=seat in view.live,
    )


def _last_move(view: View, seat: int) -> str:
    """Return what a seat last did on this street, or "" if there is nothing to say."""
    if seat not in view.live:
        return "Folded"
    if view.is_over:
        return ""
    for event in reversed(view.events):
        if isinstance(event, ev.StreetBegan):
            break
        if isinstance(event, _MOVE_EVENTS) and event.seat == seat:
            return capitalise_first(describe_event(ev.as_others_see(event), view.rules))
    return _blind_posted(view, seat) if view.street == 0 else ""


def _blind_posted(view: View, seat: int) -> str:
    """Return the name of the blind or bring-in that a seat posted, or "" if it posted neither."""
    posts = [event for event in view.events if isinstance(event, ev.Posted) and event.seat == seat]
    if not posts or posts[-1].kind == "ante":
        return ""
    return capitalise_first(posts[-1].kind)


def _seat_cards(scene: _Scene, seat: int) -> Markup:
    """Draw a seat's cards. Those that it has just been given slide in."""
    view = scene.view
    hand = view.hands[seat]
    is_own = seat == view.seat
    dead = dead_cards(view, hand) if scene.reads_hands else Hand()
    if is_own and view.up[seat]:
        return _own_stud_cards(view, dead)
    new_cards, event_index = _newest_cards(view, seat, scene.new_from)
    # Two hands are equal whatever their order, so the cache is given a plain tuple.
    return _row_of_cards(tuple(hand), dead, new_cards, event_index, is_own=is_own)


@lru_cache(2048)
def _row_of_cards(
    hand: tuple[Card, ...], dead: Hand, new_cards: Hand, event_index: int, *, is_own: bool
) -> Markup:
    fits_one_row = len(hand) <= _MAX_CARDS_IN_ROW
    size: cards.Size = "large" if is_own and fits_one_row else "seat"
    first_new_index = len(hand) - len(new_cards)
    faces = []
    for index, card in enumerate(hand):
        # Face-down cards cannot be told apart, so the last ones count as the new ones.
        is_new = index >= first_new_index if card is UNKNOWN else card in new_cards
        motion = f"deal {event_index}" if is_new else None
        faces.append(cards.single_card(card, size, dead=card in dead, motion=motion))
    wrap = "nowrap" if fits_one_row else "wrap"
    return row(faces, gap=6 if is_own else 2, style=f"justify-content:center;flex-wrap:{wrap}")


def _own_stud_cards(view: View, dead: Hand) -> Markup:
    """Draw a stud player's own cards in two groups, to show which of them the others can see."""
    hand = view.hands[view.seat]
    face_up = view.up[view.seat]
    groups = [
        stack(cards.hand(group, "small", dead=dead, style=CENTRED_STYLE), label, gap=1)
        for label, group in (("Face down", hand.without(face_up)), ("Face up", face_up))
    ]
    return row(groups, gap=12, style=CENTRED_STYLE)


def _newest_cards(view: View, seat: int, new_from: int) -> tuple[Hand, int]:
    """Return the last cards that a new event gave to a seat, and the index of that event."""
    new_events = list(enumerate(view.events[new_from:], start=new_from))
    for index, event in reversed(new_events):
        if isinstance(event, ev.Drew) and event.seat == seat:
            return event.new, index
        if isinstance(event, ev.Dealt) and event.seat == seat:
            return Hand(event.down + event.up), index
    return Hand(), 0
