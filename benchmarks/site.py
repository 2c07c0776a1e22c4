"""The site beside JupyterLab, on the same lesson and on loopback: `python -m benchmarks.site`."""

import gzip
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from badugi_lessons.hosts import main as command
from tests.browser.lab import chromium, running_lab
from tests.browser.site import Reader, serving

from .timing import report

LESSON, RUNS = "00_start_here", 3
# From a click on one of the quiz's buttons to the change in the page.
CLICKS = """async (widget) => {
    const times = [];
    for (let n = 0; n < 30; n++) {
        const page = widget.firstChild, what = { subtree: true, childList: true };
        const changed = new Promise((go) => new MutationObserver(go).observe(page, what));
        const began = performance.now();
        widget.querySelector("[data-act=next], [data-act=answer]").click();
        await changed;
        times.push(performance.now() - began);
        await new Promise((done) => setTimeout(done, 50));
    }
    return times;
}"""


def visit(page, go):
    """The seconds until the lesson's text shows, and until its first widget can be used."""
    began = time.perf_counter()
    go()
    page.get_by_role("heading", name="Start here").wait_for()
    text = time.perf_counter() - began
    page.locator(".bl-host button").first.wait_for()
    return text, time.perf_counter() - began


def clicks(page, widget):
    widget.get_by_label("Your name").fill("Wren")
    page.keyboard.press("Enter")
    widget.locator("[data-act=answer]").first.wait_for()
    return widget.evaluate(CLICKS)


def on_the_site(browser, folder):
    cold, cached = [], []
    with serving(folder) as address:
        for _ in range(RUNS):
            context, asked = browser.new_context(), set()
            context.on("request", lambda request, asked=asked: asked.add(request.url))
            reader = Reader(context, address)
            page, lesson = reader.page, f"{address}{LESSON}.html"
            cold.append(
                visit(page, lambda page=page, at=lesson: page.goto(at, wait_until="commit"))
            )
            files = [folder / url.removeprefix(address) for url in asked if url.startswith(address)]
            page.get_by_text("now works offline").wait_for()
            page.goto("about:blank")
            cached.append(
                visit(page, lambda page=page, at=lesson: page.goto(at, wait_until="commit"))
            )
            began = time.perf_counter()
            reader.follow("05_quiz")
            quiz = reader.live("Quiz")
            turning, times = time.perf_counter() - began, clicks(page, quiz)
            context.close()
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    return cold, cached, turning, times, size


def in_jupyter(browser, folder):
    with running_lab(browser, folder) as lab:
        lesson = f"{lab.address}/lab/tree/{LESSON}.ipynb?reset&token={lab.token}"
        visits = []
        for _ in range(RUNS + 1):
            lab.shut_down()
            visits.append(visit(lab.page, lambda: lab.page.goto(lesson, wait_until="commit")))
        lab.lesson("05_quiz")
        return visits[0], visits[1:], clicks(lab.page, lab.widgets.first)


def main():
    with TemporaryDirectory() as folder, chromium() as browser:
        command(["site", f"{folder}/site"])
        cold, cached, turning, times, size = on_the_site(browser, Path(folder, "site"))
        first, later, lab_times = in_jupyter(browser, Path(folder, "lab"))
    for what, ours, theirs, most in [
        ("Text, first visit", median(text for text, _ in cold), first[0], 1),
        ("A live widget, first visit", median(live for _, live in cold), first[1], 4),
        (
            "A live widget, cached",
            median(live for _, live in cached),
            median(x for _, x in later),
            2,
        ),
        ("A click in the quiz", median(times) / 1000, median(lab_times) / 1000, 0.1),
    ]:
        measured = f"{ours:.3f} s, {ours / theirs:.2f} of JupyterLab's {theirs:.3f}"
        report(what, measured, f"under {most} s", ours < most)
    report("Fetched for the first widget", f"{size / 1e6:.1f} MB gzipped", "under 10", size < 1e7)
    print(f"     The slowest of 30 clicks took {max(times):.0f} ms")
    print(f"     The next lesson's widget was live in {turning:.2f} s")


if __name__ == "__main__":
    main()
