from contextlib import closing

import pytest

from badugi_lessons.school.classes import School


@pytest.fixture
def school(tmp_path):
    with closing(School(tmp_path / "classes")) as school:
        yield school


@pytest.fixture
def room(school):
    return school.make("Year 10")


@pytest.fixture
def examiner(school, room):
    return school.classes[room.register.id]


@pytest.fixture
def ana(room):
    return room.admit("Ana Lee", "her phone")


@pytest.fixture
def bo(room):
    return room.admit("Bo Chen", "his phone")
