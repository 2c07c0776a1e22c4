"""Keeps tests away from the real progress of whoever runs them, and makes their luck repeat."""

import os
import tempfile
from random import Random, SystemRandom

import numpy as np
import pytest

LUCK = Random()


def pytest_configure(config):
    home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    config.badugi_home = home.name
    os.environ.update(BADUGI_HOME=home.name, TQDM_DISABLE="1")
    patches = pytest.MonkeyPatch()
    config.add_cleanup(patches.undo)
    draw_chance_from_luck(patches)


def draw_chance_from_luck(patches):
    """Whatever is left to chance in this process, such as an unseeded deal, follows `LUCK`."""
    real_seed, real_default_rng = Random.seed, np.random.default_rng

    def or_luck(seed):
        return LUCK.getrandbits(64) if seed is None else seed

    patches.setattr(Random, "seed", lambda rng, seed=None: real_seed(rng, or_luck(seed)))
    patches.setattr(np.random, "default_rng", lambda seed=None: real_default_rng(or_luck(seed)))
    for method in ("random", "getrandbits", "randbytes"):
        patches.setattr(SystemRandom, method, getattr(LUCK, method))


def pytest_collection_modifyitems(config, items):
    """The slowest tests wait for BADUGI_THOROUGH=1, which CI sets."""
    if not os.environ.get("BADUGI_THOROUGH"):
        skip = pytest.mark.skip(reason="Slow. Set BADUGI_THOROUGH=1 to run it.")
        for item in items:
            if item.get_closest_marker("thorough"):
                item.add_marker(skip)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Each test gets a new home and its own luck. A notebook's kernel keeps its first home."""
    LUCK.seed(f"{item.nodeid} {os.environ.get('BADUGI_LUCK', '')}")
    os.environ["BADUGI_HOME"] = tempfile.mkdtemp(dir=item.config.badugi_home)


@pytest.fixture(autouse=True)
def examples_write_to_a_folder_of_their_own(request):
    if isinstance(request.node, pytest.DoctestItem) and request.node.path.suffix == ".py":
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
