"""Pictures of odds: outs on the grid of cards, ranked discards, ranges and shares of the pot."""

from collections.abc import Mapping
from fractions import Fraction

from markupsafe import Markup

from badugi_lessons._util import capitalise_first, pluralise
from badugi_lessons.game.cards import DECK, RANK_NAMES, Hand
from badugi_lessons.study.odds import (
    BreakEven,
    Curves,
    Discards,
    Equity,
    LastRound,
    Outs,
    Player,
    Range,
    Spread,
    percent,
)

from . import cards, odds_charts, odds_strategy
from .markup import (
    Content,
    badge,
    bold,
    frame,
    heading,
    meter,
    note,
    row,
    small,
    stack,
    table,
    text,
)
from .registry import to_html

_SIZE_NAMES = {4: "Badugi", 3: "Three-card", 2: "Two-card", 1: "One-card"}
_LABEL_STYLE = "flex:0 1 170px"  # Labels have one width, so that the bars beside them line up.


def share_bar(share: float | Fraction, label: str) -> Markup:
    """Draw a share as a percentage, with a bar under it."""
    figures = bold(percent(share))
    return stack(figures, meter(float(share), label, "info"), gap=2, style="flex:1 1 70px")


def _spread(spread: Spread) -> Content:
    """Draw a table of the sizes of hand, and a chart of the top cards of the best size."""
    counts = {size: sum(spread.by_top_card(size).values()) for size in _SIZE_NAMES}
    rows = [
        (name, f"{counts[size]:,}", share_bar(Fraction(counts[size], spread.total), name))
        for size, name in _SIZE_NAMES.items()
        if counts[size]
    ]
    best_size = max(size for size in counts if counts[size])
    return [
        heading(
            cards.text_with_cards(f"{spread.title}: {pluralise(spread.total, 'possible hand')}")
        ),
        table(["Kind of hand", "Hands", "Chance"], rows, spread.title),
        odds_charts.top_card_chart(
            f"{_SIZE_NAMES[best_size]} hands", spread.by_top_card(best_size), spread.total
        ),
    ]


def top_card_bars(counts_by_rank: Mapping[int, int], label: str) -> Markup:
    """Draw a table of how some hands divide by their top card, with a bar for each rank."""
    total = sum(counts_by_rank.values())
    largest = max(counts_by_rank.values())
    rows = []
    for rank, hand_count in counts_by_rank.items():
        if hand_count:
            name = RANK_NAMES[rank - 1]
            relative = stack(meter(hand_count / largest, name, "info"), style="min-width:110px")
            rows.append((capitalise_first(name), percent(Fraction(hand_count, total)), relative))
    return table(["Top card", "Chance", "Relative chance"], rows, label)


def outs_grid(outs: Outs, act: str | None = None) -> Content:
    """Draw the deck with the outs ringed. With an `act`, each card is a button."""
    seen = Hand(DECK).without(outs.drawing.unseen)
    label = "The deck, with the outs pressed" if act else "The deck, with the outs marked"
    return [
        cards.deck(label, act, highlighted=outs.cards, dead=seen),
        small("Outs are ringed in gold. Cards that you hold or have seen are struck through."),
    ]


def outs_in_words(outs: Outs) -> Markup:
    """Draw a note that says how many outs there are, and what chance they give."""
    cards_needed = outs.drawing.cards_needed
    if cards_needed == 0:
        return note("You are standing pat, so you have no outs.")
    unseen = len(outs.drawing.unseen)
    chance = percent(outs.chance)
    if cards_needed == 1:
        return note(
            bold(f"{pluralise(len(outs), 'out')} among {unseen} unseen cards. "),
            f"One draw makes {outs.goal} {len(outs)} times in {unseen}, or {chance}.",
        )
    return note(
        bold(f"{len(outs)} of the {unseen} unseen cards can help. "),
        f"Drawing {cards_needed}, the chance of {outs.goal} at once is {chance}.",
    )


