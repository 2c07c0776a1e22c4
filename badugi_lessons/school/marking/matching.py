"""Decides whose each hand-in is. What cannot be decided is reported, and is never guessed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from badugi_lessons._util import BadugiError, join_words

from .grades import NO_HAND_IN, Problem
from .names import name_in_words, unaccented_words
from .rosters import Roster, RosterLine

# Whom a hand-in is listed under: a line of the roster, or else just a name.
Owner: TypeAlias = RosterLine | str

# In a zip of submissions, Canvas names a file with its sender's ID, and Moodle a folder with
# their name.
_CANVAS_FILE = re.compile(r"(?:^|/)[^/_]+_(?:LATE_)?(\d+)_\d+_")
_MOODLE_FOLDER = re.compile(r"(?:^|/)([^/]{1,200}?)_\d+_assignsubmission_")
_MAX_GUESSES = 4
_MAX_FILES_NAMED = 3


def name_of(owner: Owner) -> str:
    return owner.name if isinstance(owner, RosterLine) else owner


def sender_of(file: str, roster: Roster | None) -> RosterLine | None:
    """Return who uploaded a file, if its path in a zip from Canvas or Moodle says so."""
    if not roster:
        return None
    match = _CANVAS_FILE.search(file) if roster.lms == "canvas" else None
    if not match:
        match = _MOODLE_FOLDER.search(file)
    if not match:
        return None
    lines = roster.matches(match[1])
    return lines[0] if len(lines) == 1 else None


def whose_problem(name: str, file: str, guesses: list[RosterLine], is_ambiguous: bool) -> Problem:
    """Return the problem that asks who is meant by a name that fits no one line of the roster."""
    shown = tuple(guesses[:_MAX_GUESSES])
    names = [line.name for line in shown]
    if len(guesses) > _MAX_GUESSES:
        names.append("others")
    if is_ambiguous:
        message = f"This could be {join_words(names, 'or')}."
        return Problem("ambiguous", name, file, message, guesses=shown)
    message = "This name is not on the roster."
    if names:
        message += f" Is it {join_words(names, 'or')}?"
    return Problem("unknown", name, file, message, guesses=shown)


class Matcher:
    """Matches the names typed in one set of hand-ins to the lines of a roster.

    `typed_names` has each file's name with the name that is typed in it. `corrections` is from the
    teacher: it maps a typed name, or a file's name, to the learner who is meant.
    """

    def __init__(
        self,
        roster: Roster | None,
        corrections: Mapping[str, str],
        typed_names: Sequence[tuple[str, str]],
    ) -> None:
        self.roster = roster
        self.notes: list[str] = []  # The matches that were not exact, for the teacher to see.
        self._first_spellings: dict[tuple[str, ...], str] = {}
        self._possible_files: dict[RosterLine, list[str]] = defaultdict(list)
        self._corrected_names = self._corrections_by_file(corrections, typed_names)
        self._lines_by_name: dict[str, list[RosterLine]] = {}
        if roster:
            for file, typed_name in typed_names:
                name = self._corrected_names.get(file, typed_name)
                self._lines_by_name[name] = roster.matches(name)
            self._match_partial_names(roster)

    def _corrections_by_file(
        self, corrections: Mapping[str, str], typed_names: Sequence[tuple[str, str]]
    ) -> dict[str, str]:
        """Return the learner for each corrected file. Naming a file overrides naming its author."""
        from_typed_names: dict[str, str] = {}
        from_file_names: dict[str, str] = {}
        for name_or_file, learner in corrections.items():
            if self.roster and len(self.roster.matches(learner)) != 1:
                raise BadugiError(
                    f"{learner!r:.80} is not exactly one learner on the roster. "
                    "Give their name as the gradebook has it, or their number or address."
                )
            named_file = _find_file(name_or_file, [file for file, _ in typed_names])
            words = name_in_words(name_or_file)
            files = [file for file, name in typed_names if name_in_words(name) == words]
            if named_file is None and not files:
                raise BadugiError(f"No hand-in has the name or file name {name_or_file!r:.80}.")
            if named_file is not None:
                from_file_names[named_file] = learner
            from_typed_names.update(dict.fromkeys(files, learner))
        return from_typed_names | from_file_names

    def _match_partial_names(self, roster: Roster) -> None:
        """Match names that leave out a word, such as a middle name.

        Such a name needs two words or more, and has to fit only one line, which no other name fits.
        """
        taken = {line for lines in self._lines_by_name.values() for line in lines}
        claims = defaultdict(list)
        for name, lines in self._lines_by_name.items():
            if lines or len(set(unaccented_words(name))) < 2:
                continue
            candidates = roster.containing(name)
            if len(candidates) == 1 and candidates[0] not in taken:
                claims[candidates[0]].append(name)
        for line, names in claims.items():
            if len({unaccented_words(name) for name in names}) == 1:
                for name in names:
                    self._lines_by_name[name] = [line]
                self.notes.append(f"{names[0]} is taken to be {line.name} on the roster.")

    def owner(self, file: str, typed_name: str) -> tuple[Owner, Problem | None]:
        """Return whom to list a hand-in under, and any doubt about that."""
        name = self._corrected_names.get(file, typed_name)
        if not self.roster:
            return self._first_spelling(name), None
        lines = self._lines_by_name[name]
        sender = None if file in self._corrected_names else sender_of(file, self.roster)
        if len(lines) == 1:
            line = lines[0]
            if sender and sender != line:
                message = f"They sent the hand-in of {line.name}, for whom it is marked."
                return line, Problem("wrong sender", sender.name, file, message)
            return line, None

        candidates = lines or self.roster.containing(name)
        if sender and (sender in candidates or not candidates):
            note = f"{name} is taken to be {sender.name}, who sent the file."
            if note not in self.notes:
                self.notes.append(note)
            return sender, None
        guesses = candidates or self.roster.resembling(name)
        return self._unmatched(file, name, guesses, is_ambiguous=len(candidates) > 1)

    def _unmatched(
        self, file: str, name: str, guesses: list[RosterLine], is_ambiguous: bool
    ) -> tuple[str, Problem]:
        """Return a name to list an unmatched hand-in under, and the problem that asks about it."""
        for line in guesses:
            self._possible_files[line].append(file)
        problem = whose_problem(name, file, guesses, is_ambiguous)
        if is_ambiguous:  # Two such files may be two people's, so each gets a row of its own.
            return f"{name} ({file})", problem
        return self._first_spelling(name), problem

    def _first_spelling(self, name: str) -> str:
        """Return a name as it was first typed, so that "ana lee" is listed with "Ana Lee"."""
        return self._first_spellings.setdefault(name_in_words(name), name)

    def report_missing(
        self, absent: Iterable[RosterLine], problems: Sequence[Problem]
    ) -> list[Problem]:
        """Return a problem for each learner with no hand-in, naming any file that may be theirs.

        It is minor if one of the other `problems` already asks about that learner.
        """
        unread_files = _FilesByWord(problem.file for problem in problems if not problem.learner)
        wrong_senders = {problem.learner for problem in problems if problem.kind == "wrong sender"}
        missing = []
        for line in absent:
            unmatched_files = self._possible_files[line][:_MAX_FILES_NAMED]
            files = join_words(unmatched_files or unread_files.named_after(line.name)[:1], "or")
            message = NO_HAND_IN
            if files:
                message = f"No hand-in could be matched, but {files} may be theirs."
            minor = bool(unmatched_files) or line.name in wrong_senders
            missing.append(Problem("missing", line.name, "", message, minor=minor))
        return missing


def _find_file(path_ending: str, files: Sequence[str]) -> str | None:
    """Return the one file whose path is, or ends with, what the teacher gave."""
    if path_ending in files:
        return path_ending
    matches = [file for file in dict.fromkeys(files) if file.endswith(f"/{path_ending}")]
    if len(matches) > 1:
        raise BadugiError(
            f"{len(matches)} files are called {path_ending!r:.80}. "
            f"Give more of the path, as in {matches[0]}."
        )
    return matches[0] if matches else None


class _FilesByWord:
    """An index of files by the words in their paths."""

    def __init__(self, files: Iterable[str]) -> None:
        self._words = {file: set(unaccented_words(re.sub(r"\W", " ", file))) for file in files}
        self._files: dict[str, list[str]] = defaultdict(list)
        for file, words in self._words.items():
            for word in words:
                self._files[word].append(file)

    def named_after(self, name: str) -> list[str]:
        """Return the files whose paths have every word of a person's name."""
        words = set(unaccented_words(name))
        candidates = min((self._files.get(word, []) for word in words), key=len, default=[])
        return [file for file in candidates if words <= self._words[file]]
