import io
import json
import os
import zipfile

import pandas as pd
import pytest

from badugi_lessons import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.school.marking import collect, finding_files
from badugi_lessons.school.marking.bank_advice import STARTER_BANK


def scores(report):
    rows = report.gradebook.itertuples()
    return {row.learner: None if pd.isna(row.score) else row.score for row in rows}


def found(report):
    return [(problem.kind, problem.learner or problem.file) for problem in report.problems]


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_a_real_attempt_is_marked_as_the_learner_saw_it_marked(folder):
    attempt = quiz.start("final", learner="Ana", mode="exam")
    for question in attempt.questions:
        attempt.answer(question.id, question.options[0].id)
    result = attempt.finish()
    attempt.hand_in(folder)
    report = collect(folder)
    row = report.gradebook.iloc[0]
    assert (row.learner, row.score, row.passed) == ("Ana", result.score, result.passed)
    assert {q.id for q in attempt.questions if row[q.id] == 0} == {q.id for q in result.missed}
    assert report.problems == report.notes == []


def test_the_pass_mark_passes(folder, hand_in):
    hand_in("A", 20), hand_in("B", 19)
    assert list(collect(folder).gradebook.passed) == [True, False]


def test_a_score_written_into_the_file_is_ignored(folder, hand_in):
    path = hand_in("Ana", 5)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"score": 24}), encoding="utf-8")
    assert scores(collect(folder)) == {"Ana": 5}


def test_files_are_found_whatever_their_name_and_wherever_they_are(folder, hand_in):
    b, c = hand_in("B", 2), hand_in("C", 3)
    inner = zipped({"../../c.json": c.read_bytes()})
    members = {"B_1_assignsubmission_file_/x": b.read_bytes(), "c.zip": inner, "__MACOSX/._x": "?"}
    (folder / "download").write_bytes(zipped(members))
    b.unlink(), c.unlink()
    hand_in("A", 1, "9B/late/my quiz.docx.txt")
    (folder / ".DS_Store").write_bytes(b"\0")
    report = collect(folder)
    assert (scores(report), report.problems) == ({"A": 1, "B": 2, "C": 3}, [])
    assert scores(collect(folder / "download")) == {"B": 2, "C": 3}


def test_each_mishap_is_named_and_none_is_a_zero(folder, hand_in, roster):
    hand_in("Sound", 21, "sound.json"), hand_in("Sound", 21, "sound (1).json")
    hand_in("Hasty", finished=None, answers={})
    hand_in("Astray", quiz="odds")
    hand_in("Stranger", 7)
    cut = hand_in("Cut Off", file="Cut-Off.json")
    cut.write_bytes(cut.read_bytes()[:300])
    (folder / "empty.json").touch()
    (folder / "photo.png").write_bytes(b"\x89PNG\r\n")
    (folder / "half.zip").write_bytes(zipped({"a": "b"})[:40])
    report = collect(folder, roster("Name", "Sound", "Hasty", "Astray", "Cut Off", "Absent"))
    assert found(report) == [
        ("damaged", "Cut-Off.json"),
        ("damaged", "empty.json"),
        ("damaged", "half.zip"),
        ("unfinished", "Hasty"),
        ("wrong quiz", "Astray"),
        ("unknown", "Stranger"),
        ("missing", "Cut Off"),
        ("missing", "Absent"),
        ("duplicate", "Sound"),
        ("not a hand-in", "photo.png"),
    ]
    assert "Cut-Off.json may be theirs" in report.problems[6].message
    unmarked = dict.fromkeys(["Hasty", "Astray", "Cut Off", "Absent"])
    assert scores(report) == {"Sound": 21, **unmarked, "Stranger": 7}
    assert report.scores == [21, 7]


@pytest.mark.parametrize("answers", [{}, {"dead-card": "no such option"}])
def test_a_finished_file_with_a_broken_answer_is_damaged(folder, hand_in, tmp_path, answers):
    (bank := tmp_path / "bank.toml").write_text(STARTER_BANK, encoding="utf-8")
    hand_in("Ana", bank=bank, answers=answers)
    report = collect(folder, quiz=bank)
    assert (found(report), report.scores) == ([("damaged", "Ana")], [])


