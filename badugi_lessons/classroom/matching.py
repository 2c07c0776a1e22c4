"""Decides whose each hand-in is. What cannot be decided is reported, never guessed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ..errors import BadugiError
from ..quiz.handin import HandIn
from ..words import listed
from . import names
from .report import Problem
from .roster import Pupil, Roster

NO_HAND_IN = "There is no hand-in."
_CANVAS_FILE = re.compile(r"(?:^|/)[^/_]+_(?:LATE_)?(\d+)_\d+_")  # Holds the sender's Canvas ID.


class Matcher:
    def __init__(
        self,
        roster: Roster | None,
        told: Mapping[str, str],
        hand_ins: Sequence[tuple[str, HandIn]],
    ) -> None:
        """`told` is the teacher's word on whom a typed name, or a file, belongs to."""
        self.roster = roster
        self.notes: list[str] = []
        self._spellings: dict[tuple[str, ...], str] = {}
        self._candidates: dict[Pupil, str] = {}  # The file that may be theirs.
        self._told = self._by_file(told, hand_ins)
        self._found: dict[str, list[Pupil]] = {}
        if roster:
            typed = (self._told.get(file, hand_in.learner) for file, hand_in in hand_ins)
            self._found = {name: roster.matches(name) for name in typed}
            self._allow_for_middle_names(roster)

    def _by_file(
        self, told: Mapping[str, str], hand_ins: Sequence[tuple[str, HandIn]]
    ) -> dict[str, str]:
        by_name: dict[str, str] = {}
        by_file: dict[str, str] = {}
        for given, meant in told.items():
            if self.roster and len(self.roster.matches(meant)) != 1:
                raise BadugiError(
                    f"{meant!r:.80} is not exactly one learner on the roster. "
                    "Give their name as the gradebook has it, or their number or address."
                )
            words = names.exact(given)
            files = {file: meant for file, _ in hand_ins if f"/{file}".endswith(f"/{given}")}
            if given in files:
                files = {given: meant}
            elif len(files) > 1:
                raise BadugiError(
                    f"{len(files)} files are called {given!r:.80}. "
                    f"Give more of the path, as in {next(iter(files))}."
                )
            typed = {file: meant for file, one in hand_ins if names.exact(one.learner) == words}
            if not files and not typed:
                raise BadugiError(f"No hand-in has the name or file name {given!r:.80}.")
            by_file |= files
            by_name |= typed
        return by_name | by_file

    def _allow_for_middle_names(self, roster: Roster) -> None:
        """Two or more of a pupil's names will do, if they fit nobody else and nobody else fits."""
        taken = {pupil for found in self._found.values() for pupil in found}
        claims = defaultdict(list)
        for name, found in self._found.items():
            fits = [] if found else roster.containing(name)
            if len(fits) == 1 and len(set(names.plain(name))) > 1 and fits[0] not in taken:
                claims[fits[0]].append(name)
        for pupil, typed in claims.items():
            if len({names.plain(name) for name in typed}) == 1:
                self._found |= {name: [pupil] for name in typed}
                self.notes.append(f"{typed[0]} is taken to be {pupil.name} on the roster.")

    def owner(self, file: str, typed: str) -> tuple[Pupil | str, Problem | None]:
        """The pupil; or the name to list the hand-in under, with the doubt about it."""
        typed = self._told.get(file, typed)
        if not self.roster:
            return self._spellings.setdefault(names.exact(typed), typed), None
        found = self._found[typed]
        if len(found) == 1:
            return found[0], None
        fits = found or self.roster.containing(typed)
        sender = _CANVAS_FILE.search(file)
        sent = [pupil for pupil in fits if sender and sender[1] in pupil.ids]
        if len(sent) == 1:
            return sent[0], None
        near = fits or self.roster.resembling(typed)
        self._candidates |= dict.fromkeys(near, file)
        choice = listed([*(p.name for p in near[:4]), *(["others"] if near[4:] else [])], "or")
        aside = "It is marked on a line of its own."
        if len(fits) > 1:  # Two such files may be two people's, so each keeps its own line.
            doubt = Problem("ambiguous", typed, file, f"This could be {choice}. {aside}")
            return f"{typed} ({file})", doubt
        hint = f" Is it {choice}?" if near else ""
        doubt = Problem("unknown", typed, file, f"This name is not on the roster.{hint} {aside}")
        return self._spellings.setdefault(names.exact(typed), typed), doubt

    def missing(self, pupils: Iterable[Pupil | None], problems: Sequence[Problem]) -> list[Problem]:
        """A problem for each of these pupils, naming any file that may be theirs."""
        unread = defaultdict(list)
        for problem in problems:
            if not problem.learner:
                words = set(names.plain(re.sub(r"\W", " ", problem.file)))
                for word in words:
                    unread[word].append((problem.file, words))
        missing = []
        for pupil in filter(None, pupils):
            words = set(names.plain(pupil.name))
            near = min((unread.get(word, []) for word in words), key=len, default=[])
            file = self._candidates.get(pupil) or next((f for f, has in near if words <= has), "")
            message = f"No hand-in could be matched, but {file} may be theirs."
            missing.append(Problem("missing", pupil.name, "", message if file else NO_HAND_IN))
        return missing
