"""The teacher's side of a live quiz, which goes on the projector."""

from collections.abc import Callable
from dataclasses import replace
from random import SystemRandom

from badugi_lessons._util import run_long_job
from badugi_lessons.course import quiz, render
from badugi_lessons.course.quiz import Bank
from badugi_lessons.course.render.controls import button, menu
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    link,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import ALIGN_RIGHT, WRAP
from badugi_lessons.school.classes import (
    Exam,
    Examiner,
    NeedsConfirming,
    new_id,
    score_of,
    team_scores,
)
from badugi_lessons.school.marking import with_balanced_keys
from badugi_lessons.school.widgets.teacher.exporter import QuizChooser

from .class_panel import ClassPanel, spot_picture
from .invitation import qr_code, short_address

_MAX_SCORED_QUIZZES = 3  # Earlier quizzes are listed without the class's score.
_PUZZLES = "puzzles "  # In the menu's values, a theme may follow this.
_TEAM_CHOICES = {"0": "none", "2": "two", "3": "three", "4": "four"}


class LiveQuiz(ClassPanel, QuizChooser):
    """Starts a live quiz and shows one question at a time, with the votes. It names nobody."""

    title = "Live quiz"
    asks_for_set_number = False

    def __init__(
        self,
        examiner: Examiner,
        address: Callable[[], str] | None = None,
        present_ids: Callable[[], list[str]] | None = None,
    ) -> None:
        """`address` returns where learners join, and `present_ids` who has a page open."""
        ClassPanel.__init__(self, examiner)
        QuizChooser.__init__(self, "who-wins")
        self._address = address
        self._present_ids = present_ids or self._joined_ids
        self._puzzles = ""  # The menu's value, if it is at puzzles and not at a quiz.
        self._team_count = 0
        self._wants_waiting_room = False
        self._warning = ""  # Why the teacher is being asked whether to start.

    def _joined_ids(self) -> list[str]:
        return [learner.id for learner in self.school_class.joined_learners()]

    def version(self) -> object:
        live_quiz = self.examiner.live_quiz
        if live_quiz is None:
            quizzes = self._past_quizzes()
            scored = quizzes[:_MAX_SCORED_QUIZZES]
            return quizzes, [self.examiner.attempts_at(exam) for exam in scored], self.clock_tick()
        return (
            self.school_class.announced_change_count,
            self.examiner.attempts_at(live_quiz),
            len(self.school_class.joined_learners()),
            len(self._present_ids()) if live_quiz.is_waiting else None,
            self._address() if self._address else None,
            self.clock_tick(),
        )

    def bank_changed(self) -> None:
        self._act_to_confirm = self._puzzles = ""

    def quiz_groups(self) -> dict[str, dict[str, str]]:
        themes = {
            f"{_PUZZLES}{name}": f"Puzzles: {theme.title.lower()}"
            for name, theme in quiz.THEMES.items()
        }
        return super().quiz_groups() | {
            "Five puzzles, with the table": {_PUZZLES: "Puzzles: a mix"} | themes
        }

    def on_quiz(self, choice: str) -> None:
        if choice.startswith(_PUZZLES):
            self._act_to_confirm = ""
            self._puzzles = self._quiz_choice = choice
        else:
            super().on_quiz(choice)

    def on_teams(self, count: str) -> None:
        self._team_count = int(count)

    def on_begin(self, _: str) -> None:
        self._fill_teams()
        self.examiner.go_to_live_question(0)

    def _fill_teams(self) -> None:
        ids = self._present_ids()
        self.examiner.put_in_teams(SystemRandom().sample(ids, len(ids)))

    def on_start(self, with_waiting_room: str) -> None:
        self._wants_waiting_room = bool(with_waiting_room)
        try:
            self._start(allow_seen_keys=False)
        except NeedsConfirming as reason:
            self._warning = f"{reason} Their marks in this quiz will not show what they know."
            self._act_to_confirm = "start_anyway"

    def on_start_anyway(self, _: str) -> None:
        self._act_to_confirm = ""
        self._start(allow_seen_keys=True)

    def _start(self, allow_seen_keys: bool) -> None:
        bank, spots = self._questions()
        self.examiner.start_live_quiz(
            bank,
            allow_seen_keys,
            is_waiting=self._wants_waiting_room,
            team_count=self._team_count,
            spots=spots,
        )
        self._fill_teams()

    def _questions(self) -> tuple[Bank, dict[str, str]]:
        """Return the questions to ask, and the spot of each that is a puzzle."""
        if self._puzzles:
            theme = self._puzzles.removeprefix(_PUZZLES)
            return run_long_job("Finding puzzles", quiz.make_puzzle_quiz, theme, new_id())
        bank = self.bank
        if kind := self.generated_kind:
            title = "Mixed questions" if kind == "mock" else bank.title.partition(" (set ")[0]
            bank = self.examiner.generate_bank(kind, title)
        questions = tuple(with_balanced_keys(bank.questions, new_id()))
        return replace(bank, questions=questions), {}

    def on_reveal(self, question_index: str) -> None:
        self.examiner.reveal(int(question_index))

    def on_go(self, question_index: str) -> None:
        self.examiner.go_to_live_question(int(question_index))

    def on_skip(self, question_index: str) -> None:
        # "Skip" has an act of its own so that the keyboard's focus stays on "Reveal" and "Next".
        self.on_go(question_index)

    def on_end(self, _: str) -> None:
        self._act_to_confirm = ""
        if exam := self.examiner.live_quiz:
            self.examiner.end_live_quiz(exam)

    def draw(self) -> Content:
        if exam := self.examiner.live_quiz:
            return self._waiting_room(exam) if exam.is_waiting else self._running_quiz(exam)
        results = [
            row(
                link(exam.title, f"exam-{exam.id}.html"),
                self._class_score(exam) if place < _MAX_SCORED_QUIZZES else None,
                small(self.format_time(exam.opens)),
                self._teams(exam) if place < _MAX_SCORED_QUIZZES else None,
                style=WRAP,
            )
            for place, exam in enumerate(self._past_quizzes())
            if exam.opens
        ]
        return [
            stack(heading("Results"), results, gap=4) if results else None,
            self.draw_quiz_menu(),
            row(menu("Teams", "teams", _TEAM_CHOICES, self._team_count)),
            self._start_button(),
            small("A clicker, Page Down or → reveals the answer and moves on. Page Up goes back."),
        ]

    def _past_quizzes(self) -> list[Exam]:
        return [exam for exam in reversed(self.school_class.all(Exam)) if exam.is_live]

    def _start_button(self) -> Content:
        if self._act_to_confirm == "start_anyway":
            label = "Start it anyway"
            return self.confirm_button(label, "start_anyway", self._warning, can_undo=True)
        return row(
            button("Open the waiting room", "start", "wait", primary=True),
            button("Start the live quiz", "start"),
        )

    def _teams(self, exam: Exam) -> Content:
        if not exam.team_count:
            return None
        scores = team_scores(self.examiner, exam)
        return row(
            [text(score.name, " ", bold(score.points)) for score in scores],
            gap=20,
            role="group",
            aria_label="Team scores",
        )

    def _waiting_room(self, exam: Exam) -> Content:
        here = f"{len(self._present_ids()):,} of {len(self._joined_ids()):,} are here"
        picture = None
        if self._address and self.school_class.details.admitting:
            picture = qr_code(f"{self._address()}in/{self.school_class.details.id}/index.html")
        words = stack(
            text(bold(exam.title), style=f"font-size:40px;line-height:1.2;{WRAP}"),
            self._how_to_join(),
            text(bold(here), announce=True),
            text(f"You will play in {exam.team_count} teams.") if exam.team_count else None,
            style="flex:1 1 300px;font-size:28px",
        )
        begin = button("Ask the first question", "begin", primary=True, keys=render.NEXT_KEYS)
        return [
            row(
                begin,
                render.full_screen_button(),
                button("Cancel", "end"),
                gap=12,
                class_="bl-stage",
            ),
            row(words, picture, gap=24, style="justify-content:center;margin-top:8vh"),
        ]

    def _class_score(self, exam: Exam) -> Content:
        attempts = [one for one in self.examiner.attempts_at(exam) if not one.set_aside]
        right = sum(score_of(self.examiner, exam, attempt) for attempt in attempts)
        possible = len(attempts) * len(exam.revealed)
        share = right / possible if possible else 0
        return bold(f"The class got {share:.0%} right.")

    def _running_quiz(self, exam: Exam) -> Content:
        questions = self.examiner.bank(exam).questions
        index = exam.question_index
        is_revealed = index in exam.revealed
        votes = self.examiner.votes(exam, questions[index])
        learner_count = len(self.school_class.joined_learners())
        answered = f"{votes.total():,} of {learner_count:,} answered"
        keeper = self.examiner.keys.exam_keeping([questions[index]])
        can_reveal = not is_revealed and keeper is None
        toolbar = row(
            _navigation(index, can_reveal, is_last=index == len(questions) - 1),
            text(f"Question {index + 1} of {len(questions)}"),
            text(bold(answered), style=f"{ALIGN_RIGHT};font-size:24px", announce=True),
            self._how_to_join(),
            render.full_screen_button(),
            self.confirm_button("End the quiz", "end", "The questions revealed so far are marked."),
            gap=12,
            class_="bl-stage",
        )
        if keeper:
            reason = f"It is also in the exam “{keeper.title}”, whose answers are still secret."
            return [toolbar, note(bold("This question is left out. "), reason, tone="warn")]
        teams = text(self._teams(exam), style="font-size:22px") if exam.team_count else None
        slide = render.slide(questions[index], is_revealed, votes)
        if spot := spot_picture(exam, questions[index]):
            sides = [stack(spot, style="flex:1 1 380px"), stack(slide, style="flex:1 1 380px")]
            return [toolbar, teams, row(sides, gap=24, style="align-items:flex-start")]
        return [toolbar, teams, slide]

    def _how_to_join(self) -> Content:
        """Return the address and the class code, unless the class is taking nobody new."""
        if not self.school_class.details.admitting:
            return None
        code = bold(self.school_class.details.code)
        if self._address is None:
            return text("Code ", code, style=ALIGN_RIGHT)
        address = bold(short_address(self._address()))
        return text("Join at ", address, " with the code ", code, style=WRAP)


def _navigation(index: int, can_reveal: bool, is_last: bool) -> Content:
    """Return the buttons that move through the quiz. A clicker's two keys press the first two."""
    back = button("Back", "go", index - 1, disabled=index == 0, keys=render.BACK_KEYS)
    if can_reveal:
        reveal = button("Reveal the answer", "reveal", index, primary=True, keys=render.NEXT_KEYS)
        return [back, reveal, None if is_last else button("Skip", "skip", index + 1)]
    if is_last:
        return [back, button("Finish", "end", primary=True, keys=render.NEXT_KEYS)]
    return [back, button("Next", "go", index + 1, primary=True, keys=render.NEXT_KEYS)]
