"""A way to follow someone else's progress file, as the teacher's Progress page does."""

from pathlib import Path

from .database import DamagedFileError, UnusableFileError
from .entries import Entry
from .store import NO_LIMIT, Store


class Observer(Store):
    """A store that is only for reading. It keeps no entries in memory, and so puts none back."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, show_path=False)
        # These stay true once a read has failed, since whatever was read may then have gaps.
        self.has_failed = False
        self.is_damaged = False

    def read(self, after: int = 0, limit: int = NO_LIMIT, **filters: str) -> list[Entry]:
        entries = super().read(after, limit, **filters)
        self._saved = {}
        return entries

    def summary(self, learner: str) -> tuple[int, str]:
        self.sync()  # This forgets a summary of entries that have gone.
        return self._summaries.get(learner) or super().summary(learner)

    def save_summary(self, last_entry: Entry, data: str) -> None:
        self._summaries[last_entry.learner] = (last_entry.row, data)

    def _describe_error(self, error: UnusableFileError) -> str:
        self.has_failed = True
        self.is_damaged |= isinstance(error, DamagedFileError)
        return super()._describe_error(error)

    def _salvage(self, path: Path) -> None:
        """Leave a damaged file to its owner."""