def test_one_damaged_member_does_not_spoil_a_zip(folder, hand_in):
    path = hand_in("Ana", 9)
    content = bytearray(zipped({"a.json": os.urandom(500), "b.json": path.read_bytes()}))
    content[100] ^= 0xFF
    path.write_bytes(content)
    report = collect(path)
    assert (scores(report), found(report)) == ({"Ana": 9}, [("damaged", f"{path.name}/a.json")])


@pytest.mark.parametrize(("attempt", "score"), [("first", 10), ("best", 22), ("last", 15)])
def test_the_teacher_chooses_the_attempt_but_statistics_use_the_first(
    folder, hand_in, attempt, score
):
    hand_in("Ana", 15, "a", minute=60), hand_in("Ana", 10, "b"), hand_in("ANA", 22, "c", minute=30)
    report = collect(folder, attempt=attempt)
    assert scores(report) == {"Ana": score}
    assert found(report) == [("duplicate", "Ana")] * 2
    assert report.analysis.items.facility.sum() == 10


def test_one_attempt_under_two_names_is_pointed_out(folder, hand_in):
    hand_in("A", attempt="same"), hand_in("B", attempt="same")
    report = collect(folder)
    assert (found(report), report.scores) == ([("duplicate", "B")], [24, 24])


def test_practice_mode_is_marked_with_a_note(folder, hand_in):
    hand_in("Ana", mode="practice")
    report = collect(folder)
    assert (report.problems, list(report.gradebook["mode"])) == ([], ["practice"])
    assert "1 score came from practice mode" in report.notes[0]


def test_namesakes_are_not_guessed_until_the_teacher_says(folder, hand_in, roster):
    hand_in("Ana", 5, "x.json"), hand_in("Ana", 9, "y.json", minute=1)
    class_list = roster("Name,ID", "Ana,1", "Ana,2")
    report = collect(folder, class_list)
    assert found(report)[:2] == [("ambiguous", "Ana")] * 2
    assert scores(report) == {
        "Ana (1)": None,
        "Ana (2)": None,
        "Ana (x.json)": 5,
        "Ana (y.json)": 9,
    }
    report = collect(folder, class_list, names={"x.json": "2", "y.json": "Ana (1)"})
    assert (scores(report), report.problems) == ({"Ana (1)": 9, "Ana (2)": 5}, [])


def test_matching_one_file_leaves_another_of_that_name_alone(folder, hand_in, roster):
    hand_in("A", 1, "one/x.json"), hand_in("B", 2, "two/x.json")
    class_list = roster("Name", "Ana", "B")
    with pytest.raises(BadugiError, match="2 files are called"):
        collect(folder, class_list, names={"x.json": "Ana"})
    (folder / "one/x.json").rename(folder / "x.json")
    assert scores(collect(folder, class_list, names={"x.json": "Ana"})) == {"Ana": 1, "B": 2}


def test_canvas_says_which_namesake_sent_a_file(folder, hand_in, roster):
    hand_in("Ana", 5, "ana_LATE_502_9001_final.json")
    report = collect(folder, roster("Student,ID,Section", "Ana,501,9B", "Ana,502,9B"))
    assert scores(report) == {"Ana (501)": None, "Ana (502)": 5}


def test_a_middle_name_may_be_left_out_but_a_surname_or_letter_may_not(folder, hand_in, roster):
    hand_in("Ana One", 1), hand_in("Bea", 2), hand_in("Cara Thre", 3)
    report = collect(folder, roster("Name", "Ana Middle One", "Bea Two", "Cara Three"))
    assert [scores(report)[name] for name in ("Ana Middle One", "Bea Two")] == [1, None]
    assert report.notes == ["Ana One is taken to be Ana Middle One on the roster."]
    hints = [problem.message for problem in report.problems if problem.kind == "unknown"]
    assert "Is it Bea Two?" in hints[0]
    assert "Is it Cara Three?" in hints[1]


