"""Importing one quiz must not overwrite another."""

import io
import re
import sqlite3
import zipfile

import pytest

from badugi_lessons import classroom, quiz


def identifiers(name, to, folder):
    content = classroom.export(name, to, folder / "file").read_bytes()
    if to in ("moodle", "gift"):
        return set(re.findall(rb"(?:<idnumber>|// \[id:)([\w-]+)", content))
    packed = zipfile.ZipFile(io.BytesIO(content))
    if to == "qti":
        text = b"".join(map(packed.read, packed.namelist()))
        return set(re.findall(rb'ident(?:ifier)?="([^"]*[0-9a-f]{16}[^"]*)"', text))
    cards = sqlite3.connect(packed.extract("collection.anki2", folder))
    found = {*cards.execute("select guid from notes"), *cards.execute("select did from cards")}
    cards.close()
    return found


@pytest.mark.parametrize("to", ["qti", "moodle", "gift", "anki"])
def test_different_quizzes_share_no_identifier_and_one_quiz_keeps_its_own(to, tmp_path):
    names = ["best-of-four-1001", "best-of-four-1002", "best-of-four-1001"]
    one, other, again = (identifiers(name, to, tmp_path) for name in names)
    assert len(one) >= len(quiz.load(names[0]).questions)
    assert one == again and not one & other
