"""Files as people save them, folders, limits, and damage of every kind."""

import gc
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from badugi_lessons import BadugiError, history
from badugi_lessons._util import progress_bar
from badugi_lessons.study.history import loading
from tests.history.files import CASH, PHH, SAMPLES, TOURNAMENT, changed, essence

FORMS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "two BOMs": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 LE with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE with no mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n\n\n", "\n").strip(),
    "indented": lambda text: "\n  " + text.replace("\n", " \t\n  "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "old end-of-file mark": lambda text: text + "\x1a",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", [CASH, PHH], ids=["PokerStars", "PHH"])
def test_the_way_a_file_was_saved_makes_no_difference(text, form):
    assert essence(history.loads(FORMS[form](text))) == essence(history.loads(text))


def test_the_wrapping_of_an_emailed_history_is_passed_over():
    wrapped = CASH.replace("PokerStars Hand", "*********** # 1 **************\nPokerStars Hand")
    wrapped = f"Transcript for your last 2 hands\n\n{wrapped}\nIf you have questions, write to us."
    assert essence(history.loads(wrapped)) == essence(history.loads(CASH))


def test_one_bad_byte_in_chat_changes_no_result():
    damaged = CASH.encode().replace(b'"Owl', b'"\xffOwl')
    deals = [[record.deal for record in history.loads(text).records] for text in (damaged, CASH)]
    assert deals[0] == deals[1] != []


def test_a_folder_is_read_in_order_with_its_subfolders(tmp_path):
    files = {
        "b.TXT": CASH,
        "a.phh": PHH,
        "c/d.txt": TOURNAMENT,
        "notes.txt": "Buy milk.",
        "picture.png": "",
        ".ipynb_checkpoints/b.txt": CASH,
        "._b.txt": "\0",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    loaded = history.load(tmp_path)
    places = [str(record.where) for record in loaded.records]
    assert places == ["a.phh, line 1", "b.TXT, line 1", "b.TXT, line 58", "c/d.txt, line 1"]
    assert [str(skipped.where) for skipped in loaded.skipped] == ["notes.txt"]


@pytest.mark.parametrize(
    "content, why",
    [
        (b"", "is empty"),
        (b"PokerStars Tournament #77, Limit Badugi\nYou finished in 3rd place.", "holds no hand"),
        (b"PK\x03\x04" + CASH.encode(), "zip archive"),
        (bytes(range(256)), "holds no hand"),
        (None, "text or bytes"),
    ],
    ids=range(5),
)
def test_what_is_no_history_is_refused(content, why):
    with pytest.raises(BadugiError, match=why):
        history.loads(content)


def test_a_wrong_path_is_explained(tmp_path):
    wrong = [(tmp_path / "x", "no file or folder"), (tmp_path, "holds no .txt"), (CASH, "loads")]
    for path, why in [*wrong, ("a\0b", "must be the path"), (None, "name of a file")]:
        with pytest.raises(BadugiError, match=why):
            history.load(path)


def test_input_past_a_limit_is_refused_before_any_hand_is_replayed(tmp_path, monkeypatch):
    monkeypatch.delattr(loading, "_replay_hand")
    for name in ("a.txt", "b.txt"):
        with (tmp_path / name).open("wb") as file:
            file.truncate(loading.MAX_BYTES // 2 + 1)
    with pytest.raises(BadugiError, match="over 64 MB"):
        history.load(tmp_path)
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(loading.MAX_BYTES + 1)
    with pytest.raises(BadugiError, match="over 64 MB"):
        history.load(tmp_path / "a.txt")
    with pytest.raises(BadugiError, match="over 50,000 hands"):
        history.loads("PokerStars Hand #1:\n" * 50_001)


def test_a_long_load_reports_its_progress(monkeypatch):
    monkeypatch.setattr(progress_bar, "QUIET_SECONDS", 0)
    heard = []
    token = progress_bar.progress_callback.set(lambda *news: heard.append(news))
    history.loads(CASH)
    progress_bar.progress_callback.reset(token)
    assert heard[0] == ("Replaying", 0)


def test_an_interrupted_load_leaves_the_garbage_collector_on(monkeypatch):
    def interrupt(hand):
        raise KeyboardInterrupt

    monkeypatch.setattr(loading, "_replay_hand", interrupt)
    with pytest.raises(KeyboardInterrupt):
        history.loads(CASH)
    assert gc.isenabled()


SCRAPS = [
    *("", "0", "-1", "9" * 30, "1e999", "nan", "inf", "0.001", "true", "[]", "{}", "[[1]]", "''"),
    *("??", "As", "[As]", "[?? ?? ?? ??]", "p0", "p3", "sm", "sd", "-", "$0", "٣", "Zoë:", "\n"),
]


def damage(text, rng):
    pieces = text.split(gap := rng.choice(["\n", "\n", " ", " ", ",", "="]))
    a, b = rng.randrange(len(pieces)), rng.randrange(len(pieces))
    match rng.randrange(6):
        case 0:
            del pieces[a]
        case 1:
            pieces.insert(a, pieces[b])
        case 2:
            pieces[a], pieces[b] = pieces[b], pieces[a]
        case 3:
            pieces[a] = rng.choice(SCRAPS) + ("\n" + pieces[a].partition("\n")[2]) * (gap == "=")
        case 4:
            at = rng.randrange(len(text))
            return text[:at] + rng.choice("0123456789AKcs?[]:$.\0é") + text[at + 1 :]
        case 5:
            return text[: rng.randrange(1, len(text) + 1)]
    return gap.join(pieces) or "x"


def fuzz(text, seeds):
    """How many hands replay and how many are skipped. Any error but our own escapes."""
    replayed = skipped = 0
    for seed in seeds:
        rng, damaged = Random(seed), text
        for _ in range(rng.choice([1, 1, 2, 4])):
            damaged = damage(damaged, rng)
        with suppress(BadugiError):
            loaded = history.loads(damaged.encode(rng.choice(["utf-8", "utf-16"])))
            replayed, skipped = replayed + len(loaded.records), skipped + len(loaded.skipped)
            for record in loaded.records:
                assert record.deal.is_over and sum(record.deal.payoffs) == 0
                assert sum(record.net) == -record.rake <= 0
    return replayed, skipped


@pytest.mark.parametrize("name", ["cash.txt", "tournament.txt", "badugi.phh", "format-1.phhs"])
def test_damage_gives_only_our_own_error_or_a_skipped_hand(name):
    replayed, skipped = fuzz((SAMPLES / name).read_text(encoding="utf-8"), range(400))
    assert replayed > 10 and skipped > 150


@pytest.mark.parametrize(
    "old, new, status", [("", "", 0), ("won ($1.81)", "won ($1.80)", 1), ("Owl: folds \n", "", 1)]
)
def test_the_check_of_real_hands_fails_on_a_mismatch(tmp_path, old, new, status):
    (tmp_path / "cash.txt").write_text(changed(CASH, old, new), encoding="utf-8")
    (tmp_path / "hand.phh").write_text(PHH, encoding="utf-8")
    tool = Path(__file__).parents[2] / "tools" / "check_real_hands.py"
    done = subprocess.run([sys.executable, tool, tmp_path], capture_output=True)
    assert (done.returncode, b"MISMATCH" in done.stdout) == (status, bool(status))
