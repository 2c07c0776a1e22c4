"""The base of the widgets that save a learner's work, and so have to know whose work it is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from markupsafe import Markup

from badugi_lessons._util import BadugiError, join_words, pluralise
from badugi_lessons.course.progress import Entry, Progress, Workspace, tidy_name, using_workspace
from badugi_lessons.course.quiz import Question
from badugi_lessons.course.render.controls import QUIET, button, field
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, text
from badugi_lessons.course.render.styles import WRAP

from .panel import Panel

_NOUN_FOR_KIND = {
    "exercise": "exercise answer",
    "practice": "practice answer",
    "coach-deal": "coached deal",
}
_CARRY_ON = " You can carry on. Keep this page open until it is put right, and nothing is lost."
_SIMILAR_NAMES = 0.7  # Above this ratio, one name is taken for a misspelling of another.


def _kind_of_steps(opening: Entry) -> str:
    """Return the kind of the entries that hold an attempt's answers, given its opening entry."""
    return f"attempt {opening.fields.get('id')}"


def describe_work(work: Sequence[Entry]) -> str:
    """Sum some entries up in words, such as "1 unfinished exam and 3 practice answers"."""
    tally = Counter(_NOUN_FOR_KIND[entry.kind] for entry in work if entry.kind in _NOUN_FOR_KIND)
    tally.update(_describe_attempts(work))
    bank_ids = {entry.fields.get("id") for entry in work if entry.kind == "draft"}
    if bank_ids:
        tally["question bank"] = len(bank_ids)
    if not tally:
        return pluralise(len(work), "record")
    # An unfinished exam matters most, so it comes first.
    nouns = sorted(tally, key=lambda noun: (noun != "unfinished exam", noun))
    return join_words(pluralise(tally[noun], noun) for noun in nouns)


def _describe_attempts(work: Sequence[Entry]) -> list[str]:
    """Return a noun for each attempt, such as "unfinished exam" or "finished quiz attempt"."""
    finished = {
        entry.kind
        for entry in work
        if entry.kind.startswith("attempt ") and entry.fields.get("finished")
    }
    nouns = []
    for entry in work:
        if entry.kind == "attempt":
            state = "finished" if _kind_of_steps(entry) in finished else "unfinished"
            noun = "exam" if entry.fields.get("mode") == "exam" else "quiz attempt"
            nouns.append(f"{state} {noun}")
    return nouns


def _names_are_alike(first: str, second: str) -> bool:
    """Return whether one name might be a correction of the other."""
    first_words = set(first.split())
    second_words = set(second.split())
    if first_words <= second_words or second_words <= first_words:
        return True
    return SequenceMatcher(None, first, second).ratio() > _SIMILAR_NAMES


