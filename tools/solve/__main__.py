"""Train the solution from nothing, or measure the one that ships."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The trainer has its own threads.

import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from badugi_lessons.study.solver.graph import IS_LONE, STREET, GameSize, build_graph
from badugi_lessons.study.solver.stored_solution import SOLUTION_FILE

from .best_response import Game, winnings
from .bucket_chances import deal_chances, draw_chances
from .packing import exploitability_by_value, pack, unpack
from .trainer import Trainer

STAGE_ITERATIONS = 24  # Iterations between one measurement and the next.
# The copies made after each stage. The first stages train the shared nodes alone, and the last
# let the newest copies settle. The total is what fits in 8 GiB.
COPIES_PER_STAGE = [0, 32_000, 32_000, *[18_000] * 23, *[0] * 7]
MAX_SHRINK_ERROR = 4e-6  # This keeps the file just under 5 MB.
SECONDS_PER_SAVE = 300


def run_stage(trainer: Trainer) -> None:
    """Run one stage's iterations. Once there are copies, only one in three trains shared nodes."""
    for iteration in range(STAGE_ITERATIONS):
        if len(trainer.edges) == 0:
            trainer.iterate(tremble=0.01, explore=0.3)
        elif iteration % 3 == 0:
            trainer.iterate(tremble=5e-4, explore=0.05)
        else:
            trainer.iterate(tremble=5e-4, explore=None)


def train(state: Path) -> Trainer:
    """Run every stage. The work is saved in the file `state`, and resumes from there."""
    game = Game.build(build_graph(GameSize()), deal_chances(), draw_chances())
    trainer = Trainer(game, max_copies=sum(COPIES_PER_STAGE))
    if state.exists():
        trainer.resume(state)
        print(f"Resuming from {state}. Delete it to start again.")
    last_saved = time.monotonic()
    for stage in range(trainer.iterations // STAGE_ITERATIONS, len(COPIES_PER_STAGE)):
        started = time.monotonic()
        run_stage(trainer)
        pace = STAGE_ITERATIONS / (time.monotonic() - started)
        node_count = len(trainer.game.nodes)
        with trainer.average() as average:
            exploitability = trainer.respond(average)
            if COPIES_PER_STAGE[stage]:
                trainer.grow(average, COPIES_PER_STAGE[stage])
        print(
            f"Stage {stage + 1} of {len(COPIES_PER_STAGE)}: {node_count:,} nodes, "
            f"{pace:.2f} iterations a second, "
            f"exploitable for {exploitability:.2f} big bets per 100 deals",
            flush=True,
        )
        if time.monotonic() - last_saved > SECONDS_PER_SAVE or stage == len(COPIES_PER_STAGE) - 1:
            trainer.save(state)
            last_saved = time.monotonic()
    return trainer


def measure(path: Path) -> None:
    """Print how much a best response gains against the solution in a file."""
    game, policy = unpack(path)
    nodes = game.nodes
    self_play = winnings(game, policy, deviates=False)
    print(f"{path.name}: {len(nodes):,} nodes in {path.stat().st_size / 1e6:.2f} MB")
    print(f"In big bets per 100 deals, the big blind wins {self_play[0]:+.2f} in self-play.")
    print("A best response gains this much as the big blind, as the button, and on average:")
    node_sets = {"anywhere": nodes[:, STREET] >= 0, "at lone nodes only": nodes[:, IS_LONE] == 1}
    node_sets |= {f"from draw {street} on": nodes[:, STREET] >= street for street in (1, 2, 3)}
    for name, deviates in node_sets.items():
        gains = np.subtract(winnings(game, policy, deviates), self_play)
        print(f"{gains[0]:6.2f} {gains[1]:6.2f} {gains.mean():6.2f}  straying {name}", flush=True)
    by_value = exploitability_by_value(nodes, policy)
    print(f"One that tells all 1,092 values apart gains {by_value:.2f} on average.")


def main() -> None:
    parser = ArgumentParser(prog="python start.py solve", description=__doc__)
    parser.add_argument("--measure", action="store_true", help="only measure the solution")
    parser.add_argument("--out", type=Path, default=SOLUTION_FILE, help="the solution's file")
    parser.add_argument(
        "--state", type=Path, default=Path("solving.npz"), help="where to keep the work so far"
    )
    options = parser.parse_args()
    if not options.measure:
        pack(train(options.state), options.out, MAX_SHRINK_ERROR)
        print(f"{options.state} is no longer needed, and may be deleted.")
    measure(options.out)


if __name__ == "__main__":
    main()
