"""Classes that released versions stored open with every mark and link that they had."""

from contextlib import closing

from badugi_lessons import Call, Hand
from badugi_lessons.school.classes import Exam, Merge, PlayedDeal, School, team_scores, undo_merge
from badugi_lessons.school.tables import CardRoom, standings
from badugi_lessons.school.term import TermGradebook
from badugi_lessons.school.widgets.class_pages import LearnerList
from tests.pages import words
from tests.school.stored_classes import answers_of, unzip_sample
from tests.school.teaching import scores


def marks(examiner):
    return [
        {name: int(score) for name, score in scores(examiner, exam).items() if score}
        for exam in examiner.school_class.all(Exam)
    ]


def test_a_version_1_class_with_merges_paper_marks_and_files_keeps_its_gradebooks(tmp_path):
    """These are the gradebooks that version 1 gave. It misread the roster's "ñ"."""
    unzip_sample("1-with-names", tmp_path)
    with closing(School(tmp_path)) as school:
        (examiner,) = school.examiners.values()
        first = {"Ana Mae Lee": 0, "Zoë Roy": 0, "José Muńoz García": 2, "Inès Roux": 3}
        second = {"Ana Diaz": 2, "Zoë Roy": 5, "Bobo": 3, "Nobody Here": 4}
        assert marks(examiner) == [first, second]

        page = LearnerList(examiner, school)
        page.press("layout", "encoding Windows-1252")
        if "Use this roster" in words(page):
            page.press("use_roster")
        assert "Jose Munoz José Muñoz García (s105) on the roster" in words(page)
        assert marks(examiner)[0]["José Muñoz García"] == 2


def test_a_version_2_class_opens_whole(tmp_path):
    unzip_sample(2, tmp_path)
    with closing(School(tmp_path)) as school:
        (examiner,) = school.examiners.values()
        records = examiner.school_class
        exam_marks = {f"Learner 0{n}": mark for n, mark in enumerate([3, 2, 1, 3, 2], start=1)}
        assert marks(examiner) == [exam_marks, {"Learner 01": 1}]
        first, second = (records.learner_on_device(f"device {n}") for n in (1, 2))
        exam = records.all(Exam)[0]
        assert [examiner.was_shown_keys(one.id, exam) for one in (first, second)] == [True, False]

        undo_merge(examiner, records.all(Merge)[0].id)
        assert marks(examiner)[0] == exam_marks | {"Nickname": 1}
        assert answers_of(records, records.learner_on_device("device 3")) == 1


def test_a_version_2_class_keeps_its_totals_its_games_and_its_deal_in_progress(tmp_path):
    unzip_sample("2-term", tmp_path)
    with closing(School(tmp_path)) as school:
        (examiner,) = school.examiners.values()
        records = examiner.school_class
        assert [row.total for row in TermGradebook(examiner).rows()] == [85, 100, 100, 0]
        assert [score.points for score in team_scores(examiner, records.all(Exam)[0])] == [100, 50]
        assert [one.chips for one in standings(records, records.all(PlayedDeal))] == [-12] * 4
        (table,) = CardRoom(school, examiner).tables
        deal = table.cards.deal
        assert (deal.actions, deal.hands[0]) == ((Call(), Call()), Hand("4h 5d 3h 7s"))
