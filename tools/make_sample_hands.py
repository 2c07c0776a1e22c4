"""Play the hands that the last lesson reviews: `python tools/make_sample_hands.py`.

The lesson quotes these hands, so after making them again, refresh it and run its fact tests.
"""

from dataclasses import replace
from pathlib import Path
from random import Random

from badugi_lessons import BADUGI, Deal
from badugi_lessons.game import bots
from badugi_lessons.game.engine import Action, View
from badugi_lessons.study import history

SAMPLE = Path(__file__).parent.parent / "notebooks" / "simulated_hands.phhs"
LABEL = "Simulated: computer players, play chips"
HAND_COUNT = 100
SEED = 1
OWNER = "Learner 01"


def learner(view: View, rng: Random) -> Action:
    """Play as `steady` does, but one time in five stay in with any cards."""
    bot = bots.caller if rng.random() < 0.2 else bots.steady
    return bot(view, rng)


TABLE: list[tuple[str, bots.Bot]] = [
    (OWNER, learner),
    ("Owl", bots.steady),
    ("Fox", bots.steady),
    ("Hare", bots.steady),
    ("Crow", bots.rock),
    ("Otter", bots.steady),
]


def play_hand(number: int) -> history.Record:
    """Play one deal. The button moves on each time, and everyone starts with 200 chips."""
    shift = number % len(TABLE)
    seating = TABLE[shift:] + TABLE[:shift]
    names = [name for name, _ in seating]
    deal = Deal.new(BADUGI, [200] * len(TABLE), seed=f"sample {SEED} {number}")
    rng = Random(f"players {SEED} {number}")
    while deal.to_act is not None:
        _, bot = seating[deal.to_act]
        deal = deal.after(bot(deal.view(deal.to_act), rng))
    [record] = history.loads(history.dumps(deal, names)).records
    return replace(record, owner=names.index(OWNER), id=str(number), event=LABEL)


if __name__ == "__main__":
    hands = history.dumps([play_hand(number) for number in range(1, HAND_COUNT + 1)])
    heading = "# Nobody played these hands: the Badugi Lessons simulator did, for play chips.\n\n"
    SAMPLE.write_text(heading + hands, encoding="utf-8", newline="\n")
    print(history.load(SAMPLE).results())
