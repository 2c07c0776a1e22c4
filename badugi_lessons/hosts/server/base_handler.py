"""The base of every handler: where a request comes from, and whose it is."""

import secrets
from hashlib import sha256
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from tornado.web import HTTPError, RequestHandler

from badugi_lessons.school.classes import Examiner

from .limits import site_of
from .notebook_cells import APP_FOLDER, TEMPLATES
from .sessions import Visitor
from .state import Hall

TEACHERS_COOKIE = "badugi-teacher"
_POLICY = (
    "default-src 'self' data:; connect-src 'self' ws://{0} wss://{0}; script-src 'self'; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'"
)
_REASONS = {
    403: "That request was refused. Go back, reload the page, and try again.",
    404: "There is no such page. If it was a class or an exam, it may have been deleted.",
    429: "That was too many requests. Wait a minute, and try again.",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def device_of(cookie: str) -> str:
    """The class's file holds this, so a copy of the file lets nobody in."""
    return sha256(cookie.encode()).hexdigest()


class Guarded(RequestHandler):
    account: dict[str, Any] | None = None  # Who the hub says they are.

    @property
    def hall(self) -> Hall:
        hall: Hall = self.settings["hall"]
        return hall

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY.format(self.request.host))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")

    async def prepare(self) -> None:
        # Another site could point a name of its own at this computer.
        if self.hall.alone and not is_loopback(self.request.host_name):
            raise HTTPError(403)
        origin = self.request.headers.get("Origin")
        if origin is not None and not self.check_origin(origin):
            raise HTTPError(403)

    def check_origin(self, origin: str) -> bool:
        ours = self.request.host, urlsplit(self.hall.address).netloc
        return origin.partition("://")[2].lower() in map(str.lower, filter(None, ours))

    @property
    def whence(self) -> str:
        """Whose allowance a stranger's request is taken from."""
        return self.account["name"] if self.account else site_of(self.request.remote_ip or "::")

    def keep_cookie(self, name: str, value: str, days: int | None = None) -> None:
        """With no `days`, it lasts until the browser is closed."""
        secure = self.hall.address.startswith("https:")
        self.set_cookie(
            name,
            value,
            path=self.hall.prefix,
            expires_days=days,
            httponly=True,
            samesite="Lax",
            secure=secure,
        )

    def examiner(self, id: str) -> Examiner:
        if id not in self.hall.school.classes:
            raise HTTPError(404)
        return self.hall.school.classes[id]

    def device(self, id: str) -> str:
        if self.account:
            return f"hub {self.account['name']}"
        return device_of(self.get_cookie(f"badugi-{id}") or "")

    def is_secret(self, given: str | None) -> bool:
        return not self.hall.teachers and secrets.compare_digest(
            (given or "").encode(), self.hall.secret.encode()
        )

    @property
    def teacher(self) -> str | None:
        if self.account:
            return self.account["name"] if self.hall.teachers in self.account["groups"] else None
        return "" if self.is_secret(self.get_cookie(TEACHERS_COOKIE)) else None

    def visitor(self, role: str, id: str | None) -> Visitor | None:
        """Who they are at this part of the server, or None for a stranger to it."""
        if role == "in":
            examiner = self.examiner(id or "")
            member = examiner.room.at(self.device(id or ""))
            return self.hall.learner(examiner, member) if member else None
        if (name := self.teacher) is None:
            return None
        if id and self.examiner(id).room.register.teacher != name and self.account:
            raise HTTPError(404)
        scheme = self.request.headers.get("X-Forwarded-Proto", "http").partition(",")[0]
        return self.hall.teacher(
            self.examiner(id) if id else None, name, f"{scheme}://{self.request.host}"
        )

    def door(self, form: str, status: int = 200, problem: str = "", **values: object) -> None:
        """Answer with one of the small pages in `door.html`."""
        self.set_status(status)
        shared = {
            "app": self.hall.prefix + APP_FOLDER,
            "home": self.hall.prefix,
            "xsrf": self.xsrf_token.decode(),
        }
        self.finish(
            TEMPLATES.get_template("door.html").render(
                form=form, problem=problem, **shared, **values
            )
        )

    def write_error(self, status_code: int, **_: Any) -> None:
        self.door("error", status_code, _REASONS.get(status_code, "That did not work."))
