import re

import pytest

from badugi_lessons import BadugiError, RaiseTo, bots, hosts, widgets
from badugi_lessons._util import progress_bar
from badugi_lessons.course.render.controls import button, field, menu, slider, upload
from badugi_lessons.hosts.shared import APOLOGY
from tests.pages import buttons, words


class Counter(widgets.Panel):
    title = "Counter"
    total = 0

    def on_add(self, amount, *files):
        self.total += int(amount)

    def on_refuse(self, why):
        raise BadugiError(why)

    def on_work(self, _):
        self.total = sum(progress_bar.with_progress_bar(range(3), "Adding"))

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


def test_a_control_that_was_drawn_but_left_out_of_the_page_does_nothing():
    class Discarding(Counter):
        def draw(self):
            button("Add", "add", 1)
            return f"Total {self.total}"

    page = Discarding().handle({"act": "add", "value": "1"})
    assert "Total 0" in page["html"] and page["problem"]


def click(panel, act, page, value="", tab="", once=True):
    """Send what a browser sends for a click on a page."""
    message = {"act": act, "value": value, "seen": page["turn"], "once": once, "tab": tab}
    return panel.handle(message)


@pytest.mark.parametrize("redrawn", [False, True])
@pytest.mark.parametrize("widget", [widgets.Table, widgets.CoachedTable])
@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.press("raise"),
        lambda table: table.table.act(RaiseTo(8)),
        lambda table: click(table, "raise", table.redraw(), tab="another"),
    ],
    ids=["press", "the sitting itself", "another tab"],
)
def test_a_click_does_not_count_on_a_deal_that_was_changed_from_outside(widget, change, redrawn):
    table = widget(players=2, seed=1)
    table.table.opponents = [bots.maniac]
    page = table.redraw()
    assert "Call 2" in words(page["html"])
    change(table)
    if redrawn:
        table.redraw()
    changed = table.table.deal
    reply = click(table, "call", page)
    assert table.table.deal is changed
    assert "Call 4" in words(reply["html"]) and "not counted" in reply["html"]
    click(table, "call", reply)
    assert table.table.deal is not changed


def test_a_reader_may_be_ahead_of_their_own_page():
    panel = Counter()
    page = panel.redraw()
    click(panel, "type", page, "10", once=False)
    click(panel, "slide", page, "5", once=False)
    assert "Total 16" in click(panel, "add", page, "1")["html"]


def test_typing_is_kept_after_a_change_from_outside_but_the_click_is_not():
    panel = Counter()
    page = panel.redraw()
    panel.press("add", 1)
    assert "Total 11" in click(panel, "type", page, "10", once=False)["html"]
    reply = click(panel, "add", page, "1")
    assert "Total 11" in reply["html"] and "not counted" in reply["html"]


def test_a_redraw_spoils_only_the_clicks_on_buttons_that_it_changed():
    class Labelled(Counter):
        label = "Buy for 2"

        def draw(self):
            return [f"Total {self.total}", button(self.label, "add", 1), button("Add", "add", 2)]

    for value, total in [("1", 0), ("2", 2)]:
        panel = Labelled()
        page = panel.redraw()
        panel.label = "Buy for 4"
        panel.redraw()
        assert f"Total {total}" in click(panel, "add", page, value)["html"]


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
    after_a_bug = send(screen, act="type", value="x")
    assert APOLOGY in after_a_bug and "ValueError" not in after_a_bug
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
