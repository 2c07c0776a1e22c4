"""The widget that shows a learner's progress in detail, and exports, imports or erases it."""

from badugi_lessons._util import safe_file_name
from badugi_lessons.course import quiz, render
from badugi_lessons.course.progress import SIGNED_IN, now
from badugi_lessons.course.render.controls import QUIET, button, download, upload
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT
from badugi_lessons.course.widgets.personal import PersonalPanel, describe_work

_UNNAMED_ENTRIES_CHECKED = 20  # This many are enough to tell whether there is work with no name.


class Dashboard(PersonalPanel):
    """A learner's reviews, mastery and past attempts. It keeps up with every quiz and drill."""

    title = "Your progress"
    redraws_on_save = True

    def __init__(self) -> None:
        self._show("")

    def workspace_changed(self, newcomer: bool) -> None:
        self._show("")

    def _show(self, section: str) -> None:
        """Show one extra section, or none for "".

        "export" is the link to the file, "erase" is the warning, and "all" lists every attempt.
        """
        self._section = section
        self._message = ""

    def on_do(self, section: str) -> None:
        if section == "export":
            for attempt in quiz.attempts(self.progress):
                self.refuse_withheld(attempt.bank.questions)  # The file would hold their key.
        self._show(section)

    def on_import(self, _: str, content: bytes) -> None:
        self._show("")
        learner, new_count = quiz.import_progress(content)
        self._follow_workspace()
        if new_count:
            self._message = "The work in that file has been added."
        else:
            self._message = "Nothing was new in that file."
        if learner:
            self._message += f" You are now working as {learner}."

    def on_erase(self, _: str) -> None:
        self.progress.erase()
        self._follow_workspace()
        self._message = "Erased."

    def on_claim(self, _: str) -> None:
        """Ask the learner whether the work that was done with no name is theirs."""
        self._typed_name = self.workspace.learner
        self._offered_work = self.workspace.work_of("")

    def draw(self) -> Content:
        knowledge = quiz.Knowledge.of(self.progress)
        if self._section == "all":
            attempts = [quiz.AttemptSummary.of(attempt) for attempt in quiz.attempts(self.progress)]
        else:
            attempts = list(knowledge.latest.values())[: quiz.LISTED_ATTEMPTS]
        location = "on your class's server" if self.workspace.on_server else "on this computer only"
        has_more = len(attempts) < len(knowledge.latest)
        return [
            row(heading(self.title), self.draw_learner_name(), style=SPREAD_OUT),
            stack(
                render.review_schedule(knowledge.reminders(), now()),
                render.mastery_meters(knowledge.mastery()),
                render.leak_meters(knowledge.leaks()),
                render.past_attempts(attempts),
                gap=18,
            ),
            row(button("Show earlier attempts", "do", "all", style=QUIET) if has_more else None),
            details(
                "Export, import or erase",
                small(f"Your work is kept {location}. Export it to take it elsewhere."),
                row(button("Export", "do", "export"), button("Erase", "do", "erase")),
                upload("Import", "import", ".json"),
                self._export_link() if self._section == "export" else None,
                self._erase_warning() if self._section == "erase" else None,
                note(self._message, tone="good") if self._message else None,
                self._unnamed_work_notice() if self.workspace.learner else None,
            ),
        ]

    def _export_link(self) -> Content:
        name = safe_file_name(self.workspace.learner)
        filename = f"badugi-progress-{name}.json" if name else "badugi-progress.json"
        content = quiz.export_progress(self.workspace.learner)
        link = download("Download the file", filename, content, fresh=True)
        return row(link, small("It holds all your work, up to the moment that you click."))

    def _erase_warning(self) -> Content:
        learner = self.workspace.learner
        whose = f"of {learner}" if learner else "saved with no name"
        work = describe_work(self.workspace.work_of(learner))
        warning = f"That is {work}. It cannot be undone, so export first."
        return stack(
            note(text(bold(f"Erase all the work {whose}? "), warning), tone="warn"),
            row(button("Keep it", "do", primary=True), button("Erase it all", "erase")),
        )

    def _unnamed_work_notice(self) -> Content:
        entries = self.workspace.store.read(limit=_UNNAMED_ENTRIES_CHECKED, learner="")
        if all(entry.kind == SIGNED_IN for entry in entries):
            return None
        return row(
            small("Some work on this computer has no name."),
            button("See whether it is mine", "claim", style=QUIET),
        )
