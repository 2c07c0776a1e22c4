"""Pictures of odds: outs on the grid of cards, ranked discards, ranges and shares of the pot."""

from collections.abc import Mapping
from fractions import Fraction

from markupsafe import Markup

from badugi_lessons._util import count, sentence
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

KINDS = {4: "Badugi", 3: "Three-card", 2: "Two-card", 1: "One-card"}


def bar(share: float | Fraction, label: str) -> Markup:
    """A share in figures, with a bar under it."""
    figures = bold(percent(share))
    return stack(figures, meter(float(share), label, "info"), gap=2, style="flex:1 1 70px")


def spread(found: Spread) -> Content:
    sizes = {size: sum(found.by_top_card(size).values()) for size in KINDS}
    rows = [
        (KINDS[size], f"{ways:,}", bar(Fraction(ways, found.total), KINDS[size]))
        for size, ways in sizes.items()
        if ways
    ]
    best = next(size for size, ways in sizes.items() if ways)
    return [
        heading(cards.with_cards(f"{found.title}: {count(found.total, 'possible hand')}")),
        table(["Kind of hand", "Hands", "Chance"], rows, found.title),
        odds_charts.top_cards(f"{KINDS[best]} hands", found.by_top_card(best), found.total),
    ]


def top_card_bars(tops: Mapping[int, int], label: str) -> Markup:
    """How some hands divide by their top card."""
    total, most = sum(tops.values()), max(tops.values())
    rows = [
        (
            sentence(RANK_NAMES[rank - 1]),
            percent(Fraction(ways, total)),
            stack(meter(ways / most, RANK_NAMES[rank - 1], "info"), style="min-width:110px"),
        )
        for rank, ways in tops.items()
        if ways
    ]
    return table(["Top card", "Chance", "Relative chance"], rows, label)


def outs_grid(found: Outs, act: str | None = None) -> Content:
    seen = Hand(DECK).without(found.drawing.unseen)
    label = "The deck, with the outs " + ("pressed" if act else "marked")
    return [
        cards.deck(label, act, marked=found.cards, dead=seen),
        small("Outs are ringed in gold. Cards that you hold or have seen are struck through."),
    ]


def outs_in_words(found: Outs) -> Markup:
    need, unseen, chance = found.drawing.need, len(found.drawing.unseen), percent(found.chance)
    if need == 0:
        return note("You are standing pat, so you have no outs.")
    if need == 1:
        sum_ = f"One draw makes {found.goal} {len(found)} times in {unseen}, or {chance}."
        return note(bold(f"{count(len(found), 'out')} among {unseen} unseen cards. "), sum_)
    return note(
        bold(f"{len(found)} of the {unseen} unseen cards can help. "),
        f"Drawing {need}, the chance of {found.goal} at once is {chance}.",
    )


def _outs(found: Outs) -> Content:
    hand = cards.hand(found.drawing.hand, marked=found.drawing.discard)
    title = heading(cards.with_cards(sentence(str(found.drawing))))
    return [row(hand, title, gap=16), outs_grid(found), outs_in_words(found)]


def _discards(ranked: Discards) -> Content:
    rows = [
        row(
            cards.hand(ranked.hand, "small", marked=option.discard),
            text(cards.with_cards(sentence(str(option))), style="flex:0 1 170px"),
            bar(option.chance, sentence(str(option))),
        )
        for option in ranked.options
    ]
    return [
        heading(f"The chance of {ranked.goal}, with {count(ranked.draws, 'draw')} left"),
        rows,
        small("Each figure is for this draw, and sensible ones after it.")
        if ranked.draws > 1
        else None,
    ]


def holding(player: Player) -> Markup:
    """A player's cards or range, and how they draw if that is unusual."""
    held = player.holding
    shown = cards.hand(held, "small") if isinstance(held, Hand) else text(sentence(str(held)))
    manner = small(cards.with_cards(sentence(player.manner))) if player.manner else None
    return stack(shown, manner, gap=2, style="flex:0 1 170px")


def _equity(result: Equity) -> Content:
    seats = enumerate(zip(result.players, result.shares, strict=True), start=1)
    left = count(result.draws, "draw") if result.draws else "no draws"
    return [
        heading(f"Share of the pot with {left} left"),
        [row(holding(player), bar(share, f"Player {n}"), gap=12) for n, (player, share) in seats],
        small(f"{sentence(result.method)}."),
    ]


def _range(hands: Range) -> Content:
    return [
        heading(sentence(str(hands))),
        [text(sentence(span)) for span in hands.spans],
        small(f"{count(hands.count, 'hand')}: {percent(hands.share)} of all that can be dealt."),
    ]


def break_even(found: BreakEven) -> Content:
    def share(this: float, other: float) -> Content:
        better = this > other + found.margin
        return badge(f"✓ {percent(this, 0)}", "good") if better else percent(this, 0)

    rows = [
        (
            [sentence(choice.against), small(f"{percent(choice.beaten, 0)} beat you")],
            share(choice.keeping, choice.breaking),
            share(choice.breaking, choice.keeping),
        )
        for choice in found.choices
    ]
    point = percent(found.point, 0)
    return [
        note(
            bold(f"Break-even point: {point}. "),
            f"With {count(found.draws, 'draw')} left, breaking wins more only if you are beaten "
            "more often than that.",
        ),
        odds_charts.break_even(found),
        table(["Their range", "Keep", "Break"], rows, "Keep or break"),
        small(
            "Keep and Break are your share of the pot, and the better one is ticked. "
            "Bets still to come are left out."
        ),
    ]


to_html.register(Spread, lambda found: frame(spread(found)))
to_html.register(Outs, lambda found: frame(_outs(found)))
to_html.register(Discards, lambda ranked: frame(_discards(ranked)))
to_html.register(Equity, lambda result: frame(_equity(result)))
to_html.register(Range, lambda hands: frame(_range(hands)))
to_html.register(Curves, lambda found: frame(odds_charts.curves(found)))
to_html.register(BreakEven, lambda found: frame(cards.hand(found.hand), break_even(found)))
to_html.register(LastRound, lambda solved: frame(odds_strategy.solution(solved)))
