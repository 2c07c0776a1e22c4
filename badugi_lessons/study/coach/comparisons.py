"""Says how the value of the advised action compares with the others."""

from collections.abc import Sequence

from badugi_lessons.game.engine import Action

from .adviser import Adviser, WeighedAction
from .wording import action_in_words, format_big_bets, gerund


def compare_values(
    adviser: Adviser, best: WeighedAction, others: Sequence[WeighedAction], taken: Action | None
) -> str:
    """Compare the advised action with the one that was taken, or else with the runner-up.

    The others come in order of rising cost. One whose figure is the best is always mentioned.
    """
    notable = [
        other
        for other in others
        if other.action == taken or (other is others[0] and other.cost < 0)
    ]
    sentences = [_compare(adviser, best, other) for other in notable or others[:1]]
    if not others:
        sentences = [f"{adviser.method.attribution}, there is no other sound choice."]
    if adviser.method.caveat:
        sentences.insert(0, adviser.method.caveat)
    return " ".join(sentences)


def _compare(adviser: Adviser, best: WeighedAction, other: WeighedAction) -> str:
    view = adviser.view
    attribution = adviser.method.attribution
    advised = gerund(best.action, view)
    alternative = gerund(other.action, view)
    if advised == alternative:  # They are two sizes of bet, or two draws of as many cards.
        advised = f'"{action_in_words(best.action, view)}"'
        alternative = f'"{action_in_words(other.action, view)}"'
    if not other.has_figure:
        return (
            f"The coach has no figure for {alternative}. Its players are not ready for that here, "
            "so it would look better than it is."
        )
    if other.cost > 0:
        doubt = "" if other.is_clearly_worse else ", which is within the margin of error"
        gain = format_big_bets(other.cost)
        return f"{attribution}, {advised} does about {gain} better than {alternative}{doubt}."
    return f"{attribution}, {advised} and {alternative} are worth about the same."
