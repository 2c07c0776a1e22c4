"""Remembers which keys each learner has been shown, and says which must be kept from them."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Question

from .class_records import ClassRecords
from .exam_papers import Papers
from .exam_records import Exam, ExamAttempt, KeysShown
from .exam_states import has_yet_to_finish, learners_yet_to_finish

_MAX_CACHED_SETS = 64


@dataclass
class _Withheld:
    """What is kept from one learner, and the moment for which that was worked out."""

    fingerprints: frozenset[str]
    moment: object
    until: datetime | None  # The next deadline that could change it.


class AnswerKeys:
    """The keys of a class's exams: who has been shown them, and from whom they are withheld.

    Questions are known by their fingerprints, so all of this holds for copies of them too.
    """

    def __init__(self, records: ClassRecords, papers: Papers) -> None:
        self._records = records
        self._papers = papers
        self._shown: dict[str, set[str]] = {}  # Fingerprints, by learner id.
        self._withheld: dict[str, _Withheld] = {}  # By learner id.
        self._fingerprints_of = lru_cache(_MAX_CACHED_SETS)(self._collect_fingerprints)
        self.showing_count = 0  # It goes up whenever someone is shown a key that is new to them.
        for record in records.file.read_all(KeysShown):
            self._remember(record)

    # Who has been shown what.

    def _remember(self, record: KeysShown) -> None:
        # Thirty learners' records hold the same texts, so one copy of each is kept.
        fingerprints = map(sys.intern, record.fingerprints)
        self._shown.setdefault(record.learner_id, set()).update(fingerprints)

    def has_seen(self, learner_id: str, question: Question) -> bool:
        """Return whether a learner, under any name that is now theirs, has been shown a key."""
        ids = self._records.ids_of(learner_id)
        return any(question.is_among(self._shown.get(id, ())) for id in ids)

    def has_seen_any(self, learner_id: str, questions: Iterable[Question]) -> bool:
        return any(self.has_seen(learner_id, question) for question in questions)

    def record_showing(
        self,
        exam: Exam,
        questions: Iterable[Question],
        learner_ids: Iterable[str],
        along_with: Iterable[Exam | ExamAttempt] = (),
        announce: bool = False,
    ) -> None:
        """Store that some learners are shown some keys. Do this before the keys are drawn.

        The records in `along_with` are saved in the same transaction.
        """
        fingerprints = {one for question in questions for one in question.copy_fingerprints}
        with self._records.lock:
            showings = []
            for learner_id in learner_ids:
                if fingerprints <= self._shown.get(learner_id, set()):
                    continue
                id = f"{learner_id} {exam.id}"
                earlier = self._records.file.read(KeysShown, id)
                in_all = fingerprints.union(earlier.fingerprints if earlier else ())
                showings.append(KeysShown(id, learner_id, tuple(sorted(in_all))))
            others = list(along_with)
            if showings or others:
                self._records.save(*showings, *others, announce=announce)
            for showing in showings:
                self._remember(showing)
            self.showing_count += len(showings)

    def copies(self, from_id: str, to_id: str) -> list[KeysShown]:
        """Return a record that says that one learner has seen all that another has, to be saved.

        It counts from now on, whether or not it is saved, since that errs on the safe side.
        """
        fingerprints = self._shown.get(from_id, set()) | self._shown.get(to_id, set())
        if not fingerprints:
            return []
        record = KeysShown(f"{to_id} {from_id}", to_id, tuple(sorted(fingerprints)))
        self._remember(record)
        return [record]

    # What has to be kept back.

    def withheld_from(self, learner_id: str) -> frozenset[str]:
        """Return the fingerprints of the questions whose keys a learner may not be shown.

        An exam's keys are withheld until the teacher shows its answers and this learner can no
        longer answer it. With no id, the answer is for someone who has just joined. The host asks
        five times a second, so the answer is kept until something could have changed it.
        """
        moment = self._records.announced_change_count, self._count_attempts(learner_id)
        known = self._withheld.get(learner_id)
        if known is None or known.moment != moment or (known.until and known.until <= now()):
            time = now()
            exams = self._secret_exams(learner_id, time)
            ends = [self._end_for(exam, learner_id) for exam in exams]
            known = _Withheld(
                self._fingerprints_of(tuple(exam.id for exam in exams)),
                moment,
                until=min((end for end in ends if end and end > time), default=None),
            )
            self._withheld[learner_id] = known
        return known.fingerprints

    def _count_attempts(self, learner_id: str) -> object:
        """Return a value that changes when a learner starts an attempt or hands one in."""
        unfinished = self._records.unfinished_attempts_by(learner_id)
        return len(self._records.work_of(learner_id)), len(unfinished)

    def _end_for(self, exam: Exam, learner_id: str) -> datetime | None:
        """Return when a learner's attempt at an exam runs out, or else when the exam closes."""
        for attempt in self._records.unfinished_attempts_by(learner_id):
            if attempt.exam_id == exam.id and not exam.ended_at(attempt, now()):
                return exam.deadline(learner_id, attempt.started)
        return exam.deadline(learner_id)

    def withheld_from_review(self, learner_id: str, reviewed: Exam) -> frozenset[str]:
        """Return the fingerprints that a review of one exam must leave out, for the others."""
        exams = self._secret_exams(learner_id, now())
        return self._fingerprints_of(tuple(exam.id for exam in exams if exam.id != reviewed.id))

    def exam_keeping(self, questions: Iterable[Question], but_for: str = "") -> Exam | None:
        """Return an exam for whose sake the class may not be shown one of these keys.

        `but_for` is the id of an exam to leave out.
        """
        questions = list(questions)
        for exam in self._records.all(Exam):
            if exam.is_live or exam.id == but_for:
                continue
            fingerprints = self._papers.fingerprints(exam.id)
            if not any(question.is_among(fingerprints) for question in questions):
                continue
            if exam.learners_see != "answers" or learners_yet_to_finish(self._records, exam, now()):
                return exam
        return None

    def _secret_exams(self, learner_id: str, time: datetime) -> list[Exam]:
        return [
            exam
            for exam in self._records.all(Exam)
            if not exam.is_live
            and (
                exam.learners_see != "answers"
                or has_yet_to_finish(self._records, exam, learner_id, time)
            )
        ]

    def _collect_fingerprints(self, exam_ids: tuple[str, ...]) -> frozenset[str]:
        return frozenset().union(*map(self._papers.fingerprints, exam_ids))

    def forget_papers(self) -> None:
        """Drop what was worked out from the papers, since one of them has changed."""
        self._fingerprints_of.cache_clear()
        self._withheld = {}
