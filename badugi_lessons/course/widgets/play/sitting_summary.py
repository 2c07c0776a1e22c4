"""Sums up a sitting at the table, when the player ends it."""

from collections import defaultdict
from collections.abc import Sequence

from badugi_lessons._util import pluralise
from badugi_lessons.course import render
from badugi_lessons.course.progress import JudgedDecision
from badugi_lessons.course.quiz import THEMES
from badugi_lessons.course.render.markup import Content, bold, link, note, small, text


def chips_summary(payoffs: Sequence[int]) -> Content:
    """Draw what the deals won or lost."""
    net = sum(payoffs)
    outcome = f"{pluralise(abs(net), 'chip')} {'up' if net > 0 else 'down'}" if net else "level"
    won_count = sum(payoff > 0 for payoff in payoffs)
    return note(
        text(f"You end {outcome}", style="font-size:22px;font-weight:700"),
        f"You played {pluralise(len(payoffs), 'deal')}, and won chips in {won_count:,}. ",
        "Over a sitting, that is mostly luck.",
        tone="plain",
    )


def decisions_summary(decisions: Sequence[JudgedDecision]) -> Content:
    """Draw what the player's own decisions cost, and where most of that went."""
    own = [decision for decision in decisions if not decision.help]
    if not own:
        return None
    costs: dict[str, float] = defaultdict(float)
    for decision in own:
        costs[decision.theme] += decision.cost
    worst = max(costs, key=costs.__getitem__)
    good_count = sum(not decision.cost for decision in own)
    verdict = f"The coach agreed with {good_count:,} of your {pluralise(len(own), 'decision')}. "
    advice: Content = None
    if costs[worst] and worst in THEMES:
        advice = [
            f"The rest cost about {sum(costs.values()):.1f} big bets, and the costliest theme was ",
            f"{THEMES[worst].title.lower()}. Read ",
            render.lesson_link(THEMES[worst].lesson),
            ", or try ",
            link("today's ten", "practice.ipynb"),
            ".",
        ]
    helped_count = len(decisions) - len(own)
    left_out = f"Left out, for a hint or an undo: {pluralise(helped_count, 'decision')}."
    return [text(bold(verdict), advice), small(left_out) if helped_count else None]
