"""What one running server holds: its school, its address, its threads and its sessions."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from badugi_lessons.school.classes import Examiner, Learner, School
from badugi_lessons.school.tables import CardRoom

from . import limits
from .learner_session import FriendSession, LearnerSession
from .open_tabs import OpenTabs
from .sessions import Session
from .table_host import TableHost
from .teacher_session import TeacherSession
from .work_pool import WorkPool

SESSION_IDLE_SECONDS = 3 * 3600  # A session with no open tab is forgotten after this long.
# A click keeps its thread while its job is in the pool, and until it has a turn again. Threads are
# made only when they are needed, and it is the turns that say how many may run.
_MAX_THREADS = 3 * limits.MAX_JOBS


@dataclass
class ServerState:
    """Everything that the handlers and websockets share."""

    school: School
    # Returns where learners go, ending in "/". If that is empty, as on a hub, a request gives it.
    address: Callable[[], str]
    prefix: str = "/"  # The path with which every one of the server's addresses begins.
    local_only: bool = True  # Whether only this computer can reach the server.
    teacher_group: str | None = None  # The teachers' group on a hub, or None without a hub.
    teacher_secret: str = ""
    teacher_sign_out_count: int = 0  # When it changes, every teacher's tab has to connect again.

    # Each kind of work has turns of its own, so that an answer or a teacher's click never queues
    # behind lessons. Starting an exam has too, since it may have to generate a paper.
    answer_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))
    paper_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(1))
    teacher_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(4))
    table_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))
    lesson_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))
    # One change by a teacher can leave a whole class's lessons to be drawn again. Running threads
    # share the processor equally, so these go one at a time, which leaves the answers their share.
    redraw_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(1))
    threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(_MAX_THREADS))
    pool: WorkPool = field(default_factory=WorkPool)
    tabs: OpenTabs = field(default_factory=OpenTabs)
    # The event loop does not keep a running task from being garbage collected, so this does.
    background_tasks: set[asyncio.Task[None]] = field(default_factory=set)
    _sessions: dict[tuple[Examiner | None, str, str], Session] = field(default_factory=dict)
    _rooms: dict[Examiner, tuple[CardRoom, asyncio.Task[None]]] = field(default_factory=dict)

    @property
    def on_hub(self) -> bool:
        """Whether the server is running as a JupyterHub service."""
        return bool(self.teacher_group)

    @property
    def uses_https(self) -> bool:
        return self.address().startswith("https:")

    def usual_turns(self, session: Session) -> asyncio.Semaphore:
        """Return the turns for whatever a person does, apart from exams and live quizzes."""
        return self.teacher_turns if session.is_teacher else self.lesson_turns

    def start_task(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Start a task, which the server lets finish before it shuts down."""
        task = asyncio.create_task(work)
        self.background_tasks.add(task)
        task.add_done_callback(self.background_tasks.discard)
        return task

    def close(self) -> None:
        """End the workers, and wait for the threads."""
        self.pool.close()
        self.threads.shutdown()

    def card_room(self, examiner: Examiner) -> CardRoom:
        """Return a class's tables. After a restart, no clock runs until someone asks for them."""
        if examiner not in self._rooms:
            room = CardRoom(self.school, examiner)
            task = self.start_task(TableHost(room, self.threads, self.pool, self.tabs).run())
            task.add_done_callback(lambda _: self._forget_class(examiner))
            self._rooms[examiner] = room, task
        return self._rooms[examiner][0]

    def _forget_class(self, examiner: Examiner) -> None:
        del self._rooms[examiner]
        self.tabs.forget_class(examiner)

    def stop_tables(self) -> None:
        for _, task in self._rooms.values():
            task.cancel()

    def learner_session(self, examiner: Examiner, learner: Learner, origin: str) -> Session:
        """Return a learner's session. `origin` is the scheme and host that their request named."""
        owner = (examiner, "learner", learner.id)
        if owner not in self._sessions:
            room, uses_keys = self.card_room(examiner), not self.on_hub
            if examiner.school_class.details.is_friends:
                address = partial(self._address_for, origin)
                self._sessions[owner] = FriendSession(room, learner, uses_keys, address)
            else:
                self._sessions[owner] = LearnerSession(room, learner, uses_keys)
        return self._sessions[owner]

    def teacher_session(self, examiner: Examiner | None, name: str, origin: str) -> Session:
        """Return a teacher's session, starting it if need be."""
        owner = (examiner, "teacher", name)
        if owner not in self._sessions:
            self._sessions[owner] = TeacherSession(
                self.school,
                self.card_room(examiner) if examiner else None,
                name,
                address=partial(self._address_for, origin),
                local_only=self.local_only,
            )
        return self._sessions[owner]

    def _address_for(self, origin: str) -> str:
        return self.address() or origin + self.prefix

    def forget_idle_sessions(self) -> None:
        cutoff = monotonic() - SESSION_IDLE_SECONDS
        self._sessions = {
            owner: session
            for owner, session in self._sessions.items()
            if session.last_seen > cutoff
        }
