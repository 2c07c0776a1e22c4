"""Marks one hand-in against the teacher's own copy of the quiz."""

from collections.abc import Sequence

from badugi_lessons._util import BadugiError, join_words, pluralise
from badugi_lessons.course.quiz import Bank, HandIn

from .grades import NO_ANSWER, MarkedAttempt, Problem

_MAX_QUESTIONS_NAMED = 3


class AnswerKey:
    """The right answers to a bank, and to any `earlier` copies of it that were worded otherwise.

    A hand-in is marked only if each of its questions reads exactly as it does in one of these.
    The questions' fingerprints show whether it does.
    """

    def __init__(self, bank: Bank, earlier: Sequence[Bank]) -> None:
        self._quiz_id = bank.id
        self._question_ids = {question.id for question in bank.questions}
        for copy in earlier:
            if copy.id != bank.id or copy.fingerprints.keys() != self._question_ids:
                raise BadugiError(
                    f"An earlier copy of '{bank.id}' must have the same id and question ids. "
                    "Mark the hand-ins for any other bank separately, with that bank as the quiz."
                )
        # The bank comes last, so its key decides wherever an earlier copy reads the same.
        self._options = {
            (question.id, question.fingerprint): {option.id: option for option in question.options}
            for version in (*earlier, bank)
            for question in version.questions
        }

    def mark(self, file: str, hand_in: HandIn, learner: str) -> MarkedAttempt | Problem:
        """Return the marked attempt, or the problem that stops it from being marked."""
        if hand_in.quiz != self._quiz_id:
            message = f"It is for {hand_in.quiz!r:.80}, not '{self._quiz_id}'."
            return Problem("wrong quiz", learner, file, message)

        # The options of each question that we have, word for word, as the learner saw it.
        recognised = {
            question_id: self._options[question_id, fingerprint]
            for question_id, fingerprint in hand_in.fingerprints.items()
            if (question_id, fingerprint) in self._options
        }
        damaged = "An answer in it is missing, or is none of the options."
        if hand_in.finished and len(hand_in.answers) < len(hand_in.fingerprints):
            return Problem("damaged", learner, file, damaged)
        chosen = dict.fromkeys(recognised, NO_ANSWER)
        for question_id, option_id in hand_in.answers.items():
            if question_id in recognised:
                if option_id not in recognised[question_id]:
                    return Problem("damaged", learner, file, damaged)
                chosen[question_id] = recognised[question_id][option_id]
        score = sum(option.correct for option in chosen.values())

        changed = sorted(self._question_ids.union(hand_in.fingerprints).difference(recognised))
        if changed:
            too_many = len(changed) > _MAX_QUESTIONS_NAMED
            which = pluralise(len(changed), "question") if too_many else join_words(changed)
            message = (
                f"Not marked: the quiz they took differs from yours in {which:.250}. They have "
                f"{score} of the other {len(recognised)} right. Mark it with the bank as it was."
            )
            return Problem("other version", learner, file, message)
        return MarkedAttempt(file, hand_in, chosen, score)
