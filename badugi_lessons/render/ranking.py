"""Pictures of a hand's value, and of the verdict between two hands."""

from markupsafe import Markup

from .._util import sentence
from ..markup import badge, frame, heading, note, row, small, stack, text
from ..ranking import Value, Verdict
from . import cards
from .pictures import to_html


def laid_out(value: Value, size: cards.Size = "large", marked: int | None = None) -> Markup:
    """The counting cards in the order they are compared, then the dead ones."""
    ringed = [] if marked is None else value.cards[marked : marked + 1]
    return cards.hand((*value.cards, *value.dead), size, dead=value.dead, marked=ringed)


def explained(value: Value) -> Markup:
    """The value's name, why each dead card is dead, and its place among all values."""
    reasons = [text(cards.with_cards(reason)) for reason in value.reasons]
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
    return frame(row(cards.hand(value.hand, dead=value.dead), explained(value), gap=16))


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
