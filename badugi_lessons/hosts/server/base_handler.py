"""The base of every handler. It checks where a request comes from, and finds out whose it is."""

import logging
import secrets
from hashlib import sha256
from ipaddress import ip_address
from types import TracebackType
from typing import Any
from urllib.parse import urlsplit

from tornado.web import HTTPError, RequestHandler

from badugi_lessons.hosts.shared import APOLOGY
from badugi_lessons.school.classes import Examiner

from .assets import APP_FOLDER, TEMPLATES
from .limits import network_of
from .sessions import Session
from .state import ServerState

logger = logging.getLogger(__name__)

# An address begins with one of these, which says whose part of the server it is in.
LEARNER_AREA = "in"
TEACHER_AREA = "teach"

TEACHER_COOKIE = "badugi-teacher"
_CONTENT_SECURITY_POLICY = (
    "default-src 'self' data:; connect-src 'self' ws://{host} wss://{host}; script-src 'self'; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'"
)
_ERROR_MESSAGES = {
    403: "That request was refused. Go back, reload the page, and try again.",
    404: "There is no such page. If it was a class or an exam, it may have been deleted.",
    429: "That was too many requests. Wait a minute, and try again.",
    500: f"That did not work. {APOLOGY}",
}


def is_loopback(host: str) -> bool:
    """Return whether a host's name or address can only mean this computer."""
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def learner_cookie_name(class_id: str) -> str:
    return f"badugi-{class_id}"


def hash_cookie(cookie: str) -> str:
    """Return what a class's file stores for a cookie, so that a copy of the file lets nobody in."""
    return sha256(cookie.encode()).hexdigest()


class BaseHandler(RequestHandler):
    """Refuses requests from other sites, and knows the learner or teacher behind a request."""

    hub_user: dict[str, Any] | None = None  # Who the hub says that they are, if there is a hub.

    @property
    def state(self) -> ServerState:
        state: ServerState = self.settings["state"]
        return state

    # Where the request comes from.

    def set_default_headers(self) -> None:
        policy = _CONTENT_SECURITY_POLICY.format(host=self.request.host)
        self.set_header("Content-Security-Policy", policy)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")

    async def prepare(self) -> None:
        # Another site could point a name of its own at this computer, to reach a local server.
        if self.state.local_only and not is_loopback(self.request.host_name):
            raise HTTPError(403)
        origin = self.request.headers.get("Origin")
        if origin is not None and not self.check_origin(origin):
            raise HTTPError(403)

    def check_origin(self, origin: str) -> bool:
        """Return whether the page that made the request is one of this server's."""
        our_hosts = [self.request.host, urlsplit(self.state.address()).netloc]
        origin_host = origin.partition("://")[2].lower()
        return any(host and host.lower() == origin_host for host in our_hosts)

    @property
    def requester(self) -> str:
        """Whose allowance pays for a request from someone who has not joined a class yet."""
        if self.hub_user:
            return str(self.hub_user["name"])
        return network_of(self.request.remote_ip or "::")

    # Whose it is.

    def device(self, class_id: str) -> str:
        """Return what a class knows this browser by: its cookie's hash, or the hub's user."""
        if self.hub_user:
            return f"hub {self.hub_user['name']}"
        return hash_cookie(self.get_cookie(learner_cookie_name(class_id)) or "")

    def is_teacher_secret(self, text: str) -> bool:
        if self.state.on_hub:  # There, only the hub's group makes someone a teacher.
            return False
        return secrets.compare_digest(text.encode(), self.state.teacher_secret.encode())

    @property
    def teacher_name(self) -> str | None:
        """The teacher's name, which is "" without a hub. It is None if they are not a teacher."""
        if self.hub_user:
            is_teacher = self.state.teacher_group in self.hub_user["groups"]
            return self.hub_user["name"] if is_teacher else None
        return "" if self.is_teacher_secret(self.get_cookie(TEACHER_COOKIE) or "") else None

    def examiner_or_404(self, class_id: str | None) -> Examiner:
        examiner = self.state.school.examiners.get(class_id or "")
        if examiner is None:
            raise HTTPError(404)
        return examiner

    def find_session(self, area: str, class_id: str | None) -> Session | None:
        """Return the person's session in this area and class, or None if they may not have one."""
        if area == LEARNER_AREA:
            return self._learner_session(self.examiner_or_404(class_id))
        return self._teacher_session(class_id)

    def _learner_session(self, examiner: Examiner) -> Session | None:
        school_class = examiner.school_class
        learner = school_class.learner_on_device(self.device(school_class.details.id))
        if learner is None:
            return None
        session = self.state.learner_session(examiner, learner, self._origin)
        session.note_presence()
        return session

    def _teacher_session(self, class_id: str | None) -> Session | None:
        name = self.teacher_name
        if name is None:
            return None
        examiner = self.examiner_or_404(class_id) if class_id else None
        if examiner and self.hub_user and examiner.school_class.details.teacher != name:
            raise HTTPError(404)  # On a hub, a teacher has only their own classes.
        if examiner and examiner.school_class.details.is_friends:
            raise HTTPError(404)
        return self.state.teacher_session(examiner, name, self._origin)

    @property
    def _origin(self) -> str:
        scheme = self.request.headers.get("X-Forwarded-Proto", "http").partition(",")[0]
        return f"{scheme}://{self.request.host}"

    # Replying.

    def set_sign_in_cookie(self, name: str, value: str, days: int | None = None) -> None:
        """Set a cookie that scripts cannot read. With no `days`, it ends when the browser does."""
        self.set_cookie(
            name,
            value,
            path=self.state.prefix,
            expires_days=days,
            httponly=True,
            samesite="Lax",
            secure=self.state.uses_https,
        )

    def send_small_page(
        self, kind: str, status: int = 200, problem: str = "", **values: object
    ) -> None:
        """Reply with one of the forms in `small_page.html`, or with its error page."""
        self.set_status(status)
        page = TEMPLATES.get_template("small_page.html").render(
            kind=kind,
            problem=problem,
            app=self.state.prefix + APP_FOLDER,
            home=self.state.prefix,
            xsrf=self.xsrf_token.decode(),
            on_hub=bool(self.hub_user),
            **values,
        )
        self.finish(page)

    def write_error(self, status_code: int, **_: Any) -> None:
        message = _ERROR_MESSAGES.get(status_code, "That did not work.")
        self.send_small_page("error", status_code, message)

    def log_exception(
        self,
        typ: type[BaseException] | None,
        value: BaseException | None,
        tb: TracebackType | None,
    ) -> None:
        """Log a bug, but not a refusal. Unlike Tornado's method, this leaves the address out."""
        if not isinstance(value, HTTPError):
            handler = type(self).__name__
            logger.error("%s failed on a %s request.", handler, self.request.method, exc_info=value)
