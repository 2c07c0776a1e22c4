"""The card table: seats round the felt, with their cards, chips and draws."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from markupsafe import Markup

from badugi_lessons._util import count, listed, sentence
from badugi_lessons.game.cards import UNKNOWN, Hand
from badugi_lessons.game.engine import View, events as ev
from badugi_lessons.game.ranking import Value

from . import cards
from .markup import Content, row, stack, tag, text
from .narration import deed_of
from .styles import GOLD, UNBROKEN, WRAP

Side: TypeAlias = Literal["near", "left", "far", "right"]

_ROOM = (
    "position:relative;overflow:hidden;background-color:#182027;color:#fff;border-radius:12px;"
    "padding:6px 4px;text-align:center;font-size:12px;line-height:15px"
)
_CLOTH = (
    "position:absolute;top:26px;bottom:22px;left:8%;right:8%;border-radius:170px;"
    "background-color:#17694a;border:9px solid #5b3a21;"
    "box-shadow:inset 0 0 44px rgba(0,0,0,0.5), 0 0 0 2px #2c1b0e"
)
_LINE = "justify-content:center;row-gap:0;min-height:15px"
_DISC = "display:inline-block;box-sizing:border-box;flex:none;width:18px;height:18px;"
_DISC += "border-radius:9px;"
_TAG = f"border-radius:9px;padding:1px 6px;font-weight:700;{UNBROKEN};"
_GOLDEN = f"color:#16191d;background-color:{GOLD};"
_CHIPS = {500: "#8552c9", 100: "#16191d", 25: "#2f7de1", 5: "#d93a3a", 1: "#9aa3ab"}
_PAT = "font-size:10px;padding:0 1px"  # Three of them have to fit a seat on a phone.
_TALLEST_PILE = 5
_ON_EACH_SIDE = (0, 0, 0, 1, 1, 1, 2, 2)  # Seats, by the number of other players.
_MOVES = ev.Folded | ev.Checked | ev.Called | ev.Raised | ev.Drew | ev.Mucked


def felt(
    view: View, names: Sequence[str], own_cards: Content = None, fresh_from: int | None = None
) -> Markup:
    """The table, with the view's seat nearest. `own_cards` replaces the picture of its cards.

    The cards and winnings of the events from `fresh_from` on arrive with a motion.
    """
    players = len(names)
    others = [(view.seat + turn) % players for turn in range(1, players)]
    each = _ON_EACH_SIDE[len(others)]  # Clockwise: up the left, and down the right.
    fresh = len(view.events) if fresh_from is None else fresh_from

    def seated(seats: Sequence[int], side: Side) -> list[Markup]:
        own = own_cards if side == "near" else None
        return [_place(view, seat, names, side, fresh, own) for seat in seats]

    line = "position:relative;flex-wrap:nowrap;justify-content:space-evenly;"
    left = seated(others[:each][::-1], "left")
    right = seated(others[len(others) - each :], "right")
    return stack(
        tag("div", style=_CLOTH),
        row(
            seated(others[each : len(others) - each], "far"),
            gap=4,
            style=f"{line}align-items:flex-start",
        ),
        row(
            stack(left, gap=4, style="flex:3 1 0"),
            stack(_middle(view), gap=2, style="flex:2 1 0;align-items:center"),
            stack(right, gap=4, style="flex:3 1 0"),
            gap=2,
            style=f"{line}min-height:56px",
        ),
        row(seated([view.seat], "near"), style=line),
        gap=0,
        style=_ROOM,
        role="group",
        aria_label="The table",
        class_="bl-felt",
    )


def _middle(view: View) -> list[Content]:
    street = view.rules.streets[view.street]
    if view.is_over:
        stage = "Showdown" if len(view.live) > 1 else "Deal over"
    elif view.drawing or not view.rules.draws:
        stage = street.name
    else:
        stage = f"Round {view.street + 1} of {len(view.rules.streets)}"
    return [
        row(
            _pile(0 if view.is_over else view.pot),
            text(f"Pot {view.pot:,}", style=f"{_TAG}{_GOLDEN}font-size:15px;line-height:20px"),
            gap=3,
            style="justify-content:center",
            class_="bl-pot",
        ),
        text(stage),
        [text("Shared"), cards.hand(view.shared, "seat")] if view.shared else None,
    ]


def _pile(amount: int, tallest: int = _TALLEST_PILE) -> Markup:
    """The largest of the chips that make up an amount."""
    colours: list[str] = []
    for worth, colour in _CHIPS.items():
        number, amount = divmod(amount, worth)
        colours += [colour] * min(number, tallest)
    disc = f"{_DISC}border:3px dashed #fff;box-shadow:-1px 1px 2px #000;margin-right:-13px;"
    discs = [tag("span", style=f"{disc}background-color:{c}") for c in colours[:tallest]]
    return tag(
        "span", discs, style=f"display:flex;height:18px;padding-right:{13 if discs else 0}px"
    )


def _place(
    view: View, seat: int, names: Sequence[str], side: Side, fresh: int, own_cards: Content
) -> Markup:
    """A player, and what lies between them and the pot.

    Each line keeps its height when empty, so that the buttons under the table stay put.
    """
    near = side == "near"
    width = 300 if near else 136 if view.rules.draws else 196  # Stud has seven cards.
    player = stack(
        text(
            own_cards or _held(view, seat, fresh),
            style="min-height:68px;padding-top:8px" if near else "min-height:36px",
        ),
        _plate(view, seat, names[seat]),
        gap=2,
        style=f"flex:0 1 {width}px",
    )
    lying = row(
        _in_front(view, seat, fresh, has_button=seat == len(names) - 1),
        gap=4,
        style="justify-content:center;min-height:22px;flex:1 1 "
        + ("100px" if side in ("left", "right") else "100%"),
    )
    layout = {
        "near": f"flex:0 1 {width}px;flex-wrap:wrap-reverse",
        "far": f"flex:0 1 {width}px",
        "left": "",
        "right": "flex-direction:row-reverse",
    }
    return row(
        player,
        lying,
        gap=0,
        style=f"min-width:0;{layout[side]}",
        role="group",
        aria_label=names[seat],
        class_=f"bl-seat bl-{side}",
    )


def _plate(view: View, seat: int, name: str) -> Markup:
    hand = view.hands[seat]
    chips = count(view.stacks[seat], "chip") if view.stacks[seat] or view.is_over else "All-in"
    values, move = _values(view, hand), _last_move(view, seat)
    value = "" if view.is_over and values[1:] else sentence(listed(values))  # See `halves`.
    who = [tag("b", name, style=f"font-size:13px;min-width:0;{WRAP}"), text(chips)]
    what = [
        tag("b", cards.with_cards(value)) if value else None,
        tag("i", move, style=f"color:{GOLD}" if seat == view.to_act else None) if move else None,
    ]
    draws = _draws(view, seat) if view.rules.draws else None
    lines: list[Content] = [[who, draws], what] if seat == view.seat else [who, what, draws]
    return stack(
        [row(line, gap=6, style=_LINE) for line in lines if line],
        gap=0,
        style=(
            "border-radius:9px;padding:1px 2px;background-color:#0c1014;"
            f"border:2px solid {GOLD if seat == view.to_act else '#46525d'};"
            + ("" if seat in view.live else "color:#9aa3ab;border-color:#29323a")
        ),
    )


def _draws(view: View, seat: int) -> Markup:
    """A box for each draw, with the number of cards taken in it."""
    drew = view.drew[seat]
    box = "min-width:14px;height:13px;line-height:13px;border-radius:3px;font-weight:700;"
    boxes = [
        text(n or "pat", style=f"{box}color:#16191d;background-color:#fff;{'' if n else _PAT}")
        for n in drew
    ]
    boxes += [text(style=f"{box}background-color:#29323a")] * (view.rules.draws - len(drew))
    said = f"Cards drawn: {', '.join(map(str, drew)) or 'no draw yet'}"
    return row("Drew", boxes, gap=2, style="flex-wrap:nowrap", role="img", aria_label=said)


def _in_front(view: View, seat: int, fresh: int, has_button: bool) -> list[Content]:
    """The button, and the seat's bet or winnings."""
    prizes = {n: e for n, e in enumerate(view.events) if isinstance(e, ev.Won) and e.seat == seat}
    won, bet = sum(prize.amount for prize in prizes.values()), view.bets[seat]
    label = text(f"Wins {won:,}", style=_TAG + _GOLDEN) if won else tag("b", f"{bet:,}")
    button = tag(
        "span",
        "D",
        style=f"{_DISC}background-color:#fff;color:#16191d;font-weight:700;line-height:18px",
        role="img",
        aria_label="Has the button",
    )
    chips = row(
        _pile(won or bet, tallest=2 if won else _TALLEST_PILE),
        label,
        gap=4,
        style="flex-wrap:nowrap;font-size:13px",
        data_motion="win" if max(prizes, default=-1) >= fresh else None,
        class_="bl-bet",
    )
    return [button if has_button and view.rules.big_blind else None, chips if won or bet else None]


