import json

import pytest

from badugi_lessons import BadugiError, bots, simulate
from badugi_lessons.course import lessons

CALLER = "# Café\ndef my_bot(view, rng):\n    return bots.caller(view, rng)\n"


def test_a_standing_is_the_mean_of_a_bots_matches():
    players = [bots.steady, bots.caller, bots.rock]
    result = bots.tournament(players, deals=100, seed=2)
    matches = [simulate([bots.steady, other], 100, seed=2) for other in players[1:]]
    steady = result.table.loc["steady"]
    assert steady.win_rate == pytest.approx(sum(m.win_rates[0] for m in matches) / 2)
    assert steady.beat == sum(m.win_rates[0] > m.margins[0] for m in matches)
    assert result.table.win_rate.is_monotonic_decreasing
    assert result.table.win_rate.sum() == pytest.approx(0)


def test_a_bot_that_fails_is_left_out_and_its_earlier_matches_do_not_count():
    def timid(view, rng):
        assert max(view.bets) <= 4
        return bots.caller(view, rng)

    result = bots.tournament([bots.caller, timid, bots.maniac], deals=20, seed=1)
    assert result.standings == bots.tournament([bots.caller, bots.maniac], 20, seed=1).standings
    assert "Against maniac, timid raised AssertionError" in result.problems["timid"]
    assert "timid was left out" in result._repr_html_()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_an_editor_saves_it(tmp_path, encoding):
    (tmp_path / "Learner 01.PY").write_bytes(CALLER.replace("\n", "\r\n").encode(encoding))
    (tmp_path / "Learner 02.py").write_text(CALLER, "utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    result = bots.tournament(tmp_path, deals=10, seed=1)
    assert dict(result.table.win_rate) == {"Learner 01": 0, "Learner 02": 0}
    assert not result.problems


def test_the_lesson_notebook_can_be_handed_in_as_it_is(tmp_path):
    notebook = json.loads((lessons.NOTEBOOKS / "10_write_a_bot.ipynb").read_bytes())
    extra = ["%time 1", "match = simulate([], 1)\nrate = match.win_rates\nTOP = 9"]
    notebook["cells"] += [{"cell_type": "code", "source": source} for source in extra]
    (tmp_path / "Learner 01.ipynb").write_text(json.dumps(notebook), "utf-8")
    (tmp_path / "Learner 01.py").write_text(CALLER, "utf-8")
    result = bots.tournament(str(tmp_path), deals=20, seed=1)
    assert list(result.table.index) == ["Learner 01.py", "Learner 01.ipynb"]


def test_each_bad_file_is_named_and_the_rest_play(tmp_path):
    files = {
        "a.py": CALLER,
        "b.py": CALLER,
        "typo.py": "def my_bot(view, rng)\n    pass",
        "nameless.py": "def bot(view, rng): pass",
        "crash.py": "def my_bot(view, rng):\n    return view.cards",
        "essay.docx": "",
        "torn.ipynb": '{"cells": [',
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    result = bots.tournament(tmp_path, deals=10, seed=1)
    assert len(result.standings) == 2
    assert "SyntaxError" in result.problems["typo"]
    assert "no function called my_bot" in result.problems["nameless"]
    assert "line 2 (return view.cards)" in result.problems["crash"]
    assert "not a .py file" in result.problems["essay"]
    assert "could not be run" in result.problems["torn"]


def test_a_tournament_that_cannot_be_played_is_refused(tmp_path):
    for players, words in [
        (tmp_path / "none", "no folder"),
        (tmp_path, "2 to 500 bots that work, not 0"),
        ([bots.caller] * 501, "2 to 500 bots that work, not 501"),
    ]:
        with pytest.raises(BadugiError, match=words):
            bots.tournament(players)
