"""Says which line of a roster a name fits. This only proposes a link, and stores nothing."""

from collections import defaultdict
from collections.abc import Iterable

from badugi_lessons.school.marking import Roster, RosterLine, name_in_words, unaccented_words

from .record_types import Learner


def possible_lines(roster: Roster, name: str) -> list[RosterLine]:
    """Return the lines that have this name or ID, or else those that have all its words."""
    return roster.matches(name) or roster.containing(name)


def line_for_name(roster: Roster, name: str) -> RosterLine | None:
    """Return the one line that a name fits. It may leave out a word, if it still has two."""
    lines = roster.matches(name)
    if not lines and len(set(unaccented_words(name))) > 1:
        lines = roster.containing(name)
    return lines[0] if len(lines) == 1 else None


def fits_exactly(line: RosterLine, name: str) -> bool:
    """Return whether a name is one of a line's own names or IDs, accents and all."""
    forms = (line.name, *line.other_names, *line.ids)
    return name_in_words(name) in map(name_in_words, forms)


def propose_links(
    roster: Roster, learners: Iterable[Learner], taken_rows: Iterable[int]
) -> dict[str, RosterLine]:
    """Return a free line for each learner whose name fits it better than any other's, by id."""
    claims: dict[RosterLine, list[Learner]] = defaultdict(list)
    for learner in learners:
        if line := line_for_name(roster, learner.name):
            claims[line].append(learner)
    taken = set(taken_rows)
    links = {}
    for line, claimants in claims.items():
        strengths = [
            (learner.joined, fits_exactly(line, learner.name), bool(roster.matches(learner.name)))
            for learner in claimants
        ]
        best = max(strengths)
        if line.row not in taken and strengths.count(best) == 1:
            links[claimants[strengths.index(best)].id] = line
    return links
