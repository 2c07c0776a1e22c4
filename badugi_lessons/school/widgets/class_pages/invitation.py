"""The page that tells learners how to join a class."""

from collections.abc import Callable
from functools import lru_cache

import segno

from badugi_lessons._util import pluralise
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, tag, text
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.school.classes import Examiner

from .class_panel import ClassPanel


class Invitation(ClassPanel):
    """Shows the address, the class code and a QR code. It names nobody, to suit a projector."""

    title = "How to join"

    def __init__(self, examiner: Examiner, address: Callable[[], str], local_only: bool) -> None:
        """`address` gives the server's address. With `local_only`, no other computer reaches it."""
        super().__init__(examiner)
        self._address = address
        self._local_only = local_only

    def version(self) -> object:
        return super().version(), self._address()  # It changes with the computer's network.

    def on_admit(self, yes_or_no: str) -> None:
        self.school_class.update(self.school_class.details, admitting=yes_or_no == "yes")

    def draw(self) -> Content:
        details = self.school_class.details
        class_link = f"{self._address()}in/{details.id}/index.html"
        if details.admitting:
            switch = button("Stop new learners joining", "admit", "no")
        else:
            switch = button("Let new learners join", "admit", "yes")
        return [
            _local_only_warning() if self._local_only else None,
            row(self._steps(), qr_code(class_link), gap=16, style="justify-content:center"),
            None if details.admitting else note("New learners cannot join just now.", tone="warn"),
            small("Or send them this link: ", text(class_link, style=WRAP)),
            row(switch),
        ]

    def _steps(self) -> Content:
        code = self.school_class.details.code
        joined = f"{pluralise(len(self.school_class.joined_learners()), 'learner')} joined"
        return stack(
            text("Go to"),
            text(bold(short_address(self._address())), style=f"font-size:26px;{WRAP}"),
            text("and type the code"),
            text(f"{code[:3]} {code[3:]}", style="font:700 56px/1.1 monospace"),
            text(bold(joined), style="font-size:20px", announce=True),
            gap=6,
            style="flex:1 1 280px",
        )


def short_address(address: str) -> str:
    """Return no more of an address than has to be typed.

    >>> short_address("http://192.0.2.7:8400/")
    '192.0.2.7:8400'
    """
    return address.removeprefix("http://").rstrip("/")


@lru_cache(256)
def qr_code(address: str) -> Content:
    """Draw a link as a square for a phone's camera."""
    picture = segno.make(address).svg_data_uri(light="#fff", omitsize=True)
    return tag("img", src=picture, alt="QR code of the link", style="flex:0 1 300px;min-width:0")


def _local_only_warning() -> Content:
    return note(
        bold("Only this computer can join. "),
        "For phones and other computers, stop the server and start it again with ",
        tag("code", "--host 0.0.0.0"),
        ". The class is kept.",
        tone="warn",
    )
