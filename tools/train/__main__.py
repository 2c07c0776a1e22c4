"""Train the full-table strategy from nothing, or measure the one that ships."""

import time
from argparse import ArgumentParser
from pathlib import Path

from badugi_lessons.study.full_table.stored_strategy import STRATEGY_FILE, Strategy
from tools.solve.bucket_chances import deal_chances, draw_chances

from .against_solid import measure_solid
from .match import reply_wins
from .nodes import ROOT, THREADS
from .packing import pack, unpack
from .ranges import Cards
from .reply import SPARE_NODES, FineHands, Reply
from .trainer import Trainer

TRAINING_DEALS = 40_000_000
SECONDS_PER_SAVE = 600
FIRST_REPLY_DEALS = 500_000  # The reply is measured after this many deals, and each doubling.
MAX_REPLY_STAGE = 8_000_000  # It never trains on more deals than this between two measurements.
REPLY_DEALS = 40_000_000
REPLY_TABLE_WEIGHTS = {3: 1, 4: 1, 5: 1, 6: 13, 7: 2, 8: 2}
SOLID_REPLY_DEALS = 900_000
MATCH_DEALS = 8_000_000


def train(state: Path, out: Path, deals: int) -> None:
    """Run every stage. The work is saved in the file `state`, and resumes from there."""
    trainer = Trainer(Cards.of(deal_chances(), draw_chances()), deals)
    if state.exists():
        trainer.resume(state)
        print(f"Resuming from {state}. Delete it to start again.")
    last_saved = time.monotonic()
    while not trainer.is_finished:
        started, deals_before = time.monotonic(), trainer.deals
        trainer.run_stage()
        pace = (trainer.deals - deals_before) / (time.monotonic() - started)
        print(
            f"{trainer.deals / deals:4.0%} done: {trainer.nodes.used - ROOT:,} nodes added, "
            f"{pace / THREADS:,.0f} deals a second on each core, "
            f"about {(deals - trainer.deals) / pace / 60:.0f} minutes to go",
            flush=True,
        )
        if time.monotonic() - last_saved > SECONDS_PER_SAVE or trainer.is_finished:
            trainer.save(state)
            last_saved = time.monotonic()
    pack(trainer.nodes, trainer.cards, out)
    print(f"Wrote {out}. {state} is no longer needed, and may be deleted.")


def measure(path: Path, deals: int) -> None:
    """Print what a reply wins from the strategy in a file, as its training goes on."""
    strategy, hands = Strategy.read(path), FineHands()
    others = unpack(strategy, hands.bucket_of_kind)
    reply = Reply(unpack(strategy, hands.bucket_of_kind, SPARE_NODES), others, hands.cards)
    print(f"{path.name}: {len(strategy.child):,} nodes in {path.stat().st_size / 1e6:.2f} MB")
    print("With real cards, a reply wins this many big bets per 100 deals.")
    while reply.deals < deals:
        stage = min(max(reply.deals, FIRST_REPLY_DEALS), MAX_REPLY_STAGE, deals - reply.deals)
        reply.train(stage, REPLY_TABLE_WEIGHTS)
        results = []
        for players in REPLY_TABLE_WEIGHTS if reply.deals >= deals else [6]:
            wins, margin = reply_wins(reply.nodes, others, hands.kind_of, players, MATCH_DEALS)
            results.append(f"{wins:.1f} ± {margin:.1f} at {players} seats")
        print(f"After {reply.deals:,} deals of training: {', '.join(results)}", flush=True)


def main() -> None:
    parser = ArgumentParser(prog="python start.py train", description=__doc__)
    parser.add_argument("--measure", action="store_true", help="train a reply to the strategy")
    parser.add_argument("--solid", action="store_true", help="train a reply to the bot solid")
    parser.add_argument("--deals", type=int, help="how long to train the strategy, or the reply")
    parser.add_argument("--out", type=Path, default=STRATEGY_FILE, help="the strategy's file")
    parser.add_argument(
        "--state", type=Path, default=Path("training.npz"), help="where to keep the work so far"
    )
    options = parser.parse_args()
    if options.solid:
        measure_solid(Strategy.read(options.out), options.deals or SOLID_REPLY_DEALS)
    elif options.measure:
        measure(options.out, options.deals or REPLY_DEALS)
    else:
        train(options.state, options.out, options.deals or TRAINING_DEALS)


if __name__ == "__main__":
    main()
