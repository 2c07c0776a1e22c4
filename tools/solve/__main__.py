"""Train the solution from nothing, or measure the one that ships."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The trainer has its own threads.

import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from badugi_lessons.study.solver.solution import FILE
from badugi_lessons.study.solver.tree import ALONE, STREET, Shape, plant

from .chances import draw_chances, first_hands
from .packing import pack, unpack
from .response import Game, winnings
from .trainer import Trainer

STAGE = 24  # Iterations between one measurement and the next.
# The copies made after each stage. The first stages train the shared nodes alone, and the last
# let the newest copies settle. The total is what fits in 8 GiB.
GROWTH = [0, 32_000, 32_000, *[18_000] * 23, *[0] * 7]
ALLOWED = 4e-6  # The error of shrinking. It keeps the file just under 5 MB.
SAVE_EVERY = 300  # Seconds.


def train(state: Path) -> Trainer:
    trainer = Trainer(Game.of(plant(Shape()), first_hands(), draw_chances()), sum(GROWTH))
    if state.exists():
        trainer.resume(state)
        print(f"Resuming from {state}. Delete it to start again.")
    saved = time.monotonic()
    for stage in range(trainer.iterations // STAGE, len(GROWTH)):
        began = time.monotonic()
        for number in range(STAGE):
            if len(trainer.edges):
                trainer.iterate(tremble=5e-4, explore=None if number % 3 else 0.05)
            else:
                trainer.iterate(tremble=0.01, explore=0.3)
        pace, nodes = STAGE / (time.monotonic() - began), len(trainer.game.nodes)
        with trainer.average() as average:
            exploitability = trainer.respond(average)
            if GROWTH[stage]:
                trainer.grow(average, GROWTH[stage])
        print(
            f"Stage {stage + 1} of {len(GROWTH)}: {nodes:,} nodes, {pace:.2f} iterations a "
            f"second, exploitable for {exploitability:.2f} big bets per 100 deals",
            flush=True,
        )
        if time.monotonic() - saved > SAVE_EVERY or stage == len(GROWTH) - 1:
            trainer.save(state)
            saved = time.monotonic()
    return trainer


def measure(path: Path) -> None:
    game, policy = unpack(path)
    nodes, values = game.nodes, winnings(game, policy, free=False)
    print(f"{path.name}: {len(nodes):,} nodes in {path.stat().st_size / 1e6:.2f} MB")
    print(f"In big bets per 100 deals, the big blind wins {values[0]:+.2f} in self-play.")
    print("A best response gains this much as the big blind, as the button, and on average:")
    where = {"anywhere": nodes[:, STREET] >= 0, "at lone nodes only": nodes[:, ALONE] == 1}
    where |= {f"from draw {street} on": nodes[:, STREET] >= street for street in (1, 2, 3)}
    for name, free in where.items():
        gains = np.subtract(winnings(game, policy, free), values)
        print(f"{gains[0]:6.2f} {gains[1]:6.2f} {gains.mean():6.2f}  straying {name}", flush=True)


def main() -> None:
    parser = ArgumentParser(prog="python start.py solve", description=__doc__)
    parser.add_argument("--measure", action="store_true", help="only measure the solution")
    parser.add_argument("--out", type=Path, default=FILE, help="the solution's file")
    parser.add_argument(
        "--state", type=Path, default=Path("solving.npz"), help="where to keep the work so far"
    )
    options = parser.parse_args()
    if not options.measure:
        pack(train(options.state), options.out, ALLOWED)
        print(f"{options.state} is no longer needed, and may be deleted.")
    measure(options.out)


if __name__ == "__main__":
    main()
