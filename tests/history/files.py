"""The sample histories, and short ways to write and read a hand."""

from pathlib import Path

from badugi_lessons import history

SAMPLES = Path(__file__).parent / "samples"
CASH, TOURNAMENT, PHH = (
    (SAMPLES / name).read_text(encoding="utf-8")
    for name in ("cash.txt", "tournament.txt", "badugi.phh")
)


def one(text):
    """The only hand of a text, which has to replay."""
    loaded = history.loads(text)
    assert loaded.skipped == []
    [record] = loaded.records
    return record


def refusal(text):
    [skipped] = history.loads(text).skipped
    return skipped


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def essence(loaded):
    return [(r.players, r.deal, r.net, r.owner, r.notes) for r in loaded.records], loaded.skipped


def stars(stacks, play, pot, rake=0, game="Badugi Limit (20/40)", mucked=""):
    """A hand between A, B, C and so on, with the last on the button. `play` is split at "; "."""
    names = "ABCDEFGH"[: len(stacks)]
    streets = {"0": "DEALING HANDS", "1": "FIRST DRAW", "2": "SECOND DRAW", "3": "THIRD DRAW"}
    lines = [
        f"PokerStars Hand #5:  {game} - 2021/03/04 20:00:00 ET",
        f"Table 'Test' 8-max Seat #{len(names)} is the button",
        *(f"Seat {n + 1}: {names[n]} ({stack} in chips)" for n, stack in enumerate(stacks)),
        *(f"*** {streets[line]} ***" if line in streets else line for line in play.split("; ")),
        "*** SUMMARY ***",
        f"Total pot {pot} | Rake {rake}",
        *(f"Seat {n + 1}: {name} folded" for n, name in enumerate(names)),
    ]
    return "\n".join([*lines, mucked])


def pat(names, checking=""):
    """Three draws in which nobody draws or bets."""
    street = [f"{name}: stands pat" for name in names] + [f"{name}: checks" for name in checking]
    return "; ".join(line for draw in "123" for line in [draw, *street])
