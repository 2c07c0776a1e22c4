"""The built site in Chromium, under a sub-path with a space in it."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote
from urllib.request import urlopen

import pytest
from markupsafe import escape
from playwright.sync_api import expect

from badugi_lessons import history, quiz
from badugi_lessons.course import lessons
from badugi_lessons.course.widgets.quiz.dashboard import KEPT_IN_BROWSER
from badugi_lessons.hosts import main
from badugi_lessons.hosts.shared import APOLOGY, notebook_links_to_html
from badugi_lessons.hosts.stills import extract_still
from badugi_lessons.school import marking
from tests.pages import words

from .lab import PATIENCE
from .site import Reader, serving

pytestmark = pytest.mark.thorough

PAGES = sorted(path.stem for path in lessons.NOTEBOOKS.glob("*.ipynb"))


def stored(name):
    """Each code cell's output in the notebook, as HTML."""
    cells = json.loads((lessons.NOTEBOOKS / f"{name}.ipynb").read_bytes())["cells"]
    for outputs in (cell["outputs"] for cell in cells if cell["cell_type"] == "code"):
        html = "".join("".join(o.get("text") or o["data"]["text/html"]) for o in outputs)
        yield re.sub(
            r"(?s)<style.*?</style>", "", notebook_links_to_html(extract_still(html) or html)
        )


def seen(html):
    return words(html), re.findall(r' alt="(.*?)"', html.replace("&#39;", "'"))


# A notebook's words that would not be true on the site, each with what the site says instead.
SITE_WORDING = {
    "Answers are saved on this computer": "Answers are saved in this browser",
    "Your work is kept on this computer. Export it to take it elsewhere.": KEPT_IN_BROWSER,
    " Or their folder": "",
}


def expected_on_site(html):
    text, pictures = seen(html)
    for in_notebook, on_site in SITE_WORDING.items():
        text = text.replace(in_notebook, on_site)
    return text, pictures


def test_every_cell_gives_the_notebooks_output_and_python_starts_once(reader):
    reader.open("index").live("GuidedHand")
    lacking = []
    for name in PAGES:
        reader.follow(name)
        for number, html in enumerate(stored(name)):
            cell = reader.page.locator(f".cell[data-number='{number}']")
            cell.locator("> .output").evaluate("output => output.replaceChildren()")
            cell.locator(".run").dispatch_event("click")
            reader.settle()
            output = cell.locator("> .output").inner_html()
            assert seen(output) == expected_on_site(html), (name, number)
            if cell.locator(".lacks").is_visible():
                assert "needs pandas" in cell.locator(".lacks").inner_text()
                lacking.append(name)
        reader.page.set_viewport_size({"width": 360, "height": 740})
        reader.page.emulate_media(color_scheme="dark" if len(name) % 2 else "light")
        assert not reader.overflows() and reader.violations() == [], name
        reader.page.set_viewport_size({"width": 1280, "height": 900})
    assert lacking == ["12_review_your_hands"] * 3 and len(reader.workers) == 1


def test_text_needs_no_python_and_numpy_and_the_solution_wait_until_wanted(reader):
    context = reader.context.browser.new_context(java_script_enabled=False)
    plain = Reader(context, reader.address).open("02_hand_ranking")
    expect(plain.page.get_by_role("img", name="two of hearts").first).to_be_visible()
    context.close()

    context, asked = reader.context.browser.new_context(service_workers="block"), []
    context.on("request", lambda request: asked.append(request.url))
    light = Reader(context, reader.address).open("index")
    light.click(light.live("GuidedHand"), "Call 2")
    light.follow("05_quiz"), light.live("Quiz")
    light.follow("04_drawing_and_showdown"), light.live("widgets.Table")
    assert [url for url in asked if re.search("numpy|solution|chardet|jinja", url)] == []
    light.follow("study"), light.live("Explorer")
    # The puzzle needs the full table's strategy, and the explorer the two-player solution.
    assert len([url for url in asked if re.search("numpy|solution", url)]) == 3
    light.page.go_back()
    expect(light.page.get_by_role("heading", level=1)).to_contain_text("Drawing")
    context.close()