def test_part_of_a_name_is_not_given_to_a_learner_who_has_handed_in(folder, hand_in, roster):
    hand_in("Ana One", 1), hand_in("Ana One Two", 2)
    report = collect(folder, roster("Name", "Ana One Two"))
    assert scores(report) == {"Ana One Two": 2, "Ana One": 1}


@pytest.mark.parametrize(
    ("names", "cause"), [({"Ana": "Nobody"}, "not exactly one"), ({"Zed": "Ana"}, "No hand-in has")]
)
def test_a_match_that_fits_nothing_is_refused(folder, hand_in, roster, names, cause):
    hand_in("Ana")
    with pytest.raises(BadugiError, match=cause):
        collect(folder, roster("Name", "Ana"), names=names)


@pytest.fixture
def bank(tmp_path):
    def write(name, *changes):
        text = STARTER_BANK
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return path

    return write


def test_an_edited_question_is_never_marked_against_the_new_key(folder, hand_in, bank):
    old = bank("old.toml")
    moved = [
        ('"[9h]", correct = true', '"[9h]"'),
        ('"None of them",', '"None of them", correct = true,'),
    ]
    new = bank("new.toml", ("7h 9h", "7s 9h"), *moved)
    hand_in("Before", bank=old), hand_in("After", bank=new)
    report = collect(folder, quiz=new)
    assert (scores(report), found(report)) == ({"After": 1}, [("other version", "Before")])
    assert "dead-card" in report.problems[0].message
    assert scores(collect(folder, quiz=new, earlier=[old])) == {"After": 1, "Before": 1}


def test_moving_options_or_editing_feedback_changes_no_mark(folder, hand_in, bank):
    right = '  { text = "[9h]", correct = true },\n'
    hand_in("Ana", bank=bank("old.toml"))
    new = bank("new.toml", (right, ""), ("},\n]", f"}},\n{right}]"), ("Low cards", "Small cards"))
    assert scores(collect(folder, quiz=new)) == {"Ana": 1}


def test_a_corrected_key_marks_everyone_afresh(folder, hand_in, bank):
    slip = [('"[9h]", correct = true', '"[9h]"'), ('"[7h]",', '"[7h]", correct = true,')]
    hand_in("Ana", 0, bank=bank("slip.toml", *slip))
    assert scores(collect(folder, quiz=bank("right.toml"))) == {"Ana": 1}


def test_a_hand_in_cannot_name_a_file_as_its_key(folder, hand_in, bank):
    own = bank("own.toml")
    hand_in("Ana", bank=own, quiz=str(own))
    with pytest.raises(BadugiError, match="not one of the course's"):
        collect(folder)


def test_a_generated_quiz_is_made_again_from_its_name(folder, hand_in):
    hand_in("A", 17, bank="mock-7"), hand_in("B", 3, bank="mock-7"), hand_in("C", bank="mock-8")
    report = collect(folder)
    assert (scores(report), found(report)) == ({"A": 17, "B": 3}, [("wrong quiz", "C")])


def test_a_roster_and_an_earlier_report_among_the_hand_ins_are_left_alone(folder, hand_in):
    hand_in("Ana")
    (class_list := folder / "class.csv").write_text(
        "Student,ID,Section\nAna,1,9B", encoding="utf-8"
    )
    collect(folder, class_list).save(folder / "out")
    assert collect(folder, class_list).problems == []


def test_limits_are_stated(folder, hand_in, monkeypatch):
    (folder / "big.zip").write_bytes(zipped({"film.mp4": bytes(finding_files.MAX_FILE_BYTES + 1)}))
    nested = b"x"
    for _ in range(finding_files.MAX_ZIP_DEPTH + 1):
        nested = zipped({"z": nested})
    (folder / "deep.zip").write_bytes(nested)
    big, deep = collect(folder).problems
    assert ("limit of 2 MB" in big.message, "inside 3 others" in deep.message) == (True, True)
    monkeypatch.setattr(finding_files, "MAX_FILES", 3)
    with pytest.raises(BadugiError, match="limit of 3 files"):
        collect(folder)


