"""Pictures of cards and of their values: a four-colour deck with large suit symbols."""

import re
from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from markupsafe import Markup

from badugi_lessons._util import sentence
from badugi_lessons.game.cards import (
    BRACKETED,
    DECK,
    SUIT_SYMBOLS,
    SUITS,
    UNKNOWN,
    Card,
    Hand,
    cards_in,
)
from badugi_lessons.game.ranking import Value, Verdict

from .markup import Content, badge, frame, heading, join, note, row, small, stack, tag, text
from .registry import to_html
from .styles import GOLD, UNBROKEN

Size: TypeAlias = Literal["tiny", "seat", "small", "large"]

INK = {"c": "#0b7334", "d": "#1257c4", "h": "#c41e2a", "s": "#16191d"}
# Width, height and type.
_SIZES = {"tiny": (13, 19, 0), "seat": (26, 36, 14), "small": (28, 40, 16), "large": (48, 68, 26)}
_FACE = (
    "display:inline-block;box-sizing:border-box;text-align:center;vertical-align:middle;"
    "white-space:nowrap;"
    "font-family:system-ui,sans-serif;font-weight:700;border:1px solid #8b9299;padding:0;"
)
_SQUEEZED = {  # At a table on a phone.
    "seat": "flex:1 1 22px;min-width:0;max-width:26px;",
    "large": "flex:0 1 auto;",
}
_BACK = "background-color:#a03540;border:2px solid #f1e4d0;box-shadow:inset 0 0 0 3px #7d2630;"
_DEAD = "#e3e6e9"  # Any darker, and small red or green type on it is too faint.
_MARKED = f"box-shadow:0 0 0 3px {GOLD};"
_LABEL = "(?:10|[A2-9JQK])[♣♦♥♠]"
_IN_TEXT = re.compile(
    rf"{BRACKETED.pattern}|{_LABEL}(?: {_LABEL})*|(?P<name>\b[A2-9TJQK](?:-[A2-9TJQK]){{1,4}}\b)"
)


def _symbol(card: Card) -> str:
    return SUIT_SYMBOLS[card.suit] + "\ufe0e"  # As type, never as a coloured emoji.


def _face(card: Card, size: Size, dead: bool = False) -> tuple[Markup, str]:
    width, height, type_ = _SIZES[size]
    style = f"{_FACE}width:{width}px;height:{height}px;border-radius:{width // 7 + 1}px;"
    style += _SQUEEZED.get(size, "flex:none;")
    if card is UNKNOWN:
        return Markup(""), style + _BACK
    rank = tag("s", card.label[:-1]) if dead else card.label[:-1]
    suit = tag("span", _symbol(card), style=f"display:block;font-size:{type_ * 5 // 4}px")
    style += f"font-size:{type_}px;line-height:{height // 2 - 2}px;color:{INK[card.suit]};"
    paper = f"background-color:{_DEAD};border-style:dashed;" if dead else "background-color:#fff;"
    return join(rank, suit), style + paper


def card(
    shown: Card,
    size: Size = "large",
    *,
    dead: bool = False,
    marked: bool = False,
    motion: str | None = None,
) -> Markup:
    """One card. A dead card is grey and struck through; a marked one has a gold ring.

    It slides in whenever `motion` changes: see `screen.css`.
    """
    face, style = _face(shown, size, dead)
    name = shown.name + (", dead" if dead else "") + (", marked" if marked else "")
    style += _MARKED if marked else ""
    return tag(
        "span", face, style=style, role="img", aria_label=name, title=name, data_motion=motion
    )


def hand(
    cards: Iterable[Card],
    size: Size = "large",
    *,
    dead: Collection[Card] = (),
    marked: Collection[Card] = (),
    style: str = "",
) -> Markup:
    faces = [card(one, size, dead=one in dead, marked=one in marked) for one in cards]
    return row(faces, gap=6 if size == "large" else 3, style=style)


def card_button(
    shown: Card,
    act: str,
    pressed: bool | None = None,
    size: Size = "large",
    *,
    dead: bool = False,
    focus: bool = False,
    key: int | None = None,
) -> Markup:
    """A card to click, which calls `on_<act>("As")`. A pressed card is raised and ringed."""
    face, style = _face(shown, size, dead)
    return tag(
        "button",
        face,
        type="button",
        style=style + (f"{_MARKED}position:relative;top:-8px" if pressed else ""),
        aria_label=shown.name + (", dead" if dead else ""),
        aria_pressed=None if pressed is None else str(pressed).lower(),
        data_act=act,
        data_value=shown,
        data_focus=focus,
        data_keys=key,
        aria_keyshortcuts=key,
    )