def test_code_is_edited_run_stopped_and_downloaded(reader):
    cell = reader.open("10_write_a_bot").cell("bots.check(drawing_bot")
    code = cell.get_by_label("Python code").input_value()
    reader.run(cell, "print('<b>' + first_bot.__name__)\n1 / 0")
    expect(cell.locator(".output")).to_contain_text(
        re.compile("<b>first_bot.*1 / 0.*ZeroDiv", re.S)
    )
    reader.run(cell, "while True:\n    pass", wait=False)
    cell.get_by_role("button", name="Stop").click()
    expect(cell).to_contain_text("Stopped")

    reader.run(later := reader.cell("bots.check(betting_bot"), wait=False)
    expect(cell).to_have_attribute("data-running", "", timeout=PATIENCE)
    later.get_by_role("button", name="Stop").click()
    expect(cell).to_contain_text("this cell had to run first")

    solved = re.sub(r"return Draw\(.*", "return Draw(evaluate(view.hand).dead)", code, count=1)
    reader.run(cell, solved)
    expect(cell.locator(".output")).to_contain_text("Done.")
    reader.page.reload()
    expect(cell.get_by_label("Python code")).to_have_value(solved)
    with reader.page.expect_download() as download:
        reader.page.get_by_text("Download this page as a notebook").click()
    assert solved in [
        one["source"] for one in json.loads(download.value.path().read_bytes())["cells"]
    ]
    cell.get_by_role("button", name="Undo my changes").click()
    expect(cell.get_by_label("Python code")).to_have_value(code)
    expect(cell.locator(".output")).to_contain_text("Not yet.")


def test_our_own_faults_go_to_the_console_and_a_readers_do_not(reader):
    cell = reader.open("10_write_a_bot").cell("bots.check(drawing_bot")
    reader.run(cell, "1 / 0")
    reader.run(cell, "1 +")
    expect(cell.locator(".output")).to_contain_text("SyntaxError")
    assert reader.faults == []

    spoil = "from badugi_lessons import widgets\npanel = widgets.GuidedHand()\n"
    reader.run(cell, spoil + "panel.on_call = None\npanel")
    reader.click(cell.locator(".bl-host"), "Call 2")
    expect(cell.locator(".bl-host")).to_contain_text(APOLOGY)
    expect(cell.locator(".bl-host")).not_to_contain_text("TypeError")
    reader.run(cell, spoil + "panel.draw = None\npanel")
    on_click, on_drawing = reader.faults
    assert re.search("could not handle.*Traceback.*TypeError", on_click, re.S)
    assert re.search("failed in a cell.*Traceback.*TypeError", on_drawing, re.S)
    reader.faults.clear()


def begin(reader, widget, name):
    widget.get_by_label("Your name").fill(name)
    reader.page.keyboard.press("Enter")
    reader.settle()


def saved(widget, name, folder):
    with widget.page.expect_download() as download:
        widget.get_by_role("link", name=name).first.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_two_tabs_and_a_closed_one_lose_no_answer_and_the_work_moves_to_jupyter(reader, tmp_path):
    first = reader.open("05_quiz").live("Quiz")
    begin(reader, first, "Zoë")
    other = Reader(reader.context, reader.address).open("practice")
    drill = other.live("Practice")
    expect(drill).to_contain_text("Zoë")
    # A slow cell works on an old copy of the file, while the other tab saves.
    slow = "import time, badugi_lessons as b\ntime.sleep(2)\nb.quiz.Progress().log('note', {})"
    other.run(other.cell("import widgets"), slow, wait=False)
    for _ in range(3):
        first.locator("[data-act=answer]").first.click()
        reader.click(first, "Next")
    for _ in range(3):
        for widget in (first, drill):
            widget.locator("[data-act=answer]").first.dispatch_event("click")
        for tab, widget in ((reader, first), (other, drill)):
            tab.click(widget, "Next")
    reader.page.close()

    other.page.reload()
    board = other.live("Dashboard")
    expect(board).to_contain_text("6 of 24 answered")
    board.get_by_text("Export, import or erase").click()
    other.click(board, "Export")
    assert (
        quiz.import_progress(saved(board, "Download the file", tmp_path).read_bytes())[0] == "Zoë"
    )
    progress, attempt = quiz.Progress(), quiz.start("final")
    assert [len(progress.entries(kind)) for kind in ("practice", "note")] == [3, 1]
    assert len(attempt.answers) == 6

    attempt.answer(attempt.questions[6].id, attempt.questions[6].key.id)
    file = {"name": "p.json", "mimeType": "application/json", "buffer": quiz.export_progress()}
    board.get_by_label("Import").set_input_files(file)
    expect(board).to_contain_text("7 of 24 answered")


