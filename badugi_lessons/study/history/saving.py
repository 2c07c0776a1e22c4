"""Writes deals as PHH, the open format for poker hand histories."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TypeAlias

from badugi_lessons._util import BadugiError, as_path, check_seat_names, write_files
from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.game.engine import Deal, events as ev

from .phh_rules import write_rules
from .record import Location, Record, Unit, all_in_folds, prizes

Hands: TypeAlias = Deal | Record | Iterable[Deal | Record]


def dumps(hands: Hands, players: Sequence[str] | None = None) -> str:
    """Return a finished deal or a record as PHH text, or a list of them as PHHS text.

    `players` gives a name to each seat.

    >>> from badugi_lessons import Deal, Fold
    >>> deal = Deal.new(hands=["As 2h 3d Kd", "5c 6d 9h Ks"]).after(Fold())
    >>> print(dumps(deal))
    variant = "FB"
    ...
    actions = ["d dh p1 As2h3dKd", "d dh p2 5c6d9hKs", "p2 f"]
    finishing_stacks = [202, 198]
    ...
    """
    if isinstance(hands, Deal | Record) or not isinstance(hands, Iterable):
        return _write_hand(hands, players)
    sections = (f"[{number}]\n{_write_hand(hand, players)}" for number, hand in enumerate(hands, 1))
    return "\n".join(sections)


def save(hands: Hands, path: str | os.PathLike[str], players: Sequence[str] | None = None) -> Path:
    """Write one deal or record to a .phh file, or a list of them to a .phhs file.

    >>> from badugi_lessons import Fold
    >>> save(Deal.new(seed=1).after(Fold()), "mine.phh").name
    'mine.phh'
    """
    text = dumps(hands, players)
    target = as_path(path, "The file to write")
    if not text:
        raise BadugiError("There are no hands to save.")
    suffix = ".phh" if isinstance(hands, Deal | Record) else ".phhs"
    if target.suffix.lower() != suffix:  # This also keeps a site's own files from being replaced.
        contents = "one hand" if suffix == ".phh" else "a list of hands"
        raise BadugiError(f"A file of {contents} ends in {suffix}, but '{target.name}' does not.")
    return write_files({target: text.encode("utf-8", errors="replace")})[0]


def _write_hand(hand: object, players: Sequence[str] | None) -> str:
    record = _as_record(hand)
    deal, unit = record.deal, record.unit
    if not deal.is_over:
        raise BadugiError("This deal is not over. Play it to the end, then save it.")
    fields = write_rules(deal, unit)
    fields["actions"] = list(_write_actions(deal, unit))
    fields["finishing_stacks"] = [
        unit.to_decimal(stack + net)
        for stack, net in zip(deal.starting_stacks, record.net, strict=True)
    ]
    fields |= _optional_fields(record, players)
    # Our own fields start with an underscore, and go after the standard ones.
    names = sorted(fields, key=lambda name: name.startswith("_"))
    return "".join(f"{name} = {_to_toml(fields[name])}\n" for name in names)


def _as_record(hand: object) -> Record:
    if isinstance(hand, Record):
        return hand
    if not isinstance(hand, Deal):
        raise BadugiError(f"{hand!r:.40} is not a deal or a record, so it cannot be saved.")
    return record_of(hand)


def record_of(deal: Deal, players: Sequence[str] = (), owner: int | None = None) -> Record:
    """Return the record of a deal that was played here. `owner` is the seat whose history it is."""
    return Record(
        players=tuple(players),
        deal=deal,
        collected=tuple(prizes(deal)),
        owner=owner,
        unit=Unit(),
        id="",
        event="",
        where=Location(""),
    )


def _optional_fields(record: Record, players: Sequence[str] | None) -> dict[str, object]:
    """Return the fields that are written only when they are not empty, zero or false."""
    deal, unit = record.deal, record.unit
    fields = {
        "players": check_seat_names(players, len(deal.stacks)) or list(record.players),
        "hand": record.id,
        "event": record.event,
        "currency": unit.currency,
        "_cents": unit.cents and not unit.currency,
        "_rake": unit.to_decimal(record.rake),
        "_owner": None if record.owner is None else record.owner + 1,
        "_all_in_folds": [[seat + 1, street] for seat, street in all_in_folds(deal)],
        "_reshuffles": list(_reshuffle_points(deal)),
    }
    return {name: value for name, value in fields.items() if value}


def _write_actions(deal: Deal, unit: Unit) -> Iterator[str]:
    """Yield the deal's events as PHH actions, such as "p2 cbr 8"."""
    # PHH has all the discards of a round first and then all the new cards, so those wait here.
    replacements: list[str] = []
    shared = Hand()
    for event in deal.events:
        if not isinstance(event, ev.Drew | ev.Reshuffled):
            yield from replacements
            replacements = []
        match event:
            case ev.Dealt(seat=seat, down=down, up=up):
                yield f"d dh p{seat + 1} {_write_cards(down + up)}"
            case ev.Shared(cards=cards):
                shared = cards
                yield f"d db {_write_cards(cards)}"
            case ev.Drew(seat=seat, discards=discards, new=new):
                yield f"p{seat + 1} sd {_write_cards(discards)}".rstrip()
                if new:
                    replacements.append(f"d dh p{seat + 1} {_write_cards(new)}")
            case ev.Showed(seat=seat, hand=hand):
                yield f"p{seat + 1} sm {_write_cards(hand.without(shared))}"
            case _:
                if action := _write_action_without_cards(event, unit):
                    yield action


def _write_action_without_cards(event: ev.Event, unit: Unit) -> str | None:
    """Return a bet, fold or muck as a PHH action, or None for an event that PHH leaves out."""
    match event:
        case ev.Posted(seat=seat, kind="bring-in"):
            return f"p{seat + 1} pb"
        case ev.Folded(seat=seat):
            return f"p{seat + 1} f"
        case ev.Checked(seat=seat) | ev.Called(seat=seat):
            return f"p{seat + 1} cc"
        case ev.Raised(seat=seat, to=amount):
            return f"p{seat + 1} cbr {unit.to_decimal(amount)}"
        case ev.Mucked(seat=seat):
            return f"p{seat + 1} sm"
    return None


def _reshuffle_points(deal: Deal) -> Iterator[int]:
    """Yield how many cards had been drawn before each reshuffle."""
    cards_drawn = 0
    for event in deal.events:
        if isinstance(event, ev.Reshuffled):
            yield cards_drawn
        elif isinstance(event, ev.Drew):
            cards_drawn += len(event.new)


def _write_cards(cards: Iterable[Card]) -> str:
    return "".join(card.text for card in cards)


def _to_toml(value: object) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(_to_toml, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {_to_toml(item)}" for name, item in value.items()) + "}"
    if isinstance(value, Decimal):
        return str(value)
    # JSON writes text, whole numbers, true and false as TOML does, but for one control character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
