"""A learner's progress at a glance, and the way to move or erase it."""

from ... import quiz, render
from ..._util import count, safe_name
from ...controls import QUIET, button, download, upload
from ...markup import Content, bold, details, heading, note, row, small, stack, text
from ...progress import Progress, now
from ...quiz import Memory
from ..personal import Personal, unsaved


class Dashboard(Personal):
    """It follows the quizzes and drills of its own notebook. A button catches up with others."""

    title = "Your progress"
    follows = True

    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self._message: Content = None
        self._erasing: str | None = None  # Whose work the learner has asked to erase.

    signed_in = _clear

    def on_refresh(self, _: str) -> None:
        self._clear()

    def on_export(self, _: str) -> None:
        self._clear()
        learner = Progress().learner
        name = "-".join(filter(None, ["badugi-progress", safe_name(learner)]))
        link = download("Download the file", f"{name}.json", quiz.export_progress(learner))
        about = small("It holds your work up to this moment, apart from any unfinished exam.")
        self._message = row(link, about)

    def on_import(self, _: str, content: bytes) -> None:
        self._clear()
        learner, new = quiz.import_progress(content)
        added = f"{count(new, 'record')} added" if new else "Nothing was new in that file"
        self._message = note(
            added, f". This computer now follows {learner}." if learner else ".", tone="good"
        )

    def on_erase(self, _: str) -> None:
        self._clear()
        self._erasing = Progress().learner

    def on_really_erase(self, _: str) -> None:
        learner = self._erasing
        self._clear()
        if learner is not None:
            Progress(learner).erase()
            self._message = note("Erased.", tone="good")

    def draw(self) -> Content:
        progress = Progress()
        known = Memory(progress)
        return [
            row(
                heading(self.title),
                row(
                    self.who(progress.learner), button("Update my progress", "refresh", style=QUIET)
                ),
                style="justify-content:space-between",
            ),
            stack(
                render.due(known.reviews(), now()),
                render.mastery(known.mastery()),
                render.past(known.attempts),
                gap=18,
            ),
            details(
                "Export, import or erase",
                small("Your work is kept on this computer only. Export it to take it elsewhere."),
                row(button("Export", "export"), button("Erase", "erase")),
                upload("Import", "import", ".json"),
                self._message if self._erasing is None else self._warning(self._erasing),
            ),
            unsaved(progress.problem),
        ]

    def _warning(self, learner: str) -> Content:
        whose = f"of {learner}" if learner else "saved with no name"
        return stack(
            note(text(bold(f"Erase all the work {whose}? "), "It cannot be undone."), tone="warn"),
            row(button("Keep it", "refresh", primary=True), button("Erase it all", "really_erase")),
        )
