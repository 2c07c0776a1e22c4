"""Pictures of one decision of a trained strategy: the ranges, and what each kind of hand does."""

from collections.abc import Mapping
from functools import cache

from markupsafe import Markup

from badugi_lessons._util import capitalise_first
from badugi_lessons.game.engine import Action, View
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study.coach import action_in_words, position_names
from badugi_lessons.study.odds import Bools, Range, percent
from badugi_lessons.study.solver import BEST_PLACE, Line, LineOfPlay, bucket_of, mix_of

from . import cards
from .markup import Content, bold, row, small, stack, table, tag, text
from .odds_strategy import ACTION_COLOURS
from .styles import NO_WRAP, tint

# Each kind of hand has a label, and the text of its `Range`.
_HAND_KINDS = {
    "Badugi, 6 or better": "six badugi or better",
    "Badugi, 7 or 8": "seven or eight badugi",
    "Badugi, 9 or 10": "nine or ten badugi",
    "Badugi, jack": "jack badugi",
    "Badugi, queen": "queen badugi",
    "Badugi, king": "king badugi",
    "Three-card, 5 or better": "three-card five or better",
    "Three-card, 6": "three-card six",
    "Three-card, 7": "three-card seven",
    "Three-card, 8": "three-card eight",
    "Three-card, 9 or 10": "three-card nine or ten",
    "Three-card, jack or worse": "three-card jack or worse",
    "Two-card, 4 or better": "two-card four or better",
    "Two-card, 5 to 7": "two-card five to seven",
    "Two-card, 8 or worse": "two-card eight or worse",
    "One-card": "any one-card",
}
_MAX_OPPONENTS_SHOWN = 2  # More would not fit on a phone.
_MIN_KIND_SHARE = 0.002  # A kind of hand that is less of a range than this is left out.
_MIN_HAND_SHARE = 1e-5  # A hand whose bucket is less of the range than this gets a warning.
_HALF_PERCENT = 0.005  # Anything less would be rounded to 0%.
_LONGEST_BAR_WIDTH = 0.72  # This share of the column leaves room for the bar's label.
_MIN_SEGMENT_WIDTH = 0.004  # A smaller share of the longest bar is too thin to draw.


@cache
def _buckets_by_kind() -> dict[str, Bools]:
    """Return a mask over the buckets for each kind of hand."""
    return {label: Range(hands).includes[BEST_PLACE] for label, hands in _HAND_KINDS.items()}


def choice_label(name: str) -> Markup:
    """Draw a choice's name, after a patch of its colour."""
    patch = tag("span", "■ ", style=f"color:{ACTION_COLOURS[name]}", aria_hidden="true")
    return tag("span", patch, capitalise_first(name), style=NO_WRAP)


def range_bars(line: LineOfPlay) -> Content:
    """Draw the actor's range beside those of its opponents, with a bar for each kind of hand.

    The bars of the player to act are divided among the choices.
    """
    opponents = _opponents_to_show(line)
    ranges = line.ranges[[line.actor, *opponents]]
    kinds = {
        label: buckets
        for label, buckets in _buckets_by_kind().items()
        if (ranges @ buckets).max() >= _MIN_KIND_SHARE
    }
    largest_share = max(float((ranges @ buckets).max()) for buckets in kinds.values())
    colours = [ACTION_COLOURS[name] for name in line.choice_names]
    players = position_names(line.players)
    cells: list[Content] = [text(), bold(players[line.actor], ", to act")]
    cells += [bold(players[seat]) for seat in opponents]
    for label, buckets in kinds.items():
        share_by_choice = line.mix @ (ranges[0] * buckets)
        cells += [
            text(label),
            _bar(list(zip(colours, share_by_choice, strict=True)), largest_share),
        ]
        cells += [
            _bar([(tint("plain", 0.45), share)], largest_share) for share in ranges[1:] @ buckets
        ]
    columns = "auto minmax(60px,1.2fr)" + " minmax(60px,1fr)" * len(opponents)
    layout = (
        f"display:grid;grid-template-columns:{columns};gap:2px 10px;"
        "align-items:center;font-size:13px"
    )
    return tag("div", cells, style=layout, role="group", aria_label="The ranges")


