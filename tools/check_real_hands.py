"""Replay a folder of real histories: `python tools/check_real_hands.py FOLDER`.

Exits with 1 unless every hand in it replays to the result that its file records. The loader makes
that comparison itself. This reads the results a second way, so that a fault in the loader's own
reading cannot hide a mismatch.
"""

import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from badugi_lessons import BadugiError, evaluate
from badugi_lessons.game.engine.events import Showed, Won
from badugi_lessons.game.ranking.value import ranks_as_text
from badugi_lessons.study import history
from badugi_lessons.study.history.loading import split_lines


def pokerstars_mismatches(record: history.Record, lines: list[str]) -> Iterator[str]:
    """Compare the deal with the summary's seat lines, whose amounts the loader does not read."""
    summary = lines[lines.index("*** SUMMARY ***") + 1 :]
    if "" in summary:
        summary = summary[: summary.index("")]
    rake = summary[0].rpartition("Rake ")[2].split()[0]
    if record.rake != parse_amount(record, rake):
        yield f"the rake is {rake}, not {record.rake}"
    for seat, name in enumerate(record.players):
        seat_line = re.compile(
            rf"Seat \d+: {re.escape(name)} ((?:\(|folded|mucked|showed|collected).*)"
        )
        outcome = next(match[1] for match in map(seat_line.fullmatch, summary) if match)
        yield from payment_mismatches(record, seat, outcome)
        yield from hand_name_mismatches(record, seat, outcome)


def payment_mismatches(record: history.Record, seat: int, outcome: str) -> Iterator[str]:
    """Compare what a seat wins with what its line in the summary says that it was paid."""
    payments = re.findall(r"(?:won|collected) \((.+?)\)", outcome)
    paid = sum(parse_amount(record, payment) for payment in payments)
    prizes = [event for event in record.deal.events if isinstance(event, Won)]
    won = sum(prize.amount for prize in prizes if prize.seat == seat)
    odd_chips = len(record.players) if record.notes or record.rake else 0
    if paid != record.collected[seat] or abs(won - paid) > record.rake + odd_chips:
        yield f"{record.players[seat]} is paid {paid}, but wins {won}"


def hand_name_mismatches(record: history.Record, seat: int, outcome: str) -> Iterator[str]:
    """Compare the hand that a seat shows with the name that the summary gives it."""
    site_name = re.search(r"with a (Badugi|\d)(?:-card)?: (.+)", outcome)
    if not site_name:
        return
    for event in record.deal.events:
        if isinstance(event, Showed) and event.seat == seat:
            value = evaluate(event.hand)
            kind = "Badugi" if value.size == 4 else str(value.size)
            ranks = ranks_as_text(value.ranks).replace("-", ",")
            if site_name.groups() != (kind, ranks):
                yield f"{record.players[seat]} has {value}, not {site_name[0]}"


def phh_mismatches(record: history.Record, lines: list[str]) -> Iterator[str]:
    """Compare the stacks at the end of the deal with the file's finishing stacks."""
    fields = tomllib.loads("\n".join(lines), parse_float=Decimal)
    if "variant" not in fields:  # The lines run on to the end of a file of several hands.
        fields = next(iter(fields.values()))
    in_file = [parse_amount(record, str(stack)) for stack in fields.get("finishing_stacks", ())]
    if not in_file:
        return
    before_rake = list(record.deal.stacks)
    after_rake = [
        stack + net for stack, net in zip(record.deal.starting_stacks, record.net, strict=True)
    ]
    if after_rake != in_file or (not record.rake and before_rake != in_file):
        yield f"the stacks end at {in_file}, not {before_rake}"


def parse_amount(record: history.Record, text: str) -> int:
    number = Decimal(re.sub(r"[^\d.]", "", text))
    return int(number * 100 if record.unit.cents else number)


def all_mismatches(folder: Path, hands: history.History) -> Iterator[str]:
    yield from map(str, hands.skipped)
    hands_per_file = Counter(record.where.file for record in hands.records)
    file_lines = {name: split_lines((folder / name).read_bytes()) for name in hands_per_file}
    for name, lines in file_lines.items():
        written = sum(line.startswith(("*** SUMMARY ***", "variant")) for line in lines)
        if written != hands_per_file[name]:
            yield f"{name}: it holds {written} hands, but {hands_per_file[name]} replay"
    for record in hands.records:
        start = (record.where.line or 1) - 1
        lines = [line.strip() for line in file_lines[record.where.file][start:]]
        compare = pokerstars_mismatches if lines[0].startswith("Poker") else phh_mismatches
        for mismatch in compare(record, lines):
            yield f"{record.where}: {mismatch}"
        reloaded = history.loads(history.dumps(record)).records
        if [(hand.deal, hand.net) for hand in reloaded] != [(record.deal, record.net)]:
            yield f"{record.where}: it does not load back from PHH as it was"


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or not Path(arguments[0]).is_dir():
        print("Name one folder of hand histories: python tools/check_real_hands.py FOLDER")
        return 2
    try:
        hands = history.load(arguments[0])
    except BadugiError as error:
        print(error)
        return 1
    mismatches = list(all_mismatches(Path(arguments[0]), hands))
    for record in hands.records:
        for note in record.notes:
            print(f"note: {record.where}: {note}")
    for mismatch in mismatches:
        print(f"MISMATCH {mismatch}")
    print(f"{len(hands.records)} hands replay, {len(mismatches)} mismatches")
    return 1 if mismatches else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
