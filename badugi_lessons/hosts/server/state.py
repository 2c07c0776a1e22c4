"""What one running server holds: its school, its address, its threads and its sessions."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic

from badugi_lessons.school.classes import Examiner, Learner, School

from . import limits
from .sessions import LearnerSession, Session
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
    lesson_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))
    # One change by a teacher can leave a whole class's lessons to be drawn again. Running threads
    # share the processor equally, so these go one at a time, which leaves the answers their share.
    redraw_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(1))
    threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(_MAX_THREADS))
    pool: WorkPool = field(default_factory=WorkPool)
    # The event loop does not keep a running task from being garbage collected, so this does.
    background_tasks: set[asyncio.Task[None]] = field(default_factory=set)
    _sessions: dict[tuple[Examiner | None, str, str], Session] = field(default_factory=dict)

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

    def learner_session(self, examiner: Examiner, learner: Learner) -> Session:
        """Return a learner's session, starting it if need be."""
        owner = (examiner, "learner", learner.id)
        if owner not in self._sessions:
            self._sessions[owner] = LearnerSession(examiner, learner, uses_keys=not self.on_hub)
        return self._sessions[owner]

    def teacher_session(self, examiner: Examiner | None, name: str, origin: str) -> Session:
        """Return a teacher's session. `origin` is the scheme and host that their request named."""
        owner = (examiner, "teacher", name)
        if owner not in self._sessions:
            self._sessions[owner] = TeacherSession(
                self.school,
                examiner,
                name,
                address=lambda: self.address() or origin + self.prefix,
                local_only=self.local_only,
            )
        return self._sessions[owner]

    def forget_idle_sessions(self) -> None:
        cutoff = monotonic() - SESSION_IDLE_SECONDS
        self._sessions = {
            owner: session
            for owner, session in self._sessions.items()
            if session.last_seen > cutoff
        }
