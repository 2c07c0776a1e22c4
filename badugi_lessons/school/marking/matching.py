"""Decides whose each hand-in is. What cannot be decided is reported, never guessed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from badugi_lessons._util import BadugiError, listed
from badugi_lessons.course.quiz import HandIn

from . import names
from .marks import Problem
from .roster import Roster, RosterLine

NO_HAND_IN = "There is no hand-in."
_CANVAS_FILE = re.compile(r"(?:^|/)[^/_]+_(?:LATE_)?(\d+)_\d+_")  # Holds the sender's Canvas ID.
_MOODLE_FOLDER = re.compile(r"(?:^|/)([^/]{1,200}?)_\d+_assignsubmission_")  # And their name.


class Matcher:
    def __init__(
        self, roster: Roster | None, told: Mapping[str, str], hand_ins: Sequence[tuple[str, HandIn]]
    ) -> None:
        """`told` is the teacher's word on whom a typed name, or a file, belongs to."""
        self.roster = roster
        self.notes: list[str] = []
        self._spellings: dict[tuple[str, ...], str] = {}
        self._candidates: dict[RosterLine, list[str]] = defaultdict(
            list
        )  # Files that may be theirs.
        self._told = self._by_file(told, hand_ins)
        self._found: dict[str, list[RosterLine]] = {}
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

    def sender(self, file: str) -> RosterLine | None:
        """Who uploaded the file, as its name in a zip from Canvas or Moodle says."""
        found = _CANVAS_FILE.search(file) if self.roster and self.roster.lms == "canvas" else None
        found = found or _MOODLE_FOLDER.search(file)
        pupils = self.roster.matches(found[1]) if self.roster and found else []
        return pupils[0] if len(pupils) == 1 else None

    def owner(self, file: str, typed: str) -> tuple[RosterLine | str, Problem | None]:
        """The pupil, or else the name to list the hand-in under; and any doubt about it."""
        typed = self._told.get(file, typed)
        if not self.roster:
            return self._spellings.setdefault(names.exact(typed), typed), None
        found, sender = self._found[typed], None if file in self._told else self.sender(file)
        if len(found) == 1 and sender and sender != found[0]:
            message = f"They sent the hand-in of {found[0].name}, for whom it is marked."
            return found[0], Problem("wrong sender", sender.name, file, message)
        if len(found) == 1:
            return found[0], None
        fits = found or self.roster.containing(typed)
        if sender and (sender in fits or not fits):
            note = f"{typed} is taken to be {sender.name}, who sent the file."
            self.notes += [note] * (note not in self.notes)
            return sender, None
        near = tuple(fits or self.roster.resembling(typed))
        for pupil in near:
            self._candidates[pupil].append(file)
        choice = listed([*(p.name for p in near[:4]), *(["others"] if near[4:] else [])], "or")
        if len(fits) > 1:  # Two such files may be two people's, so each keeps its own line.
            doubt = Problem("ambiguous", typed, file, f"This could be {choice}.", guesses=near[:4])
            return f"{typed} ({file})", doubt
        message = "This name is not on the roster." + (f" Is it {choice}?" if near else "")
        doubt = Problem("unknown", typed, file, message, guesses=near[:4])
        return self._spellings.setdefault(names.exact(typed), typed), doubt

    def missing(
        self, pupils: Iterable[RosterLine | None], problems: Sequence[Problem]
    ) -> list[Problem]:
        """A problem for each of these pupils. It is minor if another one asks about their file."""
        unread = defaultdict(list)
        for problem in problems:
            if not problem.learner:
                words = set(names.plain(re.sub(r"\W", " ", problem.file)))
                for word in words:
                    unread[word].append((problem.file, words))
        named = {problem.learner for problem in problems if problem.kind == "wrong sender"}
        missing = []
        for pupil in filter(None, pupils):
            words = set(names.plain(pupil.name))
            near = min((unread.get(word, []) for word in words), key=len, default=[])
            doubted = self._candidates[pupil][:3]
            files = listed(doubted or [file for file, has in near if words <= has][:1], "or")
            message = f"No hand-in could be matched, but {files} may be theirs."
            minor = bool(doubted) or pupil.name in named
            missing.append(
                Problem("missing", pupil.name, "", message if files else NO_HAND_IN, minor)
            )
        return missing
