import io
import unicodedata

import openpyxl
import pytest

from badugi_lessons import BadugiError
from badugi_lessons._util import sheets
from badugi_lessons.school.marking import Columns
from badugi_lessons.school.marking.rosters import Roster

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
    assert len(roster.lines) == 2
    assert [*roster.matches("Zoë Ångström"), *roster.matches("José O'Neill")] == roster.lines


def meant(typed, *names):
    roster = Roster("\n".join(["Name", *names]).encode())
    return [line.name for line in roster.matches(typed)]


@pytest.mark.parametrize(
    "typed",
    ["zoë-ann müller", " ZOE ANN  MULLER", "Müller, Zoë-Ann", "Müller Zoë Ann", "ZoeAnn Mueller"],
)
def test_a_name_matches_in_any_case_order_or_spelling_of_accents(typed):
    assert meant(typed, "Zoë-Ann Müller", "Zoë Miller") == ["Zoë-Ann Müller"]


def test_the_closer_way_of_writing_a_name_wins():
    assert meant("Martin James", "James Martin", "Martin James") == ["Martin James"]
    assert meant("rené", "René", "Rene") == ["René"]


def test_a_name_that_fits_two_learners_gives_both():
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
    assert [line.name for line in roster.lines] == ["Ana (101)", "Ana (102)"]
    assert roster.matches("102") == roster.matches("B@Example.org") == roster.lines[1:]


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
        (b"Name\n" + b"x\n" * (sheets.MAX_ROWS + 1), "limit of 50,000 rows"),
        (b"x" * (sheets.MAX_SHEET_BYTES + 1), "limit of 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(content, cause):
    with pytest.raises(BadugiError, match=rf"class\.csv.*{cause}"):
        Roster(content, "class.csv")


def read(text, **told):
    return Roster(text.replace(" / ", "\n").encode(), columns=Columns(**told))


def names(roster):
    return [line.name for line in roster.lines]


@pytest.mark.parametrize(
    "encoding, text",
    [
        ("cp1250", "Imię;Nazwisko / Łucja;Wąs / Paweł;Żółć"),
        ("cp1251", "Имя;Фамилия / Анна;Иванова / Борис;Петров"),
        ("cp1252", "First name,Last name / Jürgen,Müller / José,O’Neill"),
        ("cp932", "氏名 / 山田 太郎 / 佐藤 花子"),
    ],
)
def test_an_older_encoding_is_read_and_named(encoding, text):
    roster = Roster(text.replace(" / ", "\r\n").encode(encoding))
    assert names(roster) == names(read(text))
    assert "If a letter is wrong" in " ".join(roster.summary())


@pytest.mark.parametrize("odd", ["Christian", "Child", "Last", "Given", "Nome", "Fore"])
@pytest.mark.parametrize("top", ["Name / ", "Students / Name / ", ""])
def test_a_name_that_looks_like_a_heading_hides_nobody(odd, top):
    assert names(read(f"{top}Ana / Ben / {odd} / Dee")) == ["Ana", "Ben", odd, "Dee"]


def test_headings_on_a_second_page_hide_nobody():
    assert names(read("Name / Ana / Name / Ben")) == ["Ana", "Ben"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Preferred first name / Ana Lee,Annie / Ben Roy,",
        "Preferred name,Name / Annie Lee,Ana Lee / ,Ben Roy",
        'Student,Nickname / "Lee, Ana",Annie / "Roy, Ben",',
        "Preferred first name,First name,Last name / Annie,Ana,Lee / ,Ben,Roy",
        "Preferred first name,Last name,Full name / Annie,Lee,Ana Lee / ,Roy,Ben Roy",
        "First name,Middle name,Last name,Known as / Ana,Mae,Lee,Annie / Ben,,Roy,",
        "Name,First name,Preferred name / Ana Lee,Ana,Annie / Ben Roy,Ben,",
    ],
)
def test_either_form_of_a_name_matches(text):
    roster = read(text)
    ana, ben = roster.lines
    assert roster.matches("Ana Lee") == roster.matches("Annie Lee") == [ana]
    assert (roster.matches("Ben Roy"), roster.matches("Annie")) == ([ben], [])
    assert "Annie" not in ana.name


@pytest.mark.parametrize("mark", ["{}. ", "{}.", "{}) ", "({}) ", "{} ", "{} - ", "- ", "• "])
@pytest.mark.parametrize("top", ["", "Name / "])
def test_a_list_may_be_numbered(mark, top):
    assert names(read(f"{top}{mark.format(1)}Ana Lee / {mark.format(2)}Ben Roy")) == [
        "Ana Lee",
        "Ben Roy",
    ]


def test_numbers_or_addresses_show_that_unknown_words_are_headings():
    roster = read("Soyadı;Adı;Numara / Kaya;Ali;17 / Demir;Can;18")
    assert (names(roster), roster.doubt) == (["Kaya, Ali", "Demir, Can"], "")


@pytest.mark.parametrize(
    "text",
    ["Soyadı;Adı / Kaya;Ali / Demir;Can", "Oppilaat / Kaya, Ali / Demir, Can"],
)
def test_a_first_row_that_may_be_headings_is_asked_about(text):
    roster = read(text)
    assert names(roster) == ["Kaya, Ali", "Demir, Can"]
    assert "Row 1" in roster.doubt and "--heading-row" in roster.doubt
    assert roster.settled_by(["Ali Kaya"]) is roster
    assert not read(text, heading_row=1).doubt
    assert len(read(text, heading_row=0).lines) == 3


