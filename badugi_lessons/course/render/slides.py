"""Draws one question for a whole room to read. `screen.js` gives it the largest type that fits."""

from collections import Counter

from markupsafe import Markup

from badugi_lessons.course.quiz import MISCONCEPTIONS, OPTION_LETTERS, Option, Question

from .cards import text_with_cards
from .controls import button
from .markup import Content, bold, meter, note, row, stack, tag, text
from .styles import NO_WRAP, WRAP, tint

# The keys that a presenter's clicker sends.
NEXT_KEYS = "PageDown ArrowRight"
BACK_KEYS = "PageUp ArrowLeft"


def full_screen_button() -> Markup:
    """Draw the button that enters full screen, and leaves it again."""
    leave = tag("span", ": leave", class_="bl-full", style="display:none")
    return button(["Full screen", leave], None, data_fullscreen=True)


def slide(question: Question, revealed: bool, votes: Counter[str] | None = None) -> Markup:
    """Draw a question and its options. `votes` counts how many chose each option, by its id.

    Until the question is `revealed`, the page holds nothing about the key or the votes.
    """
    stem = text(
        text_with_cards(question.text), style="font-weight:600;white-space:pre-line", announce=True
    )
    options = [
        _option(letter, option, revealed, votes)
        for letter, option in zip(OPTION_LETTERS, question.options, strict=False)
    ]
    return stack(
        stem,
        row(options, style="align-items:stretch;gap:0.4em"),
        _explanation(question, votes) if revealed else None,
        style=f"font-size:24px;line-height:1.3;gap:0.5em;{WRAP}",
        data_fit=True,
    )


def _option(letter: str, option: Option, revealed: bool, votes: Counter[str] | None) -> Markup:
    """Draw one option. Once revealed, it has its share of any votes, or else its feedback."""
    highlighted = revealed and option.correct
    border = tint("good" if highlighted else "plain", 0.8)
    background = tint("good", 0.2 if highlighted else 0)
    style = (
        "flex:1 1 40%;min-width:min(100%,11em);box-sizing:border-box;display:flex;gap:0.5em;"
        f"border:2px solid {border};border-radius:10px;"
        f"padding:0.3em 0.5em;background-color:{background}"
    )
    detail = None
    vote_count = None
    if revealed and votes is not None:
        share = votes[option.id] / max(1, votes.total())
        detail = meter(share, f"Chose {letter}", "good" if highlighted else "warn")
        vote_count = tag("b", f"{votes[option.id]:,}", style=NO_WRAP)
    elif revealed and not option.correct:
        detail = text(text_with_cards(option.feedback), style="font-size:max(14px,0.6em)")
    label = tag("b", letter, " ✓" if highlighted else None, style=NO_WRAP)
    body = stack(text(text_with_cards(option.text)), detail, gap=4, style="flex:1")
    return text(label, body, vote_count, style=style)


def _explanation(question: Question, votes: Counter[str] | None) -> Markup:
    verdict = bold(f"{question.key_letter} is right. ")
    return stack(
        note(verdict, text_with_cards(question.explanation), tone="good"),
        _commonest_slip(question, votes) if votes else None,
        gap=6,
        style="font-size:0.7em",
    )


def _commonest_slip(question: Question, votes: Counter[str]) -> Content:
    """Explain the wrong option that got the most votes, if any got one."""
    wrong_options = [option for option in question.options if not option.correct]
    slip = max(wrong_options, key=lambda option: votes[option.id])
    if not votes[slip.id]:
        return None
    belief = MISCONCEPTIONS.get(slip.misconception, slip.misconception)
    reason = f"The misconception: {belief}." if belief else slip.feedback
    letter = OPTION_LETTERS[question.options.index(slip)]
    return note(bold(f"{votes[slip.id]:,} chose {letter}. "), text_with_cards(reason), tone="warn")
