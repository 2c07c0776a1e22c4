"""The site on ordinary web hosts, and what it says when it cannot start."""

import json
import re

import pytest
from playwright.sync_api import expect

from .lab import PATIENCE
from .site import Reader
from .web_hosts import AS_INSTALLED, FUSSY, nginx, spoiling

pytestmark = pytest.mark.thorough

thorough = pytest.mark.thorough


def test_it_runs_on_nginx_as_installed(reader, site_folder):
    with nginx(site_folder, AS_INSTALLED) as reader.address:
        reader.click(reader.open("index").live("GuidedHand"), "Call 2")
        expect(reader.page.locator("#failure")).to_be_hidden()
        reader.page.goto("about:blank")


@thorough
def test_a_fussy_host_that_redirects_starts_python_once_and_works_offline(reader, site_folder):
    page = reader.page
    with nginx(site_folder, FUSSY) as reader.address:
        reader.open("01_rules").live("Exercise")
        assert page.url.endswith("/01_rules")
        reader.follow("practice")
        reader.live("Practice")
        page.go_back()
        reader.live("Exercise")
        page.locator("#contents a[aria-current] + ul a").last.click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download this page as a notebook").click()
        assert download.value.suggested_filename == "01_rules.ipynb"
        assert json.loads(download.value.path().read_bytes())["nbformat"] == 4
        page.get_by_role("link", name="Badugi Lessons", exact=True).click()
        reader.live("GuidedHand")
        assert len(reader.workers) == 1
        expect(page.locator("#offline")).to_contain_text("works offline", timeout=PATIENCE)
    for name in ("", "index.html", "02_hand_ranking", "03_betting.html", "rules-sheet"):
        assert page.goto(reader.address + name).ok
    reader.open("05_quiz").follow("study")
    reader.click(reader.live("Explorer"), "Raise")


def test_the_offline_copy_has_only_the_commonest_endings(site_folder):
    files = json.loads(re.search(r"FILES = (.*);", (site_folder / "offline.js").read_text())[1])
    assert {name.rpartition(".")[2] for name in files} == {
        "html",
        "js",
        "css",
        "json",
        "png",
        "svg",
    }
    assert [name for name in files if re.search(r"(^|/)[._]", name)] == []
    assert (site_folder / "notebooks/01_rules.ipynb").exists()


def missing(request):
    request.send_error(404)


def cut_short(request):
    request.reply(request.content[:-900], request.guess_type(request.path))


def hung_up(request):
    request.close_connection = True


def of_another_build(request):
    request.reply(request.content.replace(b"app-", b"app-0"), "application/json")


@pytest.fixture
def failing(reader):
    """A reader whose console is expected to hold errors."""
    yield reader
    reader.context.close()
    reader.faults.clear()


def expect_failure(reader, cause):
    expect(reader.page.locator("#failure")).to_contain_text(re.compile(cause), timeout=PATIENCE)
    expect(reader.page.locator("#failure")).to_be_in_viewport()
    expect(reader.page.get_by_text("Loading…")).to_have_count(0)


FAULTS = [
    ({"wasm": missing}, r"pyodide-wasm-gz\.png is missing"),
    ({"/app-": missing, "file-checks": of_another_build}, "has been updated.*Reload"),
    ({"-gz.png": hung_up, "file-checks": hung_up}, "cannot be reached. Check your connection"),
    (
        {".js": lambda request: request.reply(request.content, "text/plain")},
        r"wrong type \(text/pl",
    ),
    ({"course-gz": cut_short}, r"course-gz\.png is damaged"),
    pytest.param({"wasm": cut_short}, r"wasm-gz\.png is damaged", marks=thorough),
    pytest.param({"stdlib": cut_short}, r"stdlib-gz\.png is damaged", marks=thorough),
    pytest.param({"sheet.js": cut_short}, r"sheet\.js is damaged", marks=thorough),
    pytest.param({"pyodide-main": cut_short}, r"main\.js is damaged", marks=thorough),
    pytest.param({"worker.js": missing}, r"worker\.js is missing", marks=thorough),
    pytest.param({"pyodide-lock": missing}, r"lock\.json is missing", marks=thorough),
    pytest.param({"stdlib": lambda request: request.send_error(403)}, "refuses", marks=thorough),
    pytest.param({"stdlib": lambda request: request.send_error(503)}, "error 503", marks=thorough),
    pytest.param(
        {"libraries": lambda request: request.reply(b"<p>Home", "text/html")},
        r"libraries-gz\.png is missing",
        marks=thorough,
    ),
]


@pytest.mark.parametrize(("faults", "cause"), FAULTS)
def test_a_failure_to_start_names_its_cause(failing, site_folder, faults, cause):
    with spoiling(site_folder, faults) as failing.address:
        expect_failure(failing.open("01_rules"), cause)


def test_a_browser_without_webassembly_is_told_so(failing, site_folder):
    def without_webassembly(request):
        request.reply(b"delete globalThis.WebAssembly;" + request.content, "text/javascript")

    with spoiling(site_folder, {"load_python.js": without_webassembly}) as failing.address:
        failing.page.add_init_script("delete window.WebAssembly")
        expect_failure(failing.open("01_rules"), "needs WebAssembly")


def test_a_page_opened_from_its_folder_says_that_it_needs_an_address(_browser, site_folder):
    with _browser.new_context() as context:
        expect_failure(Reader(context, f"{site_folder.as_uri()}/").open("index"), "--serve")


@thorough
def test_a_download_that_never_ends_is_reported_and_may_still_finish(failing, site_address):
    held = []
    failing.context.route("**/stdlib-gz.png", lambda route: held.append(route), times=1)
    failing.page.clock.install()
    failing.open("01_rules")
    for _ in range(300):  # Each piece of the other downloads starts the wait again.
        failing.page.wait_for_timeout(200)
        if held and "has not started yet" in failing.page.locator("#failure").inner_text():
            break
        failing.page.clock.fast_forward(21_000)
    else:
        pytest.fail("The reader was never told.")
    held[0].continue_()
    failing.live("Exercise")
    expect(failing.page.locator("#failure")).to_be_hidden()


@thorough
def test_a_library_that_fails_later_names_its_cause_and_offline_is_not_claimed(
    failing, site_folder
):
    faults = {"numpy": cut_short}
    with spoiling(site_folder, faults) as failing.address:
        failing.open("index").live("GuidedHand")
        offline = failing.page.locator("#offline")
        expect(offline).to_contain_text("could not be copied", timeout=PATIENCE)
        failing.follow("study")
        failing.cell("Explorer").scroll_into_view_if_needed()
        note = failing.page.locator("#failure")
        expect(note).to_contain_text("numpy-gz.png is damaged", timeout=PATIENCE)
        faults |= {"numpy": missing, "file-checks": of_another_build}
        failing.run(failing.cell("Explorer"))
        expect(note).to_contain_text("has been updated", timeout=PATIENCE)
