"""What lies on the felt: the pot, the bets, the winnings and the dealer's button."""

from collections import Counter
from functools import cache, lru_cache

from markupsafe import Markup

from badugi_lessons.game.engine import View, events as ev

from .markup import row, stack, tag, text
from .narration import count_pots, pot_name
from .styles import GOLD, NO_WRAP

_DISC_STYLE = (
    "display:inline-block;box-sizing:border-box;flex:none;width:18px;height:18px;border-radius:9px;"
)
_GOLD_LABEL_STYLE = (
    f"border-radius:9px;padding:1px 6px;font-weight:700;color:#16191d;background-color:{GOLD};"
)
_CHIP_COLOURS = {500: "#8552c9", 100: "#16191d", 25: "#2f7de1", 5: "#d93a3a", 1: "#9aa3ab"}
_MAX_CHIPS_IN_PILE = 5


def pot(view: View) -> Markup:
    """Draw the pot. Once the deal is over, its chips have gone to the winners."""
    style = f"{_GOLD_LABEL_STYLE}{NO_WRAP};font-size:15px;line-height:20px"
    return row(
        _chip_pile(0 if view.is_over else view.pot),
        text(f"Pot {view.pot:,}", style=style),
        gap=3,
        style="justify-content:center",
        class_="bl-pot",
    )


def bet_or_winnings(view: View, seat: int, new_from: int) -> Markup | None:
    """Draw the chips in front of a seat, if there are any. Winnings from `new_from` on slide in."""
    if view.is_over:
        return _winnings(view, seat, new_from)
    bet = view.bets[seat]
    return _in_front(_chip_pile(bet), tag("b", f"{bet:,}")) if bet else None


def _winnings(view: View, seat: int, new_from: int) -> Markup | None:
    """Draw what a seat has won. If there is a side pot, each pot is named."""
    won_by_pot: Counter[int] = Counter()
    is_new = False
    for index, event in enumerate(view.events):
        if isinstance(event, ev.Won) and event.seat == seat:
            won_by_pot[event.pot] += event.amount
            is_new = index >= new_from
    if not won_by_pot:
        return None
    pots = count_pots(view.events)
    if pots == 1:
        label = text(f"Wins {won_by_pot.total():,}", style=_GOLD_LABEL_STYLE + NO_WRAP)
        return _in_front(_chip_pile(won_by_pot.total(), max_chips=2), label, is_new=is_new)
    labels = [
        text(f"Wins {amount:,} from {pot_name(number, pots)}", style=_GOLD_LABEL_STYLE)
        for number, amount in won_by_pot.items()
    ]
    return _in_front(stack(labels, gap=2, style="font-size:11px"), is_new=is_new)


def _in_front(*pieces: Markup, is_new: bool = False) -> Markup:
    return row(
        pieces,
        gap=4,
        style="flex-wrap:nowrap;font-size:13px",
        data_motion="win" if is_new else None,
        class_="bl-bet",
    )


@lru_cache(1024)
def _chip_pile(amount: int, max_chips: int = _MAX_CHIPS_IN_PILE) -> Markup:
    """Draw the largest of the chips that make up an amount."""
    colours: list[str] = []
    for denomination, colour in _CHIP_COLOURS.items():
        chip_count, amount = divmod(amount, denomination)
        colours += [colour] * min(chip_count, max_chips)
    style = f"{_DISC_STYLE}border:3px dashed #fff;box-shadow:-1px 1px 2px #000;margin-right:-13px;"
    chips = [
        tag("span", style=f"{style}background-color:{colour}") for colour in colours[:max_chips]
    ]
    padding = 13 if chips else 0  # This makes up for the last chip's overlap.
    return tag("span", chips, style=f"display:flex;height:18px;padding-right:{padding}px")


@cache
def dealer_button() -> Markup:
    return tag(
        "span",
        "D",
        style=f"{_DISC_STYLE}background-color:#fff;color:#16191d;font-weight:700;line-height:18px",
        role="img",
        aria_label="Has the button",
    )
