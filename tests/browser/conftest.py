import os
import shutil
from pathlib import Path

import pytest

from badugi_lessons.hosts import main

from .lab import chromium, find_browser, running_lab
from .site import Reader, serving


@pytest.fixture(scope="session")
def _browser():
    if not find_browser():
        reason = "No Chromium or Chrome found. Install one, or set BADUGI_BROWSER to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def _server(_browser, tmp_path_factory):
    with running_lab(_browser, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(_server):
    """JupyterLab, wide, with no progress saved yet."""
    _server.shut_down()  # Or a kernel would save its learner's work again.
    shutil.rmtree(_server.home, ignore_errors=True)
    _server.width(1100)
    return _server


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """One build, with a quiz and an exam of a teacher's own."""
    folder = tmp_path_factory.mktemp("www") / "a course"
    bank = Path(__file__).parents[1] / "quiz/samples/bank-1.toml"
    assert main(["site", str(folder), "--bank", str(bank), "--exam", "mock-1001"]) == 0
    return folder


@pytest.fixture(scope="session")
def site_address(site_folder):
    with serving(site_folder) as address:
        yield address


@pytest.fixture
def reader(_browser, site_address):
    """A first visit. It fails the test if it asks any other host for anything, or logs an error."""
    context, asked = _browser.new_context(viewport={"width": 1280, "height": 900}), []
    context.on("request", lambda request: asked.append(request.url))
    reader = Reader(context, site_address)
    yield reader
    context.close()
    assert reader.faults == []
    assert [
        url for url in asked if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))
    ] == []
