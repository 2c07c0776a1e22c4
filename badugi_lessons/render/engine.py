"""A deal as a card table, with its log."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from .._util import count, listed, sentence
from ..cards import UNKNOWN, Hand
from ..engine import Deal, View, events as ev
from ..looks import GOLD, LINE
from ..markup import Content, badge, bold, frame, row, small, stack, tag, text
from ..ranking import Value
from . import cards
from .cards import laid_out
from .narration import YOU, deed_of, story
from .pictures import to_html

_FELT = (
    "background-color:#17694a;color:#fff;border:6px solid #5b3a21;border-radius:48px;"
    "box-shadow:inset 0 0 40px rgba(0,0,0,0.4);padding:10px 6px;text-align:center;"
    "font-size:13px;line-height:1.3"
)
_PILL = "border-radius:12px;padding:1px 7px;font-weight:700;color:#16191d;background-color:"
_MOVES = ev.Folded | ev.Checked | ev.Called | ev.Raised | ev.Drew | ev.Mucked


def seat_names(players: int) -> list[str]:
    return [f"Seat {seat}" for seat in range(players)]


def face_up(deal: Deal, seat: int = 0) -> View:
    """A view with every card showing, for a picture of a whole deal."""
    return replace(deal.view(seat), hands=deal.hands, events=deal.events)


def felt(view: View, names: Sequence[str], own_cards: Content = None) -> Markup:
    """The table, with the view's seat nearest. `own_cards` replaces the picture of its cards."""
    players = len(names)
    others = [_seat(view, (view.seat + turn) % players, names) for turn in range(1, players)]
    each_side = (0, 0, 0, 1, 1, 1, 2, 2)[players - 1]  # Clockwise: up the left, down the right.
    left, right = others[:each_side][::-1], others[len(others) - each_side :]
    top = others[each_side : len(others) - each_side]
    column = "flex:1 1 0;min-width:auto;align-items:center"  # Never narrower than its cards.
    top = [stack(seat, style=f"{column};max-width:230px") for seat in top]
    line = "justify-content:space-evenly;align-items:"
    return stack(
        row(top, gap=4, style=f"{line}flex-start", class_="bl-seats"),
        row(
            stack(left, gap=6, style=column) if left else None,
            stack(_middle(view), gap=4, style=column, class_="bl-pot"),
            stack(right, gap=6, style=column) if right else None,
            gap=4,
            style=f"{line}center",
            class_="bl-seats",
        ),
        _seat(view, view.seat, names, own_cards),
        gap=6,
        style=_FELT,
        role="group",
        aria_label="The table",
        class_="bl-felt",
    )


def _middle(view: View) -> list[Content]:
    street = view.rules.streets[view.street]
    if view.is_over:
        stage = "Showdown" if len(view.live) > 1 else "Deal over"
    elif view.drawing:
        stage = street.name
    elif view.rules.draws:
        stage = f"Betting round {view.street + 1} of {len(view.rules.streets)}"
    else:
        stage = street.name
    return [
        text(stage),
        text(f"Pot {view.pot:,}", style=f"{_PILL}{GOLD};font-size:17px;padding:3px 12px"),
        [text("Shared"), cards.hand(view.shared, "small")] if view.shared else None,
    ]


