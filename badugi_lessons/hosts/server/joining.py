"""The ways in for a learner: a class's code, their name, and a table for friends."""

import asyncio
import secrets

from badugi_lessons._util import BadugiError
from badugi_lessons.school.classes import NameTaken, SchoolClass, checked_name
from badugi_lessons.school.tables import FRIENDS_KEPT_DAYS, open_friends_table, seat_friend

from . import limits
from .base_handler import LEARNER_AREA, BaseHandler, hash_cookie, learner_cookie_name

_LEARNER_COOKIE_DAYS = 365
_MAX_CODE_LENGTH = 20  # No more than this much of what was typed is put back in a form.
_MAX_NAME_LENGTH = 100


class ClassCodeHandler(BaseHandler):
    """Serves the first page, which asks for a class code and lists the classes already joined."""

    def get(self) -> None:
        self._ask_for_code()

    def post(self) -> None:
        wrong_codes = limits.allowance(limits.WRONG_CODES, self.requester)
        if wrong_codes.seconds_to_wait():
            problem = "Too many wrong codes have come from here. Use the QR code, or wait."
            self._ask_for_code(429, problem)
        elif school_class := self.state.school.class_with_code(self.get_argument("code", "")):
            self.redirect(learner_home(self.state.prefix, school_class.details.id), status=303)
        else:
            wrong_codes.use()
            self._ask_for_code(404, "No class has that code. Check it with your teacher.")

    def _ask_for_code(self, status: int = 200, problem: str = "") -> None:
        joined = []
        for school_class in self.state.school.classes():
            if learner := school_class.learner_on_device(self.device(school_class.details.id)):
                joined.append((school_class.details, learner))
        self.send_small_page(
            "code",
            status,
            problem,
            joined=joined,
            is_teacher=self.teacher_name is not None,
            allows_friends=self.state.school.allows_friends,
            typed=self.get_argument("code", "")[:_MAX_CODE_LENGTH],
        )


class JoiningHandler(BaseHandler):
    """Asks for a name, and admits the person to a class."""

    def _typed_name(self) -> str:
        """Return the name that the person is joining with. On a hub, they have no choice."""
        return str(self.hub_user["name"]) if self.hub_user else self.get_argument("name", "")

    def ask_for_name(
        self,
        school_class: SchoolClass,
        status: int = 200,
        problem: str = "",
        name_taken: bool = False,
    ) -> None:
        self.send_small_page(
            "name",
            status,
            problem,
            class_title=school_class.details.title,
            is_friends=school_class.details.is_friends,
            name=self._typed_name()[:_MAX_NAME_LENGTH],
            ask_for_key=name_taken or bool(self.get_argument("key", "")),
        )

    async def join(self, school_class: SchoolClass) -> None:
        class_id = school_class.details.id
        name = self._typed_name()
        key = self.get_argument("key", "")
        tries = self._joining_allowance(school_class, name, key)
        if tries.seconds_to_wait():
            self.ask_for_name(school_class, 429, "That is too many tries. Wait a minute first.")
            return
        # If the device is signed in already, this is the second half of a double click.
        if not school_class.learner_on_device(self.device(class_id)):
            tries.use()
            try:
                await self._admit(school_class, name, key)
            except BadugiError as error:
                name_taken = isinstance(error, NameTaken)
                self.ask_for_name(school_class, 403, str(error), name_taken=name_taken)
                return
        self.redirect(learner_home(self.state.prefix, class_id), status=303)

    def _joining_allowance(
        self, school_class: SchoolClass, name: str, key: str
    ) -> limits.Allowance:
        """Return the allowance to charge. Guesses at one key count together, from any address."""
        learner = school_class.learner_named(name[:_MAX_NAME_LENGTH])
        if learner and key:
            return limits.allowance(limits.KEY_TRIES, learner.key)
        return limits.allowance(limits.NEW_LEARNERS, self.requester)

    async def _admit(self, school_class: SchoolClass, name: str, key: str) -> None:
        class_id = school_class.details.id
        if self.hub_user:
            device = self.device(class_id)
            learner = await asyncio.to_thread(school_class.admit, name, device, key, from_hub=True)
        else:
            cookie = secrets.token_urlsafe(24)
            learner = await asyncio.to_thread(school_class.admit, name, hash_cookie(cookie), key)
            self.set_sign_in_cookie(learner_cookie_name(class_id), cookie, _LEARNER_COOKIE_DAYS)
        examiner = self.examiner_or_404(class_id)
        if school_class.details.is_friends:
            await asyncio.to_thread(seat_friend, self.state.card_room(examiner), learner.id)
        self.state.tabs.after_change(examiner)


class FriendsHandler(JoiningHandler):
    """Opens a table for someone and their friends, and seats them at it."""

    def get(self) -> None:
        self._ask()

    async def post(self) -> None:
        try:
            name = checked_name(self._typed_name())
            if not limits.allowance(limits.NEW_TABLES, self.requester).try_to_use():
                self._ask(429, "Too many tables have been opened from here. Wait a minute first.")
                return
            friends = await asyncio.to_thread(open_friends_table, self.state.school)
            await self._admit(friends, name, key="")
        except BadugiError as error:
            self._ask(403, str(error))
        else:
            self.redirect(learner_home(self.state.prefix, friends.details.id), status=303)

    def _ask(self, status: int = 200, problem: str = "") -> None:
        name = self._typed_name()[:_MAX_NAME_LENGTH]
        self.send_small_page("friends", status, problem, name=name, days=FRIENDS_KEPT_DAYS)


def learner_home(prefix: str, class_id: str) -> str:
    """Return the path of a class's home page for learners."""
    return f"{prefix}{LEARNER_AREA}/{class_id}/index.html"
