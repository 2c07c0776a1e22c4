"""Strategy charts: how each hand plays the last round, and what to open from each seat."""

from collections.abc import Mapping
from math import ceil

from markupsafe import Markup

from badugi_lessons._util import listed, sentence
from badugi_lessons.game.cards import DECK
from badugi_lessons.study.odds import RANKS_AT, LastRound, Play, percent

from .charts import GREY, SERIES
from .markup import Content, bold, details, note, row, small, stack, table, tag, text
from .styles import LINE, UNBROKEN, Tone, tint

ACTION_COLOURS = {
    "bet": SERIES[2],
    "raise": SERIES[2],
    "bluff": SERIES[1],
    "call": SERIES[0],
    "check": SERIES[5],
    "fold": GREY,
    "stand pat": SERIES[4],
    "draw one": SERIES[0],
    "draw two": SERIES[3],
    "draw three": GREY,
}
_PLAYERS = ("First player", "Second player")
_RARE = 0.005  # An action or a point in the betting that is rarer than this is left out.


def _mix(actions: Mapping[str, float]) -> Markup:
    """One bar, divided among the actions, and the same in words."""
    taken = {action: often for action, often in actions.items() if often >= _RARE}
    bluff = "Raise as a bluff" if "raise" in actions else "Bluff"
    parts = [
        tag("div", style=f"width:{often:.0%};background-color:{ACTION_COLOURS[action]}")
        for action, often in taken.items()
    ]
    words = [
        tag(
            "span",
            tag("span", "■ ", style=f"color:{ACTION_COLOURS[action]}", aria_hidden="true"),
            (bluff if action == "bluff" else sentence(action))
            + (f" {often:.0%}" if len(taken) > 1 else ""),
            style=UNBROKEN,
        )
        for action, often in taken.items()
    ]
    shape = "display:flex;height:12px;min-width:110px;border-radius:4px;overflow:hidden"
    return stack(tag("div", parts, style=shape), row(words, gap=0, style="column-gap:10px"), gap=2)


def _point(solved: LastRound, after: str) -> Markup:
    before = after.split()
    when = (
        f"after {listed(f'a {action}' for action in before)}" if before else "to open the betting"
    )
    title = f"{_PLAYERS[len(before) % 2]}, {when}"
    rows = [
        (sentence(line.name), percent(line.share, 0), _mix(line.actions))
        for line in solved.rows(after)
    ]
    headers = ["Hand, by top card", "Held", "How often to take each action"]
    return stack(bold(title), table(headers, rows, title), gap=2)


def solution(solved: LastRound) -> Content:
    common = [after for after, often in solved.points.items() if often >= _RARE]
    # The story is told from the first player's bet, unless they nearly always check.
    opener = "" if solved.points["bet"] >= min(0.05, solved.points["check bet"]) else "check"
    facing = f"{opener} bet".strip()
    main = [after for after in common if after in ("", opener, facing)]
    later = [_point(solved, after) for after in common if after not in main]
    bettor, caller = _PLAYERS[::-1] if opener else _PLAYERS
    summary: Content = "Nobody gains by betting, so both players check."
    if facing in common:
        summary = [
            bold(
                f"{percent(solved.bluffs(opener), 0)} of the {bettor.lower()}'s bets are bluffs. "
            ),
            f"The {caller.lower()} calls or raises "
            f"{percent(1 - solved.strategy(facing)['fold'], 0)} of the time.",
        ]
    return [
        note(summary),
        [_point(solved, after) for after in main],
        details("The rest of the betting", later) if later else None,
        small(
            f"The players win {listed(percent(share, 0) for share in solved.shares)} of the pot. "
            "Exploitability: the best possible replies to their strategies would gain "
            f"{percent(ceil(1000 * solved.exploitability) / 1000)} of it at most."
        ),
    ]


def opening(play: Play) -> Content:
    """What each size of hand does, by its top card, and what its smoother hands do."""
    looks: dict[str, Tone] = {"Raise": "good", "Call": "info"}

    def cell(size: int, top: int) -> Markup:
        group = [at for at, ranks in enumerate(RANKS_AT) if (len(ranks), *ranks[:1]) == (size, top)]
        words = dict.fromkeys(play.at(place).title() for place in group)
        word, *rougher = words
        colour = tint(looks[word], 0.15 if rougher else 0.35) if word in looks else "transparent"
        style = f"width:44px;text-align:center;border:{LINE};border-radius:6px;line-height:1.25"
        return text(
            bold(DECK[4 * (top - 1)].label[:-1]),
            [text(one, style="font-size:12px") for one in words],
            style=f"{style};padding:2px 0;background-color:{colour}",
        )

    return [
        stack(
            small(f"{name}, by top card"),
            row((cell(size, top) for top in range(size, 14)), gap=4, style="align-items:stretch"),
            gap=2,
        )
        for size, name in {4: "Badugis", 3: "Three-card hands", 2: "Two-card hands"}.items()
    ]