def test_an_exam_gives_a_hand_in_that_the_teacher_marks_here_or_by_command(reader, tmp_path):
    exam = reader.open("index").page.get_by_role("main").get_by_role("link", name="Mock exam 1001")
    exam.click()
    exam = reader.live("mock-1001")
    begin(reader, exam, "Ana Lee")
    for number in range(24):
        exam.locator("[data-act=choose]").first.click()
        reader.click(exam, "Next" if number < 23 else "Finish")
    hand_in = saved(exam, "hand-in", tmp_path)
    (score,) = marking.collect(tmp_path).scores
    assert main(["report", str(tmp_path), "--out", str(tmp_path / "marks")]) == 0

    reader.follow("teacher")
    marker = reader.live("Marker")
    marker.get_by_label("Hand-in files").set_input_files(hand_in)
    expect(marker).to_contain_text("1 file added")
    reader.click(marker, "Mark")
    book = saved(marker, "Gradebook (CSV)", tmp_path).read_text("utf-8-sig")
    assert (
        re.search(f"Ana Lee,{score},24,", book) and saved(marker, "Excel", tmp_path).stat().st_size
    )

    exporter = reader.live("Exporter")
    for form in marking.FORMATS:
        exporter.locator("select[data-act=format]").select_option(form)
        reader.click(exporter, "Make")
        assert saved(exporter, "Download", tmp_path).stat().st_size > 1000, form

    reader.follow("12_review_your_hands")
    review = reader.live("HandReview()")
    hands = history.dumps(history.load(lessons.NOTEBOOKS / "simulated_hands.phhs").records[:3])
    file = {"name": "mine.phhs", "mimeType": "text/plain", "buffer": hands.encode("utf-16")}
    review.get_by_label("Your history files").set_input_files(file)
    reader.click(review, "Results")
    expect(review).to_contain_text("Starting hand")


def test_a_teachers_own_bank_has_a_live_page(reader, site_folder):
    (page,) = site_folder.glob("quiz-*.html")
    widget = reader.open(page.stem).live("widgets.Quiz")
    begin(reader, widget, "Ana")
    expect(widget.locator("[data-act=answer]").first).to_be_visible()


def test_a_browser_that_keeps_nothing_says_so_first_and_still_plays(reader):
    expect(reader.open("index").page.locator("#unsaved")).to_be_hidden()
    reader.page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('denied') }")
    reader.page.reload()
    expect(reader.page.get_by_text("This browser is not keeping your work.")).to_be_in_viewport()
    reader.click(reader.live("GuidedHand"), "Call 2")
    assert reader.violations() == []


def test_it_works_offline_and_a_rebuilt_site_replaces_the_copy(reader, site_folder, tmp_path):
    folder = shutil.copytree(site_folder, tmp_path / "www" / "site")
    (folder / "CNAME").write_text("mine")
    names = "caches.keys().then((names) => names.join())"
    with serving(folder) as reader.address:
        reader.open("index").live("GuidedHand")
        expect(reader.page.locator("#offline")).to_contain_text("works offline")
        old = reader.page.evaluate(names)
        assert main(["site", str(folder), "--no-teacher"]) == 0
        reader.follow("01_rules")
        reader.live("Exercise")
        expect(reader.page.get_by_role("link", name="For teachers")).to_have_count(0)
        for _ in range(100):
            if old in reader.page.evaluate(names):
                reader.page.wait_for_timeout(200)
        assert old not in reader.page.evaluate(names)
    reader.page.goto(reader.address)  # The server has gone.
    expect(reader.live("CourseMap")).not_to_contain_text("For teachers")
    reader.follow("study")
    reader.click(reader.live("Explorer"), "Raise")
    expect(reader.live("Explorer")).to_contain_text("the big blind to act")

    pages = {path.name: path.read_text("utf-8") for path in folder.glob("*.html")}
    assert (folder / "CNAME").exists() and len([*folder.glob("app-*")]) == 1
    assert not [name for name in pages if "teach" in name or "exam" in name]
    assert not [name for name, page in pages.items() if "teacher.html" in page]


def test_every_link_leads_somewhere(site_folder):
    pages = {path.name: path.read_text("utf-8") for path in site_folder.glob("*.html")}
    assert pages["index.html"].count('<a href="07_starting_hands.html"') == 2  # Contents and map.
    for name, page in pages.items():
        for file, anchor in re.findall(r'(?:href|src)="(?!data:|https:)([^"#]*)#?([^"]*)"', page):
            assert (site_folder / file).exists(), (name, file)
            assert not anchor or f'id="{escape(unquote(anchor))}"' in pages[file or name], (
                name,
                anchor,
            )


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ([], "files of its own that the site would replace: index.html"),
        (["--bank", "nothing.toml"], "no quiz or file"),
        (["--bank", "rules", "--bank", "rules"], "Two of the banks"),
    ],
)
def test_a_build_that_cannot_be_done_says_why_and_harms_nothing(more, cause, tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path), *more]) == 1 and cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_serve_shows_the_site_on_loopback(tmp_path):
    command = [sys.executable, "-m", "badugi_lessons", "site", tmp_path, "--serve", "--port", "0"]
    quiet = os.environ | {"BROWSER": shutil.which("true") or ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=quiet) as server:
        try:
            address = next(
                found[0] for line in server.stdout if (found := re.search(r"http\S+", line))
            )
            with urlopen(address) as page:
                assert "localhost" in address and b"Lowest wins" in page.read()
        finally:
            server.terminate()
