"""Keeps every test, doctest and notebook away from the real progress of whoever runs them."""

import os
import tempfile

import pytest


def pytest_configure(config):
    home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    config.badugi_home = home.name
    os.environ.update(BADUGI_HOME=home.name, TQDM_DISABLE="1")


def pytest_collection_modifyitems(config, items):
    """The slowest tests wait for BADUGI_THOROUGH=1, which CI sets."""
    if not os.environ.get("BADUGI_THOROUGH"):
        skip = pytest.mark.skip(reason="Slow. Set BADUGI_THOROUGH=1 to run it.")
        for item in items:
            if item.get_closest_marker("thorough"):
                item.add_marker(skip)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A new home for each test. A notebook's kernel keeps the one it was started with."""
    os.environ["BADUGI_HOME"] = tempfile.mkdtemp(dir=item.config.badugi_home)


@pytest.fixture(autouse=True)
def examples_write_to_a_folder_of_their_own(request):
    if isinstance(request.node, pytest.DoctestItem) and request.node.path.suffix == ".py":
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
