"""Writes the teacher's files without leaving half a file, or replacing one that was an input."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..errors import BadugiError


def write_files(files: Mapping[Path, bytes], keep: Path | None = None) -> list[Path]:
    """Write each file in one step. Nothing is written if one of them is the file to `keep`."""
    files = {path.expanduser(): content for path, content in files.items()}
    for path in files:
        if path.is_dir():
            raise BadugiError(f"{path} is a folder. Name a file to write.")
        if keep and keep.exists() and path.exists() and path.samefile(keep):
            raise BadugiError(f"That would overwrite your own {path}. Write somewhere else.")
    for path, content in files.items():
        partial = path.with_name(f".{path.name}.partial")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(content)
            partial.replace(path)
        except OSError as error:
            with suppress(OSError):
                partial.unlink()
            raise BadugiError(
                f"{path} cannot be written: {error.strerror}. "
                "Close it if it is open in another program, or write somewhere else."
            ) from None
    return list(files)
