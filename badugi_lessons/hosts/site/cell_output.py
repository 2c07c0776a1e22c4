"""Limits what a cell shows, so that a loop that prints cannot fill the page or the memory."""

from io import StringIO

from markupsafe import Markup

from badugi_lessons.course.render.markup import join, note, tag

MAX_LINES = 200
MAX_CHARACTERS = 20_000
MAX_HTML_CHARACTERS = 1_000_000
# Printing goes on unseen up to these limits, so that a bot which prints still gets its verdict.
_MAX_WRITES = 1_000_000
_MAX_WRITTEN_CHARACTERS = 50_000_000


class TooMuchPrintingError(BaseException):
    """Stops a cell that prints without end. The cell's own `except Exception` cannot catch it."""


class Printed(StringIO):
    """Collects the start of what a cell prints."""

    _writes = 0
    _characters = 0

    def write(self, text: str) -> int:
        if self._characters <= MAX_CHARACTERS:
            super().write(text[: MAX_CHARACTERS + 1])
        self._writes += 1
        self._characters += len(text)
        if self._writes > _MAX_WRITES or self._characters > _MAX_WRITTEN_CHARACTERS:
            raise TooMuchPrintingError("The cell printed far too much, so it was stopped.")
        return len(text)

    @property
    def html(self) -> str:
        """What was printed, as far as it is shown."""
        return limited_text(self.getvalue()) if self._characters else ""


def limited_text(text: str) -> Markup:
    """Return text as HTML. If it is too long, return its start, and a note that says so."""
    lines = text[:MAX_CHARACTERS].splitlines(keepends=True)
    shown = "".join(lines[:MAX_LINES])
    if shown == text:
        return tag("pre", text)
    limit = f"{MAX_LINES} lines" if len(lines) > MAX_LINES else f"{MAX_CHARACTERS:,} characters"
    warning = f"The output is too long, so it is cut off here. Only its first {limit} are shown."
    return join(tag("pre", shown), note(warning, tone="warn"))


def limited_html(html: str) -> str:
    """Return a value's own HTML, or a note in its place if it is too large for the page."""
    if len(html) <= MAX_HTML_CHARACTERS:
        return html
    warning = (
        f"The output is too long to show: it is over {MAX_HTML_CHARACTERS:,} characters of HTML. "
        "Show a smaller part of it."
    )
    return note(warning, tone="warn")
