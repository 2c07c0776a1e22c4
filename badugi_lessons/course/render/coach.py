"""Draws the coach's hints and reviews, and the chart of a learner's results."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from badugi_lessons._util import BadugiError, capitalise_first, join_words, pluralise
from badugi_lessons.course.journal import DealResult
from badugi_lessons.game.engine import View
from badugi_lessons.study.coach import (
    Advice,
    Decision,
    RangeEstimate,
    Review,
    Spot,
    action_in_words,
    describe_mix,
    estimated_percent,
    format_big_bets,
    position_names,
)

from . import cards, charts
from .card_table import table_picture
from .engine import deal_log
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
from .styles import TOP_BORDER, WRAP, Tone

VERDICT_TONES: dict[str, Tone] = {"good": "good", "close": "warn", "mistake": "bad"}  # By verdict.


def hint(advice: Advice, opening: str = "The coach would") -> Markup:
    """Draw the advised action, after the words in `opening`, and its reason."""
    action = cards.text_with_cards(action_in_words(advice.action, advice.view))
    return stack(
        note(bold(f"{opening} ", action, ". "), advice.why.point), advice_details(advice), gap=6
    )


def advice_details(advice: Advice) -> Content:
    """Draw what supports a piece of advice, with the figures folded away."""
    caution = small(cards.text_with_cards(advice.caution)) if advice.caution else None
    return [_also_good(advice), caution, _numbers(advice)]


def _also_good(advice: Advice) -> Content:
    others = [option.action for option in advice.mix if option.action != advice.action]
    if not others:
        return None
    actions = join_words((action_in_words(action, advice.view) for action in others), "or")
    return small("It is also good to ", cards.text_with_cards(actions), ".")


def _mix(advice: Advice) -> Content:
    if not advice.mix:
        return None
    reassurance = "Either is good." if len(advice.mix) == 2 else "Each is good."
    mix = cards.text_with_cards(describe_mix(advice.view, advice.mix))
    return text(
        bold(f"{capitalise_first(advice.method.name)} mixes here: "), mix, f". {reassurance}"
    )


def _reasons(advice: Advice) -> Markup:
    """Draw the answers to the three questions of lesson 9."""
    why = advice.why
    # The opponent's line has no card pictures, so that a name stays text whatever it looks like.
    answers = {"You": cards.text_with_cards(why.own_hand), "They": why.opponent, "Price": why.price}
    lines = [(text(bold(label)), text(answer)) for label, answer in answers.items() if answer]
    layout = "display:grid;grid-template-columns:auto 1fr;gap:3px 12px;font-size:14px"
    return stack(
        text(lines, style=layout), small(why.comparison) if why.comparison else None, gap=4
    )


def _numbers(advice: Advice) -> Markup:
    """Draw the figures behind the reasons, folded away."""
    big_bet = pluralise(advice.view.rules.big_bet, "chip")
    return details(
        f"The numbers, from {advice.method.name}",
        _reasons(advice),
        _mix(advice),
        _options_table(advice),
        text("Your outs: ", cards.inline_cards(advice.outs)) if advice.outs else None,
        [_range_table(estimate, advice.names[estimate.seat]) for estimate in advice.ranges],
        small(f"A big bet is {big_bet}. ", advice.method.assumptions),
        small(advice.method.on_discards) if advice.view.discards and not advice.caution else None,
    )


def _options_table(advice: Advice) -> Markup:
    has_frequencies = all(option.frequency is not None for option in advice.options)
    headers = ["Choice", "Played", "Big bets from here", "Against the advice"]
    if not has_frequencies:
        headers.remove("Played")
    rows = []
    for option in advice.options:
        if not option.has_figure:
            continue
        cells: list[Content] = [
            cards.text_with_cards(capitalise_first(action_in_words(option.action, advice.view)))
        ]
        if has_frequencies:
            cells.append(f"{option.frequency:.0%}")
        cells.append(f"{option.value:+.2f}")
        if option is advice.options[0]:
            cells.append("Advised")
        else:
            cells.append(f"{-option.cost:+z.2f} ± {option.margin:.2f}")
        rows.append(cells)
    return table(headers, rows, "The choices")


def _range_table(estimate: RangeEstimate, name: str) -> Markup:
    rows = [
        [
            capitalise_first(band),
            estimated_percent(chance),
            text(meter(chance, band, "info"), style="min-width:60px"),
        ]
        for band, chance in estimate.bands
    ]
    return table([f"{name} may hold", "Chance", "As a bar"], rows, f"The range of {name}")


def spot_picture(view: View) -> tuple[Markup, Markup]:
    """Draw the table and the log of a decision, with the other players named by position."""
    names = [
        capitalise_first(name.removeprefix("The ")) for name in position_names(len(view.stacks))
    ]
    names[view.seat] = YOU
    return table_picture(view, names), deal_log(view, names)


def reviewed_decision(judged: Decision, body: Content) -> Markup:
    """Draw one decision of a review: a summary line, and `body` under it.

    The body is folded away unless the decision was a mistake.
    """
    if judged.verdict == "mistake":
        return stack(_summary(judged), body, gap=6, style=TOP_BORDER)
    summary = tag("summary", _summary(judged), style="cursor:pointer")
    return tag("details", summary, stack(body, gap=6, style="margin-top:6px"), style=TOP_BORDER)


def reviewed_decisions(review: Review, body_of: Callable[[Decision], Content]) -> Content:
    """Draw the decisions that deserve a second look, and fold all the good ones away together."""
    good, others = [], []
    for judged in review.decisions:
        line = reviewed_decision(judged, body_of(judged))
        if judged.verdict == "good":
            good.append(line)
        else:
            others.append(line)
    return [others, details(pluralise(len(good), "good decision"), good) if good else None]


def _summary(judged: Decision) -> Markup:
    """Draw one line with the verdict, the round, the hand and the action."""
    verdict = badge(capitalise_first(judged.verdict), VERDICT_TONES[judged.verdict])
    hand = cards.inline_cards(judged.view.hand)
    action = bold(cards.text_with_cards(judged.did))
    return tag("span", verdict, f" {judged.when}, with ", hand, " ", action)


def cost_in_words(judged: Decision) -> str:
    """Return a sentence about a decision's cost and margin. It is empty if there is no cost."""
    if not judged.cost:
        return ""
    doubt = "give or take" if judged.verdict == "mistake" else "within the coach's margin of"
    return f"It costs about {format_big_bets(judged.cost)}, {doubt} {judged.margin:.2f}."


