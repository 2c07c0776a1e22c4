"""The base of widgets that keep a learner's work: they say whose it is, and let others sit down."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from markupsafe import Markup

from badugi_lessons._util import BadugiError, count, listed
from badugi_lessons.course.progress import Entry, Progress, Workspace, tidy_name, using_workspace
from badugi_lessons.course.quiz import Question
from badugi_lessons.course.render.controls import QUIET, button, field
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, text
from badugi_lessons.course.render.styles import WRAP

from .panel import Panel

_KINDS = {
    "exercise": "exercise answer",
    "practice": "practice answer",
    "coach-deal": "coached deal",
}
_CARRY_ON = " You can carry on. Keep this page open until it is put right, and nothing is lost."


def describe(work: Sequence[Entry]) -> str:
    """What some entries come to, such as "1 unfinished exam and 3 practice answers"."""
    tally = Counter(_KINDS[entry.kind] for entry in work if entry.kind in _KINDS)
    ended = {e.kind for e in work if e.kind.startswith("attempt ") and e.fields.get("finished")}
    for opening in (entry.fields for entry in work if entry.kind == "attempt"):
        state = "finished" if f"attempt {opening.get('id')}" in ended else "unfinished"
        tally[f"{state} {'exam' if opening.get('mode') == 'exam' else 'quiz attempt'}"] += 1
    tally["question bank"] = len({e.fields.get("id") for e in work if e.kind == "draft"})
    found = sorted(+tally, key=lambda kind: (kind != "unfinished exam", kind))
    return listed(count(tally[kind], kind) for kind in found) or count(len(work), "record")


def _alike(one: str, other: str) -> bool:
    """Whether a name might be a correction of another."""
    shared = set(one.split()) <= set(other.split()) or set(other.split()) <= set(one.split())
    return shared or SequenceMatcher(None, one, other).ratio() > 0.7


class Personal(Panel):
    """A subclass draws `self.who()`, and starts afresh in `workspace_changed` for a newcomer."""

    warns = True  # Whether to say so when progress cannot be saved.
    _naming = False
    _named_here = False  # Whether the newcomer being told of gave their name in this widget.
    _typed = ""
    _offered: Sequence[Entry] = ()  # Work that may belong to the learner who has typed a name.

    @property
    def progress(self) -> Progress:
        return Progress(self.workspace.learner)

    @property
    def still(self) -> Markup:
        """As it would be for nobody, so that a saved notebook holds no name and no work."""
        with using_workspace(Workspace()):
            return self._again().html

    def signed_in(self) -> None:
        """Called when a name has been given in this very widget."""

    def refuse_withheld(self, questions: Iterable[Question]) -> None:
        if any(question.fingerprint in self.workspace.withheld for question in questions):
            raise BadugiError(
                "This holds questions that your teacher has set. "
                "It opens again once they have shown the answers."
            )

    def in_an_exam(self) -> bool:
        return False

    def on_rename(self, _: str) -> None:
        self._naming, self._typed = True, ""

    def on_name(self, name: str) -> None:
        self._typed = name

    def on_keep_name(self, _: str) -> None:
        self._naming, self._offered = False, ()

    def on_sign_out(self, _: str) -> None:
        self._naming = False
        self.workspace.sign_out()

    def on_sign_in(self, correcting: str) -> None:
        if self.workspace.hosted:
            self.signed_in()
            return
        if not (name := tidy_name(self._typed).casefold()):
            raise BadugiError("Type your name first.")
        old = self.workspace.learner.casefold()
        likely = name not in self.workspace.learners() and (self.in_an_exam() or _alike(old, name))
        mistyped = old not in ("", name) and (correcting or likely)
        self._offered = (mistyped and self.workspace.work(old)) or self.workspace.unclaimed(name)
        if not self._offered:
            self.on_mine("none")

    def on_mine(self, which: str) -> None:
        work = self.workspace.work(self._offered[0].learner) if which != "none" else []
        self.workspace.sign_in(self._typed, self._recent(work) if which == "recent" else work)
        self.on_keep_name("")
        self._named_here = True
        self._follow_workspace()
        self._named_here = False
        self.signed_in()

    def _recent(self, work: Sequence[Entry]) -> list[Entry]:
        """What was begun since the present name was given. An attempt is never split."""
        since = self.workspace.current.since
        old = {
            f"attempt {e.fields.get('id')}" for e in work if e.kind == "attempt" and e.time < since
        }
        return [entry for entry in work if entry.time >= since and entry.kind not in old]

    def _follow_workspace(self) -> None:
        if self._seat.person != self.workspace.current.person:
            self.on_keep_name("")
        super()._follow_workspace()

    def _inside(self) -> Content:
        inside = (
            self._ask_whose()
            if self._offered
            else self._name_form()
            if self._naming
            else self.draw()
        )
        problem = self.progress.problem if self.warns else None
        return [
            inside,
            note(bold("Warning. "), problem, _CARRY_ON, tone="warn") if problem else None,
        ]

    def name_box(self, label: str, *more: Content) -> Content:
        box = (
            None
            if self.workspace.hosted
            else field("Your name", "name", self._typed, submit="sign_in")
        )
        return row(box, button(label, "sign_in", primary=True), more, tabindex=-1, data_focus=True)

    def _name_form(self) -> Content:
        others = [
            button(
                f"I am {self.workspace.learner}: correct my name to this",
                "sign_in",
                "correct",
                style=QUIET,
            ),
            button("Sign out", "sign_out", style=QUIET),
        ]
        return [
            text(bold("Who is working here? "), "Each name has progress of its own."),
            self.name_box("Use this name", button("Cancel", "keep_name")),
            row(others, style=WRAP) if self.workspace.learner else None,
        ]

    def _ask_whose(self) -> Content:
        work, name, old = self._offered, tidy_name(self._typed), self.workspace.learner
        named = bool(work[0].learner)
        recent = self._recent(work) if named else []
        how = f"under the name {old}" if named else "on this computer with no name"
        some = f"Only the latest is mine: {describe(recent)}" if 0 < len(recent) < len(work) else ""
        theirs = self.workspace.work(name) if named else []
        taken = f"Someone called {name} has work here already. Yes joins the two for good."
        asked = text(bold(f"{name}, is this your work? "), f"It was done {how}: {describe(work)}.")
        return [
            stack(note(asked), tabindex=-1, data_focus=True, style=WRAP),
            note(bold("Take care. "), taken, tone="warn") if theirs else None,
            row(
                button(f"Yes, keep it as {name}", "mine", "all"),
                button(some, "mine", "recent") if some else None,
                button("No, it is someone else's", "mine", "none"),
                button("Cancel", "keep_name"),
                style=WRAP,
            ),
        ]

    def who(self, ask: bool = True) -> Content:
        """The learner's name, with a way to change it. With `ask`, a way to give one."""
        if not self.workspace.learner:
            asks = ask and not self.workspace.hosted
            return row(button("Give your name", "rename", style=QUIET)) if asks else None
        return row(
            small(self.workspace.learner), button("Not you?", "rename", style=QUIET), style=WRAP
        )
