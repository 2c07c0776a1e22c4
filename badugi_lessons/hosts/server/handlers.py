"""The server's HTTP handlers: joining a class, signing in and out, and every page and download."""

import asyncio
from collections.abc import Callable
from pathlib import PurePosixPath

from tornado.web import HTTPError

from badugi_lessons._util import safe_file_name
from badugi_lessons.course import render
from badugi_lessons.course.quiz import load
from badugi_lessons.hosts.site.pages import WebPage
from badugi_lessons.school.classes import Exam, Examiner
from badugi_lessons.school.marking import FORMATS
from badugi_lessons.school.widgets.class_pages import export_class

from .assets import APP_FILES, APP_FOLDER, TEMPLATES
from .base_handler import (
    LEARNER_AREA,
    TEACHER_AREA,
    TEACHER_COOKIE,
    BaseHandler,
    learner_cookie_name,
)
from .joining import JoiningHandler, learner_home
from .learner_session import FriendSession
from .sessions import Session

_CONTENT_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html; charset=UTF-8",
}

FileMaker = Callable[[], bytes]


class NotFoundHandler(BaseHandler):
    """Answers any address that has no route."""

    def get(self) -> None:
        raise HTTPError(404)


class AppFileHandler(BaseHandler):
    """Serves the pages' scripts, style sheets and icon."""

    def get(self, name: str) -> None:
        if name not in APP_FILES:
            raise HTTPError(404)
        self.set_header("Content-Type", _CONTENT_TYPES[PurePosixPath(name).suffix])
        self.set_header("Cache-Control", "max-age=31536000, immutable")  # See `APP_FOLDER`.
        self.finish(APP_FILES[name])


class PageHandler(JoiningHandler):
    """Serves all that is under /in/CLASS/, /teach/ and /teach/CLASS/, except the websocket.

    Someone who is not signed in there gets a form for signing in, whatever they ask for.
    """

    async def get(self, area: str, class_id: str | None, path: str) -> None:
        if area == TEACHER_AREA and "token" in self.request.arguments:
            self._sign_teacher_in(self.get_argument("token"))
        elif session := self.find_session(area, class_id):
            await self._serve(session, class_id or "", path or "index.html")
        elif area == TEACHER_AREA:
            self.send_small_page("secret", 403)
        else:
            self.ask_for_name(self.examiner_or_404(class_id).school_class)

    async def post(self, area: str, class_id: str | None, path: str) -> None:
        if path == "leave.html":
            await self._sign_out(area, class_id)
        elif area == TEACHER_AREA:
            # The teacher may paste the whole link, or only the secret at its end.
            self._sign_teacher_in(self.get_argument("secret", "").rpartition("token=")[2])
        else:
            await self.join(self.examiner_or_404(class_id).school_class)

    # Pages and downloads.

    async def _serve(self, session: Session, class_id: str, path: str) -> None:
        if not session.request_allowance.try_to_use():
            raise HTTPError(429)
        name, _, extension = path.rpartition(".")
        if path == "leave.html" and not self.hub_user:
            self._confirm_sign_out(session, class_id)
        elif session.in_an_exam and name != "index":
            self.redirect(learner_home(self.state.prefix, class_id))
        elif extension == "html" and (page := session.web_page(name)):
            self._send_page(session, page)
        else:
            await self._send_file(session, self._file_maker(session, path), extension)

    def _send_page(self, session: Session, page: WebPage) -> None:
        html = TEMPLATES.get_template("hosted.html").render(
            session=session,
            on_hub=bool(self.hub_user),
            is_friends=isinstance(session, FriendSession),
            # The site's templates, which ours extends, read the rest.
            app=APP_FOLDER,
            sheet=page,
            menu=session.contents(),
            hosted={"mark": session.fingerprint, "largest": session.max_upload_bytes},
        )
        self.finish(html)

    async def _send_file(self, session: Session, make_file: FileMaker, extension: str) -> None:
        """Make a file on a thread, since that can be slow, and send it."""
        loop = asyncio.get_running_loop()
        async with session.lock, self.state.usual_turns(session):
            content = await loop.run_in_executor(self.state.threads, make_file)
        content_type = _CONTENT_TYPES.get(f".{extension}", "application/octet-stream")
        self.set_header("Content-Type", content_type)
        self.finish(content)

    def _file_maker(self, session: Session, path: str) -> FileMaker:
        """Return a function that makes the file at `path`, if this person may have it."""
        if path.endswith(".ipynb"):
            page = session.web_page(path.removeprefix("notebooks/").removesuffix(".ipynb"))
            if page and (notebook := page.notebook):
                return lambda: notebook
        if path == "rules-sheet.html":
            return render.rules_sheet
        if path == "strategy-card.html":
            return render.strategy_card_page
        if session.is_teacher and path == "papers.html":
            return lambda: FORMATS["print"].write(load("final"))
        if session.is_teacher and session.examiner:
            return self._class_file_maker(session.examiner, path)
        raise HTTPError(404)

    def _class_file_maker(self, examiner: Examiner, path: str) -> FileMaker:
        """Return a function that makes a class's export, or an exam's papers to print."""
        school_class = examiner.school_class
        if path == "export.zip":
            title = safe_file_name(school_class.details.title) or "class"
            self.set_header("Content-Disposition", f'attachment; filename="{title}.zip"')
            return lambda: export_class(examiner)
        exam = school_class.find(Exam, path.rpartition(".")[0].removeprefix("papers-"))
        if exam is None:
            raise HTTPError(404)
        return lambda: FORMATS["print"].write(examiner.bank_to_mark(exam))

    # Signing in and out.

    def _sign_teacher_in(self, secret: str) -> None:
        """Move the secret to a cookie and out of the address, which may be on a projector."""
        if self.is_teacher_secret(secret):
            self.set_sign_in_cookie(TEACHER_COOKIE, secret)
            self.redirect(f"{self.state.prefix}{TEACHER_AREA}/index.html", status=303)
        else:
            self.send_small_page("secret", 403, "That is not this server's secret.")

    def _confirm_sign_out(self, session: Session, class_id: str) -> None:
        learner = None
        if session.examiner and not session.is_teacher:
            learner = session.examiner.school_class.learner_on_device(self.device(class_id))
        self.send_small_page("leave", learner=learner)

    async def _sign_out(self, area: str, class_id: str | None) -> None:
        if area == LEARNER_AREA:
            school_class = self.examiner_or_404(class_id).school_class
            if not self.hub_user:
                await asyncio.to_thread(school_class.sign_out, self.device(school_class.details.id))
            cookie_name = learner_cookie_name(school_class.details.id)
            self.state.tabs.wake_class(self.examiner_or_404(class_id))
        else:
            if self.find_session(area, class_id):
                self.state.teacher_sign_out_count += 1
                self.state.tabs.wake_class(None)
            cookie_name = TEACHER_COOKIE
        self.clear_cookie(cookie_name, path=self.state.prefix)
        self.redirect(self.state.prefix, status=303)
