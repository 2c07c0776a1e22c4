"""Recognises what one heading or one cell of a roster is: a name, an ID, a title and so on."""

import re

from ..names import name_in_words, unaccented_words

# Longer text is cut before it is matched, so that a huge cell cannot make the patterns slow.
_MAX_HEADING_LENGTH = 80
_MAX_CELL_LENGTH = 320  # The longest that an email address can be.

_PERSON = "(student|pupil|learner|participant|candidate|child)s?"
_NAME_PREFIX = f"({_PERSON})?(legal|preferred|chosen|pref)?"
# The headings of each kind of column, without their capitals, accents, spaces and punctuation.
_HEADINGS = {
    "first": (
        f"{_NAME_PREFIX}((first|given)(names?)?|(fore|christian)names?)"
        "|vorname|prenom|nombres?|voornaam|nome|imie|jmeno|fornamn|fornavn|etunimi|имя|імя|ονομα|名"
    ),
    "last": (
        f"{_NAME_PREFIX}((last|family)(names?)?|surnames?)"
        "|nachname|familienname|nom(defamille)?|apellidos?|achternaam|cognome|sobrenome|apelido"
        "|nazwisko|prijmeni|efternamn|e[ft]ternavn|sukunimi|фамилия|прізвище|επωνυμο|姓"
    ),
    "middle": f"{_NAME_PREFIX}middle(names?)?|отчество",
    "name": (
        f"({_PERSON})?(full|sortable|display|legal)?names?|(nameof)?{_PERSON}"
        "|last(name)?first(name)?|namelastfirst|surname(fore|first)name|nameoriginalname"
        "|(whatis)?your(full)?name"
        "|naam|eleves?|alumnos?|schuler(in)?|nomcomplet|nombrecompleto|nomecompleto|adi?soyadi?"
        "|nama(siswa|lengkap)?|nimi|imieinazwisko|nombreyapellidos?|nom(et)?prenom"
        "|фио|氏名|名前|姓名|이름|성명"
    ),
    "nickname": f"({_PERSON})?((preferred|chosen|pref|nick)(full)?name|knownas|goesby)",
    "id": (
        f"({_PERSON}|sis|sisuser|user|orgdefined)?(id|idnumber)|{_PERSON}(no|number)|identifier"
        f"|(sis)?login(id)?|(github)?username|({_PERSON})?e?mail.*"
        "|adressede?(courriel|email)|(direccionde)?correo.*|idnummer"
    ),
}
# Headings that could also be somebody's name.
_ALSO_A_NAME = {"child", "first", "given", "last", "family", "nom", "nome", "imie", "nimi"}
_STAFF = re.compile(r"(teacher|instructor|tutor|(teaching)?assistant)s?(names?)?|(teaching)?staff")
_NUMBERING = re.compile(r"^(\(?#?\d{1,4}[.．):\-– ]+|\(?[a-z]\) |[-–*] |[•·] ?)(?=[^\W\d])")
_TITLE = re.compile(
    r"(class |grand |overall )?(totals?|average|mean|median|count|highest|lowest)\b[\d :]*"
    r"|date|points|moyenne|promedio|durchschnitt|(class|group) [a-z]"
    r"|(class|form|year|grade|group|period|page) \d.*"
    r"|(number of|printed|generated|exported|total) .*\d.*"
)


def _bare(heading: str) -> str:
    """Return a heading without its capitals, accents, spaces and punctuation."""
    words = unaccented_words(heading[:_MAX_HEADING_LENGTH].replace(",", " "))
    return re.sub(r"[\W_]", "", "".join(words))


def heading_kind(heading: str) -> str | None:
    """Return the kind of column that a heading stands over, or None if we do not know it.

    >>> [heading_kind(text) for text in ("E-Mail", "Prénom", "Christian", "Student 1")]
    ['id', 'first', None, None]
    """
    if re.search(r"\d", heading):
        return None
    bare = _bare(heading)
    for kind, pattern in _HEADINGS.items():
        if re.fullmatch(pattern, bare):
            return kind
    return None


def is_preferred(heading: str) -> bool:
    """Return whether a heading is for preferred names, as opposed to legal ones."""
    return bool(re.search("pref|chosen", _bare(heading)))


def is_also_a_name(heading: str) -> bool:
    """Return whether a heading, such as "Child", could be a learner's name instead."""
    return _bare(heading) in _ALSO_A_NAME


def is_staff_heading(heading: str) -> bool:
    """Return whether a heading, such as "Teachers", stands over people who are not learners."""
    return bool(_STAFF.fullmatch(_bare(heading)))


def is_just_name(heading: str) -> bool:
    """Return whether a heading is the single word "Name".

    Beside "Vorname" or "Surname", such a column holds only the other half of each name.
    """
    return _bare(heading) in ("name", "naam")


def is_email(cell: str) -> bool:
    return bool(re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", cell.strip()[:_MAX_CELL_LENGTH]))


def is_id(cell: str) -> bool:
    """Return whether a cell is a number, a login or an email address, and so is not a name."""
    text = without_numbering(cell.strip()[:_MAX_CELL_LENGTH])
    return bool(re.fullmatch(r"(?=.*[\d@])[^\s,]*", text))


def could_be_name(cell: str) -> bool:
    """Return whether a cell could be a name. An ID, a bullet, a time, "F" and "Yes" could not."""
    if is_id(cell):
        return False
    return not re.fullmatch(r"(?i)[\W\d]*([a-z]|yes|no|[ap]m)?", cell[:_MAX_CELL_LENGTH])


def without_numbering(name: str) -> str:
    """Remove the number or bullet from an item in a list.

    >>> [without_numbering(item) for item in ("1. Ana Lee", "(2) Ben", "3 - Cy", "• Dee", "4A")]
    ['Ana Lee', 'Ben', 'Cy', 'Dee', '4A']
    """
    return _NUMBERING.sub("", name)


def is_title(text: str) -> bool:
    """Return whether text is a title, a total or a remark, such as "Class 9B" or "Total: 30"."""
    if without_numbering(text).startswith("#"):
        return True
    return bool(_TITLE.fullmatch(" ".join(name_in_words(text))))
