"""Pictures of cards and of their values: a four-colour deck with large suit symbols."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal, TypeAlias

from markupsafe import Markup

from badugi_lessons._util import capitalise_first
from badugi_lessons.game.cards import (
    BRACKETED_CARDS,
    DECK,
    SUIT_SYMBOLS,
    SUITS,
    UNKNOWN,
    Card,
    Hand,
    cards_in,
)
from badugi_lessons.game.ranking import Value, Verdict

from .controls import bare_button
from .markup import Content, badge, frame, heading, join, note, row, small, stack, tag, text
from .registry import to_html
from .styles import GOLD, NO_WRAP

Size: TypeAlias = Literal["tiny", "seat", "small", "large"]

SUIT_COLOURS = {"c": "#0b7334", "d": "#1257c4", "h": "#c41e2a", "s": "#16191d"}
_DEAD_COLOUR = "#e3e6e9"  # If it were any darker, small red or green type on it would be too faint.

# The width, height and font size of each size of card, in pixels.
_DIMENSIONS = {
    "tiny": (13, 19, 0),
    "seat": (26, 36, 14),
    "small": (28, 40, 16),
    "large": (48, 68, 26),
}
# These sizes may shrink, so that a table fits on a phone.
_SHRINKING_STYLES = {
    "seat": "flex:1 1 22px;min-width:0;max-width:26px;",
    "large": "flex:0 1 auto;",
}
_CARD_STYLE = (
    "display:inline-block;box-sizing:border-box;text-align:center;vertical-align:middle;"
    "white-space:nowrap;"
    "font-family:system-ui,sans-serif;font-weight:700;border:1px solid #8b9299;padding:0;"
)
_BACK_STYLE = (
    "display:inline-block;box-sizing:border-box;vertical-align:middle;"
    "background-color:#a03540;border:2px solid #f1e4d0;box-shadow:inset 0 0 0 3px #7d2630;"
)
_HIGHLIGHT_STYLE = f"box-shadow:0 0 0 3px {GOLD};"
_INLINE_STYLE = (
    "display:inline-block;background-color:#fff;border:1px solid #8b9299;border-radius:4px;"
    "padding:0 3px;margin:1px;font-weight:700;line-height:1.25;white-space:nowrap;"
)

_CARD_LABEL = "(?:10|[A2-9JQK])[♣♦♥♠]"
_CARDS_IN_TEXT = re.compile(
    rf"{BRACKETED_CARDS.pattern}"  # [As 2h], with the cards as group 1
    rf"|{_CARD_LABEL}(?: {_CARD_LABEL})*"  # A♠ 2♥
    r"|(?P<value_name>\b[A2-9TJQK](?:-[A2-9TJQK]){1,4}\b)"  # 7-6-5-4
)


def _rank_label(card: Card) -> str:
    return card.label[:-1]


def _suit_symbol(card: Card) -> str:
    return SUIT_SYMBOLS[card.suit] + "\ufe0e"  # The suffix stops it from being drawn as an emoji.


def _rank_and_suit(card: Card, suit_pixels: int, *, dead: bool) -> Markup:
    """Return a card's rank above its suit. The rank of a dead card is struck through."""
    rank = tag("s", _rank_label(card)) if dead else _rank_label(card)
    suit = tag("span", _suit_symbol(card), style=f"display:block;font-size:{suit_pixels}px")
    return join(rank, suit)


def _accessible_name(card: Card, *, dead: bool, highlighted: bool = False) -> str:
    """Return what a screen reader calls a card."""
    name = card.name
    if dead:
        name += ", dead"
    if highlighted:
        name += ", marked"
    return name


