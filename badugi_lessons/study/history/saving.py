"""Writes deals as PHH."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TypeAlias

from badugi_lessons._util import BadugiError, as_path, one_a_seat, write_files
from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.game.engine import Deal, events as ev

from . import phh_rules
from .record import Place, Record, Unit, all_in_folds, prizes

Hands: TypeAlias = Deal | Record | Iterable[Deal | Record]


def dumps(hands: Hands, players: Sequence[str] | None = None) -> str:
    """A finished deal or a record as PHH text, or a list of them as PHHS. `players` names seats.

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
        return _one(hands, players)
    return "\n".join(f"[{number}]\n{_one(hand, players)}" for number, hand in enumerate(hands, 1))


def save(hands: Hands, path: str | os.PathLike[str], players: Sequence[str] | None = None) -> Path:
    """Write one deal or record to a .phh file, or a list of them to a .phhs file.

    >>> from badugi_lessons import Fold
    >>> save(Deal.new(seed=1).after(Fold()), "mine.phh").name
    'mine.phh'
    """
    text, target = dumps(hands, players), as_path(path, "The file to write")
    suffix = ".phh" if isinstance(hands, Deal | Record) else ".phhs"
    if not text:
        raise BadugiError("There are no hands to save.")
    if target.suffix.lower() != suffix:  # This also keeps a site's own files from being replaced.
        what = "one hand" if suffix == ".phh" else "a list of hands"
        raise BadugiError(f"A file of {what} ends in {suffix}, but '{target.name}' does not.")
    return write_files({target: text.encode("utf-8", errors="replace")})[0]


def _one(hand: object, players: Sequence[str] | None) -> str:
    if isinstance(hand, Deal):
        hand = Record((), hand, tuple(prizes(hand)), None, Unit(), "", "", Place(""))
    if not isinstance(hand, Record):
        raise BadugiError(f"{hand!r:.40} is not a deal or a record, so it cannot be saved.")
    deal, unit = hand.deal, hand.unit
    if not deal.is_over:
        raise BadugiError("This deal is not over. Play it to the end, then save it.")
    ends = [stack + net for stack, net in zip(deal.starting_stacks, hand.net, strict=True)]
    values = phh_rules.write(deal, unit) | {
        "actions": list(_actions(deal, unit)),
        "finishing_stacks": [unit.exact(stack) for stack in ends],
    }
    optional = {
        "players": one_a_seat(players, len(deal.stacks)) or list(hand.players),
        "hand": hand.id,
        "event": hand.event,
        "currency": unit.currency,
        "_cents": unit.cents and not unit.currency,
        "_rake": unit.exact(hand.rake),
        "_owner": hand.owner is not None and hand.owner + 1,
        "_all_in_folds": [[seat + 1, street] for seat, street in all_in_folds(deal)],
        "_reshuffles": list(_reshuffles(deal)),
    }
    values |= {name: value for name, value in optional.items() if value}
    ours_last = sorted(values, key=lambda name: name.startswith("_"))
    return "".join(f"{name} = {_toml(values[name])}\n" for name in ours_last)


def _actions(deal: Deal, unit: Unit) -> Iterator[str]:
    owed: list[str] = []  # PHH has all the discards of a round first, then all the new cards.
    shared = Hand()
    for event in deal.events:
        if not isinstance(event, ev.Drew | ev.Reshuffled):
            yield from owed
            owed = []
        player = f"p{getattr(event, 'seat', 0) + 1}"
        match event:
            case ev.Dealt(down=down, up=up):
                yield f"d dh {player} {_cards(down + up)}"
            case ev.Shared(cards=shared):
                yield f"d db {_cards(shared)}"
            case ev.Posted(kind="bring-in"):
                yield f"{player} pb"
            case ev.Folded():
                yield f"{player} f"
            case ev.Checked() | ev.Called():
                yield f"{player} cc"
            case ev.Raised(to=to):
                yield f"{player} cbr {unit.exact(to)}"
            case ev.Drew(discards=discards, new=new):
                yield f"{player} sd {_cards(discards)}".rstrip()
                owed += [f"d dh {player} {_cards(new)}"] if new else []
            case ev.Showed(hand=hand):
                yield f"{player} sm {_cards(hand.without(shared))}"
            case ev.Mucked():
                yield f"{player} sm"


def _reshuffles(deal: Deal) -> Iterator[int]:
    """How many cards had been drawn before each reshuffle."""
    drawn = 0
    for event in deal.events:
        if isinstance(event, ev.Reshuffled):
            yield drawn
        drawn += len(event.new) if isinstance(event, ev.Drew) else 0


def _cards(cards: Iterable[Card]) -> str:
    return "".join(card.text for card in cards)


def _toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{name} = {_toml(item)}' for name, item in value.items())}}}"
    if isinstance(value, Decimal):
        return str(value)
    # JSON writes text, whole numbers, true and false as TOML does, but for one control character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