def _held(view: View, seat: int, fresh: int) -> Markup:
    """A seat's cards. In stud, its own player is told which of them the others can see."""
    hand, own = view.hands[seat], seat == view.seat
    dead = dead_cards(view, hand)
    if own and view.up[seat]:
        parts = {"Face down": hand.without(view.up[seat]), "Face up": view.up[seat]}
        groups = [
            stack(cards.hand(part, "small", dead=dead, style=_LINE), label, gap=1)
            for label, part in parts.items()
        ]
        return row(groups, gap=12, style=_LINE)
    arrived, event = _arrived(view, seat, fresh)
    faces = []
    for place, card in enumerate(hand):
        new = place >= len(hand) - len(arrived) if card is UNKNOWN else card in arrived
        size: cards.Size = "large" if own and len(hand) <= 5 else "seat"
        faces.append(
            cards.card(card, size, dead=card in dead, motion=f"deal {event}" if new else None)
        )
    wrap = "wrap" if len(hand) > 5 else "nowrap"
    return row(faces, gap=6 if own else 2, style=f"justify-content:center;flex-wrap:{wrap}")


def _arrived(view: View, seat: int, fresh: int) -> tuple[Hand, int]:
    """The last cards that a seat was given from event `fresh` on, and the number of that event."""
    for number, event in reversed(list(enumerate(view.events))[fresh:]):
        if isinstance(event, ev.Drew | ev.Dealt) and event.seat == seat:
            return event.new if isinstance(event, ev.Drew) else Hand(event.down + event.up), number
    return Hand(), 0


def _values(view: View, hand: Hand) -> list[Value]:
    """What a hand is worth under each of the game's rankings, if it can be seen."""
    if not hand or UNKNOWN in hand:
        return []
    return [ranking.value(hand + view.shared) for ranking in view.rules.rankings]


def dead_cards(view: View, hand: Hand) -> Hand:
    """The cards that play no part in a hand, under any of the game's rankings."""
    dead = [value.dead for value in _values(view, hand)]
    return Hand(card for card in hand if dead and all(card in some for some in dead))


def _last_move(view: View, seat: int) -> str:
    if seat == view.to_act:
        return "To draw" if view.drawing else "To act"
    if seat not in view.live:
        return "Folded"
    for event in reversed(view.events):
        if isinstance(event, ev.StreetBegan) or view.is_over:
            break
        if isinstance(event, _MOVES) and event.seat == seat:
            return sentence(deed_of(ev.as_others_see(event), view.rules))
    posts = [e.kind for e in view.events if isinstance(e, ev.Posted) and e.seat == seat]
    blind = not view.is_over and view.street == 0 and posts and posts[-1] != "ante"
    return sentence(posts[-1]) if blind else ""
