"""The table of the Play page. Its coach is a switch, and it remembers where the player was."""

import json
from contextlib import suppress

from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, row, small
from badugi_lessons.course.render.styles import ALIGN_RIGHT, SPREAD_OUT
from badugi_lessons.course.widgets.panel import Drawing
from badugi_lessons.game.engine import GAMES

from .coached_table import CoachedTable


class Play(CoachedTable):
    """One table for every game, with or without the coach. It opens where it was left."""

    title = "Card table"
    games = GAMES
    _wants_coach = True
    _kept_bookmark = ""

    def __init__(self) -> None:
        super().__init__(players=6)
        self._resume()

    def _first_shuffle(self) -> str | None:
        return super()._first_shuffle() and "6 1"

    def _resume(self) -> None:
        with suppress(ValueError, LookupError, TypeError):  # The bookmark is missing or garbled.
            self.reopen(self.workspace.read_bookmark())
        self._kept_bookmark = self.bookmark()

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer:
            self._wants_coach, self.like_real, self.speed = True, False, Play.speed
            super().workspace_changed(newcomer)
            self._resume()
        else:  # They may have given or corrected their name, and their place goes with it.
            self._kept_bookmark = ""

    def _draw_page(self, after_message: bool = False) -> Drawing:
        page = super()._draw_page(after_message)
        if after_message and self.bookmark() != self._kept_bookmark:
            self._kept_bookmark = self.bookmark()
            self.workspace.write_bookmark(self._kept_bookmark)
        return page

    def bookmark(self) -> str:
        return json.dumps(json.loads(super().bookmark()) | {"coach": self._wants_coach})

    def reopen(self, bookmark: str) -> None:
        self._wants_coach = bool(json.loads(bookmark).get("coach", True))
        super().reopen(bookmark)

    @property
    def has_coach(self) -> bool:
        return self._wants_coach and super().has_coach

    def on_coach(self, yes_or_no: str) -> None:
        self._wants_coach = yes_or_no == "yes"
        self.hint = None
        self._review_and_record()

    def header(self) -> Content:
        if self.table is not self.own_sitting:
            return super().header()
        label, value = ("Coach: on", "no") if self._wants_coach else ("Coach: off", "yes")
        return row(
            button(label, "coach", value, pressed=self._wants_coach, style=QUIET),
            small(self._standing()),
            style=SPREAD_OUT,
        )

    def choices(self) -> Content:
        if self.has_coach or self._is_recorded or self.table is not self.own_sitting:
            return super().choices()
        return [self._moves(), self._undo_button(ALIGN_RIGHT)]

    def extras(self) -> Content:
        return super().extras() if self._wants_coach or self.table is not self.own_sitting else None

    def settings(self) -> Content:
        about = row(small(str(self.table.rules)), self.draw_learner_name(), style=SPREAD_OUT)
        return [about, super().settings()]
