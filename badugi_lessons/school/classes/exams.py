"""Sets a class's exams and live quizzes, takes the answers, and marks them."""

import math
import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Bank, HandIn, Question, Result, build_bank, digest, load
from badugi_lessons.school.marking import NO_ANSWER, Marked

from .records import Exam, Member, Paper, Script, Upload, new_id
from .school_class import Room

SHOWN = {"nothing": "Nothing yet", "marks": "Their marks", "answers": "Marks and answers"}
_PAPERS_HELD = 1_000  # In memory. Others are read from the file again.


class Examiner:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._paper = lru_cache(_PAPERS_HELD)(self._read_paper)
        self._prints = lru_cache(1)(self._fingerprints)

    def _read_paper(self, id: str) -> Bank:
        for paper in self.room.ledger.read(Paper, id):
            return build_bank(paper.bank, "The exam's paper")
        raise BadugiError("That exam has been removed.")

    def bank(self, exam: Exam, script: Script | None = None) -> Bank:
        """A generated exam has a paper of its own too, for those who take it elsewhere."""
        return self._paper(script.id if script and exam.generated else exam.id)

    def questions(self, exam: Exam, script: Script) -> list[Question]:
        """In the order in which the learner sees them."""
        questions = (one.shuffled(script.id) for one in self.bank(exam, script).questions)
        return sorted(questions, key=lambda question: digest(script.id, question.id))

    @staticmethod
    def generate(kind: str, title: str) -> Bank:
        return replace(load(f"{kind}-{secrets.randbelow(10**18)}"), title=title)

    def set(self, bank: Bank, generated: str = "") -> Exam:
        """Nobody can begin it until it is given an opening time."""
        exam = Exam(new_id(), bank.title, generated)
        self.room.save(exam, Paper(exam.id, bank.to_data()))
        return exam

    def delete(self, exam: Exam) -> None:
        with self.room.lock:
            scripts = self.scripts(exam)
            files = [one for one in self.room.all(Upload) if one.exam == exam.id]
            papers = [Paper(exam.id), *(Paper(one.id) for one in scripts)]
            self.room.save(gone=[exam, *scripts, *files, *papers])

    def scripts(self, exam: Exam) -> list[Script]:
        return [script for script in self.room.all(Script) if script.exam == exam.id]

    def writing(self, exam: Exam) -> int:
        """How many learners are in the middle of it."""
        return sum(not exam.ended(script, now()) for script in self.scripts(exam))

    def withheld(self) -> frozenset[str]:
        """The fingerprints of the questions whose keys are still secret."""
        exams = self.room.all(Exam)
        return self._prints(*(e.id for e in exams if e.shown != "answers" and not e.generated))

    def _fingerprints(self, *exams: str) -> frozenset[str]:
        return frozenset(one for id in exams for one in self._paper(id).fingerprints.values())

    def sitting(self, member: str) -> tuple[Exam, Script] | None:
        """The exam that a learner is in the middle of."""
        for script in self.room.scripts(member):
            exam = self.room.find(Exam, script.exam)
            if exam and not exam.live and not exam.ended(script, now()):
                return exam, script
        return None

    def bar(self, exam: Exam, member: str) -> str:
        """Why a learner cannot begin an exam now, if they cannot."""
        deadline = exam.deadline(member)
        if len(self.room.scripts(member, exam.id)) >= exam.attempts:
            return "You have no attempts left."
        if deadline and deadline <= now():
            return "It has closed."
        return "" if exam.opens and exam.opens <= now() else "It has not opened yet."

    def begin(self, exam: Exam, member: str) -> None:
        own = self.generate(exam.generated, exam.title).to_data() if exam.generated else None
        with self.room.lock:
            exam, script = self.room.get(Exam, exam.id), Script(new_id(), exam.id, member, now())
            if why := self.bar(exam, member) or "Finish your exam first." * bool(
                self.sitting(member)
            ):
                raise BadugiError(why)
            self.seal(self.room.scripts(self.room.get(Member, member).id))
            self.room.save(script, *[Paper(script.id, own)] if own else [], tell=False)

    def seal(self, scripts: Iterable[Script]) -> None:
        """More time reopens an attempt that ran out, until this is done to it."""
        with self.room.lock:
            latest = filter(None, (self.room.find(Script, one.id) for one in scripts))
            ends = ((one, self.room.get(Exam, one.exam).ended(one, now())) for one in latest)
            if over := [replace(s, finished=end) for s, end in ends if end and not s.finished]:
                self.room.save(*over, tell=False)

    def write(self, script: Script, answer: dict[str, str], at: int, finish: bool = False) -> None:
        with self.room.lock:
            script = self.room.get(Script, script.id)
            if self.room.get(Exam, script.exam).ended(script, now()):
                raise BadugiError("The exam was over by then, so that was not counted.")
            answers, finished = script.answers | answer, now() if finish else None
            self.room.save(replace(script, answers=answers, at=at, finished=finished), tell=False)

    @property
    def live(self) -> Exam | None:
        return next((exam for exam in self.room.all(Exam) if exam.live and not exam.closes), None)

    def go_live(self, bank: Bank) -> None:
        with self.room.lock:
            if self.live:
                raise BadugiError("A live quiz is running in this class already.")
            if self.withheld().intersection(bank.fingerprints.values()):
                raise BadugiError(
                    "That would give away the answers to an exam that you have set. "
                    "Choose another quiz, or show that exam's answers first."
                )
            exam = Exam(new_id(), bank.title, opens=now(), live=True)
            self.room.save(exam, Paper(exam.id, bank.to_data()))

    def end_live(self, exam: Exam) -> None:
        """A question counts if it was answered and revealed. With none, nothing is kept."""
        questions = self.bank(exam).questions
        if asked := tuple(at for at in exam.revealed if self.votes(exam, questions[at])):
            self.room.change(exam, closes=now(), shown="answers", revealed=asked)
        else:
            self.delete(exam)

    def vote(self, member: str, at: int, position: int) -> None:
        """An answer can be changed until the right one is shown."""
        with self.room.lock:
            exam = self.live
            if not exam or exam.at != at or at in exam.revealed:
                raise BadugiError("That question had closed, so your answer was not counted.")
            question = self.bank(exam).questions[at]
            new = Script(new_id(), exam.id, self.room.get(Member, member).id, now())
            script = [*self.room.scripts(member, exam.id), new][0]
            answers = script.answers | {question.id: question.options[position].id}
            self.room.save(replace(script, answers=answers), tell=False)

    def votes(self, exam: Exam, question: Question) -> Counter[str]:
        chosen = (script.answers.get(question.id) for script in self.scripts(exam))
        return Counter(filter(None, chosen))

    def marked_on(self, exam: Exam, script: Script | None = None) -> Bank:
        """A live quiz is marked on the questions that were revealed."""
        bank = self.bank(exam, script)
        if not exam.live:
            return replace(bank, title=exam.title)
        asked = tuple(bank.questions[at] for at in sorted(exam.revealed))
        pass_mark = math.ceil(bank.pass_mark * len(asked) / len(bank.questions))
        return Bank(bank.id, exam.title, asked, pass_mark)

    def score(self, exam: Exam, script: Script) -> int:
        asked = self.marked_on(exam, script).questions
        return sum(script.answers.get(question.id) == question.key.id for question in asked)

    def result(self, exam: Exam, script: Script) -> Result:
        bank, answers = self.marked_on(exam, script), script.answers
        asked = bank.questions if exam.live else self.questions(exam, script)
        chosen = [q.option(answers[q.id]) if q.id in answers else NO_ANSWER for q in asked]
        return Result(bank, tuple(zip(asked, chosen, strict=True)))

    def marked(self, exam: Exam) -> list[Marked]:
        """Every attempt on the server and every score from paper, as `marking` takes them."""
        found, bank = [], self.marked_on(exam)

        def hand_in(name: str, started: datetime, ended: datetime | None, mode: str) -> HandIn:
            return HandIn.of(bank, name, {}, started, ended, mode)

        for member in self.room.all(Member):
            for number, script in enumerate(self.room.scripts(member.id, exam.id), start=1):
                result, mode = self.result(exam, script), "live" if exam.live else "exam"
                made = hand_in(member.name, script.started, exam.ended(script, now()), mode)
                chosen = {question.id: option for question, option in result.marked}
                own, file = (
                    result.bank if exam.generated else None,
                    f"{member.name}, attempt {number}",
                )
                found.append(
                    Marked(file, replace(made, answers=script.answers), chosen, result.score, own)
                )
        for name, (score, when) in exam.on_paper.items():
            found.append(Marked(f"{name}, on paper", hand_in(name, when, when, "paper"), {}, score))
        return found