class PersonalPanel(Panel):
    """A panel that shows who is signed in, and lets someone else sign in or correct their name.

    A subclass includes the learner's name in what it draws, and starts afresh when
    `workspace_changed` tells it of a newcomer.
    """

    warns_if_not_saving = True  # Whether to show a warning when progress cannot be saved.
    _asking_name = False  # Whether the form that asks for a name is showing.
    _signing_in_here = (
        False  # It is true while a sign-in that was made in this panel is being handled.
    )
    _typed_name = ""  # The text in the box for a name.
    _offered_work: Sequence[Entry] = ()  # Work that may belong to the learner who has typed a name.

    @property
    def progress(self) -> Progress:
        """The progress of the learner who is signed in now."""
        return Progress(self.workspace.learner)

    @property
    def still(self) -> Markup:
        """The panel as a new learner would see it, so that a saved notebook holds no one's work."""
        with using_workspace(Workspace()):
            return self._make_copy().html

    def after_sign_in(self) -> None:
        """React to a sign-in that was made in this panel. A subclass may override it."""

    def in_an_exam(self) -> bool:
        """Return whether the panel is showing an exam. A subclass may override it."""
        return False

    def refuse_withheld(self, questions: Iterable[Question]) -> None:
        """Raise an error if the teacher is withholding the key to any of these questions."""
        if any(question.is_among(self.workspace.withheld) for question in questions):
            raise BadugiError(
                "This holds questions that your teacher has set. "
                "It opens again once they have shown the answers."
            )

    def on_rename(self, _: str) -> None:
        """Open the form that asks for a name."""
        self._asking_name = True
        self._typed_name = ""

    def on_name(self, name: str) -> None:
        self._typed_name = name

    def on_keep_name(self, _: str) -> None:
        """Cancel a change of name."""
        self._close_forms()

    def on_sign_out(self, _: str) -> None:
        self._asking_name = False
        self.workspace.sign_out()

    def on_sign_in(self, correcting: str) -> None:
        """Sign in with the typed name, but first ask about any work that may be this learner's.

        `correcting` is not empty if they have said that the present name is their own, mistyped.
        """
        if self.workspace.on_server:
            self.after_sign_in()
            return
        name = tidy_name(self._typed_name).casefold()
        if not name:
            raise BadugiError("Type your name first.")
        self._offered_work = self._work_to_offer(name, correcting=bool(correcting))
        if not self._offered_work:
            self._sign_in(claimed_work=[])

    def on_mine(self, which: str) -> None:
        """Sign in, and claim "all", the "recent" part or "none" of the work that was offered."""
        work = []
        if which != "none":
            work = self.workspace.work_of(self._offered_work[0].learner)
        if which == "recent":
            work = self._since_sign_in(work)
        self._sign_in(claimed_work=work)

    def _work_to_offer(self, name: str, *, correcting: bool) -> list[Entry]:
        """Return the work under the present name if that seems mistyped, or else unnamed work."""
        old_name = self.workspace.learner.casefold()
        if old_name and old_name != name and (correcting or self._seems_a_correction(name)):
            work = self.workspace.work_of(old_name)
            if work:
                return work
        return self.workspace.unclaimed_work(name)

    def _seems_a_correction(self, name: str) -> bool:
        if name in self.workspace.learners():
            return False
        return self.in_an_exam() or _names_are_alike(self.workspace.learner.casefold(), name)

    def _since_sign_in(self, work: Sequence[Entry]) -> list[Entry]:
        """Return the work that was begun since the last sign-in. An attempt is never split."""
        since = self.workspace.current.since
        earlier_attempts = {
            _kind_of_steps(entry)
            for entry in work
            if entry.kind == "attempt" and entry.time < since
        }
        return [
            entry for entry in work if entry.time >= since and entry.kind not in earlier_attempts
        ]

    def _sign_in(self, claimed_work: Sequence[Entry]) -> None:
        self.workspace.sign_in(self._typed_name, claimed_work)
        self._close_forms()
        self._signing_in_here = True
        self._follow_workspace()
        self._signing_in_here = False
        self.after_sign_in()

    def _close_forms(self) -> None:
        self._asking_name = False
        self._offered_work = ()

    def _follow_workspace(self) -> None:
        if self._known_learner.person != self.workspace.current.person:
            self._close_forms()
        super()._follow_workspace()

    def _draw_contents(self) -> Content:
        if self._offered_work:
            content = self._draw_claim_form()
        elif self._asking_name:
            content = self._draw_name_form()
        else:
            content = self.draw()
        problem = self.progress.problem if self.warns_if_not_saving else None
        if not problem:
            return content
        return [content, note(bold("Warning. "), problem, _CARRY_ON, tone="warn")]

    def draw_learner_name(self, ask: bool = True) -> Content:
        """Draw the learner's name, with a button to change it.

        If they have no name yet, draw a button to give one, unless `ask` is false.
        """
        if self.workspace.learner:
            not_you = button("Not you?", "rename", style=QUIET)
            return row(small(self.workspace.learner), not_you, style=WRAP)
        if ask and not self.workspace.on_server:
            return row(button("Give your name", "rename", style=QUIET))
        return None

    def draw_name_box(self, label: str, *more_controls: Content) -> Content:
        """Draw a box for a name, and a button that signs in. On a server there is no box."""
        box = None
        if not self.workspace.on_server:
            box = field("Your name", "name", self._typed_name, submit="sign_in")
        sign_in = button(label, "sign_in", primary=True)
        return row(box, sign_in, more_controls, tabindex=-1, data_focus=True)

    def _draw_name_form(self) -> Content:
        form: list[Content] = [
            text(bold("Who is working here? "), "Each name has progress of its own."),
            self.draw_name_box("Use this name", button("Cancel", "keep_name")),
        ]
        if self.workspace.learner:
            label = f"I am {self.workspace.learner}: correct my name to this"
            correct_name = button(label, "sign_in", "correct", style=QUIET)
            sign_out = button("Sign out", "sign_out", style=QUIET)
            form.append(row(correct_name, sign_out, style=WRAP))
        return form

    def _draw_claim_form(self) -> Content:
        """Ask the learner who is signing in whether the offered work is theirs."""
        work = self._offered_work
        name = tidy_name(self._typed_name)
        origin = "on this computer with no name"
        claim_recent = None
        warning = None
        if work[0].learner:
            origin = f"under the name {self.workspace.learner}"
            recent = self._since_sign_in(work)
            if 0 < len(recent) < len(work):
                label = f"Only the latest is mine: {describe_work(recent)}"
                claim_recent = button(label, "mine", "recent")
            if self.workspace.work_of(name):
                clash = f"Someone called {name} has work here already. Yes joins the two for good."
                warning = note(bold("Take care. "), clash, tone="warn")
        question = text(
            bold(f"{name}, is this your work? "), f"It was done {origin}: {describe_work(work)}."
        )
        return [
            stack(note(question), tabindex=-1, data_focus=True, style=WRAP),
            warning,
            row(
                button(f"Yes, keep it as {name}", "mine", "all"),
                claim_recent,
                button("No, it is someone else's", "mine", "none"),
                button("Cancel", "keep_name"),
                style=WRAP,
            ),
        ]
