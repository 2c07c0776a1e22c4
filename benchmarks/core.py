"""The evaluator, the engine and the table widget, beside PokerKit."""

import subprocess
import sys
from random import Random

import comm
import pokerkit

from badugi_lessons import BADUGI, Call, Check, Deal, Draw, RaiseTo, evaluate, widgets

from .timing import pokerkit_seconds_per_hand, random_hands, report, seconds

DEALS = 100
PLAYERS = 3
RAISE_CHANCE = 0.3


def our_deals() -> None:
    """Play deals in which everyone draws one card each time, and bets or raises at random."""
    rng = Random(1)
    for seed in range(DEALS):
        deal = Deal.new(BADUGI, [1000] * PLAYERS, seed)
        while deal.to_act is not None:
            legal = deal.legal
            if legal.drawing:
                deal = deal.after(Draw(deal.hands[deal.to_act][0]))
            elif rng.random() < RAISE_CHANCE and legal.min_raise_to:
                deal = deal.after(RaiseTo(legal.min_raise_to))
            else:
                deal = deal.after(Call() if legal.to_call else Check())


def pokerkit_deals() -> None:
    """Play in the same way, in PokerKit's own Badugi with everything else automated."""
    rng = Random(1)
    game = pokerkit.FixedLimitBadugi(
        tuple(pokerkit.Automation),
        ante_trimming_status=True,
        raw_antes=0,
        raw_blinds_or_straddles=(2, 4),
        small_bet=4,
        big_bet=8,
    )
    for _ in range(DEALS):
        state = game(1000, PLAYERS)
        while state.status:
            seat = state.stand_patter_or_discarder_index
            if seat is not None:
                state.stand_pat_or_discard(state.hole_cards[seat][:1])
            elif rng.random() < RAISE_CHANCE and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()


def seconds_in_new_process(code: str) -> float:
    return seconds(lambda: subprocess.run([sys.executable, "-c", code], check=True))


def comms_before_and_after(deals: int) -> tuple[int, int]:
    """Count Jupyter's open channels before and after some deals, to show that none leaks."""
    widget = widgets.Table(seed=1)
    widget._repr_mimebundle_()
    before = len(comm.get_comm_manager().comms)
    while widget.table.number <= deals:
        deal = widget.table.deal
        if deal.is_over:
            widget.press("next")
        else:
            widget.press("draw" if deal.legal.drawing else "call")
    return before, len(comm.get_comm_manager().comms)


def main() -> None:
    hands = random_hands(20_000)
    ours = seconds(lambda: [evaluate(hand) for hand in hands]) / len(hands)
    ratio = pokerkit_seconds_per_hand() / ours
    report(
        "Evaluating from text", f"{ratio:.1f} × PokerKit, {ours * 1e6:.1f} µs", "15", ratio >= 15
    )

    alternating_runs = [(seconds(our_deals, 1), seconds(pokerkit_deals, 1)) for _ in range(8)]
    ours, theirs = map(min, zip(*alternating_runs, strict=True))
    ratio = theirs / ours
    report("Whole deals", f"{ratio:.1f} × PokerKit, {DEALS / ours:,.0f} a second", "5", ratio >= 5)

    ours = seconds_in_new_process("import badugi_lessons; badugi_lessons.evaluate('As 2h 3d Kd')")
    ratio = ours / seconds_in_new_process("import pokerkit")
    measured = f"{ratio:.2f} of PokerKit's import, {ours * 1000:.0f} ms"
    report("Import and first hand", measured, "1 or less", ratio <= 1)

    before, after = comms_before_and_after(1000)
    report("Comms over 1,000 deals", f"{before}, then {after}", "flat", 0 < before == after)


if __name__ == "__main__":
    main()
