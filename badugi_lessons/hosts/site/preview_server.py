"""Serves a built site to this computer alone, so that it can be tried before it is published."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class _StaticFileHandler(SimpleHTTPRequestHandler):
    """Serves the files of a folder, always fresh."""

    # Some systems give scripts another type, and a browser refuses a module of the wrong type.
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Print nothing. The default prints a line for every request."""


def make_preview_server(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    """Return a server for a folder. With port 0, the system chooses a free port."""
    handler = partial(_StaticFileHandler, directory=str(folder))
    return ThreadingHTTPServer(("127.0.0.1", port), handler)
