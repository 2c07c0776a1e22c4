import io
import unicodedata

import openpyxl
import pytest

from badugi_lessons import BadugiError
from badugi_lessons.marking import sheets
from badugi_lessons.marking.roster import Roster

CLEAN = "First name,Last name,Email\nZoë,Ångström,z@example.org\nJosé,O'Neill,j@example.org\n"
TITLED = "Students,,\nClass 9B,,\n,,\n" + CLEAN.replace("\nJ", "\n,,\n\nJ") + ",,\nTotal: 2,,\n"


def workbook(*pages):
    book = openpyxl.Workbook()
    for text in pages:
        page = book.create_sheet()
        for line in text.splitlines():
            page.append([float(c) if c.isdigit() else c or None for c in line.split(",")])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.replace("'", "’").encode("cp1252"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "semicolons": CLEAN.replace(",", ";").replace("\n", "\r\n").encode(),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "old Mac lines": CLEAN.replace("\n", "\r").encode(),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "upper case": CLEAN.upper().encode(),
    "spaces": CLEAN.replace(",", "\xa0, ").encode(),
    "titles and gaps": TITLED.encode(),
    "headings twice": (CLEAN + CLEAN).encode(),
    "xlsx": workbook(CLEAN),
    "xlsx behind a page of notes": workbook("Notes\nSee the next sheet", TITLED),
    "last, first": 'Name,Class\n"Ångström, Zoë",9B\n"O\'Neill, José",9B\n'.encode(),
    "last, first by semicolons": "Nr;Name\n1;Ångström, Zoë\n2;O'Neill, José\n".encode(),
    "last, first unquoted": "Name\nÅngström, Zoë\nO'Neill, José\n".encode(),
    "surname first": "SURNAME,Forename\nÅngström,Zoë\nO'Neill,José\n".encode(),
    "German": "Name;Vorname\nÅngström;Zoë\nO'Neill;José\n".encode(),
    "no headings": "Zoë Ångström\n\nO'Neill, José".encode(),
    "no headings, with numbers": "1;Ångström;Zoë;A17\n2;O'Neill;José;A18\n".encode(),
    "a ruled line": (CLEAN + "-----\n").encode(),
    "Moodle in Finnish": (
        "Etunimi,Sukunimi,Tunnistenumero,Laitos,Osoite\n"
        "Zoë,Ångström,,,z@example.org\nJosé,O'Neill,,,j@example.org\n"
    ).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(way):
    roster = Roster(SAVED[way])
    assert len(roster.pupils) == 2
    assert [*roster.matches("Zoë Ångström"), *roster.matches("José O'Neill")] == roster.pupils


def meant(typed, *names):
    roster = Roster("\n".join(["Name", *names]).encode())
    return [pupil.name for pupil in roster.matches(typed)]


@pytest.mark.parametrize(
    "typed",
    ["zoë-ann müller", " ZOE ANN  MULLER", "Müller, Zoë-Ann", "Müller Zoë Ann", "ZoeAnn Mueller"],
)
def test_a_name_matches_in_any_case_order_or_spelling_of_accents(typed):
    assert meant(typed, "Zoë-Ann Müller", "Zoë Miller") == ["Zoë-Ann Müller"]


def test_the_closer_way_of_writing_a_name_wins():
    assert meant("Martin James", "James Martin", "Martin James") == ["Martin James"]
    assert meant("rené", "René", "Rene") == ["René"]


def test_a_name_that_fits_two_pupils_gives_both():
    assert meant("Rene", "René", "Renè") == ["René", "Renè"]
    assert meant("ana", "Ana", "Ana") == ["Ana (row 2)", "Ana (row 3)"]
    assert meant("Ana (row 3)", "Ana", "Ana") == ["Ana (row 3)"]


def test_names_in_other_scripts_stay_apart():
    assert meant("王 伟", "王伟", "王芳") == ["王伟"]
    assert meant("किरण", "करण", "किरण") == ["किरण"]


def test_names_that_look_like_missing_values_are_names():
    assert meant("NA", "Na", "None", "Null") == ["Na"]


def test_a_number_or_address_tells_namesakes_apart():
    roster = Roster(workbook("Name,ID,E-mail\nAna,101,a@example.org\nAna,102,b@example.org"))
    assert [pupil.name for pupil in roster.pupils] == ["Ana (101)", "Ana (102)"]
    assert roster.matches("102") == roster.matches("B@Example.org") == roster.pupils[1:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Name,Email\n", "no learners"),
        (b"ID,Section,Essay,Total\n1,Year nine,Late,Nine\n", 'heading "Name"'),
        (b"a,b,c\n1,2,3\n", 'heading "Name"'),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + b"x" * 200, "Save it as CSV"),
        (workbook(CLEAN)[:500], "not a workbook"),
        (b'Name,ID\n"Ana,1\nLearner 02,2\n', "Row 2 .* quotation mark"),
        (b'Name,ID,Note\nAna,1,"late\nLearner 02,2,\n', "Row 2 .* quotation mark"),
        (b"Name\n" + b"x\n" * (sheets.MOST_ROWS + 1), "limit of 50,000 rows"),
        (b"x" * (sheets.LARGEST_SHEET + 1), "limit of 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(content, cause):
    with pytest.raises(BadugiError, match=rf"class\.csv.*{cause}"):
        Roster(content, "class.csv")
