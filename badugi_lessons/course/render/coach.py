"""Hints, reviews, and the chart of a learner's results."""

from collections.abc import Sequence
from contextlib import suppress

from markupsafe import Markup

from badugi_lessons._util import BadugiError, count, sentence
from badugi_lessons.course.journal import Outcome
from badugi_lessons.game.engine import View
from badugi_lessons.study.coach import (
    Advice,
    Decision,
    Estimate,
    Review,
    Spot,
    big_bets,
    by_position,
    in_words,
    percent,
    the_mix,
)

from . import cards, charts
from .card_table import felt
from .engine import log
from .markup import (
    Content,
    badge,
    bold,
    details,
    frame,
    meter,
    note,
    small,
    stack,
    table,
    tag,
    text,
)
from .narration import YOU
from .registry import to_html
from .styles import RULED, WRAP, Tone

TONES: dict[str, Tone] = {"good": "good", "close": "warn", "mistake": "bad"}


def _reasons(advice: Advice) -> Markup:
    """The three questions of lesson 9. A player's name stays text, whatever it looks like."""
    why = advice.why
    answers = {"You": cards.with_cards(why.yours), "They": why.theirs, "Price": why.price}
    lines = [(text(bold(label)), text(words)) for label, words in answers.items() if words]
    layout = "display:grid;grid-template-columns:auto 1fr;gap:3px 12px;font-size:14px"
    return stack(text(lines, style=layout), small(why.trials), gap=4)


def _range(estimate: Estimate, name: str) -> Markup:
    rows = [
        [sentence(band), percent(share), text(meter(share, band, "info"), style="min-width:60px")]
        for band, share in estimate.bands
    ]
    return table([f"{name} may hold", "Chance", "As a bar"], rows, f"The range of {name}")


_SOURCES = {
    "solution": "These values come from the solution of the heads-up game. They suppose that both "
    "players play it from here on, so you may do better against an opponent whose habits you know.",
    "trials": "These values are estimates from trials. The coach supposes that each opponent is a "
    "fairly sound player until their play in this deal says otherwise, and that you play soundly.",
}


def numbers(advice: Advice) -> Markup:
    """The working behind the reasons, folded away."""
    solved = advice.source == "solution"
    choices = [
        [
            cards.with_cards(sentence(in_words(option.action, advice.view))),
            *([f"{option.often:.0%}"] if solved else []),
            f"{option.value:+.2f}",
            f"{-option.cost + 0:+.2f} ± {option.margin:.2f}" if number else "Advised",
        ]
        for number, option in enumerate(advice.options)
    ]
    headers = ["Choice", *["Played"] * solved, "Big bets from here", "Against the advice"]
    return details(
        f"The numbers, from {'the solution' if solved else 'trials'}",
        table(headers, choices, "The choices"),
        text("Your outs: ", cards.inline(advice.outs)) if advice.outs else None,
        [_range(estimate, advice.names[estimate.seat]) for estimate in advice.ranges],
        small(
            f"A big bet is {count(advice.view.rules.big_bet, 'chip')}. ", _SOURCES[advice.source]
        ),
    )


def _mix(advice: Advice) -> Content:
    if not advice.mix:
        return None
    good = "Either is good." if len(advice.mix) == 2 else "Each is good."
    mix = cards.with_cards(the_mix(advice.view, advice.mix))
    return text(bold("The solution mixes here: "), mix, f". {good}")


def working(advice: Advice) -> Content:
    return [_mix(advice), _reasons(advice), numbers(advice)]


def hint(advice: Advice, opening: str = "The coach would") -> Markup:
    action = cards.with_cards(in_words(advice.action, advice.view))
    return stack(note(bold(f"{opening} ", action, ". "), advice.why.point), working(advice), gap=6)


def spot(view: View) -> Content:
    """A decision, with the other players named by their seats."""
    names = [sentence(name.removeprefix("The ")) for name in by_position(len(view.stacks))]
    names[view.seat] = YOU
    return [felt(view, names), log(view, names)]


def summary(judged: Decision) -> Markup:
    """One line: when, with what, what was done, and the verdict."""
    verdict = badge(sentence(judged.verdict), TONES[judged.verdict])
    held, did = cards.inline(judged.view.hand), bold(cards.with_cards(judged.did))
    return tag("span", verdict, f" {judged.when}, with ", held, " ", did)


def cost(judged: Decision) -> str:
    if not judged.cost:
        return ""
    doubt = "give or take" if judged.verdict == "mistake" else "within the coach's margin of"
    return f"It costs about {big_bets(judged.cost)}, {doubt} {judged.margin:.2f}."


def coach_answer(judged: Decision) -> Content:
    """The better action and the reasons."""
    if judged.better is None:
        same = judged.action == judged.advice.action
        advised = cards.with_cards(in_words(judged.advice.action, judged.view))
        return [
            text(
                judged.advice.why.point
                if same
                else ["It is as good as the coach's choice, to ", advised, "."]
            ),
            working(judged.advice),
        ]
    opening = "Better:" if judged.verdict == "mistake" else "The coach would"
    return [small(cost(judged)) if judged.cost else None, hint(judged.advice, opening)]


def decision(judged: Decision, inside: Content = None, more: Content = None) -> Markup:
    """One judged decision, folded away unless it is a mistake.

    `inside` replaces the answer, and `more` follows it.
    """
    if judged.verdict == "mistake":
        return stack(summary(judged), inside or [coach_answer(judged), more], gap=6, style=RULED)
    line = tag("summary", summary(judged), style="cursor:pointer")
    answer = stack(coach_answer(judged), more, gap=6, style="margin-top:6px")
    return tag("details", line, answer, style=RULED)


def review_headline(review: Review) -> str:
    if not review.decisions:
        return "There was no decision to review."
    total = count(len(review.decisions), "decision")
    if not review.mistakes:
        return f"No mistakes in {total}."
    mistakes = count(len(review.mistakes), "mistake")
    return f"{mistakes} in {total}, costing about {big_bets(review.cost)}."


def results_chart(results: Sequence[Outcome]) -> Markup:
    """Running totals: what was won, which is mostly luck, and what mistakes cost, which is not."""
    won, lost = [result.won for result in results], [-result.cost for result in results]
    lines = {"Won or lost": won, "Cost of mistakes": lost}
    alt = (
        f"After {count(len(results), 'deal')} you stand at {sum(won):+.1f} big bets, "
        f"and mistakes have cost about {abs(sum(lost)):.1f}."
    )
    return charts.running_totals("Your results", "Deals played", lines, alt)


def _as_text(judged: Decision) -> Content:
    """Where there is no button to open the spot editor."""
    with suppress(BadugiError):
        return small("For the spot editor: ", tag("code", str(Spot.of(judged.view)), style=WRAP))
    return None


@to_html.register
def _advice(advice: Advice) -> Markup:
    return frame(cards.hand(advice.view.hand), hint(advice))


@to_html.register
def _decision(judged: Decision) -> Markup:
    return frame(summary(judged), coach_answer(judged), _as_text(judged))


@to_html.register
def _review(review: Review) -> Markup:
    hidden = f"Left out, because the cards were not shown: {count(review.unseen, 'decision')}."
    return frame(
        bold(review_headline(review)),
        [decision(judged, more=_as_text(judged)) for judged in review.decisions],
        small(hidden) if review.unseen else None,
    )
