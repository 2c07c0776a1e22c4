"""A learner's progress at a glance, and the way to move or erase it."""

from ... import quiz, render
from ..._util import count, safe_name
from ...controls import QUIET, button, download, upload
from ...markup import APART, Content, bold, details, heading, note, row, small, stack, text
from ...progress import SIGNED_IN, now
from ..personal import Personal, describe


class Dashboard(Personal):
    """It follows every quiz and drill at the desk."""

    title = "Your progress"
    follows = True

    def __init__(self) -> None:
        self.on_do("")

    def desk_changed(self, newcomer: bool) -> None:
        self.on_do("")

    def on_do(self, what: str) -> None:
        """Show the "export" link, the warning before "erase", "all" attempts, or none of these."""
        self._doing, self._message = what, ""

    def on_import(self, _: str, content: bytes) -> None:
        self.on_do("")
        learner, new = quiz.import_progress(content)
        self._follow_desk()
        added = f"{count(new, 'record')} added." if new else "Nothing was new in that file."
        self._message = f"{added} This computer now follows {learner}." if learner else added

    def on_erase(self, _: str) -> None:
        self.progress.erase()
        self._follow_desk()
        self._message = "Erased."

    def on_claim(self, _: str) -> None:
        self._typed, self._offered = self.desk.learner, self.desk.work("")

    def draw(self) -> Content:
        known = quiz.Memory.of(self.progress)
        past = list(known.latest.values())[: quiz.LATEST]
        if self._doing == "all":
            past = [quiz.Brief.of(attempt) for attempt in quiz.attempts(self.progress)]
        more = len(past) < len(known.latest)
        return [
            row(heading(self.title), self.who(), style=APART),
            stack(
                render.due(known.reminders(), now()),
                render.mastery(known.mastery()),
                render.past(past),
                gap=18,
            ),
            row(button("Show earlier attempts", "do", "all", style=QUIET) if more else None),
            details(
                "Export, import or erase",
                small("Your work is kept on this computer only. Export it to take it elsewhere."),
                row(button("Export", "do", "export"), button("Erase", "do", "erase")),
                upload("Import", "import", ".json"),
                self._export() if self._doing == "export" else None,
                self._warning() if self._doing == "erase" else None,
                note(self._message, tone="good") if self._message else None,
                self._unnamed() if self.desk.learner else None,
            ),
        ]

    def _export(self) -> Content:
        name = "-".join(filter(None, ["badugi-progress", safe_name(self.desk.learner)]))
        content = quiz.export_progress(self.desk.learner)
        link = download("Download the file", f"{name}.json", content, fresh=True)
        return row(link, small("It holds all your work, up to the moment that you click."))

    def _warning(self) -> Content:
        learner = self.desk.learner
        whose = f"of {learner}" if learner else "saved with no name"
        what = f"That is {describe(self.desk.work(learner))}. It cannot be undone, so export first."
        return stack(
            note(text(bold(f"Erase all the work {whose}? "), what), tone="warn"),
            row(button("Keep it", "do", primary=True), button("Erase it all", "erase")),
        )

    def _unnamed(self) -> Content:
        if all(entry.kind == SIGNED_IN for entry in self.desk.store.read(most=20, learner="")):
            return None
        about = small("Some work on this computer has no name.")
        return row(about, button("See whether it is mine", "claim", style=QUIET))
