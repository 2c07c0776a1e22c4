"""The menus with which a table's owner, or a teacher, chooses the game."""

from abc import abstractmethod

from badugi_lessons.course.render.controls import menu
from badugi_lessons.course.render.markup import Content
from badugi_lessons.course.widgets import SPEEDS
from badugi_lessons.game.engine import GAMES, Limit
from badugi_lessons.school.classes import TableSettings
from badugi_lessons.school.tables import BOT_KINDS, CLOCKS


def game_menus(settings: TableSettings) -> Content:
    """Draw the menus for what can change only between deals."""
    return [
        menu("Game", "set_game", [game.name for game in GAMES], settings.game),
        menu("Limit", "set_limit", [limit.value for limit in Limit], settings.limit),
        menu("Seats", "set_seats", range(2, settings.rules.max_players + 1), settings.seats),
    ]


def pace_menus(settings: TableSettings, *, needs_bots: bool = False) -> Content:
    """Draw the menus for what can change at any time."""
    fillers = {kind: f"{kind} bots" for kind in BOT_KINDS}
    if not needs_bots:
        fillers = {"": "nobody"} | fillers
    return [
        menu("Empty seats get", "set_bots", fillers, settings.bots),
        clock_menu(settings.clock),
        menu("Speed of the bots", "set_speed", list(SPEEDS), settings.speed),
    ]


def clock_menu(current: int) -> Content:
    clocks = {str(seconds): f"{seconds} seconds" if seconds else "no clock" for seconds in CLOCKS}
    return menu("Each turn", "set_clock", clocks, current)


class SettingsMenus:
    """Takes the acts of `game_menus` and `pace_menus`."""

    @abstractmethod
    def change_settings(self, **changes: str | int) -> None:
        """Change some fields of a `TableSettings`."""

    def on_set_game(self, game: str) -> None:
        self.change_settings(game=game)

    def on_set_limit(self, limit: str) -> None:
        self.change_settings(limit=limit)

    def on_set_seats(self, seats: str) -> None:
        self.change_settings(seats=int(seats))

    def on_set_bots(self, kind: str) -> None:
        self.change_settings(bots=kind)

    def on_set_clock(self, seconds: str) -> None:
        self.change_settings(clock=int(seconds))

    def on_set_speed(self, speed: str) -> None:
        self.change_settings(speed=speed)
