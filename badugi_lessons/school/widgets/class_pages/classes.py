"""Making a class, and inviting its learners."""

import segno

from badugi_lessons._util import count
from badugi_lessons.course.render.controls import button, field
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    link,
    note,
    row,
    small,
    stack,
    tag,
    text,
)
from badugi_lessons.course.render.styles import APART, RULED, WRAP
from badugi_lessons.course.widgets import Panel
from badugi_lessons.school.classes import Examiner, Member, School

from .class_panel import InClass


class Classes(Panel):
    title = "Your classes"

    def __init__(self, school: School, teacher: str) -> None:
        self._school, self._teacher, self._typed = school, teacher, ""

    def on_title(self, typed: str) -> None:
        self._typed = typed

    def on_make(self, _: str) -> None:
        self._school.make(self._typed, self._teacher)
        self._typed = ""

    def draw(self) -> Content:
        mine = [
            room for room in self._school.rooms() if self._teacher in ("", room.register.teacher)
        ]
        box = field("New class", "title", self._typed, submit="make", hint="such as Year 10 maths")
        return [
            row(box, button("Make the class", "make", primary=True)),
            [
                row(
                    bold(link(room.register.title, f"{room.register.id}/index.html")),
                    small(f"{count(len(room.all(Member)), 'learner')} · code {room.register.code}"),
                    style=f"{APART};{RULED};{WRAP};font-size:17px",
                )
                for room in mine
            ],
            small(
                "Open a class to show its code."
                if mine
                else "Make one for each group that you teach."
            ),
        ]


class Invitation(InClass):
    """It names nobody, so that it can go on the projector."""

    title = "How to join"

    def __init__(self, examiner: Examiner, address: str, alone: bool) -> None:
        super().__init__(examiner)
        self._address, self._alone = address, alone

    def on_admit(self, whether: str) -> None:
        self.room.change(self.room.register, admitting=whether == "yes")

    def draw(self) -> Content:
        register, address = self.room.register, self._address
        direct = f"{address}in/{register.id}/index.html"
        picture = segno.make(direct).svg_data_uri(light="#fff", omitsize=True)
        steps = stack(
            text("Go to"),
            text(bold(address.removeprefix("http://").rstrip("/")), style=f"font-size:26px;{WRAP}"),
            text("and type the code"),
            text(f"{register.code[:3]} {register.code[3:]}", style="font:700 56px/1.1 monospace"),
            text(
                bold(f"{count(len(self.room.all(Member)), 'learner')} joined"),
                style="font-size:20px",
                announce=True,
            ),
            gap=6,
            style="flex:1 1 280px",
        )
        code = tag(
            "img",
            src=picture,
            alt="QR code of the class's link",
            style="flex:0 1 300px;min-width:0",
        )
        alone = note(
            bold("Only this computer can join. "),
            "For phones and other computers, stop the server and start it again with ",
            tag("code", "--host 0.0.0.0"),
            ". The class is kept.",
            tone="warn",
        )
        label, other = (
            ("Stop new learners joining", "no")
            if register.admitting
            else ("Let new learners join", "yes")
        )
        return [
            alone if self._alone else None,
            row(steps, code, gap=16, style="justify-content:center"),
            None if register.admitting else note("New learners cannot join just now.", tone="warn"),
            small("Or send them this link: ", text(direct, style=WRAP)),
            row(button(label, "admit", other)),
        ]
