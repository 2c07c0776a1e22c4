import re

import pytest

from badugi_lessons import BadugiError, widgets
from badugi_lessons._util import waiting
from badugi_lessons.controls import button
from badugi_lessons.widgets.panel import Panel


class Counter(Panel):
    title = "Counter"
    total = 0

    def on_add(self, amount):
        self.total += int(amount)

    def on_refuse(self, why):
        raise BadugiError(why)

    def on_work(self, _):
        self.total = sum(waiting.track(range(3), "Adding"))

    def draw(self):
        return [f"Total {self.total}", button("Add", "add", 1)]


@pytest.fixture
def shown():
    panel = Counter()
    panel._repr_mimebundle_()
    return panel


def send(panel, **message):
    panel._receive(panel._screen, message, [])
    return panel._screen.page["html"]


def test_the_still_is_the_live_markup_and_has_no_address(shown):
    bundle, _ = shown._repr_mimebundle_()
    assert shown._screen.page["html"] in bundle["text/html"]
    assert bundle["text/plain"] == "<Counter>"


def test_a_click_on_a_page_that_is_out_of_date_is_ignored(shown):
    send(shown, act="add", value="1", turn=0)
    assert "Total 1" in send(shown, act="add", value="1", turn=0)
    assert "Total 2" in send(shown, act="add", value="1", turn=1)


def test_errors_are_shown_as_text_until_the_next_click(shown):
    assert "&lt;b&gt;no" in send(shown, act="refuse", value="<b>no")
    assert "ValueError" in send(shown, act="add", value="x")
    assert "big.txt is over 8 MB" in send(shown, problem="big.txt is over 8 MB.")
    assert "did not work" not in send(shown, act="add", value="1")


def test_a_long_job_reports_its_progress_to_the_page(shown, monkeypatch):
    sent = []
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 0)
    monkeypatch.setattr(shown._screen, "send", sent.append)
    assert "Total 3" in send(shown, act="work", value="")
    assert (sent[0], sent[-1]) == ({"label": "Adding", "share": 0}, {})


@pytest.mark.parametrize(
    ("name", "act"),
    [("Judge", "first")]
    + [(name, "type") for name in ("HandPicker", "OutsGrid", "EquityCalculator", "BreakOrKeep")],
)
def test_a_mistyped_hand_stays_in_its_box_to_be_corrected(name, act):
    panel = getattr(widgets, name)()
    panel.press(act, "As 2h 3x Kc")
    assert "did not work" in panel.html and 'value="As 2h 3x Kc"' in panel.html
    panel.press(act, "As 2h 3d Qc")
    assert "did not work" not in panel.html and "3x" not in re.sub("base64,.*", "", panel.html)
