"""A grid of learners by lessons, with who is stuck and the commonest slips."""

from badugi_lessons._util import count
from badugi_lessons.course import render
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Standing
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    note,
    small,
    stack,
    tag,
    text,
)
from badugi_lessons.course.render.styles import WRAP, edge
from badugi_lessons.school.classes import Headway, Member, commonest_slips, headway

from .class_panel import InClass

_MOST_ROWS, _SLIPS = 300, 5


def _square(standing: Standing, begun: bool) -> Content:
    best = standing.best
    if standing.done:
        return tag("td", "✓", class_="done", title=best and f"Quiz {best.score}/{best.total}")
    if best:
        return tag("td", f"{best.score}/{best.total}", class_="failed")
    return tag("td", standing.solved, class_="begun") if begun or standing.solved else tag("td")


class Overview(InClass):
    title = "Progress"

    def news(self) -> object:
        return now().timestamp() // 2  # The lessons are saved in each learner's own file.

    def draw(self) -> Content:
        members = sorted(self.room.all(Member), key=lambda member: member.name.casefold())
        if not members:
            return note("Nobody has joined yet.")
        ways = {member: headway(self.room.progress_file(member)) for member in members}
        stuck = [member for member in members if ways[member].stuck]
        listed = [*dict.fromkeys([*stuck, *members])][:_MOST_ROWS]
        titles = [tag("th", n, title=one.title, scope="col") for n, one in enumerate(LESSONS)]
        head = tag(
            "tr",
            tag("th", "Learner", scope="col"),
            titles,
            tag("th", "Last answer in a lesson", scope="col"),
        )
        rows = [self._row(member, ways[member]) for member in listed]
        grid = tag("table", tag("thead", head), tag("tbody", rows), class_="grid")
        slips = [
            text(
                bold(f"{count(learners, 'learner')}. "), render.with_cards(slip), style=edge("warn")
            )
            for slip, learners in commonest_slips(ways.values(), _SLIPS)
        ]
        stuck_lines = [
            text(bold(one.name), f": {ways[one].stuck}", style=edge("bad"))
            for one in stuck[:_MOST_ROWS]
        ]
        return [
            stack(heading("Who is stuck"), stuck_lines or "Nobody seems to be.", gap=6, style=WRAP),
            heading("Learners by lesson"),
            tag(
                "div",
                grid,
                style="overflow-x:auto",
                tabindex=0,
                role="group",
                aria_label="The grid",
            ),
            small(
                "✓ is a lesson done, a fraction is a quiz not passed yet, "
                "and a number is the exercises solved in a lesson begun.",
                f" {_MOST_ROWS} learners are listed, the stuck first."
                if members[_MOST_ROWS:]
                else "",
            ),
            stack(heading("Commonest slips"), slips or "None yet.", gap=6, style=WRAP),
        ]

    def _row(self, member: Member, way: Headway) -> Content:
        name = tag("th", member.name, " ⚑" if way.stuck else "", scope="row")
        last = tag("td", self.when(way.last) if way.last else "")
        return tag(
            "tr",
            name,
            map(_square, way.standings, [one.bank in way.begun for one in LESSONS]),
            last,
        )