def deck(
    label: str,
    act: str | None = None,
    *,
    marked: Collection[Card] = (),
    dead: Collection[Card] = (),
) -> Markup:
    """All 52 cards, a row to a suit. With `act` they can be clicked, or reached by arrow keys."""

    def cell(one: Card) -> Markup:
        paper = "#fff1c2" if one in marked else _DEAD if one in dead else "#fff"
        style = (
            f"{_FACE}width:100%;min-width:0;border-radius:5px;font-size:15px;line-height:18px;"
            f"padding:2px 0;color:{INK[one.suit]};background-color:{paper};"
        )
        style += f"box-shadow:0 0 0 2px {GOLD};border-color:#16191d" if one in marked else ""
        style += "border-style:dashed" if one in dead else ""
        rank = tag("s", one.label[:-1]) if one in dead else one.label[:-1]
        face = join(rank, tag("span", _symbol(one), style="display:block;font-size:19px"))
        name = one.name + (", dead" if one in dead else "")
        if act is None:
            name += ", marked" if one in marked else ""
            return tag("span", face, style=style, role="img", aria_label=name)
        return tag(
            "button",
            face,
            type="button",
            style=style,
            aria_label=name,
            aria_pressed=str(one in marked).lower(),
            tabindex=0 if one is DECK[0] else -1,
            data_act=act,
            data_value=one,
        )

    layout = "display:grid;grid-template-columns:repeat(13, 1fr);gap:4px"
    suits = [
        tag("div", [cell(one) for one in DECK if one.suit == suit], style=layout, class_="bl-suit")
        for suit in SUITS
    ]
    return stack(
        suits, gap=5, style="max-width:560px", role="group", aria_label=label, data_grid=13
    )


def inline(cards: Iterable[Card]) -> Markup:
    """Cards small enough to sit in a sentence."""
    style = (
        "display:inline-block;background-color:#fff;border:1px solid #8b9299;border-radius:4px;"
        "padding:0 3px;margin:1px;font-weight:700;line-height:1.25;white-space:nowrap;color:"
    )
    return join(
        tag(
            "span",
            one.label[:-1] + _symbol(one),
            style=style + INK[one.suit],
            role="img",
            aria_label=one.name,
        )
        if one is not UNKNOWN
        else card(one, "tiny")
        for one in cards
    )


def with_cards(words: str, large: bool = False) -> Markup:
    """Text in which cards written as `[As 2h]` or `A♠` are drawn: a hand `large` if asked.

    Neither a hand nor a name such as 7-6-5-4 is split between lines, if it can fit on one.
    """
    pieces: list[Content] = []
    at = 0
    for found in _IN_TEXT.finditer(words):
        held = cards_in(found[0])
        if found["name"]:
            piece = tag("span", found[0], style=UNBROKEN)
        elif len(held) == 1:
            piece = inline(held)
        elif large and found[1]:
            layout = "display:inline-flex;flex-wrap:wrap;gap:3px;margin:2px;vertical-align:middle"
            piece = tag("span", [card(one, "small") for one in held], style=layout)
        else:
            piece = tag("span", inline(held), style="display:inline-block")
        pieces += [words[at : found.start()], piece]
        at = found.end()
    return join(pieces, words[at:])


to_html.register(Card, card)
to_html.register(Hand, lambda cards: hand(cards) if cards else tag("i", "No cards"))


def laid_out(value: Value, size: Size = "large", marked: int | None = None) -> Markup:
    """The counting cards in the order they are compared, then the dead ones."""
    ringed = [] if marked is None else value.cards[marked : marked + 1]
    return hand((*value.cards, *value.dead), size, dead=value.dead, marked=ringed)


def explained(value: Value) -> Markup:
    """The value's name, why each dead card is dead, and its place among all values."""
    reasons = [text(with_cards(reason)) for reason in value.reasons]
    return stack(
        heading(sentence(str(value))),
        reasons or text("Every card counts."),
        small(f"Place {value.place:,} of {value.ranking.places:,}, where 1 is the best."),
        gap=3,
        style="flex:1 1 220px",
        data_announce=True,
    )


@to_html.register
def _value(value: Value) -> Markup:
    return frame(row(hand(value.hand, dead=value.dead), explained(value), gap=16))


def judged(verdict: Verdict) -> Markup:
    """Both hands, with the deciding cards ringed, and the reason."""
    sides = [
        stack(
            laid_out(value, marked=verdict.deciding),
            row(sentence(str(value)), badge("Wins", "good") if side == verdict.winner else None),
            gap=6,
        )
        for side, value in enumerate(verdict.values)
    ]
    return stack(row(sides, gap=24), note(str(verdict)))


to_html.register(Verdict, lambda verdict: frame(judged(verdict)))
