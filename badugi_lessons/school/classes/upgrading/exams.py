"""Upgrades what a version 1 class file says about its exams.

Version 1 worked out from an exam's present settings whose page had its keys. This works that out
once more and stores it. It also ends for good each attempt whose marks are on show.
"""

from collections import defaultdict
from typing import Any

from badugi_lessons.course.quiz import Question, build_bank

from .named_work import Records, attempt_end


def upgrade(records: Records) -> None:
    """Change the records in place. They are plain data, by stored kind and then by id."""
    exams = records["exam"]
    withheld = {
        question.fingerprint
        for exam in exams.values()
        if exam["shown"] != "answers" and not exam["generated"] and not exam["live"]
        for question in _questions(records, exam["id"])
    }
    attempts = [attempt for attempt in records["script"].values() if attempt["exam"] in exams]
    for attempt in attempts:
        _end_if_marks_are_shown(exams[attempt["exam"]], attempt)

    shown: dict[str, set[str]] = defaultdict(set)  # Fingerprints, by learner id.
    for attempt in attempts:
        exam = exams[attempt["exam"]]
        fingerprints = {
            fingerprint
            for question in _questions_shown(records, exam, attempt)
            if question.fingerprint not in withheld
            for fingerprint in question.copy_fingerprints
        }
        if fingerprints:
            _store_showing(records, attempt, fingerprints)
            shown[attempt["member"]] |= fingerprints

    for attempt in attempts:  # Whoever is in the middle of an attempt may go on with it.
        exam = exams[attempt["exam"]]
        if not exam["live"] and not attempt_end(exam, attempt):
            questions = _questions(records, _paper_id(exam, attempt))
            if any(question.is_among(shown[attempt["member"]]) for question in questions):
                exam["allows_seen_keys"] = True


def _end_if_marks_are_shown(exam: dict[str, Any], attempt: dict[str, Any]) -> None:
    ended = attempt_end(exam, attempt)
    if ended and not attempt["finished"] and exam["shown"] != "nothing":
        attempt["finished"] = ended.isoformat()
        if not exam["live"]:
            attempt["timed_out"] = True


def _paper_id(exam: dict[str, Any], attempt: dict[str, Any]) -> str:
    return str(attempt["id"] if exam["generated"] else exam["id"])


def _questions(records: Records, paper_id: str) -> tuple[Question, ...]:
    return build_bank(records["paper"][paper_id]["bank"], "A paper").questions


def _questions_shown(
    records: Records, exam: dict[str, Any], attempt: dict[str, Any]
) -> list[Question]:
    """Return the questions of an attempt whose keys its learner could read."""
    if exam["live"]:
        questions = _questions(records, exam["id"])
        return [questions[index] for index in exam["revealed"]]
    if exam["shown"] == "answers" and attempt["finished"]:
        return list(_questions(records, _paper_id(exam, attempt)))
    return []


def _store_showing(records: Records, attempt: dict[str, Any], fingerprints: set[str]) -> None:
    id = f"{attempt['member']} {attempt['exam']}"
    earlier = records["shown"].get(id, {}).get("fingerprints", [])
    records["shown"][id] = {
        "id": id,
        "learner_id": attempt["member"],
        "fingerprints": sorted(fingerprints.union(earlier)),
    }
