"""What one running server holds: its school, its address, its threads and its sessions."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic

from badugi_lessons.school.classes import Examiner, Learner, School

from .sessions import LearnerSession, Session, TeacherSession

SESSION_IDLE_SECONDS = 3 * 3600  # A session with no open tab is forgotten after this long.


@dataclass
class ServerState:
    """Everything that the handlers and websockets share."""

    school: School
    address: str  # Where learners go, ending in "/". If empty, as on a hub, each request gives it.
    prefix: str = "/"  # The path with which every one of the server's addresses begins.
    local_only: bool = True  # Whether only this computer can reach the server.
    teacher_group: str | None = None  # The teachers' group on a hub, or None without a hub.
    teacher_secret: str = ""
    teacher_sign_out_count: int = 0  # When it changes, every teacher's tab has to connect again.

    # Answers have threads of their own, so that they never queue behind slower work. So does
    # starting an exam, which may have to generate a paper.
    answer_threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(2))
    paper_threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    general_threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(8))
    # The event loop does not keep a running task from being garbage collected, so this does.
    background_tasks: set[asyncio.Task[None]] = field(default_factory=set)
    _sessions: dict[tuple[Examiner | None, str, str], Session] = field(default_factory=dict)

    @property
    def on_hub(self) -> bool:
        """Whether the server is running as a JupyterHub service."""
        return bool(self.teacher_group)

    @property
    def uses_https(self) -> bool:
        return self.address.startswith("https:")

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
            address = self.address or origin + self.prefix
            self._sessions[owner] = TeacherSession(
                self.school, examiner, name, address, local_only=self.local_only
            )
        return self._sessions[owner]

    def forget_idle_sessions(self) -> None:
        cutoff = monotonic() - SESSION_IDLE_SECONDS
        self._sessions = {
            owner: session
            for owner, session in self._sessions.items()
            if session.last_seen > cutoff
        }
