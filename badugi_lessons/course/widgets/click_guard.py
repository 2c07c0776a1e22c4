"""Decides whether a click still counts, by remembering how a panel's page has changed.

Every page has a number, its turn, and a click names the turn of the page on which it was made.
A person can be a little ahead of their page, as when they pick two cards and click Draw at once.
So their own changes never make their click too late. Anyone else's changes do.
"""

from badugi_lessons.course.render.drawn_controls import Control


class ClickGuard:
    """The controls on a panel's latest page, and the turns at which things last changed.

    A `tab` is the browser tab that made a change. It is None for a change from anywhere else, such
    as a program.
    """

    def __init__(self) -> None:
        self.turn = 0
        self.shared_state: object = None  # As it was when the latest page was drawn.
        self._html = ""
        self._controls: list[Control] = []
        self._appeared_at: dict[str, int] = {}  # The turn at which each button came, by its HTML.
        self._sign_in_turn = 0
        self._single_click_turn = 0  # The turn that followed the last click that counts only once.
        self._last_tab: str | None = None  # The tab that made the latest change.
        self._last_change_turn = 0  # The turn that followed that change.
        self._other_change_turn = 0  # The turn that followed the latest change by anyone else.

    def record_page(
        self, html: str, controls: list[Control], shared_state: object, after_message: bool
    ) -> None:
        """Remember a new page. `after_message` is false if the reader did not cause the redraw."""
        buttons = [control.html for control in controls if control.kind == "button"]
        appeared_at = 0
        if self._html and not after_message:
            if shared_state != self.shared_state:
                self.record_action(tab=None)
            elif any(button not in self._appeared_at for button in buttons):
                self.turn += 1
            appeared_at = self.turn
        self._appeared_at = {
            button: self._appeared_at.get(button, appeared_at) for button in buttons
        }
        self._html = html
        self._controls = controls
        self.shared_state = shared_state

    def record_action(self, tab: str | None, once: bool = False) -> None:
        """Note that a tab, or something else, has changed the panel."""
        if tab != self._last_tab:
            self._last_tab = tab
            self._other_change_turn = self._last_change_turn
        self.turn += 1
        self._last_change_turn = self.turn
        if once:
            self._single_click_turn = self.turn

    def record_sign_in(self) -> None:
        """Note that another learner has signed in, for whom no earlier click counts."""
        self.turn += 1
        self._sign_in_turn = self.turn

    def ignore_pending_clicks(self) -> None:
        """Treat any click that is already on its way as a second click."""
        self.turn += 1
        self._single_click_turn = self.turn

    def is_before_sign_in(self, seen: int) -> bool:
        return seen < self._sign_in_turn

    def is_second_click(self, seen: int, tab: str | None) -> bool:
        """Return whether this tab has already used up the page that it saw."""
        return seen < self._single_click_turn and self._is_only_changed_by(tab, seen)

    def find_control(self, act: str, value: str, file_count: int) -> Control | None:
        """Return a control on the latest page that could send this, preferring an enabled one."""
        matching = [
            control
            for control in self._controls
            # A panel may draw a control and then leave it out of the page.
            if control.matches(act, value, file_count) and control.html in self._html
        ]
        return min(matching, key=lambda control: control.disabled, default=None)

    def has_changed(self, control: Control | None, seen: int, tab: str) -> bool:
        """Return whether a click on page `seen` would now act on something that it did not show.

        What is typed, chosen or uploaded means the same on any page, so it is never too late.
        """
        if control is None:
            return not self._is_only_changed_by(tab, seen)
        if control.kind != "button":
            return False
        return seen < self._appeared_at[control.html] or not self._is_only_changed_by(tab, seen)

    def _is_only_changed_by(self, tab: str | None, seen: int) -> bool:
        """Return whether this tab has made every change since page `seen`."""
        earliest = self._other_change_turn if tab == self._last_tab else self._last_change_turn
        return earliest <= seen <= self.turn
