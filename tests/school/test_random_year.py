"""A class takes random steps, and is compared with a small model after each.

The model knows only what people did and what they were told. It holds the class to three promises:
nobody gets another's mark, no mark changes unless the teacher is told, and nobody answers a
question after being shown its key.
"""

import re
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from random import Random

import pytest

from badugi_lessons import BadugiError
from badugi_lessons.school import classes
from badugi_lessons.school.classes import (
    Exam,
    Examiner,
    Gradebook,
    Learner,
    MergePlan,
    School,
    SchoolClass,
    answer_keys,
    exam_marks,
)
from badugi_lessons.school.marking import Columns
from badugi_lessons.school.widgets.class_pages import LearnerHome
from tests.pages import buttons, words
from tests.school.teaching import MINUTE, plain_bank

SEEDS = range(12)
STEPS = 200
TIME_LIMIT = 10
ROSTER = {"101": "Ana Mae Lee", "102": "Ana Diaz", "103": "Bo Chen", "104": "Zoë Roy"}
# The names that people type, each with the one ID on the roster that it may be linked to.
NAMES = {name: id for id, name in ROSTER.items()}
NAMES |= {"Ana Lee": "101", "Zoe Roy": "104", "Ana": None, "Bobo": None}


@dataclass
class Sitting:
    """An attempt, as its learner would describe it."""

    id: str
    owner: str
    exam_id: str
    started: datetime
    right: dict = field(default_factory=dict)  # Whether each answer is right, by question.
    handed_in: bool = False
    set_aside: bool = False


def row_of(grade):
    return grade.roster_line.ids[0] if grade.roster_line else grade.learner


