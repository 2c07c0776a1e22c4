"""One learner's bot spoils nothing for the others."""

import threading
import time

import pytest

from badugi_lessons import BADUGI, BadugiError, Fold, RaiseTo, widgets
from badugi_lessons.game import bots

GOOD = "def my_bot(view, rng):\n    return bots.{}(view, rng)\n"


def spinner(view, rng):
    while True:
        pass


def test_a_bot_that_never_returns_loses_its_place_and_is_stopped():
    threads, released = set(threading.enumerate()), threading.Event()
    entries = {"spins": spinner, "waits": lambda view, rng: released.wait()}
    sound = {"rock": bots.rock, "caller": bots.caller}
    result = bots.tournament(entries | sound, 10, 1, seconds=1)
    released.set()
    assert result.standings == bots.tournament(sound, 10, 1).standings
    assert result.problems.keys() == entries.keys()
    assert "spins took more than 1 second over one move" in result.problems["spins"]
    for thread in set(threading.enumerate()) - threads:
        thread.join(30)
        assert not thread.is_alive()


def test_a_slow_match_is_no_slow_move():
    def dawdler(view, rng):
        time.sleep(0.02)
        return bots.caller(view, rng)

    assert bots.tournament([dawdler, bots.caller], 10, 1, seconds=1).problems == {}


def test_a_file_that_never_finishes_loading_loses_its_place(tmp_path):
    files = {"a": "while True:\n    pass\n", "b": GOOD.format("rock"), "c": GOOD.format("caller")}
    for name, source in files.items():
        (tmp_path / f"{name}.py").write_text(source)
    result = bots.tournament(tmp_path, 2, 1, seconds=1)
    assert result.problems == {"a": "a.py was still running after 2 seconds."}
    assert len(result.standings) == 2


def test_two_hundred_entries_are_taken():
    entries = {f"broken {n}": lambda view, rng: None for n in range(198)}
    result = bots.tournament({"rock": bots.rock, "caller": bots.caller} | entries, 2, 1)
    assert (len(result.standings), len(result.problems)) == (2, 198)


def test_it_says_when_fewer_than_two_work():
    result = bots.tournament([bots.rock, lambda view, rng: None], 2, 1)
    assert "fewer than two" in repr(result) and "Fewer than two" in result._repr_html_()
    with pytest.raises(BadugiError, match="bots that work, not 1"):
        bots.tournament([bots.rock])


def greedy(view, rng):
    return RaiseTo(999)


def test_at_a_table_an_illegal_move_is_the_bots_own():
    table = widgets.CoachedTable(opponents=greedy, seed=1)
    before = table.table.deal
    table.press("call")
    assert "The bot greedy, playing Owl, returned RaiseTo(amount=999)" in table.html
    assert "Correct the bot" in table.html and table.table.deal is before


def test_a_bot_that_fails_in_the_next_deal_changes_nothing():
    sitting = bots.Sitting(BADUGI, [greedy], seed=1)
    sitting.act(Fold())
    for _ in range(2):
        with pytest.raises(bots.BotError):
            sitting.next_deal()
    assert (sitting.number, sitting.net) == (1, -2)


def test_a_bot_cannot_interrupt_the_tournament():
    def quitter(view, rng):
        raise KeyboardInterrupt

    assert list(bots.tournament([quitter, bots.rock, bots.caller], 2, 1).problems) == ["quitter"]
