"""The list of lessons, and where the course's files are."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the course inside the package; a checkout keeps it beside the package.
_ROOT = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
NOTEBOOKS = _ROOT / "notebooks"
QUIZZES = _ROOT / "quizzes"
DOCS = _ROOT / "docs"


class Lesson(NamedTuple):
    """One lesson of the course."""

    notebook: str  # The file's name without ".ipynb".
    bank: str  # The name of its exercises, in quizzes/exercises/, and of its quiz, in quizzes/.
    title: str
    minutes: int  # How long it takes.
    core: bool = False  # Whether it is part of the short course that ends with the quiz.

    @property
    def label(self) -> str:
        """Its number and title, such as "6. Odds"."""
        return f"{int(self.notebook[:2])}. {self.title}"


LESSONS = (
    Lesson("00_start_here", "start", "Start here", 10, core=True),
    Lesson("01_rules", "rules", "The rules", 10, core=True),
    Lesson("02_hand_ranking", "ranking", "Which hand wins", 20, core=True),
    Lesson("03_betting", "betting", "Betting", 20, core=True),
    Lesson("04_drawing_and_showdown", "drawing", "Drawing and the showdown", 15, core=True),
    Lesson("05_quiz", "final", "The quiz", 15, core=True),
    Lesson("06_odds", "odds", "Odds", 20),
    Lesson("07_starting_hands", "starting", "Starting hands", 15),
    Lesson("08_breaking_and_snowing", "breaking", "Breaking and snowing", 20),
    Lesson("09_play_with_a_coach", "coach", "Play with a coach", 20),
    Lesson("10_write_a_bot", "bot", "Write a bot", 20),
    Lesson("11_variants", "variants", "The Badugi family", 20),
    Lesson("12_review_your_hands", "review", "Review your hands", 15),
    Lesson("13_perfect_play", "perfect", "What perfect play looks like", 20),
    Lesson("14_raises_and_blinds", "blinds", "Raises and blinds", 20),
    Lesson("15_the_big_bets", "bets", "The big bets", 20),
    Lesson("16_reading_a_draw", "reading", "Reading a draw", 20),
)
# The notebooks that are not lessons, each with its title and a short description.
OTHER_PAGES = {
    "play": ("Play", "a table for any game, with a coach if you want one"),
    "study": ("Study", "puzzles, the explorer and the spot editor"),
    "practice": ("Practice", "today's ten, drills, mock exams and your progress"),
    "holdem": ("For hold'em players", "the whole game in 15 minutes, and a strategy card"),
    "glossary": ("Glossary", "every term in a line"),
    "sources": ("Sources", "where the conventions come from, and what to read next"),
    "teacher": ("For teachers", "set a quiz, mark a class, fill a gradebook"),
}


def read_quiz_part(name: str) -> str:
    """Return the text of a TOML file in quizzes/parts/, from which questions are made."""
    return (QUIZZES / f"parts/{name}.toml").read_text(encoding="utf-8")


@cache
def headings(file_name: str) -> dict[str, str]:
    """Return a lesson's headings, keyed by the anchor that links to each. Other files have none.

    >>> headings("03_betting.ipynb")["Heads-up"]
    'Heads-up'
    """
    if file_name not in [f"{lesson.notebook}.ipynb" for lesson in LESSONS]:
        return {}
    cells = json.loads((NOTEBOOKS / file_name).read_bytes())["cells"]
    lines = [line for cell in cells for line in cell["source"]]
    titles = [line.removeprefix("## ").strip() for line in lines if line.startswith("## ")]
    return {title.replace(" ", "-"): title for title in titles}
