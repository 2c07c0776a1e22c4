"""A slip of the hand gets an answer, and loses nothing."""

import pytest

from badugi_lessons import _util, cli, widgets
from badugi_lessons.school import marking


@pytest.mark.parametrize(
    "typed, right", [("[9H]", "[9h]"), ("[9h, 7h]", "[9h 7h]"), ("[ A♠ 10♥ ]", "[As Th]")]
)
def test_the_editor_says_how_to_write_cards(typed, right):
    editor = widgets.BankEditor()
    bank = marking.STARTER_BANK.replace('text = "', f'text = "{typed} [Kd] [see 4] ', 1)
    editor.press("text", bank)
    editor.press("check")
    assert f"{typed} will not be drawn as cards. Write {right}." in editor.html
    assert editor.html.count("will not be drawn") == 1


def test_the_judge_keeps_a_mistyped_hand_while_the_other_is_edited():
    judge = widgets.Judge()
    judge.press("first", "As 2h 3d 1x")
    judge.press("second", "Ks Qh Jd 9c")
    assert 'value="As 2h 3d 1x"' in judge.html and 'value="Ks Qh Jd 9c"' in judge.html
    assert "did not work" in judge.html
    judge.press("first", "As 2h 3d 4c")
    assert [str(value.hand) for value in judge.verdict.values] == ["As 2h 3d 4c", "Ks Qh Jd 9c"]


@pytest.mark.parametrize("bet", [1, 2, 3])
def test_the_slider_shows_where_its_thumb_is(bet):
    calculator = widgets.RaiseCalculator()
    calculator.press("bet", bet)
    assert f">{bet}</b>" in calculator.html and "the least bet is the big blind" in calculator.html


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_is_only_for_a_terminal(terminal, monkeypatch, capsys):
    bars = []
    monkeypatch.setattr("tqdm.tqdm", lambda items, *_, **__: bars.append(items) or items)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    assert list(_util.with_progress_bar([1, 2], "Playing")) == [1, 2]
    assert len(bars) == terminal


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
def test_a_bank_in_an_older_encoding_is_read_and_the_teacher_is_told(encoding, tmp_path, capsys):
    content = marking.STARTER_BANK.replace('title = "', 'title = "Какая рука ', 1).encode(encoding)
    (tmp_path / "bank.toml").write_bytes(content)
    editor = widgets.BankEditor()
    editor.press("open", "bank.toml", content)
    assert cli.main(["check", str(tmp_path / "bank.toml")]) == 0
    for said in (editor.html, capsys.readouterr().out):
        assert "Какая рука" in said
        assert ("read as Windows-1251" in said) == (encoding == "cp1251")
