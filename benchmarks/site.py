"""The site beside JupyterLab, on the same lesson and on loopback: `python -m benchmarks.site`."""

import gzip
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from badugi_lessons.hosts import main as command
from tests.browser.lab import chromium, running_lab
from tests.browser.site import Reader, serving

from .timing import report

LESSON = "00_start_here"
RUNS = 3
TARGETS = {  # In seconds.
    "Text, first visit": 1,
    "A live widget, first visit": 4,
    "A live widget, cached": 2,
    "A click in the quiz": 0.1,
}
# This script gives the milliseconds from a click on one of the quiz's buttons to the page's change.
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


class Visit(NamedTuple):
    """The seconds until a lesson's text shows, and until its first widget can be used."""

    text: float
    widget: float


class Results(NamedTuple):
    first_visits: list[Visit]
    cached_visits: list[Visit]
    click_milliseconds: list[float]

    def median_seconds(self):
        return {
            "Text, first visit": median(visit.text for visit in self.first_visits),
            "A live widget, first visit": median(visit.widget for visit in self.first_visits),
            "A live widget, cached": median(visit.widget for visit in self.cached_visits),
            "A click in the quiz": median(self.click_milliseconds) / 1000,
        }


def time_visit(page, address):
    began = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.get_by_role("heading", name="Start here").wait_for()
    text = time.perf_counter() - began
    page.locator(".bl-host button").first.wait_for()
    return Visit(text=text, widget=time.perf_counter() - began)


def time_clicks(page, widget):
    widget.get_by_label("Your name").fill("Wren")
    page.keyboard.press("Enter")
    widget.locator("[data-act=answer]").first.wait_for()
    return widget.evaluate(CLICKS)


def measure_site(browser, folder):
    """Return the results, the seconds to open the next lesson, and the bytes first fetched."""
    first_visits = []
    cached_visits = []
    with serving(folder) as address:
        lesson = f"{address}{LESSON}.html"
        for _ in range(RUNS):
            context = browser.new_context()
            urls = set()
            context.on("request", lambda request, urls=urls: urls.add(request.url))
            reader = Reader(context, address)
            first_visits.append(time_visit(reader.page, lesson))
            files = [folder / url.removeprefix(address) for url in urls if url.startswith(address)]
            reader.page.get_by_text("now works offline").wait_for()
            reader.page.goto("about:blank")
            cached_visits.append(time_visit(reader.page, lesson))
            began = time.perf_counter()
            reader.follow("05_quiz")
            quiz = reader.live("Quiz")
            next_lesson = time.perf_counter() - began
            clicks = time_clicks(reader.page, quiz)
            context.close()
    size = sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in files)
    return Results(first_visits, cached_visits, clicks), next_lesson, size


def measure_jupyter(browser, folder):
    with running_lab(browser, folder) as lab:
        lesson = f"{lab.address}/lab/tree/{LESSON}.ipynb?reset&token={lab.token}"
        visits = []
        for _ in range(RUNS + 1):
            lab.shut_down()
            visits.append(time_visit(lab.page, lesson))
        lab.lesson("05_quiz")
        return Results(visits[:1], visits[1:], time_clicks(lab.page, lab.widgets.first))


def main():
    with TemporaryDirectory() as folder, chromium() as browser:
        command(["site", f"{folder}/site"])
        site, next_lesson, size = measure_site(browser, Path(folder, "site"))
        jupyter = measure_jupyter(browser, Path(folder, "lab"))
    for job, max_seconds in TARGETS.items():
        on_site = site.median_seconds()[job]
        in_jupyter = jupyter.median_seconds()[job]
        measured = f"{on_site:.3f} s, {on_site / in_jupyter:.2f} of JupyterLab's {in_jupyter:.3f}"
        report(job, measured, f"under {max_seconds} s", on_site < max_seconds)
    report("Fetched for the first widget", f"{size / 1e6:.1f} MB gzipped", "under 10", size < 1e7)
    print(f"     The slowest of 30 clicks took {max(site.click_milliseconds):.0f} ms")
    print(f"     The next lesson's widget was live in {next_lesson:.2f} s")


if __name__ == "__main__":
    main()
