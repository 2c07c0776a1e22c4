"""The trainer of the full-table strategy, and the reply that measures it."""

import numpy as np
import pytest

from badugi_lessons import bots, simulate
from badugi_lessons.study import full_table
from badugi_lessons.study.full_table import Table, table_line
from badugi_lessons.study.full_table.stored_strategy import Strategy
from badugi_lessons.study.solver import BUCKET_COUNT, BUCKET_OF
from tools.train import vectors
from tools.train.against_solid import as_bot
from tools.train.batches import parent_of
from tools.train.compiling import compiled
from tools.train.match import reply_wins
from tools.train.nodes import ROOT, next_node
from tools.train.packing import pack, unpack
from tools.train.ranges import Cards
from tools.train.reply import FineHands, Reply
from tools.train.trainer import Trainer

pytestmark = pytest.mark.thorough  # Compiling takes about a minute.

EVERY_BUCKET = np.arange(BUCKET_COUNT)


@pytest.fixture(scope="module")
def cards():
    return Cards.of(full_table.stored_strategy().dealt, full_table.stored_strategy().draws)


@pytest.fixture(scope="module")
def trainer(cards):
    trainer = Trainer(cards, total_deals=200_000, max_nodes=20_000)
    trainer.run_stage()
    return trainer


@pytest.fixture(scope="module")
def briefly_trained(trainer, tmp_path_factory):
    path = tmp_path_factory.mktemp("training") / "strategy.npz"
    pack(trainer.nodes, trainer.cards, path, max_bytes=700_000)
    assert path.stat().st_size <= 700_000
    return Strategy.read(path)


def test_vectors_work_as_arrays_do():
    @compiled
    def work(rows, extent):
        a, b = vectors.load(rows[0], extent), vectors.load(rows[1], extent)
        vectors.store(rows[2], min(max(1 - a * b, 0.5), 0.9) / (b + 2))
        vectors.store(rows[3], vectors.running_total(a))
        return vectors.total(b)

    rows = np.random.default_rng(1).random((4, 256), np.float32)
    assert work(rows, (0, 0)) == pytest.approx(rows[1].sum())
    assert rows[2] == pytest.approx((1 - rows[0] * rows[1]).clip(0.5, 0.9) / (rows[1] + 2), 1e-5)
    assert rows[3] == pytest.approx(rows[0].cumsum(), 1e-5)


def test_a_little_training_plays_good_hands_and_folds_bad_ones(briefly_trained):
    node = briefly_trained.root
    for _ in range(5):
        node = briefly_trained.child[node, 0]
    folds = briefly_trained.mixes.at_nodes(np.array([node]))[0, 0]  # This is the button.
    assert folds[:10].max() < 0.05 and folds[-8:-4].min() > 0.8
    assert 0.3 < folds @ briefly_trained.dealt < 0.7


def test_training_carries_on_from_a_file(trainer, tmp_path):
    trainer.save(tmp_path / "work.npz")
    resumed = Trainer(trainer.cards, total_deals=400_000, max_nodes=20_000)
    resumed.resume(tmp_path / "work.npz")
    assert resumed.deals == trainer.deals and not resumed.is_finished
    assert all(map(np.array_equal, resumed.nodes, trainer.nodes))
    assert trainer.nodes.used > ROOT + 100


def test_the_reply_faces_exactly_what_the_package_plays():
    nodes = unpack(full_table.stored_strategy(), EVERY_BUCKET)
    rng = np.random.default_rng(1)
    for table in [Table(3), Table(6), Table(8), Table(6, posters=(4,))] * 40:
        line = table_line(table)
        node = next_node(nodes, parent_of(table), 0, line.state)
        while not line.is_over and line.node:
            assert np.array_equal(nodes.regret[node, : len(line.mix)], line.mix)
            weights = (line.shares + 0.01) ** 0.5
            choice = int(rng.choice(len(weights), p=weights / weights.sum()))
            line = line.after(choice)
            node = next_node(nodes, node, choice, line.state)


def test_a_reply_finds_the_faults_of_a_briefly_trained_strategy(briefly_trained, cards):
    others = unpack(briefly_trained, EVERY_BUCKET)
    reply = Reply(unpack(briefly_trained, EVERY_BUCKET, 50_000), others, cards)
    before, _ = reply_wins(reply.nodes, others, BUCKET_OF, 6, 200_000)
    reply.train(200_000, {6: 1})
    after, margin = reply_wins(reply.nodes, others, BUCKET_OF, 6, 200_000)
    assert after - margin > max(before, 4)


def test_the_fast_match_agrees_with_the_engine():
    """A reply that only ever calls and draws one loses the same on both."""
    hands = FineHands()
    assert (
        len(hands.cards.dealt) == 256 and (hands.bucket_of_kind[hands.kind_of] == BUCKET_OF).all()
    )
    others = unpack(full_table.stored_strategy(), hands.bucket_of_kind)
    reply = unpack(full_table.stored_strategy(), hands.bucket_of_kind)
    reply.regret[: reply.used, 1] = 2
    fast, fast_margin = reply_wins(reply, others, hands.kind_of, 6, 100_000)
    match = simulate([as_bot(reply, hands), *[bots.expert] * 5], 1200, seed=1)
    assert fast < -30
    assert fast == pytest.approx(match.win_rates[0], abs=1.5 * (fast_margin + match.margins[0]))