def test_nothing_to_mark_is_said(folder):
    with pytest.raises(BadugiError, match="no hand-ins in"):
        collect(folder)
    with pytest.raises(BadugiError, match="no folder or file"):
        collect(folder / "typo")


def stopped_after(path, answered):
    data = json.loads(path.read_bytes())
    kept = dict(list(data["answers"].items())[:answered])
    path.write_text(json.dumps(data | {"answers": kept, "finished": None}), encoding="utf-8")


def test_an_unfinished_exam_is_marked_only_if_asked_and_never_over_a_finished_one(folder, hand_in):
    stopped_after(hand_in("Ana", 24), 9), stopped_after(hand_in("Ana", 24), 21)
    stopped_after(hand_in("Ben", 24), 23), hand_in("Ben", 6, minute=5)
    assert scores(collect(folder)) == {"Ben": 6}
    report = collect(folder, attempt="best", unfinished=True)
    assert scores(report) == {"Ana": 21, "Ben": 6}
    assert list(report.gradebook.status) == ["marked, unfinished", "marked"]
    assert all(slip.option.text != "No answer" for slip in report.slips)
    assert len(report.save(folder.parent / "out")) == 5


def test_a_resit_sent_alone_is_reported_until_the_first_attempt_comes(folder):
    def sit():
        attempt = quiz.start("rules", learner="Ana", mode="exam", fresh=True)
        for question in attempt.questions:
            attempt.answer(question.id, question.key.id)
        attempt.finish()
        return attempt

    first, second = sit(), sit()
    second.hand_in(folder)
    assert found(collect(folder)) == [("resit", "Ana")]
    assert found(collect(folder, attempt="last")) == []
    first.hand_in(folder)
    assert found(collect(folder)) == [("duplicate", "Ana")]


@pytest.mark.parametrize(
    "name", ["x_{id}_777_quiz.json", "{name}_{id}_assignsubmission_file/quiz.json"]
)
def test_a_zip_from_canvas_or_moodle_says_who_sent_each_file(folder, hand_in, roster, name):
    class_list = roster("Student,ID,Section", "Ana Diaz,11,9B", "Ben Ito,12,9B", "Cy Roy,13,9B")
    ana = hand_in("Nana", 7, name.format(id=11, name="Ana Diaz"))
    hand_in("Ben Ito", 8, name.format(id=12, name="Ben Ito"))
    hand_in("Ben Ito", 8, name.format(id=13, name="Cy Roy"))
    report = collect(folder, class_list)
    assert scores(report) == {"Ana Diaz": 7, "Ben Ito": 8, "Cy Roy": None}
    assert report.notes == ["Nana is taken to be Ana Diaz, who sent the file."]
    pressing = [(p.kind, p.learner) for p in report.problems if not p.minor]
    assert pressing == [("wrong sender", "Cy Roy")]
    ana.write_bytes(ana.read_bytes()[:200])
    assert ("damaged", "Ana Diaz") in found(collect(folder, class_list))


def test_an_excused_learner_stays_excused(folder, hand_in, roster):
    hand_in("Ana", 7), hand_in("Ben", 8), hand_in("Zed", 9)
    class_list = roster(
        "Student,ID,Section,Cards (5)", "Points Possible,,,24", "Ana,1,9B,EX", "Ben,2,9B,3"
    )
    content, summary = collect(folder, class_list).for_lms("Cards")
    assert content.decode().splitlines()[2:] == ["Ana,1,9B,EX", "Ben,2,9B,8"]
    for words in ("1 earlier grade: Ben.", "left so: Ana.", "file lacks 1 score"):
        assert words in summary


def test_the_name_of_the_class_is_not_a_learner(folder, hand_in, roster):
    hand_in("Ana Diaz", 7)
    assert scores(collect(folder, roster("Class 9B", "Ana Diaz"))) == {"Ana Diaz": 7}
