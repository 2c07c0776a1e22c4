"""Marks the attempts at a class's exams and live quizzes."""

from datetime import datetime

from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Bank, HandIn, Result
from badugi_lessons.school.marking import NO_ANSWER, MarkedAttempt

from .exam_records import Exam, ExamAttempt
from .exams import Examiner
from .record_types import Learner


def score_of(examiner: Examiner, exam: Exam, attempt: ExamAttempt) -> int:
    """Return the number of right answers in an attempt. This is quicker than `result_of`."""
    questions = examiner.bank_to_mark(exam, attempt).questions
    return sum(attempt.answers.get(question.id) == question.key.id for question in questions)


def result_of(examiner: Examiner, exam: Exam, attempt: ExamAttempt) -> Result:
    """Return each question with the option that was chosen, in the order that the learner saw."""
    bank = examiner.bank_to_mark(exam, attempt)
    questions = bank.questions if exam.is_live else examiner.questions(exam, attempt)
    choices = []
    for question in questions:
        if question.id in attempt.answers:
            choices.append((question, question.option(attempt.answers[question.id])))
        else:
            choices.append((question, NO_ANSWER))
    return Result(bank, tuple(choices))


def marked_attempts(examiner: Examiner, exam: Exam) -> list[MarkedAttempt]:
    """Return every attempt on the server and every score from paper, ready for a report."""
    school_class = examiner.school_class
    bank = examiner.bank_to_mark(exam)
    marked = []
    for learner in school_class.all(Learner):
        for number, attempt in enumerate(school_class.attempts_by(learner.id, exam.id), start=1):
            result = result_of(examiner, exam, attempt)
            hand_in = HandIn.of(
                bank,
                learner=learner.name,
                answers=attempt.answers,
                started=attempt.started,
                finished=exam.ended_at(attempt, now()),
                mode="live" if exam.is_live else "exam",
            )
            label = f"{learner.name}, attempt {number}"
            chosen = {question.id: option for question, option in result.responses}
            own_paper = result.bank if exam.generated_kind else None
            marked.append(MarkedAttempt(label, hand_in, chosen, result.score, own_paper))
    for name, (score, entered) in exam.paper_marks.items():
        marked.append(_marked_on_paper(bank, name, score, entered))
    return marked


def _marked_on_paper(bank: Bank, name: str, score: int, entered: datetime) -> MarkedAttempt:
    """Return a score from paper as an attempt that has no answers."""
    hand_in = HandIn.of(bank, name, answers={}, started=entered, finished=entered, mode="paper")
    return MarkedAttempt(f"{name}, on paper", hand_in, chosen={}, score=score)
