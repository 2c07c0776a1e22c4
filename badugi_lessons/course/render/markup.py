"""The building blocks of every picture.

Plain text is escaped wherever it is used; only `Markup` passes through. Styles are inline, since
a notebook that has not been run keeps no others. Text takes the page's colour and backgrounds are
see-through tints, so one picture suits the light and the dark theme.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from markupsafe import Markup, escape

from .styles import BORDER, Tone, left_border, tint

Content: TypeAlias = "str | int | Iterable[Content] | None"

_ELEMENTS_WITHOUT_END_TAG = {"br", "img", "input"}


def join(*content: Content) -> Markup:
    """Put pieces end to end, escaping any plain text. None is left out."""
    return Markup(_as_html(content))


def _as_html(content: Iterable[Content]) -> str:
    """Return the pieces as one plain string. That is quicker than a `Markup` for each group."""
    parts: list[str] = []
    for piece in content:
        if isinstance(piece, Markup):
            parts.append(piece)
        elif isinstance(piece, str | int):
            parts.append(escape(piece))
        elif piece is not None:
            parts.append(_as_html(piece))
    return "".join(parts)


def tag(element: str, /, *content: Content, **attributes: object) -> Markup:
    """Draw an HTML element. Write `class_` for class and `aria_label` for aria-label.

    >>> print(tag("p", "<b>", class_="x", hidden=False))
    <p class="x">&lt;b&gt;</p>
    """
    attribute_text = "".join(
        _attribute(name, value)
        for name, value in attributes.items()
        if value is not None and value is not False
    )
    if element in _ELEMENTS_WITHOUT_END_TAG:
        return Markup(f"<{element}{attribute_text}>")
    return Markup(f"<{element}{attribute_text}>{_as_html(content)}</{element}>")


def _attribute(python_name: str, value: object) -> str:
    name = python_name.rstrip("_").replace("_", "-")
    return f' {name}=""' if value is True else f' {name}="{escape(value)}"'


def row(*content: Content, gap: int = 8, style: str = "", **attributes: object) -> Markup:
    """Put pieces side by side, wrapping when the page is narrow."""
    layout = f"display:flex;flex-wrap:wrap;align-items:center;gap:{gap}px;{style}"
    return tag("div", *content, style=layout, **attributes)


def stack(*content: Content, gap: int = 10, style: str = "", **attributes: object) -> Markup:
    """Put pieces one under another."""
    layout = f"display:flex;flex-direction:column;min-width:0;gap:{gap}px;{style}"
    return tag("div", *content, style=layout, **attributes)


def text(*content: Content, style: str = "", announce: bool = False) -> Markup:
    """Draw a paragraph. With `announce`, a screen reader reads it out whenever it changes."""
    return tag("div", *content, style=style or None, data_announce=announce)


def bold(*content: Content) -> Markup:
    return tag("b", *content)


def small(*content: Content) -> Markup:
    return text(*content, style="font-size:13px;opacity:0.85")


def heading(*content: Content) -> Markup:
    return text(*content, style="font-size:17px;font-weight:600")


def note(*content: Content, tone: Tone = "info") -> Markup:
    """Draw a tinted box for a verdict, a hint or a warning.

    Say the tone in words too, since not everyone can see the colour.
    """
    style = f"{left_border(tone)};background-color:{tint(tone)};border-radius:6px;padding:8px 12px"
    return text(*content, style=style, announce=True)


def badge(label: Content, tone: Tone = "plain") -> Markup:
    """Draw a word or two on a small tinted pill."""
    style = (
        f"background-color:{tint(tone, 0.22)};border-radius:10px;padding:1px 9px;"
        "font-size:13px;font-weight:600;white-space:nowrap"
    )
    return tag("span", label, style=style)


def frame(*content: Content) -> Markup:
    """Draw the box around a whole picture or widget."""
    style = (
        f"max-width:720px;box-sizing:border-box;padding:12px;border:{BORDER};border-radius:12px;"
        "font-family:system-ui,sans-serif;font-size:15px;line-height:1.45;text-align:left;"
        "overflow-wrap:break-word"
    )
    return stack(*content, style=style, class_="bl-frame tex2jax_ignore mathjax_ignore")


def meter(share: float, label: str, tone: Tone = "good") -> Markup:
    """Draw a bar that is filled to `share`, from 0 to 1."""
    percent = round(100 * min(1.0, max(0.0, share)))
    bar = "height:8px;border-radius:4px;background-color:"
    return tag(
        "div",
        tag("div", style=f"{bar}{tint(tone, 1)};width:{percent}%"),
        style=f"{bar}{tint('plain', 0.25)}",
        role="progressbar",
        aria_label=label,
        aria_valuenow=percent,
    )


def tally(counts: Mapping[str, int], total: int) -> Markup:
    """Show how often each thing happened, with a bar for each."""
    bars = [
        stack(text(f"{what}: {times:,} of {total:,}"), meter(times / total, what, "info"), gap=2)
        for what, times in counts.items()
    ]
    return stack(bars, gap=6, style="font-size:14px", data_announce=True)


def table(headers: Sequence[Content], rows: Iterable[Sequence[Content]], label: str) -> Markup:
    """Draw a table that scrolls sideways if need be. `label` names it to a screen reader."""
    cell = f"text-align:left;padding:5px 8px;border-bottom:{BORDER};vertical-align:middle"
    row_style = "background-color:transparent"
    head = tag("tr", [tag("th", header, style=cell, scope="col") for header in headers])
    body = [
        tag("tr", [tag("td", item, style=cell) for item in items], style=row_style)
        for items in rows
    ]
    layout = "border-collapse:collapse;table-layout:auto;width:100%;margin:0;font-size:14px"
    grid = tag("table", tag("thead", head), tag("tbody", body), style=layout)
    return tag("div", grid, style="overflow-x:auto", tabindex=0, role="group", aria_label=label)


def details(summary: Content, *content: Content, unfolded: bool = False) -> Markup:
    """Draw a section that is folded until the reader opens it. It works with no kernel."""
    return tag(
        "details",
        tag("summary", summary, style="cursor:pointer;font-weight:600"),
        stack(*content, style="margin-top:8px"),
        open=unfolded,
    )


def link(label: Content, target: str) -> Markup:
    """Draw a link to a notebook beside this one, such as "03_betting.ipynb#The-blinds"."""
    return tag("a", label, href=target, style="text-decoration:underline")
