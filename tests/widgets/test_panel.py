import re

import pytest

from badugi_lessons import BadugiError, hosts, widgets
from badugi_lessons._util import progress_bar
from badugi_lessons.course.render.controls import button, field, menu, slider, upload
from tests.pages import buttons


class Counter(widgets.Panel):
    title = "Counter"
    total = 0

    def on_add(self, amount, *files):
        self.total += int(amount)

    def on_refuse(self, why):
        raise BadugiError(why)

    def on_work(self, _):
        self.total = sum(progress_bar.track(range(3), "Adding"))

    on_hidden = on_off = on_choose = on_slide = on_type = on_file = on_add

    def draw(self):
        return [
            f"Total {self.total}",
            '<button data-act="hidden" data-value="1">',  # A user's text.
            [
                button("Add", "add", 1),
                button("Work", "work"),
                button("Off", "off", 1, disabled=True),
            ],
            [menu("Choose", "choose", [2, 3], 2), slider("Slide", "slide", 4, 6, 4)],
            [field("Why", "refuse"), field("Type", "type"), upload("File", "file")],
        ]


@pytest.mark.parametrize(
    ("act", "value", "files"),
    [("add", "1", 0), ("choose", "3", 0), ("slide", "6", 0), ("type", "9", 0), ("file", "7", 1)],
)
def test_a_panel_takes_the_controls_that_it_drew(act, value, files):
    page = Counter().handle({"act": act, "value": value}, *[b""] * files)
    assert f"Total {value}" in page["html"] and not page["problem"]


@pytest.mark.parametrize(
    ("message", "files"),
    [({"act": act, "value": "1"}, 0) for act in ("hidden", "choose", "slide", "file", "nope")]
    + [({"act": "add", "value": value}, 0) for value in ("2", "", 1, None)]
    + [({"act": "slide", "value": value}, 0) for value in ("7", "4.5", "nan", "9" * 5000)]
    + [({"act": "add", "value": "1"}, 1), ({"act": "file", "value": "1"}, 2), ({"act": ["add"]}, 0)]
    + [({"act": "add", "value": "1", "seen": "0"}, 0), (["act"], 0), (None, 0)],
)
def test_a_panel_refuses_anything_else(message, files):
    page = Counter().handle(message, *[b""] * files)
    assert "Total 0" in page["html"] and page["problem"]


def test_a_disabled_button_does_nothing():
    assert "Total 0" in Counter().handle({"act": "off", "value": "1"})["html"]


@pytest.mark.parametrize("name", widgets.__all__)
def test_every_widget_answers_its_own_buttons_and_no_other_act(name):
    panel = getattr(widgets, name)(*["rules"] * (name == "Exercise"))
    before = panel.html
    for act in (method[3:] for method in dir(panel) if method.startswith("on_")):
        if f'="{act}"' not in before:
            assert "not on the page" in panel.handle({"act": act, "value": "0"})["html"]
    assert panel.handle({})["html"] == before
    assert all(hasattr(panel, f"on_{act}") for _, act, _ in buttons(panel))


def test_a_click_on_a_page_that_is_out_of_date_is_ignored():
    panel, click = Counter(), {"act": "add", "value": "1", "once": True}
    panel.handle(click | {"seen": 0})
    assert "Total 1" in panel.handle(click | {"seen": 0})["html"]
    assert "Total 2" in panel.handle(click | {"seen": 1})["html"]


@pytest.fixture
def screen():
    panel = Counter()
    hosts.display(panel)
    return panel.send.__self__


def send(screen, **message):
    screen._receive(screen, message, [])
    return screen.page["html"]


def test_the_still_is_the_first_page_marked_as_a_still(screen):
    first = screen.page["html"]
    send(screen, act="add", value="1")
    bundle, _ = screen.panel._repr_mimebundle_()
    assert first in bundle["text/html"] and "Total 1" in screen.page["html"]
    assert "This is a still picture" in bundle["text/html"] and bundle["text/plain"] == "<Counter>"


def test_errors_are_shown_as_text_until_the_next_click(screen):
    assert "&lt;b&gt;no" in send(screen, act="refuse", value="<b>no")
    assert "ValueError" in send(screen, act="type", value="x")
    assert "big.txt is over 8 MB" in send(screen, problem="big.txt is over 8 MB.")
    assert "did not work" not in send(screen, act="add", value="1")


def test_a_long_job_reports_its_progress_to_the_page(screen, monkeypatch):
    sent = []
    monkeypatch.setattr(progress_bar, "QUIET_SECONDS", 0)
    monkeypatch.setattr(screen, "send", sent.append)
    assert "Total 3" in send(screen, act="work", value="")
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
