import os
import shutil

import pytest

from .lab import find_browser, running_lab


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    if not find_browser():
        reason = "No Chromium or Chrome found. Install one, or set BADUGI_BROWSER to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(_server):
    """JupyterLab, wide, with no progress saved yet."""
    _server.shut_down()  # Or a kernel would save its learner's work again.
    shutil.rmtree(_server.home, ignore_errors=True)
    _server.width(1100)
    return _server
