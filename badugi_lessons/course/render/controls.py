"""Controls. Using one calls `on_<act>(value)` on its widget; in a still they do nothing."""

import base64
import re
from collections.abc import Iterable, Mapping
from html import unescape

from markupsafe import Markup, escape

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
    """A button, which acts once however fast or often it is clicked before the page changes.

    `pressed` makes it a switch, and `repeat` lets every click count, as for "Next". When the
    focused control disappears, the focus goes to one with `data_focus=True`, or a primary one.
    While the focus is in the widget, any of the `keys`, such as "r b", clicks it too.
    """
    look = (_PRIMARY if primary else _PLAIN) + (_PRESSED if pressed else "")
    return tag(
        "button",
        label,
        type="button",
        style=f"{look}{'opacity:0.45;' if disabled else ''}{style}",
        disabled=disabled,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        data_act=act,
        data_value=value,
        data_repeat=repeat,
        data_primary=primary,
        data_keys=keys or None,
        aria_keyshortcuts=keys[0].upper() if len(keys.partition(" ")[0]) == 1 else None,
        **attributes,
    )


def _labelled(label: Content, *control: Content, style: str = "") -> Markup:
    layout = f"display:inline-flex;flex-wrap:wrap;align-items:center;gap:6px;max-width:100%;{style}"
    return tag("label", tag("span", label), *control, style=layout)


def menu(
    label: str, act: str, options: Mapping[str, str] | Iterable[object], now: object
) -> Markup:
    """A drop-down list. `options` is values, or a mapping from value to what is shown."""
    shown = options if isinstance(options, Mapping) else {str(o): str(o) for o in options}
    items = [tag("option", name, value=v, selected=v == str(now)) for v, name in shown.items()]
    return _labelled(label, tag("select", items, style=f"{_PLAIN}padding:6px", data_act=act))


def slider(label: str, act: str, least: int, most: int, now: int, step: int = 1) -> Markup:
    """A slider that reports as it moves."""
    control = tag(
        "input",
        type="range",
        min=least,
        max=most,
        step=step,
        value=now,
        style="flex:1 1 110px;min-width:0;height:24px",
        aria_label=label,
        data_act=act,
    )
    number = tag("b", f"{now:,g}", style="min-width:32px")
    return row(
        tag("span", label, style="min-width:72px"),
        row(control, number, style="flex:1 1 150px;flex-wrap:nowrap"),
        style="flex:1 1 auto;max-width:420px",
    )


def field(
    label: str,
    act: str,
    now: str = "",
    *,
    submit: str | None = None,
    hint: str = "",
    lines: int = 1,
    kind: str = "text",
    width: int = 220,
) -> Markup:
    """A text box, which reports on Enter, at a pause in long text, or when it is left.

    Enter also presses `submit`.
    """
    shared = {"data_act": act, "placeholder": hint or None, "spellcheck": "false"}
    if lines > 1:
        box = tag("textarea", now, rows=lines, style=f"{_PLAIN}width:100%", **shared)
        return _labelled(label, box, style="width:100%")
    style = f"{_PLAIN}padding:7px 10px;width:{width}px"
    box = tag("input", type=kind, value=now, style=style, data_submit=submit, **shared)
    return _labelled(label, box)


def upload(label: str, act: str, accept: str = "", multiple: bool = False) -> Markup:
    """A file chooser. It calls `on_<act>(name, content)` for each file, with its bytes."""
    box = tag(
        "input",
        type="file",
        accept=accept or None,
        multiple=multiple,
        style="max-width:100%",
        data_act=act,
    )
    return _labelled(label, box)


def download(label: str, filename: str, content: bytes, fresh: bool = False) -> Markup:
    """A link that saves `content`. If it has to be `fresh`, a click redraws the widget first."""
    address = "data:application/octet-stream;base64," + base64.b64encode(content).decode()
    style = f"{_PRIMARY}display:inline-block;text-decoration:none"
    return tag("a", label, href=address, download=filename, style=style, data_fresh=fresh)


def offers(page: str, act: str, value: str, files: int) -> bool:
    """Whether a control on the page could have sent this. Text, being escaped, is never one."""
    controls = re.finditer(r"<(button|input|textarea|select)( [^>]*)>", page)
    for control in controls:
        if f'="{act}"' not in control[2]:
            continue
        has = {
            name: unescape(text)
            for name, text in re.findall(r' ([\w-]+)="(.*?)"', control[2], re.S)
        }
        if has.get("data-submit") == act and not (value or files):
            return True
        if has.get("data-act") != act or "disabled" in has or files != (has.get("type") == "file"):
            continue
        if control[1] == "select":
            options = page[control.end() : page.index("</select>", control.end())]
            allowed = f'<option value="{escape(value)}"' in options
        elif has.get("type") == "range":
            whole = re.fullmatch("-?[0-9]{1,15}", value)
            allowed = bool(whole) and int(has["min"]) <= int(value) <= int(has["max"])
        else:
            allowed = has.get("data-value", value) == value
        if allowed:
            return True
    return False
