"""The server's templates, scripts and style sheets. Most of them are the static site's."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from badugi_lessons.hosts.site.runtime import files_in, fingerprint_of

_SERVER = Path(__file__).parent
_HOSTS = _SERVER.parent
_SITE = _HOSTS / "site"

TEMPLATES = Environment(
    loader=FileSystemLoader([_SERVER / "templates", _SITE / "templates"]),
    autoescape=True,
    undefined=StrictUndefined,
)

# Each file's content, by name. The server's python.js replaces the site's.
APP_FILES = files_in(_SITE / "static") | files_in(_SERVER / "static")
APP_FILES |= {name: (_HOSTS / name).read_bytes() for name in ("screen.js", "screen.css")}

# The name changes whenever one of the files does, so browsers can cache them for good.
APP_FOLDER = f"app-{fingerprint_of(APP_FILES)}"