class Year:
    """A real class beside its model. Each step acts on the one and records in the other."""

    def __init__(self, folder, clock, seed):
        self.clock, self.random = clock, Random(seed)
        self.school = School(folder)
        self.school.create_class("Year 10")
        self.exam_ids = []
        for name in "aab":  # The second exam is a resit of the first.
            exam = self.examiner.create_exam(plain_bank(name))
            self.examiner.set_time_limit(exam, TIME_LIMIT)
            self.examiner.set_max_attempts(exam, 2)
            self.examiner.open_exam(exam)
            self.exam_ids.append(exam.id)
        self.keys = {}  # Each learner's key, by their id. One who is merged away is not here.
        self.links = {}  # Each learner's ID on the roster.
        self.seen = {}  # The questions whose keys have been on each learner's page.
        self.sittings = []
        self.overrides = {}  # By exam and learner.
        self.merges = []  # What is needed to undo each in the model.
        self.told = set()  # The exams and learners that the teacher was told of in this step.
        self.done = Counter()

    def close(self):
        self.school.close()

    @property
    def examiner(self):
        (examiner,) = self.school.examiners.values()
        return examiner

    @property
    def records(self):
        return self.examiner.school_class

    def anyone(self):
        if not self.keys:
            raise BadugiError("Nobody has joined.")
        return self.records.get(Learner, self.random.choice(list(self.keys)))

    def any_exam(self):
        return self.records.get(Exam, self.random.choice(self.exam_ids))

    def keys_known_to(self, learner_id):
        merged_in = [gone for gone, kept, *_ in self.merges if kept == learner_id]
        return self.seen[learner_id].union(*map(self.keys_known_to, merged_in))

    # What the teacher is told.

    def tell_marks(self, changes):
        self.told |= {(change.exam.id, change.learner_id) for change in changes}

    def tell_effects(self, effects):
        self.told |= {(one.exam_id, one.learner_id) for one in effects.reopened + effects.stopped}

    def tell_links(self, links):
        for link in links:
            self.links[link.learner.id] = link.after.ids[0] if link.after else None

    # The learners' steps.

    def join(self):
        name = self.random.choice(list(NAMES))
        learner = self.records.admit(name, f"device {self.clock.time}")
        assert learner.id not in self.keys, "A name alone signed someone in."
        line = self.records.line_of(learner)
        if line:
            assert line.ids[0] == NAMES[name]
        self.keys[learner.id] = learner.key
        self.links[learner.id] = line and line.ids[0]
        self.seen[learner.id] = set()

    def start(self):
        learner, exam = self.anyone(), self.any_exam()
        self.examiner.start_attempt(exam, learner.id)
        attempt = self.examiner.attempt_in_progress(learner.id)
        self.sittings.append(Sitting(attempt.id, learner.id, exam.id, self.clock.time))

    def answer(self):
        """Answer from a page that may have been open for a long time."""
        if not self.sittings:
            raise BadugiError("Nobody has started.")
        sitting = self.random.choice(self.sittings[-4:])
        attempt = self.records.get(classes.ExamAttempt, sitting.id)
        exam = self.records.get(Exam, sitting.exam_id)
        question = self.random.choice(self.examiner.bank(exam).questions)
        option = self.random.choice([question.key, *question.options])
        finish = self.random.random() < 0.25
        self.examiner.update_attempt(attempt, 0, {question.id: option.id}, finish)

        assert question.id not in self.keys_known_to(sitting.owner), "They had been shown the key."
        assert not sitting.handed_in and not sitting.set_aside
        minutes = TIME_LIMIT + exam.extra_minutes.get(sitting.owner, 0)
        assert self.clock.time < sitting.started + minutes * MINUTE
        sitting.right[question.id] = option.correct
        sitting.handed_in = finish

    def review(self):
        learner = self.anyone()
        home = LearnerHome(self.examiner, learner.id)
        reviews = [control for _, *control in buttons(home) if control[0] == "review"]
        if not reviews:
            raise BadugiError("There is nothing to review.")
        home.press(*self.random.choice(reviews))
        if "Read the answers?" in words(home):
            home.press("read")
        self.seen[learner.id] |= set(re.findall(r"Because of (\w+)\.", words(home)))

    def wait(self):
        self.clock.wait(self.random.choice([3, 6, 11]))

    # The teacher's steps.

    def rename(self):
        self.records.rename(self.anyone(), self.random.choice(list(NAMES)))

    def upload_roster(self):
        ids = self.random.sample(list(ROSTER), self.random.randint(3, 4))
        content = "Name,ID\n" + "".join(f"{ROSTER[id]},{id}\n" for id in ids)
        change = classes.roster_change(self.records, "list.csv", content.encode(), Columns())
        for link in change.links:
            assert self.links[link.learner.id] not in ids, "Someone lost a line that is there."
            assert not link.after or link.after.ids[0] == NAMES[link.learner.name]
        self.tell_marks(classes.apply_change(self.examiner, change))
        self.tell_links(change.links)

    def link(self):
        change = classes.link_change(self.records, self.anyone(), self.random.randint(1, 4))
        self.tell_marks(classes.apply_change(self.examiner, change))
        self.tell_links(change.links)

    def merge(self):
        gone, kept = self.anyone(), self.anyone()
        plan = MergePlan(self.examiner, gone, kept)
        counted, unchosen = {}, set()
        for exam_id, candidates in plan.questions.items():
            ids = [classes.record_of(candidate).id for candidate in candidates]
            counted[exam_id] = self.random.choice(ids)
            unchosen |= set(ids) - {counted[exam_id]}
        promised = {exam.id: plan.mark_after(exam, counted) for exam in plan.exams}
        self.tell_links(plan.links)
        self.tell_marks(classes.merge(self.examiner, gone, kept, counted))

        work = [*self.sittings, *self.overrides.values()]
        moved = [one for one in work if one.owner == gone.id]
        set_aside = [one for one in work if one.id in unchosen]
        for one in moved:
            one.owner = kept.id
        for one in set_aside:
            one.set_aside = True
        self.merges.append((gone.id, kept.id, self.keys.pop(gone.id), moved, set_aside))
        for exam_id, mark in promised.items():
            assert self.expected(exam_id, kept.id) == (mark and mark.score), "The preview misled."

    def undo_merge(self):
        if not self.merges:
            raise BadugiError("There has been no merge.")
        gone_id, kept_id, key, moved, set_aside = self.merges[-1]
        links = classes.unmerge_change(self.records, gone_id).links
        self.tell_marks(classes.undo_merge(self.examiner, gone_id))
        self.merges.pop()
        self.keys[gone_id] = key
        self.links[gone_id] = self.links[kept_id]
        self.tell_links(links)
        self.seen[gone_id] |= self.seen[kept_id]
        for one in moved:
            one.owner = gone_id
        for one in set_aside:
            one.set_aside = False

    def give_extra_time(self):
        """Give it to someone who has started, since that is where it can do harm."""
        if not self.sittings:
            raise BadugiError("Nobody has started.")
        sitting = self.random.choice(self.sittings[-4:])
        exam = self.records.get(Exam, sitting.exam_id)
        minutes = self.random.choice([0, 5, 60])
        self.tell_effects(self.examiner.give_extra_time(exam, sitting.owner, minutes))

    def show(self):
        what = self.random.choice(["nothing", "marks", "answers", "answers", "answers"])
        self.tell_effects(self.examiner.show(self.any_exam(), what, confirmed=True))

    def open_or_close(self):
        act = self.random.choice([Examiner.open_exam, Examiner.resume_exam, Examiner.close_exam])
        self.tell_effects(act(self.examiner, self.any_exam()))

    def set_aside(self):
        learner, exam = self.anyone(), self.any_exam()
        attempts = Gradebook(self.examiner, exam).attempts(learner.id)
        if not attempts:
            raise BadugiError("They have no attempt.")
        attempt = self.random.choice(attempts)
        change = classes.set_aside_change(self.examiner, attempt, not attempt.set_aside)
        self.tell_marks(classes.apply_change(self.examiner, change))
        (sitting,) = (one for one in self.sittings if one.id == attempt.record.id)
        sitting.set_aside = not attempt.set_aside

    def override(self):
        learner, exam, score = self.anyone(), self.any_exam(), self.random.randint(0, 3)
        change = classes.override_change(self.examiner, exam, learner, score, "Ill")
        self.tell_marks(classes.apply_change(self.examiner, change))
        for replaced in change.delete:
            del self.overrides[replaced.id]
        for undo in (one for one in change.save if isinstance(one, classes.Merge)):
            replaced = self.overrides[undo.set_aside_ids[-1]]
            replaced.set_aside = True
            next(merge for merge in self.merges if merge[0] == undo.id)[-1].append(replaced)
        id, right = change.save[-1].id, dict.fromkeys(range(score), True)
        self.overrides[id] = Sitting(id, learner.id, exam.id, self.clock.time, right)

    def restart(self):
        self.school.close()
        self.school = School(self.school.folder)

    # The comparison.

    def expected(self, exam_id, learner_id):
        """The latest override, or else the first attempt that is over and is not set aside."""
        writing = self.examiner.attempt_in_progress(learner_id)
        for one in [*reversed(self.overrides.values()), *self.sittings]:
            counts = not one.set_aside and not (writing and writing.id == one.id)
            if counts and (one.exam_id, one.owner) == (exam_id, learner_id):
                return sum(one.right.values())
        return None

    def marks(self):
        """Each mark in the exams' reports, which have to be the model's, on the model's lines."""
        marks = {}
        for exam_id in self.exam_ids:
            report = classes.exam_report(self.examiner, self.records.get(Exam, exam_id))
            reported = {row_of(one): one.counted.score for one in report.grades if one.counted}
            wanted = {}
            for id in self.keys:
                marks[exam_id, id] = score = self.expected(exam_id, id)
                if score is not None:
                    row = self.links[id] or self.records.get(Learner, id).name
                    assert row not in wanted, "Two learners share a row of the gradebook."
                    wanted[row] = score
            assert reported == wanted, "Someone has a mark that is not theirs."
        return marks

    def run(self):
        learners_steps = {"join": 6, "start": 10, "answer": 24, "review": 10, "wait": 6}
        teachers_steps = {"rename": 4, "upload_roster": 3, "link": 2, "merge": 3, "undo_merge": 2}
        teachers_steps |= {"give_extra_time": 8, "show": 8, "open_or_close": 4, "set_aside": 3}
        weights = learners_steps | teachers_steps | {"override": 1, "restart": 1}
        before = {}
        for step in self.random.choices(list(weights), list(weights.values()), k=STEPS):
            self.told = set()
            self.clock.wait(0.01)
            with suppress(BadugiError):  # A step that is refused must change nothing.
                getattr(self, step)()
                self.done[step] += 1
            after = self.marks()
            for key, score in after.items():
                is_newly_earned = before.get(key) is None and step in ("answer", "wait")
                if score != before.get(key) and not is_newly_earned:
                    assert key in self.told, f"{step} changed a mark, and nobody was told."
            before = after
            for id, key in self.keys.items():
                assert self.records.get(Learner, id).key == key
                assert id in [one.id for one in self.records.signing_in_as(self.name_of(id))]

    def name_of(self, learner_id):
        return self.records.get(Learner, learner_id).name


def run_years(tmp_path, clock):
    done = Counter()
    for seed in SEEDS:
        with closing(Year(tmp_path / str(seed), clock, seed)) as year:
            year.run()
        done += year.done
    return done


def test_a_class_keeps_its_promises_whatever_is_done(tmp_path, clock):
    done = run_years(tmp_path, clock)
    assert len(done) == 16 and min(done.values()) >= 10, done


def rename_and_match_again(records, learner, name):
    line = classes.line_for_name(records.roster, name) if records.roster else None
    records.save(replace(learner, name=name, roster_row=line and line.row))


PLANTED = {
    "a key that is forgotten": (answer_keys.AnswerKeys, "has_seen", lambda *_: False),
    "a change that is not told": (exam_marks, "mark_changes", lambda *_: []),
    "a mark that follows a name": (SchoolClass, "rename", rename_and_match_again),
}


@pytest.mark.parametrize("bug", PLANTED)
def test_the_model_finds_a_planted_bug(tmp_path, clock, monkeypatch, bug):
    monkeypatch.setattr(*PLANTED[bug])
    with pytest.raises(AssertionError, match=r"shown the key|nobody was told|not theirs"):
        run_years(tmp_path, clock)