def _opponents_to_show(line: LineOfPlay) -> list[int]:
    """Return the first opponents who came into the pot. The others could hold anything."""
    opponents = [seat for seat in line.live if seat != line.actor]
    if len(opponents) == 1:
        return opponents
    entered = dict.fromkeys(step.actor for step in line.steps if step.actor in opponents)
    return list(entered)[:_MAX_OPPONENTS_SHOWN]


def _bar(segments: list[tuple[str, float]], largest_share: float) -> Markup:
    """Draw a bar and its total. Each segment is a colour and a share of the range."""
    pieces = []
    for colour, share in segments:
        if share / largest_share > _MIN_SEGMENT_WIDTH:
            width = _LONGEST_BAR_WIDTH * share / largest_share
            style = f"width:{width:.1%};height:13px;background-color:{colour}"
            pieces.append(tag("div", style=style))
    total = sum(share for _, share in segments)
    label = tag("span", _bar_label(total), style=f"margin-left:4px;font-size:12px;{NO_WRAP}")
    return text(pieces, label, style="display:flex;align-items:center")


def _bar_label(share: float) -> str:
    if share >= _HALF_PERCENT:
        return percent(share, digits=0)
    return "<1%" if share >= _MIN_KIND_SHARE else ""


def play_by_kind_of_hand(line: LineOfPlay) -> Content:
    """Draw a table of how often each kind of hand makes each choice.

    For the two-player game, whose values are all at hand, it also has what each choice wins.
    """
    rows = []
    for label, buckets in _buckets_by_kind().items():
        chances = line.ranges[line.actor] * buckets
        if chances.sum() >= _MIN_KIND_SHARE:
            weights = chances / chances.sum()
            cells = [_share_cell(frequency) for frequency in line.mix @ weights]
            if isinstance(line, Line):
                values = [small(f"{round(value, 2):+z.2f}") for value in line.values @ weights]
                cells = [stack(*pair, gap=0) for pair in zip(cells, values, strict=True)]
            rows.append([label, *cells])
    on_values = "Under each share is what the choice wins from here on, in big bets. A fold is 0. "
    return [
        small(
            on_values if isinstance(line, Line) else None,
            "A row is an average of hands that may play differently, so look one up to be exact.",
        ),
        table(
            ["Hand", *map(capitalise_first, line.choice_names)], rows, "What each kind of hand does"
        ),
    ]


def _share_cell(frequency: float) -> Markup:
    if frequency >= _HALF_PERCENT:
        return bold(f"{round(frequency, 6):.0%}")  # Rounding first makes every machine agree.
    return text("–", style="opacity:0.85")


def play_of_one_hand(line: LineOfPlay, view: View, values: Mapping[Action, float]) -> Content:
    """Draw how the strategy plays the view's own hand at the end of a line, and what that wins."""
    hand_value = BADUGI_LOW.value(view.hand)
    rows = [
        [
            cards.text_with_cards(capitalise_first(action_in_words(action, view))),
            f"{frequency:.0%}",
            f"{values[action]:+z.2f}" if action in values else "–",
        ]
        for action, frequency in mix_of(line, view).items()
    ]
    is_unlikely = line.ranges[line.actor, bucket_of(view.hand)] < _MIN_HAND_SHARE
    warning = "The strategy hardly ever gets here with such a hand, so trust its play of it less."
    return [
        row(
            cards.hand(view.hand, "small", dead=hand_value.dead),
            bold(cards.text_with_cards(capitalise_first(str(hand_value)))),
        ),
        table(["Choice", "Played", "Big bets from here"], rows, "The play of this hand"),
        small("A dash is a choice that is too unusual here to value.")
        if len(values) < len(rows)
        else None,
        small(warning) if is_unlikely else None,
    ]