def coach_answer(judged: Decision) -> Content:
    """Draw what the coach would have done at a decision, and why."""
    advice = judged.advice
    if judged.better is not None:
        opening = "Better:" if judged.verdict == "mistake" else "The coach would"
        return [small(cost_in_words(judged)) if judged.cost else None, hint(advice, opening)]
    if judged.action == advice.action:
        return [text(advice.why.point), advice_details(advice)]
    advised = cards.text_with_cards(action_in_words(advice.action, judged.view))
    return [text("It is as good as the coach's choice, to ", advised, "."), advice_details(advice)]


def review_headline(review: Review) -> str:
    """Return one sentence that sums up a review."""
    if not review.decisions:
        return "There was no decision to review."
    decisions = pluralise(len(review.decisions), "decision")
    if not review.mistakes:
        return f"No mistakes in {decisions}."
    mistakes = pluralise(len(review.mistakes), "mistake")
    return f"{mistakes} in {decisions}, costing about {format_big_bets(review.cost)}."


def results_chart(results: Sequence[DealResult]) -> Markup:
    """Chart two running totals: the winnings, which are mostly luck, and the cost of mistakes."""
    winnings = [result.won for result in results]
    losses_by_mistakes = [-result.cost for result in results]
    lines = {"Won or lost": winnings, "Cost of mistakes": losses_by_mistakes}
    alt_text = (
        f"After {pluralise(len(results), 'deal')} you stand at {sum(winnings):+.1f} big bets, "
        f"and mistakes have cost about {abs(sum(losses_by_mistakes)):.1f}."
    )
    return charts.running_totals("Your results", "Deals played", lines, alt_text)


def _answer_and_spot_text(judged: Decision) -> Content:
    """Draw the answer with the text for the spot editor, since a picture has no button for that."""
    try:
        spot_text = str(Spot.of(judged.view))
    except BadugiError:  # A spot cannot hold a game with unusual rounds.
        return coach_answer(judged)
    return [
        coach_answer(judged),
        small("For the spot editor: ", tag("code", spot_text, style=WRAP)),
    ]


@to_html.register
def _draw_advice(advice: Advice) -> Markup:
    return frame(cards.hand(advice.view.hand), hint(advice))


@to_html.register
def _draw_decision(judged: Decision) -> Markup:
    return frame(_summary(judged), _answer_and_spot_text(judged))


@to_html.register
def _draw_review(review: Review) -> Markup:
    left_out = (
        f"Left out, because the cards were not shown: {pluralise(review.unseen, 'decision')}."
    )
    return frame(
        bold(review_headline(review)),
        reviewed_decisions(review, _answer_and_spot_text),
        small(left_out) if review.unseen else None,
    )
