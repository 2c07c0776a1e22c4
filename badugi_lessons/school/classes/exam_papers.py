"""Reads the questions of a class's exams, and deals each attempt at a generated exam its own.

An exam's paper has the exam's id. Generating a paper takes too long to do as a whole class starts,
so a generated exam also has `SOURCE_COUNT` source papers, which are made when it is set. An attempt
takes each of its questions from the same place in one of them. An attempt from a version 1 file
has a whole paper instead, under its own id.
"""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from badugi_lessons._util import BadugiError
from badugi_lessons.course.quiz import Bank, Question, build_bank, is_mock, load, what_it_asks

from .class_records import ClassRecords
from .exam_records import Exam, ExamAttempt, Paper

SOURCE_COUNT = 31  # A prime that is above the number of questions in a paper: see `deal`.
_MAX_CACHED_PAPERS = 1_000  # Any others are read from the file again.
_SEED_COUNT = 10**18  # There are too many seeds for a learner to search for their paper's.


def generate_bank(kind: str, title: str) -> Bank:
    """Return new questions of a generated kind, such as "mock", from a secret seed."""
    return replace(load(f"{kind}-{secrets.randbelow(_SEED_COUNT)}"), title=title)


def source_ids(exam: Exam) -> list[str]:
    """Return the ids of an exam's source papers. Only a generated exam has any."""
    if not exam.generated_kind:
        return []
    return [f"{exam.id}-{number}" for number in range(SOURCE_COUNT)]


def generate_sources(exam: Exam) -> list[Paper]:
    """Return new source papers for an exam. This is slow, so do not hold the class's lock."""
    return [
        Paper(id, generate_bank(exam.generated_kind, exam.title).to_data())
        for id in source_ids(exam)
    ]


class Papers:
    """The papers in a class's file, with the latest ones kept in memory."""

    def __init__(self, records: ClassRecords) -> None:
        self._records = records
        self.read = lru_cache(_MAX_CACHED_PAPERS)(self._read)
        self.fingerprints = lru_cache(_MAX_CACHED_PAPERS)(self._fingerprints)
        self._exams_with_sources: set[str] = set()
        self.correction_count = 0  # Open pages watch this, since a correction changes marks.

    def _read(self, paper_id: str) -> Bank:
        paper = self._records.file.read(Paper, paper_id)
        if paper is None:
            raise BadugiError("That exam has been removed.")
        return build_bank(paper.bank, "The exam's paper")

    def _fingerprints(self, paper_id: str) -> frozenset[str]:
        """Return every fingerprint by which a paper's questions, or copies of them, are known."""
        fingerprints: set[str] = set()
        for question in self.read(paper_id).questions:
            fingerprints.update({question.fingerprint}, question.copy_fingerprints)
        return frozenset(fingerprints)

    def forget(self) -> None:
        """Drop what is kept in memory, since a paper in the file has changed."""
        self.read.cache_clear()
        self.fingerprints.cache_clear()
        self.correction_count += 1

    def of_attempt(self, exam: Exam, attempt: ExamAttempt) -> Bank:
        """Return the questions of one attempt."""
        if not exam.generated_kind:
            return self.read(exam.id)
        if not attempt.sources:
            return self.read(attempt.id)
        ids = source_ids(exam)
        questions = tuple(
            self.read(ids[source]).questions[place] for place, source in enumerate(attempt.sources)
        )
        return replace(self.read(exam.id), questions=questions)

    def prepare(self, exam: Exam) -> None:
        """Get an exam's papers into memory, and make its source papers if it has none yet."""
        ids = source_ids(exam)
        if ids and exam.id not in self._exams_with_sources:
            if self._records.file.read(Paper, ids[0]) is None:
                self._add_sources(exam)
            self._exams_with_sources.add(exam.id)
        for id in (exam.id, *ids):
            self.fingerprints(id)

    def _add_sources(self, exam: Exam) -> None:
        sources = generate_sources(exam)
        with self._records.lock:
            self._records.get(Exam, exam.id)  # It may have been deleted meanwhile.
            if self._records.file.read(Paper, sources[0].id) is None:
                self._records.save(*sources, announce=False)

    def deal(
        self, exam: Exam, paper_number: int, has_seen: Callable[[Question], bool]
    ) -> tuple[int, ...]:
        """Return the source of each question for a generated exam's paper with this number.

        The first 31 papers are the sources themselves. Each later round of 31 steps through the
        sources with a longer stride. Since 31 is prime, any two of the first 961 papers meet in at
        most one place. A question is passed over if the learner has seen its key, or if a mock
        exam already asks the same thing.
        """
        banks = [self.read(id) for id in source_ids(exam)]
        identity = what_it_asks if is_mock(banks[0].id) else _fingerprint
        stride, first = divmod(paper_number, SOURCE_COUNT)
        asked: set[str] = set()
        sources = []
        for place in range(len(banks[0].questions)):
            for step in range(SOURCE_COUNT):
                source = (first + place * stride + step) % SOURCE_COUNT
                question = banks[source].questions[place]
                if identity(question) not in asked and not has_seen(question):
                    break
            else:
                raise BadugiError("This exam has no more questions that are new to you.")
            asked.add(identity(question))
            sources.append(source)
        return tuple(sources)


def _fingerprint(question: Question) -> str:
    return question.fingerprint
