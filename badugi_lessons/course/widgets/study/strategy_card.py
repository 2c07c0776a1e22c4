"""The widget that shows the strategy card, and offers it as a page to print."""

from badugi_lessons.course import render
from badugi_lessons.course.render.controls import button, download
from badugi_lessons.course.render.markup import Content, row, small
from badugi_lessons.course.widgets.panel import Panel


class StrategyCard(Panel):
    """The course's rules of thumb, on one page."""

    title = "Strategy card"

    def __init__(self) -> None:
        self._wants_file = False

    def on_file(self, _: str) -> None:
        self._wants_file = True

    def draw(self) -> Content:
        control: Content = button("Make a page to print", "file")
        if self._wants_file:
            link = download("Download it", "strategy-card.html", render.strategy_card_page())
            control = [link, small("Open the file in your browser, and print it.")]
        return [row(control), render.strategy_card()]