def _seat(view: View, seat: int, names: Sequence[str], own_cards: Content = None) -> Markup:
    """Each line keeps its height when empty, so that the buttons under the table stay put."""
    own, hand = seat == view.seat, view.hands[seat]
    size: cards.Size = "large" if own and len(hand) <= 5 else "small"
    if all(card is UNKNOWN for card in hand):
        size = "tiny"
    name, dead = sentence(listed(_values(view, hand))), dead_cards(view, hand)
    has_button = seat == len(names) - 1 and view.rules.big_blind and names[seat] != "Button"
    chips = count(view.stacks[seat], "chip") if view.stacks[seat] or view.is_over else "All-in"
    drew = ", ".join(map(str, view.drew[seat]))
    won = sum(e.amount for e in view.events if isinstance(e, ev.Won) and e.seat == seat)
    move, stake = _last_move(view, seat), f"{view.bets[seat]:,}"
    if won:
        stake = f"Wins {won:,}"
    elif move.endswith(f" {stake}"):  # "Bets 4" says it all.
        move, stake = "", move
    else:
        stake = f"Has {stake} in" if view.bets[seat] else ""
    lines: list[Content] = [
        [
            tag("b", names[seat], style="font-size:14px;min-width:0"),
            tag("span", "Button", style=f"{_PILL}#fff;font-size:11px") if has_button else None,
            text(chips),
        ],
        text(
            own_cards or _held(hand, view.up[seat] if own else Hand(), size, dead),
            style="padding-top:8px;max-width:100%" if own else "",
        ),
        [
            bold(cards.with_cards(name)) if name else None,
            text(f"Cards drawn: {drew}") if drew and hand else None,
        ],
        [tag("i", move) if move else None, text(stake, style=_PILL + GOLD) if stake else None],
    ]
    centred = "justify-content:center;min-height:19px;row-gap:1px"
    ring = GOLD if seat == view.to_act else "transparent"
    return stack(
        [row(line, gap=6, style=centred) for line in lines],
        gap=2,
        style=(
            "box-sizing:border-box;padding:4px;border-radius:12px;width:100%;"
            f"background-color:rgba(0,0,0,{0.3 if hand else 0.1});border:2px solid {ring};"
            + ("align-self:center;max-width:320px" if own else "max-width:230px")
        ),
        role="group",
        aria_label=names[seat],
        class_="bl-seat",
    )


def _held(hand: Hand, up: Hand, size: cards.Size, dead: Hand) -> Markup:
    """A seat's cards. In stud, its own player is told which of them the others can see."""
    if not up:
        return cards.hand(hand, size, dead=dead, centred=True)
    parts = {"Face down": hand.without(up), "Face up": up}
    groups = [
        stack(cards.hand(part, "small", dead=dead, centred=True), label, gap=1)
        for label, part in parts.items()
    ]
    return row(groups, gap=12, style="justify-content:center")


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


def log(view: View, names: Sequence[str], fresh_from: int | None = None) -> Markup:
    """The deal in words, a line to a street, kept scrolled to the end. New events are bold."""
    lines: list[list[Content]] = [[]]
    sentences = story(view.events, view.rules, names)
    showing = False
    for number, (event, words) in enumerate(zip(view.events, sentences, strict=True)):
        if isinstance(event, ev.StreetBegan):
            lines.append([tag("i", words), " "])
        elif words:
            if isinstance(event, ev.Showed | ev.Mucked) and not showing:
                lines.append([tag("i", "Showdown."), " "])
                showing = True
            fresh = fresh_from is not None and number >= fresh_from
            lines[-1] += [tag("b", words, data_announce=True) if fresh else words, " "]
    return tag(
        "div",
        stack([text(line) for line in lines if line], gap=4, style="flex:none"),
        style=(
            "display:flex;flex-direction:column-reverse;max-height:150px;overflow-y:auto;"
            f"font-size:14px;border-top:{LINE};padding-top:8px"
        ),
        tabindex=0,
        role="group",
        aria_label="What has happened",
    )


def halves(view: View, names: Sequence[str]) -> Markup | None:
    """At the showdown of a split-pot game, which cards play for each half."""
    shown = [event for event in view.events if isinstance(event, ev.Showed)]
    rankings = view.rules.rankings
    if len(rankings) < 2 or not shown:
        return None
    prizes = [event for event in view.events if isinstance(event, ev.Won)]
    columns = []
    for ranking in rankings:
        hands = []
        for show in shown:
            value = ranking.value(show.hand)
            won = sum(p.amount for p in prizes if (p.seat, p.ranking) == (show.seat, ranking))
            caption = small(bold(names[show.seat]), ": ", cards.with_cards(str(value)))
            wins = badge(f"Wins {won:,}", "good") if won else None
            hands.append(stack(laid_out(value, "small"), row(caption, wins), gap=3))
        columns.append(stack(bold(sentence(ranking.half)), hands, style="flex:1 1 240px"))
    return row(columns, gap=16, style="align-items:flex-start")


def picture(view: View, names: Sequence[str]) -> Markup:
    return frame(small(str(view.rules)), felt(view, names), halves(view, names), log(view, names))


@to_html.register
def _view(view: View) -> Markup:
    names = seat_names(len(view.stacks))
    names[view.seat] = YOU
    return picture(view, names)


@to_html.register
def _deal(deal: Deal) -> Markup:
    players = len(deal.stacks)
    return picture(face_up(deal, players - 1), seat_names(players))
