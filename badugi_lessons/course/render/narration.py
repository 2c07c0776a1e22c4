"""A deal's events in plain words."""

from collections.abc import Sequence

from markupsafe import Markup

from badugi_lessons._util import count, listed
from badugi_lessons.game.cards import UNKNOWN
from badugi_lessons.game.engine import Rules, events as ev

from .cards import inline, with_cards
from .markup import Content, join

YOU = "You"


def pot_name(number: int, pots: int) -> str:
    if number == 0:
        return "the main pot" if pots > 1 else "the pot"
    return f"side pot {number}" if pots > 2 else "the side pot"


def story(events: Sequence[ev.Event], rules: Rules, names: Sequence[str]) -> list[Markup]:
    """One sentence for each event; an empty one where there is nothing worth saying."""
    pots = 1 + max((event.pot for event in events if isinstance(event, ev.Won)), default=0)
    lines: list[Content] = []
    for event in events:
        if isinstance(event, ev.StreetBegan):
            lines.append(f"{rules.streets[event.street].name}.")
        elif isinstance(event, ev.Shared):
            lines.append(["Too few cards are left, so all share ", inline(event.cards), "."])
        elif isinstance(event, ev.Reshuffled):
            lines.append("The stub is too short, so it is shuffled with the discards and folds.")
        else:
            name = names[event.seat]
            deed = deed_of(event, rules, pots, "" if name == YOU else "s")
            lines.append([name, " ", with_cards(deed), "."] if deed else "")
    return [join(line) for line in lines]


def deed_of(event: ev.Event, rules: Rules, pots: int = 1, s: str = "s") -> str:
    """What a player did, without their name. `s` ends the verb: "Fox folds", "You fold"."""
    all_in = f" and {'is' if s else 'are'} all-in" if getattr(event, "all_in", False) else ""
    match event:
        case ev.Posted(amount=amount, kind=kind):
            return (
                f"post{s} {'an' if kind in ('ante', 'extra blind') else 'a'} {kind} of {amount:,}"
            )
        case ev.Dealt(down=down, up=up):
            seen = [] if UNKNOWN in down or not down else [down.label + " face down" * bool(up)]
            seen += [f"{up.label} face up"] if up else []
            return f"get{s} {listed(seen)}" if seen else ""
        case ev.Folded():
            return f"fold{s}"
        case ev.Checked():
            return f"check{s}"
        case ev.Called(amount=amount):
            return f"call{s} {amount:,}{all_in}"
        case ev.Raised(to=to, verb=verb):
            does, *rest = verb.split()
            return " ".join([does + s, *rest, f"{to:,}{all_in}"])
        case ev.Drew(discards=discards, new=new):
            if not new:
                return f"stand{s} pat"
            if UNKNOWN in new or UNKNOWN in discards:
                return f"draw{s} {count(len(new), 'card')}"
            return f"discard{s} {discards.label} and draw{s} {new.label}"
        case ev.Returned(amount=amount):
            return f"take{s} back {amount:,} that nobody called"
        case ev.Showed(hand=hand):
            return f"show{s} {hand.label}: {listed(r.value(hand) for r in rules.rankings)}"
        case ev.Mucked():
            return f"give{s} up without showing"
        case ev.Won(amount=amount, pot=pot, ranking=ranking):
            half = f"{ranking.half} of " if ranking and len(rules.rankings) > 1 else ""
            return f"win{s} {amount:,} from {half}{pot_name(pot, pots)}"
    return ""
