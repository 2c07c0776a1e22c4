"""Buttons, menus, sliders, text boxes and file choosers.

Each control has an `act`. Using the control calls the method `on_<act>(value)` of the panel that
drew it. In a still picture the controls do nothing.
"""

import base64
import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup

from .drawn_controls import Control, record
from .markup import Content, row, tag
from .styles import tint

_SHAPE = (
    "font-family:inherit;font-size:15px;line-height:1.3;border-radius:8px;padding:8px 14px;"
    "box-sizing:border-box;max-width:100%;"
)
_PLAIN = (
    f"{_SHAPE}color:inherit;background-color:{tint('plain', 0.1)};"
    f"border:1px solid {tint('plain', 0.8)};"
)
_PRIMARY = f"{_SHAPE}color:#fff;background-color:#17694a;border:1px solid #2e9a70;font-weight:600;"
QUIET = "padding:3px 10px;font-size:13px"  # The style of a button that is seldom wanted.
_PRESSED = f"background-color:{tint('info', 0.28)};border-color:{tint('info', 1)};font-weight:600;"


def bare_button(label: Content, **attributes: object) -> Markup:
    """Draw a button with no style of its own, such as a card that can be clicked.

    Its act and value are the attributes `data_act` and `data_value`.
    """
    html = tag("button", label, type="button", **attributes)
    if act := attributes["data_act"]:
        value = str(attributes["data_value"])
        disabled = bool(attributes.get("disabled"))
        record(Control("button", str(act), html, lambda sent: sent == value, disabled))
    return html


def button(
    label: Content,
    act: str | None,
    value: object = "",
    *,
    primary: bool = False,
    pressed: bool | None = None,
    repeat: bool = False,
    disabled: bool = False,
    keys: str = "",
    style: str = "",
    **attributes: object,
) -> Markup:
    """Draw a button. It acts once, however often it is clicked before the page changes.

    `pressed` makes it a switch. `repeat` lets every click count, which suits "Next". `keys`, such
    as "r b", are the keys that click it while the focus is in the widget. If the control that has
    the focus disappears, the focus goes to one with `data_focus=True`, or else to a primary one.
    """
    base_style = _PRIMARY if primary else _PLAIN
    if pressed:
        base_style += _PRESSED
    if disabled:
        base_style += "opacity:0.45;"
    first_key = keys.partition(" ")[0]
    return bare_button(
        label,
        style=base_style + style,
        disabled=disabled,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        data_act=act,
        data_value=value,
        data_repeat=repeat,
        data_primary=primary,
        data_keys=keys or None,
        aria_keyshortcuts=first_key.upper() if len(first_key) == 1 else None,
        **attributes,
    )


def timer(act: str, value: object, milliseconds: int) -> Markup:
    """Draw an unseen control, which the browser uses by itself after a wait."""
    html = tag("span", hidden=True, data_act=act, data_value=value, data_after=milliseconds)
    record(Control("button", act, html, lambda sent: sent == str(value)))
    return html


def _labelled(label: Content, *control: Content, style: str = "") -> Markup:
    layout = f"display:inline-flex;flex-wrap:wrap;align-items:center;gap:6px;max-width:100%;{style}"
    return tag("label", tag("span", label), *control, style=layout)


def menu(
    label: Content, act: str, options: Mapping[str, str] | Iterable[object], current: object
) -> Markup:
    """Draw a drop-down list. `options` lists the values, or maps each value to its label."""
    if isinstance(options, Mapping):
        labels = options
    else:
        labels = {str(option): str(option) for option in options}
    return grouped_menu(label, act, {"": labels}, current)


def grouped_menu(
    label: Content, act: str, groups: Mapping[str, Mapping[str, str]], current: object
) -> Markup:
    """Draw a drop-down list whose options are under headings. An empty heading is left out."""
    items: list[Content] = []
    for group_heading, labels in groups.items():
        options = [
            tag("option", option_label, value=value, selected=value == str(current))
            for value, option_label in labels.items()
        ]
        items.append(tag("optgroup", options, label=group_heading) if group_heading else options)
    select = tag("select", items, style=f"{_PLAIN}padding:6px", data_act=act)
    values = {value for labels in groups.values() for value in labels}
    record(Control("input", act, select, lambda sent: sent in values))
    return _labelled(label, select)


def slider(label: str, act: str, minimum: int, maximum: int, current: int, step: int = 1) -> Markup:
    """Draw a slider, which reports its value as it moves."""

    def is_in_range(sent: str) -> bool:
        is_whole_number = re.fullmatch("-?[0-9]{1,15}", sent) is not None
        return is_whole_number and minimum <= int(sent) <= maximum

    control = tag(
        "input",
        type="range",
        min=minimum,
        max=maximum,
        step=step,
        value=current,
        style="flex:1 1 110px;min-width:0;height:24px",
        aria_label=label,
        data_act=act,
    )
    record(Control("input", act, control, is_in_range))
    number = tag("b", f"{current:,g}", style="min-width:32px")
    return row(
        tag("span", label, style="min-width:72px"),
        row(control, number, style="flex:1 1 150px;flex-wrap:nowrap"),
        style="flex:1 1 auto;max-width:420px",
    )


def field(
    label: Content,
    act: str,
    current: str = "",
    *,
    submit: str | None = None,
    hint: str = "",
    lines: int = 1,
    kind: str = "text",
    width: int = 220,
    key: str = "",
) -> Markup:
    """Draw a text box. It reports on Enter, when it is left, and at a pause in long text.

    In a box of one line, Enter then sends the act `submit` too, as a button would. Boxes that
    share an act each have a `key`, which is sent before the text with a space between.
    """
    attributes = {"data_act": act, "placeholder": hint or None, "spellcheck": "false"}
    if lines > 1:
        box = tag("textarea", current, rows=lines, style=f"{_PLAIN}width:100%", **attributes)
        record(Control("input", act, box, _anything))
        return _labelled(label, box, style="width:100%")
    style = f"{_PLAIN}padding:7px 10px;width:{width}px"
    box = tag(
        "input",
        type=kind,
        value=current,
        style=style,
        data_submit=submit,
        data_key=key or None,
        **attributes,
    )
    record(Control("input", act, box, lambda sent: not key or sent.startswith(f"{key} ")))
    if submit:
        record(Control("button", submit, box, lambda sent: sent == ""))
    return _labelled(label, box)


def upload(label: str, act: str, accept: str = "", multiple: bool = False) -> Markup:
    """Draw a file chooser. It calls `on_<act>(name, content)` for each file, with its bytes."""
    box = tag(
        "input",
        type="file",
        accept=accept or None,
        multiple=multiple,
        style="max-width:100%",
        data_act=act,
    )
    record(Control("file", act, box, _anything))
    return _labelled(label, box)


def download(label: str, filename: str, content: bytes, fresh: bool = False) -> Markup:
    """Draw a link that saves `content`. With `fresh`, a click redraws the widget before saving."""
    address = "data:application/octet-stream;base64," + base64.b64encode(content).decode()
    style = f"{_PRIMARY}display:inline-block;text-decoration:none"
    return tag("a", label, href=address, download=filename, style=style, data_fresh=fresh)


def _anything(_sent: str) -> bool:
    return True
