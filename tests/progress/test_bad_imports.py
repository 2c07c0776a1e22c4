"""An import is checked whole, and bad entries that are stored already break nothing."""

import base64
import json
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from badugi_lessons import widgets
from badugi_lessons._util import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Entry, Progress, Workspace, using_workspace
from badugi_lessons.course.quiz import progress_export
from tests.pages import words

SAMPLES = Path(__file__).parent / "samples"
PRACTICE = {"item": "who-wins", "correct": False, "topic": "t"}
OPENING = {
    "id": "a",
    "started": "2025-01-01T00:00:00+00:00",
    "seed": "s",
    "number": 1,
    "mode": "exam",
    "quiz": "rules",
    "bank": quiz.load("rules").to_data(),
}
NESTED = json.loads("[" * 50 + "]" * 50)


def item(kind="practice", data=PRACTICE, **changes):
    return {"id": "bad", "kind": kind, "at": "2025-01-01T00:00:00+00:00", "data": data} | changes


def file_of(*items, **changes):
    export = {"format": progress_export.FORMAT_NAME, "version": 2, "learner": "Ana Lee"}
    return json.dumps(export | {"entries": [item(id="good"), *items]} | changes).encode()


BAD_ITEMS = [
    (item(at="9999-12-31T23:59:59+00:00"), "year 9999, which is in the future"),
    (item(at="2199-01-01T00:00:00+00:00"), "in the future"),
    (item(at="9999-12-31T23:59:59-23:00"), "garbled"),
    (item(at="0001-01-01T00:00:00+00:00"), "year 1, which is impossible"),
    (item(data=PRACTICE | {"cost": float("nan")}), "impossible number"),
    (item(data=PRACTICE | {"cost": float("inf")}), "impossible number"),
    (item(data=PRACTICE | {"level": 10**400}), "impossible number"),
    (item(data=PRACTICE | {"level": -1}), "'level' is impossible"),
    (item(data=PRACTICE | {"correct": "no"}), "'correct' is missing or garbled"),
    (item(data=PRACTICE | {"topic": ["t"]}), "'topic' is missing or garbled"),
    (item(data=PRACTICE | {"topic": "t" * 6000}), "over 5,000 characters"),
    (item(data=PRACTICE | {"topic": "\ud800"}), "cannot be read"),
    (item("exercise", {"bank": {}, "id": "a", "correct": True}), "'bank' is missing"),
    (item("attempt", OPENING | {"started": "9999-01-01T00:00:00+00:00"}), "in the future"),
    (item("attempt", OPENING | {"mode": "other"}), "'mode'"),
    (item("attempt", OPENING | {"id": []}), "'id' is missing"),
    (item("attempt", OPENING | {"bank": "not sealed"}), "damaged"),
    (item("attempt a", {"question": [], "option": 3}), "'question' is missing"),
    (item("draft", {"format": 1, "id": [], "text": ""}), "'id' is missing"),
    (item("coach-deal", {"format": 1, "won": "all", "cost": 0}), "'won' is missing"),
    (item("coach-deal", {"format": 1, "won": 1e12, "cost": 0}), "'won' is missing"),
    (item("coach-mistake", {"format": 1}), "missing or garbled"),
    (item("coach-put-right", {"format": 1, "key": 3}), "'key' is missing"),
    (item("code", {"source": 3}), "garbled"),
    (item("own kind", {"deep": NESTED}), "nested too deeply"),
    (item(id="x" * 300), "short line of text"),
]


def test_the_file_from_the_far_future_is_refused():
    with pytest.raises(BadugiError, match=r"Entry 1 .*nothing was imported.*year 9999"):
        quiz.import_progress((SAMPLES / "far-future.json").read_bytes())
    assert Progress.learners() == [] and not Progress().store.file_stamp


@pytest.mark.parametrize(("bad", "reason"), BAD_ITEMS, ids=range(len(BAD_ITEMS)))
def test_one_bad_entry_keeps_a_whole_file_out(bad, reason):
    with pytest.raises(BadugiError, match=reason):
        quiz.import_progress(file_of(bad))
    assert not Progress().store.file_stamp


def test_entries_of_other_kinds_and_later_formats_are_kept():
    later = item("coach-deal", {"format": 2, "anything": [1]}, id="later")
    assert quiz.import_progress(file_of(later, item("own kind", {}))) == ("Ana Lee", 3)


def test_reading_a_file_stores_nothing():
    file = quiz.read_progress_file(file_of(learner=""))
    assert (file.learner, len(file.entries), Progress().store.file_stamp) == ("", 1, ())


def test_a_server_limits_what_imports_can_add_up_to(monkeypatch):
    monkeypatch.setattr(progress_export, "MAX_HOSTED_BYTES", 1 << 20)
    workspace = Workspace()
    workspace.on_server = True
    draft = {"id": "d", "text": "x" * 600_000}
    with using_workspace(workspace):
        quiz.import_progress(file_of(item("draft", draft, id="first")))
        with pytest.raises(BadugiError, match="limit of 1 MB"):
            quiz.import_progress(file_of(item("draft", draft, id="second")))
    assert len(workspace.work_of("")) == 2


def sealed(text):
    bank = base64.b64encode(zlib.compress(text.encode())).decode()
    return item("attempt", OPENING | {"bank": bank})


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the process's size from /proc.")
def test_small_files_that_would_fill_the_memory_are_refused_under_a_cap(tmp_path):
    question = OPENING["bank"]["questions"][0] | {"explanation": "x" * 5000}
    large = OPENING["bank"] | {"questions": [question | {"id": f"q{n}"} for n in range(1000)]}
    files = {
        "many banks": file_of(*[sealed(json.dumps(large))] * 40),
        "sealed brackets": file_of(sealed('{"questions":[' + "[]," * 2_500_000 + "[]]}")),
        "brackets": file_of(item(data="X")).replace(b'"X"', b"[" + b"{}," * 2_500_000 + b"{}]"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    program = """
import resource, sys
from pathlib import Path
from badugi_lessons.course import quiz
quiz.import_progress(quiz.export_progress())
size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + (100 << 20),) * 2)
for path in Path(sys.argv[1]).iterdir():
    try:
        quiz.import_progress(path.read_bytes())
    except ValueError as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True)
    assert done.stdout.count("nothing was imported") == len(files), done.stderr
    assert "unpack to over the limit of 8 MB" in done.stdout


@pytest.mark.parametrize("bad", [bad for bad, _ in BAD_ITEMS], ids=range(len(BAD_ITEMS)))
def test_a_bad_entry_that_is_stored_already_does_not_stop_its_learner(bad):
    progress = Progress.sign_in("Ana")
    progress.log("practice", PRACTICE | {"topic": "Sound topic"})
    answer = {"question": OPENING["bank"]["questions"][0]["id"], "option": "a"}
    answer["option"] = OPENING["bank"]["questions"][0]["options"][0]["id"]
    progress.log("attempt a", answer)
    progress.store.add([Entry(bad["id"], "ana", bad["kind"], bad["at"], json.dumps(bad["data"]))])
    dashboard = widgets.Dashboard()
    for section in ("export", "erase"):
        dashboard.press("do", section)
        assert "Sound topic" in words(dashboard) and "did not work" not in words(dashboard)
    for panel in (dashboard, widgets.CourseMap(), widgets.Practice(), widgets.Quiz("rules")):
        assert panel.html.encode()
    export = quiz.export_progress()
    with using_workspace(Workspace()):
        quiz.import_progress(export)
        assert "Sound topic" in quiz.Knowledge.of(Progress()).topics
