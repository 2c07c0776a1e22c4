"""One question for a whole room to read. `screen.js` gives it the largest type that fits."""

from collections import Counter

from markupsafe import Markup

from badugi_lessons.course.quiz import BELIEFS, LETTERS, Option, Question

from .cards import with_cards
from .controls import button
from .markup import Content, bold, meter, note, row, stack, tag, text
from .styles import UNBROKEN, WRAP, tint

ON, BACK = "PageDown ArrowRight", "PageUp ArrowLeft"  # A clicker's keys.


def full_screen() -> Markup:
    leave = tag("span", ": leave", class_="bl-full", style="display:none")
    return button(["Full screen", leave], None, data_fullscreen=True)


def slide(question: Question, revealed: bool, votes: Counter[str] | None = None) -> Markup:
    """`votes` counts each option's id. Nothing of them or of the key is drawn until `revealed`."""
    stem = text(
        with_cards(question.text), style="font-weight:600;white-space:pre-line", announce=True
    )
    options = [
        _option(*pair, revealed, votes) for pair in zip(LETTERS, question.options, strict=False)
    ]
    why = note(
        bold(f"{question.key_letter} is right. "), with_cards(question.explanation), tone="good"
    )
    notes = stack(
        why, _commonest_slip(question, votes or Counter()), gap=6, style="font-size:0.7em"
    )
    return stack(
        stem,
        row(options, style="align-items:stretch;gap:0.4em"),
        notes if revealed else None,
        style=f"font-size:24px;line-height:1.3;gap:0.5em;{WRAP}",
        data_fit=True,
    )


def _option(letter: str, option: Option, revealed: bool, votes: Counter[str] | None) -> Markup:
    right = revealed and option.correct
    style = (
        "flex:1 1 40%;min-width:min(100%,11em);box-sizing:border-box;display:flex;gap:0.5em;"
        f"border:2px solid {tint('good' if right else 'plain', 0.8)};border-radius:10px;"
        f"padding:0.3em 0.5em;background-color:{tint('good', 0.2 if right else 0)}"
    )
    below = chose = None
    if revealed and votes is not None:
        share = votes[option.id] / (votes.total() or 1)
        below = meter(share, f"Chose {letter}", "good" if right else "warn")
        chose = tag("b", f"{votes[option.id]:,}", style=UNBROKEN)
    elif revealed and not right:
        below = text(with_cards(option.feedback), style="font-size:max(14px,0.6em)")
    words = stack(text(with_cards(option.text)), below, gap=4, style="flex:1")
    return text(
        tag("b", letter, " ✓" if right else None, style=UNBROKEN), words, chose, style=style
    )


def _commonest_slip(question: Question, votes: Counter[str]) -> Content:
    slip = max((one for one in question.options if not one.correct), key=lambda one: votes[one.id])
    if not votes[slip.id]:
        return None
    belief = BELIEFS.get(slip.misconception, slip.misconception)
    why = f"The misconception: {belief}." if belief else slip.feedback
    lead = bold(f"{votes[slip.id]:,} chose {LETTERS[question.options.index(slip)]}. ")
    return note(lead, with_cards(why), tone="warn")