def _face_and_style(card: Card, size: Size, *, dead: bool) -> tuple[Markup, str]:
    """Return what is printed on a card, and the style of the card itself."""
    width, height, font_size = _DIMENSIONS[size]
    shape = f"width:{width}px;height:{height}px;border-radius:{width // 7 + 1}px;"
    shape += _SHRINKING_STYLES.get(size, "flex:none;")
    if card is UNKNOWN:
        return Markup(""), _BACK_STYLE + shape
    style = _CARD_STYLE + shape
    style += (
        f"font-size:{font_size}px;line-height:{height // 2 - 2}px;color:{SUIT_COLOURS[card.suit]};"
    )
    if dead:
        style += f"background-color:{_DEAD_COLOUR};border-style:dashed;"
    else:
        style += "background-color:#fff;"
    return _rank_and_suit(card, suit_pixels=font_size * 5 // 4, dead=dead), style


@lru_cache(1024)
def single_card(
    card: Card,
    size: Size = "large",
    *,
    dead: bool = False,
    highlighted: bool = False,
    motion: str | None = None,
) -> Markup:
    """Draw one card. A dead card is grey and struck through; a highlighted one has a gold ring.

    The card slides in whenever `motion` changes: see `screen.css`.
    """
    face, style = _face_and_style(card, size, dead=dead)
    if highlighted:
        style += _HIGHLIGHT_STYLE
    name = _accessible_name(card, dead=dead, highlighted=highlighted)
    return tag(
        "span", face, style=style, role="img", aria_label=name, title=name, data_motion=motion
    )


def hand(
    cards: Iterable[Card],
    size: Size = "large",
    *,
    dead: Collection[Card] = (),
    highlighted: Collection[Card] = (),
    style: str = "",
) -> Markup:
    """Draw some cards in a row."""
    faces = [
        single_card(card, size, dead=card in dead, highlighted=card in highlighted)
        for card in cards
    ]
    return row(faces, gap=6 if size == "large" else 3, style=style)


def card_button(
    card: Card,
    act: str,
    pressed: bool | None = None,
    size: Size = "large",
    *,
    dead: bool = False,
    focus: bool = False,
    shortcut: int | None = None,
) -> Markup:
    """Draw a card to click, which calls `on_<act>("As")`. A pressed card is raised and ringed."""
    face, style = _face_and_style(card, size, dead=dead)
    if pressed:
        style += f"{_HIGHLIGHT_STYLE}position:relative;top:-8px"
    return bare_button(
        face,
        style=style,
        aria_label=_accessible_name(card, dead=dead),
        aria_pressed=None if pressed is None else str(pressed).lower(),
        data_act=act,
        data_value=card,
        data_focus=focus,
        data_keys=shortcut,
        aria_keyshortcuts=shortcut,
    )


def deck(
    label: str,
    act: str | None = None,
    *,
    highlighted: Collection[Card] = (),
    dead: Collection[Card] = (),
) -> Markup:
    """Draw all 52 cards, with a row for each suit.

    With an `act`, the cards can be clicked, or reached with the arrow keys.
    """
    layout = "display:grid;grid-template-columns:repeat(13, 1fr);gap:4px"
    rows = []
    for suit in SUITS:
        cells = [
            _deck_cell(card, act, dead=card in dead, highlighted=card in highlighted)
            for card in DECK
            if card.suit == suit
        ]
        rows.append(tag("div", cells, style=layout, class_="bl-suit"))
    return stack(rows, gap=5, style="max-width:560px", role="group", aria_label=label, data_grid=13)


def _deck_cell(card: Card, act: str | None, *, dead: bool, highlighted: bool) -> Markup:
    face = _rank_and_suit(card, suit_pixels=19, dead=dead)
    style = _deck_cell_style(card, dead=dead, highlighted=highlighted)
    if act is None:
        name = _accessible_name(card, dead=dead, highlighted=highlighted)
        return tag("span", face, style=style, role="img", aria_label=name)
    return bare_button(
        face,
        style=style,
        aria_label=_accessible_name(card, dead=dead),
        aria_pressed=str(highlighted).lower(),
        tabindex=0 if card is DECK[0] else -1,
        data_act=act,
        data_value=card,
    )


def _deck_cell_style(card: Card, *, dead: bool, highlighted: bool) -> str:
    if highlighted:
        background = "#fff1c2"
    elif dead:
        background = _DEAD_COLOUR
    else:
        background = "#fff"
    style = (
        f"{_CARD_STYLE}width:100%;min-width:0;border-radius:5px;font-size:15px;line-height:18px;"
        f"padding:2px 0;color:{SUIT_COLOURS[card.suit]};background-color:{background};"
    )
    if highlighted:
        style += f"box-shadow:0 0 0 2px {GOLD};border-color:#16191d;"
    if dead:
        style += "border-style:dashed"
    return style


def inline_cards(cards: Iterable[Card]) -> Markup:
    """Draw cards small enough to sit in a sentence."""
    return join(_inline_card(card) for card in cards)


def _inline_card(card: Card) -> Markup:
    if card is UNKNOWN:
        return single_card(card, "tiny")
    return tag(
        "span",
        _rank_label(card) + _suit_symbol(card),
        style=f"{_INLINE_STYLE}color:{SUIT_COLOURS[card.suit]}",
        role="img",
        aria_label=card.name,
    )


def text_with_cards(words: str, large: bool = False) -> Markup:
    """Return text in which any cards written as `[As 2h]` or `A♠` are drawn.

    With `large`, a hand in brackets is drawn as full cards. Neither a hand nor a name such as
    7-6-5-4 is split between lines, if it can fit on one.
    """
    pieces: list[Content] = []
    position = 0
    for match in _CARDS_IN_TEXT.finditer(words):
        pieces += [words[position : match.start()], _draw_match(match, large=large)]
        position = match.end()
    return join(pieces, words[position:])


def _draw_match(match: re.Match[str], *, large: bool) -> Markup:
    """Draw one match of `_CARDS_IN_TEXT`."""
    if match["value_name"]:
        return tag("span", match[0], style=NO_WRAP)
    cards = cards_in(match[0])
    if len(cards) == 1:
        return inline_cards(cards)
    is_bracketed = bool(match[1])
    if large and is_bracketed:
        layout = "display:inline-flex;flex-wrap:wrap;gap:3px;margin:2px;vertical-align:middle"
        return tag("span", [single_card(card, "small") for card in cards], style=layout)
    return tag("span", inline_cards(cards), style="display:inline-block")


def value_cards(value: Value, size: Size = "large", highlighted_index: int | None = None) -> Markup:
    """Draw a value's counting cards in the order they are compared, and then its dead ones.

    The last argument is the index of a counting card to highlight.
    """
    ringed_cards = (
        [] if highlighted_index is None else value.cards[highlighted_index : highlighted_index + 1]
    )
    return hand((*value.cards, *value.dead), size, dead=value.dead, highlighted=ringed_cards)


def value_explanation(value: Value) -> Markup:
    """Give a value's name, why each dead card is dead, and its place among all values."""
    reasons = [text(text_with_cards(reason)) for reason in value.reasons]
    return stack(
        heading(capitalise_first(str(value))),
        reasons or text("Every card counts."),
        small(f"Place {value.place:,} of {value.ranking.place_count:,}, where 1 is the best."),
        gap=3,
        style="flex:1 1 220px",
        data_announce=True,
    )


to_html.register(Card, single_card)


@to_html.register
def _hand_to_html(cards: Hand) -> Markup:
    return hand(cards) if cards else tag("i", "No cards")


@to_html.register
def _value_to_html(value: Value) -> Markup:
    return frame(row(hand(value.hand, dead=value.dead), value_explanation(value), gap=16))


@to_html.register
def _verdict_to_html(verdict: Verdict) -> Markup:
    """Draw both hands with the deciding cards highlighted, and give the reason."""
    sides = []
    for side, value in enumerate(verdict.values):
        winner_badge = badge("Wins", "good") if side == verdict.winner else None
        caption = row(capitalise_first(str(value)), winner_badge)
        sides.append(stack(value_cards(value, highlighted_index=verdict.deciding), caption, gap=6))
    return frame(stack(row(sides, gap=24), note(str(verdict))))
