"""Strategy charts: how each hand plays the last round, and what to open from each seat."""

from collections.abc import Mapping
from math import ceil

from markupsafe import Markup

from badugi_lessons._util import capitalise_first, join_words
from badugi_lessons.game.cards import RANKS
from badugi_lessons.study.odds import RANKS_AT, ChartEntry, LastRound, percent, rank_label

from .charts import GREY, SERIES_COLOURS
from .markup import Content, bold, details, note, row, small, stack, table, tag, text
from .styles import BORDER, NO_WRAP, Tone, tint

ACTION_COLOURS = {
    "bet": SERIES_COLOURS[2],
    "raise": SERIES_COLOURS[2],
    "bluff": SERIES_COLOURS[1],
    "call": SERIES_COLOURS[0],
    "check": SERIES_COLOURS[5],
    "fold": GREY,
    "stand pat": SERIES_COLOURS[4],
    "draw one": SERIES_COLOURS[0],
    "draw two": SERIES_COLOURS[3],
    "draw three": GREY,
}
_PLAYER_NAMES = ("First player", "Second player")
_MIN_FREQUENCY = 0.005  # An action or a point in the betting that is rarer than this is left out.
_NOTABLE_FREQUENCY = 0.05  # A first bet that is made this often is always the one to describe.

_OPENING_TONES: dict[str, Tone] = {"raise": "good", "call": "info"}
_OPENING_SIZES = {4: "Badugis", 3: "Three-card hands", 2: "Two-card hands"}


def last_round_tables(solved: LastRound) -> Content:
    """Draw both players' strategies for the last round, with the rarer points folded away."""
    points = solved.points
    common_points = [after for after, chance in points.items() if chance >= _MIN_FREQUENCY]
    # The main line follows the first player's bet, unless they nearly always check.
    if points["bet"] >= min(_NOTABLE_FREQUENCY, points["check bet"]):
        before_bet, after_bet = "", "bet"
    else:
        before_bet, after_bet = "check", "check bet"

    main_tables, other_tables = [], []
    for after in common_points:
        if after in ("", before_bet, after_bet):
            main_tables.append(_strategy_table(solved, after))
        else:
            other_tables.append(_strategy_table(solved, after))

    if after_bet in common_points:
        summary = _bluffing_summary(solved, before_bet, after_bet)
    else:
        summary = note("Nobody gains by betting, so both players check.")
    shares = join_words(percent(share, digits=0) for share in solved.shares)
    exploitability = percent(ceil(1000 * solved.exploitability) / 1000)  # It is rounded up.
    return [
        summary,
        main_tables,
        details("The rest of the betting", other_tables) if other_tables else None,
        small(
            f"The players win {shares} of the pot. "
            "Exploitability: the best possible replies to their strategies would gain "
            f"{exploitability} of it at most."
        ),
    ]


def _player_to_act(after: str) -> str:
    return _PLAYER_NAMES[len(after.split()) % 2]


def _bluffing_summary(solved: LastRound, before_bet: str, after_bet: str) -> Markup:
    """Say how often a bet is a bluff, and how often the other player stays in against it."""
    bluffs = percent(solved.bluffs(before_bet), digits=0)
    stays_in = percent(1 - solved.strategy(after_bet)["fold"], digits=0)
    return note(
        bold(f"{bluffs} of the {_player_to_act(before_bet).lower()}'s bets are bluffs. "),
        f"The {_player_to_act(after_bet).lower()} calls or raises {stays_in} of the time.",
    )


def _strategy_table(solved: LastRound, after: str) -> Markup:
    """Draw how each kind of hand plays at one point in the betting."""
    if after:
        when = "after " + join_words(f"a {action}" for action in after.split())
    else:
        when = "to open the betting"
    title = f"{_player_to_act(after)}, {when}"
    rows = [
        (capitalise_first(hands.name), percent(hands.share, digits=0), _action_bar(hands.actions))
        for hands in solved.rows(after)
    ]
    headers = ["Hand, by top card", "Held", "How often to take each action"]
    return stack(bold(title), table(headers, rows, title), gap=2)


def _action_bar(frequencies: Mapping[str, float]) -> Markup:
    """Draw one bar that is divided among the actions, with a legend under it."""
    shown = {action: share for action, share in frequencies.items() if share >= _MIN_FREQUENCY}
    segments, legend = [], []
    for action, share in shown.items():
        colour = ACTION_COLOURS[action]
        segments.append(tag("div", style=f"width:{share:.0%};background-color:{colour}"))
        is_raise_bluff = action == "bluff" and "raise" in frequencies
        label = "Raise as a bluff" if is_raise_bluff else capitalise_first(action)
        if len(shown) > 1:
            label += f" {share:.0%}"
        swatch = tag("span", "■ ", style=f"color:{colour}", aria_hidden="true")
        legend.append(tag("span", swatch, label, style=NO_WRAP))
    bar_style = "display:flex;height:12px;min-width:110px;border-radius:4px;overflow:hidden"
    return stack(
        tag("div", segments, style=bar_style), row(legend, gap=0, style="column-gap:10px"), gap=2
    )


def opening_boxes(entry: ChartEntry) -> Content:
    """Draw an entry of the opening chart, with a box for each size of hand and top card."""
    sections = []
    for size, name in _OPENING_SIZES.items():
        boxes = [_opening_box(entry, size, top) for top in range(size, len(RANKS) + 1)]
        caption = small(f"{name}, by top card")
        sections.append(stack(caption, row(boxes, gap=4, style="align-items:stretch"), gap=2))
    return sections


def _opening_box(entry: ChartEntry, size: int, top: int) -> Markup:
    """Draw what the hands of one size and top card do. The smoothest hands' action is first."""
    places = [
        place for place, ranks in enumerate(RANKS_AT) if len(ranks) == size and ranks[0] == top
    ]
    actions = list(dict.fromkeys(entry.action_at(place) for place in places))
    colour = "transparent"
    if actions[0] in _OPENING_TONES:
        strength = 0.35 if len(actions) == 1 else 0.15
        colour = tint(_OPENING_TONES[actions[0]], strength)
    return text(
        bold(rank_label(top)),
        [text(action.title(), style="font-size:12px") for action in actions],
        style=(
            f"width:44px;text-align:center;border:{BORDER};border-radius:6px;line-height:1.25;"
            f"padding:2px 0;background-color:{colour}"
        ),
    )
