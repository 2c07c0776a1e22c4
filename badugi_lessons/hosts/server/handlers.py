"""The server's pages: joining a class, the teacher's way in, and everything behind those."""

import asyncio
import secrets
from collections.abc import Callable
from pathlib import PurePosixPath

from tornado.web import HTTPError

from badugi_lessons._util import BadugiError, safe_name
from badugi_lessons.course import render
from badugi_lessons.course.quiz import load
from badugi_lessons.school.classes import Exam, NameTaken, Room
from badugi_lessons.school.marking import FORMATS
from badugi_lessons.school.widgets import class_pages as panels

from . import limits
from .base_handler import TEACHERS_COOKIE, Guarded, device_of
from .limits import allowance
from .notebook_cells import APP, APP_FOLDER, TEMPLATES
from .sessions import Visitor

_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html; charset=UTF-8",
}
_REMEMBERED = 365  # Days for which a learner's browser stays theirs.


class Nowhere(Guarded):
    def get(self) -> None:
        raise HTTPError(404)


class AppFile(Guarded):
    def get(self, name: str) -> None:
        if name not in APP:
            raise HTTPError(404)
        self.set_header("Content-Type", _TYPES[PurePosixPath(name).suffix])
        self.set_header("Cache-Control", "max-age=31536000, immutable")  # Named by their content.
        self.finish(APP[name])


class FrontDoor(Guarded):
    def get(self, status: int = 200, problem: str = "") -> None:
        rooms = [
            (room, room.at(self.device(room.register.id))) for room in self.hall.school.rooms()
        ]
        mine = [(room.register, member) for room, member in rooms if member]
        typed = self.get_argument("code", "")[:20]
        self.door("code", status, problem, mine=mine, teaches=self.teacher is not None, typed=typed)

    def post(self) -> None:
        wrong = allowance(limits.WRONG_CODES, self.whence)
        if wrong.wait():
            self.get(429, "Too many wrong codes have come from here. Use the QR code, or wait.")
        elif room := self.hall.school.with_code(self.get_argument("code", "")):
            self.redirect(f"{self.hall.prefix}in/{room.register.id}/index.html", status=303)
        else:
            wrong.use()
            self.get(404, "No class has that code. Check it with your teacher.")


class Pages(Guarded):
    """All that is under /in/CLASS/, /teach/ and /teach/CLASS/."""

    async def get(self, role: str, id: str | None, path: str) -> None:
        if role == "teach" and "token" in self.request.arguments:
            return self._let_in(self.get_argument("token"))
        if not (visitor := self.visitor(role, id)):
            if role == "teach":
                return self.door("secret", 403, hub=bool(self.account))
            return self._ask_name(self.examiner(id or "").room)
        if visitor.requests.wait():
            raise HTTPError(429)
        visitor.requests.use()
        name, _, ending = (path or "index.html").rpartition(".")
        if path == "leave.html" and not self.account:
            member = visitor.examiner and visitor.examiner.room.at(self.device(id or ""))
            return self.door("leave", member=None if visitor.teaches else member)
        if visitor.in_an_exam and name != "index":
            return self.redirect(f"{self.hall.prefix}in/{id}/index.html")
        if ending == "html" and (sheet := visitor.sheet(name)):
            page = TEMPLATES.get_template("hosted.html")
            values = {"app": APP_FOLDER, "hosted": visitor, "hub": bool(self.account)}
            self.finish(page.render(sheet=sheet, menu=visitor.menu(), **values))
            return None
        make = self._file(visitor, name, ending)
        async with visitor.lock:
            content = await asyncio.get_running_loop().run_in_executor(self.hall.for_the_rest, make)
        self.set_header("Content-Type", _TYPES.get(f".{ending}", "application/octet-stream"))
        self.finish(content)
        return None

    def _file(self, visitor: Visitor, name: str, ending: str) -> Callable[[], bytes]:
        """What makes a file that is theirs to have."""
        path, examiner = f"{name}.{ending}", visitor.examiner if visitor.teaches else None
        sheet = visitor.sheet(name.removeprefix("notebooks/")) if ending == "ipynb" else None
        if notebook := sheet and sheet.notebook:
            return lambda: notebook
        if path == "rules-sheet.html":
            return render.rules_sheet
        if path == "papers.html" and visitor.teaches:
            return lambda: FORMATS["print"].write(load("final"))
        if examiner and (exam := examiner.room.find(Exam, name.removeprefix("papers-"))):
            return lambda: FORMATS["print"].write(examiner.marked_on(exam))
        if examiner and path == "export.zip":
            title = safe_name(examiner.room.register.title) or "class"
            self.set_header("Content-Disposition", f'attachment; filename="{title}.zip"')
            return lambda: panels.exported(examiner)
        raise HTTPError(404)

    async def post(self, role: str, id: str | None, path: str) -> None:
        if path == "leave.html":
            await self._sign_out(role, id)
        elif role == "teach":
            self._let_in(self.get_argument("secret", "").rpartition("token=")[2])
        else:
            await self._join(self.examiner(id or "").room)

    def _let_in(self, given: str) -> None:
        """The secret is taken out of the address, which may be on a projector."""
        if not self.is_secret(given):
            return self.door(
                "secret", 403, "That is not this server's secret.", hub=bool(self.account)
            )
        self.keep_cookie(TEACHERS_COOKIE, given)
        return self.redirect(f"{self.hall.prefix}teach/index.html", status=303)

    async def _sign_out(self, role: str, id: str | None) -> None:
        if role == "in" and not self.account:
            await asyncio.to_thread(self.examiner(id or "").room.sign_out, self.device(id or ""))
        elif visitor := self.visitor(role, id):
            self.hall.signed_out += visitor.teaches
        self.clear_cookie(
            f"badugi-{id}" if role == "in" else TEACHERS_COOKIE, path=self.hall.prefix
        )
        self.redirect(self.hall.prefix, status=303)

    def _ask_name(
        self, room: Room, status: int = 200, problem: str = "", taken: bool = False
    ) -> None:
        name = self.account["name"] if self.account else self.get_argument("name", "")[:100]
        taken = not self.account and (taken or bool(self.get_argument("key", "")))
        self.door(
            "name",
            status,
            problem,
            register=room.register,
            name=name,
            hub=bool(self.account),
            taken=taken,
        )

    async def _join(self, room: Room) -> None:
        id, cookie, key = room.register.id, secrets.token_urlsafe(24), self.get_argument("key", "")
        name = self.account["name"] if self.account else self.get_argument("name", "")
        known = room.named(name[:100])
        whose = (limits.WRONG_KEYS, known.key) if known and key else (limits.NEWCOMERS, self.whence)
        if (tries := allowance(*whose)).wait():
            return self._ask_name(room, 429, "That is too many tries. Wait a minute first.")
        if not room.at(self.device(id)):  # Or this is the second half of a double click.
            tries.use()
            device = self.device(id) if self.account else device_of(cookie)
            try:
                await asyncio.to_thread(room.admit, name, device, key, bool(self.account))
            except BadugiError as error:
                return self._ask_name(room, 403, str(error), isinstance(error, NameTaken))
            if not self.account:
                self.keep_cookie(f"badugi-{id}", cookie, _REMEMBERED)
        return self.redirect(f"{self.hall.prefix}in/{id}/index.html", status=303)
