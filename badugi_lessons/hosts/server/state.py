"""What one running server holds: its school, its address, and whoever is connected."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic

from badugi_lessons.school.classes import Examiner, Member, School

from .sessions import Learner, Teacher, Visitor

FORGET_AFTER = 3 * 3600  # Seconds. Then an absent visitor's panels are let go.


@dataclass
class Hall:
    school: School
    address: str  # Where learners go, ending in "/". Empty on a hub, which each request names.
    prefix: str = "/"
    alone: bool = True  # Whether only this computer can reach it.
    teachers: str | None = None  # Their group, on a hub.
    secret: str = ""
    signed_out: int = 0  # How often a teacher has.
    # A class's answers have threads of their own, so they never queue behind slower work.
    for_answers: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(2))
    for_papers: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    for_the_rest: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(8))
    tasks: set[asyncio.Future[None]] = field(default_factory=set)
    _visitors: dict[tuple[object, ...], Visitor] = field(default_factory=dict)

    def learner(self, examiner: Examiner, member: Member) -> Visitor:
        if (key := (examiner, member.id)) not in self._visitors:
            self._visitors[key] = Learner(examiner, member, keyed=not self.teachers)
        return self._visitors[key]

    def teacher(self, examiner: Examiner | None, name: str, origin: str) -> Visitor:
        if (key := (examiner, "teacher", name)) not in self._visitors:
            address = self.address or origin + self.prefix
            self._visitors[key] = Teacher(self.school, examiner, name, address, self.alone)
        return self._visitors[key]

    def forget_the_absent(self) -> None:
        since = monotonic() - FORGET_AFTER
        self._visitors = {key: one for key, one in self._visitors.items() if one.seen > since}
