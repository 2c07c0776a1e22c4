from contextlib import closing

import pytest

from badugi_lessons.school.classes import School
from tests.school.card_rooms import club  # noqa: F401
from tests.school.teaching import Clock


@pytest.fixture
def school(tmp_path):
    with closing(School(tmp_path / "classes")) as school:
        yield school


@pytest.fixture
def school_class(school):
    return school.create_class("Year 10")


@pytest.fixture
def examiner(school, school_class):
    return school.examiners[school_class.details.id]


@pytest.fixture
def ana(school_class):
    return school_class.admit("Ana Lee", "her phone")


@pytest.fixture
def bo(school_class):
    return school_class.admit("Bo Chen", "his phone")


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)