def test_a_hand_in_shows_that_a_first_row_is_a_learner():
    roster = read("Kaya;Ali / Demir;Can").settled_by(["Ali Kaya"])
    assert (names(roster), roster.doubt) == (["Kaya, Ali", "Demir, Can"], "")


def test_two_lists_side_by_side_are_not_guessed_between():
    with pytest.raises(BadugiError, match="Columns 1 and 3 are both headed as names"):
        read("Name,,Name / Ana Lee,,Cy Lee / Ben Roy,,Di Roy")


@pytest.mark.parametrize("columns", [["Adı", "soyadı"], [3, 2], ["3", "2"]])
def test_the_teacher_can_say_where_the_names_are(columns):
    text = "Sınıf;Soyadı;Adı;Okul / Mavi;Kaya;Ali;ak / Mavi;Demir;Can;cd"
    with pytest.raises(BadugiError, match="--name-column"):
        read(text)
    roster = read(text, names=columns, ids=["Okul"])
    assert [(p.name, p.ids) for p in roster.lines] == [
        ("Ali Kaya", ("ak",)),
        ("Can Demir", ("cd",)),
    ]
    with pytest.raises(BadugiError, match=r"no column 'Name'. Its first columns are “Sınıf”"):
        read(text, names=["Name"])


def test_the_summary_says_what_was_read_and_every_row_that_was_not():
    text = "Class 9B / Name,Email,Note / Ana,a@example.org / ,,late / Ana,a@example.org / Total: 1"
    assert read(text).summary() == [
        "1 learner: Ana",
        "Names come from “Name”, and IDs from “Email”.",
        "It is a plain class list.",
        "Left out: Row 1, “Class 9B”: above the headings. Row 4, “late”: no name. "
        "Row 5, “Ana, a@example.org”: the same as row 3. Row 6, “Total: 1”: a title or a total.",
    ]
    assert "was read, not Sheet2." in Roster(workbook(CLEAN, CLEAN)).summary()[-1]


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name,Email,Class / Ana,Lee,a@example.org,9B",
        "First name,Last name,Class,Tutor,ID / Ana,Lee,9B,Fox,1772442000",
        "First name,Last name,Email,Attendance (percentage) / Ana,Lee,a@example.org,90",
        "First name,Last name,Email,Unit 1: Fractions (quiz) / Ana,Lee,a@example.org,9",
        "Student,ID,Class,Section / Ana,1,9B,Blue",
    ],
)
def test_a_teachers_own_list_is_no_gradebook(text):
    assert read(text).lms is None


@pytest.mark.parametrize(
    "text",
    [
        "Křestní jméno,Příjmení / Ana,Lee / Ben,Roy",
        "Nombre,Apellido 1,Apellido 2 / Ana,Lee,Paz / Ben,Roy,Gil",
        "Student name,,ID / Ana,Lee,1 / Ben,Roy,2",
    ],
)
def test_half_a_name_is_not_taken_for_the_whole(text):
    with pytest.raises(BadugiError, match="holds part of each name"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Class / Ana Lee,9A / Ben Roy,9A / , / Name,Class,Email",
        "Name:,Mr Fox,Class:,9B / Pupil,Mark / Ana Lee,1 / Ben Roy,2",
        "Name / Ana Lee / Ben Roy / Number of students: 2 / Page 1 of 1",
        "First name,Last name,Email / Date,, / Points,, / Ana,Lee,a@x.org / Ben,Roy,b@x.org",
        "When,Email,Who / 2026/01/01 10:00,a@x.org,Ana Lee / 2026/01/01 10:01,b@x.org,Ben Roy",
        "Name, / Ana Lee, / Ben Roy,absent",
        "Ana Lee,F / Ben Roy,M",
        "•\tAna Lee / •\tBen Roy",
        "9B Maths / Ana Lee / Ben Roy",
        "Name / a) Ana Lee / 2 – Ben Roy",
    ],
)
def test_only_names_are_taken_for_names(text):
    assert names(read(text)) == ["Ana Lee", "Ben Roy"]


def test_mac_roman_is_read_when_it_is_chosen():
    content = CLEAN.replace("'", "’").encode("mac-roman")
    roster = Roster(content, columns=Columns(encoding="mac-roman"))
    assert names(roster) == ["Zoë Ångström", "José O’Neill"]
    assert [*roster.matches("Zoë Ångström"), *roster.matches("José O'Neill")] == roster.lines


def test_a_first_learner_may_be_called_child():
    assert names(read("Child,Ana,1 / Lee,Ben,2")) == ["Child, Ana", "Lee, Ben"]
    assert names(read("Child,Class / Ana Lee,Blue")) == ["Ana Lee"]


def test_the_sheet_that_was_open_is_the_class():
    book = openpyxl.Workbook()
    for line in ("Name", "Ana Lee"):
        book.active.append([line])
    staff = book.create_sheet("Staff")
    staff.append(["First name", "Last name", "Email"]), staff.append(["Jo", "Fox", "j@x.org"])
    book.save(saved := io.BytesIO())
    assert names(Roster(saved.getvalue())) == ["Ana Lee"]


@pytest.mark.parametrize("name", ["José Ruiz", "Niccolò Rossi", "Sean O’Neil", "Anaïs Lefèvre"])
def test_one_western_accent_is_not_taken_for_another_alphabet(name):
    assert names(Roster(f"Name\nAna Lee\n{name}\n".encode("cp1252")))[1] == name
