"""Replay a folder of real histories: `python tools/check_real_hands.py FOLDER`.

Exits with 1 unless every hand in it replays to the result that its file records. The loader makes
that comparison itself. This reads the results a second way, so that a fault in the loader's own
reading cannot hide a mismatch.
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from badugi_lessons import BadugiError, evaluate
from badugi_lessons.game.engine.events import Showed, Won
from badugi_lessons.game.ranking.value import spell
from badugi_lessons.study import history
from badugi_lessons.study.history.loading import lines_of


def stars_faults(record: history.Record, lines: list[str]) -> Iterator[str]:
    """Hold the deal to the summary's seat lines, whose amounts the loader does not read."""
    summary = lines[lines.index("*** SUMMARY ***") + 1 :]
    summary = summary[: summary.index("")] if "" in summary else summary
    events, rake = record.deal.events, summary[0].rpartition("Rake ")[2].split()[0]
    if record.rake != amount(record, rake):
        yield f"the rake is {rake}, not {record.rake}"
    for seat, name in enumerate(record.players):
        start = re.compile(
            rf"Seat \d+: {re.escape(name)} ((?:\(|folded|mucked|showed|collected).*)"
        )
        said = next(found[1] for line in summary if (found := start.fullmatch(line)))
        paid = sum(amount(record, n) for n in re.findall(r"(?:won|collected) \((.+?)\)", said))
        won = [e.amount for e in events if isinstance(e, Won) and e.seat == seat]
        odd_chips = len(record.players) if record.notes or record.rake else 0
        if paid != record.collected[seat] or abs(sum(won) - paid) > record.rake + odd_chips:
            yield f"{name} is paid {paid}, but wins {sum(won)}"
        named = re.search(r"with a (Badugi|\d)(?:-card)?: (.+)", said)
        for value in (evaluate(e.hand) for e in events if isinstance(e, Showed) and e.seat == seat):
            ours = str(value.size).replace("4", "Badugi"), spell(value.ranks).replace("-", ",")
            if named and named.groups() != ours:
                yield f"{name} has {value}, not {named[0]}"


def phh_faults(record: history.Record, lines: list[str]) -> Iterator[str]:
    fields = tomllib.loads("\n".join(lines), parse_float=Decimal)
    if "variant" not in fields:
        fields = next(iter(fields.values()))
    ours = [a + b for a, b in zip(record.deal.starting_stacks, record.net, strict=True)]
    theirs = [amount(record, str(stack)) for stack in fields.get("finishing_stacks", ())]
    if theirs and (ours != theirs or not (record.rake or list(record.deal.stacks) == theirs)):
        yield f"the stacks end at {theirs}, not {list(record.deal.stacks)}"


def amount(record: history.Record, text: str) -> int:
    return int(Decimal(re.sub(r"[^\d.]", "", text)) * (100 if record.unit.cents else 1))


def faults(folder: Path, hands: history.History) -> Iterator[str]:
    yield from map(str, hands.skipped)
    files = {name: lines_of((folder / name).read_bytes()) for name, _ in places(hands)}
    for name, lines in files.items():
        written = sum(line.startswith(("*** SUMMARY ***", "variant")) for line in lines)
        if written != (loaded := [file for file, _ in places(hands)].count(name)):
            yield f"{name}: it holds {written} hands, but {loaded} replay"
    for record in hands.records:
        lines = [line.strip() for line in files[record.where.file][(record.where.line or 1) - 1 :]]
        check = stars_faults if lines[0].startswith("Poker") else phh_faults
        yield from (f"{record.where}: {fault}" for fault in check(record, lines))
        again = history.loads(history.dumps(record)).records
        if [(hand.deal, hand.net) for hand in again] != [(record.deal, record.net)]:
            yield f"{record.where}: it does not load back from PHH as it was"


def places(hands: history.History) -> list[tuple[str, int | None]]:
    return [record.where for record in hands.records]


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or not Path(arguments[0]).is_dir():
        print("Name one folder of hand histories: python tools/check_real_hands.py FOLDER")
        return 2
    try:
        hands = history.load(arguments[0])
    except BadugiError as error:
        print(error)
        return 1
    found = list(faults(Path(arguments[0]), hands))
    notes = [f"note: {record.where}: {note}" for record in hands.records for note in record.notes]
    counts = f"{len(hands.records)} hands replay, {len(found)} mismatches"
    print(*notes, *(f"MISMATCH {fault}" for fault in found), counts, sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
