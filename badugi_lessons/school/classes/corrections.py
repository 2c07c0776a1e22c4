"""A teacher's corrections to the marks of one exam. Each says which marks it alters."""

from dataclasses import replace
from typing import Any

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Bank, short_hash
from badugi_lessons.school.marking import ATTEMPTS, AnswerKey

from .changes import Change
from .class_records import ClassRecords
from .exam_marks import Gradebook, MarkChange
from .exam_records import Exam, ExamAttempt, Paper
from .exams import Examiner
from .gradebook import ScoredAttempt
from .record_types import EarlierBank, Learner, Override, PaperMark, Upload, new_id

MAX_NOTE_LENGTH = 300


def set_aside_change(examiner: Examiner, attempt: ScoredAttempt, set_aside: bool) -> Change:
    """Rule that an attempt does not count, or that it does again. One in progress is ended."""
    record = attempt.record
    exam = examiner.school_class.get(Exam, record.exam_id)
    if isinstance(record, ExamAttempt) and not exam.is_live:
        record = examiner.ended(record)
    return Change(save=[replace(one, set_aside=set_aside) for one in (record, *attempt.copies)])


def handover_change(records: ClassRecords, attempt: ScoredAttempt, learner: Learner) -> Change:
    """Give a paper mark or a hand-in file to the learner whose it really is."""
    if not isinstance(attempt.record, PaperMark | Upload):
        raise BadugiError("An attempt on the server stays with whoever made it. Merge the two.")
    moved = [replace(one, learner_id=learner.id) for one in (attempt.record, *attempt.copies)]
    return Change(save=[*_if_new(records, learner), *moved])


def _if_new(records: ClassRecords, learner: Learner) -> list[Learner]:
    """Return the learner, to be saved, if they are someone on the roster who has no work yet."""
    if records.find(Learner, learner.id):
        return []
    if learner.joined:
        raise BadugiError("That learner has been removed.")
    return [learner]


def override_change(
    examiner: Examiner, exam: Exam, learner: Learner, score: int | None, note: str
) -> Change:
    """Give a learner a score in an exam, whatever their attempts scored. `note` says why."""
    total = len(examiner.bank_to_mark(exam).questions)
    if score is None or not 0 <= score <= total:
        raise BadugiError(f"The mark must be a whole number from 0 to {total}.")
    note = " ".join(note.split())
    if not note:
        raise BadugiError("Type a note first, to say why the mark is changed.")
    if len(note) > MAX_NOTE_LENGTH:
        raise BadugiError(f"The note may have up to {MAX_NOTE_LENGTH} characters.")
    override = Override(new_id(), exam.id, learner.id, score, entered=now(), note=note)
    removal = override_removal(examiner, exam, learner.id)
    return replace(
        removal, save=[*removal.save, *_if_new(examiner.school_class, learner), override]
    )


def override_removal(examiner: Examiner, exam: Exam, learner_id: str) -> Change:
    """Let a learner's attempts give their mark again."""
    records = examiner.school_class
    work = records.work_of(learner_id, exam.id)
    in_force = [one for one in work if isinstance(one, Override) and not one.set_aside]
    return Change(
        save=[record for one in in_force for record in records.kept_for_undoing(one)],
        delete=[one for one in in_force if not records.kept_for_undoing(one)],
    )


def change_rules(examiner: Examiner, exam: Exam, **rules: Any) -> list[MarkChange]:
    """Change an exam's `counted_attempt` or `mark_unfinished`, and return the altered marks."""
    if rules.get("counted_attempt", "first") not in ATTEMPTS:
        raise BadugiError("The attempt that counts is the first, the best or the last.")
    records = examiner.school_class
    with records.lock:
        exam = records.get(Exam, exam.id)
        records.update(exam, **rules)
    return Gradebook(examiner, exam).changes_to(Gradebook(examiner, replace(exam, **rules)))


def add_earlier_bank(examiner: Examiner, exam: Exam, bank: Bank) -> list[MarkChange]:
    """Mark the hand-ins that were made from an earlier wording of an exam's bank too."""
    before = Gradebook(examiner, exam)
    AnswerKey(before.bank, [bank])  # This refuses a bank that is not a copy.
    data = bank.to_data()
    examiner.school_class.save(EarlierBank(short_hash(exam.id, data), exam.id, data))
    return before.changes_to(Gradebook(examiner, exam))


def with_key(bank: Bank, question_id: str, option_id: str) -> Bank:
    """Return a bank in which another option is one question's key.

    The explanation, and the feedback on the two options, argued for the old key, so they go.
    """
    question = bank.question(question_id)
    old_key, new_key = question.key, question.option(option_id)
    if new_key == old_key:
        return bank
    options = tuple(
        replace(option, correct=option == new_key, feedback="", misconception="")
        if option in (old_key, new_key)
        else option
        for option in question.options
    )
    corrected = replace(question, options=options, explanation="")
    questions = tuple(corrected if other is question else other for other in bank.questions)
    return replace(bank, questions=questions)


def corrected_from(examiner: Examiner, exam: Exam, bank: Bank) -> Bank:
    """Return an exam's questions with the keys and explanations of the teacher's corrected bank."""
    current = examiner.bank(exam)
    for question in current.questions:
        if bank.fingerprints.get(question.id) != question.fingerprint:
            raise BadugiError(
                f"That bank lacks the question “{question.text:.60}” as your learners saw it. "
                "Change only the keys, the feedback and the explanations."
            )
    questions = []
    for question in current.questions:
        corrected = bank.question(question.id)
        # A live quiz's options are known by their places, so their order is kept.
        options = tuple(corrected.option(option.id) for option in question.options)
        questions.append(replace(corrected, options=options))
    return replace(current, questions=tuple(questions))


def key_changes(examiner: Examiner, exam: Exam, corrected: Bank) -> list[MarkChange]:
    """Return the marks that would change if an exam's questions had these keys."""
    if exam.generated_kind:
        raise BadugiError("The course works out the keys of a generated exam, so none is yours.")
    before = Gradebook(examiner, exam)
    questions = tuple(corrected.question(question.id) for question in before.bank.questions)
    return before.changes_to(Gradebook(examiner, exam, replace(before.bank, questions=questions)))


def correct_keys(examiner: Examiner, exam: Exam, corrected: Bank) -> list[MarkChange]:
    """Store an exam's corrected questions, so that everyone is marked again by them."""
    records = examiner.school_class
    with records.lock:
        exam = records.get(Exam, exam.id)
        changes = key_changes(examiner, exam, corrected)
        records.file.write([Paper(exam.id, corrected.to_data())])
        examiner.paper_changed(exam)
        records.save(exam)  # Open pages are drawn again only once the old keys are forgotten.
    return changes
