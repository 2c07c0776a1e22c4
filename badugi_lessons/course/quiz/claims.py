"""Decides which saved work someone who gives a name may claim, and puts that work into words.

Work that was finished under one name stays with that name. So a learner can take only an unfinished
attempt from another name, unless that name was a slip for their own and has finished nothing.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from badugi_lessons._util import join_words, pluralise
from badugi_lessons.course.progress import CODE, DRAFT, Entry, Workspace

from .attempt import OPENING_ENTRY, STEP_PREFIX

_NOUN_FOR_KIND = {
    "exercise": "exercise answer",
    "practice": "practice answer",
    "coach-deal": "coached deal",
    "coach-other-deal": "reviewed deal",
}
_MAX_LETTERS_IN_A_SLIP = 2  # A wrong letter counts as two: one taken out, and one put in.


@dataclass(frozen=True)
class Claim:
    """The work that a learner who is signing in is asked about."""

    offered: Sequence[Entry]  # All that they may take.
    latest: Sequence[Entry] = ()  # The attempt that was begun last, if it is only a part of that.
    staying: Sequence[Entry] = ()  # What stays with the present name, whatever they say.


def claim_on_present_name(workspace: Workspace, name: str, *, says_slip: bool) -> Claim | None:
    """Return what may move from the name that is signed in to `name`, or None if there is no work.

    `says_slip` is whether the learner has said that the present name is their own, mistyped.
    """
    work = workspace.work_of(workspace.learner)
    if not work:
        return None
    finished = _finished_step_kinds(work)
    openings = [
        entry
        for entry in work
        if entry.kind == OPENING_ENTRY and _kind_of_steps(entry) not in finished
    ]
    offered = _entries_of_attempts(openings, work)
    if is_respelling(workspace.learner, name) and not finished and not workspace.work_of(name):
        # "Anna" may be Ana or the next learner, so a teacher's keys need Ana's word for it.
        has_keys = any(entry.kind == DRAFT for entry in work)
        if says_slip or not has_keys:
            offered = work
    recent = [entry for entry in openings if entry.time >= workspace.current.since]
    latest = _entries_of_attempts(recent[-1:], work)
    offered_ids = {entry.id for entry in offered}
    return Claim(
        offered=offered,
        latest=latest if len(latest) < len(offered) else (),
        staying=[entry for entry in work if entry.id not in offered_ids],
    )


def is_respelling(first: str, second: str) -> bool:
    """Return whether two names differ only by accents, a slip of the keys or an added word.

    >>> [is_respelling("Ana Le", name) for name in ("Ana Lee", "Ána Lê", "Ana", "Ben Le")]
    [True, True, True, False]
    >>> is_respelling("Learner 01", "Learner 02")
    False
    """
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    first, second = _without_accents(first), _without_accents(second)
    first_words, second_words = set(first.split()), set(second.split())
    if first_words <= second_words or second_words <= first_words:
        return True
    shared = sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())
    differing = len(first) + len(second) - 2 * shared
    return differing <= _MAX_LETTERS_IN_A_SLIP and shared >= differing


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _kind_of_steps(opening: Entry) -> str:
    """Return the kind of the entries that hold an attempt's answers, given its opening entry."""
    return f"{STEP_PREFIX}{opening.fields.get('id')}"


def _finished_step_kinds(work: Sequence[Entry]) -> set[str]:
    steps = (entry for entry in work if entry.kind.startswith(STEP_PREFIX))
    return {step.kind for step in steps if step.fields.get("finished")}


def _entries_of_attempts(openings: Sequence[Entry], work: Sequence[Entry]) -> list[Entry]:
    """Return these opening entries with all their steps, so that an attempt is never split."""
    opening_ids = {opening.id for opening in openings}
    step_kinds = {_kind_of_steps(opening) for opening in openings}
    return [entry for entry in work if entry.id in opening_ids or entry.kind in step_kinds]


def describe_work(work: Sequence[Entry]) -> str:
    """Sum some entries up in words, such as "1 unfinished exam and 3 practice answers"."""
    tally = Counter(_NOUN_FOR_KIND[entry.kind] for entry in work if entry.kind in _NOUN_FOR_KIND)
    tally.update(_describe_attempts(work))
    tally["question bank"] = _count_distinct(work, DRAFT, fields=["id"])
    tally["edited code cell"] = _count_distinct(work, CODE, fields=["page", "original"])
    nouns = [noun for noun, count in tally.items() if count]
    if not nouns:
        return pluralise(len(work), "record")
    # An unfinished exam matters most, so it comes first.
    nouns.sort(key=lambda noun: (noun != "unfinished exam", noun))
    return join_words(pluralise(tally[noun], noun) for noun in nouns)


def _count_distinct(work: Sequence[Entry], kind: str, fields: Sequence[str]) -> int:
    """Count the things that the entries of one kind are versions of. `fields` identify a thing."""
    versions = (entry.fields for entry in work if entry.kind == kind)
    return len({tuple(str(version.get(name)) for name in fields) for version in versions})


def _describe_attempts(work: Sequence[Entry]) -> list[str]:
    """Return a noun for each attempt, such as "unfinished exam" or "finished quiz attempt"."""
    finished = _finished_step_kinds(work)
    nouns = []
    for entry in work:
        if entry.kind == OPENING_ENTRY:
            state = "finished" if _kind_of_steps(entry) in finished else "unfinished"
            noun = "exam" if entry.fields.get("mode") == "exam" else "quiz attempt"
            nouns.append(f"{state} {noun}")
    return nouns
