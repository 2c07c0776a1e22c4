"""The base class of every error that a user can cause."""


class BadugiError(ValueError):
    """Something asked for cannot be done. The message says why, and what would be right."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message without a page of our code above it."""
        return [f"{type(self).__name__}: {self}"]
