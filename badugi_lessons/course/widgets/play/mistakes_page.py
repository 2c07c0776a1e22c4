"""The hand review's page of mistakes. Its buttons call methods of `HandReview`."""

from badugi_lessons._util import pluralise
from badugi_lessons.course.render import inline_cards, text_with_cards
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, badge, bold, link, note, row, small, text
from badugi_lessons.course.render.styles import TOP_BORDER
from badugi_lessons.study import coach

from .reviewed_hands import ReviewedHands

HANDS_PER_SEARCH = 20  # How many more hands the coach reviews at each click.
MAX_MISTAKES_LISTED = 10


def draw_mistakes_page(reviewed: ReviewedHands) -> Content:
    if not reviewed.coachable_hands:
        return note(f"The coach needs Badugi hands in which it can see {reviewed.player}'s cards.")
    mistakes = reviewed.mistakes
    searched = reviewed.searched_count
    unsearched = len(reviewed.coachable_hands) - searched
    hands = f"the first {searched:,} hands" if unsearched else pluralise(searched, "hand")
    headline = f"The coach finds {pluralise(len(mistakes), 'mistake')} in {hands}"

    parts: list[Content]
    if mistakes:
        cost = sum(mistake.decision.cost for mistake in mistakes)
        order = "The costliest come first."
        if len(mistakes) > MAX_MISTAKES_LISTED:
            order = f"These are the {MAX_MISTAKES_LISTED} costliest."
        parts = [
            text(f"{headline}, costing {cost:.1f} big bets in all.", announce=True),
            [_draw_mistake(index, decision) for index, decision in mistakes[:MAX_MISTAKES_LISTED]],
            small(f"{order} Costs are estimates, in big bets."),
        ]
    else:
        parts = [text(f"{headline}.", announce=True)]
    if unsearched:
        label = f"Review {min(unsearched, HANDS_PER_SEARCH):,} more"
        parts.append(row(button(label, "search", primary=True)))
    if reviewed.added_count == searched:
        leaks = link("your leaks", "practice.ipynb#Your-progress")
        parts.append(note("These hands now count toward ", leaks, ".", tone="good"))
    else:
        parts.append(row(button(f"I am {reviewed.player}: add these to my leaks", "mine")))
    return parts


def _draw_mistake(hand_index: int, decision: coach.Decision) -> Content:
    return row(
        button(
            f"Hand {hand_index + 1:,}", "mistake", f"{hand_index} {decision.index}", style=QUIET
        ),
        badge(f"Cost {decision.cost:.2f}", "bad"),
        text(f"{decision.when}, with ", inline_cards(decision.view.hand), ":"),
        text(
            text_with_cards(decision.did),
            ". ",
            bold("Better: ", text_with_cards(decision.should), "."),
        ),
        gap=6,
        style=TOP_BORDER,
    )
