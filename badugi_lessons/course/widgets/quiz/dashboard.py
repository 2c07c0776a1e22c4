"""The widget that shows a learner's progress in detail, and exports, imports or erases it."""

from badugi_lessons._util import BadugiError, safe_file_name
from badugi_lessons.course import quiz, render
from badugi_lessons.course.progress import DRAFT, edited_cells, now, tidy_name
from badugi_lessons.course.render.controls import QUIET, button, download, field, upload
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
from badugi_lessons.course.render.styles import SPREAD_OUT, WRAP

from .practice_run import RunPanel
from .review_clock import reviews_to_show

KEPT_IN_BROWSER = (
    "Your work is kept in this browser only. Clearing the browser's data erases it, and Safari can "
    "delete it after seven days without a visit. Export it to keep it safe, or to move it."
)


class Dashboard(RunPanel):
    """A learner's play, leaks, reviews and attempts. It keeps up with all that they do."""

    title = "Your progress"
    redraws_on_save = True

    def __init__(self) -> None:
        self._show("")

    def workspace_changed(self, newcomer: bool) -> None:
        self._show("")

    def _show(self, section: str) -> None:
        """Show one extra section, or none for "".

        "export" is the link to the file, "erase" is the warning, and "all" lists every attempt.
        "puzzles" takes the place of the whole page.
        """
        self._section = section
        self._message = ""
        self._unnamed_file: quiz.ProgressFile | None = None  # It waits to be told whose it is.
        self._typed_owner = ""

    def on_do(self, section: str) -> None:
        if section == "export":
            for attempt in quiz.attempts(self.progress):
                self.refuse_withheld(attempt.bank.questions)  # The file would hold their key.
        self._show(section)

    def on_practise(self, theme: str) -> None:
        self.run = quiz.PracticeRun(theme, learner=self.workspace.learner)
        self._show("puzzles")

    def on_import(self, _: str, content: bytes) -> None:
        self._show("")
        file = quiz.read_progress_file(content)
        if not file.learner and self.workspace.learner:
            self._unnamed_file = file
        else:
            self._store(file, owner=file.learner)

    def on_owner(self, name: str) -> None:
        self._typed_owner = name

    def on_import_as(self, who: str) -> None:
        """Add the file with no name to the work of "me", or of the learner whose name is typed."""
        owner = self.workspace.learner if who == "me" else tidy_name(self._typed_owner)
        if not owner:
            raise BadugiError("Type the name of the learner whose work it is.")
        assert self._unnamed_file
        self._store(self._unnamed_file, owner)

    def _store(self, file: quiz.ProgressFile, owner: str) -> None:
        if not file.learner:
            # A teacher's banks may be among the work. They keep to no name, as they were written.
            self.workspace.store.add(filter(self.workspace.is_unnamed_draft, file.entries))
            work = [entry for entry in file.entries if not self.workspace.is_unnamed_draft(entry)]
            file = quiz.ProgressFile(owner, work)
        learner, new_count = quiz.store_progress_file(file)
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
        if work := self.workspace.work_of(""):
            self._claim = quiz.Claim(work)

    def draw(self) -> Content:
        if self._section == "puzzles":
            title = heading(quiz.THEMES[self.run.kind].title)
            back = button("Back to your progress", "do", style=QUIET)
            return [row(title, back, style=SPREAD_OUT), self.draw_question()]
        knowledge = quiz.Knowledge.of(self.progress)
        if self._section == "all":
            attempts = [quiz.AttemptSummary.of(attempt) for attempt in quiz.attempts(self.progress)]
        else:
            attempts = list(knowledge.latest.values())[: quiz.LISTED_ATTEMPTS]
        has_more = len(attempts) < len(knowledge.latest)
        return [
            row(heading(self.title), self.draw_learner_name(), style=SPREAD_OUT),
            stack(
                render.cost_of_play(knowledge.play),
                render.leak_list(knowledge.leaks(), control=_practise_button),
                render.review_schedule(reviews_to_show(self, knowledge), now()),
                render.mastery_meters(knowledge.mastery()),
                render.past_attempts(attempts),
                gap=18,
            ),
            row(button("Show earlier attempts", "do", "all", style=QUIET) if has_more else None),
            details(
                "Export, import or erase",
                self._where_it_is_kept(),
                row(button("Export", "do", "export"), button("Erase", "do", "erase")),
                upload("Import", "import", ".json"),
                self._owner_question(self._unnamed_file) if self._unnamed_file else None,
                self._export_link() if self._section == "export" else None,
                self._erase_warning() if self._section == "erase" else None,
                note(self._message, tone="good") if self._message else None,
                self._unnamed_work_notice() if self.workspace.learner else None,
            ),
        ]

    def _where_it_is_kept(self) -> Content:
        if self.workspace.in_browser:
            return text(KEPT_IN_BROWSER)
        place = self.where_work_is_kept
        return small(f"Your work is kept {place}. Export it to take it elsewhere.")

    def _owner_question(self, file: quiz.ProgressFile) -> Content:
        learner = self.workspace.learner
        work = quiz.describe_work([entry for entry in file.entries if entry.kind != DRAFT])
        question = text(bold("Whose work is this? "), f"The file has no name, and holds {work}.")
        return stack(
            note(question),
            row(button(f"It is mine: add it to the work of {learner}", "import_as", "me")),
            row(
                field("Or another name", "owner", self._typed_owner, submit="import_as"),
                button("Add it under that name", "import_as"),
                button("Cancel", "do"),
            ),
            tabindex=-1,
            data_focus=True,
            style=WRAP,
        )

    def _export_link(self) -> Content:
        name = safe_file_name(self.workspace.learner)
        filename = f"badugi-progress-{name}.json" if name else "badugi-progress.json"
        content = quiz.export_progress(self.workspace.learner)
        link = download("Download the file", filename, content, fresh=True)
        return row(link, small(" ".join(self._what_the_export_holds())))

    def _what_the_export_holds(self) -> list[str]:
        workspace = self.workspace
        code = " and the code that you changed" if workspace.in_browser else ""
        sentences = [f"It holds your saved work{code}, up to the moment that you click."]
        if not workspace.in_browser and not workspace.on_server:
            sentences.append(
                "Code that you changed in a notebook is saved in that notebook instead."
            )
        if not workspace.in_browser and edited_cells(self.progress):
            sentences.append("It also holds your code from the site, which shows only there.")
        if drafts := self.progress.read(kind=DRAFT):
            if workspace.is_unnamed_draft(drafts[0]):
                sentences.append("It leaves out anything written on the teacher's page.")
            else:
                sentences.append("It also holds the banks that you wrote, with their keys.")
        return sentences

    def _erase_warning(self) -> Content:
        learner = self.workspace.learner
        whose = f"of {learner}" if learner else "saved with no name"
        work = quiz.describe_work(self.workspace.work_of(learner))
        warning = f"That is {work}. It cannot be undone, so export first."
        return stack(
            note(text(bold(f"Erase all the work {whose}? "), warning), tone="warn"),
            row(button("Keep it", "do", primary=True), button("Erase it all", "erase")),
        )

    def _unnamed_work_notice(self) -> Content:
        if not self.workspace.has_unnamed_work():
            return None
        return row(
            small(f"Some work {self.where_work_is_kept} has no name."),
            button("See whether it is mine", "claim", style=QUIET),
        )


def _practise_button(leak: quiz.Leak) -> Content:
    spoken_label = f"Practise {quiz.THEMES[leak.theme].title.lower()}"
    return button("Practise", "practise", leak.theme, style=QUIET, aria_label=spoken_label)
