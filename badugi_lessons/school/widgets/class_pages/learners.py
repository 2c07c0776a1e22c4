"""The people in a class and its roster, and exporting or deleting the whole of it."""

from badugi_lessons._util import count
from badugi_lessons.course.render.controls import QUIET, button, field, menu, upload
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    link,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import RULED, WRAP
from badugi_lessons.school.classes import ROSTER, Examiner, Member, Room, School, Upload
from badugi_lessons.school.marking import Columns
from badugi_lessons.school.widgets.teacher.roster_preview import ClassList

from .class_panel import InClass

_MOST_LISTED = 200


def class_list(room: Room) -> ClassList | None:
    file = room.find(Upload, ROSTER)
    return ClassList.read(file.name, file.content, Columns(*file.columns)) if file else None


class Learners(InClass):
    title = "Learners"

    def __init__(self, examiner: Examiner, school: School, keyed: bool = True) -> None:
        super().__init__(examiner)
        self._school, self._keyed, self._listed = school, keyed, class_list(self.room)
        self._sought = self._chosen = self._into = ""

    @property
    def _member(self) -> Member:
        return self.room.get(Member, self._chosen)

    def on_seek(self, typed: str) -> None:
        self._sought = typed

    def on_choose(self, member: str) -> None:
        self._chosen, self._into, self._asking = member, "", ""

    def on_rename(self, typed: str) -> None:
        self.room.rename(self._member, typed)

    def on_key(self, _: str) -> None:
        self._asking = ""
        self.room.new_key(self._member)

    def on_into(self, member: str) -> None:
        self._into, self._asking = member, ""

    def on_merge(self, _: str) -> None:
        self.room.merge(self._member, self.room.get(Member, self._into))
        self.on_choose("")

    def on_remove(self, _: str) -> None:
        self.room.remove(self._member)
        self.on_choose("")

    def on_roster(self, name: str, content: bytes) -> None:
        self._list(ClassList.read(name, content, Columns()))

    def on_layout(self, choice: str) -> None:
        assert self._listed
        self._list(self._listed.corrected(choice))

    def _list(self, listed: ClassList) -> None:
        self.room.save(Upload(ROSTER, "", listed.name, listed.content, columns=[*listed.told]))
        self._listed = listed

    def on_delete(self, _: str) -> None:
        self._school.delete(self.room)

    def draw(self) -> Content:
        members = sorted(self.room.all(Member), key=lambda member: member.name.casefold())
        found = [one for one in members if self._sought.strip().casefold() in one.name.casefold()]
        many = members[_MOST_LISTED:]
        return [
            heading(f"{count(len(members), 'learner')} joined"),
            field(f"Find a name ({_MOST_LISTED} are listed)", "seek", self._sought)
            if many
            else None,
            stack([self._line(member, members) for member in found[:_MOST_LISTED]], gap=6),
            stack(heading("Roster"), self._roster(members), gap=6, style=RULED),
            stack(
                heading("The whole class"),
                text(
                    link("Export it", "export.zip"),
                    ": every answer, report and gradebook, in one zip.",
                ),
                self.careful("Delete this class", "delete", "All its learners' work goes too."),
                gap=6,
                style=RULED,
            ),
        ]

    def _roster(self, members: list[Member]) -> Content:
        roster, here = self.room.roster, {self.room.pupil(member.name) for member in members}
        absent = [pupil.name for pupil in roster.pupils if pupil not in here] if roster else []
        return [
            upload("A class list, or a Canvas or Moodle gradebook (optional)", "roster"),
            self._listed.draw(roster) if self._listed else None,
            details(f"{len(absent):,} not joined", text("; ".join(absent), style=WRAP))
            if absent
            else None,
        ]

    def _line(self, member: Member, members: list[Member]) -> Content:
        pupil, chosen = self.room.pupil(member.name), member.id == self._chosen
        known = (
            small(f"{pupil.name} on the roster") if pupil and pupil.name != member.name else None
        )
        edit = button(
            "Done" if chosen else "Change",
            "choose",
            "" if chosen else member.id,
            style=f"{QUIET};margin-left:auto",
            aria_label=f"{'Done with' if chosen else 'Change'} {member.name}",
        )
        fits = len(self.room.roster.matches(member.name)) if self.room.roster else 1
        stray = (
            None
            if fits == 1
            else badge(f"Fits {fits} on the roster" if fits else "Not on the roster", "warn")
        )
        line = row(bold(member.name), known, stray, edit, style=f"{WRAP};{RULED}")
        return stack(line, self._changes(member, members) if chosen else None)

    def _changes(self, member: Member, members: list[Member]) -> Content:
        others = {"": "Choose…"} | {one.id: one.name for one in members if one != member}
        key = [
            details("Their key for another device", bold(f"{member.key[:4]} {member.key[4:]}")),
            self.careful("Give a new key", "key", "Every device of theirs is signed out."),
        ]
        joined = f"All the work of {member.name} becomes that of {others.get(self._into)}."
        roster = self.room.roster
        free = [p.name for p in roster.pupils if not self.room.named(p.name)] if roster else []
        return stack(
            menu(
                "Who they are on the roster",
                "rename",
                {member.name: "Choose…"} | dict(zip(free, free, strict=True)),
                "",
            )
            if free and not self.room.pupil(member.name)
            else None,
            field("Name", "rename", self.typed("rename", member.name)),
            key if self._keyed else None,
            menu("The same person as", "into", others, self._into),
            self.careful("Merge the two", "merge", joined) if self._into else None,
            self.careful("Remove this learner", "remove", "All their work goes too."),
            style="padding-left:16px",
        )