def _outs(outs: Outs) -> Content:
    hand = cards.hand(outs.drawing.hand, highlighted=outs.drawing.discard)
    title = heading(cards.text_with_cards(capitalise_first(str(outs.drawing))))
    return [row(hand, title, gap=16), outs_grid(outs), outs_in_words(outs)]


def _discards(discards: Discards) -> Content:
    parts = [
        heading(f"The chance of {discards.goal}, with {pluralise(discards.draws, 'draw')} left")
    ]
    for option in discards.options:
        label = capitalise_first(str(option))
        parts.append(
            row(
                cards.hand(discards.hand, "small", highlighted=option.discard),
                text(cards.text_with_cards(label), style=_LABEL_STYLE),
                share_bar(option.chance, label),
            )
        )
    if discards.draws > 1:
        parts.append(small("Each figure is for this draw, and sensible ones after it."))
    return parts


def player_holding(player: Player) -> Markup:
    """Draw a player's cards or range, and say how they draw if that is unusual."""
    if isinstance(player.holding, Hand):
        parts = [cards.hand(player.holding, "small")]
    else:
        parts = [text(capitalise_first(str(player.holding)))]
    if player.drawing_style:
        parts.append(small(cards.text_with_cards(capitalise_first(player.drawing_style))))
    return stack(parts, gap=2, style=_LABEL_STYLE)


def _equity(equity: Equity) -> Content:
    draws_left = pluralise(equity.draws, "draw") if equity.draws else "no draws"
    rows = [
        row(player_holding(player), share_bar(equity.shares[seat], f"Player {seat + 1}"), gap=12)
        for seat, player in enumerate(equity.players)
    ]
    return [
        heading(f"Share of the pot with {draws_left} left"),
        rows,
        small(f"{capitalise_first(equity.method)}."),
    ]


def _range(hands: Range) -> Content:
    return [
        heading(capitalise_first(str(hands))),
        [text(capitalise_first(span)) for span in hands.spans],
        small(
            f"{pluralise(hands.count, 'hand')}: {percent(hands.share)} of all that can be dealt."
        ),
    ]


def keep_or_break(result: BreakEven) -> Content:
    """Draw keeping a badugi against breaking it: the break-even point, a chart and a table."""

    def share_cell(share: float, alternative: float) -> Content:
        figures = percent(share, digits=0)
        if share > alternative + result.margin:
            return badge(f"✓ {figures}", "good")
        return figures

    rows = [
        (
            [
                capitalise_first(choice.against),
                small(f"{percent(choice.beaten, digits=0)} beat you"),
            ],
            share_cell(choice.keeping, alternative=choice.breaking),
            share_cell(choice.breaking, alternative=choice.keeping),
        )
        for choice in result.choices
    ]
    return [
        note(
            bold(f"Break-even point: {percent(result.point, digits=0)}. "),
            f"With {pluralise(result.draws, 'draw')} left, "
            "breaking wins more only if you are beaten "
            "more often than that.",
        ),
        odds_charts.break_even_chart(result),
        table(["Their range", "Keep", "Break"], rows, "Keep or break"),
        small(
            "Keep and Break are your share of the pot, and the better one is ticked. "
            "Bets still to come are left out."
        ),
    ]


to_html.register(Spread, lambda spread: frame(_spread(spread)))
to_html.register(Outs, lambda outs: frame(_outs(outs)))
to_html.register(Discards, lambda discards: frame(_discards(discards)))
to_html.register(Equity, lambda equity: frame(_equity(equity)))
to_html.register(Range, lambda hands: frame(_range(hands)))
to_html.register(Curves, lambda data: frame(odds_charts.curves_chart(data)))
to_html.register(BreakEven, lambda result: frame(cards.hand(result.hand), keep_or_break(result)))
to_html.register(LastRound, lambda solved: frame(odds_strategy.last_round_tables(solved)))
