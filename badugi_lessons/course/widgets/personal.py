"""The base of the widgets that save a learner's work, and so have to know whose work it is."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import (
    DRAFT,
    Entry,
    Progress,
    Workspace,
    tidy_name,
    using_workspace,
)
from badugi_lessons.course.quiz import (
    Claim,
    Question,
    claim_on_present_name,
    describe_work,
    is_respelling,
)
from badugi_lessons.course.render.controls import QUIET, button, field
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, text
from badugi_lessons.course.render.styles import WRAP

from .panel import Panel

_CARRY_ON = " You can carry on. Keep this page open until it is put right, and nothing is lost."


class PersonalPanel(Panel):
    """A panel that shows who is signed in, and lets someone else sign in or correct their name.

    A subclass includes the learner's name in what it draws, and starts afresh when
    `workspace_changed` tells it of a newcomer.
    """

    warns_if_not_saving = True  # Whether to show a warning when progress cannot be saved.
    _asking_name = False  # Whether the form that asks for a name is showing.
    _signing_in_here = False  # Whether a sign-in that was made in this panel is being handled.
    _typed_name = ""  # The text in the box for a name.
    _claim: Claim | None = None  # Work that may belong to the learner who has typed a name.
    _says_slip = False  # Whether they have said that the present name is their own, mistyped.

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

    def in_a_repeat_attempt(self) -> bool:
        """Return whether the panel shows a further go at a quiz. A subclass may override it.

        The next learner at a computer often begins one under the last learner's name.
        """
        return False

    @property
    def where_work_is_kept(self) -> str:
        """Words such as "on this computer"."""
        if self.workspace.on_server:
            return "on your class's server"
        return "in this browser" if self.workspace.in_browser else "on this computer"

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
        self._says_slip = bool(correcting)
        self._claim = self._claim_for(name)
        if not self._claim:
            self._sign_in(claimed_work=[])

    def on_mine(self, which: str) -> None:
        """Sign in, and claim "all", the "recent" part or "none" of the work that was offered."""
        claim = self._claim
        if which == "none" or not claim or not claim.offered:
            self._sign_in(claimed_work=[])
        elif not claim.offered[0].learner:
            self._sign_in(claimed_work=self.workspace.work_of(""))
        else:
            self._sign_in(claimed_work=self._still_on_offer(claim, which))

    def _still_on_offer(self, claim: Claim, which: str) -> Sequence[Entry]:
        """Return the claimed work as it is now, since another tab may have added to it."""
        current = claim_on_present_name(self.workspace, self._typed_name, says_slip=self._says_slip)
        if not current or describe_work(current.offered) != describe_work(claim.offered):
            self._claim = current
            raise BadugiError("That work has changed since you were asked. Look at it again.")
        return current.latest if which == "recent" else current.offered

    def _claim_for(self, name: str) -> Claim | None:
        """Return the work under the present name if that seems wrong, or else unnamed work."""
        old_name = self.workspace.learner.casefold()
        if old_name and old_name != name and (self._says_slip or self._seems_a_correction(name)):
            claim = claim_on_present_name(self.workspace, name, says_slip=self._says_slip)
            if claim and (claim.offered or self._says_slip):
                return claim
        unnamed_work = self.workspace.unclaimed_work(name)
        return Claim(unnamed_work) if unnamed_work else None

    def _seems_a_correction(self, name: str) -> bool:
        if self.in_a_repeat_attempt():
            return True
        if name in self.workspace.learners():
            return False
        return self.in_an_exam() or is_respelling(self.workspace.learner, name)

    def _sign_in(self, claimed_work: Sequence[Entry]) -> None:
        self.workspace.sign_in(self._typed_name, claimed_work)
        self._close_forms()
        self._signing_in_here = True
        self._follow_workspace()
        self._signing_in_here = False
        self.after_sign_in()

    def _close_forms(self) -> None:
        self._asking_name = False
        self._claim = None

    def _follow_workspace(self) -> None:
        if self._known_learner.person != self.workspace.current.person:
            self._close_forms()
        super()._follow_workspace()

    def _draw_contents(self) -> Content:
        if self._claim:
            content = self._draw_claim_form(self._claim)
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

    def _draw_claim_form(self, claim: Claim) -> Content:
        """Ask the learner who is signing in whether the offered work is theirs."""
        name = tidy_name(self._typed_name)
        cancel = button("Cancel", "keep_name")
        if not claim.offered:
            return [
                stack(note(self._what_stays(claim)), tabindex=-1, data_focus=True, style=WRAP),
                row(button(f"Carry on as {name}", "mine", "none"), cancel, style=WRAP),
            ]
        origin = f"{self.where_work_is_kept} with no name"
        warning = None
        if claim.offered[0].learner:
            origin = f"under the name {self.workspace.learner}"
            if self.workspace.work_of(name):
                clash = f"Someone called {name} has work here already. Yes adds this to it."
                warning = note(bold("Take care. "), clash, tone="warn")
        question = text(
            bold(f"{name}, is this your work? "),
            f"It was done {origin}: {describe_work(claim.offered)}.",
        )
        only_latest = f"Only the latest is mine: {describe_work(claim.latest)}"
        return [
            stack(note(question), tabindex=-1, data_focus=True, style=WRAP),
            self._what_stays(claim) if claim.staying else None,
            warning,
            row(
                button(f"Yes, keep it as {name}", "mine", "all"),
                button(only_latest, "mine", "recent") if claim.latest else None,
                button("No, it is someone else's", "mine", "none"),
                cancel,
                style=WRAP,
            ),
        ]

    def _what_stays(self, claim: Claim) -> Content:
        """Say which work cannot move. A teacher's banks are not mentioned to someone else."""
        work = [entry for entry in claim.staying if entry.kind != DRAFT]
        listing = f": {describe_work(work)}" if work else ""
        return text(f"What was finished as {self.workspace.learner} stays with that name{listing}.")
