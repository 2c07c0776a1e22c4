"""A saved notebook holds a still picture of each widget, under a caption that says what it is."""

from badugi_lessons.course.render.markup import badge, row, small, tag


def add_caption(still: str) -> str:
    """Return a still as a notebook stores it: faded, and under a caption."""
    advice = tag("div", small("To use it, choose Run ▸ Run All Cells."), class_="bl-how")
    caption = row(badge("This is a still picture.", "warn"), advice, style="margin-bottom:4px")
    return str(tag("div", caption, tag("div", still, style="opacity:0.65")))


def extract_still(output: str) -> str:
    """Return the still that a cell's stored output holds, or "" if the output is not a still."""
    before, after = add_caption("STILL").split("STILL")
    if not output.startswith(before):
        return ""
    return output.removeprefix(before).removesuffix(after)
