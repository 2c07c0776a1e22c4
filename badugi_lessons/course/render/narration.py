"""A deal's events in plain words."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from badugi_lessons._util import join_words, pluralise
from badugi_lessons.game.cards import UNKNOWN
from badugi_lessons.game.engine import Rules, events as ev

from .cards import inline_cards, text_with_cards
from .markup import join

YOU = "You"


def pot_name(number: int, pots: int) -> str:
    """Return the name of one of a deal's pots. Number 0 is the main pot."""
    if number == 0:
        return "the main pot" if pots > 1 else "the pot"
    return f"side pot {number}" if pots > 2 else "the side pot"


def count_pots(events: Sequence[ev.Event]) -> int:
    """Return how many pots have been won, or 1 if none has been yet."""
    return 1 + max((event.pot for event in events if isinstance(event, ev.Won)), default=0)


def narrate(events: Sequence[ev.Event], rules: Rules, names: Sequence[str]) -> list[Markup]:
    """Return one sentence for each event. It is empty where there is nothing worth saying."""
    pots = count_pots(events)
    return [_sentence_for(event, rules, names, pots) for event in events]


def _sentence_for(event: ev.Event, rules: Rules, names: Sequence[str], pots: int) -> Markup:
    if isinstance(event, ev.StreetBegan):
        return join(rules.streets[event.street].name, ".")
    if isinstance(event, ev.Shared):
        return join("Too few cards are left, so all share ", inline_cards(event.cards), ".")
    if isinstance(event, ev.Reshuffled):
        return join("The stub is too short, so it is shuffled with the discards and folds.")
    name = names[event.seat]
    return _sentence(name, describe_event(event, rules, pots, is_you=name == YOU))


@lru_cache(8192)  # A table's whole log is drawn again after each action, for each of its players.
def _sentence(name: str, description: str) -> Markup:
    return join(name, " ", text_with_cards(description), ".") if description else Markup()


def describe_event(event: ev.Event, rules: Rules, pots: int = 1, *, is_you: bool = False) -> str:
    """Return what a player did, without their name: "folds", or "fold" to go after "You"."""
    s = "" if is_you else "s"  # The ending of the verb, here and in the functions below.
    match event:
        case ev.Dealt():
            return _describe_dealt(event, s)
        case ev.Drew():
            return _describe_draw(event, s)
        case ev.Showed(hand=hand):
            values = join_words(ranking.value(hand) for ranking in rules.rankings)
            return f"show{s} {hand.label}: {values}"
        case ev.Mucked():
            return f"give{s} up without showing"
        case ev.Won(amount=amount, pot=pot, ranking=ranking):
            half = f"{ranking.half_name} of " if ranking and len(rules.rankings) > 1 else ""
            return f"win{s} {amount:,} from {half}{pot_name(pot, pots)}"
    return _describe_betting(event, s)


def _describe_dealt(event: ev.Dealt, s: str) -> str:
    """Describe the cards that a player is dealt, or return "" if none of them can be seen."""
    visible = []
    if event.down and UNKNOWN not in event.down:
        visible.append(f"{event.down.label} face down" if event.up else event.down.label)
    if event.up:
        visible.append(f"{event.up.label} face up")
    return f"get{s} {join_words(visible)}" if visible else ""


def _describe_draw(event: ev.Drew, s: str) -> str:
    if not event.new:
        return f"stand{s} pat"
    if UNKNOWN in event.new or UNKNOWN in event.discards:
        return f"draw{s} {pluralise(len(event.new), 'card')}"
    return f"discard{s} {event.discards.label} and draw{s} {event.new.label}"


def _describe_betting(event: ev.Event, s: str) -> str:
    """Describe an event of a betting round, or return "" for any other."""
    all_in = ""
    if isinstance(event, ev.Called | ev.Raised) and event.all_in:
        all_in = " and is all-in" if s else " and are all-in"
    match event:
        case ev.Posted(amount=amount, kind=kind):
            article = "an" if kind in ("ante", "extra blind") else "a"
            return f"post{s} {article} {kind} of {amount:,}"
        case ev.Folded():
            return f"fold{s}"
        case ev.Checked():
            return f"check{s}"
        case ev.Called(amount=amount):
            return f"call{s} {amount:,}{all_in}"
        case ev.Raised(to=amount, verb=verb):
            first_word, *other_words = verb.split()  # "raise to" becomes "raises to".
            return " ".join([first_word + s, *other_words, f"{amount:,}{all_in}"])
        case ev.Returned(amount=amount):
            return f"take{s} back {amount:,} that nobody called"
    return ""
