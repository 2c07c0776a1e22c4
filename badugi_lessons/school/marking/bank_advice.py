"""Helps a teacher to write a bank of their own: a bank to start from, and advice on theirs."""

import re

from badugi_lessons.course import lessons
from badugi_lessons.course.quiz import Bank, Question
from badugi_lessons.game.cards import BRACKETED_CARDS, Card, bracketed

STARTER_BANK = lessons.read_quiz_part("starter")
_CARD = re.compile("(?:10|[A2-9TJQK])[cdhs♣♦♥♠]", re.IGNORECASE)
_MEANT_AS_CARDS = re.compile(rf"\[[ ,;]*(?:{_CARD.pattern}[ ,;\ufe0f-]*)+\]", re.IGNORECASE)
_LONG_KEYS_BY_CHANCE = 3  # In a short bank, this many right options may be longest by chance.


def advice(bank: Bank) -> list[str]:
    """Return ways to improve a valid bank. None of them stops the bank from being used."""
    tips = []
    for number, question in enumerate(bank.questions, start=1):
        tips += _advice_on_question(question, f"Question {number} ('{question.id}')")
    long_keys = sum(_key_is_longest(question) for question in bank.questions)
    if long_keys > max(_LONG_KEYS_BY_CHANCE, len(bank.questions) / 2):
        tips.append(
            f"The right option is the longest in {long_keys} of {len(bank.questions)} questions, "
            "which gives it away."
        )
    return tips


def _advice_on_question(question: Question, label: str) -> list[str]:
    tips = []
    if any(not option.correct and not option.feedback for option in question.options):
        tips.append(f"{label}: a wrong option has no feedback to say why it is wrong.")
    if question.text == "Write the question here.":
        tips.append(f"{label} has not been written yet.")
    if any("of the above" in option.text.casefold() for option in question.options):
        tips.append(f"{label}: options are shuffled, so nothing is sure to be 'above'.")

    texts = [question.text, question.explanation]
    for option in question.options:
        texts += [option.text, option.feedback]
    for typed in dict.fromkeys(_MEANT_AS_CARDS.findall("\n".join(texts))):
        if not BRACKETED_CARDS.fullmatch(typed):
            corrected = bracketed(map(Card, _CARD.findall(typed)))
            tips.append(f"{label}: {typed} will not be drawn as cards. Write {corrected}.")
    return tips


def _key_is_longest(question: Question) -> bool:
    wrong_options = [option for option in question.options if not option.correct]
    return all(len(question.key.text) > len(option.text) for option in wrong_options)
